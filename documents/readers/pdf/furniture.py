"""Running headers and footers, page numbers and margin line numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from .model import Page, Span, rows_of

EDGE = 0.16  # of the page's height
MOST_ROWS = 7
NEARBY = 4  # pages
PAGE_NUMBER = re.compile(
    r"\W*(?:page\W*)?(?:\d{1,4}|[ivx]{1,5}|[a-z]-\d{1,3})(?:\s*(?:of|sur|de|/)\s*\d{1,4})?\W*", re.I
)
Places = dict[str, dict[int, list[float]]]  # by wording, then page: distances from the edge


def strip_furniture(pages: list[Page]) -> None:
    for page in pages:
        _strip_line_numbers(page)
    rows = [rows_of(page.spans) for page in pages]
    for at_top in (True, False):
        edges = [_edge_rows(page, its_rows, at_top) for page, its_rows in zip(pages, rows, strict=True)]
        places: Places = defaultdict(lambda: defaultdict(list))
        for index, edge in enumerate(edges):
            for distance, row in edge:
                for wording in {_wording(row), *(_wording([span]) for span in row)}:
                    places[wording][index].append(distance)
        for index, (page, edge) in enumerate(zip(pages, edges, strict=True)):
            dropped = set()
            for position, (distance, row) in enumerate(edge):
                is_number = position < 2 and PAGE_NUMBER.fullmatch(" ".join(span.text for span in row))
                if is_number or _runs(row, distance, index, places, len(pages)):
                    # The first page's header stays, since it may be the only place that gives a name or a title.
                    keep = at_top and page.number == 1 and not is_number
                    dropped |= {id(span) for span in row if not keep or PAGE_NUMBER.fullmatch(span.text)}
                elif position or distance > page.height * 0.07:
                    break
            page.spans = [span for span in page.spans if id(span) not in dropped]


def _edge_rows(page: Page, rows: list[list[Span]], at_top: bool) -> list[tuple[float, list[Span]]]:
    """The rows near one edge, outermost first, as far as the first table that reaches into the body."""
    edge = []
    tall = [(top, bottom) for _, top, bottom in page.verticals if (bottom - top) / page.height > EDGE / 2]
    for row in rows[:MOST_ROWS] if at_top else rows[: -MOST_ROWS - 1 : -1]:
        y = row[0].middle
        distance = y if at_top else page.height - y
        if distance > EDGE * page.height or sum(top < y < bottom for top, bottom in tall) > 2:
            break
        edge.append((distance, row))
    return edge


def _wording(row: list[Span]) -> str:
    return re.sub(r"\d+", "0", "".join(span.text for span in row).replace(" ", "").lower())


def _runs(row: list[Span], distance: float, index: int, places: Places, page_count: int) -> bool:
    """Whether the row, or most of it, stands at the same height on pages nearby."""

    def repeats(wording: str) -> bool:
        near = (places[wording].get(other, ()) for other in range(index - NEARBY, index + NEARBY + 1))
        count = sum(any(abs(other - distance) < 4 for other in distances) for distances in near)
        return count >= (3 if page_count > 3 else 2)

    if repeats(_wording(row)):
        return True
    repeated = sum(len(span.text) for span in row if len(span.text) > 5 and repeats(_wording([span])))
    return repeated > 0.5 * sum(len(span.text) for span in row)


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
