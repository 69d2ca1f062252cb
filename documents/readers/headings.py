"""Which segments are headings, and how they nest."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from .blocks import Block, Kind
from .drafts import Draft
from .labels import FIELD, shape, steps

CONTENTS_TITLE = re.compile(r"(?:table\sof\s)?contents?:?|table\sdes\smatières|sommaire|index", re.IGNORECASE)
OBLIGES = re.compile(r"\b(?:shall|must|will|should|is|are|may)\b", re.IGNORECASE)
DATED = re.compile(r"\b(?:19|20)\d\d\s?(?:[-–—]|to\b)\s?(?:[^\W\d]|\d\d?/|(?:19|20)\d\d\b)|\t.{0,30}\b(?:19|20)\d\d\b")
CAPTION = re.compile(r"(?:table|figure|fig\.|tableau)\s\w?[-.]?\d|\W?(?:end of|no further text)\b", re.IGNORECASE)
FILLED_FIELD = re.compile(r"[^\d:]{2,40}:(?:\t| .{0,30}\d{4})")  # "Proposals due: 5 May 2027"
FILL_IN = re.compile("@|___")  # an address, or a blank on a form
LARGE = 1.14
DEEPEST = 10
LONGEST_RUN = 5


def mark_headings(drafts: list[Draft]) -> None:
    """Find by their looks the headings that the file does not mark, and unmark what only borrows their style."""
    repeats = Counter(draft.text for draft in drafts)
    found = [draft.kind is None and _is_heading(draft, draft.number) for draft in drafts]
    for index, draft in enumerate(drafts):
        if (
            draft.kind is Kind.HEADING
            and not draft.number
            and (FILLED_FIELD.match(draft.text) or CAPTION.match(draft.text))
        ):
            draft.kind, draft.level = None, 0
        elif found[index] and (_stands_out(draft) or not _is_entry(drafts, index, repeats)):
            draft.kind = Kind.HEADING
    for series, group in groupby(drafts, lambda draft: draft.kind is Kind.HEADING and shape(draft.number)):
        run = list(group)
        if series and len(run) >= LONGEST_RUN:  # a list of titles, with nothing under them
            for draft in run:
                draft.kind, draft.level = None, 0


def _stands_out(draft: Draft) -> bool:
    return draft.bold or draft.size >= LARGE


def _is_entry(drafts: list[Draft], index: int, repeats: Counter[str]) -> bool:
    """Plain lines that look like headings are not if they come in runs, as lists of attachments do, or often."""
    draft = drafts[index]

    def is_alike(other: Draft) -> bool:
        plain = not (_stands_out(other) or other.bullet or other.kind is Kind.TABLE_ROW)
        same_series = shape(other.number) == shape(draft.number) and other.coloured == draft.coloured
        return plain and same_series and (bool(draft.number) or other.text.isupper() == draft.text.isupper())

    following = drafts[index + 1 : index + 2]
    preceding = [other for other in drafts[max(index - 1, 0) : index] if len(other.text) < 150 and other.kind is None]
    is_small = draft.size < 0.8 and not draft.coloured
    return is_small or repeats[draft.text] > 8 or any(map(is_alike, following + preceding))


def _is_heading(draft: Draft, number: str) -> bool:
    title = draft.text[len(number) :].lstrip(" \t.:-–—")
    words = title.split()
    is_division = shape(number).startswith("division")
    if draft.bullet or len(words) > 24 or title.endswith((",", ";")) or CAPTION.match(title) or FILL_IN.search(title):
        return False
    if sum(map(str.isalpha, title)) < 3 or title[0].islower():
        return is_division and not title
    if "\t" in title and not draft.bold:
        return False
    if not number and (DATED.search(title) or "\t" in title or (FIELD.match(title) and draft.size < LARGE)):
        return False
    capitals = title.isupper() and bool(re.search(r"[^\W\d]{4}", title)) and len(title) > 4
    accented = draft.coloured and draft.size > 0.85 and len(words) <= 6 and not re.search(r"[\d/(]|\w\.\w", title)
    stands_out = _stands_out(draft) or accented
    if OBLIGES.search(title) and not title.endswith("?") and (len(words) > 6 or title.endswith((".", ":"))):
        return False
    if title.endswith("."):
        return (
            bool(number) and len(words) <= 12 and (stands_out or capitals or (_is_outline(number) and _titled(words)))
        )
    if stands_out:
        return bool(number) or capitals or len(words) <= 14
    if capitals:
        return bool(number) or (len(words) <= 10 and not re.search(r"[\d,|]", title))
    return _is_outline(number) and (_titled(words) or (len(words) <= 6 and not title.endswith((":", " and", " or"))))


def _is_outline(number: str) -> bool:
    """Whether a number is of the kind that sections have, as opposed to list items."""
    return number[-1:].isalnum()


def _titled(words: list[str]) -> bool:
    long = [word for word in words if len(word) > 4 and word[0].isalpha()]
    return sum(word[0].isupper() for word in long) >= 0.8 * len(long)


@dataclass(slots=True)
class _Heading:
    text: str
    level: int
    size: float
    emphasis: tuple[bool, bool, bool]  # capitals, colour, bold
    shape: str
    steps: list[str]
    position: int

    @property
    def is_division(self) -> bool:
        return self.shape.startswith("division")

    def is_numbered_above(self, path: list[str]) -> bool:
        return 0 < len(self.steps) < len(path) and path[: len(self.steps)] == self.steps

    def is_sibling(self, other: "_Heading") -> bool:
        if self.level and other.level and self.level != other.level:
            return False
        if self.shape or other.shape:
            return self.shape == other.shape and len(self.steps) == len(other.steps)
        return abs(self.size - other.size) < 0.04 and self.emphasis == other.emphasis and self.level == other.level

    def may_contain(self, other: "_Heading") -> bool:
        if self.is_numbered_above(other.steps):
            return True
        if self.level and other.level:
            return self.level < other.level or (self.is_division and bool(other.shape) and not other.is_division)
        if (
            self.level
            and not other.is_division
            and other.size < self.size + 0.1
            and other.emphasis[0] <= self.emphasis[0]
        ):
            return True
        if other.is_division:
            return self.is_division and self.size >= other.size - 0.04
        if self.is_division:
            return other.size < self.size * 1.3
        if len(self.steps) > 1 and len(other.steps) > 1 and self.shape[0] == other.shape[0]:
            return False
        if abs(self.size - other.size) > 0.1:
            return self.size > other.size or bool(self.level)
        if self.shape or self.level:
            return not other.level or not self.level
        return self.emphasis >= other.emphasis and not other.level


class Sections:
    """The headings that are open at each point of a document."""

    def __init__(self, front_pages: set[int | None]) -> None:
        self.front_pages = front_pages  # whose headings open no section
        self.open: list[_Heading] = []
        self.position = 0

    def place(self, block: Block, draft: Draft) -> tuple[str, ...]:
        """The section path of the next block."""
        self.position += 1
        if block.kind is Kind.PARAGRAPH and "." in block.number:
            self._close_before(steps(block.number))
        if block.kind is not Kind.HEADING or block.page in self.front_pages:
            return self._path()
        emphasis = (block.text[len(block.number) :].isupper(), draft.coloured, draft.bold)
        number = block.number
        heading = _Heading(block.text, draft.level, draft.size, emphasis, shape(number), steps(number), self.position)
        self._make_room(heading)
        path = self._path()
        if not CONTENTS_TITLE.fullmatch(block.text):
            self.open.append(heading)
        else:
            self.open = [above for above in self.open if above.level or above.shape]  # the others were the cover
        return path

    def _path(self) -> tuple[str, ...]:
        return tuple(heading.text for heading in self.open)

    def _close_before(self, path: list[str]) -> None:
        """Paragraph 3.2 is not part of a section headed 3.1."""
        for index, heading in enumerate(self.open):
            if len(heading.steps) > 1 and heading.steps[0] == path[0] and not heading.is_numbered_above(path):
                del self.open[index:]
                return

    def _make_room(self, new: _Heading) -> None:
        del self.open[DEEPEST:]
        parents = [i for i, heading in enumerate(self.open) if heading.is_numbered_above(new.steps)]
        siblings = [i for i, heading in enumerate(self.open) if heading.is_sibling(new)]
        if parents:
            del self.open[max(parents, key=lambda i: (len(self.open[i].steps), i)) + 1 :]
        elif siblings and self._restarts_under_title(new):
            del self.open[siblings[-1] : -1]
        elif siblings:
            del self.open[siblings[-1] :]
        else:
            while self.open and not self.open[-1].may_contain(new):
                self.open.pop()

    def _restarts_under_title(self, new: _Heading) -> bool:
        """As when "1. Background" follows "STATEMENT OF WORK", which follows "12. Protests"."""
        title = self.open[-1]
        return new.steps == ["1"] and not title.shape and new.position - title.position <= 3
