"""Tables drawn with rules."""

from collections import defaultdict
from dataclasses import dataclass

from .model import Page, Rect, Rule, Span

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
    spans = page.spans
    if not (page.verticals and page.horizontals) or max(len(page.verticals), len(page.horizontals)) > MOST_RULES:
        return spans
    for horizontals, verticals in _connected(page.horizontals, page.verticals):
        left, right = min(rule[1] for rule in horizontals), max(rule[2] for rule in horizontals)
        top, bottom = min(rule[1] for rule in verticals), max(rule[2] for rule in verticals)
        inside = [s for s in spans if top < s.middle < bottom and left - SLACK < s.left < right and type(s) is Span]
        rows = _rows(inside, (left, top, right, bottom), horizontals, verticals)
        divided = any(left + 10 < x < right - 10 for x, _, _ in verticals)
        if inside and divided and len(horizontals) > 1:
            taken = set(map(id, inside))
            grid = Grid("", left, right, top + SLACK + 1, 1, order=inside[0].order, rows=rows)
            grid.rect = left, top, right, bottom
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
    return tuple(rows.values())


def _between(rules: list[Rule], position: float, along: float, low: float, high: float) -> tuple[float, float]:
    """The nearest rules on either side of a point."""
    for at, start, end in rules:
        if start <= along <= end:
            if at > position:
                return low, at
            low = at
    return low, high
