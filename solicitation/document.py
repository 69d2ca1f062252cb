"""One file, prepared once for everything that reads it."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from documents.readers.blocks import TICKED, UNTICKED, Block, Kind
from solicitation.dates import WrittenDate, find_dates
from solicitation.grades import announces_points, grades_by_headings, names_points
from solicitation.layout import find_zones
from solicitation.lead_ins import find_lead_ins
from solicitation.parties import Parties
from solicitation.text import Sentence, fold, is_title, sentences
from solicitation.types import Obligation, Span
from solicitation.zones import CLAUSE_NUMBER

BOXES_NEAR = 8  # blocks
# An empty box, and the words up to the next box or cell. A box alone in a row's first cell stands for the next cell.
_CHOICE_NOT_TAKEN = re.compile(r"(?:^☐ \| |☐)[^☐☒|\n]*")


class Cell(NamedTuple):
    column: str  # its heading
    start: int
    end: int


class RfpText:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.texts = [_in_force(blocks, index) for index in range(len(blocks))]
        self.folded = [fold(text) for text in self.texts]
        self.sentences = [sentences(index, text) for index, text in enumerate(self.texts)]
        self.zones = find_zones(blocks, self.sentences)
        self.lead_ins = find_lead_ins(blocks, self.folded)
        self.titles = list(_titles(blocks))
        self.text = "\n".join(self.texts)
        self._cells = [list(_filled_cells(block)) for block in blocks]
        self._naming_points: dict[int, bool] = {}

    @cached_property
    def parties(self) -> Parties:
        return Parties(self.text)

    @cached_property
    def siblings(self) -> list[Hashable]:
        """For each block, what it shares with the others of its list, table or run of headings."""
        return [
            (block.section, block.kind, None if block.kind is Kind.HEADING or block.cells else lead_in, block.columns)
            for block, lead_in in zip(self.blocks, self.lead_ins, strict=True)
        ]

    @cached_property
    def grades(self) -> list[Obligation | None]:
        """For each block, the obligation that its headings declare."""
        return list(grades_by_headings(self.blocks))

    @cached_property
    def scored_sections(self) -> set[tuple[str, ...]]:
        """The sections which say that what they list earns points."""
        texts = zip(self.blocks, self.folded, strict=True)
        return {block.section for block, text in texts if block.section and announces_points(text)}

    @cached_property
    def dates(self) -> list[WrittenDate]:
        return find_dates(self.texts)

    @cached_property
    def first_empty_box(self) -> dict[int, int]:
        """By block, the offset of the first box that is not ticked."""
        return {index: text.index(UNTICKED) for index, text in enumerate(self.texts) if UNTICKED in text}

    def sentences_with(self, words: frozenset[str]) -> Iterator[Sentence]:
        """Yield the sentences that hold any of these words."""
        return (sentence for block in self.sentences for sentence in block if not words.isdisjoint(sentence.words))

    def heading(self, index: int) -> str:
        """Return the nearest heading above a block, folded."""
        return fold("".join(self.blocks[index].section[-1:]))

    def heading_and_title(self, index: int) -> str:
        return f"{self.heading(index)} | {fold(self.titles[index])}"

    def names_points(self, index: int) -> bool:
        """Say whether a block or its heading names its points. Each of its sentences may ask, so the answer is kept."""
        if index not in self._naming_points:
            self._naming_points[index] = names_points(f"{self.heading_and_title(index)} | {self.folded[index]}")
        return self._naming_points[index]

    def in_standard_clause(self, index: int) -> bool:
        """Say whether a block belongs to a numbered clause of the US acquisition regulations."""
        block = self.blocks[index]
        return any(CLAUSE_NUMBER.search(text, 0, 60) for text in (*block.section[-3:], block.text))

    def lead_in(self, index: int) -> str:
        """Return the end of the block that introduces this one, folded."""
        lead_in = self.lead_ins[index]
        return "" if lead_in is None else self.folded[lead_in][-200:]

    def sentence_at(self, index: int, offset: int) -> Sentence:
        """Return the sentence of a block in which, or after which, a character stands."""
        begun = bisect_right(self.sentences[index], offset, key=lambda sentence: sentence.start)
        return self.sentences[index][max(0, begun - 1)]

    def cell_spans(self, index: int) -> list[Span]:
        """Return where each filled cell of a row stands in its text. Any other block is one cell."""
        return [(cell.start, cell.end) for cell in self._cells[index]] or [(0, len(self.texts[index]))]

    def column_at(self, index: int, offset: int) -> str:
        """Return the heading of the column in which a character of a row stands."""
        cells = self._cells[index]
        ended = bisect_right(cells, offset, key=lambda cell: cell.end)
        return cells[ended].column if ended < len(cells) else ""


def _filled_cells(block: Block) -> Iterator[Cell]:
    reached = 0
    for column, cell in zip_longest(block.columns, block.cells, fillvalue=""):
        start = block.text.find(cell, reached)
        if cell and start >= 0:
            reached = start + len(cell)
            yield Cell(column, start, reached)


def _in_force(blocks: Sequence[Block], index: int) -> str:
    """Blank out what asks for nothing, keeping the rest at its offsets.

    An empty box is a choice not taken if one near it is ticked. Else it belongs to a checklist for the bidder.
    """
    block, near = blocks[index], blocks[max(0, index - BOXES_NEAR) : index + BOXES_NEAR]
    if block.is_only_shown:
        return ""
    if UNTICKED in block.text and any(TICKED in other.text for other in near):
        return _CHOICE_NOT_TAKEN.sub(lambda unticked: "\n" * len(unticked[0]), block.text)
    return block.text


def _titles(blocks: Sequence[Block]) -> Iterator[str]:
    """Yield for each block the title above it that the file's reader took for a paragraph, if there is one."""
    title = ""
    for block in blocks:
        if block.kind is Kind.HEADING:
            title = ""
        yield title
        if block.kind is Kind.PARAGRAPH and is_title(block.text):
            title = block.text
