"""Drawing a PDF's pages for the browser. Nothing is kept, so erasure has no copy to find."""

import threading
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakValueDictionary

from documents import originals, readers
from documents.aside import Aside
from documents.models import Document

DRAWING = Aside(processes=2, most_seconds=60, with_django=False)


@dataclass
class _Queue:
    """The requests for one file's pages. They take turns, which leaves a process for other files."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    drawn: dict[int, bytes] = field(default_factory=dict)


_queues: WeakValueDictionary[UUID | None, _Queue] = WeakValueDictionary()  # each goes with its last request
_joining = threading.Lock()


def png_of(document: Document, page: int) -> bytes:
    """Requests that wait for the same page get the same drawing."""
    with _joining:
        queue = _queues.setdefault(document.file, _Queue())
    with queue.turn:
        if page not in queue.drawn:
            queue.drawn = {page: _draw(document, page)}
        return queue.drawn[page]


def _draw(document: Document, page: int) -> bytes:
    try:
        with originals.on_disk(document) as path:
            return DRAWING.run(readers.render_page, path, page)
    except BrokenProcessPool as error:
        raise readers.UnreadableError(f"Page {page} cannot be drawn, or takes too long.") from error
