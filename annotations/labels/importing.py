"""Storing a label file, all or nothing."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import audit
from accounts.models import Scope, User
from annotations.decisions import Choice, ConflictError, decide
from annotations.labels.files import Label, LabelFile
from annotations.models import Decision, Topic
from annotations.topics import editing, importing
from annotations.topics.files import MAX_TOPICS, Entry
from documents import jobs, uploads
from documents.models import Document, Job, Segment

BATCH = 5000  # SQLite limits a query's parameters


@dataclass
class Plan:
    """What importing a file would do."""

    file: LabelFile
    new: list[Label] = field(default_factory=list)
    corrections: list[tuple[Label, "Stored"]] = field(default_factory=list)
    known: int = 0
    new_topics: list[str] = field(default_factory=list)  # the most used first
    notes: list[str] = field(default_factory=list)

    @property
    def labels(self) -> list[Label]:
        return self.new + [label for label, _ in self.corrections]

    def __str__(self) -> str:
        parts = {
            "corrected": len(self.corrections),
            "already known": self.known,
            "not yet labelled": self.file.unlabelled,
        }
        counts = ", ".join([f"{len(self.new):,} added", *(f"{n:,} {what}" for what, n in parts.items() if n)])
        return f"Paragraphs: {counts}. New topics: {len(self.new_topics):,}."


@dataclass
class Stored:
    """A decision that the importing user may see."""

    pk: int
    segment: int
    document: int
    imported_as: str  # its document's name, if an import made that
    standing: bool
    topics: set[str] = field(default_factory=set)  # keys


class Names:
    """Which topic a name stands for, archived and merged ones included."""

    def __init__(self) -> None:
        topics = Topic.objects.in_bulk()
        self.by_id = {pk: topics[topic.merged_into_id or pk] for pk, topic in topics.items()}
        merged_first = sorted(topics.values(), key=lambda topic: (not topic.merged_into_id, topic.pk))
        self.by_key = {topic.key: self.by_id[topic.pk] for topic in merged_first}
        self.archived = {key for key, topic in self.by_key.items() if topic.archived}

    def find(self, name: str) -> Topic | None:
        return self.by_key.get(Topic.key_of(name))

    def keys(self, label: Label) -> set[str]:
        return {topic.key if (topic := self.find(name)) else Topic.key_of(name) for name in label.topics}


def preview(file: LabelFile, *, user: User | None) -> Plan:
    plan, topics = Plan(file), Names()
    stored = _stored(user, topics)
    fresh = _leave_out_known(plan, stored, topics)
    differing = 0
    for label, digest, replaceable in fresh:
        if earlier := replaceable.get(label.document or file.name):
            plan.corrections.append((label, earlier.pop(0)))
        else:
            plan.new.append(label)
            differing += digest in stored
    if differing:
        plan.notes.append(f"Paragraphs that already have other topics here: {differing:,}. Both decisions are kept.")
    _survey_topics(plan, topics)
    return plan


@transaction.atomic
def import_labels(file: LabelFile, *, user: User | None) -> Plan:
    editing.lock()  # two imports of one file take turns, so the second finds the first
    plan = preview(file, user=user)
    if not plan.labels:
        return plan
    if plan.new_topics:
        importing.store([Entry("", name) for name in plan.new_topics])
        editing.announce()
    topics = Names()

    def ids(label: Label) -> list[int]:
        return [topics.by_key[key].pk for key in topics.keys(label)]

    choices = [Choice(segment, ids(label)) for segment, label in _add_segments(plan, user)]
    for label, earlier in plan.corrections:
        choices.append(Choice(Segment(pk=earlier.segment, document_id=earlier.document), ids(label), earlier.pk))
    try:
        for start in range(0, len(choices), BATCH):
            decide(choices[start : start + BATCH], author=user)
    except ConflictError:
        raise ValidationError("Someone decided one of these paragraphs just now. Import the file again.") from None
    audit.record(user, "imported labels", detail=f"{file.name}. {plan}")
    jobs.add(Job.Kind.INDEX, priority=Job.Priority.SOON)
    return plan


def imported_with(document: Document) -> QuerySet[Document]:
    """The documents of one import."""
    return Document.objects.filter(kind=Scope.Kind.LABELS, uploaded_at=document.uploaded_at)


@transaction.atomic
def remove(document: Document, *, user: User | None) -> None:
    """Delete the import that made this document, with its decisions. The topics that it added stay."""
    documents = list(imported_with(document))
    count = sum(each.segment_count for each in documents)
    audit.record(user, "deleted imported labels", document, f"Paragraphs: {count:,}.")
    for start in range(0, len(documents), BATCH):
        uploads.delete(documents[start : start + BATCH])
    jobs.add(Job.Kind.TRAIN, priority=Job.Priority.BACKGROUND)


def _stored(user: User | None, topics: Names) -> dict[str, list[Stored]]:
    """By digest. With the history of imported paragraphs, so that repeating an import undoes nobody's correction."""
    documents = Document.objects.visible_to(user) if user else Document.objects.all()
    decisions = Decision.objects.filter(Q(successor=None) | Q(document__kind="labels"), withdrawn=False)
    columns = ["pk", "segment", "document", "document__kind", "document__name", "successor", "segment__digest"]
    rows = decisions.filter(document__in=documents).order_by("pk").values_list(*columns, "topics")
    stored: dict[str, list[Stored]] = defaultdict(list)
    for pk, segment, document, kind, name, successor, digest, topic in rows:
        if not stored[digest] or stored[digest][-1].pk != pk:
            stored[digest].append(Stored(pk, segment, document, name if kind == "labels" else "", not successor))
        if topic in topics.by_id:
            stored[digest][-1].topics.add(topics.by_id[topic].key)
    return dict(stored)


def _leave_out_known(
    plan: Plan, stored: dict[str, list[Stored]], topics: Names
) -> list[tuple[Label, str, dict[str, list[Stored]]]]:
    """The other labels, each with its digest and, by document, the imported decisions that it may correct."""

    def meaning(digest: str, keys: set[str]) -> tuple[str, frozenset[str]]:
        return digest, frozenset(keys - topics.archived)  # exports leave archived topics out

    known = {meaning(digest, each.topics) for digest, decisions in stored.items() for each in decisions}
    rows = [(label, meaning(Segment.digest_of(label.text), topics.keys(label))) for label in plan.file.labels]
    in_file = {said for _, said in rows}
    fresh = [(label, said[0]) for label, said in rows if said not in known]
    plan.known = len(rows) - len(fresh)
    replaceable: dict[str, dict[str, list[Stored]]] = {digest: {} for _, digest in fresh}
    for digest, by_document in replaceable.items():
        repeated = {each.segment for each in stored.get(digest, ()) if meaning(digest, each.topics) in in_file}
        for each in stored.get(digest, ()):
            if each.imported_as and each.standing and each.segment not in repeated:
                by_document.setdefault(each.imported_as, []).append(each)
    return [(label, digest, replaceable[digest]) for label, digest in fresh]


def _survey_topics(plan: Plan, topics: Names) -> None:
    used = Counter(name for label in plan.labels for name in label.topics)
    unknown: dict[str, str] = {}
    for name, _ in used.most_common():
        if not topics.find(name):
            unknown.setdefault(Topic.key_of(name), name)
    if len(unknown) > MAX_TOPICS:
        raise ValidationError(f"The file names over {MAX_TOPICS:,} new topics. Check its columns and the separator.")
    plan.new_topics = list(unknown.values())
    if plan.file.separator and all(len(label.topics) < 2 for label in plan.file.labels):
        joined = [name for name in plan.new_topics if "," in name or ";" in name]
        _note(plan, joined, "Each of these becomes one topic. If they are lists, choose another separator")
    if plan.file.separator == "#":
        plan.notes.append("Topics are split at “#”, as doccano writes them. If that is wrong, choose a separator.")
    _note(plan, [name for name in used if Topic.key_of(name) in topics.archived], "These topics stay archived")
    synonyms = {Topic.key_of(word): topic for topic in topics.by_key.values() for word in topic.synonyms}
    same = [f"{name} ({synonyms[key]})" for key, name in unknown.items() if key in synonyms]
    _note(plan, same, "These new topics are synonyms of others. Merge those that mean the same")


def _note(plan: Plan, names: Sequence[str], text: str) -> None:
    if names:
        more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
        plan.notes.append(f"{text}: {', '.join(f'“{name}”' for name in names[:5])}{more}.")


def _add_segments(plan: Plan, user: User | None) -> list[tuple[Segment, Label]]:
    by_document: dict[str, list[Label]] = defaultdict(list)
    for label in plan.new:
        by_document[label.document or plan.file.name].append(label)
    scope = Scope.library(Scope.Kind.LABELS)
    shared = {"scope": scope, "kind": scope.kind, "file": None, "uploaded_by": user, "uploaded_at": timezone.now()}
    documents = Document.objects.bulk_create(
        # Without an original there is no checksum, but the column has to be unique.
        Document(name=name, sha256=uuid.uuid4().hex, ready=True, segment_count=len(labels), **shared)
        for name, labels in by_document.items()
    )
    pairs = [
        (Segment(document=document, position=position, text=label.text, digest=Segment.digest_of(label.text)), label)
        for document in documents
        for position, label in enumerate(by_document[document.name])
    ]
    Segment.objects.bulk_create([segment for segment, _ in pairs], batch_size=1000)
    return pairs
