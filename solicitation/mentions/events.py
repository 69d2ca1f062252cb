"""Dates, and days counted back from the closing date, which may each be that of an event."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from solicitation.dates import DATE, WrittenDate
from solicitation.document import RfpText
from solicitation.model.mentions import Finder, Mention, flags, neighbour_cues, place_cues, setting, sides, steps
from solicitation.model.paragraphs import Judged
from solicitation.model.words import concepts, concepts_in, context_features, sentence_features, tokens
from solicitation.numerals import number
from solicitation.quantities import COUNT
from solicitation.text import WORD, fold, phrases, word_set
from solicitation.times import CLOCK
from solicitation.types import DaysBefore, Event
from solicitation.wordlists import word_lists

COVER = 30  # blocks
LINES_ABOVE = 4
SHORT_LABEL = 70  # characters
WEEKDAY = len("Wednesday, 1")

_USUAL = {event: phrases(wording) for event, wording in word_lists("events").items()}
_DAYS_BEFORE = phrases(
    rf"""{COUNT} (full |clear )?(?P<sort>business |working |calendar )?(?P<unit>days?|jours?|weeks?)
    (?P<french_sort> ouvr\w+| calendaires| francs)?( au moins| au plus tard| minimum)?,?
    [ ](before|prior to|avant|in advance of|ahead of|preceding)"""
)
_MEETING = phrases(r"meeting | conference | briefing | visite? | réunion")
_CLOSING = phrases(
    r"""clos(e|ing) | deadline | due | opening | submi\w+ | receipt | return | (that|this) date
    | limite | remise | ouverture | clôture | cette date"""
)
_SUBJECTS = word_set("@offer @question @answer @meeting @interview @award @issue @start @report @contract @pay")
_EMPTY_WORDS = word_set("date time and the until through from before local hrs heure heures than later not")
_FILLER = phrases(
    r"""(mon|tues|wednes|thurs|fri|satur|sun)day | (lun|mar|mercre|jeu|vendre|same)di | [ecmp][sd]?t | ist
    | (eastern|central|mountain|pacific|local)( standard| daylight)?( time)?"""
)
_TIME_AND_ZONE = re.compile(rf"{CLOCK.pattern}(?:,? \(?(?:[a-z]+ ){{1,3}}time\b)?")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_RANGE_WORDS = ("to", "until", "through", "-", "au")


When = WrittenDate | DaysBefore


def _find(judged: Judged) -> list[Mention[When]]:
    return [*_dates(judged.rfp), *_days_before(judged.rfp)]


def _dates(rfp: RfpText) -> Iterator[Mention[When]]:
    uses = Counter(written.day for written in rfp.dates)
    years = Counter(written.day.year for written in rfp.dates)
    usual_year = max(years, key=lambda year: (years[year], year), default=0)
    lines_above = _lines_above(rfp)
    for written in rfp.dates:
        index, start, end = written.block, written.start, written.end
        before, after = map(fold, sides(rfp, index, start, end))
        own_before, own_after = _between_dates(before)[-1], _between_dates(after)[0]
        source, label = _label(rfp, written, before, own_after, lines_above[index])
        cues = (
            _label_cues(label)
            | {f"label {source}"}
            | neighbour_cues(_bare(own_before), _bare(own_after))
            | place_cues(rfp, index)
        )
        cues |= steps("uses", uses[written.day], (2, 3)) | flags(
            timed="T" in written.value,
            yearless=not written.has_year,
            on_cover=index < COVER,
            long_ago=written.day.year < usual_year - 1,
            ends_range=own_before != before and not _LETTERS.search(own_before.replace("until", "")),
            opens_range=own_after != after and _bare(own_after).strip() in _RANGE_WORDS,
        )
        words = sentence_features(label) | context_features("after", own_after[:80]) | setting(rfp, index, start)
        yield Mention(written, index, start, end, words, cues)


def _between_dates(folded: str) -> list[str]:
    return DATE.sub("\n", folded).split("\n")


def _lines_above(rfp: RfpText) -> dict[int, str]:
    """The line that may name each dated block. Of two columns read in turn, the names all come before the dates."""
    above = {written.block: _line_above(rfp, written.block) for written in rfp.dates}
    unnamed = sorted({written.block for written in rfp.dates if written.start < WEEKDAY})
    for _, numbered in groupby(enumerate(unnamed), key=lambda one: one[1] - one[0]):
        run = [index for _, index in numbered]
        names = rfp.folded[max(0, run[0] - len(run)) : run[0]]
        if len(names) == len(run) and all(name.endswith(":") for name in names):
            above.update(zip(run, [name[-150:] for name in names], strict=True))
    return above


def _line_above(rfp: RfpText, index: int) -> str:
    """A cover may give "by", the time and "on" a line each."""
    lines = (line[-150:] for line in reversed(rfp.folded[max(0, index - LINES_ABOVE) : index]))
    return next((line for line in lines if DATE.search(line) or _says_something(_bare(line))), "")


def _label(rfp: RfpText, written: WrittenDate, before: str, after: str, above: str) -> tuple[str, str]:
    """Return where the words stand that say what a date is for, and those words."""
    column = fold(rfp.column_at(written.block, written.start))
    nearest_first = [
        *[("before", words) for words in reversed(_between_dates(before))],
        ("after", after[:100]),
        ("in column", column),
        ("above", "" if DATE.search(above) else above),
    ]
    return next(((source, _bare(words)) for source, words in nearest_first if _says_something(_bare(words))), ("", ""))


def _says_something(label: str) -> bool:
    return any(_LETTERS.match(word) and word not in _EMPTY_WORDS for word in WORD.findall(label))


def _bare(folded: str) -> str:
    """Leave out the time, its zone and the weekday."""
    return _FILLER.sub("", _TIME_AND_ZONE.sub("", folded))


def _label_cues(label: str) -> set[str]:
    meant = concepts(tokens(label))
    subjects = [concept for concept in meant if concept in _SUBJECTS]
    ends = {f"first:{subjects[0]}", f"last:{subjects[-1]}"} if subjects else {"no subject"}
    return ends | {f"label:{concept}" for concept in meant[-8:]} | _wording_cues(label)


def _wording_cues(label: str) -> set[str]:
    fitting = [event for event, usual in _USUAL.items() if usual.search(label)]
    if not fitting:
        return {"unusual"}
    length = "short" if len(label) < SHORT_LABEL else "long"
    return {f"usual:{fitting[0]}", f"usual:{fitting[0]}, {length}", *[f"fits:{event}" for event in fitting]}


def _days_before(rfp: RfpText) -> Iterator[Mention[When]]:
    for sentence in rfp.sentences_with(word_set("before prior avant advance ahead preceding")):
        for match in _DAYS_BEFORE.finditer(sentence.folded):
            event = _counted_from(sentence.folded[match.end() :][:80])
            if not event:
                continue
            days = number(match["count"]) * (7 if match["unit"].startswith("week") else 1)
            sort = match["sort"] or match["french_sort"] or ""
            counted = DaysBefore(days, event, working=sort.strip().startswith(("business", "working", "ouvr")))
            start, end = sentence.start + match.start(), sentence.start + match.end()
            label = fold(sides(rfp, sentence.block, start, end)[0])
            if _SUBJECTS.isdisjoint(concepts_in(label)):  # "This request must arrive…"
                earlier = rfp.folded[sentence.block if sentence.start else max(0, sentence.block - 1)]
                label = f"{rfp.heading(sentence.block)[:80]} {earlier[:100]} {label}"
            words = sentence_features(label) | setting(rfp, sentence.block)
            yield Mention(counted, sentence.block, start, end, words, _label_cues(label) | {"counted back"})


def _counted_from(after: str) -> Event | None:
    meeting, closing = _MEETING.search(after), _CLOSING.search(after)
    if meeting and not (closing and closing.start() < meeting.start()):
        return Event.MEETING
    return Event.CLOSING if closing else None


EVENTS = Finder("events", tuple(Event), _find)
