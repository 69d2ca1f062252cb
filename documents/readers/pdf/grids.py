"""Tables, found by their rules or in the structure tree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..labels import BULLET
from .model import Page, Rect, Rule, Span, bounds, rows_of

SLACK = 3.0  # points by which rules may miss each other
MOST_RULES = 400  # each way; more make a drawing


@dataclass(slots=True)
class GridCell:
    rect: Rect
    spans: list[Span]


@dataclass(slots=True)
class Grid(Span):
    """A table. It takes its place in the reading order as one tall span."""

    rows: tuple[list[GridCell], ...] = ()
    rect: Rect = (0, 0, 0, 0)

    @property
    def bottom(self) -> float:
        return self.rect[3] - SLACK


def with_grids(page: Page) -> list[Span]:
    """The page's spans, with those of each table replaced by its grid."""
    spans: list[Span] = []
    tables: dict[int, list[Span]] = defaultdict(list)
    for span in _with_ruled_grids(page):
        (tables[span.tag.table] if span.tag.cell else spans).append(span)
    return spans + [span for members in tables.values() for span in _tagged_grid(members)]


def _tagged_grid(spans: list[Span]) -> list[Span]:
    """A table without rules that the structure tree describes, unless it only lays out a page."""
    tagged: dict[int, dict[int, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for span in spans:
        tagged[span.tag.row][span.tag.cell].append(span)
    rows = [
        sorted((GridCell(bounds(cell), cell) for cell in row.values()), key=lambda cell: cell.rect[0])
        for row in tagged.values()
    ]
    widest = max(rows, key=len)
    if sum(len(row) == len(widest) for row in rows) < max(3, 0.6 * len(rows)) or len(widest) < 2:
        return spans
    rect = bounds(spans)
    full = [row for row in rows if len(row) == len(widest)]
    walls = [min(row[index].rect[0] for row in full) - 1 for index in range(1, len(widest))]
    for row in rows:
        top, bottom = min(cell.rect[1] for cell in row), max(cell.rect[3] for cell in row)
        for cell in row:
            left = max((x for x in walls if x <= cell.rect[0]), default=rect[0])
            cell.rect = left, top, min((x for x in walls if x >= cell.rect[2]), default=rect[2]), bottom
    return [_grid(rect, spans, tuple(sorted(rows, key=lambda row: row[0].rect[1])))]


def _grid(rect: Rect, spans: list[Span], rows: tuple[list[GridCell], ...]) -> Grid:
    return Grid("", rect[0], rect[2], rect[1] + SLACK + 1, 1, order=spans[0].order, rows=rows, rect=rect)


def _with_ruled_grids(page: Page) -> list[Span]:
    spans = page.spans
    if not page.horizontals or max(len(page.verticals), len(page.horizontals)) > MOST_RULES:
        return spans
    ruled = _connected(page.horizontals, page.verticals)
    free = set(page.horizontals).difference(*(horizontals for horizontals, _ in ruled))
    for horizontals, verticals in [*ruled, *_open_tables(sorted(free), spans)]:
        left, right = min(rule[1] for rule in horizontals), max(rule[2] for rule in horizontals)
        top, bottom = min(rule[1] for rule in verticals), max(rule[2] for rule in verticals)
        inside = [s for s in spans if top < s.middle < bottom and left - SLACK < s.left < right and type(s) is Span]
        rect = left, top, right, bottom
        divided = any(left + 10 < x < right - 10 for x, _, _ in verticals)
        if inside and divided and len(horizontals) > 1:
            taken = set(map(id, inside))
            grid = _grid(rect, inside, _rows(inside, rect, horizontals, verticals))
            spans = [*(span for span in spans if id(span) not in taken), grid]
    return spans


def _connected(horizontals: list[Rule], verticals: list[Rule]) -> list[tuple[list[Rule], list[Rule]]]:
    """Groups of rules that touch."""
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for vertical in verticals:
        x, top, bottom = vertical
        crossed = {
            h for h in horizontals if top - SLACK <= h[0] <= bottom + SLACK and h[1] - SLACK <= x <= h[2] + SLACK
        }
        touching = [group for group in groups if not crossed.isdisjoint(group[0])]
        if crossed:
            groups = [group for group in groups if crossed.isdisjoint(group[0])]
            members = [vertical, *(rule for group in touching for rule in group[1])]
            groups.append((crossed.union(*(group[0] for group in touching)), members))
    return [(sorted(across), sorted(down)) for across, down in groups]


def _rows(spans: list[Span], rect: Rect, horizontals: list[Rule], verticals: list[Rule]) -> tuple[list[GridCell], ...]:
    cells: dict[tuple[float, float], GridCell] = {}
    for span in spans:
        x, y = min(span.left + SLACK, (span.left + span.right) / 2), span.middle
        left, right = _between(verticals, x, y, rect[0], rect[2])
        across = [rule for rule in horizontals if rule[1] < left + SLACK and rule[2] > right - SLACK]
        top, bottom = _between(across, y, x, rect[1], rect[3])
        cells.setdefault((top, left), GridCell((left, top, right, bottom), [])).spans.append(span)
    rows: dict[float, list[GridCell]] = defaultdict(list)
    for (top, _), cell in sorted(cells.items(), key=lambda item: item[0]):
        rows[top].append(cell)
    return tuple(part for row in rows.values() for part in _unruled_rows(row))


def _unruled_rows(row: list[GridCell]) -> list[list[GridCell]]:
    """Split a ruled row that holds several, each begun by a short key in the first cell, as on order forms."""
    keys = rows_of(row[0].spans)
    if len(row) < 2 or len(keys) < 2 or row[0].rect[3] - row[0].rect[1] < 4 * keys[0][0].size:
        return [row]
    others = [span for cell in row[1:] for span in cell.spans]
    level = all(any(abs(span.baseline - key[0].baseline) < 1.5 for span in others) for key in keys)
    numbered = all(len(key[0].text) < 12 and key[0].text[0].isdigit() for key in keys)
    if not level or not (numbered or _all_one_line(row, keys)):
        return [row]
    cuts = [row[0].rect[1], *(key[0].top - 1 for key in keys), row[0].rect[3]]
    parts = [
        [
            GridCell((cell.rect[0], top, cell.rect[2], bottom), spans)
            for cell in row
            if (spans := [span for span in cell.spans if top <= span.middle < bottom])
        ]
        for top, bottom in pairwise([-1e9, *cuts[1:-1], 1e9])
    ]
    for cell in (cell for part in parts for cell in part):
        cell.rect = cell.rect[0], max(cell.rect[1], cuts[0]), cell.rect[2], min(cell.rect[3], cuts[-1])
    return [part for part in parts if part]


def _all_one_line(row: list[GridCell], keys: list[list[Span]]) -> bool:
    """Whether every cell is a list of short entries, one for each key."""
    cells = [rows_of(cell.spans) for cell in row]
    fresh = all(not line[0].text[0].islower() for lines in cells for line in lines)
    return len(keys) > 2 and fresh and sum(len(lines) == len(keys) for lines in cells) > 0.75 * len(cells)


def _open_tables(rules: list[Rule], spans: list[Span]) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """Tables ruled only across: rules of one length, with lanes of white space running down between them."""
    by_length = defaultdict(list)
    for rule in rules:
        if rule[2] - rule[1] > 150:
            by_length[round(rule[1] / SLACK), round(rule[2] / SLACK)].append(rule)
    for alike in by_length.values():
        bands = [
            (a, b, [s for s in spans if a[0] < s.middle < b[0] and a[1] - SLACK < s.left < a[2]])
            for a, b in pairwise(alike)
        ]
        for divided, group in groupby(bands, lambda band: bool(_lanes(band[2]))):
            run = list(group)
            lanes = _lanes([span for *_, inside in run for span in inside])
            if divided and lanes and len(run) > 1 and len(rows_of(run[0][2])) <= 2:
                top, bottom = run[0][0], run[-1][1]
                yield [top, *(band[1] for band in run)], [(x, top[0], bottom[0]) for x in (top[1], *lanes, top[2])]


def _lanes(spans: list[Span]) -> list[float]:
    lanes, reach = [], None
    for span in sorted(spans, key=lambda span: span.left):
        if reach is not None and span.left - reach > span.size:
            lanes.append(span.left - SLACK)
        if not BULLET.fullmatch(span.text):
            reach = max(span.right, reach or span.right)
    return lanes


def _between(rules: list[Rule], position: float, along: float, low: float, high: float) -> tuple[float, float]:
    """The nearest rules on either side of a point."""
    for at, start, end in rules:
        if start <= along <= end:
            if at > position:
                return low, at
            low = at
    return low, high
