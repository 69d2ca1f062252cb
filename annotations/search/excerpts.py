"""Short quotes from paragraphs, with words marked."""

from collections.abc import Iterable, Sequence

from annotations.search import syntax

LENGTH = 360  # characters

Excerpt = list[tuple[str, bool]]  # pieces of plain text, and whether each is marked


def showing(text: str, phrases: Iterable[str]) -> Excerpt:
    return around(text, list(syntax.spans(text, [terms for phrase in phrases if (terms := syntax.terms(phrase))])))


def around(text: str, spans: Sequence[tuple[int, int]]) -> Excerpt:
    """The text around the first of these rising spans and, if other words are marked far on, around those too."""
    windows = [_window(text, spans[0] if spans else (0, 0), LENGTH)]
    shown = {syntax.terms(text[left:right]) for left, right in spans if left < windows[0][1]}
    if other := next((span for span in spans if syntax.terms(text[span[0] : span[1]]) not in shown), None):
        windows.append(_window(text, other, LENGTH // 3))
    pieces, at = [], 0
    for start, end in windows:
        pieces.append((" … " if start > at else "", False))
        at = max(at, start)
        for left, right in spans:
            if at <= left < end:
                pieces += [(text[at:left], False), (text[left:right], True)]
                at = right
        pieces.append((text[at:end], False))
        at = max(at, end)
    pieces.append((" …" if at < len(text) else "", False))
    return [piece for piece in pieces if piece[0]]


def _window(text: str, span: tuple[int, int], length: int) -> tuple[int, int]:
    """About this many characters with the span near their start, cut between words."""
    start = max(0, min(span[0] - length // 4, len(text) - length))
    start = start and (text.find(" ", start, span[0]) + 1 or start)
    end = max(start + length, span[1])
    if end < len(text) and (space := text.rfind(" ", span[1], end + 1)) > 0:
        end = space
    return start, end
