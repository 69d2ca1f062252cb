"""What a page draws besides text: rules, drawn bullets and pictures."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from .frame import Frame
from .model import Rect, Rule

THIN = 2.5  # points
MOST_SEGMENTS = 2000


@dataclass(slots=True)
class Graphics:
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    dots: list[Rect] = field(default_factory=list)
    pictured: float = 0.0  # the share of the page that pictures cover
    curves: int = 0  # segments of shapes that may be letters drawn as outlines

    def add_rule(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        if bottom - top <= THIN < right - left:
            self.horizontals.append(((top + bottom) / 2, left, right))
        elif right - left <= THIN < bottom - top:
            self.verticals.append(((left + right) / 2, top, bottom))


def read_graphics(page: Any, frame: Frame) -> Graphics:
    graphics = Graphics()
    edges = [ctypes.c_float() for _ in range(4)]
    items = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    for item, kind, matrix in _flattened(items, PdfMatrix(*frame.matrix)):
        pdfium.FPDFPageObj_GetBounds(item, *edges)
        left, top, right, bottom = rect = matrix.on_rect(*(edge.value for edge in edges))
        width, height = right - left, bottom - top
        if not abs(left) + abs(top) + width + height < 1e5:
            continue
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            graphics.pictured += width * height / (frame.width * frame.height)
        elif min(width, height) <= THIN < max(width, height) / 1.5:
            graphics.add_rule(rect)
        elif 2 < width < 7 and abs(width - height) < 0.5 and not fill_of(item)[0]:
            graphics.dots.append(rect)
        elif width > THIN:
            _trace(item, matrix, graphics)
    graphics.horizontals, graphics.verticals = joined(graphics.horizontals), joined(graphics.verticals)
    return graphics


def fill_of(item: Any) -> tuple[bool, bool]:
    """Whether an object is filled with a colour, as opposed to a grey, and whether it is fully transparent."""
    red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
    known = pdfium.FPDFPageObj_GetFillColor(item, red, green, blue, alpha)
    parts = red.value, green.value, blue.value
    return max(parts) - min(parts) > 50, bool(known) and not alpha.value


def _flattened(items: Iterator[Any], matrix: PdfMatrix) -> Iterator[tuple[Any, int, PdfMatrix]]:
    for item in items:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            inner = (pdfium.FPDFFormObj_GetObject(item, i) for i in range(pdfium.FPDFFormObj_CountObjects(item)))
            yield from _flattened(inner, _matrix(item).multiply(matrix))
        elif kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):
            yield item, kind, matrix


def _matrix(item: Any) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, raw)
    return PdfMatrix.from_raw(raw)


def _trace(path: Any, outer: PdfMatrix, graphics: Graphics) -> None:
    """Find rules in a larger shape: the straight sides of a stroked one, or the thin pieces of a filled one."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    count = pdfium.FPDFPath_CountSegments(path)
    if count > 8 and not stroke.value:
        graphics.curves += count
    if count > MOST_SEGMENTS or (count <= 5 and not stroke.value):
        return
    for points in _outlines(path, count, _matrix(path).multiply(outer)):
        for piece in pairwise(points) if stroke.value else [points]:
            xs, ys = zip(*piece, strict=True)
            graphics.add_rule((min(xs), min(ys), max(xs), max(ys)))


def _outlines(path: Any, count: int, matrix: PdfMatrix) -> list[list[tuple[float, float]]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    outlines: list[list[tuple[float, float]]] = []
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines


def joined(rules: list[Rule]) -> list[Rule]:
    """Rules that continue one another become one."""
    at, snapped = -1e9, []
    for position, start, end in sorted(rules):
        at = at if position - at < 1.5 else position
        snapped.append((at, start, end))
    joined: list[Rule] = []
    for at, start, end in sorted(snapped):
        if joined and joined[-1][0] == at and start <= joined[-1][2] + 3:
            joined[-1] = at, joined[-1][1], max(end, joined[-1][2])
        else:
            joined.append((at, start, end))
    return [rule for rule in joined if rule[2] - rule[1] > 7]
