"""The closing date and the last day for questions."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bids.asks.document import Document
from bids.asks.text import fold, phrases
from bids.asks.types import Deadline, DeadlineKind

_MONTH_NAMES = (
    "january|jan|janvier", "february|feb|février|fevrier", "march|mar|mars", "april|apr|avril", "may|mai",
    "june|jun|juin", "july|jul|juillet", "august|aug|août|aout", "september|sept|sep|septembre", "october|oct|octobre",
    "november|nov|novembre", "december|dec|décembre|decembre",
)  # fmt: skip
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split("|")}
_MONTH = "|".join(_MONTHS)
_DATE = phrases(
    rf"""(?P<month1>{_MONTH})\.? ?(?P<day1>\d\d?) ?(st|nd|rd|th)?(, ?| )(?P<year1>20\d\d)
    | (?P<day2>\d\d?) ?(st|nd|rd|th|er)?( day)?( of)?[ -]?(?P<month2>{_MONTH})\.?,?[ -]?(?P<year2>20\d\d|(?<=-)\d\d)
    | (?P<year3>20\d\d)[-/](?P<month3>\d\d?)[-/](?P<day3>\d\d?)
    | (?<![./-])(?P<first>\d\d?)[/.-](?P<second>\d\d?)[/.-] ?(?P<year4>20\d\d|(?<=/)\d\d)
    | (?P<month4>{_MONTH}) (?P<day4>\d\d?)(st|nd|rd|th)?(?!,? ?\d{{4}})"""
)
_MAY_HOLD_DATE = re.compile(r"20\d\d|/\d\d?/|-[a-z]{3}-\d\d|(?:ary|rch|ril|may|une|uly|ust|ber) \d")
_DAY_FIRST = re.compile(r"£|€|₹|\b(?:tenderers?|organisations?|programme|lakhs?|crores?|marché|offres)\b")
_TIME = phrases(
    r"""(?<![:-])(?P<hour>1[0-2]|0?[1-9])([:.]-?(?P<minute>\d\d))?(:\d\d)? ?(o'clock )?(?P<half>[ap])\.? ?m\.?
    | (12([:.]00)? ?)?(?P<noon>noon|midday|midi) | (?P<midnight>midnight|minuit)
    | (?P<hour24>[01]?\d|2[0-3])(:| ?h ?|\.(?=\d\d ?h))(?P<minute24>[0-5]\d)(:\d\d)?( ?(hours|hrs))?
    | (?P<french>[01]?\d|2[0-3]) ?(h|heures)
    | (?P<military>([01]\d|2[0-3])[0-5]\d)( ?(hours|hrs)|(?= ?([ecmp][sd]?t|local|eastern|central|pacific)\b))"""
)
_US = r"( (standard|daylight|prevailing)( savings?)?)?( time)?"
_ZONES = {
    "America/New_York": rf"e[sd]?t | e\.[sd]\.t | eastern{_US} | heure de l'est",
    "America/Chicago": rf"c[sd]?t | central(?! europe){_US}",
    "America/Denver": rf"m[sd]?t | mountain{_US}",
    "America/Los_Angeles": rf"p[sd]?t | pacific{_US}",
    "America/Anchorage": rf"ak[sd]?t | alaska{_US}",
    "America/Halifax": rf"a[sd]t | atlantic{_US}",
    "Pacific/Honolulu": rf"hst | hawaii{_US}",
    "Europe/London": r"bst | (uk|london) time",
    "Europe/Paris": r"ces?t | central european time | heure de paris",
    "Asia/Kolkata": r"ist | indian standard time",
    "UTC": r"utc | gmt",
    "": r"local time | heure locale",
}
_ALL_TIMES = phrases(r"all (times|references to time)")
_ZONE_PATTERNS = {name: phrases(rf"({source})(?! ?[+-]\d)") for name, source in _ZONES.items()}

_QUESTIONS = phrases(r"questions? | [ie]nquir(y|ies) | quer(y|ies) | clarifications? | q ?& ?a | renseignements")
_OFFER = phrases(
    r"""proposals? | quot(es?|ations?) | bids? | tenders? | offers? | responses? | submissions? | submittals? | applications
    | qualifications | rf[pq] | solicitation | offres | plis | soumissions?"""
)
_DUE = phrases(
    r"""due | deadline | clos(e|es|ing) | (no|not) later than | nlt | last (date|day) | cut-?off | until | on or before | end date
    | (received?|submit(ted)?|return(ed)?|delivered|sent|emailed)\b.{0,120}\b(by|before|prior to) | (received|submitted) after | receipt of | return date
    | submi(ssion|ttal) (date|of (questions|quer\w+)) | (question|inquiry) period ends?
    | limite | au plus tard | avant le | clôture"""
)
_LABELLED = phrases(
    r"""(due|closing|close|submission|response|return) (date|time|deadline) | deadline | last date | date limite
    | (proposals?|bids?|quotes?|offers?|responses?|submissions?|questions|clarifications?) (is |are )?due"""
)
_ANSWERS = phrases(
    r"""(answers?|responses?|replies|respond(s|ing)?|addend(a|um)) (to|for|of) (\S+ ){0,3}(questions|\w+ries|clarifications?)
    | (answers?|responses?) (\w+ ){0,3}(posted|published|issued|provided|distributed|released) | (?<!not be )(?<!to be )answered | ^\W*answers"""
)
_OTHER_EVENT = phrases(
    r"""post(ed|ing) | publish\w* | distributed | issued | released | dated | date (of )?(issue|release)
    | (issue|release|start|effective|termination|expiration|completion|delivery) date | commence\w* | period of performance
    | conference | meeting | site visit | walk-?through | interviews? | presentations? | sessions? | demonstrations?
    | intent( to \w+( an? \w+)?)? | award | protests? | invoices? | reports? | deliverables? | regist\w+ | notif\w+ | valid | act
    | questionnaires? | evaluation( of \w+)? | review( of \w+)? | rsvp"""
)
_OFFER_IS_SUBJECT = phrases(
    r"""^\W*(\w+ ){0,3}(proposals?|quot(es?|ations?)|bids?|tenders?|offers?|responses|questions)\b(?! conference| meeting)
    .{0,200}((must|shall|will|should|to) be (received|submitted|accepted|delivered|sent)|(is|are) due)"""
)
# Sealed bids are due when they are opened, and a first phase when its date comes.
_OPENING = phrases(
    r"(bid|proposal|tender)s? (opening|submi(ssion|ttal)) | opening date | submission of \w+ | ^phase (1|i)"
)
_BARE_LABEL = phrases(r"^\W*(due|closing|closes)(?= ?:| on| at)")
_SUPERSEDED = phrases(r"from\W*$ | original(ly)? (due|closing|deadline|date) | previous(ly)? | (was|were) due")
_MOVED = phrases(
    r"extend(ed|s)? | chang(ed|es?) | revised | moved | postponed | amended | now | new(?= (\w+ )?(due|closing|deadline|date)) | reportée | prolongée"
)
_LATER_PHASE = phrases(r"(phase|step|stage) (2|3|ii|iii|two)")
_FORM_LABEL = phrases(r"offer due date | sealed offers in original")

Candidate = tuple[float, Deadline]
_Zone = tuple[str, str]  # its region in the time zone database, and its name as printed


def find_deadlines(document: Document) -> list[Deadline]:
    """Return the best-supported deadline of each kind. A date that several places state gains from each."""
    candidates = list(_candidates(document))
    found = []
    for kind in DeadlineKind:
        by_day: dict[str, list[Candidate]] = {}
        for score, deadline in candidates:
            if deadline.kind is kind:
                by_day.setdefault(deadline.value[:10], []).append((score, deadline))
        if by_day:
            best = max(by_day.values(), key=lambda same: max(score for score, _ in same) + 0.3 * min(len(same), 3))
            found.append(max(best, key=lambda one: (len(one[1].value), one[0]))[1])
    return found


def _candidates(document: Document) -> Iterator[Candidate]:
    dated = {i: list(_DATE.finditer(text)) for i, text in enumerate(document.folded) if _MAY_HOLD_DATE.search(text)}
    day_first = _writes_day_first(document, [match for matches in dated.values() for match in matches])
    usual, issued = _usual_zone(document), None
    for index, matches in dated.items():
        text = document.folded[index]
        for position, match in enumerate(matches):
            start = matches[position - 1].end() if position else 0
            end = matches[position + 1].start() if position + 1 < len(matches) else len(text)
            day = _day(match, day_first, issued)
            issued = issued or day
            if day and (judged := _judge(document, index, match, start, end)):
                value, zone = _moment(day, document.blocks[index].text, match, start, end, usual)
                yield (
                    judged[1] - bool(match["month4"]),
                    Deadline(judged[0], value, zone, index, match.start(), match.end()),
                )


def _judge(
    document: Document, index: int, match: re.Match[str], start: int, end: int
) -> tuple[DeadlineKind, float] | None:
    """Find the words that say what a date is: before it, else after it, else in its column or the line above."""
    block, text = document.blocks[index], document.folded[index]
    if not block.cells:
        start = max([start, *(s.start for s in document.sentences[index] if s.start <= match.start() - 12)])
    before, after = (
        text[max(start, match.start() - 300) : match.start()],
        text[match.end() : min(end, match.end() + 90)],
    )
    if _FORM_LABEL.search(before[-60:]) or (_TIME.search(after[:12]) and _follows_form_label(document, index)):
        return DeadlineKind.CLOSING, 4
    if start and re.fullmatch(r".{0,40}\b(?:to|until|au) .{0,30}", before):  # "extended from X to Y"
        whole = text[max(0, start - 250) : match.start()]
        moved = _MOVED.search(whole) and _classify(_DATE.sub("", whole))
        return (moved[0], moved[1] + 2) if moved else None
    if _OTHER_EVENT.search(before) or _DUE.search(before):
        # "Deadline for questions. ... in writing by 3 May": a run-in title names what its sentence does not.
        titled = text[:40] + " " + before if start and not _DATE.search(text, 0, start) else before
        contexts = [before, titled, f"{document.heading(index)} {before}" if not _OTHER_EVENT.search(before) else ""]
    elif len(text) < 200 or block.cells:
        column = next(
            (name for name, cell in zip(block.columns, block.cells, strict=False) if match[0] in fold(cell)), ""
        )
        above = document.folded[index - 1] if index and len(before) < 40 and not block.cells else ""
        above = "" if _DATE.search(above) else above[-200:]
        contexts = [f"{before} {after}", f"{fold(column)} {before}", f"{above} {before}"]
    else:
        contexts = []
    return next(filter(None, map(_classify, contexts)), None)


def _follows_form_label(document: Document, index: int) -> bool:
    return any(_FORM_LABEL.search(text) for text in document.folded[max(0, index - 4) : index + 1])


def _classify(context: str) -> tuple[DeadlineKind, float] | None:
    if _ANSWERS.search(context):
        return None
    # Another event takes the date, unless the offer is the sentence's subject or is named again after that event.
    events = [] if _OFFER_IS_SUBJECT.search(context) else list(_OTHER_EVENT.finditer(context))
    context = context[events[-1].end() :] if events else context
    questions, offer, labelled = _QUESTIONS.search(context), _OFFER.search(context), _LABELLED.search(context)
    if events and not (questions or offer):
        return None
    if not (_DUE.search(context) and (questions or offer or labelled or _BARE_LABEL.search(context))):
        return (DeadlineKind.CLOSING, 0.5) if _OPENING.search(context) else None
    score = 1 + bool(labelled) + bool(questions or offer) + 1.5 * bool(_MOVED.search(context)) - bool(events)
    score -= 2 * bool(_LATER_PHASE.search(context)) + 3 * bool(_SUPERSEDED.search(context))
    return DeadlineKind.QUESTIONS if questions else DeadlineKind.CLOSING, score


def _writes_day_first(document: Document, dates: list[re.Match[str]]) -> bool:
    numeric = [(int(match["first"]), int(match["second"])) for match in dates if match["first"]]
    evidence = sum((first > 12) - (second > 12) for first, second in numeric)
    return evidence > 0 if evidence or not numeric else bool(any(map(_DAY_FIRST.search, document.folded)))


def _day(match: re.Match[str], day_first: bool, issued: date | None) -> date | None:
    """Read a date. One without a year is the next such day after the first date in the file."""
    parts = {name.rstrip("1234"): value for name, value in match.groupdict().items() if value}
    if "year" not in parts:
        if not issued:
            return None
        parts["year"] = str(issued.year + ((_MONTHS[parts["month"]], int(parts["day"])) < (issued.month, issued.day)))
    if "first" in parts:
        day_first = int(parts["first"]) > 12 or (day_first and int(parts["second"]) <= 12)
        parts["day"], parts["month"] = (parts["first"], parts["second"])[:: 1 if day_first else -1]
    try:
        return date(
            2000 + int(parts["year"]) % 100, _MONTHS.get(parts["month"]) or int(parts["month"]), int(parts["day"])
        )
    except ValueError:
        return None


def _moment(day: date, text: str, match: re.Match[str], start: int, end: int, usual: _Zone) -> tuple[str, str]:
    """Add the time and zone printed beside a date. Return the ISO 8601 value and the zone as printed."""
    folded = match.string
    later = list(_TIME.finditer(folded, match.end(), min(end, match.end() + 50)))[:1]
    earlier = list(_TIME.finditer(folded, max(start, match.start() - 70), match.start()))[-1:]
    gaps = ((one, folded[min(one.end(), match.end()) : max(one.start(), match.start())]) for one in later + earlier)
    clock = next((one for one, gap in gaps if not re.search(r" and (?!time)|;", gap)), None)
    if not clock or (hour := _time(clock)) is None:
        return day.isoformat(), ""
    region, printed = _zone(text[clock.end() : clock.end() + 50], within=14)
    if not region and usual[0]:
        region, printed = usual
    # Buyers write EST all year round and mean the clock on their wall, so the region's rules give the offset.
    return datetime.combine(day, hour, ZoneInfo(region) if region else None).isoformat(timespec="minutes"), printed


def _zone(text: str, within: int) -> _Zone:
    for region, pattern in _ZONE_PATTERNS.items():
        if (found := pattern.search(fold(text))) and found.start() < within:
            return region, text[found.start() : found.end()]
    return "", ""


def _usual_zone(document: Document) -> _Zone:
    """Read "All times are Eastern Time"."""
    stated = (s for s in document.sentences_with(frozenset({"times", "references"})) if _ALL_TIMES.search(s.folded))
    return next((_zone(sentence.text, within=200) for sentence in stated), ("", ""))


def _time(clock: re.Match[str]) -> time | None:
    if clock["noon"] or clock["midnight"]:
        return time(12) if clock["noon"] else time(23, 59)
    if clock["military"]:
        return time(*divmod(int(clock["military"]), 100))
    hour, minute = (
        int(clock["hour"] or clock["hour24"] or clock["french"]),
        int(clock["minute"] or clock["minute24"] or 0),
    )
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    return time(hour, minute) if minute < 60 else None
