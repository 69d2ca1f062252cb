"""PDF: pages give words, words give spans, spans give columns, tables and paragraphs."""

from collections.abc import Callable
from heapq import merge
from pathlib import Path

from ..blocks import Reading
from ..outline import outline
from .engine import LOCK, open_pdf
from .layout import lay_out
from .pages import read_page


def read_pdf(path: Path, *, ocr: bool, progress: Callable[[int, int], None]) -> Reading:
    with open_pdf(path) as document:
        with LOCK:
            count = len(document)
        pages = []
        for number in range(1, count + 1):
            pages.append(read_page(document, number))
            progress(number, count)
    drafts = merge(lay_out(pages), key=lambda draft: draft.page or 0)
    return Reading(outline(list(drafts)), count, [page.number for page in pages if page.unread])
