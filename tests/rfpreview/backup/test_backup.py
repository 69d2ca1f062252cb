import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import Role, User
from annotations.labels import exporting
from annotations.models import Topic
from annotations.topics import files, starter
from annotations.vocabulary import load_vocabulary
from bids import reports
from bids.matrix import marks
from bids.models import Bid
from documents import uploads
from documents.models import Document, Job
from firm.models import Person
from rfpreview.backup import archive as backup
from rfpreview.backup import verify
from tests.fixtures import make_topics, make_user, peak_bytes, run_jobs, scope_of, signed_in
from tests.rfpreview.backup.conftest import all_files, all_rows

pytestmark = pytest.mark.django_db(transaction=True)
ROOT = Path(__file__).parents[3]


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "backup.zip"


def wipe(folder):
    call_command("flush", interactive=False)
    shutil.rmtree(folder)


def store(name):
    """An upload that has not been read yet."""
    return uploads.receive([ContentFile(name.encode(), name)], scope=scope_of("rfp"), user=None)[0].document


def rewrite(archive, name, change, *, with_checksum=False):
    with zipfile.ZipFile(archive) as old:
        members = {member: old.read(member) for member in old.namelist()}
    members[name] = change(members[name])
    if with_checksum:
        manifest = json.loads(members[backup.MANIFEST])
        manifest["checksums"][name] = hashlib.sha256(members[name]).hexdigest()
        members[backup.MANIFEST] = json.dumps(manifest)
    with zipfile.ZipFile(archive, "w") as new:
        for member, content in members.items():
            new.writestr(member, content)


def elsewhere(work):
    """Do something on a connection of its own, as another user's request would."""

    def run():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(run).result()


def on_sqlite(folder, *arguments, settings="rfpreview.settings"):
    """Run a command in another installation."""
    own = {"RFPREVIEW_DATA_DIR": str(folder), "DATABASE_URL": "", "PYTHONPATH": str(folder.parent)}
    command = [sys.executable, "-m", "django", *map(str, arguments), "--settings", settings]
    return subprocess.run(command, env=os.environ | own, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_backup_wipe_and_restore_give_the_same_rows_files_exports_and_report(firm, archive, settings):
    def results():
        exports = exporting.labels_for(None), files.write(load_vocabulary(), "csv")
        bid = Bid.objects.get()
        return reports.report_for(bid), marks.of_bid(bid), exports, all_rows(), all_files(settings.DATA_DIR)

    before = results()
    assert before[0]["model"]["labels"] == 3 and before[0]["topics"]
    assert before[0]["requirements"][0]["id"] == "R-001"
    call_command("backup", archive)
    wipe(settings.DATA_DIR)
    call_command("restore", archive)
    assert results() == before
    assert archive.stat().st_mode & 0o077 == 0
    run_jobs()
    assert "payment services" in signed_in(User.objects.get()).get("/search/?q=azure").text


def test_recorded_reports_are_saved_and_restored_one_at_a_time(firm, archive):
    def peak_of_both():
        saving = peak_bytes(lambda: call_command("backup", archive))
        return max(saving, peak_bytes(lambda: call_command("restore", archive, overwrite=True)))

    megabyte, count = 10**6, 120
    author, report = User.objects.get(), {"padding": "." * megabyte}
    without_them = peak_of_both()
    for _ in range(count):
        firm.decisions.create(choice="bid", reason="Again.", author=author, files=[], report=report)
    assert peak_of_both() - without_them < count * megabyte / 3
    assert firm.decisions.filter(reason="Again.").count() == count


def test_an_installation_moves_to_sqlite_and_back(firm, archive, settings, tmp_path):
    """With DATABASE_URL set, the way back is the move from SQLite to PostgreSQL."""
    before = all_rows(), all_files(settings.DATA_DIR)
    call_command("backup", archive)
    on_sqlite(tmp_path / "other", "restore", archive)
    on_sqlite(tmp_path / "other", "backup", archive)
    wipe(settings.DATA_DIR)
    call_command("restore", archive)
    assert (all_rows(), all_files(settings.DATA_DIR)) == before
    assert make_topics("New")[0].pk == Topic.objects.get(name="J2EE").pk + 1


LATER_MIGRATION = """
import datetime, decimal, uuid
from django.db import migrations, models

COLUMNS = {
    "bytes": (models.BinaryField(), bytes([0, 255])),
    "period": (models.DurationField(), datetime.timedelta(days=-2, microseconds=7)),
    "amount": (models.DecimalField(max_digits=12, decimal_places=2), decimal.Decimal("2500000.10")),
    "day": (models.DateField(), datetime.date(2031, 3, 3)),
    "key": (models.UUIDField(primary_key=True), uuid.UUID(int=7)),
    "details": (models.JSONField(), {"at": [1, None]}),
    "text": (models.JSONField(), "[1]"),
}
VALUES = {name: value for name, (_, value) in COLUMNS.items()}

class Migration(migrations.Migration):
    dependencies = [("annotations", "LAST")]
    operations = [
        migrations.RunSQL("UPDATE annotations_topic SET name = name || ' 2'"),
        migrations.CreateModel("Novelty", [(name, field) for name, (field, _) in COLUMNS.items()]),
        migrations.RunPython(lambda apps, _: apps.get_model("annotations.Novelty").objects.create(**VALUES)),
    ]
"""
NOVELTY_IS_WHOLE = """
from importlib import import_module
from django.db.migrations.loader import MigrationLoader
model = MigrationLoader(None).project_state().apps.get_model("annotations.Novelty")
assert model.objects.values().get() == import_module("later_migrations.9999_later").VALUES
"""


@pytest.fixture
def later_version(tmp_path):
    """Runs commands of a version that has one more migration, in another installation."""
    migrations = shutil.copytree(ROOT / "annotations/migrations", tmp_path / "later_migrations")
    last = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.replace("LAST", last))
    (tmp_path / "later.py").write_text(
        "from rfpreview.settings import *\nMIGRATION_MODULES = {'annotations': 'later_migrations'}"
    )
    return partial(on_sqlite, tmp_path / "other", settings="later")


def test_a_later_version_restores_this_ones_archive_and_not_the_reverse(archive, later_version):
    make_topics("Java")
    call_command("backup", archive)
    later_version("restore", archive)
    later_version("backup", archive)
    assert b'"Java 2"' in zipfile.ZipFile(archive).read("tables/annotations.topic.jsonl")
    with pytest.raises(CommandError, match="later version"):
        call_command("restore", archive, overwrite=True)
    assert Topic.objects.get().name == "Java"


def test_a_new_table_is_saved_and_restored_whatever_its_columns(archive, later_version, tmp_path):
    (tmp_path / "other").mkdir()
    later_version("migrate", "--skip-checks")
    later_version("backup", archive)
    assert zipfile.ZipFile(archive).read("tables/annotations.novelty.jsonl")
    later_version("restore", archive, "--overwrite")
    later_version("shell", "--no-imports", "--command", NOVELTY_IS_WHOLE)


def test_people_write_during_a_backup_and_it_holds_one_moment(archive, monkeypatch):
    dump, names = backup._Writer._dump, (f"Topic {number}" for number in range(1000))

    def dump_while_others_work(*arguments):
        elsewhere(lambda: store(make_topics(next(names))[0].name + ".txt"))
        dump(*arguments)

    store("first.txt")
    before = all_rows()
    monkeypatch.setattr(backup._Writer, "_dump", dump_while_others_work)
    call_command("backup", archive)
    assert Document.objects.count() > 10
    call_command("restore", archive, overwrite=True)
    assert all_rows() == before
    assert list(verify.problems()) == []


def test_a_document_deleted_during_a_backup_is_not_saved_without_its_original(archive, monkeypatch):
    copy, _, doomed = backup._Writer._copy, store("kept.txt"), store("doomed.txt")

    def copy_after_deletion(*arguments):
        elsewhere(lambda: uploads.delete([doomed]))
        return copy(*arguments)

    monkeypatch.setattr(backup._Writer, "_copy", copy_after_deletion)
    assert backup.create(archive).faults == []
    call_command("restore", archive, overwrite=True)
    assert Document.objects.get().name == "kept.txt"


def test_a_person_erased_during_a_backup_is_not_in_it(firm, archive, monkeypatch):
    dump, token = backup._Writer._dump, tokens.create(User.objects.get(), "script")
    script = Client(headers={"Authorization": f"Bearer {token}"})
    erasures = [f"/api/v1/people/{Person.objects.get().pk}/?confirm=true"]

    def dump_after_an_erasure(*arguments):
        if erasures:
            elsewhere(lambda: script.delete(erasures.pop()))
        dump(*arguments)

    monkeypatch.setattr(backup._Writer, "_dump", dump_after_an_erasure)
    call_command("backup", archive)
    with zipfile.ZipFile(archive) as saved:
        assert saved.infolist()[0].header_offset == 0  # nothing of the first try lies before it
        everything = b"".join(map(saved.read, saved.infolist()))
    assert b"permit portal" in everything
    assert b"payment services" not in everything and b"Zo\\u00eb" not in everything


def test_a_backup_names_lost_originals_and_saves_the_rest(archive):
    missing, altered = store("missing.txt"), store("altered.txt")
    missing.path.unlink()
    altered.path.write_text("other")
    assert backup.create(archive).faults == [
        "The original of “missing.txt” is missing.",
        "The original of “altered.txt” was saved, but differs from the upload.",
    ]
    for document in (missing, altered):
        document.path.write_text(document.name)
    call_command("restore", archive, overwrite=True)
    assert list(verify.problems()) == []


def test_a_failed_backup_leaves_the_earlier_one(archive, monkeypatch):
    def full_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    call_command("backup", archive)
    earlier = archive.read_bytes()
    monkeypatch.setattr(backup._Writer, "_add", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", archive)
    assert [path.read_bytes() for path in archive.parent.iterdir()] == [earlier]


def test_a_backup_replaces_no_other_kind_of_file(archive):
    archive.write_text("Precious")
    with pytest.raises(CommandError, match="not a backup"):
        call_command("backup", archive)
    assert archive.read_text() == "Precious"


def test_restore_overwrites_only_when_asked_and_then_mends_and_clears_files(archive):
    kept = store("kept.txt")
    call_command("backup", archive)
    later = store("later.txt")
    kept.path.write_text("altered")
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", archive)
    assert later.path.exists() and Document.objects.count() == 2
    call_command("restore", archive, overwrite=True)
    assert kept.path.read_text() == "kept.txt" and not later.path.exists()


def test_an_installation_that_was_only_started_counts_as_empty(archive, settings):
    make_user(Role.ADMIN)
    call_command("backup", archive)
    wipe(settings.DATA_DIR)
    starter.install()
    call_command("restore", archive)
    assert User.objects.count() == 1 and not Topic.objects.exists()


def test_ids_of_deleted_rows_are_not_given_out_again(archive):
    uploads.delete([deleted := store("deleted.txt")])
    call_command("backup", archive)
    call_command("restore", archive, overwrite=True)
    assert store("new.txt").pk > deleted.pk


def test_work_that_was_under_way_starts_again_but_never_beside_a_living_worker(archive):
    store("unread.txt")
    Job.objects.update(status=Job.Status.RUNNING, attempts=1, heartbeat=timezone.now())
    call_command("backup", archive)
    with pytest.raises(CommandError, match="Stop the server"):
        call_command("restore", archive, overwrite=True)
    Job.objects.all().delete()
    call_command("restore", archive, overwrite=True)
    assert Job.objects.get(kind=Job.Kind.ANALYSE).status == Job.Status.WAITING


def in_manifest(**values):
    return lambda path: rewrite(path, backup.MANIFEST, lambda old: json.dumps(json.loads(old) | values))


def in_table(label, change, **options):
    return lambda path: rewrite(path, f"tables/{label}.jsonl", change, **options)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (Path.unlink, "No such file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
        (in_table("documents.document", bytes.upper), "does not match its checksum"),
        (in_table("documents.document", lambda old: old * 2, with_checksum=True), "documents.document cannot be"),
        (in_table("accounts.scope", lambda old: b"", with_checksum=True), "foreign key"),
        (in_manifest(format=2), "later version"),
        (in_manifest(checksums={}), "incomplete"),
    ],
)
def test_a_bad_archive_changes_nothing(archive, settings, damage, cause):
    saved = store("saved.txt")
    call_command("backup", archive)
    uploads.delete([saved])
    store("current.txt")
    before = all_rows(), all_files(settings.DATA_DIR)
    damage(archive)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", archive, overwrite=True)
    assert (all_rows(), all_files(settings.DATA_DIR)) == before


def test_a_damaged_database_file_is_left_alone_and_the_remedy_is_named(archive, tmp_path, capfd):
    call_command("backup", archive)
    (tmp_path / "other").mkdir()
    (database := tmp_path / "other/rfpreview.sqlite3").write_text("Damaged " * 1000)
    with pytest.raises(subprocess.CalledProcessError):
        on_sqlite(tmp_path / "other", "restore", archive, "--overwrite")
    assert "Move the data folder aside" in capfd.readouterr().err
    assert database.read_text().startswith("Damaged")


def test_no_member_is_written_outside_its_folder(archive, settings):
    call_command("backup", archive)
    with zipfile.ZipFile(archive, "a") as opened:
        opened.writestr("originals/../stray", b"")
        checksums = json.loads(opened.read(backup.MANIFEST))["checksums"]
    in_manifest(checksums=checksums | {"originals/../stray": hashlib.sha256().hexdigest()})(archive)
    with pytest.raises(CommandError, match="does not belong"):
        call_command("restore", archive, overwrite=True)
    assert not (settings.DATA_DIR / "stray").exists()
