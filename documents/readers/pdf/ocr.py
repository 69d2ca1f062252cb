"""Read a scanned page: its words, which way up it lies, its bold lines and its rules."""

from statistics import median

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from documents import memory

from ..blocks import Box
from .engine import draw, open_page
from .graphics import joined
from .model import Page, Rule, Span, area, bounds, overlap
from .recognition import RecognisedLine, recognise

LONGEST_SIDE = 1900  # pixels: about 170 dpi
CONFIDENT = 0.85


def read_scan(document: pdfium.PdfDocument, typed: Page) -> Page | None:
    """What OCR reads on a page beyond its text layer, or None if it finds no words."""
    memory.give_back()  # or each page leaves the heap larger
    number = typed.number
    try:
        with open_page(document, number) as source:
            width, height = source.get_size()
            image = draw(source, round(LONGEST_SIDE * width / max(width, height)))
    except (pdfium.PdfiumError, ValueError, ZeroDivisionError):
        return None
    if min(image.size) < 50:
        return None
    scale = width / image.width
    turns, found = _upright(image)
    if sum(len(item.text) for item in found if item.score > CONFIDENT) < 4:
        return None
    image = image.rotate(90 * turns, expand=True)
    slope = _slope(found)
    page = Page(number, image.width * scale, image.height * scale, turns, scanned=True)
    page.spans = spans_of(found, slope, np.array(image.size) / 2, scale)
    known = [typed.box(bounds([span])) for span in typed.spans]
    page.spans = [span for span in page.spans if not _is_covered(page.box(bounds([span])), known)]
    level = image.convert("L").rotate(float(np.degrees(np.arctan(slope))), Image.Resampling.BILINEAR, fillcolor=255)
    ink = (np.asarray(level) < 170).astype(np.uint8)
    edges = ink - cv2.erode(ink, np.ones((7, 7), np.uint8))  # of a filled area, only the outline is a rule
    page.horizontals, page.verticals = _rules(edges, scale), _rules(np.ascontiguousarray(edges.T), scale)
    _mark_bold(page.spans, ink, scale)
    return page


def _is_covered(box: Box, known: list[Box]) -> bool:
    return sum(overlap(box[1:], other[1:]) for other in known) > area(box[1:]) / 3


def _upright(image: Image.Image) -> tuple[int, list[RecognisedLine]]:
    """Read the page, turning it anticlockwise only if it reads badly as it lies."""
    readings = {0: recognise(image)}
    lying = sum(len(item.text) for item in readings[0] if is_level(item))
    sideways = lying * 2 < sum(len(item.text) for item in readings[0])
    for turns in (1, 3) if sideways else (2,):
        if not any(_confidence(found) > CONFIDENT for found in readings.values()):
            readings[turns] = recognise(image.rotate(90 * turns, expand=True))
    return max(readings.items(), key=lambda item: _confidence(item[1]) * sum(len(one.text) for one in item[1]))


def is_level(item: RecognisedLine) -> bool:
    width, height = np.ptp(item.corners, axis=0)
    return bool(width > height)


def _confidence(found: list[RecognisedLine]) -> float:
    total = sum(len(item.text) for item in found)
    return sum(item.score * len(item.text) for item in found if is_level(item)) / max(total, 1)


def _slope(found: list[RecognisedLine]) -> float:
    runs = [item.corners[1] - item.corners[0] for item in found if len(item.text) > 30]
    return float(median([rise / run for run, rise in runs if run > 0] or [0.0]))


def spans_of(found: list[RecognisedLine], slope: float, centre: np.ndarray, scale: float) -> list[Span]:
    spans: list[Span] = []
    for text, corners, score in found:
        if score < 0.5:
            continue
        points = (((corners - centre) @ np.array([[1, -slope], [slope, 1]]) + centre) * scale).tolist()
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = points
        size = max((y2 + y3 - y0 - y1) / 2 * 0.8, 1.0)
        left, right = min(x0, x3), max(x1, x2)
        first_word = (right - left) * (len(text.split()[0]) + 1) / len(text)
        middle = (y0 + y1 + y2 + y3) / 4
        spans.append(Span(text, left, right, middle, size, first_word=first_word, order=len(spans), scanned=True))
    # A box's height varies with the letters in it, so only a marked difference counts as another size.
    usual = median([span.size for span in spans if len(span.text) > 30] or [span.size for span in spans])
    for span in spans:
        span.size = round(span.size if span.size > 1.45 * usual else usual)
        span.baseline += 0.3 * span.size
    return spans


def _mark_bold(spans: list[Span], ink: np.ndarray, scale: float) -> None:
    """Bold lines have thicker strokes than most."""
    widths = []
    for span in spans:
        left, top, right, bottom = (max(round(edge / scale), 0) for edge in bounds([span]))
        crop = ink[top:bottom, left:right]
        widths.append(int(crop.sum()) / max(int((crop[:, 1:] > crop[:, :-1]).sum()), 1))
    usual = median(widths or [0.0])
    for span, width in zip(spans, widths, strict=True):
        span.bold = span.starts_bold = width > 1.3 * usual


def _rules(ink: np.ndarray, scale: float) -> list[Rule]:
    """Long, thin runs of ink along the rows of an image."""
    strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, round(16 / scale) | 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(strokes)[2][1:, :4] * scale
    return joined([(y + height / 2, x, x + width) for x, y, width, height in boxes.tolist() if height < 4])
