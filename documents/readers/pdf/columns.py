"""Reading order: which white space parts columns, and which is only a tab."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from .grids import Grid
from .model import Span, rows_of

DEEPEST = 12
CANDIDATES = 8
NARROWEST_GUTTER = 7  # points


def flows(spans: list[Span], drawn_in_order: bool, depth: int = 0) -> list[list[Span]]:
    """Split spans into stretches that are each read from the top down, in the order of reading."""
    strips = _strips(spans)
    for start, end, x in _gutters(strips) if depth < DEEPEST else ():
        inside = [span for strip in strips[start:end] for span in strip]
        parts = _split(inside, x, drawn_in_order)
        if len(parts) > 1:
            above, below = ([span for strip in part for span in strip] for part in (strips[:start], strips[end:]))
            return [flow for part in (above, *parts, below) if part for flow in flows(part, drawn_in_order, depth + 1)]
    return [spans] if spans else []


def _strips(spans: list[Span]) -> list[list[Span]]:
    """Spans grouped between the horizontal lines that cross none of them."""
    strips: list[list[Span]] = []
    bottom = -1e9
    for span in sorted(spans, key=lambda span: span.top):
        if span.top + 0.25 * span.size > bottom:
            strips.append([])
        strips[-1].append(span)
        bottom = max(bottom, span.bottom)
    return strips


def _gutters(strips: list[list[Span]]) -> Iterator[tuple[int, int, float]]:
    """Runs of strips that leave a vertical lane free, those with most text on both sides first."""
    edges: Counter[int] = Counter()
    for strip in strips:
        first = min((span.right for span in strip if len(span.text) > 4), default=1e9)
        edges.update(int(span.left) for span in strip if span.left > first + NARROWEST_GUTTER)
    found = []
    for x, _ in edges.most_common(CANDIDATES):
        start = 0
        for free, run in groupby(strips, lambda strip: not _crosses(strip, x)):  # noqa: B023
            members = list(run)
            if free and len(members) + len(members[0]) > 3:
                left = sum(len(span.text) for strip in members for span in strip if span.left < x)
                right = sum(len(span.text) for strip in members for span in strip if span.left >= x)
                found.append((min(left, right), start, start + len(members), x))
            start += len(members)
    for weight, start, end, x in sorted(found, reverse=True):
        if weight > 15:
            yield start, end, x


def _crosses(strip: list[Span], x: float) -> bool:
    return any(span.left < x and span.right > x - NARROWEST_GUTTER for span in strip)


def _split(spans: list[Span], x: float, drawn_in_order: bool) -> list[list[Span]]:
    """Both columns; or the cells of a table without rules; or all as one, if the lane is only a tab stop."""
    left, right = _sides(spans, x)
    if _is_tabbed(left, right):
        return [spans]
    drawn = sorted(spans, key=lambda span: span.order)
    switches = sum((a.left < x) != (b.left < x) for a, b in pairwise(drawn))
    if (drawn_in_order and switches <= 2) or (_is_prose(left) and _is_prose(right) and not drawn_in_order):
        return [left, right]
    parts: list[list[Span]] = []
    plain: list[Span] = []
    for band in _bands(drawn, x) if drawn_in_order else ():
        left, right = _sides(band, x)
        if _is_tabbed(left, right):
            plain += band
        else:
            parts += [plain, left, right]
            plain = []
    if parts:
        return [part for part in (*parts, plain) if part]
    left, right = _sides(spans, x)
    return [left, right] if _is_prose(left) and _is_prose(right) else [spans]


def _sides(spans: list[Span], x: float) -> tuple[list[Span], list[Span]]:
    return [span for span in spans if span.left < x], [span for span in spans if span.left >= x]


def _bands(drawn: list[Span], x: float) -> list[list[Span]]:
    """A band ends where drawing returns to the left side, below all that it holds."""
    bands, bottom = [[drawn[0]]], drawn[0].baseline
    for before, span in pairwise(drawn):
        if span.left < x <= before.left and span.baseline > bottom:
            bands.append([])
        bands[-1].append(span)
        bottom = max(bottom, span.baseline)
    return bands


def _is_tabbed(left: list[Span], right: list[Span]) -> bool:
    """Whether one side only annotates lines of the other, as dates and labels do."""
    left_rows, right_rows = rows_of(left), rows_of(right)
    if min(len(left_rows), len(right_rows)) < 2:
        return not any(isinstance(span, Grid) for span in left + right)
    shared = len(left_rows) + len(right_rows) - len(rows_of(left + right))
    ends = [row[-1].right for row in right_rows]
    flush_right = max(ends) - min(ends) < 3 and all(len(span.text) < 45 for span in right) and not _is_prose(right)
    return (flush_right and shared >= 0.8 * len(right_rows)) or all(len(span.text) < 9 for span in left)


def _is_prose(spans: list[Span]) -> bool:
    """Whether most lines fill the column and many carry on a sentence."""
    rows = rows_of(spans)
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    full = sum(row[-1].right - row[0].left > 0.75 * (right - left) for row in rows)
    carried_on = sum(row[0].text[:1].islower() for row in rows)
    return len(rows) >= 4 and right - left > 120 and full >= 0.5 * len(rows) and carried_on >= 0.3 * len(rows)
