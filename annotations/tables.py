"""Reading and writing tables as CSV and XLSX. A bad file raises ValidationError, with a message for each fault."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError

from documents.readers import encoding

MAX_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS = 250_000
MAX_COLUMNS = 200
MAX_XLSX_CELL = 32_767  # Excel's limit
MOST_FAULTS = 100
HEADER_WITHIN = 30  # rows, not counting empty ones

TEXT_EXTENSIONS = (".csv", ".tsv", ".txt")
EXTENSIONS = (*TEXT_EXTENSIONS, ".xlsx", ".xlsm")
CONTENT_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

# What a spreadsheet would run, also after apostrophes, so that adding one and dropping one undo each other.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
# XLSX spells what XML cannot hold as _x000B_.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
# A script that stores text such as "=A" makes a formula of it, which has no value.
UNCALCULATED = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f><v(?: ?/>|></v>)')

csv.field_size_limit(MAX_BYTES)

T = TypeVar("T")
Columns = Mapping[str, Sequence[str]]  # our name for a column: the headings it may have, the likeliest first
Lines = Iterator[tuple[str, list[str]]]


class NoHeaderError(ValidationError):
    """A column that is needed has no heading."""


class Row(NamedTuple):
    where: str  # "Line 12"
    cells: dict[str, Any]  # by our name for the column, else by its heading in lower case
    fault: str = ""


def load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValidationError(f"The file cannot be read: {error.strerror}.") from None


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValidationError(f"The file is larger than {MAX_BYTES // 2**20} MB. Split it in parts.")
    if not content.strip():
        raise ValidationError("The file is empty.")


def decode(content: bytes) -> str:
    if (text := encoding.decode(content)) is None:
        raise ValidationError("The file is not text in a known encoding. Save it as UTF-8.")
    return text


def heading_key(heading: str) -> str:
    return " ".join(heading.casefold().replace("_", " ").replace("(s)", "s").strip(" *:\ufeff").split())


def name_columns(headings: Iterable[str], columns: Columns) -> list[str]:
    """The headings, with our name for each column that we know."""
    keys = [heading_key(heading) for heading in headings]
    ours = {next((alias for alias in aliases if alias in keys), name): name for name, aliases in columns.items()}
    return [ours.get(key, key) for key in keys]


def read(content: bytes, name: str, columns: Columns, required: Sequence[str]) -> Iterator[Row]:
    """The rows under the header, wherever that stands, of a text file or of each sheet that has one."""
    check_size(content)
    extension = Path(name).suffix.lower()
    if extension not in EXTENSIONS:
        raise ValidationError("This kind of file cannot be read as a table. Save it as CSV or XLSX.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValidationError("The workbook has a password or Excel's old format. Save it as XLSX without a password.")
    is_workbook = content.startswith(b"PK\x03\x04") or extension not in TEXT_EXTENSIONS
    found = False
    for lines in _sheets(content) if is_workbook else [_csv(decode(content), columns)]:
        top = list(islice(lines, HEADER_WITHIN))
        index = max(range(len(top)), key=lambda n: _likeness(top[n][1], columns), default=None)
        if index is not None and set(required) <= set(name_columns(top[index][1], columns)):
            found = True
            yield from _rows(top[index], (line for part in (top[index + 1 :], lines) for line in part), columns)
    if not found:
        wanted = " and ".join(f"“{column}”" for column in required)
        raise NoHeaderError(f"No header row was found. Put {wanted} above the data, as column headings.")


def limited(rows: Iterable[Row]) -> list[Row]:
    if len(found := list(islice(rows, MAX_ROWS + 1))) > MAX_ROWS:
        raise ValidationError(f"The file has more than {MAX_ROWS:,} rows. Split it in parts.")
    return found


def convert(rows: Iterable[Row], one: Callable[[Row], T]) -> list[T]:
    """Convert every row, or say where each bad one is and what is wrong with it."""
    results: list[T] = []
    faults: list[str] = []
    for row in rows:
        try:
            if row.fault:
                raise ValidationError(row.fault)
            results.append(one(row))
        except ValidationError as error:
            faults.append(f"{row.where}: {error.messages[0]}")
            if isinstance(error, NoHeaderError) and not results:  # the other rows would say the same
                break
        if len(faults) == MOST_FAULTS:
            raise ValidationError([*faults, f"Reading stopped after {MOST_FAULTS} bad rows."])
    if faults:
        raise ValidationError(faults)
    return results


def _likeness(cells: list[str], columns: Columns) -> tuple[int, int]:
    """How much a row looks like the header. A title such as "Topics" does, but less than the header itself."""
    cells = cells[:MAX_COLUMNS]
    return len(columns.keys() & name_columns(cells, columns)), len(columns.keys() & map(heading_key, cells))


def _rows(header: tuple[str, list[str]], lines: Lines, columns: Columns) -> Iterator[Row]:
    where, headings = header
    names = name_columns(headings[:MAX_COLUMNS], columns)
    if twice := [name for name in columns if names.count(name) > 1]:
        raise ValidationError(f"{where}: Two columns are headed “{twice[0]}”. Remove or rename one.")
    for where, cells in lines:
        if any(cells[len(headings) :]):
            yield Row(where, {}, "It has more cells than the header. Put quotes around text that holds the separator.")
        elif cells != headings:  # as when files were joined
            yield Row(where, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False)))


def _csv(text: str, columns: Columns) -> Lines:
    """Split at the separator that gives the best header. With a single column there is none."""

    def best_header(separator: str) -> tuple[int, int]:
        top = islice(_csv_lines(text[:100_000], separator, strict=False), HEADER_WITHIN)
        return max((_likeness(cells, columns) for _, cells in top), default=(0, 0))

    return _csv_lines(text, max("\x1f,;\t|", key=best_header), strict=True)


def _csv_lines(text: str, separator: str, *, strict: bool) -> Lines:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield f"Line {line}", [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        remedy = 'Close it at the end of its cell, and write a quotation mark within a cell twice ("").'
        raise ValidationError(f"Line {line}: A quotation mark is not closed properly. {remedy}") from None


def _sheets(content: bytes) -> list[Lines]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValidationError(f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB. Split it.")
            parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
            calculated = not any(map(UNCALCULATED.search, parts))
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=calculated, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [iter(_sheet_lines(sheet, f"{sheet.title}, row" if sheets[1:] else "Row")) for sheet in sheets]
    except ValidationError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise ValidationError("The file is damaged, or is not an XLSX workbook. Open it and save a new copy.") from None


def _sheet_lines(sheet: Any, label: str) -> list[tuple[str, list[str]]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    lines, size = [], 0
    for number, row in enumerate(islice(sheet.iter_rows(values_only=True), 2**20), 1):
        if any(cells := [_cell_text(value) for value in row[:MAX_COLUMNS]]):
            lines.append((f"{label} {number}", cells))
            size += sum(map(len, cells))
        if len(lines) > MAX_ROWS + HEADER_WITHIN or size > MAX_UNPACKED_BYTES:
            raise ValidationError(f"A sheet has more than {MAX_ROWS:,} rows, or too much text. Split it in parts.")
    width = max((len(cells) for _, cells in lines), default=0)
    return [(where, cells + [""] * (width - len(cells))) for where, cells in lines]


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = ESCAPED.sub(lambda match: chr(int(match[1], 16)), "" if value is None else str(value))
    return text.replace("\r\n", "\n").strip()


def split_names(cell: str, separator: str = "|") -> list[str]:
    """The names in one cell. A line break also ends a name, and a name in quotes may hold the separator."""
    try:
        rows = list(csv.reader(cell.splitlines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # the quotes are part of a name
        rows = [line.split(separator) for line in cell.splitlines()]
    return [name.strip() for row in rows for name in row if name.strip()]


def join_names(names: Iterable[str]) -> str:
    return "|".join('"' + name.replace('"', '""') + '"' if re.search(r'[|;"]|^[\[{]', name) else name for name in names)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte-order mark that Excel needs, and an apostrophe before what it would take for a formula."""
    writer = csv.writer(file := io.StringIO())
    writer.writerow(header)
    writer.writerows([f"'{cell}" if FORMULA.match(cell) else cell for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def fits_xlsx(text: str) -> bool:
    return len(_escape(text)) <= MAX_XLSX_CELL


def _escape(text: str) -> str:
    return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def write_xlsx(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, widths: Sequence[float] | None = None
) -> bytes:
    """One sheet with a frozen header and filters. Text stays text; past Excel's limit for a cell it ends in "…"."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(NamedStyle("Heading", Font(name="Calibri", size=11, bold=True), alignment=wrapped))
    book.add_named_style(NamedStyle("Wrapped", Font(name="Calibri", size=11), alignment=wrapped))
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column, width in enumerate(widths or [30] * len(header), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width

    def cell(value: Any, style: str) -> Any:
        if isinstance(value, str):
            value = _escape(value) if fits_xlsx(value) else _escape(value)[: MAX_XLSX_CELL - 1] + "…"
        made = WriteOnlyCell(sheet)
        made.style, made.value = style, None if value == "" else value
        if isinstance(made.value, str):
            made.data_type = "s"
            made.quotePrefix = bool(FORMULA.match(made.value))  # so that it stays text when someone edits it
        return made

    sheet.append([cell(heading, "Heading") for heading in header])
    count = 1
    for row in rows:
        sheet.append([cell(value, "Wrapped") for value in row])
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"
    book.save(file := io.BytesIO())
    return file.getvalue()
