"""Finding where a person is named outside their own CVs, and taking the name out."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Field, Model, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from more_itertools import chunked

from accounts.audit import ERASED
from documents.models import Document, Segment
from rfpreview.batches import rows_at_once
from rfpreview.people import columns, spellings
from rfpreview.people.identity import Holdings, Identity

BLOT = "█"  # one for each letter of a paragraph, since suggestions and answers point into it by offset
BLANK_ENTRY = {"name": ERASED, "file": "", "note": "", "segment": None, "span": None, "id": None, "document": None}
KEY_OF_ENTRIES = '"document":'  # in JSON
CONTEXT = 50  # letters on either side
OTHER_PEOPLES_FILES = ("rfp", "cv")
PLACES = {
    "bids.correction": "An answer or note on a bid",
    "bids.matrixrow": "An answer or note on a bid",
    "bids.biddecision": "A recorded decision or its report",
    "bids.condition": "A condition of a decision",
    "bids.stagechange": "The reason for a bid's outcome",
    "bids.question": "A question to the buyer",
    "accounts.auditevent": "The audit trail",
    "annotations.opinionrequest": "A question to colleagues",
    "documents.document": "The name of a file",
}


class Match(NamedTuple):
    text: str
    start: int
    end: int
    sure: bool

    @property
    def excerpt(self) -> tuple[str, str, str]:
        before = self.text[max(0, self.start - CONTEXT) : self.start]
        return before, self.text[self.start : self.end], self.text[self.end : self.end + CONTEXT]

    @property
    def key(self) -> str:
        """Equal for copies of the same words, so that one choice covers a note, its history and recorded reports."""
        return hashlib.blake2b(repr(self.excerpt).casefold().encode(), digest_size=8).hexdigest()


@dataclass
class Mention:
    """Some words that may name the person, and all the places where they stand."""

    key: str
    before: str
    name: str
    after: str
    sure: bool = True
    places: set[str] = field(default_factory=set)
    rewrites_file: bool = False


@dataclass
class Traces:
    mentions: dict[str, Mention] = field(default_factory=dict)
    rows: set[tuple[type[Model], Any]] = field(default_factory=set)  # that hold a mention, or the person by id


def find(identity: Identity) -> Traces:
    own, namesakes = identity.own, identity.namesakes
    known_by_id = Holdings(own.people + namesakes.people, own.documents + namesakes.documents)
    files = Document.objects.only("kind", "name", "file").in_bulk()
    found = Traces()
    for model, fields in columns.searched().items():
        rows = columns.rows_outside(model, known_by_id)
        of_file = "document" if model is Segment else "pk"
        wanted = rows.values_list("pk", of_file, *(one.attname for one in fields))
        for some in chunked(_worth_reading(rows, fields, identity), rows_at_once(model)):
            for pk, document, *values in wanted.filter(pk__in=some):
                file = files.get(document) if model is Segment else None
                matches, holds_entry = _search(values, identity, file)
                if matches or holds_entry:
                    found.rows.add((model, pk))
                for match in matches:
                    _note(found, match, model, file)
    return found


def _worth_reading(rows: QuerySet, fields: list[Field], identity: Identity) -> list[Any]:
    """Their ids. Each row is first looked at as one text, which is many times as quick as taking it apart."""
    as_text = Concat(Value(""), *(Cast(one.attname, TextField()) for one in fields), output_field=TextField())
    ids = {
        pk
        for pk, text in rows.values_list("pk", as_text).iterator(rows_at_once(rows.model))
        if KEY_OF_ENTRIES in text or spellings.may_hold(text, identity.plain_words)
    }
    if rows.model is Segment:
        ids.update(rows.filter(digest__in=identity.quotes).values_list("pk", flat=True))
    return sorted(ids)


def _search(values: list[Any], identity: Identity, file: Document | None) -> tuple[list[Match], bool]:
    texts: dict[str, str] = {}  # each once: a report repeats most of its own
    without_entries = _rewritten(values, identity, lambda text: texts.setdefault(text, text))
    matches = [match for text in texts if text for match in _matches(text, identity, file)]
    return matches, without_entries != values


def _note(found: Traces, match: Match, model: type[Model], file: Document | None) -> None:
    mention = found.mentions.setdefault(match.key, Mention(match.key, *match.excerpt))
    mention.sure = mention.sure and match.sure
    if file:
        mention.places.add(f"{file.get_kind_display()}: {file.name}")
        mention.rewrites_file = mention.rewrites_file or bool(file.file)
    else:
        mention.places.add(PLACES.get(model._meta.label_lower, str(model._meta.verbose_name).capitalize()))


def _matches(text: str, identity: Identity, file: Document | None) -> Iterator[Match]:
    """In an RFP or a colleague's CV, only a full name is worth a look, and it may well be a stranger's."""
    kind = file.kind if file else ""
    if kind == "labels" and Segment.digest_of(text) in identity.quotes:
        yield Match(text, 0, len(text), sure=True)
        return
    if not identity.own_pattern.search(text):
        return
    is_other_peoples = kind in OTHER_PEOPLES_FILES
    for match in identity.pattern.finditer(text):
        if match.lastgroup == "other" or (match.lastgroup == "part" and is_other_peoples):
            continue
        yield Match(text, match.start(), match.end(), sure=match.lastgroup == "sure" and not is_other_peoples)


def _rewritten(value: Any, identity: Identity, rewrite: Callable[[str], str]) -> Any:
    """A column's value with each text in it rewritten, and with the person's entries in a report blanked."""
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, list):
        return [_rewritten(part, identity, rewrite) for part in value]
    if not isinstance(value, dict) or identity.namesakes.is_entry(value):
        return value
    if identity.own.is_entry(value):
        value = {key: BLANK_ENTRY.get(key, part) for key, part in value.items()}
    return {key: _rewritten(part, identity, rewrite) for key, part in value.items()}


def changes_to(row: Model, identity: Identity, chosen: Collection[str]) -> dict[str, Any]:
    """The row's columns that change when the person's entries and the chosen mentions are taken out."""
    file = row.document if isinstance(row, Segment) else None

    def without_chosen(text: str) -> str:
        pieces, done = [], 0
        for match in _matches(text, identity, file):
            if match.key in chosen:
                pieces += [text[done : match.start], BLOT * (match.end - match.start) if file else ERASED]
                done = match.end
        return "".join(pieces) + text[done:]

    changes = {}
    for column in columns.searched()[type(row)]:
        old = getattr(row, column.attname)
        new = _rewritten(old, identity, without_chosen)
        if new != old:
            changes[column.attname] = new[: column.max_length] if isinstance(new, str) else new
    return changes
