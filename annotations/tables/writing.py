"""Tables for download, in which no text becomes a formula."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from annotations.tables.cells import escape, guard_formula, looks_like_formula

CONTENT_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
MAX_XLSX_CELL = 32_767  # Excel's limit
LINE_HEIGHT, MAX_ROW_HEIGHT = 15, 409  # points
MARGIN = 0.4  # inches
STYLE_TO_FILL = {"text": "Text to fill", "date": "Date to fill"}


class Column(NamedTuple):
    heading: str
    width: float = 30
    to_fill: str = ""  # "text" or "date", if readers are meant to
    choices: Sequence[str] = ()
    printed: bool = True
    hidden: bool = False


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte-order mark that Excel needs, and an apostrophe before what it would take for a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(header)
    writer.writerows(map(guard_formula, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def fits_xlsx(text: str) -> bool:
    return len(escape(text)) <= MAX_XLSX_CELL


def as_workbook(columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet with a frozen header and filters. Text stays text; past Excel's limit for a cell it ends in "…"."""
    from openpyxl.utils import get_column_letter  # here and below, to keep openpyxl out of start-up

    book = _styled_workbook()
    sheet = book.create_sheet()
    lettered = {get_column_letter(number): column for number, column in enumerate(columns, 1)}
    sheet.freeze_panes = "A2"
    for letter, column in lettered.items():
        sheet.column_dimensions[letter].width = column.width
        sheet.column_dimensions[letter].hidden = column.hidden
    _lay_out_for_paper(sheet)
    sheet.append([_cell(sheet, one.heading, "Heading to fill" if one.to_fill else "Heading") for one in columns])
    styles = [STYLE_TO_FILL.get(column.to_fill, "Plain") for column in columns]
    last_row = 1
    for row in rows:
        last_row += 1
        sheet.row_dimensions[last_row] = _loose_row()(sheet, last_row, ht=_height(row, columns))
        sheet.append([_cell(sheet, value, style) for value, style in zip(row, styles, strict=True)])
        del sheet.row_dimensions[last_row]  # it is written
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last_row}"
    last_printed = [letter for letter, column in lettered.items() if column.printed][-1]
    sheet.print_area = f"A1:{last_printed}{last_row}"
    for letter, column in lettered.items():
        if column.choices:
            _offer_choices(sheet, f"{letter}2:{letter}{last_row + 1}", column.choices)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _styled_workbook() -> Any:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side

    book = Workbook(write_only=True)
    plain, bold = Font(name="Calibri", size=11), Font(name="Calibri", size=11, bold=True)
    ruled = {
        "alignment": Alignment(wrap_text=True, vertical="top", horizontal="left"),
        "border": Border(bottom=Side("thin", color="D0D5DD")),
    }
    book.add_named_style(NamedStyle("Heading", bold, PatternFill("solid", fgColor="EEF0F4"), **ruled))
    book.add_named_style(NamedStyle("Heading to fill", bold, PatternFill("solid", fgColor="FFF0A8"), **ruled))
    book.add_named_style(NamedStyle("Plain", plain, **ruled))
    book.add_named_style(NamedStyle("Text to fill", plain, number_format="@", **ruled))  # so that 3.10 is not 3.1
    book.add_named_style(NamedStyle("Date to fill", plain, number_format="yyyy-mm-dd", **ruled))
    return book


@cache
def _loose_row() -> type:
    from openpyxl.worksheet.dimensions import RowDimension

    class LooseRow(RowDimension):
        """Its height is a first guess, which a spreadsheet may fit to what is typed."""

        customHeight = False

    return LooseRow


def _height(row: Sequence[object], columns: Sequence[Column]) -> float:
    """LibreOffice may leave a row without a height at one line, with its text over the next."""
    texts = [(str(value), column.width) for value, column in zip(row, columns, strict=True) if not column.hidden]
    lines = max(sum(math.ceil(len(line) / width) or 1 for line in text.split("\n")) for text, width in texts)
    return min(lines * LINE_HEIGHT, MAX_ROW_HEIGHT)


def _lay_out_for_paper(sheet: Any) -> None:
    sheet.page_setup.orientation = "landscape"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToHeight = 0  # as many pages as it takes
    sheet.page_margins.left = sheet.page_margins.right = sheet.page_margins.top = sheet.page_margins.bottom = MARGIN
    sheet.print_title_rows = "1:1"


def _offer_choices(sheet: Any, cells: str, choices: Sequence[str]) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation

    listed = ",".join(choices)
    sheet.data_validations.append(DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True, sqref=cells))


def _cell(sheet: Any, value: object, style: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet)
    cell.style = style
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = escape(value) if fits_xlsx(value) else escape(value)[: MAX_XLSX_CELL - 1] + "…"
        cell.data_type = "s"
        cell.quotePrefix = looks_like_formula(cell.value)  # so that it stays text when someone edits it
    return cell
