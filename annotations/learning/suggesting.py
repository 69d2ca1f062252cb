"""Storing the published model's suggestions for a document."""

import logging
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db import connections, transaction

from annotations.learning import current, erasure
from annotations.learning.examples import passages_of
from annotations.models import Suggestion, Usefulness
from annotations.vocabulary import load_vocabulary
from classifier import types
from classifier.usefulness import usefulness
from documents import jobs
from documents.jobs import Progress
from documents.models import Document, Job

logger = logging.getLogger(__name__)

FIRST_BATCH = 60  # more than the desk's first screen
BATCH = 200
FIELDS = ("segment_id", "topic_id", "probability", "chosen", "spans", "similar")

Row = dict[str, Any]  # the `FIELDS` of a suggestion, as the database gives them back


def suggest(document: Document, progress: Progress, *, only: Container[int] | None = None) -> None:
    """For all its segments, or for those with these ids."""
    suggester = Suggester(document, progress)
    wanted = [pk for pk in suggester.passages if only is None or pk in only]
    suggester.work_through(_batches(wanted), len(wanted))


def suggest_from_end(document: Document, progress: Progress) -> None:
    if Document.objects.filter(pk=document.pk, ready=False).exists():
        Suggester(document, progress).from_end()


class Suggester:
    """Two processes can share a new document: they take what has no suggestions yet, each from its own end."""

    def __init__(self, document: Document, progress: Progress) -> None:
        self._document, self._progress = document, progress
        self._erasures = erasure.count()
        segments = document.segments.reviewable().order_by("position").only("document", "text", "section")
        self.passages = passages_of({segment.pk: segment for segment in segments}, document.kind)
        self._batches = list(_batches(list(self.passages)))
        self._model = current.model()
        self._topics = load_vocabulary().topics

    def first_screen(self) -> None:
        if len(self.passages) > FIRST_BATCH + BATCH:
            jobs.add(Job.Kind.SUGGEST, self._document, priority=Job.Priority.SOON)
        self.work_through(filter(_is_unclassified, self._batches[:1]), len(self.passages))

    def from_start(self) -> None:
        self.work_through(filter(_is_unclassified, self._batches[1:]), len(self.passages))

    def from_end(self) -> None:
        for batch in filter(_is_unclassified, reversed(self._batches[1:])):
            self.work_through([batch], len(self.passages))
            jobs.give_way()

    def work_through(self, batches: Iterable[list[int]], total: int) -> None:
        with erasure.watching(self.passages, self._erasures):
            for number, batch in enumerate(batches):
                self._progress("Suggesting topics", number * BATCH, total)
                suggested = self._model.suggest([self.passages[pk] for pk in batch], self._topics)
                if not _store(self._document, dict(zip(batch, suggested, strict=True))):
                    return


def _batches(ids: list[int]) -> Iterator[list[int]]:
    if ids:
        yield ids[:FIRST_BATCH]
    for start in range(FIRST_BATCH, len(ids), BATCH):
        yield ids[start : start + BATCH]


def _is_unclassified(batch: list[int]) -> bool:
    return Usefulness.objects.filter(segment__in=batch).count() < len(batch)


def _store(document: Document, suggested: Mapping[int, Sequence[types.Suggestion]]) -> bool:
    """Replace those of the document's suggestions that differ. False if it is gone, or was read anew."""
    rows = {pk: [_row(pk, suggestion) for suggestion in found] for pk, found in suggested.items()}
    stored = _stored_rows(list(suggested))
    changed = [pk for pk in rows if rows[pk] != stored.get(pk)]
    if not changed:
        return True
    suggestions = [Suggestion(**row) for pk in changed for row in rows[pk]]
    scores = [Usefulness(segment_id=pk, document=document, score=usefulness(suggested[pk])) for pk in changed]
    with transaction.atomic():
        Document.objects.filter(pk=document.pk).touch()  # also locks out a second attempt
        if document.segments.filter(pk__in=changed).count() < len(changed):
            return False
        Suggestion.objects.filter(segment__in=changed).delete()
        Suggestion.objects.bulk_create(suggestions)
        Usefulness.objects.bulk_create(
            scores, update_conflicts=True, unique_fields=["segment"], update_fields=["score"]
        )
    return True


def _stored_rows(segment_ids: list[int]) -> dict[int, list[Row]]:
    """For those of the segments that have been classified."""
    by_segment = defaultdict(list)
    for row in Suggestion.objects.filter(segment__in=segment_ids).order_by("pk").values(*FIELDS):
        by_segment[row["segment_id"]].append(row)
    classified = Usefulness.objects.filter(segment__in=segment_ids).values_list("segment", flat=True)
    return {pk: by_segment[pk] for pk in classified}


def _row(segment_id: int, suggestion: types.Suggestion) -> Row:
    return {
        "segment_id": segment_id,
        "topic_id": suggestion.topic,
        "probability": suggestion.probability,
        "chosen": suggestion.chosen,
        "spans": [list(span) for span in suggestion.spans],
        "similar": [pk for pk in suggestion.similar if pk != segment_id],
    }


def warm() -> None:
    """Load what the first upload would otherwise wait for."""
    try:
        current.resources().warm()
        current.model().suggest([types.Passage("Warming up.", genre=types.Genre.EXPERIENCE)], load_vocabulary().topics)
    except Exception as error:  # the first job meets the same fault, and reports it
        logger.warning("The model could not be loaded in advance: %s", error)
    finally:
        for connection in connections.all():
            if not connection.in_atomic_block:
                connection.close()
