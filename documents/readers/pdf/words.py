"""A page's words, with their positions and type, gathered into spans."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from .frame import Frame
from .model import Rule, Span
from .tags import Tags

# PDFium marks a hyphen at the end of a line, and puts no line break after it.
HYPHEN = "\x02"
WORD = re.compile(r"[^\s\x02]+\x02?")
BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b|[-,]bd?i?$", re.IGNORECASE)
SYMBOLS = re.compile(rb"dings|dingbat|awesome|icons", re.IGNORECASE)
WIDEST_SPACE = 0.8  # of the type size

# As a plain address, a text object can key a dictionary.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, pdfium.FPDF_TEXTPAGE, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Look(NamedTuple):
    size: float
    bold: bool
    symbol: bool
    turns: int | None  # that would make it upright; None for slanted text, such as a watermark
    tag: int
    level: int


class Word(NamedTuple):
    text: str
    x: float  # of its origin, in PDF coordinates
    y: float
    end: tuple[float, float, float, float]  # the box of its last letter
    look: Look


def read_words(textpage: Any, tags: Tags) -> list[Word]:
    looks: dict[int, Look] = {}
    fonts: dict[int, tuple[bool, bool]] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    origin, loose_box = pdfium.FPDFText_GetCharOrigin, pdfium.FPDFText_GetLooseCharBox
    words = []
    for match in WORD.finditer(_characters(textpage)):
        start, end = match.span()
        address = _object_at(textpage, start)
        if not address:
            continue
        origin(textpage, start, x, y)
        loose_box(textpage, end - 1, box)
        look = looks.get(address)
        if look is None:
            look = looks[address] = _look(textpage, start, address, fonts, tags)
        words.append(Word(match[0], x.value, y.value, (box.left, box.bottom, box.right, box.top), look))
    return words


def _characters(textpage: Any) -> str:
    """The page's text, with one character for each of PDFium's indexes."""
    count = max(pdfium.FPDFText_CountChars(textpage), 0)
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(textpage, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
    if written != count or len(text) != count:
        text = "".join(chr(min(pdfium.FPDFText_GetUnicode(textpage, index), 0x10FFFF)) for index in range(count))
    return text.replace("\ufffe", HYPHEN)


def _look(textpage: Any, index: int, address: int, fonts: dict[int, tuple[bool, bool]], tags: Tags) -> Look:
    item = ctypes.cast(address, pdfium.FPDF_PAGEOBJECT)
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(textpage, index, matrix)
    stated = pdfium.FPDFText_GetFontSize(textpage, index)
    size = abs(stated) * math.hypot(matrix.c, matrix.d)
    quarters = math.atan2(matrix.b * stated, matrix.a * stated) / (math.pi / 2)
    turns = round(quarters) % 4 if math.isfinite(quarters) and abs(quarters - round(quarters)) < 0.1 else None
    font = pdfium.FPDFTextObj_GetFont(item)
    key = ctypes.addressof(font.contents) if font else 0
    if key not in fonts:
        name = ctypes.create_string_buffer(256)
        pdfium.FPDFFont_GetBaseFontName(font, name, len(name))
        fonts[key] = bool(BOLD.search(name.value)), bool(SYMBOLS.search(name.value))
    bold, symbol = fonts[key]
    bold = bold or pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    tag, level = tags.get(pdfium.FPDFPageObj_GetMarkedContentID(item), (0, 0)) if tags else (0, 0)
    return Look(round(size, 1) if 1 <= size < 1000 else 10.0, bold, symbol, turns, tag, level)


def main_direction(words: list[Word]) -> int | None:
    counts = Counter(word.look.turns for word in words)
    counts.pop(None, None)
    return counts.most_common(1)[0][0] if counts else None


def make_spans(words: list[Word], frame: Frame, verticals: list[Rule]) -> list[Span]:
    spans = list(_upright([word for word in words if word.look.turns == frame.turns], frame, verticals))
    spans += _turned([word for word in words if word.look.turns != frame.turns], frame)
    spans = [span for span in spans if -20 < span.left < frame.width and 0 < span.baseline < frame.height + span.size]
    spans = list({(span.text, round(span.left / 2), round(span.baseline / 2)): span for span in spans}.values())
    for order, span in enumerate(spans):
        span.order = order
    return spans


def _upright(words: list[Word], frame: Frame, verticals: list[Rule]) -> Iterator[Span]:
    a, b, c, d, e, f = frame.matrix
    edge, sign = ((2, 1), (3, 1), (0, -1), (1, -1))[frame.turns]
    walls: dict[int, list[Rule]] = {}
    for rule in verticals:
        walls.setdefault(int(rule[0]), []).append(rule)
    span, longest = None, 0
    for text, x, y, end, look in words:
        left, baseline, right = a * x + c * y + e, b * x + d * y + f, sign * end[edge] + e
        if not abs(left) + abs(baseline) + abs(right) < 1e6:
            continue
        if look.symbol and len(text) == 1:
            text = "\uf0b7"
        if (
            span
            and abs(baseline - span.baseline) < 0.5 * span.size
            and -0.5 * look.size < left - span.right < WIDEST_SPACE * look.size
            and not (walls and _is_walled(walls, span.right, left, span.middle))
        ):
            span.text += " " + text
            span.right = right
            if look.bold != span.bold and text[0].isalpha():
                span.bold = look.bold and not longest
            if look.size != span.size and len(text) > longest:
                span.size, span.baseline = look.size, baseline
            if not longest:
                span.starts_bold, span.tag, span.level = look.bold, look.tag, look.level
        else:
            if span:
                yield span
            width = max(right - left, 0)
            span = Span(text, left, left + width, baseline, look.size, look.bold, look.bold, width, 0, *look[4:])
            longest = 0
        if len(text) > longest and len(text) > 1 and text[-1] not in ".)":
            longest = len(text)
    if span:
        yield span


def _is_walled(walls: dict[int, list[Rule]], left: float, right: float, y: float) -> bool:
    return any(top < y < bottom for x in range(int(left), int(right) + 1) for _, top, bottom in walls.get(x, ()))


def _turned(words: list[Word], frame: Frame) -> list[Span]:
    """Text that runs another way, such as a narrow column's heading, is placed where it begins."""
    spans: list[Span] = []
    previous = None
    for word in words:
        size = word.look.size
        if word.look.turns is None and size > 20:
            continue  # a watermark
        if previous and previous.look == word.look and math.dist(previous.end[:2], (word.x, word.y)) < 3 * size:
            spans[-1].text += " " + word.text
        else:
            left, top, right, bottom = frame.rect(*word.end)
            spans.append(Span(word.text, left, right, (top + bottom) / 2, size, word.look.bold))
        previous = word
    return spans
