"""Frequent phrases that no topic covers, offered as new topics or synonyms."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet
from django.utils.text import capfirst

from accounts import audit
from accounts.models import Scope, User
from annotations.learning import current, erasure, examples
from annotations.models import Candidate, Dismissal, Learner, Topic
from annotations.topics import editing, names
from annotations.vocabulary import load_vocabulary
from classifier import types
from classifier.mentions import MentionFinder
from classifier.vocabulary import Vocabulary
from documents import jobs
from documents.jobs import Progress
from documents.models import Document, Job, Segment

MOST_CANDIDATES = 60
MOST_PARAGRAPHS = {Scope.Kind.RFP: 15_000, Scope.Kind.PROJECT: 5_000}  # of the newest documents
LEAST_PARAGRAPHS = 2
MOST_DOCUMENTS = 400  # of each kind
PATIENCE = 30  # seconds


def update(progress: Progress) -> None:
    erasures = erasure.count()
    vocabulary = load_vocabulary()
    documents = _documents()
    segments = Segment.objects.filter(document__in=[pk for pk, _ in documents]).reviewable().order_by("pk")
    texts = dict(segments.values_list("pk", "text"))
    progress("Looking for phrases", 0, 2)
    candidates = _find_candidates(list(texts.values()), vocabulary)
    progress("Counting phrases", 1, 2)
    mentions = _segments_mentioning(candidates, texts)
    with transaction.atomic():
        if not erasure.has_happened_since(erasures):  # otherwise the page asks again
            _replace(candidates, mentions)
            Learner.change(discovered_from=examples.fingerprint(vocabulary.topics, documents))


def ask_for(user: User) -> None:
    """While this user has a list to work through, each click need not start another search."""
    if is_outdated(load_vocabulary()):
        delay = PATIENCE if seen_by(user).exists() else 0
        jobs.add(Job.Kind.DISCOVER, priority=Job.Priority.BACKGROUND, delay=delay)


def is_outdated(vocabulary: Vocabulary) -> bool:
    documents = _documents()
    return bool(documents) and Learner.load().discovered_from != examples.fingerprint(vocabulary.topics, documents)


def seen_by(user: User) -> QuerySet[Candidate]:
    """Candidates with `paragraphs`, `documents` and an `example` id, all from what this user may see."""
    seen = Q(segments__document__in=Document.objects.visible_to(user).current())
    counted = Candidate.objects.filter(seen).annotate(
        paragraphs=Count("segments"), documents=Count("segments__document", distinct=True), example=Min("segments")
    )
    return counted.filter(paragraphs__gte=LEAST_PARAGRAPHS).order_by("rank")


@transaction.atomic
def adopt_as_topic(candidate: Candidate, *, user: User) -> Topic:
    phrase = candidate.phrase
    candidate.delete()
    return editing.create(capfirst(phrase) if phrase.islower() else phrase, user=user)


@transaction.atomic
def adopt_as_synonym(candidate: Candidate, topic_name: str, *, user: User) -> Topic:
    topic = editing.named(topic_name) if topic_name.strip() else None
    if not topic or topic.archived:
        raise ValidationError("Choose a topic from the list to add this synonym to.")
    candidate.delete()
    return editing.add_synonym(topic, candidate.phrase, user=user)


@transaction.atomic
def dismiss(candidate: Candidate, *, user: User) -> None:
    audit.record(user, "dismissed a proposed topic")  # unnamed, since its document may be erased
    Dismissal.objects.get_or_create(digest=Segment.digest_of(candidate.phrase))
    candidate.delete()


def _documents() -> list[tuple[int, int]]:
    """(id, paragraphs) of the documents to look in. CVs are left out: their phrases name people and employers."""
    chosen = []
    for kind, room in MOST_PARAGRAPHS.items():
        newest = Document.objects.current().filter(kind=kind, ready=True).order_by("-pk")
        for pk, size in newest.values_list("pk", "segment_count")[:MOST_DOCUMENTS]:
            if room > 0:
                chosen.append((pk, size))
                room -= size
    return chosen


def _dismissed() -> set[str]:
    return set(Dismissal.objects.values_list("digest", flat=True))


def _find_candidates(texts: list[str], vocabulary: Vocabulary) -> list[Candidate]:
    from classifier.discovery import discover  # keeps NumPy and SciPy out of start-up

    dismissed = _dismissed()
    # Not through the shared cache: it would keep vectors of phrases, which erasing their document cannot find.
    resources = current.new_resources(None, settings.USE_ENCODER)
    candidates = [
        Candidate(phrase=found.phrase, nearest_id=found.nearest)
        for found in discover(texts, vocabulary.topics, resources, limit=MOST_CANDIDATES + len(dismissed))
        if Segment.digest_of(found.phrase) not in dismissed and len(found.phrase) <= names.MAX_LENGTH
    ]
    return candidates[:MOST_CANDIDATES]


def _segments_mentioning(candidates: Sequence[Candidate], texts: Mapping[int, str]) -> dict[int, set[int]]:
    """By a candidate's place in the list, the segments in which it would be found as a topic."""
    finder = MentionFinder([types.Topic(place, candidate.phrase) for place, candidate in enumerate(candidates)])
    segments = defaultdict(set)
    for pk, text in texts.items():
        for mention in finder.find(text):
            segments[mention.topic].add(pk)
    return segments


def _replace(candidates: Sequence[Candidate], mentions: Mapping[int, set[int]]) -> None:
    """A phrase that stays keeps its id, so that a page which is open goes on working."""
    ids = dict(Candidate.objects.values_list("phrase", "pk"))
    dismissed = _dismissed()
    Candidate.objects.all().delete()
    for place, candidate in enumerate(candidates):
        if Segment.digest_of(candidate.phrase) not in dismissed:
            candidate.pk, candidate.rank = ids.get(candidate.phrase), place
            candidate.save()
            candidate.segments.add(*Segment.objects.only("pk").in_bulk(mentions[place]))
