"""What every reader returns."""

from dataclasses import dataclass, field
from enum import StrEnum

# Page number from 1, then left, top, right and bottom as fractions of the page as it is shown.
Box = tuple[int, float, float, float, float]


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    TABLE_ROW = "table_row"
    CONTENTS = "contents"  # a line of a table of contents: shown, never classified


@dataclass(slots=True)
class Block:
    """One segment of a document."""

    kind: Kind
    text: str  # as printed, beginning with its number, without a bullet; a row's cells are joined by " | "
    number: str = ""  # "C.4.2", "(b)"
    section: tuple[str, ...] = ()  # texts of the headings above it, outermost first; a heading is not its own section
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    lead_in: str = ""  # the sentence that introduces a list item
    columns: tuple[str, ...] = ()  # a row's column headings, one per cell; empty on the heading row itself
    cells: tuple[str, ...] = ()


@dataclass(slots=True)
class Reading:
    blocks: list[Block]
    page_count: int | None = None
    unread_pages: list[int] = field(default_factory=list)  # pages that show something, of which no text was read


class UnreadableError(Exception):
    """A file cannot be read. The message names the cause and what to do, and is shown to the user."""
