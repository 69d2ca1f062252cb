"""Rank topics by where a solicitation asks for them, not by how often it names them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bids.asks.types import Asks, Demand, Excerpt, Place, Span, Tag

CONFIRMED = 0.6  # the least that a place counts once an expert has confirmed the topic there
UNNAMED = 0.6  # share for a suggestion that no words in the block name
UNLISTED = 0.7  # share for a term outside the vocabulary, which is only guessed to be a technology
FURTHER_PLACES = (0.12, 0.06, 0.04, 0.02, 0.01)  # what the second, third... best places add to the best one
IMPORTANT = 0.6

Scored = tuple[float, Place]


def rank(files: Sequence[tuple[Asks, Sequence[Tag]]]) -> list[Demand]:
    """Return what the files ask for, most important first."""
    topics: dict[int, list[Scored]] = defaultdict(list)
    terms: dict[str, list[Scored]] = defaultdict(list)
    names: dict[str, str] = {}
    for file, (asks, tags) in enumerate(files):
        for topic, scored in _tagged_places(file, asks, tags):
            topics[topic].append(scored)
        for term in _unlisted_terms(asks, tags):
            key = re.sub(r"[^\w+#]", "", term.text.casefold())
            names.setdefault(key, term.text)
            terms[key].append((UNLISTED * asks.weights[term.block], Place(file, term.block, (term.start, term.end))))
    demands = [_demand(topic, "", places) for topic, places in topics.items()]
    demands += [_demand(None, names[key], places) for key, places in terms.items()]
    return sorted(demands, key=lambda demand: -demand.weight)


def _tagged_places(file: int, asks: Asks, tags: Iterable[Tag]) -> Iterator[tuple[int, Scored]]:
    muted = _by_block((excerpt.block, (excerpt.start, excerpt.end)) for excerpt in asks.muted)
    for tag in tags:
        weight = asks.weights[tag.block]
        spans: Sequence[Span | None] = [span for span in tag.spans if not _overlaps(span, muted[tag.block])]
        if tag.confirmed:
            weight, spans = max(weight, CONFIRMED), spans or tag.spans or [None]
        elif not tag.spans and not muted[tag.block]:
            weight, spans = weight * UNNAMED, [None]
        if weight:
            yield from ((tag.topic, (weight, Place(file, tag.block, span))) for span in spans)


def _unlisted_terms(asks: Asks, tags: Iterable[Tag]) -> list[Excerpt]:
    tagged = _by_block((tag.block, span) for tag in tags for span in tag.spans)
    return [term for term in asks.terms if not _overlaps((term.start, term.end), tagged[term.block])]


def _demand(topic: int | None, name: str, places: list[Scored]) -> Demand:
    places.sort(key=lambda scored: -scored[0])
    best, *others = {(place.file, place.block): weight for weight, place in places}.values()
    further = sum(share * weight for share, weight in zip(FURTHER_PLACES, others, strict=False))
    weight = round((best + further) / (1 + sum(FURTHER_PLACES)), 4)
    return Demand(topic, name, weight, weight >= IMPORTANT, [place for _, place in places])


def _by_block(spans: Iterable[tuple[int, Span]]) -> dict[int, list[Span]]:
    grouped = defaultdict(list)
    for block, span in spans:
        grouped[block].append(span)
    return grouped


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
