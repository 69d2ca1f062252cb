"""The vocabulary with which a new installation starts."""

from pathlib import Path

from annotations.topics import files, importing
from classifier import types

FOLDER = Path(__file__).resolve().parent.parent / "starter"


def topics() -> list[types.Topic]:
    return files.Plan(_entries()).topics()


def install() -> None:
    importing.store(_entries())


def _entries() -> list[files.Entry]:
    return [
        entry for path in sorted(FOLDER.glob("*.csv")) for entry in files.read_entries(path.read_bytes(), path.name)
    ]
