"""The compliance matrix: each requirement, and whether evidence or a manager says that it is met."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bids.asks import types
from bids.matching import coverage
from bids.matching.coverage import Asked
from bids.matching.experience import Shown
from bids.matching.inputs import NOWHERE, Corrections, Holder, RfpFile, key_of
from bids.matching.shapes import Gate, Place, Requirement, Status

# CVs and projects can prove experience. They prove no promise about future work, and none of these.
ASKS_FOR_EXPERIENCE = re.compile(r"exp[eé]rience|expertise|knowledge|proficien|familiar|skill|certifi|ma[îi]tris", re.I)
BEYOND_TOPICS = re.compile(
    r"clearance|citizen|degree|diplom|bachelor|master['’]?s|resumes?\b|references?\b|examples?\b|"
    r"\b(?:describe|submit|(?:last|past|previous) \w+(?: \(\d+\))? years)\b",
    re.I,
)
ALTERNATIVES = re.compile(r"\b(?:or|ou)\b")
GATE_STATUS: dict[str, Status] = {"pass": "met", "fail": "not met", "unknown": "unknown"}


def requirements(
    files: Sequence[RfpFile], asked: Sequence[Asked], gates: Sequence[Gate], corrections: Corrections
) -> list[Requirement]:
    in_block, rows, topics_of = coverage.by_block(asked), [], {}
    for number, file in enumerate(files):
        for found in file.content.asks.requirements:
            row = _row(found, file.place(found.block, (found.start, found.end)))
            rows.append(row)
            topics_of[row["key"]] = coverage.named_in(found, in_block.get((number, found.block), ()))
    blank = types.Requirement(0, 0, 0, "", types.Obligation.MANDATORY, types.RequirementKind.TECHNICAL)
    rows += [_row(blank, NOWHERE) | {"key": key} for key in corrections.added("requirement")]
    gate_at = {gate["segment"]: gate for gate in gates if gate["segment"]}
    rows = corrections.apply("requirement", rows, "text")
    for row in rows:
        topics = topics_of.get(row["key"], [])
        row["topics"] = [topic.name for topic in topics]
        if answer := corrections.of("requirement").get(row["key"], {}).get("answer"):
            row["status"], row["basis"] = answer, "manager"
        elif (gate := gate_at.get(row["segment"])) and _overlap(gate, row):
            row["status"], row["basis"] = GATE_STATUS[gate["status"]], "gate"
        elif topics and _can_be_shown(row):
            _judge(row, topics)
    return rows


def _row(found: types.Requirement, place: Place) -> Requirement:
    return Requirement(
        key=key_of(found.text, found.role, found.obligation),
        text=found.text,
        obligation=found.obligation.value,
        kind=found.kind.value,
        min_years=found.min_years,
        role=found.role,
        topics=[],
        status="unknown",
        basis="",
        evidence=[],
        owner="",
        note="",
        **place,
    )


def _overlap(one: Place, other: Place) -> bool:
    return bool(
        one["span"] and other["span"] and one["span"][0] < other["span"][1] and other["span"][0] < one["span"][1]
    )


def _can_be_shown(row: Requirement) -> bool:
    if row["kind"] not in ("staffing", "corporate", "technical") or BEYOND_TOPICS.search(row["text"]):
        return False
    return bool(row["min_years"] or (row["kind"] != "technical" and ASKS_FOR_EXPERIENCE.search(row["text"])))


def _judge(row: Requirement, topics: Sequence[Asked]) -> None:
    """Met when one person or project shows it all. Not met when all who show it have exact dates that fall short."""
    months = 12 * (row["min_years"] or 0)
    needs_all = not ALTERNATIVES.search(row["text"]) or " and " in row["text"]
    short: list[list[Shown]] = []
    certain = True
    for group in [topics] if needs_all else [[topic] for topic in topics]:
        sides = [[topic.people for topic in group]]
        if row["kind"] != "staffing":
            sides.insert(0, [topic.projects for topic in group])
        for shown in (shown for side in sides for shown in _showing_all(side)):
            if all(one.in_work and (one.months or 0) >= months for one in shown):
                row["status"], row["basis"], row["evidence"] = "met", "evidence", [one.holding() for one in shown]
                return
            certain = certain and any(one.is_exact() and (one.months or 0) < months for one in shown)
            short.append(shown)
    if short:
        best = max(short, key=lambda shown: min(one.strength() for one in shown))
        row["evidence"] = [one.holding() for one in best]
        if certain and row["kind"] == "staffing":  # a firm's own years do not end with one project's
            row["status"], row["basis"] = "not met", "evidence"


def _showing_all(holders_by_topic: Sequence[Mapping[Holder, Shown]]) -> Iterator[list[Shown]]:
    for holder in min(holders_by_topic, key=len):
        if all(holder in holders for holders in holders_by_topic):
            yield [holders[holder] for holders in holders_by_topic]
