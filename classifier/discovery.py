"""Finds frequent noun phrases that no topic covers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from classifier.mentions import MentionFinder
from classifier.resources import Resources
from classifier.types import Topic

MOST_WORDS = 40_000  # that go to the tagger


@dataclass(frozen=True)
class Candidate:
    phrase: str
    count: int  # of texts that hold it
    example: int  # index of one of them
    nearest: int | None  # id of a topic that it may be a synonym of


def discover(texts: Sequence[str], topics: Sequence[Topic], resources: Resources, limit: int = 30) -> list[Candidate]:
    step = sum(len(text.split()) for text in texts) // MOST_WORDS + 1
    holders = defaultdict(set)
    for row, tagged in enumerate(resources.tagged(texts[::step])):
        for phrase in tagged.phrases:
            holders[phrase.lemmas].add(row * step)
    finder = MentionFinder(topics)
    found = [
        Candidate(p, len(rows), min(rows), None) for p, rows in holders.items() if len(rows) > 1 and not finder.find(p)
    ]
    return sorted(found, key=lambda candidate: -candidate.count)[:limit]
