"""Loading an archive that `rfpreview.backup.archive` wrote, all or nothing."""

import hashlib
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.models import CharField, Field, FloatField, IntegerField, Model, TextField
from django.utils import timezone
from more_itertools import chunked

from accounts import audit
from accounts.models import AuditEvent, User
from annotations.learning import current
from annotations.models import Topic
from annotations.topics import starter
from documents import jobs, originals, storage
from documents.models import Document, Job
from rfpreview import installation, ownership
from rfpreview.backup import archive as backup
from rfpreview.backup.archive import BackupError, Manifest
from rfpreview.batches import rows_at_once

MEMBER = re.compile(r"tables/[\w.]+|originals/[0-9a-f-]{36}|models/[0-9a-f-]{36}(/\w[\w.-]*)+")
MAX_MANIFEST_BYTES = 256 * 2**20
DAMAGED = "The archive is damaged, or is not a backup of RFP Review"
TOO_NEW = "A later version of RFP Review made this backup. Upgrade, then restore it."


def restore(path: Path, *, overwrite: bool = False) -> Manifest:
    with path.open("rb") as file, ownership.restoring():
        archive, manifest = _checked(file)
        installation.connect()
        storage.check_store()
        _refuse_to_replace(overwrite)
        files = {name for name in manifest.checksums if not name.startswith("tables/")}
        present = files & _stored()
        # Files have random names, so new ones disturb nothing before the rows that name them are committed.
        with _removed_on_failure(files - present):
            for name in files - present:
                _extract(archive, name)
            _replace_database(archive, manifest)
        try:
            _repair(archive, manifest, present)
            _clear_old_files(files, overwrite)
            installation.prepare(starter_topics=False)
        except (OSError, storage.StoreError) as error:
            manifest.faults.append(f"The data is restored, but older files were not all put right: {error}")
    return manifest


def _checked(file: IO[bytes]) -> tuple[zipfile.ZipFile, Manifest]:
    try:
        archive = zipfile.ZipFile(file)
        manifest = _read_manifest(archive)
        for name, checksum in manifest.checksums.items():
            _check_member(archive, name, checksum)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise BackupError(f"{DAMAGED} ({error}).") from None
    except (KeyError, ValueError, TypeError, AttributeError):
        raise BackupError(f"{DAMAGED}: its manifest, or a file that this names, is missing or unreadable.") from None
    return archive, manifest


def _read_manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open(backup.MANIFEST) as member:
        values = json.loads(member.read(MAX_MANIFEST_BYTES))
    if values["format"] > backup.FORMAT:
        raise BackupError(TOO_NEW)
    manifest = Manifest(**values)
    if not manifest.tables or any(f"tables/{label}.jsonl" not in manifest.checksums for label in manifest.tables):
        raise BackupError(f"{DAMAGED}: its list of tables is incomplete.")
    return manifest


def _check_member(archive: zipfile.ZipFile, name: str, checksum: str) -> None:
    if not MEMBER.fullmatch(name):
        raise BackupError(f"{DAMAGED}: {name!r} does not belong in one.")
    with archive.open(name) as member:
        if hashlib.file_digest(member, "sha256").hexdigest() != checksum:  # type: ignore[call-overload]
            raise BackupError(f"{DAMAGED}: {name} does not match its checksum.")


def _refuse_to_replace(overwrite: bool) -> None:
    """An installation that was only started, and holds just the starter topics, counts as empty."""
    if not installation.exists():
        return
    if not overwrite:
        own_topics = set(Topic.objects.values_list("name", flat=True)) - {topic.name for topic in starter.topics()}
        if own_topics or any(model.objects.exists() for model in (User, Document, AuditEvent)):
            raise BackupError("This installation already holds data. To replace all of it, add --overwrite.")
    if Job.objects.filter(status=Job.Status.RUNNING, heartbeat__gt=timezone.now() - jobs.STALE_AFTER).exists():
        raise BackupError("A worker is busy with this installation. Stop the server and the workers, and try again.")


def _stored() -> set[str]:
    models = set(storage.names_under(current.MODELS)) - {f"{current.MODELS}/lock"}
    return originals.stored() | models


@contextmanager
def _removed_on_failure(names: set[str]) -> Iterator[None]:
    try:
        yield
    except BaseException:
        with suppress(storage.StoreError):  # the next restore takes up what is left
            for name in names:
                default_storage.delete(name)
        raise


def _extract(archive: zipfile.ZipFile, name: str) -> None:
    with archive.open(name) as member:
        default_storage.save(name, File(member))


def _repair(archive: zipfile.ZipFile, manifest: Manifest, present: set[str]) -> None:
    """Replace files that differ from the archive's, except a sound original of which the archive has a bad copy."""
    uploaded = _uploaded()
    for name in present:
        if storage.sha256_of(name) not in (manifest.checksums[name], uploaded.get(name)):
            _extract(archive, name)


def _uploaded() -> dict[str, str]:
    """Each original's checksum, by its name."""
    return {originals.name_of(file): sha256 for file, sha256 in Document.objects.values_list("file", "sha256")}


def _clear_old_files(kept: set[str], overwrite: bool) -> None:
    """Unasked, other originals stay: they may belong to the SQLite database from which the firm is moving."""
    for derived in ("index", "cache"):
        shutil.rmtree(settings.DATA_DIR / derived, ignore_errors=True)
    if overwrite:
        for name in _stored() - kept - _uploaded().keys():  # the archive may lack an original
            default_storage.delete(name)


def _replace_database(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    """Build the archive's schema, fill it and migrate on. Both databases can do all that in one transaction."""
    # SQLite can change its schema in a transaction only if foreign keys were switched off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        executor = MigrationExecutor(connection)
        plan = _plan(executor, manifest)
        models = backup.models_of(executor.migrate([(step.app_label, step.name) for step, _ in plan], plan))
        if models.keys() != manifest.tables.keys():
            raise BackupError("The backup's tables are not those of any version that this one knows.")
        for label, model in models.items():
            try:
                _load(archive, label, model, manifest.tables[label])
            except (DatabaseError, ValidationError, ValueError, TypeError, LookupError) as error:
                if storage.is_disk_full(error):
                    raise
                raise BackupError(f"The table {label} cannot be loaded: {error}") from None
        connection.check_constraints()
        _migrate_on()
        Job.objects.filter(status=Job.Status.RUNNING).update(status=Job.Status.WAITING, stage="", percent=0)
        jobs.add(Job.Kind.INDEX, priority=Job.Priority.SOON, delay=1)  # the delay spares us the broker
        audit.record(None, "restored a backup", detail=f"Made at {manifest.created}.")
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")  # or the first queries are planned for empty tables


def _drop_tables() -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _migrate_on() -> None:
    def run_pending_checks(event: str, *details: object) -> None:
        """As a commit after each migration would. PostgreSQL alters no table that has any."""
        if event == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, run_pending_checks)
    executor.migrate(executor.loader.graph.leaf_nodes())
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _plan(executor: MigrationExecutor, manifest: Manifest) -> list[tuple[Migration, bool]]:
    """The migrations that the archive had, and Django's own."""
    wanted, graph = {tuple(key) for key in manifest.migrations}, executor.loader.graph
    if not wanted <= graph.nodes.keys():
        raise BackupError(TOO_NEW)
    return [
        (step, backwards)
        for step, backwards in executor.migration_plan(graph.leaf_nodes(), clean_start=True)
        if (step.app_label, step.name) in wanted or step.app_label in backup.LEFT_OUT
    ]


def _load(archive: zipfile.ZipFile, label: str, model: type[Model], table: dict[str, Any]) -> None:
    """In plain SQL, since saving through the models would set their automatic times anew."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[column] for column in table["columns"]]
    quote = connection.ops.quote_name
    name, columns = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    with archive.open(f"tables/{label}.jsonl") as lines, connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {name}")  # a migration may have filled it
        rows = _prepared(lines, fields)
        if connection.vendor == "sqlite":
            insert = f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            for some in chunked(rows, rows_at_once(model)):  # Django would hold all that an iterator gives
                cursor.executemany(insert, some)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
    if table["last_id"]:
        _set_last_id(model, table["last_id"])


def _prepared(lines: Iterable[bytes], fields: list[Field]) -> Iterator[list[Any]]:
    converted = [(number, field) for number, field in enumerate(fields) if not _is_plain(field)]
    database = transaction.get_connection()
    for row in map(json.loads, lines):
        for number, field in converted:
            row[number] = field.get_db_prep_save(field.to_python(row[number]), database)
        yield row


def _is_plain(field: Field) -> bool:
    """Whether the database takes its values as JSON gives them."""
    return isinstance(getattr(field, "target_field", field), IntegerField | FloatField | CharField | TextField)


def _set_last_id(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last])
