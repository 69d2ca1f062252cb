"""Reading and writing tables as CSV and XLSX. A bad file raises ValidationError, with a message for each fault."""

from annotations.tables.cells import join_names, quoted_if_list, split_list, split_names
from annotations.tables.content import check_size, decode, load
from annotations.tables.headings import name_columns, with_numbered
from annotations.tables.margins import note
from annotations.tables.reading import (
    EXTENSIONS,
    NoHeaderError,
    Row,
    Table,
    convert,
    is_list,
    limited,
    note_on_other_columns,
    read,
    read_list,
)
from annotations.tables.workbooks import write_xlsx
from annotations.tables.writing import CONTENT_TYPES, Column, fits_xlsx, write_csv

__all__ = [
    "CONTENT_TYPES",
    "EXTENSIONS",
    "Column",
    "NoHeaderError",
    "Row",
    "Table",
    "check_size",
    "convert",
    "decode",
    "fits_xlsx",
    "is_list",
    "join_names",
    "limited",
    "load",
    "name_columns",
    "note",
    "note_on_other_columns",
    "quoted_if_list",
    "read",
    "read_list",
    "split_list",
    "split_names",
    "with_numbered",
    "write_csv",
    "write_xlsx",
]
