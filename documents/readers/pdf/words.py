"""A page's words, with their positions and type, gathered into spans."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from .frame import Frame
from .graphics import fill_of
from .model import UNTAGGED, Rule, Span, Tag
from .tags import Tags

# PDFium marks a hyphen at the end of a line, and puts no line break after it.
HYPHEN = "\x02"
WORD = re.compile(r"[^\s\x02]+\x02?")
BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b|[-,]bd?i?$", re.IGNORECASE)
SYMBOLS = re.compile(rb"dings|dingbat", re.IGNORECASE)
ICONS = re.compile(rb"awesome|icons", re.IGNORECASE)
ICON = re.compile("[\ue000-\uefff\uf100-\uf8ff]")  # private characters, less those of Symbol and Wingdings
LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d] ){3}[^\W\d](?!\S)")
FAR = 1e6  # points; only a damaged file puts text there
WIDEST_SPACE = 0.8  # of the type size

# As a plain address, a text object can key a dictionary.
_object_at = ctypes.CFUNCTYPE(ctypes.c_void_p, pdfium.FPDF_TEXTPAGE, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Look(NamedTuple):
    size: float
    bold: bool
    coloured: bool
    symbol: bool
    icon: bool
    turns: int | None  # that would make it upright; None for slanted text, such as a watermark
    tag: Tag


class Word(NamedTuple):
    text: str
    x: float  # of its origin, in PDF coordinates
    y: float
    end: tuple[float, float, float, float]  # the box of its last letter
    look: Look
    spaced: bool  # it ends a line with a typed space


def read_words(textpage: Any, tags: Tags) -> list[Word]:
    looks: dict[int, Look] = {}
    fonts: dict[int, tuple[bool, ...]] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    origin, loose_box = pdfium.FPDFText_GetCharOrigin, pdfium.FPDFText_GetLooseCharBox
    words = []
    text = _characters(textpage)
    for match in WORD.finditer(text):
        start, end = match.span()
        address = _object_at(textpage, start)
        if not address:
            continue
        origin(textpage, start, x, y)
        loose_box(textpage, end - 1, box)
        look = looks.get(address)
        if look is None:
            look = looks[address] = _look(textpage, start, address, fonts, tags)
        if not abs(x.value) + abs(y.value) < FAR:  # written so as to catch NaN too
            continue
        last = box.left, box.bottom, box.right, box.top
        if not abs(box.right - box.left) + abs(box.top - box.bottom) + abs(box.left + box.top) < FAR:
            last = x.value, y.value, x.value, y.value
        if end - start > 1 or not (look.icon or ICON.match(match[0])):
            spaced = text[end : end + 2] in (" \r", " ", "  ")
            words.append(Word(match[0], x.value, y.value, last, look, spaced))
    return _without_letter_spacing(words) if LETTER_SPACED.search(text) else words


def _without_letter_spacing(words: list[Word]) -> list[Word]:
    """Mend "J A N E   D O E": among single letters, only a gap wider than the usual one parts words."""
    mended: list[Word] = []
    for (short, *_), group in groupby(words, lambda w: (len(w.text) < 3, round(w.y), w.look.size, w.look.turns)):
        run = list(group)
        gaps = [b.x - a.end[2] for a, b in pairwise(run)]
        letters = [word.text for word in run if len(word.text) == 1 and word.text.isalpha()]
        usual = median_low(gaps) if gaps else 0.0
        if not short or len(letters) < max(4, len(run) / 2) or len(set(letters)) < 3 or usual > run[0].look.size:
            mended += run
            continue
        mended.append(run[0])
        for gap, word in zip(gaps, run[1:], strict=True):
            last = mended[-1]
            if gap < usual + 0.17 * word.look.size:
                mended[-1] = last._replace(text=last.text + word.text, end=word.end)
            else:
                mended.append(word._replace(x=word.x - usual))
    return mended


def _characters(textpage: Any) -> str:
    """The page's text, with one character for each of PDFium's indexes."""
    count = max(pdfium.FPDFText_CountChars(textpage), 0)
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = pdfium.FPDFText_GetText(textpage, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
    if written != count or len(text) != count:
        text = "".join(chr(min(pdfium.FPDFText_GetUnicode(textpage, index), 0x10FFFF)) for index in range(count))
    # A soft hyphen that is drawn is a hyphen like any other.
    return text.replace("\ufffe", HYPHEN).replace("\xad", "-")


def _look(textpage: Any, index: int, address: int, fonts: dict[int, tuple[bool, ...]], tags: Tags) -> Look:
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
        fonts[key] = tuple(bool(kind.search(name.value)) for kind in (BOLD, SYMBOLS, ICONS))
    bold, symbol, icon = fonts[key]
    coloured, clear = fill_of(item)
    # Where a font has no bold, Word strokes the letters; browsers draw them as shapes, over clear text.
    bold = bold or clear or pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    tag = tags.get(pdfium.FPDFPageObj_GetMarkedContentID(item), UNTAGGED) if tags else UNTAGGED
    return Look(round(size, 1) if 1 <= size < 1000 else 10.0, bold, coloured, symbol, icon, turns, tag)


def main_direction(words: list[Word]) -> int | None:
    counts = Counter(word.look.turns for word in words)
    counts.pop(None, None)
    return counts.most_common(1)[0][0] if counts else None


def make_spans(words: list[Word], frame: Frame, verticals: list[Rule]) -> list[Span]:
    spans = list(_upright([word for word in words if word.look.turns == frame.turns], frame, verticals))
    spans += _turned([word for word in words if word.look.turns != frame.turns], frame)
    spans = [span for span in spans if -20 < span.left < frame.width and 0 < span.baseline < frame.height + span.size]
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
    for text, x, y, end, look, spaced in words:
        left, baseline, right = a * x + c * y + e, b * x + d * y + f, sign * end[edge] + e
        if len(text) == 1 and (look.symbol or text < " " or "\x7f" <= text <= "\x9f"):
            text = "\uf0b7"
        if (
            span
            and abs(baseline - span.baseline) < 0.5 * span.size
            and -0.5 * look.size < left - span.right < WIDEST_SPACE * look.size
            and look.tag.cell == span.tag.cell
            and not (walls and _is_walled(walls, span.right, left, span.middle))
        ):
            span.text += " " + text
            span.right, span.spaced = right, spaced
            span.coloured = look.coloured and (span.coloured or not longest)
            if look.bold != span.bold and text[0].isalpha():
                span.bold = look.bold and not longest
            if look.size != span.size and len(text) > longest:
                span.size, span.baseline = look.size, baseline
            if not longest:
                span.starts_bold, span.tag = look.bold, look.tag
        else:
            if span:
                yield span
            width = max(right - left, 0)
            span = Span(text, left, left + width, baseline, look.size, look.bold, look.bold, width)
            span.coloured, span.spaced, span.tag = look.coloured, spaced, look.tag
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
