"""The sentences with which an amendment moves a deadline, and the days that it states."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from documents.readers.blocks import Block
from solicitation.amendments.lines import buyers_lines, excerpt
from solicitation.amendments.remarks import LONGEST_SUBJECT, SIGN_OF_CHANGE, Delay, NewTime, Remark, remarks_in
from solicitation.amendments.subjects import OTHER_EVENT, deadlines_named
from solicitation.dates import WrittenDate
from solicitation.text import Sentence, fold, phrases
from solicitation.types import DeadlineKind, Excerpt

_OLD_COLUMN = phrases(r"existing | original | current | previous | earlier | old | as per | from")
_NEW_COLUMN = phrases(r"revised | new | extended | amended | read as | to")


@dataclass(frozen=True, slots=True)
class Move:
    kind: DeadlineKind | None  # None if only its old date tells which is meant
    quote: Excerpt
    old: WrittenDate | None = None
    new: WrittenDate | None = None
    delay: Delay | None = None  # when no new date is given
    time: NewTime | None = None

    @property
    def is_vague(self) -> bool:
        """As in "The closing is postponed to a date to be announced"."""
        return not (self.new or self.delay or self.time)


@dataclass(frozen=True, slots=True)
class StatedDay:
    """One that the buyer sets, and neither denies nor quotes from a bidder."""

    written: WrittenDate
    kinds: list[DeadlineKind]  # that the words beside it name
    replaces: WrittenDate | None = None


def find_moves(blocks: Sequence[Block], dates: Sequence[WrittenDate]) -> list[Move]:
    """The dates are given in the order of the text."""
    moves: list[Move] = []
    for line, within in _lines_with_their_dates(blocks, dates):
        moves += _in_columns(line, blocks[line.block].columns, within) or _in_sentence(line, within)
    return moves


def find_days(blocks: Sequence[Block], dates: Sequence[WrittenDate]) -> list[StatedDay]:
    """What a day is for may also stand in its column's heading, or in a short line above."""
    days: list[StatedDay] = []
    above = ""
    for line, within in _lines_with_their_dates(blocks, dates):
        label = fold(" | ".join([above, *blocks[line.block].columns]))
        for remark in remarks_in(line, within) if within else ():
            if remark.dates and not remark.changes_nothing:
                days += _days_of(remark, label)
        above = line.text if not within and len(line.text) < LONGEST_SUBJECT else ""
    return days


def _days_of(remark: Remark, label: str) -> Iterator[StatedDay]:
    """Only the first is sure to be about its subject."""
    kinds = deadlines_named(remark.subject) or deadlines_named(label)
    old, new = remark.old_and_new() if remark.says_it_changes else (None, None)
    for written in remark.dates:
        yield StatedDay(written, kinds if written is remark.dates[0] else [], old if written is new else None)


def _lines_with_their_dates(
    blocks: Sequence[Block], dates: Sequence[WrittenDate]
) -> Iterator[tuple[Sentence, list[WrittenDate]]]:
    places = [(written.block, written.start) for written in dates]
    for line in buyers_lines(blocks):
        first, last = bisect_left(places, (line.block, line.start)), bisect_left(places, (line.block, line.end))
        yield line, list(dates[first:last])


def _in_columns(row: Sentence, columns: Sequence[str], dates: list[WrittenDate]) -> list[Move]:
    """A row of a timetable that has a column for the old date and one for the new."""
    heads = fold(" | ".join(columns))
    old_column, new_column = _OLD_COLUMN.search(heads), _NEW_COLUMN.search(heads)
    if not (len(dates) == 2 and old_column and new_column):
        return []
    old, new = dates if old_column.start() < new_column.start() else reversed(dates)
    return _of_each_deadline(Move(None, excerpt(row), old, new), row.folded)


def _in_sentence(sentence: Sentence, dates: list[WrittenDate]) -> Iterator[Move]:
    if not SIGN_OF_CHANGE.search(sentence.folded):
        return
    has_said_so = False  # as before "and the closing by two weeks"
    for remark in remarks_in(sentence, dates):
        if remark.changes_nothing:
            continue
        old, new = remark.old_and_new()
        move = Move(None, excerpt(sentence), old, new, None if new else remark.delay(), remark.new_time())
        has_said_so = remark.says_it_changes or (has_said_so and " by " in remark.folded)
        if has_said_so or not move.is_vague:
            yield from _of_each_deadline(move, remark.subject)


def _of_each_deadline(move: Move, subject: str) -> list[Move]:
    named = [replace(move, kind=kind) for kind in deadlines_named(subject)]
    return named or ([move] if move.old and move.new and not OTHER_EVENT.search(subject) else [])


def left_open(moves: Sequence[Move], days: Sequence[StatedDay]) -> list[Excerpt]:
    """The sentences that move a deadline, when nothing in the file says to when."""
    given_up = {move.old.day for move in moves if move.old}
    settled = {move.kind for move in moves if not move.is_vague}
    settled.update(kind for stated in days if stated.written.day not in given_up for kind in stated.kinds)
    return list(dict.fromkeys(move.quote for move in moves if move.kind not in settled))
