"""Running headers and footers, page numbers and margin line numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from .model import Page, Span, rows_of

EDGE = 0.16  # of the page's height
MOST_ROWS = 10
NEARBY = 4  # pages
PAGE_NUMBER = re.compile(
    r"[-–— |]*(?:page\W{0,3})?(?:\d{1,3}|[ivx]{1,5}|[a-z]-\d{1,3})(?: ?(?:of|sur|de|/) ?\d{1,4})?[-–— |]*", re.I
)
DIGITS = re.compile(r"\d{1,9}")
Edge = list[tuple[float, list[Span]]]  # rows, with their distances from the edge of the page


def strip_furniture(pages: list[Page]) -> None:
    for page in pages:
        _strip_line_numbers(page)
    rows = [rows_of(page.spans) for page in pages]
    for at_top in (True, False):
        edges = {page: _edge_rows(page, its_rows, at_top) for page, its_rows in zip(pages, rows, strict=True)}
        repeats = _Repeats(edges)
        for page, edge in edges.items():
            dropped = {id(span) for span in _furniture(page, edge, repeats, at_top)}
            page.spans = [span for span in page.spans if id(span) not in dropped]


class _Repeats:
    """Where each wording stands near one edge of the pages."""

    def __init__(self, edges: dict[Page, Edge]) -> None:
        self.page_count = len(edges)
        self.places: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for page, edge in edges.items():
            for distance, row in edge:
                for spans in (row, *([span] for span in row if len(row) > 1)):
                    for wording in _wordings(spans, page):
                        self.places[wording][page.number].append(distance)

    def runs(self, spans: list[Span], page: Page, distance: float) -> bool:
        """Whether the same words stand at the same height on pages nearby."""
        for wording in _wordings(spans, page):
            near = (self.places[wording].get(page.number + step, ()) for step in range(-NEARBY, NEARBY + 1))
            count = sum(any(abs(other - distance) < 6 for other in distances) for distances in near)
            if count >= (3 if self.page_count > 3 else 2):
                return True
        return False

    def is_title(self, row: list[Span], page: Page) -> bool:
        """Whether a header stays, as the only place that names the document or a short part of it."""
        numbers = self.places[_wordings(row, page)[0]]
        begins = page.number - 1 not in numbers and page.number - 2 not in numbers
        return page.number == 1 or (begins and 1 < len(numbers) < 0.2 * self.page_count and row[0].bold)


def _furniture(page: Page, edge: Edge, repeats: _Repeats, at_top: bool) -> Iterator[Span]:
    for position, (distance, row) in enumerate(edge):
        apart = all(abs(other - distance) > 2 * row[0].size for other, _ in edge[position + 1 : position + 2])
        # A header may join a fixed title to the name of the current section.
        fixed = [span for span in row if apart and not position and repeats.runs([span], page, distance)]
        if position < 2 and PAGE_NUMBER.fullmatch(" ".join(span.text for span in row)):
            yield from row
        elif repeats.runs(row, page, distance) or 2 * _length(fixed) > _length(row):
            stays = at_top and repeats.is_title(row, page)
            yield from (span for span in row if not stays or PAGE_NUMBER.fullmatch(span.text))
        elif position or distance > page.height * 0.07:
            break


def _length(spans: list[Span]) -> int:
    return sum(len(span.text) for span in spans)


def _wordings(spans: list[Span], page: Page) -> list[str]:
    """The text; and, for each number that might be the page's, the text with that number less the page's."""
    text = "|".join(span.text for span in spans).replace(" ", "").lower()
    numbers = list(DIGITS.finditer(text))
    texts = [f"{text[: n.start()]}<{int(n[0]) - page.number}>{text[n.end() :]}" for n in numbers[:2] + numbers[2:][-3:]]
    return [wording.replace("|", "") for wording in (text, *texts)]


def _edge_rows(page: Page, rows: list[list[Span]], at_top: bool) -> Edge:
    """The rows near one edge, outermost first, as far as the first table that reaches into the body."""
    edge: Edge = []
    depth = EDGE * page.height
    tall = [(top, bottom) for _, top, bottom in page.verticals if bottom > depth and top < page.height - depth]
    for row in rows[:MOST_ROWS] if at_top else rows[: -MOST_ROWS - 1 : -1]:
        y = row[0].middle
        distance = y if at_top else page.height - y
        is_number = not (at_top or edge) and len(row) == 1 and row[0].text == str(page.number)
        if (distance > depth and not is_number) or sum(top < y < bottom for top, bottom in tall) > 2:
            break
        edge.append((distance, row))
    return edge


def _strip_line_numbers(page: Page) -> None:
    """Line numbers count up in a margin where nothing else stands."""
    numbers = [span for span in page.spans if len(span.text) < 6 and span.text.isdecimal()]
    margin = min((span.left for span in page.spans if not span.text.isdecimal()), default=page.width)
    numbers = sorted(
        (span for span in numbers if span.right < min(margin, page.width * 0.13)), key=lambda s: s.baseline
    )
    steps = [(int(b.text) - int(a.text), b.baseline - a.baseline) for a, b in pairwise(numbers)]
    consecutive = sum(step == 1 and gap < 30 for step, gap in steps)
    in_table = numbers and any(x < numbers[0].left and top < numbers[0].middle < end for x, top, end in page.verticals)
    if consecutive >= max(3, 0.6 * len(steps)) and not in_table:
        dropped = set(map(id, numbers))
        page.spans = [span for span in page.spans if id(span) not in dropped]
