"""Lines of a column or a cell."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from ..labels import BULLET, NUMBER, YEAR
from .model import Page, Span

TAB = 1.8  # a gap of this many times the type size was typed as one


@dataclass(slots=True)
class Line(Span):
    page: Page | None = None
    start: float = 0.0  # of its column
    margin: float = 0.0  # where its column ends
    bullet: bool = False
    numbered: bool = False
    hanging: float = 0.0  # where the text begins after a tab, if it has one


def make_line(row: list[Span], page: Page) -> Line:
    row = _without_overprint(row)
    first, main = row[0], max(row, key=lambda span: len(span.text))
    gaps = [b.left - a.right for a, b in pairwise(row)]
    # Justified text has wide gaps too, but all alike.
    justified = len(gaps) > 2 and max(gaps[1:]) - min(gaps[1:]) < 1 and main.text.count(" ") < 2
    text, hanging = first.text, 0.0
    for gap, span in zip(gaps, row[1:], strict=True):
        is_label = span is row[1] and (len(text) < 3 or NUMBER.fullmatch(text.rstrip(".")) or NUMBER.fullmatch(text))
        differs = (span.size, span.bold, span.coloured) != (first.size, first.bold, first.coloured)
        is_tab = gap > main.size * (0.4 if is_label else 1e9 if justified else 1.0 if differs else TAB)
        text += ("\t" if is_tab else " " if gap > 0.1 * main.size or gap < -1 else "") + span.text
        hanging = hanging or (span.left if is_tab else 0.0)
    worded = [span for span in row if len(span.text) > 3] or [main]
    number = NUMBER.match(text)
    return Line(
        text,
        first.left,
        max(span.right for span in row),
        main.baseline,
        main.size,
        bold=all(span.bold for span in worded),
        starts_bold=worded[0].starts_bold,
        first_word=first.first_word,
        coloured=all(span.coloured for span in worded),
        spaced=row[-1].spaced,
        tag=main.tag,
        page=page,
        bullet=bool(BULLET.match(text)),
        numbered=bool(number and not number["division"]),
        hanging=hanging,
    )


def split_side_heading(row: list[Span]) -> list[list[Span]]:
    """A heading may stand in the margin, level with the first line under it, as in many CVs."""
    first = row[0]
    if len(row) < 2 or not 4 < len(first.text) < 40 or not re.fullmatch(r"[^\W\d_][^\d:@,]*", first.text):
        return [row]
    rest = max(row[1:], key=lambda span: len(span.text))
    capitals = first.text.isupper() and (first.bold > rest.bold or first.size != rest.size)
    stands_out = capitals or first.size > 1.14 * rest.size or first.coloured > rest.coloured
    in_margin = first.right + first.size < row[1].left < first.left + 16 * first.size
    return [[first], row[1:]] if stands_out and in_margin and not YEAR.search(rest.text) else [row]


def _without_overprint(row: list[Span]) -> list[Span]:
    """Some programs make bold by printing the same words again, slightly shifted."""
    kept = row[:1]
    for span in row[1:]:
        if span.right < kept[-1].right + 1.5 and span.text in kept[-1].text:
            kept[-1].bold = kept[-1].bold or span.text == kept[-1].text
        else:
            kept.append(span)
    return kept


def set_margins(lines: list[Line], usual: float = 0.0) -> None:
    """Tell lines where their column begins and ends. `usual` is where the document's full lines end."""
    start, ends = min(line.left for line in lines), sorted((line.right for line in lines), reverse=True)
    # A few lines may stick out, such as a long address or a wide form.
    crowded = next((end for end, third in zip(ends, ends[2:], strict=False) if end - third < 8), ends[0])
    margin = crowded if ends[0] - crowded < 60 else ends[0]
    for line in lines:
        line.start, line.margin = start, max(margin, usual)


def body_size(pages: list[Page]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for span in page.spans:
            sizes[span.size] += len(span.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)
