"""The layout of the Whoosh index, and reading it.

Whoosh handles each posting in Python, so with an entry per paragraph a common word takes seconds in a large archive.
Here an entry is a whole document, and a posting holds all the places of its word as one packed array:

    segment id (37 bits) | words in that segment (10 bits) | which of them this is (16 bits)
"""

import errno
import logging
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.conf import settings
from whoosh import fields
from whoosh.codec.base import Segment
from whoosh.filedb.filestore import FileStorage
from whoosh.index import FileIndex
from whoosh.reading import IndexReader

from annotations.search.syntax import terms
from documents.storage import is_disk_full

logger = logging.getLogger(__name__)

OFFSET_BITS, LENGTH_BITS = 16, 10
MOST_OFFSET, MOST_LENGTH = 2**OFFSET_BITS - 2, 2**LENGTH_BITS - 1
PLACE = np.dtype("<i8")
LAYOUT = 1  # raise it when this module, or `syntax.terms`, changes what is stored
# An index under another name is rebuilt. The sample makes that happen when the stemmer changes.
NAME = f"v{LAYOUT}x{zlib.crc32(repr(terms('Migrations analyses réseaux التقارير C++ .NET')).encode()):x}"


class Places(fields.TEXT):
    """Takes a document as (segment id, text) pairs."""

    def index(self, value: Iterable[tuple[int, str]], **options: object) -> Iterator[tuple[bytes, int, float, bytes]]:
        places = defaultdict(list)
        for segment, text in value:
            found = terms(text)
            base = (segment << LENGTH_BITS | min(len(found), MOST_LENGTH)) << OFFSET_BITS
            for offset, term in enumerate(found):
                places[term].append(base + min(offset, MOST_OFFSET))
        for term, own in places.items():
            yield term.encode(), len(own), len(own), np.array(own, PLACE).tobytes()


SCHEMA = fields.Schema(document=fields.STORED(), stamp=fields.STORED(), text=Places())


class UnusableError(Exception):
    """The index is missing, damaged or of another layout."""


def folder() -> Path:
    return settings.DATA_DIR / "index"


def damage_marker() -> Path:
    return folder() / "damaged"


def open_index() -> FileIndex:
    # With mmap, Whoosh copies each whole file into memory as it opens it.
    return FileStorage(str(folder()), supports_mmap=False).open_index(NAME)


def size_of(file: Segment) -> int:
    return (folder() / file.make_filename(".seg")).stat().st_size


@contextmanager
def reading() -> Iterator["Reader"]:
    """Use no database inside: any fault here is put down to the index."""
    if damage_marker().exists() or not any(folder().glob(f"_{NAME}_*.toc")):
        raise UnusableError
    try:
        with open_index().reader() as reader:
            yield Reader(reader)
    except Exception as error:  # damaged bytes surface as whatever pickle, zlib or struct makes of them
        if is_lack_of_room(error):
            raise
        logger.warning("The search index is damaged (%r) and will be rebuilt.", error)
        with suppress(OSError):
            damage_marker().touch()
        raise UnusableError from error


def is_lack_of_room(error: Exception) -> bool:
    """A fault of the machine, which rebuilding the index would only make worse."""
    return is_disk_full(error) or getattr(error, "errno", None) in (errno.EMFILE, errno.ENFILE)


class Entry(NamedTuple):
    document: int
    stamp: str
    number: int  # Whoosh's own


class Reader:
    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader
        self._parts = [(part, _documents_in(part)) for part, _ in reader.leaf_readers() if part.doc_count_all()]
        self.documents = {document for _, documents in self._parts for document in documents}

    def files(self) -> Iterator[tuple[int, list[Entry]]]:
        """The size in bytes and the entries of each file of the index."""
        for part, base in self._reader.leaf_readers():
            if entries := [Entry(stored["document"], stored["stamp"], base + n) for n, stored in part.iter_docs()]:
                yield size_of(part.segment()), entries

    def frequency(self, term: str) -> float:
        return sum(part.frequency("text", term) for part, _ in self._parts)

    def places(self, term: str, documents: Collection[int]) -> np.ndarray:
        """Every place of a term in these documents, in rising order."""
        packed = []
        for part, ids in self._parts:
            if ("text", term) in part:
                postings = part.postings("text", term)
                while postings.is_active():
                    if ids[postings.id()] in documents:
                        packed.append(postings.value())
                    postings.next()
        return np.sort(np.frombuffer(b"".join(packed), PLACE), kind="stable")


_known_parts: dict[str, list[int]] = {}


def _documents_in(part: IndexReader) -> list[int]:
    """The document ids in one file of the index. A file never changes: a deletion replaces it."""
    name = part.segment().segment_id()
    if (ids := _known_parts.get(name)) is None:
        if len(_known_parts) > 1000:
            _known_parts.clear()
        ids = _known_parts[name] = [part.stored_fields(n)["document"] for n in range(part.doc_count_all())]
    return ids
