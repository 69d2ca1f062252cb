"""Bringing the search index in line with the database."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from filelock import FileLock
from whoosh.filedb.filestore import FileStorage
from whoosh.index import clean_files
from whoosh.reading import SegmentReader
from whoosh.writing import SegmentWriter

from accounts.models import Scope
from annotations.search import store
from documents import jobs
from documents.jobs import Progress
from documents.models import Document, DocumentQuerySet, Job, Segment

logger = logging.getLogger(__name__)

KINDS = (Scope.Kind.RFP, Scope.Kind.CV, Scope.Kind.PROJECT)
PARAGRAPHS_PER_TURN = 10_000
MERGED_AT_ONCE = 6
SMALLEST_FILE = 200_000  # bytes
LARGEST_MERGE = 16_000_000  # bytes; this bounds the time of one merge, and of erasing one document


def searchable() -> DocumentQuerySet:
    return Document.objects.current().filter(ready=True, kind__in=KINDS)


def ask_for_update() -> None:
    jobs.add(Job.Kind.INDEX, priority=Job.Priority.SOON)


def update(progress: Progress) -> None:
    """Do a few seconds of the work and leave the rest to a new job, which lets uploads go first."""
    with _lock():
        try:
            left = _take_turn(progress)
        except store.UnusableError:
            _start_afresh()
            left = _take_turn(progress)
    if left:
        ask_for_update()


def rebuild(progress: Progress) -> int:
    """Index everything anew, and say how many documents that was."""
    with _lock():
        _start_afresh()
        total = searchable().count()
        while left := _take_turn(jobs.no_progress):
            progress("Indexing", total - left, total)
    return total


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "index.lock")


def _start_afresh() -> None:
    if store.folder().exists():
        for path in sorted(store.folder().iterdir(), key=lambda path: path.suffix != ".toc"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    store.folder().mkdir(exist_ok=True)
    FileStorage(str(store.folder())).create_index(store.SCHEMA, store.NAME)
    store.damage_marker().unlink(missing_ok=True)  # a search that ran meanwhile may have left one


def _take_turn(progress: Progress) -> int:
    """Drop some of what must go and add some of what is missing. Returns how many documents are left to do."""
    rows = searchable().order_by("-pk").values_list("pk", "file", "segment_count")
    # Segments are only ever added to a document, so their count tells whether they changed.
    stamps = {pk: f"{file}:{size}" for pk, file, size in rows}
    with store.reading() as reader:
        files = list(reader.files())
        _clear_leftovers()
    dropped = _to_drop(files, stamps)
    staying = {entry.document: entry.stamp for _, entries in files for entry in entries if entry not in dropped}
    added, room = {}, PARAGRAPHS_PER_TURN
    for pk, stamp in stamps.items():
        if pk not in staying and room > 0:
            progress("Indexing", len(staying), len(stamps))
            texts = list(Segment.objects.filter(document=pk).reviewable().order_by("pk").values_list("pk", "text"))
            added[pk], staying[pk] = (stamp, texts), stamp
            room -= len(texts) + 10
    if dropped or added:
        _write([entry.number for entry in dropped], added)
    return sum(stamps.get(pk) != staying.get(pk) for pk in stamps.keys() | staying.keys())


def _to_drop(files: Sequence[tuple[int, list[store.Entry]]], stamps: dict[int, str]) -> set[store.Entry]:
    """The outdated entries of as many files as one turn may rewrite."""
    dropped, room = set[store.Entry](), LARGEST_MERGE
    for size, entries in files:
        outdated = {entry for entry in entries if stamps.get(entry.document) != entry.stamp}
        if outdated and (size <= room or not dropped):
            dropped |= outdated
            room -= size
    return dropped


def _clear_leftovers() -> None:
    """A writer that was killed leaves files with text in them."""
    index = store.open_index()
    clean_files(index.storage, store.NAME, index.latest_generation(), index._segments())
    shutil.rmtree(store.folder() / f"{store.NAME}.tmp", ignore_errors=True)


def _write(gone: Sequence[int], added: dict[int, tuple[str, list[tuple[int, str]]]]) -> None:
    writer = store.open_index().writer()
    try:
        for number in gone:
            writer.delete_document(number)
        for pk, (stamp, texts) in added.items():
            writer.add_document(document=pk, stamp=stamp, text=texts)
        writer.commit(mergetype=_merge)
    finally:
        if not writer.is_closed:
            writer.writelock.release()


def _merge(writer: SegmentWriter, files: list[Any]) -> list[Any]:
    """Fold some files into the new one, and return the others.

    Whoosh only marks an entry as deleted, so a file with deletions is always rewritten. Otherwise files are merged
    with others of about their size, so that a document is rewritten a logarithmic number of times.
    """
    tiers = defaultdict(list)
    for file in files:
        size = store.size_of(file)
        if size * MERGED_AT_ONCE <= LARGEST_MERGE:
            tiers[(size // SMALLEST_FILE).bit_length() // 2].append(file)
    full = next((tier[:MERGED_AT_ONCE] for _, tier in sorted(tiers.items()) if len(tier) >= MERGED_AT_ONCE), [])
    merged = [file for file in files if file.has_deletions()] or full
    try:
        for file in merged:
            if file.doc_count():
                with SegmentReader(writer.storage, writer.schema, file) as reader:
                    writer.add_reader(reader)
    except Exception as error:
        if store.is_lack_of_room(error):
            raise
        logger.warning("The search index is damaged (%r) and will be rebuilt.", error)
        raise store.UnusableError from error
    return [file for file in files if file not in merged]
