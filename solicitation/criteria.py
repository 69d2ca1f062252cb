"""The top-level award criteria, each with its percent of the total score."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate

from solicitation.mentions.criteria import CRITERIA, Candidate, is_total
from solicitation.mentions.splits import WHOLE
from solicitation.model.paragraphs import Judged
from solicitation.model.reader import Rated, Reader
from solicitation.model.words import concepts, tokens
from solicitation.quantities import Quantity
from solicitation.statements import stated
from solicitation.text import alike
from solicitation.types import Criterion

LEAST_MEAN = 0.45  # chance of the members of a series
LEAST_MEAN_OF_FACTORS = 0.15  # that are numbered as such
LEAST_MEMBER = 0.1
MOST_PRICES = 2
MOST_PARTS = 15  # of one criterion
MOST_WEIGHTS = 500  # among which a criterion without one is looked up
SURE = 0.8
_NOT_OF_PRICE = frozenset({"@experience", "@staff", "@firm", "@turnover"})  # as in "financial strength of the firm"
LOWEST_PRICE = "Lowest price"


def find_criteria(judged: Judged, reader: Reader) -> list[Criterion]:
    """Take the likeliest list of criteria. Where there is none, the lowest price may win."""
    rated = reader.rate(CRITERIA, judged)["criterion"]
    series: dict[Hashable, list[Rated[Candidate]]] = defaultdict(list)
    for one in rated:
        candidate = one.mention.value
        if not is_total(candidate) and not _is_title(candidate):
            series[candidate.series].append(one)
    lists = [members for members in map(_members, series.values()) if _is_likely(members)]
    if lists:
        members = [mention for _, mention in max(lists, key=_strength)]
        weighted = [mention.value for _, mention in _weighted(rated)[:MOST_WEIGHTS]]
        weights = [mention.value.weight or _weight_elsewhere(mention.value, weighted) for mention in members]
        percents = _percents(weights)
        return [Criterion(one.value.name, percent, *one.place) for one, percent in zip(members, percents, strict=True)]
    lowest = stated("lowest-price", judged, reader)
    return [Criterion(LOWEST_PRICE, 100, *lowest.place)] if lowest else []


def is_price(name: str) -> bool:
    meant = concepts(tokens(name))
    return not {"@price", "@best_value", "@budget"}.isdisjoint(meant) and _NOT_OF_PRICE.isdisjoint(meant)


def _is_title(candidate: Candidate) -> bool:
    """A name such as "Technical factors" heads a list, unless it has a weight of its own."""
    return not candidate.weight and not candidate.factor and candidate.name.lower().endswith(("factors", "criteria"))


def _members(series: Sequence[Rated[Candidate]]) -> list[Rated[Candidate]]:
    """Weights that add up to the whole show which belong to a list. Else the likely ones do."""
    distinct = _each_once(series)
    weighted = _weighted(distinct)
    choices = weighted, _without_parts(_weighted(series)), _without_doubtful(weighted)
    likely = [one for one in distinct if one.chance >= LEAST_MEMBER or one.mention.value.factor]
    members = next(filter(_is_whole, choices), likely)
    return sorted(members, key=lambda one: (one.mention.value.factor, one.mention.place))


def _each_once(series: Sequence[Rated[Candidate]]) -> list[Rated[Candidate]]:
    distinct: dict[str, Rated[Candidate]] = {}
    for one in _best_first(series):
        candidate = one.mention.value
        distinct.setdefault(candidate.factor or candidate.name.casefold(), one)
    return list(distinct.values())


def _best_first(series: Sequence[Rated[Candidate]]) -> list[Rated[Candidate]]:
    """Where two names are both called "Factor 1", the one that is repeated is that of the award."""
    uses = Counter((mention.value.factor, mention.value.name) for _, mention in series if mention.value.factor)

    def rank(rated: Rated[Candidate]) -> tuple[bool, int, float]:
        candidate = rated.mention.value
        return bool(candidate.weight), uses[candidate.factor, candidate.name], rated.chance

    return sorted(series, key=rank, reverse=True)


def _weighted(series: Sequence[Rated[Candidate]]) -> list[Rated[Candidate]]:
    return [one for one in series if one.mention.value.weight]


def _weights(members: Sequence[Rated[Candidate]]) -> list[float]:
    return [mention.value.weight.value for _, mention in members if mention.value.weight]


def _without_parts(weighted: Sequence[Rated[Candidate]]) -> list[Rated[Candidate]]:
    """Leave out the rows that divide the weight of the row above them."""
    kept = []
    row = 0
    while row < len(weighted):
        kept.append(weighted[row])
        weight, *below = _weights(weighted[row : row + MOST_PARTS])
        sums = list(accumulate(below))
        parts = sums.index(weight) + 1 if weight in sums[1:] else 0
        row += 1 + parts
    return kept


def _without_doubtful(best_first: list[Rated[Candidate]]) -> list[Rated[Candidate]]:
    """Make the whole by leaving out the last ones, or else a single one. Empty if neither makes it."""
    weights = _weights(best_first)
    sums = [0, *accumulate(weights)]
    sure = max(2, sum(one.chance >= SURE for one in best_first))
    doubtful = range(sure, len(best_first))
    for first_left_out in reversed(doubtful):
        if round(sums[first_left_out]) in WHOLE:
            return best_first[:first_left_out]
    for left_out in doubtful:
        if round(sums[-1] - weights[left_out]) in WHOLE:
            return best_first[:left_out] + best_first[left_out + 1 :]
    return []


def _is_whole(members: Sequence[Rated[Candidate]]) -> bool:
    weights = _weights(members)
    return len(weights) > 1 and round(sum(weights)) in WHOLE


def _mean(members: Sequence[Rated[Candidate]]) -> float:
    return sum(chance for chance, _ in members) / len(members)


def _is_likely(members: Sequence[Rated[Candidate]]) -> bool:
    if len(members) < 2:
        return False
    if _is_whole(members):
        return _mean(members) >= LEAST_MEMBER
    is_price_list = sum(is_price(mention.value.name) for _, mention in members) > MOST_PRICES
    return not is_price_list and _mean(members) >= (LEAST_MEAN_OF_FACTORS if _are_factors(members) else LEAST_MEAN)


def _are_factors(members: Sequence[Rated[Candidate]]) -> bool:
    return all(mention.value.factor for _, mention in members)


def _strength(members: Sequence[Rated[Candidate]]) -> float:
    signs = 0.3 * _is_whole(members) + 0.4 * _weighs_price(members) + 0.5 * _are_factors(members)
    return _mean(members) * min(len(members), 5) ** 0.4 + signs


def _weighs_price(members: Sequence[Rated[Candidate]]) -> bool:
    """A whole that holds the price is the top level. One without it may only divide the technical score."""
    return _is_whole(members) and any(is_price(mention.value.name) for _, mention in members)


def _weight_elsewhere(member: Candidate, weighted: Sequence[Candidate]) -> Quantity | None:
    return next((other.weight for other in weighted if alike(other.name, member.name)), None)


def _percents(weights: Sequence[Quantity | None]) -> list[float | None]:
    """Points become percents only when every criterion has them."""
    known = [weight for weight in weights if weight]
    total = sum(weight.value for weight in known)
    if round(total) == 100 or (total < 100 and all(weight.unit == "%" for weight in known)):
        total = 100
    elif len(known) < len(weights) or not total:
        return [None] * len(weights)
    return [round(100 * weight.value / total, 1) if weight else None for weight in weights]
