"""Short quotes from paragraphs, with words marked."""

from collections.abc import Collection, Iterable

from annotations.search import syntax

LENGTH = 360  # characters
LEAD = 100  # of them before the first match

Excerpt = list[tuple[str, bool]]  # pieces of plain text, and whether each is marked


def showing(text: str, phrases: Iterable[str]) -> Excerpt:
    return around(text, list(syntax.spans(text, [terms for phrase in phrases if (terms := syntax.terms(phrase))])))


def around(text: str, spans: Collection[tuple[int, int]]) -> Excerpt:
    """The text around the first of these rising spans, cut between words, in marked and unmarked pieces."""
    first = min(spans, default=(0, 0))
    start = max(0, min(first[0] - LEAD, len(text) - LENGTH))
    start = start and (text.find(" ", start, first[0]) + 1 or start)
    end = max(start + LENGTH, first[1])
    if end < len(text) and (space := text.rfind(" ", first[1], end + 1)) > 0:
        end = space
    pieces, at = [("… " if start else "", False)], start
    for left, right in spans:
        if at <= left < end:
            pieces += [(text[at:left], False), (text[left:right], True)]
            at, end = right, max(end, right)
    pieces += [(text[at:end], False), (" …" if end < len(text) else "", False)]
    return [piece for piece in pieces if piece[0]]
