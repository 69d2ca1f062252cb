"""Saving an installation in one ZIP archive, while people work. `rfpreview.backup.restore` loads it.

manifest.json             the format, the migrations, each table's columns and each member's SHA-256
tables/APP.MODEL.jsonl    a JSON array a row
originals/ and models/    as in the data folder or the store
"""

import base64
import hashlib
import json
import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from datetime import date, time
from pathlib import Path
from typing import IO, Any

from django.core.files.storage import default_storage
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import AutoField, Model
from django.utils import timezone
from more_itertools import chunked

from accounts import audit
from annotations.learning import current, erasure
from annotations.models import Learner, ModelVersion
from documents import originals, storage
from documents.models import Document
from rfpreview.batches import rows_at_once

FORMAT = 1
MANIFEST = "manifest.json"
LEFT_OUT = ("auth", "contenttypes", "sessions")  # Django makes the first two anew, and people sign in again


class BackupError(Exception):
    """Says what is wrong, in words for the administrator."""


@dataclass
class Manifest:
    format: int = FORMAT
    created: str = ""
    migrations: list[list[str]] = field(default_factory=list)  # [app, name]
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)  # by model: columns, rows, last_id
    checksums: dict[str, str] = field(default_factory=dict)  # by member
    faults: list[str] = field(default_factory=list)  # of the installation, found on the way

    def __str__(self) -> str:
        rows = sum(table["rows"] for table in self.tables.values())
        return f"Database rows: {rows:,}. Originals: {sum(name.startswith('originals/') for name in self.checksums):,}."


def create(path: Path) -> Manifest:
    _protect(path)
    storage.remove_abandoned(path.parent)
    with storage.replacing(path) as file:
        manifest = _write_without_the_erased(file)
    with suppress(DatabaseError):  # a backup is needed most when the database takes no more writes
        audit.record(None, "made a backup", detail=str(manifest))
    return manifest


def _write_without_the_erased(file: IO[bytes]) -> Manifest:
    """Whatever is erased meanwhile may have been written already, and then the archive is begun again."""
    while True:
        erasures = _erasures()
        manifest = _write(file)
        file.flush()
        os.fsync(file.fileno())  # which takes long, and so comes before the check
        if _erasures() == erasures:
            return manifest
        file.seek(0)
        file.truncate()


def _erasures() -> int:
    return Learner.objects.values_list("erasures", flat=True).first() or 0


def _write(file: IO[bytes]) -> Manifest:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        writer = _Writer(archive)
        manifest = None
        while manifest is None:
            manifest = writer.attempt()
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


def models_of(state: ProjectState) -> dict[str, type[Model]]:
    """The tables to save, as the migrations had them at that point."""
    models = state.apps.get_models(include_auto_created=True)
    kept = (model for model in models if model._meta.app_label not in LEFT_OUT and not model._meta.proxy)
    return {model._meta.label_lower: model for model in kept}


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(2**20), b"")


def _protect(path: Path) -> None:
    """A slip of the hand must not replace anything but an earlier backup."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if path.is_file():
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            if {MANIFEST, "tables/documents.document.jsonl"} <= set(archive.namelist()):
                return
    raise BackupError(f"{path} exists and is not a backup. Give the name of a new file.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """All queries see the database as the first one did, and hold up nobody."""
    connection.ensure_connection()
    with connection.cursor() as cursor:
        transaction.set_autocommit(False)
        try:
            # SQLite's `atomic` would take the write lock.
            sqlite = connection.vendor == "sqlite"
            cursor.execute("BEGIN DEFERRED" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        finally:
            transaction.rollback()
            transaction.set_autocommit(True)


class _Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.copied: dict[str, dict[str, str]] = {}  # an original or a model's folder: its members' checksums

    def attempt(self) -> Manifest | None:
        """Copy the files that one snapshot names, then its rows.

        A file that is gone may have been deleted since the snapshot, and then the rows must be later ones.
        The next attempt copies only what is new, so it is short; a file that it still names is really missing.
        """
        with _snapshot():
            manifest = Manifest(created=timezone.now().isoformat())
            state = _applied_state(manifest)
            documents = Document.objects.exclude(file=None).only("file", "name", "sha256").order_by("pk")
            uploads = {originals.name_of(document.file): document for document in documents}
            folders = ModelVersion.objects.exclude(folder=None).values_list("folder", flat=True)
            models = [f"{current.MODELS}/{folder}" for folder in folders]
            fresh = [name for name in [*models, *uploads] if name not in self.copied]
            for name in fresh:
                self.copied[name] = self._copy_model(name) if name in models else self._copy(name)
            if not all(self.copied[name] for name in fresh):
                return None
            for name in [*models, *uploads]:
                manifest.checksums |= self.copied[name]
            for name, document in uploads.items():
                if document.sha256 not in self.copied[name].values():
                    fault = "was saved, but differs from the upload" if self.copied[name] else "is missing"
                    manifest.faults.append(f"The original of “{document.name}” {fault}.")
            for label, model in models_of(state).items():
                self._dump(label, model, manifest)
            return manifest

    def _copy_model(self, folder: str) -> dict[str, str]:
        with erasure.models_lock():  # so that it is not pruned halfway
            checksums: dict[str, str] = {}
            for name in storage.names_under(folder):
                checksums |= self._copy(name)
            return checksums

    def _copy(self, name: str) -> dict[str, str]:
        try:
            with default_storage.open(name) as file:
                return {name: self._add(name, chunks_of(file))}
        except FileNotFoundError:
            return {}

    def _dump(self, label: str, model: type[Model], manifest: Manifest) -> None:
        columns = [column.attname for column in model._meta.local_concrete_fields]
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator(rows_at_once(model))
        table: dict[str, Any] = {"columns": columns, "rows": 0, "last_id": _last_id(model)}
        encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode

        def lines() -> Iterator[bytes]:
            for batch in chunked(rows, rows_at_once(model)):
                table["rows"] += len(batch)
                yield "".join(encode(row) + "\n" for row in batch).encode()

        name = f"tables/{label}.jsonl"
        manifest.tables[label], manifest.checksums[name] = table, self._add(name, lines())

    def _add(self, name: str, chunks: Iterable[bytes]) -> str:
        digest = hashlib.sha256()
        with self.archive.open(name, "w", force_zip64=True) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        return digest.hexdigest()


def _applied_state(manifest: Manifest) -> ProjectState:
    """The schema as it is, so that a backup can be made after new code has arrived and before it migrates."""
    loader = MigrationLoader(connection)
    applied = sorted(key for key in loader.applied_migrations if key[0] not in LEFT_OUT)
    if not set(applied) <= loader.graph.nodes.keys():
        raise BackupError("A later version of RFP Review has used this database. Make the backup with that version.")
    manifest.migrations = [list(key) for key in applied]
    return loader.project_state(applied)


def _last_id(model: type[Model]) -> int:
    """The highest id ever given out. A deleted row's id lives on in reports and models, so it is never reused."""
    key = model._meta.pk
    if not isinstance(key, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            last = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(last, [model._meta.db_table, key.column])
        return cursor.fetchone()[0] or 0


def _as_text(value: object) -> str:
    """As its field's `to_python` reads it. Django's own encoder would cut times to the millisecond."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
