"""Sentences, and the notation in which this package writes its patterns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from classifier.text.sentences import sentence_spans
from solicitation.types import Span

LONGEST = 140  # words in a sentence; a longer one is cut


def phrases(source: str) -> re.Pattern[str]:
    """Compile whole-word alternatives, to be matched against folded text.

    Line breaks and spaces on both sides of `|` are layout. Other spaces are literal, and plain brackets do not capture.
    """
    source = re.sub(r"\s*\n\s*", "", re.sub(r"\s+\|\s+", "|", source.strip()))
    return re.compile(r"(?<!\w)(?:" + re.sub(r"(?<![\\\[])\((?!\?)", "(?:", source) + r")(?!\B\w)")


def is_title(text: str) -> bool:
    words = text[:200].split()
    if len(words) > 12 or text.endswith((".", ",", ";")):
        return False
    long_words = [word for word in words if len(word) > 3 and word.isalpha()]
    return bool(long_words) and all(word[0].isupper() for word in long_words)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def fold(text: str) -> str:
    """Lower the case and flatten typography, keeping every character at its offset."""
    return _TYPOGRAPHIC.sub(lambda sign: _PLAIN[sign[0]], text).lower()


_PLAIN = dict(zip("İ’‘“”«»–—‑‐−\n\t\xa0\u202f", 'I\'\'""""-----    ', strict=True))
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")
WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Sentence:
    block: int
    start: int
    end: int
    text: str
    folded: str
    words: frozenset[str]  # a cheap first test, which spares most sentences the patterns


_BETWEEN_PIECES = re.compile(
    r"""
      \ \|\  | \ [•▪●]\  | \ o\ (?=[A-Z])       # between cells or bullets
    | \ (?=\d\.\ ?(?:Must|Should|Shall|Min))  # numbered points run together in a cell
    """,
    re.VERBOSE,
)
LABEL = re.compile(
    r"""\s*(?:(?:
        \(?(?:\d{1,3}|[A-Za-z]|[a-z]{2}(?=\))|[ivx]{1,4})(?:\.?\)|\.)  # 1.  (a)  iv.)
        | [A-Z]?\.?\d{1,3}(?:\.\d{1,3})+\.?                            # C.4.2
        | [•▪●*-] | [A-Z](?=\t)
    )\s+){0,3}""",
    re.VERBOSE,
)


def sentences(block: int, text: str) -> list[Sentence]:
    """Split a block's text. List labels are left out, and a table's cells are kept apart."""
    folded = fold(text)
    found = []
    for start, end in _spans(text):
        label = LABEL.match(text, start, end)
        for first, last in _shortened(text, label.end() if label else start, end):
            if words := frozenset(WORD.findall(folded, first, last)):
                found.append(Sentence(block, first, last, text[first:last], folded[first:last], words))
    return found


def _spans(text: str) -> Iterator[Span]:
    for start, end in pieces(text, _BETWEEN_PIECES):
        for first, last in sentence_spans(text[start:end]):
            yield start + first, start + last


def pieces(text: str, separator: re.Pattern[str], within: Span | None = None) -> Iterator[Span]:
    """The stretches between the separators."""
    start, end = within or (0, len(text))
    for match in separator.finditer(text, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _shortened(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut an overlong sentence at its last semicolon, else comma, within the limit."""
    words = list(re.compile(r"\S+").finditer(text, start, end)) if end - start > 2 * LONGEST else []
    first = 0
    while len(words) - first > LONGEST:
        window = range(first + LONGEST // 4, first + LONGEST)
        cut = max(window, key=lambda i: (words[i][0].endswith(";"), words[i][0].endswith(","), i))
        yield start, words[cut].end()
        first, start = cut + 1, words[cut + 1].start()
    yield start, end


def alike(one: str, other: str) -> bool:
    """Say whether most words of the shorter name are in the longer, and are a good part of it."""
    first, second = _singular_words(one), _singular_words(other)
    fewer, more = sorted((len(first), len(second)))
    shared = len(first & second)
    return shared > 0 and shared >= 0.75 * fewer and shared >= 0.4 * more


def _singular_words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in WORD.findall(name.casefold())}
