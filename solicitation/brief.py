"""What the deal is: who buys what, for how much and how long, and how to offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from documents.readers.blocks import Kind
from solicitation.amendments.editions import is_amendment
from solicitation.amendments.figures import amending
from solicitation.cover import subject_line
from solicitation.criteria import is_price
from solicitation.document import RfpText
from solicitation.mentions.figures import FIGURES
from solicitation.mentions.names import NAMES
from solicitation.mentions.numbers import NUMBERS
from solicitation.model.mentions import Mention, sides
from solicitation.model.paragraphs import Judged
from solicitation.model.reader import Rated, Reader
from solicitation.statements import stated
from solicitation.text import Sentence, fold, phrases
from solicitation.types import Criterion, Fact, FactName

LEAST = {  # chance
    FactName.BUYER: 0.2,
    FactName.REFERENCE: 0.35,
    FactName.BUDGET: 0.4,
    FactName.TERM_MONTHS: 0.25,
    FactName.PAGE_LIMIT: 0.35,
}
ADDRESS_LINES, LONGEST_LINE = 4, 160
QUOTED = {FactName.PURPOSE: "purpose", FactName.INCUMBENT: "incumbent", FactName.SUBMISSION: "submit"}
PRICINGS = {
    "fixed-price": "Fixed price",
    "time-and-materials": "Time and materials",
    "cost-reimbursement": "Cost reimbursement",
}
_YEARLY_AFTER = phrases(r"(per|a|each) (year|annum) | annually | p\.a | par an")
_YEARLY_BEFORE = phrases(r"annual | yearly | annuel(le)?")


def find_brief(judged: Judged, reader: Reader, criteria: Sequence[Criterion]) -> dict[FactName, Fact]:
    found = dict(_facts(judged, reader))
    if FactName.BUDGET in found and FactName.TERM_MONTHS in found:
        months = int(found[FactName.TERM_MONTHS].value)
        found[FactName.BUDGET] = _for_whole_term(judged, found[FactName.BUDGET], months)
    others = {
        FactName.PURPOSE: found.get(FactName.PURPOSE) or _subject(judged.rfp),
        FactName.PRICING: _pricing(judged, reader),
        FactName.PRICE_WEIGHT: _price_weight(judged, reader, criteria),
    }
    return found | {name: fact for name, fact in others.items() if fact}


def _facts(judged: Judged, reader: Reader) -> Iterator[tuple[FactName, Fact]]:
    buyer = _buyer(reader.rate(NAMES, judged)["buyer"])
    reference = reader.best(NUMBERS, judged, LEAST[FactName.REFERENCE])
    for name, words in ((FactName.BUYER, buyer), (FactName.REFERENCE, reference)):
        if words:
            yield name, Fact(words.value, *words.place)
    amends = is_amendment(judged.rfp.blocks)
    for name, figures in FIGURES.items():
        figure = reader.best(amending(name) if amends else figures, judged, LEAST[name])
        if figure:
            currency = figure.value.unit if name is FactName.BUDGET else ""
            yield name, Fact(int(figure.value.value), *figure.place, currency)
    for name, label in QUOTED.items():
        sentence = stated(label, judged, reader)
        if sentence:
            yield name, Fact(_with_what_it_announces(judged.rfp, sentence.value), *sentence.place)


def _subject(rfp: RfpText) -> Fact | None:
    """Where no sentence states the purpose, the cover may."""
    index = subject_line(rfp.texts)
    if index is None:
        return None
    start, end = rfp.cell_spans(index)[-1]
    return Fact(rfp.texts[index][start:end], index, start, end)


def _buyer(rated: Sequence[Rated[str]]) -> Mention[str] | None:
    """Take the likeliest name in full: "the Regional District" is short for a name that ends in those words."""
    likeliest_first = sorted(rated, key=lambda one: -one.chance)
    likely = [mention for chance, mention in likeliest_first if chance >= LEAST[FactName.BUYER]]
    if not likely:
        return None
    likeliest, *others = likely
    ending = f" {fold(likeliest.value)}"
    return next((other for other in others if fold(other.value).endswith(ending)), likeliest)


def _with_what_it_announces(rfp: RfpText, sentence: Sentence) -> str:
    """Add the short lines of an address, without their labels, to "Send it to:"."""
    if not sentence.text.endswith(":"):
        return sentence.text
    below = range(sentence.block + 1, len(rfp.blocks))[:ADDRESS_LINES]
    in_section = takewhile(lambda index: rfp.blocks[index].kind is not Kind.HEADING, below)
    following = [rfp.texts[sentence.block][sentence.end :], *[rfp.texts[index] for index in in_section]]
    lines = takewhile(lambda line: len(line) < LONGEST_LINE, filter(None, map(str.strip, following)))
    address = [line.rpartition(" | ")[2].rstrip(",") for line in lines if not line.endswith(":")]
    return f"{sentence.text} {', '.join(address)}".strip()


def _pricing(judged: Judged, reader: Reader) -> Fact | None:
    """A contract may mix kinds of pricing. The quote is that of the first."""
    found = {name: sentence for label, name in PRICINGS.items() if (sentence := stated(label, judged, reader))}
    if not found:
        return None
    return Fact(", ".join(found).capitalize(), *next(iter(found.values())).place)


def _for_whole_term(judged: Judged, budget: Fact, months: int) -> Fact:
    before, after = sides(judged.rfp, budget.block, budget.start, budget.end)
    is_yearly = _YEARLY_BEFORE.search(fold(before[-50:])) or _YEARLY_AFTER.search(fold(after[:25]))
    return replace(budget, value=round(int(budget.value) * months / 12)) if is_yearly and months > 12 else budget


def _price_weight(judged: Judged, reader: Reader, criteria: Sequence[Criterion]) -> Fact | None:
    """Where price is not among the criteria, they may only qualify an offer, and the lowest price then wins."""
    prices = [criterion for criterion in criteria if is_price(criterion.name)]
    if prices:
        price = prices[-1]
        return Fact(price.weight, price.block, price.start, price.end) if price.weight else None
    lowest = stated("lowest-price", judged, reader)
    return Fact(100, *lowest.place) if lowest else None
