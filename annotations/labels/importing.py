"""Storing a label file, all or nothing, and undoing that."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from more_itertools import chunked

from accounts import audit, edits
from accounts.models import User
from annotations.decisions import Choice, ConflictError, decide, retrain_soon
from annotations.labels import staging
from annotations.labels.files import LabelFile
from annotations.labels.plan import Change, LabelPlan, plan_import, unknown_names
from annotations.labels.stored import StoredParagraph
from annotations.learning import erasure
from annotations.models import Decision, LabelImport
from annotations.topics import editing, importing
from annotations.topics.lookup import TopicLookup
from annotations.topics.plan import Entry
from documents import jobs
from documents.models import Document, Job, Segment

BATCH = 5000  # SQLite limits a query's parameters


def import_labels(file: LabelFile, *, user: User | None) -> LabelPlan:
    while True:
        earlier = _import_ids()
        plan = plan_import(file, user=user)
        if not plan.labels:
            return plan
        with staging.staged(plan.added, file.name, user) as hidden, transaction.atomic():
            editing.lock()
            if _import_ids() == earlier:  # else another came in between, which may have been of this very file
                _carry_out(plan, hidden, user)
                return plan


def _import_ids() -> set[int]:
    return set(LabelImport.objects.values_list("pk", flat=True))


def _carry_out(plan: LabelPlan, hidden: staging.Staged, user: User | None) -> None:
    plan.new_topics = unknown_names(plan.used_topics(), TopicLookup())  # they may have been edited meanwhile
    if plan.new_topics:
        importing.store([Entry("", name) for name in plan.new_topics])
        editing.announce()
    lookup = TopicLookup()
    ids_of = cache(lookup.ids)
    label_import = LabelImport.objects.create(name=plan.file.name, imported_by=user)
    staging.put_into_use(hidden, [ids_of(label.topics) for label in plan.added], label_import)
    _repeat_experts_decisions(zip(plan.moves, hidden.decisions, strict=False), lookup)
    changes = [_overwriting(earlier, ids_of(label.topics)) for label, earlier in plan.corrections]
    changes += [_overwriting(earlier, None) for _, earlier in plan.moves]
    label_import.changes.add(*_decide_in_batches(changes, user))
    _put_away_emptied({move.earlier.document for move in plan.moves})
    audit.record(user, "imported labels", detail=f"{plan.file.name}. {plan}")
    retrain_soon()


def listed() -> QuerySet[LabelImport]:
    """The latest first, each with what it did."""
    return (
        LabelImport.objects.select_related("imported_by")
        .prefetch_related(Prefetch("documents", Document.objects.order_by("pk")))
        .annotate(
            corrected=Count("changes", filter=Q(changes__withdrawn=False)),
            moved=Count("changes", filter=Q(changes__withdrawn=True)),
        )
        .order_by("-imported_at", "-pk")
    )


def undo(label_import: LabelImport, *, user: User | None) -> None:
    """Delete the paragraphs that it added, and put back what it overwrote. The topics that it added stay."""
    staging.discard(_take_out_of_use(label_import, user))


@transaction.atomic
def _take_out_of_use(label_import: LabelImport, user: User | None) -> list[int]:
    """Returns its documents, which are hidden now."""
    editing.lock()
    edits.lock(label_import)
    _check_nothing_builds_on(label_import)
    documents = list(label_import.documents.all())
    count = sum(document.segment_count for document in documents)
    detail = f"Paragraphs: {count:,} deleted, {label_import.changes.count():,} put back."
    audit.record(user, "undid the label import", label_import, detail)
    _take_out(label_import.changes.all())
    for some in chunked(documents, BATCH):
        erasure.forget(some)
    document_ids = [document.pk for document in documents]
    staging.hide(document_ids)
    label_import.delete()
    jobs.add(Job.Kind.TRAIN, priority=Job.Priority.BACKGROUND)
    return document_ids


def _check_nothing_builds_on(label_import: LabelImport) -> None:
    corrections = Decision.objects.filter(document__label_imports=label_import, withdrawn=False)
    later = LabelImport.objects.filter(changes__in=corrections).order_by("pk").last()
    if later:
        raise ValidationError(f"The later import of “{later}” corrected these paragraphs. Undo that one first.")


def _take_out(decisions: QuerySet[Decision]) -> None:
    """As if they had never been made: the decision before each stands again, unless someone has decided since."""
    documents = Document.objects.filter(pk__in=decisions.values("document"))
    documents.touch()  # as all writers of decisions do first
    documents.update(superseded=False)
    on_same_segments = Decision.objects.filter(segment__in=decisions.values("segment"))
    successors = dict(on_same_segments.values_list("supersedes", "pk"))
    counted = set(on_same_segments.counted().values_list("pk", flat=True))
    taken_out, relinked = [], []
    for pk, earlier in decisions.values_list("pk", "supersedes"):
        taken_out.append(pk)
        later = successors.get(pk)
        while later and later not in counted:  # a mistake at the desk, whose undoing repeats the import's decision
            taken_out.append(later)
            later = successors.get(later)
        if later:
            relinked.append(Decision(pk=later, supersedes_id=earlier))
    for some in chunked(taken_out, BATCH):
        Decision.objects.filter(pk__in=some).delete()
    Decision.objects.bulk_update(relinked, ["supersedes"], batch_size=1000)


def _repeat_experts_decisions(moves: Iterable[tuple[Change, Decision]], lookup: TopicLookup) -> None:
    """A paragraph that is only given its document keeps what has been made of it, under that author's name."""
    by_author = defaultdict(list)
    for (label, earlier), imported in moves:
        keys, latest = lookup.keys(label.topics), earlier.latest
        is_repeated = keys - lookup.archived in earlier.meanings(lookup)
        if is_repeated and (latest.topics != keys or not latest.by_import):
            topics = [lookup.by_key[key].pk for key in latest.topics]
            by_author[latest.author].append(Choice(imported.segment, topics, supersedes=imported.pk))
    for author, choices in by_author.items():
        _decide_in_batches(choices, User.objects.get(pk=author) if author else None)


def _overwriting(earlier: StoredParagraph, topics: list[int] | None) -> Choice:
    return Choice(Segment(pk=earlier.segment, document_id=earlier.document), topics, supersedes=earlier.latest.id)


def _put_away_emptied(document_ids: set[int]) -> None:
    """Or experts would be offered their paragraphs as undecided."""
    standing = Decision.objects.standing().filter(document=OuterRef("pk"))
    Document.objects.filter(~Exists(standing), pk__in=document_ids).update(superseded=True)


def _decide_in_batches(choices: list[Choice], user: User | None) -> list[Decision]:
    decisions = []
    try:
        for some in chunked(choices, BATCH):
            decisions += decide(some, author=user)
    except ConflictError:
        raise ValidationError("Someone decided one of these paragraphs just now. Import the file again.") from None
    return decisions
