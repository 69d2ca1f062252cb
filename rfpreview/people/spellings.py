"""The ways in which a text may name a person."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from firm import names

LATIN_WITH_ACCENTS = [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]
BETWEEN_WORDS = r"[\s_.,+'’-]{0,3}(?:[^\W\d_]\.\s?)?"  # also in file names and addresses, or around an initial
NOTHING = "(?!)"
# Beyond ASCII and common punctuation: as it stands, and as JSON may write it.
RARE_LETTER = re.compile(r"[^\x00-\xa9\u2000-\u206f]")
ESCAPED_RARE_LETTER = re.compile(r"\\u(?!20[0-6])")


def _accented_forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, LATIN_WITH_ACCENTS):
        forms[names.fold(letter)] += letter
    return dict(forms)


ACCENTED = _accented_forms()


def pattern(*, sure: Collection[str], unsure: Collection[str], others: Collection[str]) -> re.Pattern[str]:
    """Its group says what matched: an `other` person's name, a `sure` or `unsure` one, or a `part` of one of these."""
    parts = {word for name in [*sure, *unsure] for word in names.words(name)}
    groups = {
        "other": _any(map(_in_order, map(names.words, others))),
        "sure": _any(form for name in sure for form in _full_forms(name)),
        "unsure": _any(form for name in unsure for form in _full_forms(name)),
        "part": _any(map(_capitalised, parts)),
    }
    choices = "|".join(f"(?P<{group}>{forms})" for group, forms in groups.items())
    return re.compile(rf"(?<![A-Za-zÀ-ɏ])(?:{choices})(?![a-zß-ɏ])", re.IGNORECASE)


def may_hold(text: str, plain_words: Collection[str]) -> bool:
    """A quick test of a text or of its JSON. Where it is false, `pattern` finds no name that has only these words."""
    if ESCAPED_RARE_LETTER.search(text) or (not text.isascii() and RARE_LETTER.search(text)):
        return True
    lower = text.lower()
    return any(word in lower for word in plain_words)


def _any(forms: Iterable[str]) -> str:
    return "|".join(sorted(set(forms), key=len, reverse=True)) or NOTHING


def _full_forms(name: str) -> list[str]:
    words = names.words(name)
    if len(words) < 2:
        return []
    first, last = words[0], words[-1]
    orders = [words, [first, last], [last, first], [last, *words[:-1]], [*words[1:], first]]
    return [_in_order(order) for order in orders]


def _in_order(words: list[str]) -> str:
    return BETWEEN_WORDS.join(map(_with_or_without_accents, words))


def _capitalised(word: str) -> str:
    """Will may be a person, and so may will.md, but will is not."""
    return rf"(?-i:(?![a-zß-ÿ])){_with_or_without_accents(word)}|{_with_or_without_accents(word)}(?=[._@]\w)"


def _with_or_without_accents(word: str) -> str:
    return "".join(map(_letter, word))


def _letter(letter: str) -> str:
    plain = names.fold(letter)
    if len(plain) != 1:  # as ß, or a syllable
        return f"(?:{re.escape(letter)}|{re.escape(plain)})"
    return rf"[{re.escape(letter + plain)}{ACCENTED.get(plain, '')}][\u0300-\u036f]?"
