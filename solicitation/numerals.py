"""Numbers in figures or in words, English or French, as they stand in folded text."""

import re
from collections.abc import Iterable


def _counted(words: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


def _one_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "(?:" + "|".join(longest_first).replace("-", "[ -]") + ")"


ROMAN = _counted("i ii iii iv v vi vii viii ix x")
_UNITS = _counted("one two three four five six seven eight nine")
_TEENS = _counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_FRENCH_SMALL = _counted("un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize")
_FRENCH_SMALL |= {"une": 1} | _counted("dix-sept dix-huit dix-neuf", 17)
_FRENCH_TENS = _counted("vingt trente quarante cinquante soixante", 20, 10) | {"quatre-vingt": 80, "quatre-vingts": 80}
_VALUES = _UNITS | _TEENS | _TENS | _FRENCH_SMALL | _FRENCH_TENS

_ENGLISH = rf"(?:{_one_of(_TENS)}(?:[ -]{_one_of(_UNITS)})?|{_one_of(_UNITS | _TEENS)})"
_FRENCH = rf"(?:{_one_of(_FRENCH_TENS)}(?:[ -](?:et[ -])?{_one_of(_FRENCH_SMALL)})?|{_one_of(_FRENCH_SMALL)})"
_HUNDREDS = rf"(?:{_one_of(_UNITS)}[ -])?hundred(?:[ -](?:and[ -])?{_ENGLISH})?"
_FRENCH_HUNDREDS = rf"(?:{_one_of(_FRENCH_SMALL)}[ -])?(?<!per.)(?<!pour.)cents?(?:[ -]{_FRENCH})?"
NUMBER = rf"(?:\d{{1,2}}|(?:{_HUNDREDS}|{_ENGLISH}|{_FRENCH_HUNDREDS}|{_FRENCH})(?![a-z]))"
_PART = re.compile(rf"hundred|cent|{_one_of(_VALUES)}")


def number(written: str) -> int:
    """Read "12", "twenty-four", "one hundred and twenty" or "quatre-vingt-dix"."""
    if written.isdecimal():
        return int(written)
    total = 0
    for part in _PART.findall(written.replace(" ", "-")):
        total = total + _VALUES[part] if part in _VALUES else 100 * (total or 1)
    return total
