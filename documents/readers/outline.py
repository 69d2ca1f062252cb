"""Give drafts their kind, number, section path and lead-in. The same rules serve every format."""

import re
from dataclasses import dataclass

from .blocks import Block, Kind
from .drafts import Draft
from .headings import CONTENTS_TITLE, Sections, mark_headings
from .labels import NUMBER, has_leader, number_of, shape

PAGE_REFERENCE = re.compile(r"[^\d\s]\s[\s|]*\d{1,4}$|\d\t\d{1,4}$")
SENTENCE_START = re.compile(r"(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])")
ANNOUNCES = re.compile(
    r"\b(?:following|follows|below|suivante?s?)\b|^(?:\S+\s)?(?:[^\s\d|]+ ){2}[^\t]*\b(?-i:[a-z]+)\s?[-–—,]?$",
    re.IGNORECASE,
)
OPENERS = (":", "—", "--", ":-")
LONGEST_LEAD_IN = 600
LONGEST_WITHOUT_COVER = 6  # pages


def outline(drafts: list[Draft]) -> list[Block]:
    drafts = [draft for draft in drafts if any(map(str.isalnum, draft.text))]
    _mark_contents(drafts)
    sections, lists, blocks = Sections(_front_pages(drafts)), Lists(), []
    for draft in drafts:
        draft.number = draft.number or ("" if draft.bullet else number_of(draft.text))
    mark_headings(drafts)
    for draft in drafts:
        number, kind = draft.number, draft.kind or _kind(draft)
        text = draft.text.replace("\t", " ", 1) if draft.text[len(number) :].startswith(("\t", ".\t")) else draft.text
        block = Block(kind, text, number, page=draft.page, boxes=draft.boxes, columns=draft.columns, cells=draft.cells)
        if kind is Kind.HEADING:
            block.text = text.replace("\n", " ")
        block.section = sections.place(block, draft)
        block.lead_in = lists.lead_in(block, draft.indent)
        blocks.append(block)
    return blocks


def _kind(draft: Draft) -> Kind:
    match = NUMBER.match(draft.text)
    return Kind.LIST_ITEM if draft.bullet or (match and match["item"]) else Kind.PARAGRAPH


def _front_pages(drafts: list[Draft]) -> set[int | None]:
    """The cover and contents pages of a long document, unless its text begins on them."""
    if not drafts or (drafts[-1].page or 0) <= LONGEST_WITHOUT_COVER:
        return set()
    front = {1, *(draft.page for draft in drafts if draft.kind is Kind.CONTENTS)}
    return front - {draft.page for draft in drafts if draft.kind is None and len(draft.text) > 250}


def _mark_contents(drafts: list[Draft]) -> None:
    """Entries end in a leader and a page number; under a title such as "Contents", the page number is enough."""
    last = None  # the latest title or entry
    for index, draft in enumerate(drafts):
        near = last is not None and index - last <= 3
        if CONTENTS_TITLE.fullmatch(draft.text):
            last = index
        elif draft.cells and not near:
            continue
        elif (
            has_leader(draft.text)
            or (near and "……" in draft.text)
            or (near and len(draft.text) < 200 and PAGE_REFERENCE.search(draft.text[-12:]))
        ):
            entries = [draft]
            if near and last is not None:
                entries += [between for between in drafts[last + 1 : index] if len(between.text) < 120]
            for entry in entries:
                entry.kind, entry.cells, entry.columns = Kind.CONTENTS, (), ()
                entry.text = re.sub(r"(?:[.…·_] ?){4,}|…+\.*", " … ", entry.text).replace("  ", " ")
            last = index


@dataclass(slots=True)
class _Level:
    shape: str
    indent: float
    lead_in: str


class Lists:
    """Follows nested lists, to tell each item the sentence that introduces it."""

    def __init__(self) -> None:
        self.levels: list[_Level] = []
        self.previous: Block | None = None

    def lead_in(self, block: Block, indent: float) -> str:
        previous, self.previous = self.previous, block
        introduction = _introduction(previous) if previous else ""
        if block.kind is not Kind.LIST_ITEM:
            # A paragraph indented under an item belongs to it, and the list goes on.
            inside = block.kind is Kind.PARAGRAPH and not block.number
            self.levels = [level for level in self.levels if inside and level.indent + 4 < indent]
            return ""
        mark = shape(block.number)
        announced = previous is not None and previous.text.endswith(OPENERS)
        starts = block.number.strip("().") in ("", "1", "a", "A", "i", "I")
        depth = self._depth(mark, indent)
        if depth is None or (announced and starts and (block.number or (previous and previous.kind is not block.kind))):
            self.levels = [level for level in self.levels[:8] if level.indent <= indent + 4]
            inherited = self.levels[-1].lead_in if self.levels else ""
            self.levels.append(_Level(mark, indent, (introduction or inherited) if starts or announced else inherited))
        else:
            del self.levels[depth + 1 :]
        return self.levels[-1].lead_in

    def _depth(self, mark: str, indent: float) -> int | None:
        same = [i for i, level in enumerate(self.levels) if level.shape == mark and abs(level.indent - indent) < 12]
        return same[-1] if same else None


def _introduction(block: Block) -> str:
    if block.kind in (Kind.TABLE_ROW, Kind.CONTENTS) or (block.kind is Kind.HEADING and block.text[-1] != ":"):
        return ""
    sentence = SENTENCE_START.split(block.text[-LONGEST_LEAD_IN:])[-1]
    return sentence if sentence.endswith(OPENERS) or ANNOUNCES.search(sentence) else ""
