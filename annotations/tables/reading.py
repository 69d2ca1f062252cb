"""The rows of a table, by the names of their columns."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError

from annotations.tables import delimited, limits, margins, workbooks
from annotations.tables.cells import Line, Sheet
from annotations.tables.content import check_size, decode
from annotations.tables.headings import Columns, likeness, name_columns
from documents.readers import formats

TEXT_EXTENSIONS = (".csv", ".tsv", ".txt")
EXTENSIONS = (*TEXT_EXTENSIONS, ".xlsx", ".xlsm")
FOOTER = "is taken for a footer, and is left out"

T = TypeVar("T")


class NoHeaderError(ValidationError):
    """A column that is needed has no heading."""


class Row(NamedTuple):
    where: str  # "Line 12"
    cells: dict[str, Any]  # by our name for the column, else by its heading in lower case
    fault: str = ""


class Table(NamedTuple):
    rows: list[Row]
    notes: list[str]  # on what was left out


def read(content: bytes, name: str, columns: Columns, required: Sequence[str]) -> Table:
    """The rows under the header, wherever that stands, of a text file or of each visible sheet that has one."""
    tables, unread = [], []
    for sheet in _sheets(content, name, columns):
        lines = limited(sheet.lines, spare=limits.HEADER_WITHIN)
        header = _header(lines, columns)
        if header and set(required) <= set(_column_names(header, columns)):
            tables.append(_table(header, lines, columns))
        elif lines or not sheet.is_visible:
            unread.append(sheet.title)
    if not tables:
        wanted = " and ".join(f"“{column}”" for column in required)
        raise NoHeaderError(f"No header row was found. Put {wanted} above the data, as column headings.")
    notes = [note for table in tables for note in table.notes]
    notes += margins.note("These sheets are hidden or have no header row, and are left out", unread, len(unread))
    return Table(limited(row for table in tables for row in table.rows), notes)


def read_list(content: bytes, column: str, columns: Columns) -> Table:
    """A text with one value a line. Only its first line can be a heading."""
    check_size(content)
    numbered = enumerate(decode(content).splitlines(), 1)
    lines = limited(Line(f"Line {number}", [text.strip()]) for number, text in numbered if text.strip())
    heading = [line for line in lines[:1] if name_columns(line.cells, columns) == [column]]
    footer = margins.footer_of(lines)
    rows = []
    for line in lines[len(heading) : len(lines) - len(footer)]:
        fault = "It has several columns, but the file has no header row." if "\t" in line.cells[0] else ""
        rows.append(Row(line.where, {column: line.cells[0]}, fault))
    return Table(rows, margins.note_on_lines("is the heading", heading) + margins.note_on_lines(FOOTER, footer))


def is_list(content: bytes, name: str, columns: Columns) -> bool:
    check_size(content)
    return name.lower().endswith(".txt") and not delimited.has_columns(decode(content), columns)


def note_on_other_columns(rows: Iterable[Row], used: Container[str]) -> list[str]:
    """An empty column loses nothing."""
    filled = {heading: None for row in rows for heading, value in row.cells.items() if value not in ("", None, [])}
    others = [heading for heading in filled if heading not in used]
    return margins.note("These columns are left out", others, limits.MAX_COLUMNS)


def limited(rows: Iterable[T], spare: int = 0) -> list[T]:
    first = list(islice(rows, limits.MAX_ROWS + spare + 1))
    if len(first) > limits.MAX_ROWS + spare:
        raise ValidationError(f"The file has more than {limits.MAX_ROWS:,} rows. Split it in parts.")
    return first


def convert(rows: Iterable[Row], convert_row: Callable[[Row], T]) -> list[T]:
    """Convert every row, or say where each bad one is and what is wrong with it."""
    results: list[T] = []
    faults: list[str] = []
    for row in rows:
        try:
            if row.fault:
                raise ValidationError(row.fault)
            results.append(convert_row(row))
        except ValidationError as error:
            faults.append(f"{row.where}: {error.messages[0]}")
            if isinstance(error, NoHeaderError) and not results:  # the other rows would say the same
                break
        if len(faults) == limits.MAX_FAULTS:
            raise ValidationError([*faults, f"Reading stopped after {limits.MAX_FAULTS} bad rows."])
    if faults:
        raise ValidationError(faults)
    return results


def _sheets(content: bytes, name: str, columns: Columns) -> list[Sheet]:
    check_size(content)
    extension = Path(name).suffix.lower()
    if extension not in EXTENSIONS:
        raise ValidationError("This kind of file cannot be read as a table. Save it as CSV or XLSX.")
    if content.startswith(formats.OLE):
        raise ValidationError("The workbook has a password or Excel's old format. Save it as XLSX without a password.")
    if extension in TEXT_EXTENSIONS and not content.startswith(formats.ZIP):
        return [Sheet(name, delimited.lines(decode(content), columns))]
    return workbooks.read_xlsx(content)


def _header(lines: list[Line], columns: Columns) -> Line | None:
    top = lines[: limits.HEADER_WITHIN]
    if all(len(line.filled) == 1 for line in top):  # well down a single column, "Term" or "Name" is a value
        top = top[:2] + [line for line in top[2:] if line.after_gap]
    return max(top, key=lambda line: likeness(line.cells, columns), default=None)


def _table(header: Line, lines: list[Line], columns: Columns) -> Table:
    place = lines.index(header)
    above, body = lines[:place], lines[place + 1 :]
    footer = margins.footer_of(body)
    rows = list(_rows(header, body[: len(body) - len(footer)], columns))
    notes = margins.note_on_lines("stands above the header, and is left out", above)
    return Table(rows, notes + margins.note_on_lines(FOOTER, footer))


def _column_names(header: Line, columns: Columns) -> list[str]:
    names = name_columns(header.cells[: limits.MAX_COLUMNS], columns)
    return [name or f"column {number}" for number, name in enumerate(names, 1)]


def _rows(header: Line, lines: Iterable[Line], columns: Columns) -> Iterator[Row]:
    names = _column_names(header, columns)
    for name in columns:
        if names.count(name) > 1:
            raise ValidationError(f"{header.where}: Two columns are headed “{name}”. Remove or rename one.")
    empty_row = dict.fromkeys(names, "")
    for where, cells, _ in lines:
        if any(cells[limits.MAX_COLUMNS :]):
            yield Row(where, {}, f"It has more than {limits.MAX_COLUMNS} columns. Remove those that are not needed.")
        elif any(cells[len(header.cells) :]):
            yield Row(where, {}, "It has more cells than the header. Put quotes around text that holds the separator.")
        elif cells != header.cells:  # it is repeated where files were joined
            yield Row(where, empty_row | dict(zip(names, cells, strict=False)))
