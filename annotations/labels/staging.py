"""Storing many labelled paragraphs in short transactions, hidden until one more puts them all into use.

While it is hidden, a document is superseded and not ready, its segments are retired, and its decisions lack topics.
"""

import itertools
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone
from more_itertools import chunked

from accounts.models import Scope, User
from annotations import deletion
from annotations.labels.files import Label
from annotations.models import Decision, LabelImport
from documents.models import Document, Segment

SLICE = 1000  # rows in a transaction
ABANDONED_AFTER = timedelta(hours=1)


class Staged(NamedTuple):
    documents: list[int]
    decisions: list[Decision]  # one for each label, in their order


@contextmanager
def staged(labels: Sequence[Label], file_name: str, user: User | None) -> Iterator[Staged]:
    """They are deleted again unless the enclosed code puts them into use."""
    names = [label.document or file_name for label in labels]
    documents = _new_documents(Counter(names), user)
    try:
        for some in chunked(documents.values(), SLICE):
            Document.objects.bulk_create(some)
        segments = _new_segments(labels, [documents[name] for name in names])
        decisions = [decision for some in chunked(segments, SLICE) for decision in _store(some, user)]
        yield Staged([document.pk for document in documents.values()], decisions)
    finally:
        with suppress(Error):  # `discard_abandoned` will
            discard([document.pk for document in documents.values() if document.pk])


def put_into_use(hidden: Staged, topics: Iterable[Iterable[int]], label_import: LabelImport) -> None:
    """In the caller's transaction. `topics` has the ids for each decision."""
    for some in chunked(hidden.documents, SLICE):
        Document.objects.filter(pk__in=some).update(ready=True, superseded=False, revision=F("revision") + 1)
        Segment.with_retired.filter(document__in=some).update(retired=False)
    _link(LabelImport.documents, [(label_import.pk, pk) for pk in hidden.documents])
    with_topics = zip(hidden.decisions, topics, strict=True)
    _link(Decision.topics, [(decision.pk, topic) for decision, ids in with_topics for topic in ids])


def hide(document_ids: Sequence[int]) -> None:
    for some in chunked(document_ids, SLICE):
        Document.objects.filter(pk__in=some).update(ready=False, superseded=True, revision=F("revision") + 1)
        Segment.objects.filter(document__in=some).update(retired=True)


def discard(document_ids: Sequence[int]) -> None:
    """Delete those of these documents that are hidden."""
    for some in chunked(document_ids, SLICE):
        documents = list(Document.objects.staged().filter(pk__in=some))
        segments = Segment.with_retired.filter(document__in=documents).values_list("pk", flat=True)
        for segment_ids in chunked(list(segments), SLICE):
            Segment.with_retired.filter(pk__in=segment_ids).delete()
        if documents:
            deletion.delete_documents(documents)


def discard_abandoned() -> None:
    """What an import, or its undoing, left behind when its process was killed."""
    abandoned = Document.objects.staged().filter(uploaded_at__lt=timezone.now() - ABANDONED_AFTER)
    discard(list(abandoned.values_list("pk", flat=True)))


def _new_documents(sizes: Counter[str], user: User | None) -> dict[str, Document]:
    scope, now = Scope.library(Scope.Kind.LABELS), timezone.now()
    return {
        name: Document(
            scope=scope,
            kind=scope.kind,
            name=name,
            file=None,
            sha256=uuid.uuid4().hex,  # without an original there is no checksum, but the column has to be unique
            uploaded_by=user,
            uploaded_at=now,
            superseded=True,
            segment_count=size,
        )
        for name, size in sizes.items()
    }


def _new_segments(labels: Sequence[Label], documents: Sequence[Document]) -> list[Segment]:
    positions: dict[int, Iterator[int]] = defaultdict(itertools.count)
    segments = []
    for label, document in zip(labels, documents, strict=True):
        position, digest = next(positions[document.pk]), Segment.digest_of(label.text)
        segments.append(Segment(document=document, position=position, text=label.text, digest=digest, retired=True))
    return segments


def _store(segments: Sequence[Segment], user: User | None) -> list[Decision]:
    action = uuid.uuid4()
    decisions = [Decision(segment=one, document_id=one.document_id, author=user, action=action) for one in segments]
    with transaction.atomic():
        Segment.with_retired.bulk_create(segments)
        return Decision.objects.bulk_create(decisions)


def _link(relation: Any, pairs: list[tuple[int, int]]) -> None:
    """Fill a many-to-many table. Through its model that takes many times as long, with every other writer waiting."""
    field = relation.field
    columns = f"{field.m2m_column_name()}, {field.m2m_reverse_name()}"
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {field.m2m_db_table()} ({columns}) VALUES (%s, %s)", pairs)
