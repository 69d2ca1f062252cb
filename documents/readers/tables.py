"""Turn a grid of cells into rows that carry their column headings. The same rules serve every format."""

import re
from bisect import bisect
from dataclasses import dataclass, field

from .blocks import Box, Kind
from .drafts import Draft

LONGEST_ROW = 2500  # characters; a longer row is a page of prose in a frame


@dataclass(slots=True)
class Cell:
    drafts: list[Draft]
    left: float  # in any unit, the same throughout a table
    right: float

    @property
    def text(self) -> str:
        return " ".join(_with_bullets(self.drafts).split())


@dataclass(slots=True)
class Row:
    cells: list[Cell]
    is_header: bool = False  # where the file says so
    boxes: tuple[Box, ...] = ()
    filled: list[Cell] = field(init=False)

    def __post_init__(self) -> None:
        self.filled = [cell for cell in self.cells if cell.drafts]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.filled)

    @property
    def drafts(self) -> list[Draft]:
        return [draft for cell in self.cells for draft in cell.drafts]


class _Header:
    """The heading over each stretch of a table's width."""

    def __init__(self, cells: list[Cell]) -> None:
        self.texts = tuple(cell.text for cell in cells)
        self.tiers = [[(cell.left, cell.right, cell.text) for cell in cells]]

    def refine(self, cells: list[Cell]) -> None:
        """Add a second row of headings: "Price" above "Year 1" gives "Price Year 1"."""
        self.tiers.insert(0, [(cell.left, cell.right, f"{self.above(cell)} {cell.text}".strip()) for cell in cells])

    def above(self, cell: Cell) -> str:
        x = cell.left + min((cell.right - cell.left) / 8, 4)
        for tier in self.tiers:
            left, right, text = tier[bisect(tier, x, key=lambda heading: heading[0]) - 1]
            if left <= x < right:
                return text
        return ""


def table_drafts(rows: list[Row]) -> list[Draft]:
    rows = [row for row in rows if row.filled]
    start = _header_index(rows)
    header = _Header([])
    drafts: list[Draft] = []
    for index, row in enumerate(rows):
        if index == start:
            header = _Header(row.filled)
            drafts.append(_row_draft(row, ()))
        elif row.texts == header.texts:
            continue  # repeated at the top of a page
        elif _is_layout(row, bool(header.texts)):
            drafts += row.drafts
        elif index - 1 == start and _is_subheader(row, rows[index - 1]):
            drafts.append(_row_draft(row, ()))
            header.refine(row.filled)
        else:
            drafts.append(_row_draft(row, tuple(map(header.above, row.filled)) if header.texts else ()))
    return drafts


def _with_bullets(drafts: list[Draft]) -> str:
    return " ".join(f"• {draft.text}" if draft.bullet and len(drafts) > 1 else draft.text for draft in drafts)


def _header_index(rows: list[Row]) -> int | None:
    """The heading row is the first with several cells, or follows a title, if it looks like one."""
    widest = max((len(row.filled) for row in rows), default=0)
    for index, row in enumerate(rows[:-1][:12]):
        if len(row.filled) > 1 and (row.is_header or len(row.filled) * 2 > widest or _is_bold(row)):
            if row.is_header or _names_columns(row, rows[index + 1 : index + 50]):
                return index
            if len(row.filled) == widest:
                break
    return None


def _names_columns(row: Row, below: list[Row]) -> bool:
    texts = row.texts
    if max(map(len, texts)) > 200 or any(draft.bullet for draft in row.drafts):
        return False
    if _frames_prose(below[:5]):
        return False
    if _is_bold(row):
        return True
    labelled = texts[0].endswith(":") or all(draft.bold for draft in row.filled[0].drafts)
    values = any(re.search(r"\d{3}|^\W*\d+\W*$|@|[a-z]{4}\.$", text) for text in texts)
    short = sum(len(text.split()) for text in texts) <= 5 * len(texts)
    # Two plain columns are as often names and values, so there the headings must be unlike what stands below.
    return short and not labelled and not values and (len(texts) > 2 or _is_unlike(texts, below))


def _frames_prose(rows: list[Row]) -> bool:
    has_headings = any(draft.level for row in rows for draft in row.drafts)
    return has_headings or (all(len(row.filled) < 2 for row in rows) and any(len(row.drafts) > 2 for row in rows))


def _is_unlike(texts: tuple[str, ...], below: list[Row]) -> bool:
    pairs = [row.filled for row in below if len(row.filled) == 2]
    numbered = all(any(map(str.isdigit, first.text + second.text)) for first, second in pairs)
    return len(texts[1].split()) <= 2 and (numbered or all(len(pair[1].text.split()) > 3 for pair in pairs))


def _is_bold(row: Row) -> bool:
    return all(draft.bold for draft in row.drafts)


def _is_layout(row: Row, has_header: bool) -> bool:
    """Whether the cells only position ordinary paragraphs, as in a framed note or many CVs."""
    drafts = row.drafts
    is_long = len(drafts) > len(row.filled) and sum(len(draft.text) for draft in drafts) > LONGEST_ROW
    if len(row.cells) == 1 or is_long:
        return True
    if has_header:
        return False
    has_structure = any(draft.level or draft.bullet or draft.cells for draft in drafts)
    has_prose = any(sum(len(draft.text) > 100 for draft in cell.drafts) > 1 for cell in row.cells)
    return len(row.filled) == 1 or has_structure or has_prose or any(len(cell.drafts) > 3 for cell in row.cells)


def _is_subheader(row: Row, header: Row) -> bool:
    return len(row.cells) > len(header.filled) and len(row.filled) > 1 and (row.is_header or _is_bold(row))


def _row_draft(row: Row, columns: tuple[str, ...]) -> Draft:
    cells, page = row.texts, row.boxes[0][0] if row.boxes else None
    return Draft(" | ".join(cells), Kind.TABLE_ROW, page=page, boxes=row.boxes, columns=columns, cells=cells)
