"""Everything by which a person has been known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

from accounts import audit
from annotations.vocabulary import load_vocabulary
from bids.models import BidDecision
from documents.models import Document, Segment
from firm import evidence, names
from firm.models import Merge, Person
from rfpreview.batches import rows_at_once
from rfpreview.people import spellings

SHORTEST_QUOTE = 40  # a shorter paragraph could be from anyone's CV


@dataclass(frozen=True)
class Holdings:
    """What belongs to some people by id."""

    people: list[Person]  # with those whom they absorbed
    documents: list[Document]

    @classmethod
    def of(cls, people: Sequence[Person]) -> "Holdings":
        documents = [document for person in people for document in person.all_documents()]
        absorbed = Merge.objects.filter(document__in=documents).values_list("absorbed_id", flat=True)
        return cls([*people, *(Person(pk=pk) for pk in absorbed)], documents)

    def is_entry(self, value: Any) -> bool:
        """Whether this part of a stored report is about one of them."""
        return isinstance(value, dict) and "name" in value and value.get("document") in self._document_ids

    @cached_property
    def _document_ids(self) -> list[int]:
        return [document.pk for document in self.documents]


@dataclass(frozen=True)
class Identity:
    own: Holdings
    namesakes: Holdings
    pattern: re.Pattern[str]
    own_pattern: re.Pattern[str]  # without the colleagues of like names, who can make the other slow
    plain_words: set[str]  # of all their names
    quotes: set[str]  # digests of the paragraphs of their CVs


def identify(person: Person) -> Identity:
    own = Holdings.of([person])
    known = _names(person, own)
    everyone_else = list(Person.objects.exclude(pk=person.pk))
    shared = {name: [other for other in everyone_else if _could_mean(name, other.name)] for name in known}
    sure = {name for name, is_real in known.items() if is_real and not shared[name]}
    namesakes = {other for others in shared.values() for other in others}
    own_words = {word for name in known for word in names.plain_words(name)}
    others = [other.name for other in everyone_else if _is_only_similar(other.name, own_words)]
    pattern = spellings.pattern(sure=sure, unsure=known.keys() - sure, others=others)
    own_pattern = spellings.pattern(sure=sure, unsure=known.keys() - sure, others=[])
    paragraphs = Segment.with_retired.filter(document__in=own.documents).values_list("digest", "text")
    quotes = {digest for digest, text in paragraphs if len(text) >= SHORTEST_QUOTE}
    return Identity(own, Holdings.of(list(namesakes)), pattern, own_pattern, own_words, quotes)


def _names(person: Person, own: Holdings) -> dict[str, bool]:
    """Each name, and whether it is a real one. A CV without one is named after its file."""
    vocabulary = load_vocabulary()
    stated = {evidence.read(document, vocabulary).stated_name for document in own.documents}
    merged = Merge.objects.filter(document__in=own.documents)
    used = {person.name, *audit.labels_of(own.people)}
    used |= {fields["name"] for merge in merged for fields in (merge.absorbed, merge.before)}
    for report in BidDecision.objects.values_list("report", flat=True).iterator(rows_at_once(BidDecision)):
        used |= {entry["name"] for entry in _entries(report, own)}
    file_names = {PurePath(document.name).stem for document in own.documents}
    return {name: name in stated or name not in file_names for name in stated | used if names.words(name)}


def _entries(value: Any, own: Holdings) -> Iterator[dict[str, Any]]:
    if own.is_entry(value):
        yield value
        return
    for part in value.values() if isinstance(value, dict) else value:
        if isinstance(part, (dict, list)):
            yield from _entries(part, own)


def _could_mean(name: str, other: str) -> bool:
    """Whether a text with the other's full name could be taken for this one."""
    these, those = names.plain_words(name), names.plain_words(other)
    return these == those or (min(len(these), len(those)) > 1 and names.may_be_one_person(name, other))


def _is_only_similar(other: str, own_words: set[str]) -> bool:
    """As Ada Stone is to Ada Quill: where her name stands, "Ada" is not the person in question."""
    words = names.plain_words(other)
    return bool(words & own_words and words - own_words)
