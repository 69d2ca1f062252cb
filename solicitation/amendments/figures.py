"""Which of an amendment's amounts, periods and page counts may overrule the solicitation's."""

from collections.abc import Iterator
from dataclasses import replace

from solicitation.amendments.lines import buyers_lines
from solicitation.mentions.figures import FIGURES, WORDINGS
from solicitation.model.mentions import Finder, Mention, sides
from solicitation.model.paragraphs import Judged
from solicitation.quantities import Quantity
from solicitation.spans import spans_by_block
from solicitation.text import fold, phrases
from solicitation.types import Excerpt, FactName

NEAR = 70  # characters before a figure

_OF_ANOTHER_DEAL = r"incumbent('s)? | (previous|current|existing|former) (contract|agreement) | reference projects?"
_OF_SOMETHING_ELSE = {
    FactName.BUDGET: phrases(_OF_ANOTHER_DEAL),
    FactName.TERM_MONTHS: phrases(
        rf"""{_OF_ANOTHER_DEAL} | transition | phase-(in|out) | mobili[sz]ation | delivery | livraison
        | confidential\w* | non-disclosure"""
    ),
    FactName.PAGE_LIMIT: phrases(r"(this|the) (addendum|amendment) (has|is|consists|contains|comprises)"),
}


def amending(name: FactName) -> Finder[Quantity]:
    """The reader expects each figure in every file, so in an amendment it would make do with any that is there."""

    def find(judged: Judged) -> Iterator[Mention[Quantity]]:
        lines = buyers_lines(judged.rfp.blocks)
        buyers = spans_by_block([Excerpt(line.block, line.start, line.end, line.text) for line in lines])
        for figure in FIGURES[name].find(judged):
            before, after = map(fold, sides(judged.rfp, *figure.place))
            if buyers[figure.block].overlapping((figure.start, figure.end)) and _may_be_new(name, before, after):
                yield figure

    return replace(FIGURES[name], find=find)


def _may_be_new(name: FactName, before: str, after: str) -> bool:
    is_a_difference = before.endswith(" by ")
    is_the_old_one = before.endswith((" from ", " de ")) and after.startswith((" to ", " à "))
    is_other = WORDINGS[name]["other"].search(before[-NEAR:]) or _OF_SOMETHING_ELSE[name].search(before)
    return not (is_a_difference or is_the_old_one or is_other)
