"""Workbooks take seconds to read or write, so the web server has that done in other processes."""

from collections.abc import Iterable, Sequence

from annotations.tables import writing
from annotations.tables.cells import Sheet
from documents.aside import Aside

WORKBOOKS = Aside(processes=2, most_seconds=600, with_django=False)


def read_xlsx(content: bytes) -> list[Sheet]:
    return WORKBOOKS.run(_read, content)


def _read(content: bytes) -> list[Sheet]:
    from annotations.tables import sheets  # keeps openpyxl out of start-up, and out of the web server

    return sheets.read(content)


def write_xlsx(columns: Sequence[writing.Column], rows: Iterable[Sequence[object]]) -> bytes:
    return WORKBOOKS.run(writing.as_workbook, columns, list(rows))
