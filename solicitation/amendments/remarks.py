"""What a sentence of an amendment says of each event: its old and new date, a delay, or a new time."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from solicitation.amendments.orders import IS
from solicitation.amendments.subjects import OTHER_EVENT, deadlines_named
from solicitation.dates import WrittenDate
from solicitation.numerals import number
from solicitation.quantities import COUNT
from solicitation.text import Sentence, phrases
from solicitation.times import CLOCK, time_of, zone_in

LONGEST_SUBJECT = 80  # characters

_EARLIER = r"(brought|brings?|mov(ed|es?)) (forward|up) | advanced | shortened | avancée?s?"
_LATER = r"""extend(s|ed|ing)? | extension | postpon(ed|es?|ing) | (push(ed|es|ing)|put|move[ds])( (back|out))?
    | delayed | deferred | slips | reportée?s? | prolongée?s? | repoussée?s? | prorogée?s?"""
_CHANGED = rf"""{_EARLIER} | {_LATER} | changed | revised | amended | rescheduled | updated | corrected | modifiée?s?
    | portée"""
_LEFT_OPEN = r"""(additional|further|more|extra)( \S+){0,3} (time|days|weeks?) | (jours|semaines?) supplémentaires?
    | tb[acd] | to be (announced|advised|confirmed|determined)(?! \w)"""
SIGN_OF_CHANGE = phrases(
    rf"""{_CHANGED} | {_LEFT_OPEN} | changes? | revises? | moves? | now | new | no longer | instead of | read as
    | substitute | moving | reopening | désormais | nouvelle | au lieu d[eu]"""
)
_SAYS_IT_CHANGES = phrases(
    rf"""{IS} ({_CHANGED}) | (is to|decided to|agreed to|hereby|amendment|addendum) (extends?|postpones?|changes?)
    | (is|are) (extending|postponing|pushing|moving|reopening) | (hours?|days?|weeks?) extension | slips | moves
    | (now|no longer) (be )?(closes?|due) | substitute | {_LEFT_OPEN}"""
)
_DENIES = phrases(
    rf"""(not|never|pas)( be| been| being| été)? ({_CHANGED}) | no (changes?|extensions?|additional|further|more)
    | remains?(?! open) | stay(s|ing) | unchanged | inchangée? | maintenue?"""
)
_SUPPOSES = phrases(
    rf"""if | unless | whether | in case | in the event | should the | si | lorsque | en cas d[e']
    | (may|might|could|peut|pourra|pourrait)( be| être)? ({_CHANGED}|extend|change)"""
)
_BEFORE_OLD_DATE = re.compile(
    r"""\b(?:from|was|were|previously|formerly|originally|initialement|instead\ of|au\ lieu\ d[eu]|in\ place\ of
    |rather\ than|no\ longer)\b(?:(?!\b(?:to|until|now|au)\b).){0,50}$""",
    re.VERBOSE,
)
_BEFORE_OTHER_DATE = re.compile(
    r"\b(?:dated|issued|published|posted|released|effective|as of|as at|since|en date du)(?: on)?:? $"
)
_BEFORE_NEW_TIME = re.compile(r"(?:\b(?:to|at|by|until|than|is|be|now|à)|[:|]) $")
_GIVES_A_REASON = phrases(
    r"to (allow|give|provide|permit|accommodate) | in order to | because | due to | so that | afin | en raison"
)
_BETWEEN_REMARKS = re.compile(r";|, with\b|\b(?:and|but|while|whereas|however|et|mais)\b")
_VERB = phrases(r"is | are | has | have | will | shall | remains? | slips | moves | est | sont | reste")
_DELAY = phrases(
    rf"""((?P<earlier>{_EARLIER})|{_LATER})([^.;]{{0,60}}? (by|for|of|de)| d')? ?(an additional |a further |another )?
    ([a-z-]+ (?=\())?({COUNT}|a)[ -](?P<sort>(business|working|calendar|full) )?
    ((?P<weeks>weeks?|semaines?)|days?|jours?)\b(?P<french_sort> ouvr\w+)?
    (?! (after|before|prior|following|avant|après))(?P<sooner> (earlier|sooner))?"""
)


@dataclass(frozen=True, slots=True)
class Delay:
    days: int  # negative if the deadline comes nearer
    working: bool


@dataclass(frozen=True, slots=True)
class NewTime:
    clock: str  # "16:00"
    zone: str  # as printed, or ""


@dataclass(frozen=True)
class Remark:
    """The part of a sentence that is about one event."""

    start: int  # in its block
    text: str
    folded: str
    dates: list[WrittenDate]

    @property
    def opening(self) -> str:
        """Up to the first date, delay or time. What follows may well "remain unchanged"."""
        if self.dates:
            return self._before(self.dates[0])
        figure = _DELAY.search(self.folded) or CLOCK.search(self.folded)
        return self.folded[: figure.end()] if figure else self.folded

    def _before(self, written: WrittenDate) -> str:
        return self.folded[: written.start - self.start]

    @property
    def subject(self) -> str:
        """The words that say what it is about, which mostly come first."""
        return self.opening if deadlines_named(self.opening) else self.folded

    @property
    def changes_nothing(self) -> bool:
        return bool(_DENIES.search(self.opening) or _SUPPOSES.search(self.opening))

    @property
    def says_it_changes(self) -> bool:
        return bool(_SAYS_IT_CHANGES.search(self.folded))

    def old_and_new(self) -> tuple[WrittenDate | None, WrittenDate | None]:
        if len(self.dates) > 1:
            first, last = self.dates[0], self.dates[-1]
            between = self._before(last)[first.end - self.start :]
            return (last, first) if _BEFORE_OLD_DATE.search(between) else (first, last)
        if not self.dates:
            return None, None
        precedes_the_verb = self.says_it_changes and not SIGN_OF_CHANGE.search(self.opening)
        is_old = precedes_the_verb or _BEFORE_OLD_DATE.search(self.opening)
        return (self.dates[0], None) if is_old else (None, self.dates[0])

    def delay(self) -> Delay | None:
        found = _DELAY.search(self.folded)
        if not found:
            return None
        days = number(found["count"] or "1") * (7 if found["weeks"] else 1)
        sort = (found["sort"] or found["french_sort"] or "").strip()
        is_working = sort.startswith(("business", "working", "ouvr")) and not found["weeks"]
        return Delay(-days if found["earlier"] or found["sooner"] else days, is_working)

    def new_time(self) -> NewTime | None:
        """Each of two dates has its own time beside it."""
        clocks = list(CLOCK.finditer(self.folded)) if len(self.dates) < 2 else []
        for clock in reversed(clocks):
            before = self.folded[max(0, clock.start() - LONGEST_SUBJECT) : clock.start()]
            if _BEFORE_NEW_TIME.search(before) and not _BEFORE_OLD_DATE.search(before):
                return NewTime(f"{time_of(clock):%H:%M}", zone_in(self.text[clock.end() :], within=14).printed)
        return None


def remarks_in(sentence: Sentence, dates: list[WrittenDate]) -> Iterator[Remark]:
    """One sentence may move the questions' date "and" the offers'. A question has no remarks."""
    if sentence.folded.endswith("?"):
        return
    own_dates = [written for written in dates if not _is_of_something_else(sentence, written)]
    starts = [written.start - sentence.start for written in own_dates]

    def dates_between(start: int, end: int) -> list[WrittenDate]:
        return own_dates[bisect_left(starts, start) : bisect_left(starts, end)]

    def remark(start: int, end: int) -> Remark:
        """Without the reason that follows its date, which may have a date too."""
        within = dates_between(start, end)
        reason = _GIVES_A_REASON.search(sentence.folded, within[0].end - sentence.start, end) if within else None
        end = reason.start() if reason else end
        text, folded = sentence.text[start:end], sentence.folded[start:end]
        return Remark(sentence.start + start, text, folded, dates_between(start, end))

    start = 0
    for link in _BETWEEN_REMARKS.finditer(sentence.folded):
        following = sentence.folded[link.end() : link.end() + LONGEST_SUBJECT]
        if not (OTHER_EVENT.search(following) or deadlines_named(following)):
            continue
        if dates_between(start, link.start()) or _VERB.search(sentence.folded, start, link.start()):
            yield remark(start, link.start())
            start = link.end()
    yield remark(start, len(sentence.folded))


def _is_of_something_else(sentence: Sentence, written: WrittenDate) -> bool:
    end = written.start - sentence.start
    return bool(_BEFORE_OTHER_DATE.search(sentence.folded[max(0, end - 20) : end]))
