"""Amounts, periods and page counts, which may be the budget, the term and the page limit."""

from collections.abc import Iterator
from itertools import pairwise

from solicitation.dates import WrittenDate
from solicitation.document import RfpText
from solicitation.model.mentions import Finder, Mention, chance_cues, flags, in_sentence, sides, steps
from solicitation.model.paragraphs import Judged, Output
from solicitation.quantities import Quantity, amounts, page_counts, periods
from solicitation.text import fold, phrases, word_set
from solicitation.types import FactName
from solicitation.wordlists import word_lists

DAYS_IN_MONTH = 365.25 / 12
LONGEST_TERM = 180  # months

_PERIOD_WORDS = word_set("year years yr yrs an ans année années month months mois week weeks semaines days jours")
_UNTIL = phrases(r"to | through | thru | until | till | au | (end|expir|terminat)\w* | and")
_OF_OPTION = phrases(r"(option(s|al)?|renewals?|extensions?)")
_OF_EXTENSION = phrases(r"(renew\w* | exten[ds]\w* | additional | further | option\w* | reconduct\w+).{0,40}$")
_HOLDS_BASE = phrases(r"(years?|months?)\)? (base|initial|firm) | (base|initial) (period|term) of")
_STARTS = phrases(r"(start|commenc|begin|début)\w*.{0,40}$")
_ENDS = phrases(r"(complet\w+ | end(s|ing)? | expir\w+ | conclude\w* | fin).{0,40}$")
# How each figure is often put. The model decides what that is worth.
WORDINGS = {
    FactName(name): {side: phrases(wording) for side, wording in wordings.items()}
    for name, wordings in word_lists("figures").items()
}
_OUTPUTS = (Output.NONE, Output.CORPORATE, Output.CONTRACT, Output.SUBMISSION)


def _amounts(judged: Judged) -> Iterator[Mention[Quantity]]:
    found = [(index, amount) for index, text in enumerate(judged.rfp.texts) for amount in amounts(text)]
    largest = max((amount.value for _, amount in found), default=0)
    for index, amount in found:
        cues = steps("amount", amount.value, (5_000, 20_000, 100_000)) | flags(largest=amount.value == largest)
        yield _mention(judged, index, amount, cues, FactName.BUDGET)


def _periods(judged: Judged) -> Iterator[Mention[Quantity]]:
    rfp = judged.rfp
    for sentence in rfp.sentences_with(_PERIOD_WORDS):
        for position, period in enumerate(periods(sentence.folded)):
            if _OF_OPTION.match(sentence.folded, period.end + 1):
                continue
            cues = {f"unit:{period.unit[0]}", *flags(first=position == 0), *steps("months", period.value, (2, 4, 12))}
            cues |= flags(
                holds_base=_HOLDS_BASE.search(sentence.folded, period.end, period.end + 60),
                extends=_OF_EXTENSION.search(sentence.folded, 0, period.start),
            )
            yield _mention(judged, sentence.block, period.moved(sentence.start), cues, FactName.TERM_MONTHS)
    for index, period in _date_ranges(rfp):
        cues = {period.unit, *steps("months", period.value, (2, 4, 12))}
        yield _mention(judged, index, period, cues, FactName.TERM_MONTHS)


def _date_ranges(rfp: RfpText) -> Iterator[tuple[int, Quantity]]:
    """Two dates that follow each other may be a range, or a start and an end that each have their own words."""
    for one, other in pairwise(rfp.dates):
        first, last = sorted((one, other), key=lambda written: written.day)
        months = round((last.day - first.day).days / DAYS_IN_MONTH)
        if not 0 < months <= LONGEST_TERM or other.block - one.block > 1:
            continue
        if first is one and _are_joined(rfp, first, last):
            yield first.block, Quantity(first.start, last.end, months, "range")
        elif _STARTS.search(_before(rfp, first)) and _ENDS.search(_before(rfp, last)):
            yield last.block, Quantity(last.start, last.end, months, "start and end")


def _are_joined(rfp: RfpText, first: WrittenDate, last: WrittenDate) -> bool:
    between = rfp.folded[first.block][first.end : last.start]
    is_link = between.strip() in ("-", "|") or (len(between) < 40 and _UNTIL.search(between))
    return first.block == last.block and bool(is_link)


def _before(rfp: RfpText, written: WrittenDate) -> str:
    return fold(sides(rfp, written.block, written.start, written.end)[0])


def _page_counts(judged: Judged) -> Iterator[Mention[Quantity]]:
    found = [
        (sentence.block, count.moved(sentence.start))
        for sentence in judged.rfp.sentences_with(word_set("page pages sides"))
        for count in page_counts(sentence.folded)
    ]
    largest = max((count.value for _, count in found), default=0)
    for index, count in found:
        cues = steps("pages", count.value, (2, 3, 5, 10)) | flags(largest=count.value == largest)
        yield _mention(judged, index, count, cues, FactName.PAGE_LIMIT)


def _mention(judged: Judged, index: int, quantity: Quantity, cues: set[str], name: FactName) -> Mention[Quantity]:
    cues |= chance_cues(judged, index, *_OUTPUTS) | _wording_cues(judged.rfp, index, quantity, name)
    return in_sentence(judged, quantity, index, quantity.start, quantity.end, cues)


def _wording_cues(rfp: RfpText, index: int, quantity: Quantity, name: FactName) -> set[str]:
    before, after = map(fold, sides(rfp, index, quantity.start, quantity.end))
    above = rfp.folded[index - 1][-150:] if index else ""
    if above.endswith(":") or len(before + after) < 15:
        before = f"{above} {before}"
    wordings = WORDINGS[name]
    cues = flags(usual_before=wordings["before"].search(before), usual_after=wordings["after"].match(after))
    is_other = wordings["other"].search(f"{before[-70:]} {after[:25]}")
    return cues | flags(usual=cues, unusual=not cues, other=is_other, plainly_usual=cues and not is_other)


FIGURES = {
    FactName.BUDGET: Finder("amounts", ("budget",), _amounts),
    FactName.TERM_MONTHS: Finder("periods", ("term",), _periods),
    FactName.PAGE_LIMIT: Finder("page counts", ("pages",), _page_counts),
}
