"""The deadlines that hold, with the dates that they overrule and those that may hold instead."""

from collections.abc import Sequence
from dataclasses import replace

from matching.brief import EVENTS, counted_from
from matching.conformed import ConformedFile
from matching.inputs import NOWHERE, Corrections, RfpFile
from matching.shapes import DeadlineRow, Dismissed, StatedDate
from solicitation.amendments.conforming import parts_of
from solicitation.amendments.timetable import Statement, standing
from solicitation.key_dates import Days, recounted
from solicitation.types import DeadlineKind


def rows(files: Sequence[RfpFile], corrections: Corrections) -> list[DeadlineRow]:
    closing = _corrected(_row(DeadlineKind.CLOSING, files, {}), corrections)
    questions = _row(DeadlineKind.QUESTIONS, files, counted_from(files, [closing], corrections))
    return [closing, _corrected(questions, corrections)]


def _row(kind: DeadlineKind, files: Sequence[RfpFile], days: Days) -> DeadlineRow:
    found = standing(kind, [file.issued.content.edition for file in files], _stated(kind, files))
    if not found:
        return DeadlineRow(
            kind=kind.value, value=None, zone="", text="", corrected=False, earlier=[], rivals=[], **NOWHERE
        )
    holding = replace(found.statement, deadline=recounted(found.statement.deadline, days))
    return DeadlineRow(
        kind=kind.value,
        corrected=False,
        earlier=[_quoted(statement, files) for statement in found.earlier],
        rivals=[_quoted(statement, files) for statement in found.rivals],
        **_quoted(holding, files),
    )


def _stated(kind: DeadlineKind, files: Sequence[RfpFile]) -> list[Statement | None]:
    """For each file, the deadline that it states. A date that an amendment writes into a clause is the amendment's."""
    stated = [file.issued.content.deadline(kind) for file in files]
    written_in = {}
    for number, file in enumerate(files):
        if not isinstance(file, ConformedFile):
            continue
        issued, conformed = stated[number], file.content.deadline(kind)
        if conformed and not (issued and issued.value == conformed.value):
            parts = parts_of(file.sources[conformed.block], (conformed.start, conformed.end))
            last = max(parts, key=lambda part: part.file)
            as_issued = replace(conformed, block=last.block, start=last.start, end=last.end)
            written_in[last.file] = Statement(last.file, as_issued, is_in_a_clause=True)
        elif not conformed and file.outcomes:
            stated[number] = None  # it only repeats the words that it takes out
    read = {number: Statement(number, deadline) for number, deadline in enumerate(stated) if deadline}
    return [written_in.get(number) or read.get(number) for number in range(len(files))]


def _quoted(statement: Statement, files: Sequence[RfpFile]) -> StatedDate:
    deadline, file = statement.deadline, files[statement.file].issued
    quoted = file.quoted(deadline.block, deadline.start, deadline.end)
    return StatedDate(value=deadline.value, zone=deadline.zone, **quoted)


def _corrected(row: DeadlineRow, corrections: Corrections) -> DeadlineRow:
    values = corrections.of("deadline").get(row["kind"], {})
    if values.get("dismissed"):
        corrections.dismissed.append(Dismissed(kind="deadline", key=row["kind"], label=EVENTS[row["kind"]]))
        return row | {"value": None, "zone": "", "corrected": True, "rivals": []}
    if "value" in values or "zone" in values:
        value, zone = values.get("value", row["value"]), values.get("zone", row["zone"])
        return row | {"value": value, "zone": zone, "corrected": True, "rivals": []}
    chosen = next((rival for rival in row["rivals"] if rival["value"] == values.get("chosen")), None)
    if chosen:
        return DeadlineRow(kind=row["kind"], corrected=False, earlier=row["earlier"], rivals=[], **chosen)
    return row | {"rivals": []} if values.get("chosen") == row["value"] else row
