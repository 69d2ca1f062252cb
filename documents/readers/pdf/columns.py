"""Reading order: which white space parts columns, and which is only a tab."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from ..labels import BULLET, YEAR
from .grids import Grid
from .model import Page, Span, rows_of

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
    drawn = sorted(spans, key=lambda span: span.order)
    switches = sum((a.left < x) != (b.left < x) for a, b in pairwise(drawn))
    if _is_tabbed(left, right):
        return [spans]
    if switches == 1 if drawn_in_order else _is_prose(left) and _is_prose(right):
        return [left, right]
    parts: list[list[Span]] = [[]]
    for band in _bands(drawn, x) if drawn_in_order else ():
        if _is_tabbed(*_sides(band, x)):
            parts[-1] += band
        else:
            parts += [*_sides(band, x), []]
    if len(parts) > 1:
        return [part for part in parts if part]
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
    return [part for band in bands for part in _without_lead(band, x) if part]


def _without_lead(band: list[Span], x: float) -> tuple[list[Span], list[Span]]:
    """What stands on the left above the whole right side comes before both."""
    top = min((span.top for span in band if span.left >= x), default=0.0)
    return [span for span in band if span.bottom < top], [span for span in band if span.bottom >= top]


def _is_tabbed(left: list[Span], right: list[Span]) -> bool:
    """Whether one side only annotates lines of the other, as labels and dates do."""
    if min(len(rows_of(left)), len(rows_of(right))) < 2:
        return not (left and right and any(isinstance(span, Grid) for span in left + right))
    begun = {(span.tag.paragraph, round(span.baseline)) for span in left if span.tag.paragraph}
    same_paragraph = any((span.tag.paragraph, round(span.baseline)) in begun for span in right)
    return same_paragraph or all(len(span.text) < 9 for span in left) or _is_flush_right(left, right)


def _is_flush_right(left: list[Span], right: list[Span]) -> bool:
    rows = rows_of(right)
    ends = [row[-1].right for row in rows]
    shared = len(rows_of(left)) + len(rows) - len(rows_of(left + right))
    short = all(len(span.text) < 45 for span in right)
    return short and max(ends) - min(ends) < 3 and shared >= 0.8 * len(rows) and not _is_prose(right)


def hoist_dates(page: Page) -> None:
    """A place and dates stacked flush right beside an entry belong to its title line, not to the bullets they pass."""
    bullets = [span for span in page.spans if BULLET.match(span.text)]
    if not bullets:
        return
    stacks: list[list[Span]] = []
    for span in page.spans:
        above = stacks[-1][-1] if stacks else span
        flush = abs(above.right - span.right) < 2 and min(above.left, span.left) > 0.6 * page.width
        if flush and 0 < span.baseline - above.baseline < 2 * span.size:
            stacks[-1].append(span)
        else:
            stacks.append([span])
    page.spans = []
    for stack in stacks:
        text = "\t".join(span.text for span in stack)
        if 1 < len(stack) < 5 and YEAR.search(text) and any(abs(stack[1].middle - b.middle) < b.size for b in bullets):
            stack = [replace(stack[0], text=text)]
        page.spans += stack


def _is_prose(spans: list[Span]) -> bool:
    """Whether most lines fill the column and many carry on a sentence."""
    rows = rows_of(spans)
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    full = sum(row[-1].right - row[0].left > 0.75 * (right - left) for row in rows)
    carried_on = sum(row[0].text[:1].islower() for row in rows)
    return len(rows) >= 4 and right - left > 120 and full >= 0.5 * len(rows) and carried_on >= 0.3 * len(rows)
