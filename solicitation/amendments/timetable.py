"""The deadline that holds, when several files state or move it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from solicitation.amendments.editions import Edition, precedes
from solicitation.amendments.moves import Move
from solicitation.key_dates import days_after
from solicitation.times import zone_in
from solicitation.types import Deadline, DeadlineKind


@dataclass(frozen=True, slots=True)
class Statement:
    """What one file says a deadline is."""

    file: int
    deadline: Deadline
    is_move: bool = False
    moves_from: date | None = None
    is_in_a_clause: bool = False  # an amendment wrote it there
    is_doubtful: bool = False  # it may be the date of something else

    @property
    def day(self) -> date:
        return date.fromisoformat(self.deadline.value[:10])


@dataclass(frozen=True, slots=True)
class DateInForce:
    statement: Statement
    earlier: list[Statement] = field(default_factory=list)  # that it overrules
    rivals: list[Statement] = field(default_factory=list)  # that may hold instead: a manager has to choose


def standing(kind: DeadlineKind, editions: Sequence[Edition], stated: Sequence[Statement | None]) -> DateInForce | None:
    """The files are given oldest first, each with the deadline of this kind that it was read to state."""
    current: DateInForce | None = None
    for file, (edition, read) in enumerate(zip(editions, stated, strict=True)):
        held = current.statement if current else None
        moves = [move for move in edition.moves if move.kind == kind or (not move.kind and _is_from(move, held))]
        if held:
            read = _checked(read, edition) or _overlooked(kind, file, edition)
        statement = _on_new_day(kind, file, moves, held) or read
        statement = _at_new_time(file, moves, statement, held)
        if statement:
            statement = _by_habit(statement, editions)
            if current and edition.is_amendment:
                statement = replace(statement, deadline=_timed_as(current.statement.deadline, statement.deadline))
            current = _weighed(current, statement, editions) if current else DateInForce(statement)
    if current and current.statement.deadline.other_day:
        return replace(current, rivals=[*current.rivals, _other_reading(current.statement)])
    return current


def _checked(read: Statement | None, edition: Edition) -> Statement | None:
    """The reader expects a deadline in every file, but most of an amendment's dates are of other things."""
    if not read or not edition.is_amendment or read.is_in_a_clause or read.deadline.counted:
        return read
    named = [stated.kinds for stated in edition.days if stated.written.day == read.day]
    if any(read.deadline.kind in kinds for kinds in named):
        return read
    return replace(read, is_doubtful=True) if [] in named else None


def _overlooked(kind: DeadlineKind, file: int, edition: Edition) -> Statement | None:
    """A day that the reader did not take, though the words beside it name this deadline."""
    written = next((stated.written for stated in edition.days if stated.kinds == [kind]), None)
    if not written:
        return None
    deadline = Deadline(kind, written.value, written.zone, written.block, written.start, written.end)
    return Statement(file, deadline, is_doubtful=True)


def _is_from(move: Move, held: Statement | None) -> bool:
    return bool(held and move.old and move.old.day == held.day)


def _on_new_day(kind: DeadlineKind, file: int, moves: Sequence[Move], held: Statement | None) -> Statement | None:
    # Of several, the one that starts from today's date is meant; the others are about a later phase.
    for move in sorted(moves, key=lambda move: (_is_from(move, held), _is_exact(move)), reverse=True):
        if deadline := _deadline_after(kind, move, held):
            return Statement(file, deadline, is_move=True, moves_from=move.old.day if move.old else None)
    return None


def _is_exact(move: Move) -> int:
    return len(move.new.value) if move.new else 0


def _deadline_after(kind: DeadlineKind, move: Move, held: Statement | None) -> Deadline | None:
    place = move.quote.block, move.quote.start, move.quote.end
    if move.new:
        other_day = move.new.other_day.isoformat() if move.new.other_day else ""
        return Deadline(kind, move.new.value, move.new.zone, *place, other_day=other_day)
    old = move.old or held
    if not (move.delay and old):
        return None
    return Deadline(kind, days_after(old.day, move.delay.days, working=move.delay.working).isoformat(), "", *place)


def _at_new_time(
    file: int, moves: Sequence[Move], stated: Statement | None, held: Statement | None
) -> Statement | None:
    """The day is the one that the file states, or else the one that holds."""
    move, dated = next((move for move in moves if move.time), None), stated or held
    if not (move and move.time and dated) or (move.new and move.new.day != dated.day):
        return stated
    day, zone = str(dated.day), move.time.zone or dated.deadline.zone
    timed = _on(replace(dated.deadline, value=f"{day}T{move.time.clock}", zone=zone), day)
    if stated and not (held and held.day == stated.day):
        return replace(stated, deadline=timed)
    quoted = replace(timed, block=move.quote.block, start=move.quote.start, end=move.quote.end)
    return Statement(file, quoted, is_move=True)


def _timed_as(before: Deadline, new: Deadline) -> Deadline:
    """An amendment that gives no time or zone leaves those as they were."""
    if new.zone:
        return new
    timed = new if "T" in new.value else before
    return _on(replace(new, value=timed.value, zone=before.zone), new.value[:10])


def _on(deadline: Deadline, day: str) -> Deadline:
    """The same time on another day, with the offset that its zone has then."""
    value = day + deadline.value[10:16]
    region = zone_in(deadline.zone, within=1).region
    if region and "T" in value:
        value = datetime.fromisoformat(value).replace(tzinfo=ZoneInfo(region)).isoformat(timespec="minutes")
    return replace(deadline, value=value)


def _other_reading(statement: Statement) -> Statement:
    other = _on(statement.deadline, statement.deadline.other_day)
    return replace(statement, deadline=replace(other, other_day=statement.day.isoformat()))


def _by_habit(statement: Statement, editions: Sequence[Edition]) -> Statement:
    """A short amendment shows no habit of writing 05/03/2027, but its solicitation may."""
    habits = {edition.day_first for edition in editions} - {None}
    if not statement.deadline.other_day or len(habits) != 1:
        return statement
    meant = statement if habits.pop() == editions[statement.file].guesses_day_first else _other_reading(statement)
    return replace(meant, deadline=replace(meant.deadline, other_day=""))


def _weighed(current: DateInForce, newcomer: Statement, editions: Sequence[Edition]) -> DateInForce:
    held = current.statement
    if _agree(held, newcomer):
        if newcomer.is_doubtful:
            return current
        return replace(current, statement=max(held, newcomer, key=lambda one: len(one.deadline.value)))
    is_later = precedes(editions[held.file], editions[newcomer.file])
    repeats_an_old_date = held.moves_from == newcomer.day or any(_agree(newcomer, old) for old in current.earlier)
    if repeats_an_old_date and not (newcomer.is_move and is_later):
        return current
    if newcomer.is_doubtful:
        return replace(current, rivals=[*current.rivals, newcomer])
    if is_later or newcomer.moves_from == held.day:
        return DateInForce(newcomer, earlier=[*current.earlier, *current.rivals, held])
    # Nothing says which file is the later. Amendments mostly extend; else the main file, which comes first, holds.
    if editions[newcomer.file].is_amendment and newcomer.day >= held.day:
        return DateInForce(newcomer, current.earlier, [*current.rivals, held])
    return replace(current, rivals=[*current.rivals, newcomer])


def _agree(one: Statement, other: Statement) -> bool:
    shorter, longer = sorted((one.deadline.value[:16], other.deadline.value[:16]), key=len)
    return longer.startswith(shorter)
