"""Removing what was learned from documents that are being erased, whatever jobs are running at the time."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import Error, connection, transaction
from django.db.models import F
from filelock import FileLock, Timeout

from annotations.learning import current
from annotations.learning.examples import passage_of
from annotations.models import Candidate, Decision, Learner, ModelVersion
from classifier.types import Passage
from documents import originals, storage
from documents.models import Document, Segment

logger = logging.getLogger(__name__)

MODELS_LOCK = 0x5246_5001  # any number will do that no other lock in PostgreSQL has


@transaction.atomic
def forget(documents: Iterable[Document]) -> None:
    """Call this in the transaction that deletes these documents, before it deletes them."""
    ids = [document.pk for document in documents]
    Document.objects.filter(pk__in=ids).touch()  # as their writers do first; any other order of locks can deadlock
    Learner.change(erasures=F("erasures") + 1, discovered_from="")
    segments = Segment.with_retired.filter(document__in=ids)
    passages = [passage_of(segment) for segment in segments.only("text", "section")]
    Candidate.objects.filter(segments__document__in=ids).delete()
    if Decision.objects.filter(document__in=ids).exists():
        ModelVersion.objects.update(folder=None)
    current.ask_for_training()  # which also prunes, should this process die right after the commit
    _uncache(passages)
    transaction.on_commit(_prune_if_possible, robust=True)
    transaction.on_commit(partial(_uncache, passages))  # a job may have cached them again since


def count() -> int:
    """Of all erasures so far. Take it before reading what must not outlast one."""
    return Learner.load().erasures


def has_happened_since(earlier_count: int) -> bool:
    """It lets one that is under way finish, and keeps the next waiting until this transaction ends."""
    Learner.change(erasures=F("erasures"))
    return count() != earlier_count


@contextmanager
def watching(passages: Mapping[int, Passage], erasures: int) -> Iterator[None]:
    """Take back what the enclosed work caches of segments that were erased under it.

    `erasures` is the `count` from before the segments were read.
    """
    try:
        yield
    finally:
        if count() != erasures:
            segments = Segment.objects.only("text", "section").in_bulk(list(passages))
            living = {pk: passage_of(segment) for pk, segment in segments.items()}
            _uncache(passage for pk, passage in passages.items() if living.get(pk) != passage)


def _uncache(passages: Iterable[Passage]) -> None:
    current.resources().forget(set(_texts_of(passages)))


def _texts_of(passages: Iterable[Passage]) -> Iterator[str]:
    return (text for passage in passages for text in (passage.text, passage.heading))


def catch_up(*, thoroughly: bool = False) -> None:
    """Take out of this machine's cache what was erased on another.

    Nothing records which texts those were, as that would be a trace of them. So all goes that no segment holds.
    """
    erasures = str(count())
    current.cache_folder().mkdir(parents=True, exist_ok=True)
    followed = current.cache_folder() / "erasures"
    if thoroughly:  # a restore may have set the count back
        followed.unlink(missing_ok=True)
    with suppress(Timeout), FileLock(current.cache_folder() / "lock", blocking=False):  # one process is enough
        if not followed.exists() or followed.read_text() != erasures:
            segments = Segment.with_retired.values_list("text", "section", named=True).iterator()
            current.resources().keep_only(_texts_of(map(passage_of, segments)))  # type: ignore[arg-type]
            followed.write_text(erasures)


def models_lock() -> AbstractContextManager:
    """Held from before a model is saved until it is published, so that pruning sees no model in between."""
    if settings.STORE and connection.vendor == "postgresql":
        return _lock_across_machines()
    current.models_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(current.models_folder() / "lock")


@contextmanager
def _lock_across_machines() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MODELS_LOCK])
        try:
            yield
        finally:
            try:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MODELS_LOCK])
            except Error:
                connection.close()  # which lets go of it too


def _prune_if_possible() -> None:
    try:
        prune()
    except storage.StoreError as error:
        logger.warning("Old models will be deleted later. %s", error)


def prune() -> None:
    """Delete the files of every model but the published one, and the originals that are still to go."""
    originals.delete_discarded()
    with models_lock():
        published = ModelVersion.published()
        kept = str(published.folder) if published else None
        folders, _ = default_storage.listdir(current.MODELS)
        for folder in set(folders) - {kept}:
            storage.delete_folder(f"{current.MODELS}/{folder}")
