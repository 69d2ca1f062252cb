"""What the deal is: its facts, key dates, award criteria and risks, each with the words that state it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from matching.inputs import NOWHERE, Corrections, RfpFile, key_of
from matching.shapes import CriterionRow, DeadlineRow, Dismissed, FactRow, KeyDateRow, RiskRow, StatedFact, Stating
from solicitation.criteria import is_price
from solicitation.key_dates import Days, out_of_order, recounted
from solicitation.text import overlaps
from solicitation.types import Criterion, DeadlineKind, Event, Fact, FactName, KeyDate, Risk, RiskType

UNQUOTED = Stating(text="", words="", **NOWHERE)
# An amendment changes terms. It names the buyer and itself again, and its purpose is not that of the bid.
SET_BY_FIRST_FILE = (FactName.BUYER, FactName.REFERENCE, FactName.PURPOSE)
FACTS: dict[str, str] = {
    FactName.BUYER: "Buyer",
    FactName.REFERENCE: "Reference",
    FactName.PURPOSE: "Purpose",
    FactName.BUDGET: "Budget",
    FactName.TERM_MONTHS: "Initial term",
    FactName.PRICING: "Pricing",
    FactName.INCUMBENT: "Incumbent",
    FactName.SUBMISSION: "How to submit",
    FactName.PAGE_LIMIT: "Page limit",
    FactName.PRICE_WEIGHT: "Weight of price",
}
EVENTS: dict[str, str] = {
    Event.ISSUED: "Issued",
    Event.MEETING: "Bidders’ meeting",
    Event.INTENT: "Notice of intent",
    Event.QUESTIONS: "Questions due",
    Event.ANSWERS: "Answers",
    Event.CLOSING: "Closing",
    Event.INTERVIEWS: "Interviews",
    Event.AWARD: "Award",
    Event.START: "Start of work",
}
RISKS: dict[str, str] = {
    RiskType.UNCAPPED_LIABILITY: "Uncapped liability",
    RiskType.PENALTIES: "Penalties",
    RiskType.IP_TRANSFER: "Transfer of IP",
    RiskType.TERMINATION_FOR_CONVENIENCE: "Termination for convenience",
    RiskType.PERFORMANCE_SECURITY: "Performance security",
    RiskType.FIXED_PRICE: "Fixed price",
    RiskType.ON_SITE: "On-site work",
    RiskType.SUBCONTRACTING_LIMIT: "Limit on subcontracting",
}
OTHER_EVENTS = [event.value for event in Event if event not in list(DeadlineKind)]
CORRECTED_KINDS = ("fact", "deadline", "criterion", "risk")  # those that bear on the deal
_RISK_TYPES = {key_of(name): str(kind) for kind, name in RISKS.items()}


class Deal(TypedDict):
    brief: dict[str, FactRow | None]
    key_dates: list[KeyDateRow]
    criteria: list[CriterionRow]
    risks: list[RiskRow]


def describe(files: Sequence[RfpFile], deadlines: Sequence[DeadlineRow], corrections: Corrections) -> Deal:
    """The files come oldest first."""
    shown_criteria = criteria(files, corrections)
    stated = stated_facts(files) | _corrected_price_weight(shown_criteria)
    return Deal(
        brief={name: _corrected_fact(name, fact, corrections) for name, fact in stated.items()},
        key_dates=key_dates(files, deadlines, corrections),
        criteria=shown_criteria,
        risks=risks(files, corrections),
    )


def originals(files: Sequence[RfpFile]) -> list[RfpFile]:
    """The one that sets the closing date is the solicitation itself, and comes before its attachments."""
    found = [file for file in files if not file.content.asks.is_amendment]
    return sorted(found, key=lambda file: not file.content.asks.deadlines)


def _amendments(files: Sequence[RfpFile]) -> list[RfpFile]:
    return [file for file in files if file.content.asks.is_amendment]


def _by_authority(files: Sequence[RfpFile]) -> list[RfpFile]:
    return [*reversed(_amendments(files)), *originals(files)]


def stated_facts(files: Sequence[RfpFile]) -> dict[str, FactRow | None]:
    first_to_last = originals(files) + _amendments(files)
    return {
        name.value: _fact(name, first_to_last if name in SET_BY_FIRST_FILE else _by_authority(files))
        for name in FactName
    }


def _fact(name: FactName, files: Sequence[RfpFile]) -> FactRow | None:
    stating = [file for file in files if name in file.content.asks.brief and not _changes_nothing(file, name, files)]
    if not stating:
        return None
    fact, *overruled = (_stated_fact(file, name) for file in stating)
    is_amended = stating[0].content.asks.is_amendment and name not in SET_BY_FIRST_FILE
    earlier = [other for other in overruled if is_amended and other["value"] != fact["value"]]
    return FactRow(**fact, earlier=earlier[:1], corrected_by="")


def _changes_nothing(file: RfpFile, name: FactName, files: Sequence[RfpFile]) -> bool:
    if not file.content.asks.is_amendment:
        return False
    if name == FactName.SUBMISSION:  # neither how to acknowledge an amendment, nor a new deadline, is how to submit
        text = _stated_fact(file, name)["text"]
        return "acknowledg" in text.casefold() or any(move.quote.text in text for move in file.content.edition.moves)
    return name == FactName.TERM_MONTHS and _spans_known_days(file, originals(files))


def _spans_known_days(amendment: RfpFile, originals: Sequence[RfpFile]) -> bool:
    """A form may restate the period with all its options, from one day that the solicitation has to another."""
    term = amendment.content.asks.brief[FactName.TERM_MONTHS]
    in_block = [written for written in amendment.content.dates if written.block == term.block]
    days = {written.day for written in in_block if overlaps((written.start, written.end), [(term.start, term.end)])}
    stating = [file for file in originals if FactName.TERM_MONTHS in file.content.asks.brief]
    return len(days) == 2 and days <= {written.day for file in stating for written in file.issued.content.dates}


def _stated_fact(file: RfpFile, name: FactName) -> StatedFact:
    fact = file.content.asks.brief[name]
    return StatedFact(value=fact.value, currency=fact.currency, **_quoted(file, fact))


def _corrected_price_weight(shown: Sequence[CriterionRow]) -> dict[str, FactRow | None]:
    """The weight of price follows a manager's correction of that criterion."""
    for row in shown:
        if row["corrected_by"] and row["weight"] and is_price(row["name"]):
            fact = FactRow(value=row["weight"], currency="", earlier=[], corrected_by=row["corrected_by"], **UNQUOTED)
            return {FactName.PRICE_WEIGHT.value: fact}
    return {}


def _corrected_fact(name: str, stated: FactRow | None, corrections: Corrections) -> FactRow | None:
    blank = FactRow(value="", currency="", earlier=[], corrected_by="", **UNQUOTED)
    return _corrected(stated or blank, Dismissed(kind="fact", key=name, label=FACTS[name]), corrections)


def _corrected(row: Any, item: Dismissed, corrections: Corrections) -> Any:
    """A fact or date as managers have left it, or None if that is without a value."""
    values = corrections.of(item["kind"]).get(item["key"])
    if values and values.get("dismissed"):
        corrections.dismissed.append(item)
        return None
    if values:
        row = row | {name: values[name] for name in row if name in values} | {"corrected_by": values["author"]}
    return None if row["value"] in ("", None) else row


def criteria(files: Sequence[RfpFile], corrections: Corrections) -> list[CriterionRow]:
    stating = [file for file in _by_authority(files) if file.content.asks.criteria]
    rows = [
        _criterion(key_of(one.name), one.name, one.weight, _quoted(file, one))
        for file in stating[:1]
        for one in file.content.asks.criteria
    ]
    rows += [
        _criterion(key, "", None, Stating(text="", words="", **place))
        for key, place in corrections.unlisted("criterion").items()
    ]
    scored_only = {"score", "author", "check_again"}
    corrected = {key: values for key, values in corrections.of("criterion").items() if values.keys() != scored_only}
    return _signed(corrections.apply("criterion", rows, "name"), corrected)


def _criterion(key: str, name: str, weight: float | None, quote: Stating) -> CriterionRow:
    return CriterionRow(key=key, name=name, weight=weight, score=None, corrected_by="", **quote)


def risks(files: Sequence[RfpFile], corrections: Corrections) -> list[RiskRow]:
    weakest_first = reversed(_by_authority(files))
    stated = {risk.type: _quoted(file, risk) for file in weakest_first for risk in file.content.asks.risks}
    rows = [_risk(key_of(RISKS[kind]), RISKS[kind], stated[kind]) for kind in RiskType if kind in stated]
    rows += [_risk(key, "", Stating(text="", words="", **place)) for key, place in corrections.unlisted("risk").items()]
    return _signed(corrections.apply("risk", rows, "name"), corrections.of("risk"))


def _risk(key: str, name: str, quote: Stating) -> RiskRow:
    return RiskRow(key=key, type=_RISK_TYPES.get(key, "other"), name=name, note="", corrected_by="", **quote)


def _signed(rows: Sequence[Any], corrected: Mapping[str, Mapping[str, Any]]) -> list[Any]:
    return [row | {"corrected_by": corrected.get(row["key"], {}).get("author", "")} for row in rows]


def counted_from(files: Sequence[RfpFile], deadlines: Sequence[DeadlineRow], corrections: Corrections) -> Days:
    """The days from which others are counted back, as amendments and managers have left them."""
    corrected = corrections.of("deadline").get(Event.MEETING, {})
    meeting = corrected.get("value") or stated_dates(files, {})[Event.MEETING]["value"]
    return {Event(row["kind"]): row["value"] for row in deadlines} | {Event.MEETING: meeting}


def stated_dates(files: Sequence[RfpFile], days: Days) -> dict[str, KeyDateRow]:
    """By event. One that no file dates has no value."""
    weakest_first = reversed(_by_authority(files))
    rows = [_key_date(file, recounted(one, days)) for file in weakest_first for one in _dates_of_bid(file)]
    by_event = {event.value: _undated(event) for event in Event} | {row["event"]: row for row in rows}
    issued = [row for row in rows if row["event"] == Event.ISSUED]
    if issued:  # an amendment has a date of issue too
        by_event[Event.ISSUED] = min(issued, key=lambda row: row["value"])
    return by_event


def _dates_of_bid(file: RfpFile) -> list[KeyDate]:
    """The day on which an amendment takes effect is not the start of work."""
    edition, dates = file.issued.content.edition, [_as_moved(file, one) for one in file.content.asks.key_dates]
    own_day = str(edition.dated) if edition.is_amendment else ""
    return [one for one in dates if one.event == Event.ISSUED or one.value[:10] != own_day]


def _as_moved(file: RfpFile, read: KeyDate) -> KeyDate:
    """Of "the visit is moved from 3 to 9 February", the reader may have taken the old day."""
    for stated in file.content.edition.days:
        old, new = stated.replaces, stated.written
        if old and (old.block, old.start) == (read.block, read.start):
            return KeyDate(read.event, new.value, new.zone, new.block, new.start, new.end)
    return read


def key_dates(files: Sequence[RfpFile], deadlines: Sequence[DeadlineRow], corrections: Corrections) -> list[KeyDateRow]:
    stated = stated_dates(files, counted_from(files, deadlines, corrections))
    rows = {deadline["kind"]: _due(deadline, stated[deadline["kind"]], corrections) for deadline in deadlines}
    for event in OTHER_EVENTS:
        rows[event] = _corrected(stated[event], Dismissed(kind="deadline", key=event, label=EVENTS[event]), corrections)
    dated = {event: row for event in Event if (row := rows[event])}
    late = out_of_order({event: row["value"] for event, row in dated.items()})
    return [_as_checked(row) | {"should_precede": late.get(event, "")} for event, row in dated.items()]


def _as_checked(row: KeyDateRow) -> KeyDateRow:
    """A date that a manager has set is neither counted back nor open to another reading."""
    return row | {"computed": False, "other_day": ""} if row["corrected_by"] else row


def _due(deadline: DeadlineRow, read: KeyDateRow, corrections: Corrections) -> KeyDateRow | None:
    """A deadline, which a later file or a manager may have moved from where it was read."""
    if not deadline["value"]:
        return None
    author = corrections.of("deadline")[deadline["kind"]]["author"] if deadline["corrected"] else ""
    is_as_read = read["value"] == deadline["value"]
    if is_as_read:
        other_day = read["other_day"] if deadline["rivals"] else ""
        return read | {"zone": deadline["zone"], "other_day": other_day, "corrected_by": author}
    moved: Any = {name: value for name, value in deadline.items() if name in read}
    return _undated(deadline["kind"]) | moved | {"corrected_by": author}


def _undated(event: str) -> KeyDateRow:
    return KeyDateRow(
        event=str(event),
        value="",
        zone="",
        other_day="",
        computed=False,
        should_precede="",
        corrected_by="",
        **UNQUOTED,
    )


def _key_date(file: RfpFile, stated: KeyDate) -> KeyDateRow:
    return KeyDateRow(
        event=stated.event.value,
        value=stated.value,
        zone=stated.zone,
        other_day=stated.other_day,
        computed=stated.counted is not None,
        should_precede="",
        corrected_by="",
        **_quoted(file, stated),
    )


def _quoted(file: RfpFile, stated: Fact | KeyDate | Criterion | Risk) -> Stating:
    words = file.text(stated.block)[stated.start : stated.end]
    return Stating(words=words, **file.quoted(stated.block, stated.start, stated.end))
