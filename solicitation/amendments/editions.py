"""What a file says of its own place among a bid's files, and the order that follows from that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import PurePath
from typing import TypeVar

from documents.readers.blocks import Block
from solicitation.amendments.clauses import Clause, find_clauses, part_named
from solicitation.amendments.instructions import Instruction, find_instructions
from solicitation.amendments.moves import Move, StatedDay, find_days, find_moves, left_open
from solicitation.amendments.orders import Action
from solicitation.dates import WrittenDate, find_dates
from solicitation.numerals import NUMBER, ROMAN, number
from solicitation.text import fold, phrases

T = TypeVar("T")

COVER = 15  # blocks in which a file says what it is

_AMENDMENT = r"amendment | addendum | corrigendum | modification | amend | amd | avenant | rectificatif | additif"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERED_AMENDMENT = phrases(
    rf"""({_AMENDMENT})[ -]*((no\.?|number|n°|#) ?)?:? ?(?P<number>a?0*{NUMBER}|{"|".join(ROMAN)})(?![./-]\d)
    | (?P<ordinal>{"|".join(_ORDINALS)}) ({_AMENDMENT})"""
)
_AMENDS = phrases(
    rf"""amendment of solicitation | purpose of this ({_AMENDMENT}) | ^(notice of |avis )?({_AMENDMENT})$
    | ^({_AMENDMENT}) (to|for|au) | this (addendum|corrigendum) (is issued|forms|modifies|amends)"""
)
_ACKNOWLEDGES = phrases(r"acknowledg\w+ | receipt of (addend|amend)\w+ | if any | incorporat\w+")
_REVISION = phrases(
    r"(revision | rev\.? | version | ver\.? | v)[ .]?(?P<mark>\d\d?(\.\d\d?)?|(?<=[ .])[a-z])(?![/-]\d)"
)
_REVISED = phrases(r"revised | amended | conformed | updated | reissued | corrected")
_BEFORE_DATE_OF_ISSUE = re.compile(
    r"""(?: ^\W*(?:dated?|le|revised|issued|released|published)?
    | \b(?:issue|issuance|release|effective|revision|addendum|amendment|publication)\ date
    | \bdate\ (?:of\ )?(?:issued?|issuance|release)
    | \b(?:issued|revised)(?:\ on)?
    )[\s:|-]*$""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Edition:
    is_amendment: bool = False
    number: int | None = None  # of an amendment
    revision: float | None = None  # of a file that was issued again: "Rev. C" is 3
    dated: date | None = None
    part: str = ""  # of the solicitation, if it says that it is one: "lot 2", "annex c"
    day_first: bool | None = None  # in its dates, if it shows that
    guesses_day_first: bool = False  # how its dates were read otherwise
    clauses: list[Clause] = field(default_factory=list)
    instructions: list[Instruction] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    days: list[StatedDay] = field(default_factory=list)


def read_edition(name: str, blocks: Sequence[Block]) -> Edition:
    """What the cover leaves unsaid is taken from the file's name."""
    title = re.sub(r"[_\s-]+", " ", fold(PurePath(name).stem))
    cover = _cover(blocks)
    texts = [block.text for block in blocks]
    dates = find_dates(texts)
    short_lines = [line for line in cover if len(line) < 100]
    edition = Edition(
        is_amendment=_says_it_amends([*cover, title]),
        number=_amendment_number([*cover, title]),
        revision=_revision([*short_lines, title]),
        dated=_date_of_issue(texts, dates) or _date_in_name(name),
        part=part_named([title, *(line for line in cover[:3] if len(line) < 100)]),
        day_first=next((one.day_first for one in dates if one.day_first is not None and not one.other_day), None),
        guesses_day_first=any(one.day_first for one in dates),
        clauses=find_clauses(blocks),
    )
    if not edition.is_amendment:
        return edition
    moves, days = find_moves(blocks, dates), find_days(blocks, dates)
    moving = {(move.quote.block, move.quote.start) for move in moves if move.kind}
    instructions = [one for one in find_instructions(blocks) if (one.quote.block, one.quote.start) not in moving]
    instructions += [Instruction(Action.UNCLEAR, quote) for quote in left_open(moves, days)]
    return replace(edition, instructions=instructions, moves=moves, days=days)


def is_amendment(blocks: Sequence[Block]) -> bool:
    return _says_it_amends(_cover(blocks))


def _cover(blocks: Sequence[Block]) -> list[str]:
    return [fold(block.text[:300]) for block in blocks[:COVER] if not block.is_only_shown]


def _says_it_amends(lines: Sequence[str]) -> bool:
    return _amendment_number(lines) is not None or any(map(_AMENDS.search, lines))


def _amendment_number(lines: Sequence[str]) -> int | None:
    for line in lines:
        found = None if _ACKNOWLEDGES.search(line) else _NUMBERED_AMENDMENT.search(line)
        if found and found["ordinal"]:
            return _ORDINALS.index(found["ordinal"]) + 1
        if found and found["number"] in ROMAN:
            return ROMAN[found["number"]]
        if found:
            return number(re.sub(r"^a?0*(?=.)", "", found["number"]))
    return None


def _revision(lines: Sequence[str]) -> float | None:
    for line in lines:
        found = _REVISION.search(line)
        if found and found[0].startswith("v") and found["mark"] in ("1", "1.0", "01"):
            return None  # the first version is no revision
        if found:
            return ord(found["mark"]) - ord("a") + 1 if found["mark"].isalpha() else float(found["mark"])
    return 1 if _REVISED.search(lines[-1]) else None


def _date_of_issue(texts: Sequence[str], dates: Sequence[WrittenDate]) -> date | None:
    """The latest on the cover, since a file that is issued again keeps its first date too."""

    def is_date_of_issue(written: WrittenDate) -> bool:
        before = fold(texts[written.block][max(0, written.start - 60) : written.start])
        line_above = fold(texts[written.block - 1]) if written.block and not before else ""
        if re.search(r"\b(?:due|clos\w+|deadline|limite)\b", line_above):
            return False
        return written.has_year and bool(_BEFORE_DATE_OF_ISSUE.search(before))

    return max((written.day for written in dates if written.block < COVER and is_date_of_issue(written)), default=None)


def _date_in_name(name: str) -> date | None:
    spaced = re.sub(r"(?<!\d)(20\d\d)[_.]?(\d\d)[_.]?(\d\d)(?!\d)", r" \1-\2-\3 ", PurePath(name).stem)
    dates = find_dates([spaced.replace("_", " ")])
    return next((written.day for written in dates if not written.other_day), None)


def precedes(one: Edition, other: Edition) -> bool | None:
    """Whether one file was issued before the other. None if their numbers and dates do not say."""
    if one.number is not None and other.number is not None and one.number != other.number:
        return one.number < other.number
    if one.dated and other.dated and one.dated != other.dated:
        return one.dated < other.dated
    if one.is_amendment == other.is_amendment and one.revision != other.revision:
        return (one.revision or 0) < (other.revision or 0)
    if one.is_amendment != other.is_amendment:
        unamended = other if one.is_amendment else one
        return other.is_amendment if not unamended.revision else None
    return None


def in_order(files: Sequence[T], edition_of: Callable[[T], Edition]) -> list[T]:
    """Oldest first. Where nothing tells, amendments come last, and files keep the order in which they are given."""
    waiting = sorted(files, key=lambda file: edition_of(file).is_amendment)
    ordered = []
    while waiting:
        editions = [edition_of(file) for file in waiting]
        earliest = (at for at, one in enumerate(editions) if not any(precedes(other, one) for other in editions))
        ordered.append(waiting.pop(next(earliest, 0)))
    return ordered


def missing_numbers(editions: Sequence[Edition]) -> list[int]:
    """The amendments that must have been issued before those at hand."""
    numbers = {edition.number for edition in editions if edition.number}
    return [number for number in range(1, max(numbers, default=0)) if number not in numbers]
