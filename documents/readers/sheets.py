"""Excel workbooks: a heading for each sheet and a segment for each row."""

import datetime
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

from . import limits
from .archives import DAMAGED
from .blocks import Kind, UnreadableError
from .drafts import Draft, tidy
from .tables import Cell, Row, table_drafts


def read_workbook(path: Path) -> list[Draft]:
    drafts = []
    for title, rows in _sheets(path):
        if table := table_drafts(rows):
            drafts += [Draft(tidy(title), Kind.HEADING, level=1), *table]
    return drafts


def _sheets(path: Path) -> list[tuple[str, list[Row]]]:
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            budget = iter(range(limits.MAX_CELLS))
            return [(sheet.title, list(_rows(sheet, budget))) for sheet in book.worksheets]
    except UnreadableError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers and descriptors raise
        raise UnreadableError(DAMAGED) from error


def _rows(sheet: Any, budget: Iterator[int]) -> Iterator[Row]:
    sheet.reset_dimensions()  # the stated size is often wrong, in either direction
    for row in sheet.iter_rows():
        cells = []
        for index, cell in enumerate(row or [None]):
            if next(budget, None) is None:
                raise UnreadableError(f"The workbook has more than {limits.MAX_CELLS:,} cells. Split it into parts.")
            if cell and cell.value is not None and (text := tidy(_shown(cell.value, cell.number_format))):
                cells.append(Cell([Draft(text, bold=bool(cell.font and cell.font.b))], index, index + 1))
        if cells:
            yield Row(cells)


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if "%" in number_format else f"{value:.15g}"
    return str(value)
