"""Label files: tables, JSON Lines, and the exports of doccano and Label Studio. Nothing here touches the database."""

import ast
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from annotations import tables
from annotations.models import Topic
from annotations.topics import names

MAX_TEXT = 1_000_000  # characters
MAX_TOPICS_CELL = 100_000
JSON_EXTENSIONS = (".jsonl", ".ndjson", ".json")
EXPORT_TYPES = {**tables.CONTENT_TYPES, "jsonl": "application/jsonl"}
SEPARATORS = {"|": "Bar: A|B", ";": "Semicolon: A; B", ",": "Comma: A, B", "#": "Hash, as doccano writes: A#B"}
COLUMNS = {
    "text": ("text", "paragraph", "paragraph text", "passage", "content", "sentence", "data"),
    "topics": ("topics", "topic", "cats"),
    "label": ("labels", "label", "tags", "categories", "category", "choices", "choice"),  # where it has no topics
    "document": ("document", "document name", "file", "file name", "filename"),
}
LABEL_STUDIO_COLUMNS = {"id", "annotation id", "annotator", "created at", "updated at", "lead time", "agreement"}
DOCCANO_SEPARATOR = re.compile(r"#(?=[^#\s])")  # in C##SQL only the second
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Label(NamedTuple):
    text: str
    topics: tuple[str, ...]  # none means "no topic"
    document: str = ""


@dataclass(frozen=True)
class LabelFile:
    name: str
    labels: list[Label]
    separator: str = ""  # empty where the topics come as lists
    unlabelled: int = 0  # Label Studio's tasks that nobody has done


def read(content: bytes, name: str, separator: str = "") -> LabelFile:
    extension = Path(name).suffix.lower()
    if extension in JSON_EXTENSIONS:
        rows = _json_rows(content)
    elif extension in tables.EXTENSIONS:
        rows = tables.read(content, name, COLUMNS, required=["text"])
    else:
        remedy = "Unpack it first." if extension == ".zip" else "Save it as CSV, XLSX, JSON or JSON Lines."
        raise ValidationError(f"Labels cannot be read from this kind of file. {remedy}")
    found = tables.limited(rows)
    separator = separator or _likely_separator(found)
    results = tables.convert(found, partial(_label, separator=separator))
    if not (labels := [label for label in results if label]):
        raise ValidationError("The file holds no labelled text.")
    has_cells = any(isinstance(row.cells.get(column), str) for row in found for column in ("topics", "label"))
    return LabelFile(_plain(name), labels, separator if has_cells else "", len(results) - len(labels))


def write(labels: Sequence[Label], extension: str) -> bytes:
    if extension == "jsonl":
        return "".join(json.dumps(label._asdict()) + "\n" for label in labels).encode()
    rows = [(label.text, tables.join_names(label.topics), label.document) for label in labels]
    if extension == "csv":
        return tables.write_csv(Label._fields, rows)
    if not all(tables.fits_xlsx(cell) for row in rows for cell in row):
        raise ValidationError("A paragraph is too long for a cell of Excel. Export CSV or JSON Lines instead.")
    return tables.write_xlsx(Label._fields, rows, widths=[100, 40, 30])


def _json_rows(content: bytes) -> Iterator[tables.Row]:
    tables.check_size(content)
    text = tables.decode(content)
    if text.lstrip().startswith("["):
        try:
            items = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValidationError(f"Line {getattr(error, 'lineno', 1)}: {_json_fault(error)}") from None
        yield from (_json_row(f"Item {number}", item) for number, item in enumerate(items, 1))
        return
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                yield _json_row(f"Line {number}", json.loads(line))
        except (ValueError, RecursionError) as error:
            yield tables.Row(f"Line {number}", {}, _json_fault(error))


def _json_fault(error: Exception) -> str:
    cause = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too deep or too long"
    return f"This is not valid JSON ({cause})."


def _json_row(where: str, item: object) -> tables.Row:
    if not isinstance(item, dict):
        return tables.Row(where, {}, 'It should be an object, such as {"text": "…", "topics": ["…"]}.')
    if not isinstance(item.get("data"), dict):
        return tables.Row(where, _named(item))
    try:
        return tables.Row(where, _label_studio_task(item))
    except (AttributeError, KeyError, TypeError):
        return tables.Row(where, {}, "Its annotations are not in Label Studio's format.")


def _named(item: dict[str, Any]) -> dict[str, Any]:
    return dict(zip(_column_names(tuple(item)), item.values(), strict=True))


@lru_cache(maxsize=8)
def _column_names(keys: tuple[str, ...]) -> list[str]:
    return tables.name_columns(keys, COLUMNS)


def _label_studio_task(task: dict[str, Any]) -> dict[str, Any]:
    """A task as its CSV export has it. The annotation marked as ground truth counts, else the last."""
    data = _named(task["data"])
    text = next(iter(data.values())) if len(data) == 1 else data.get("text")
    cells = {"text": text, "document": data.get("document"), "annotation id": ""}
    done = [each for each in task.get("annotations") or () if not each.get("was_cancelled")]
    if not done:
        return cells
    chosen = next((each for each in done if each.get("ground_truth")), done[-1])
    return cells | {"annotation id": "done", "topics": [result.get("value", {}) for result in chosen["result"]]}


def _likely_separator(rows: list[tables.Row]) -> str:
    """doccano's tables have the columns id and label, and never a bar between topics."""
    rows = [row for row in rows if "id" in row.cells and "topics" not in row.cells]
    cells = [cell for row in rows if isinstance(cell := row.cells.get("label"), str)]
    return "#" if any(map(DOCCANO_SEPARATOR.search, cells)) and not any("|" in cell for cell in cells) else "|"


def _label(row: tables.Row, separator: str) -> Label | None:
    cells = row.cells
    if cells.get("annotation id", "done") in ("", None) or cells.get("was cancelled") in (True, "True", "true"):
        return None
    text = cells.get("text")
    if not isinstance(text, str) or not text.strip():
        raise ValidationError("It has no text.")
    if len(text) > MAX_TEXT:
        raise ValidationError(f"Its text is longer than {MAX_TEXT:,} characters. Split it in paragraphs.")
    if UNSTORABLE.search(text):
        raise ValidationError("Its text holds a null character or half a character. Remove that.")
    topics = _topics_cell(cells)
    found = _names_in_cell(topics, separator) if isinstance(topics, str) else _names(topics)
    unique: dict[str, str] = {}
    for name in map(names.clean, filter(names.tidy, found)):
        unique.setdefault(Topic.key_of(name), name)
    document = cells.get("document")
    return Label(text, tuple(unique.values()), _plain("" if document is None else str(document)))


def _topics_cell(cells: dict[str, Any]) -> Any:
    if "topics" in cells or "label" in cells:
        return cells.get("topics", cells.get("label"))
    others = cells.keys() - LABEL_STUDIO_COLUMNS - COLUMNS.keys()
    if "annotation id" in cells and len(others) <= 1:  # Label Studio names it after a part of the project's form
        return cells[others.pop()] if others else []
    raise tables.NoHeaderError("It has no “topics”. Give the column or field that holds them that name.")


def _names_in_cell(cell: str, separator: str) -> list[str]:
    if len(cell) > MAX_TOPICS_CELL:
        raise ValidationError(f"Its topics take more than {MAX_TOPICS_CELL:,} characters.")
    if re.match(r"""\[\s*["'{\]]|\{\s*["']""", cell):  # a list, as Label Studio or pandas writes it in a cell
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return _names(parse(cell))
    return DOCCANO_SEPARATOR.split(cell) if separator == "#" else tables.split_names(cell, separator)


def _names(value: object, depth: int = 0) -> list[str]:
    match value:
        case None:
            return []
        case str() | int() if not isinstance(value, bool):
            return [str(value)]
        case [int(), int(), str(name)]:  # doccano's span
            return [name]
        case list() if depth < 4:
            return [name for item in value for name in _names(item, depth + 1)]
        case {"choices": list(found)} | {"labels": list(found)} if depth < 4:
            return _names(found, depth + 1)
        case {"taxonomy": list(paths)} if all(isinstance(path, list) and path for path in paths) and depth < 4:
            return _names([path[-1] for path in paths], depth + 1)
        case {"text": list()} | {"rating": _} if depth:  # Label Studio's comment or stars beside the choices
            return []
    raise ValidationError("Its topics are not a list of names.")


def _plain(name: str) -> str:
    return names.tidy(names.UNPRINTABLE.sub(" ", name))[:255].rstrip()
