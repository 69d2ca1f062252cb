"""The days on which the steps of a procurement fall, from its issue to the start of the work."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from typing import TypeVar

import numpy as np

from solicitation.dates import WrittenDate
from solicitation.mentions.events import EVENTS, When
from solicitation.model.paragraphs import Judged
from solicitation.model.reader import Rated, Reader
from solicitation.types import DaysBefore, Deadline, DeadlineKind, Event, KeyDate

LEAST = 0.4  # chance
LEAST_OF: dict[str, float] = {Event.CLOSING: 0.2, Event.QUESTIONS: 0.3}  # nearly every solicitation has these
SECOND_MENTION = 0.25  # the share of its chance that a day gains from being stated again
_UNORDERED = (Event.MEETING, Event.INTENT)  # may fall anywhere between issue and closing

Dated = TypeVar("Dated", KeyDate, Deadline)
Days = Mapping[Event, str | None]


def find_key_dates(judged: Judged, reader: Reader) -> list[KeyDate]:
    rated = _at_their_likeliest(reader.rate(EVENTS, judged))
    written = {event: _written(event, rated[event]) for event in Event}
    found = (written[event] or _counted_back(event, rated[event], written) for event in Event)
    return [key_date for key_date in found if key_date]


def deadlines_among(key_dates: Iterable[KeyDate]) -> list[Deadline]:
    by_event = {one.event.value: one for one in key_dates}
    stated = [(kind, by_event[kind]) for kind in DeadlineKind if kind in by_event]
    return [
        Deadline(kind, one.value, one.zone, one.block, one.start, one.end, one.other_day, one.counted)
        for kind, one in stated
    ]


def recounted(stated: Dated, days: Days) -> Dated:
    """A day that is counted back follows the one that it is counted from."""
    if stated.counted and (later := days.get(stated.counted.event)):
        return replace(stated, value=_before(later, stated.counted))
    return stated


def out_of_order(days: dict[Event, str]) -> dict[Event, Event]:
    """For each event that is dated after one which must follow it, name that one."""
    found: dict[Event, Event] = {}
    for earlier, later in combinations([event for event in Event if event in days], 2):
        is_free = earlier in _UNORDERED and later in (*_UNORDERED, Event.QUESTIONS, Event.ANSWERS)
        if days[earlier][:10] > days[later][:10] and not is_free:
            found.setdefault(earlier, later)
    return found


def _at_their_likeliest(by_event: dict[str, list[Rated[When]]]) -> dict[str, list[Rated[When]]]:
    """Give each mention to one event at most."""
    kept: dict[str, list[Rated[When]]] = {event: [] for event in by_event}
    for of_mention in zip(*by_event.values(), strict=True):
        as_event = dict(zip(by_event, of_mention, strict=True))
        event = max(as_event, key=lambda event: as_event[event].chance)
        if as_event[event].chance >= LEAST_OF.get(event, LEAST):
            kept[event].append(as_event[event])
    return kept


def _written(event: Event, rated: Sequence[Rated[When]]) -> KeyDate | None:
    """Take the best supported day, from the mention that gives it most fully."""
    by_day: dict[date, list[tuple[float, WrittenDate]]] = defaultdict(list)
    for chance, mention in rated:
        if isinstance(mention.value, WrittenDate):
            by_day[mention.value.day].append((chance, mention.value))
    if not by_day:
        return None
    same_day = max(by_day.values(), key=lambda stated: _support([chance for chance, _ in stated]))
    _, one = max(same_day, key=lambda stated: (len(stated[1].value), stated[0]))
    certain = any(not written.other_day for _, written in same_day)
    other_day = "" if certain else str(one.other_day)
    return KeyDate(event, one.value, one.zone, one.block, one.start, one.end, other_day)


def _support(chances: list[float]) -> float:
    best, *others = sorted(chances, reverse=True)
    return best + SECOND_MENTION * sum(others[:1])


def _counted_back(event: Event, rated: Sequence[Rated[When]], written: dict[Event, KeyDate | None]) -> KeyDate | None:
    for _, mention in sorted(rated, key=lambda one: -one.chance):
        counted = mention.value
        if isinstance(counted, DaysBefore) and (later := written[counted.event]):
            return KeyDate(event, _before(later.value, counted), "", *mention.place, counted=counted)
    return None


def _before(later: str, counted: DaysBefore) -> str:
    return days_after(date.fromisoformat(later[:10]), -counted.days, working=counted.working).isoformat()


def days_after(day: date, days: int, *, working: bool) -> date:
    """Working days leave out weekends. Public holidays are not known."""
    if working:
        return date.fromisoformat(str(np.busday_offset(day, days, roll="backward" if days > 0 else "forward")))
    return day + timedelta(days=days)
