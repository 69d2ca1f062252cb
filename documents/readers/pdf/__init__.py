"""PDF: pages give words, words give spans, spans give columns, tables and paragraphs."""

from collections.abc import Callable, MutableMapping
from heapq import merge
from pathlib import Path

from pypdfium2 import PdfDocument

from ..archives import DAMAGED
from ..blocks import Reading, UnreadableError, UnreadPart
from ..drafts import tidy
from ..outline import outline
from .engine import LOCK, embedded_files, open_pdf, refuse_wrapper
from .layout import lay_out
from .model import Page
from .pages import read_page
from .pictures import judge_pictures
from .remembering import recall, remembered


def read_pdf(
    path: Path, *, ocr: bool, progress: Callable[[int, int], None], recognised: MutableMapping[str, str]
) -> Reading:
    with open_pdf(path) as document:
        pages, scans = _read_pages(document, ocr, progress, recognised)
        if ocr:
            _read_pictures(document, pages, progress, recognised)
        embedded = [UnreadPart("an embedded file", place=f"named “{tidy(name)}”") for name in embedded_files(document)]
    # Scans are laid out apart, so that the pages that have text give the same segments with OCR as without.
    scanned = {scan.number for scan in scans}
    drafts = list(merge(lay_out(pages), lay_out(scans), key=lambda draft: draft.page or 0))
    unread_pages = [page.number for page in pages if page.unread and page.number not in scanned]
    if not (drafts or unread_pages):
        raise UnreadableError("Every page of the PDF is blank. Download or save it again.")
    unread = sorted({UnreadPart(patch.shows.value, page.number) for page in pages for patch in page.patches})
    needs_ocr = not ocr and any(page.needs_ocr for page in pages)
    return Reading(outline(drafts), len(pages), unread_pages, unread + embedded, needs_ocr)


def _read_pages(
    document: PdfDocument, ocr: bool, progress: Callable[[int, int], None], recognised: MutableMapping[str, str]
) -> tuple[list[Page], list[Page]]:
    """Each page as far as it is typed, and what OCR finds on the scanned ones."""
    with LOCK:
        count = len(document)
    pages, scans = [], []
    for number in range(1, count + 1):
        kept = recall(recognised, f"typed {number}")
        page = kept or read_page(document, number)
        pages.append(page)
        if ocr and page.unread:
            scans.append(_scan(document, page, recognised))
        if not kept:
            progress(number, count)
    if count == 1:
        refuse_wrapper(document, " ".join(span.text for span in pages[0].spans))
    if all(page.damaged for page in pages):
        raise UnreadableError(DAMAGED)
    judge_pictures(document, pages)
    return pages, [scan for scan in scans if scan]


def _scan(document: PdfDocument, page: Page, recognised: MutableMapping[str, str]) -> Page | None:
    from .ocr import read_scan

    remembered(recognised, f"typed {page.number}", lambda: page)  # to tell a scan from a blank page takes drawing it
    return remembered(recognised, f"scan {page.number}", lambda: read_scan(document, page))


def _read_pictures(
    document: PdfDocument, pages: list[Page], progress: Callable[[int, int], None], recognised: MutableMapping[str, str]
) -> None:
    """Words in pictures are added to the pages that they are on."""
    waiting = [page for page in pages if page.needs_ocr and not page.unread]
    for done, page in enumerate(waiting, 1):
        from .pictured_text import read_patches

        read_patches(document, page, recognised)
        progress(done, len(waiting))
