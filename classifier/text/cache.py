"""What was computed from a text, kept on disk under the text's hash and shared between processes."""

import hashlib
import logging
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from more_itertools import chunked

logger = logging.getLogger(__name__)
T = TypeVar("T")

CHUNK = 1000  # texts computed between saves, so that an interrupted job keeps its work
IN_MEMORY = 10_000  # texts
SETUP = """
    PRAGMA secure_delete = ON;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS results (hash BLOB, kind TEXT, value BLOB, checksum BLOB, PRIMARY KEY (hash, kind));
"""
SELECT = "SELECT value, checksum FROM results WHERE hash = ? AND kind = ?"


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def _key(text: str) -> bytes:
    return _digest(text.encode(errors="replace"))


def well_formed(text: str) -> str:
    """Half a surrogate pair, which broken files and JSON can hold, would stop the tokenizers."""
    return text.encode(errors="replace").decode()


class TextCache:
    """Without a path, the most recent results are kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._memory: OrderedDict[str, dict[str, bytes]] = OrderedDict()

    def get(self, kind: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
        """The value for each text, computing and keeping those that are missing."""
        distinct = list(dict.fromkeys(texts))
        found = self._read(kind, distinct)
        missing = [text for text in distinct if text not in found]
        for chunk in chunked(missing, CHUNK):
            values = compute([well_formed(text) for text in chunk])
            computed = dict(zip(chunk, values, strict=True))
            self._write(kind, computed)
            found.update(computed)
        return [found[text] for text in texts]

    def forget(self, texts: Iterable[str]) -> None:
        texts = list(texts)
        for text in texts:
            self._memory.pop(text, None)
        if self.path and self.path.exists():
            keys = [(_key(text),) for text in texts]
            self._transact(self.path, lambda db: db.executemany("DELETE FROM results WHERE hash = ?", keys))

    def keep_only(self, texts: Iterable[str]) -> None:
        if not self.path or not self.path.exists():
            return
        # Listed first, so that what other processes add meanwhile stays.
        cached = self._transact(self.path, lambda db: db.execute("SELECT DISTINCT hash FROM results").fetchall())
        others = set(cached or ()) - {(_key(text),) for text in texts}
        self._transact(self.path, lambda db: db.executemany("DELETE FROM results WHERE hash = ?", others))

    def _read(self, kind: str, texts: list[str]) -> dict[str, bytes]:
        if not self.path:
            return {text: self._memory[text][kind] for text in texts if kind in self._memory.get(text, ())}

        def read(db: sqlite3.Connection) -> dict[str, bytes]:
            found = {}
            for text in texts:
                for value, checksum in db.execute(SELECT, (_key(text), kind)):
                    if _digest(value) == checksum:
                        found[text] = value
            return found

        return self._if_possible(self.path, read) or {}

    def _write(self, kind: str, values: dict[str, bytes]) -> None:
        if not self.path:
            for text, value in values.items():
                self._memory.setdefault(text, {})[kind] = value
            while len(self._memory) > IN_MEMORY:
                self._memory.popitem(last=False)
            return
        rows = [(_key(text), kind, value, _digest(value)) for text, value in values.items()]
        self._if_possible(self.path, lambda db: db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", rows))

    def _if_possible(self, path: Path, action: Callable[[sqlite3.Connection], T]) -> T | None:
        """A busy, full or read-only cache costs time, but fails no job."""
        try:
            return self._transact(path, action)
        except (sqlite3.Error, OSError) as error:
            logger.warning("Working without the cache %s: %s", path, error)
            return None

    def _transact(self, path: Path, action: Callable[[sqlite3.Connection], T]) -> T | None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # A connection per use survives forks, threads and another process replacing the file.
            with closing(sqlite3.connect(path, timeout=20)) as db, db:
                db.executescript(SETUP)
                return action(db)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            logger.warning("The cache %s is damaged (%s) and will be rebuilt.", path, error)
            path.unlink(missing_ok=True)
            return None
