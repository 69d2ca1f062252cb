"""The firm's people and projects as this process holds them. Only those whose rows have changed are loaded again."""

import hashlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from django.db.models import Expression, TextField
from django.db.models.functions import Cast, JSONArray
from more_itertools import chunked

from classifier.vocabulary import Vocabulary
from firm import evidence, job_dates, sources
from firm.job_dates import Followed
from firm.models import JobCorrection, Person, Project
from matching.inputs import Source

BATCH = 500
OF_DOCUMENT = ("document__file", "document__name", "document__revision")  # all that its evidence is read from

Model = type[Person] | type[Project]
Stamps = dict[int, str]  # by id, in order: all that each record is made from


@dataclass(frozen=True)
class Records:
    stamps: Stamps = field(default_factory=dict)
    by_id: Mapping[int, Source] = field(default_factory=dict)

    @cached_property
    def sources(self) -> list[Source]:
        return list(self.by_id.values())

    @cached_property
    def digest(self) -> str:
        return _digest(self.stamps)


@dataclass(frozen=True)
class Held:
    vocabulary: Vocabulary | None = None
    day: date | None = None
    people: Records = field(default_factory=Records)
    projects: Records = field(default_factory=Records)

    @property
    def digest(self) -> str:
        return self.people.digest + self.projects.digest


_lock = threading.Lock()
_held = Held()


def firm(vocabulary: Vocabulary, day: date) -> Held:
    """As it is stored now."""
    global _held
    with _lock:
        if (_held.vocabulary, _held.day) != (vocabulary, day):
            _held = Held(vocabulary, day)
        people = _brought_up_to_date(_held.people, Person, vocabulary)
        projects = _brought_up_to_date(_held.projects, Project, vocabulary)
        _held = Held(vocabulary, day, people, projects)
        return _held


def forget() -> None:
    global _held
    with _lock:
        _held = Held()


def stored_digest() -> str:
    """What `firm` would have for its digest, without loading anyone."""
    return "".join(_digest(_stamps(model, _corrections(model))) for model in (Person, Project))


def _brought_up_to_date(held: Records, model: Model, vocabulary: Vocabulary) -> Records:
    corrections = _corrections(model)
    stored = _stamps(model, corrections)
    if stored == held.stamps:
        return held
    unchanged = {pk: (stamp, held.by_id[pk]) for pk, stamp in stored.items() if held.stamps.get(pk) == stamp}
    changed = [pk for pk in stored if pk not in unchanged]
    now = unchanged | {source.id: (stamp, source) for stamp, source in _load(model, changed, corrections, vocabulary)}
    ids = sorted(now)
    return Records({pk: now[pk][0] for pk in ids}, {pk: now[pk][1] for pk in ids})


def _load(
    model: Model, ids: Sequence[int], corrections: Mapping[int, Sequence[Followed]], vocabulary: Vocabulary
) -> Iterator[tuple[str, Source]]:
    """Each with the stamp of the very row that it is made from, which may have changed again by now."""
    records = model.objects.select_related("document__evidence").annotate(stamp=_row_as_text(model))
    for batch in chunked(ids, BATCH):
        for record in records.filter(pk__in=batch):
            own = corrections.get(record.pk, ())
            source = sources.of_record(record, record.document.name, evidence.load(record.document, vocabulary), own)
            yield record.stamp + _corrections_as_text(own), source


def _stamps(model: Model, corrections: Mapping[int, Sequence[Followed]]) -> Stamps:
    stamps = dict(model.objects.order_by("pk").values_list("pk", _row_as_text(model)))
    for pk in corrections.keys() & stamps.keys():
        stamps[pk] += _corrections_as_text(corrections[pk])
    return stamps


def _row_as_text(model: Model) -> Expression:
    """The database writes it many times as fast as Django would hand over the columns."""
    return Cast(JSONArray(*(column.name for column in model._meta.concrete_fields), *OF_DOCUMENT), TextField())


def _corrections(model: Model) -> Mapping[int, Sequence[Followed]]:
    return job_dates.follow(JobCorrection.objects.all()) if model is Person else {}


def _corrections_as_text(corrections: Sequence[Followed]) -> str:
    return "".join(
        repr((row.first_month, row.last_month, row.quote, place and (place.segment.pk, place.check_again)))
        for row, place in corrections
    )


def _digest(stamps: Stamps) -> str:
    return hashlib.blake2b("".join(stamps.values()).encode(), digest_size=16).hexdigest()
