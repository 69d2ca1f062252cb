"""Names the conditions that a sentence sets, and reads their amounts, years and counts."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from textwrap import shorten

from solicitation.model.words import concepts_in
from solicitation.numerals import number
from solicitation.quantities import COUNT, amounts
from solicitation.text import Sentence, phrases, word_set
from solicitation.types import Gate, GateCategory
from solicitation.wordlists import word_lists
from solicitation.years import min_years

LONGEST_LABEL = 160  # characters
SHORT_ENTRY = 50

_CATEGORIES = {
    "set-aside": GateCategory.SET_ASIDE,
    "vehicle": GateCategory.VEHICLE,
    "certification": GateCategory.CERTIFICATION,
    "clearance": GateCategory.CERTIFICATION,
    "accounting": GateCategory.CERTIFICATION,
    "insurance": GateCategory.INSURANCE,
}
_RESERVES = phrases(r"set.?asides? | reserved | restricted | limited | only | eligible | must be | pool | among")
_TURNOVER = phrases(r"turn ?over | annual revenues? | chiffre d'affaires")
_IN_BUSINESS = phrases(r"in (business|operation|existence) | operating (for|since) | d'existence")
_PROJECTS = phrases(
    rf"""{COUNT} ((?!years|ans|months|of|in|the)[\w/-]+,? ){{0,4}}
    (projects?|contracts?|assignments?|engagements?|projets?|missions?|références?)"""
)
_LOOK_BACK = phrases(rf"(last|past|previous|preceding|des) {COUNT} (financial |dernières )?(years|années)")
_NAMING = word_set(
    """@set_aside @vehicle @standard @clearance @citizen @registered @meeting @bid_bond @insurance @liability
    @indemnify"""
)
_OF_PAST_WORK = frozenset({"@done", "@similar", "@experience"})
_UNNAMED = frozenset({"@local", "@partner", "@registered", "@staff"})  # what no size of the firm answers


@dataclass(frozen=True)
class NamedCondition:
    key: str
    label: str
    category: GateCategory
    name: re.Pattern[str]
    levels: tuple[str, ...]  # lowest first


NAMED = [
    NamedCondition(
        key=f"{family}:{key}",
        label=entry["label"],
        category=_CATEGORIES.get(family, GateCategory.OTHER),
        name=phrases(entry["name"]),
        levels=tuple(entry.get("levels", ())),
    )
    for family, entries in word_lists("gates").items()
    for key, entry in entries.items()
]
SET_ASIDES = [condition for condition in NAMED if condition.category is GateCategory.SET_ASIDE]
INSURANCES = [condition for condition in NAMED if condition.category is GateCategory.INSURANCE]


@lru_cache(maxsize=2048)
def named_in(folded: str) -> tuple[NamedCondition, ...]:
    if _NAMING.isdisjoint(concepts_in(folded)):  # a quick first test
        return ()
    named = [condition for condition in NAMED if condition.name.search(folded)]
    statuses = [condition for condition in named if condition in SET_ASIDES]
    sets_aside = len(folded) < SHORT_ENTRY or _RESERVES.search(folded)
    in_passing = statuses[1:] if sets_aside else statuses
    return tuple(condition for condition in named if condition not in in_passing)


def gates_of(sentence: Sentence) -> list[Gate]:
    """Return a gate for each condition that has a name, and one in the buyer's words for whatever else is asked."""
    in_own_words = _in_own_words(sentence)
    named = [named_gate(condition, sentence) for condition in named_in(sentence.folded)]
    sized = list(_sized(sentence, in_own_words))
    asks_more = not named and not _UNNAMED.isdisjoint(concepts_in(sentence.text))
    if asks_more or not (named or sized):
        return [*[gate for gate in sized if gate.label != in_own_words.label], in_own_words]
    return named + sized


def named_gate(condition: NamedCondition, sentence: Sentence) -> Gate:
    gate = Gate(condition.key, condition.label, condition.category, sentence.block, sentence.start, sentence.end)
    level = _level(condition, sentence.folded)
    if level:
        return replace(gate, key=f"{gate.key}:{level}", label=f"{gate.label}, {condition.levels[level - 1]}")
    name, stated = condition.name.search(sentence.folded), amounts(sentence.text)
    if condition not in INSURANCES or not (name and stated):
        return gate
    cover = next((amount for amount in stated if amount.start >= name.end()), stated[0])
    key, label = f"{gate.key}:{cover.value}", f"{gate.label} of {_as_written(sentence, cover.start, cover.end)}"
    return replace(gate, key=key, label=label, amount=int(cover.value), currency=cover.unit)


def _level(condition: NamedCondition, folded: str) -> int:
    """Return the level asked, counting from 1, or 0. "Level 3 or 5" asks for 3, and "Top Secret" holds "Secret"."""
    text = re.sub(r"\b(?:level|ml|l|cmmi)\W{0,3}(?=\d)", "level ", folded).replace("ts/sci", "top secret")
    named = [(text.find(name.lower()), level) for level, name in enumerate(condition.levels, 1) if name.lower() in text]
    return min(named)[1] if named else 0


def _in_own_words(sentence: Sentence) -> Gate:
    """Its key is a digest of the words, so that an answer carries over only to the same words."""
    digest = hashlib.sha256(sentence.folded.encode()).hexdigest()[:8]
    label = shorten(sentence.text.rstrip(".;,"), LONGEST_LABEL, placeholder="…")
    return Gate(f"condition:{digest}", label, GateCategory.OTHER, sentence.block, sentence.start, sentence.end)


def _sized(sentence: Sentence, plain: Gate) -> Iterator[Gate]:
    """Read a least turnover, age, number of projects or length of experience."""
    text, digest = sentence.folded, plain.key.removeprefix("condition:")
    amount = next(iter(amounts(sentence.text)), None)
    priced = replace(plain, amount=int(amount.value), currency=amount.unit) if amount else plain
    years, projects = min_years(text), _PROJECTS.search(text)
    if amount and _TURNOVER.search(text):
        label = f"Turnover of at least {_as_written(sentence, amount.start, amount.end)}"
        yield replace(priced, key=f"turnover:{amount.value}", label=label)
    elif projects and not _OF_PAST_WORK.isdisjoint(concepts_in(text)):
        look_back = _LOOK_BACK.search(text)
        count = number(projects["count"])
        within = number(look_back["count"]) if look_back else None
        yield replace(priced, key=f"similar-projects:{count}-{digest}", count=count, years=within)
    elif years and not _IN_BUSINESS.search(text):
        yield replace(plain, key=f"experience:{years}-{digest}", years=years)
    if years and _IN_BUSINESS.search(text):
        yield replace(plain, key=f"years-in-business:{years}", label=f"At least {years} years in business", years=years)


def _as_written(sentence: Sentence, start: int, end: int) -> str:
    return sentence.text[start:end].removesuffix(".00")
