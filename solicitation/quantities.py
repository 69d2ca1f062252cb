"""Amounts of money, periods, page counts and shares, as they are written in English and French."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from solicitation.numerals import NUMBER, number
from solicitation.spans import Spans
from solicitation.text import fold, phrases
from solicitation.wordlists import word_lists

_MONEY = word_lists("money")
_CURRENCIES = {name: code for code, names in _MONEY["currencies"].items() for name in names}
_MULTIPLES = {name: int(multiple) for multiple, names in _MONEY["multiples"].items() for name in names}
_MONTHS_IN = {"y": 12, "a": 12, "m": 1, "w": 12 / 52, "s": 12 / 52, "d": 12 / 365, "j": 12 / 365}  # by first letter


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_CURRENCY = rf"(?P<currency>{_any_of(_CURRENCIES)})"
_GROUPED = r"\d{1,3}(?:[ .']\d{3}){1,4}(?:[,.]\d\d?)?"  # 1 200 000,50 or 1'200'000
_FIGURE = rf"(?P<figure>{_GROUPED}|\d{{1,12}}(?:,\d{{2,3}}){{0,5}}(?:[.,]\d\d?)?)(?!\d)"
_MULTIPLE = rf"(?: ?(?P<multiple>{_any_of(_MULTIPLES)})(?![a-z]))?"
_CURRENCY_FIRST = re.compile(rf"(?<![a-z]){_CURRENCY}[.:]? ?\$? ?{_FIGURE}{_MULTIPLE}")
_CURRENCY_LAST = re.compile(rf"(?<![\d.,]){_FIGURE}{_MULTIPLE}\)? ?(?:d'|de )?{_CURRENCY}(?![a-z])")
_DIGIT = re.compile(r"\d")
_NAMES_CURRENCY = re.compile(rf"(?<![a-z]){_CURRENCY}(?![a-z])|[$€£]")
_DECIMALS = re.compile(r"[.,](\d\d?)$")

# "12", "twenty-four", "twelve (12)" or "12 (twelve)"
COUNT = rf"(?<![.,/])\(?(?P<count>\d{{1,3}}|{NUMBER})\)?( ?\([a-z -]{{3,20}}\))?"
_PERIOD = phrases(
    rf"""{COUNT}( ?\+ ?\d\d?){{0,4}}[ -]?(calendar |consecutive |full )?
    (?P<unit>years?|yrs?|ans?|années?|months?|mois|weeks?|semaines?|days|jours)
    ((?<=years)( and)? (?P<odd_months>\d\d?) months)? | base year | in months: (?P<months>\d\d?)"""
)
_PAGES = phrases(
    rf"{COUNT}[ -]?([a-z4-]+ ){{0,2}}?(pages?|sides of) | page limit[a-z ]{{0,45}}(is|of|:) (?P<limit>\d\d?)"
)
_SHARE = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]\d\d?)?)\)? ?(%|(?:percent|per cent|points?|pts|marks)\b)")


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: float
    unit: str = ""  # a currency's code, or the unit as it is written

    def moved(self, offset: int) -> "Quantity":
        return replace(self, start=self.start + offset, end=self.end + offset)


def amounts(text: str) -> list[Quantity]:
    folded = fold(text) if _DIGIT.search(text) else ""
    if not _NAMES_CURRENCY.search(folded):
        return []
    first = [_amount(match) for match in _CURRENCY_FIRST.finditer(folded)]
    last = [_amount(match) for match in _CURRENCY_LAST.finditer(folded)]
    taken = Spans((amount.start, amount.end) for amount in first)
    apart = [amount for amount in last if not taken.overlapping((amount.start, amount.end))]
    return sorted(first + apart, key=lambda amount: amount.start)


def _amount(match: re.Match[str]) -> Quantity:
    figure, multiple = match["figure"], _MULTIPLES.get(match["multiple"], 1)
    has_three_decimals = multiple > 1000 and re.fullmatch(r"\d+\.\d{3}", figure)  # "1.275 million"
    value = (float(figure) if has_three_decimals else _decimal(figure)) * multiple
    return Quantity(*match.span(), round(value), _CURRENCIES[match["currency"]])


def _decimal(figure: str) -> float:
    decimals = _DECIMALS.search(figure)
    whole = re.sub(r"\D", "", _DECIMALS.sub("", figure))
    return float(f"{whole}.{decimals[1] if decimals else 0}")


def periods(folded: str) -> Iterator[Quantity]:
    """Yield the lengths of time, in whole months. Of "3 + 1 + 1 years", the first figure is the firm one."""
    for match in _PERIOD.finditer(folded):
        unit = match["unit"] or ("months" if match["months"] else "year")
        count = number(match["count"] or match["months"] or "1")
        months = round(count * _MONTHS_IN[unit[0]]) + int(match["odd_months"] or 0)
        if months:
            yield Quantity(*match.span(), months, unit)


def page_counts(folded: str) -> Iterator[Quantity]:
    for match in _PAGES.finditer(folded):
        yield Quantity(*match.span(), number(match["count"] or match["limit"]))


def shares(folded: str) -> Iterator[Quantity]:
    """Yield the percentages and the numbers of points."""
    for match in _SHARE.finditer(folded):
        is_percent = match[2] == "%" or match[2].startswith("per")
        yield Quantity(*match.span(), _decimal(match[1]), "%" if is_percent else "points")
