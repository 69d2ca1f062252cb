"""Teaching the reader the firm's labels in the background, and deciding whether the result is used."""

import io
from collections.abc import Mapping

from django.db import transaction

from accounts import audit
from accounts.models import User
from annotations.learning import erasure
from bids import amended, history, reader
from bids.models import Bid, Correction, TaughtReader
from documents import jobs
from documents.jobs import Progress
from documents.models import Document, Job, Segment
from documents.readers.blocks import Kind
from matching import labels
from matching.inputs import key_of, standing_blocks
from solicitation.model.labels import Label
from solicitation.version import VERSION

KEPT_RUNS = 50


def retrain(progress: Progress) -> None:
    """Learn from the labels that stand, and have the open bids read again if the reader has changed."""
    erasures = erasure.count()
    standing = _labels(progress)
    if not standing:
        TaughtReader.objects.all().delete()
    elif not _is_learned(standing):
        _publish(_run(standing, progress), erasures)
    in_open_bids = Document.objects.current().filter(scope__bid__in=Bid.objects.live())
    outdated = in_open_bids.exclude(analysis__reader=reader.digest()).order_by("-pk")
    jobs.add_for_each(Job.Kind.TEACH, outdated.values_list("pk", flat=True), priority=Job.Priority.IDLE)


@transaction.atomic
def trust_labels(*, user: User) -> None:
    """Use the reader that was held back, as after a deliberate change in how the firm labels."""
    last = TaughtReader.objects.defer("weights").order_by("pk").last()
    if last and not last.adopted:
        TaughtReader.objects.filter(pk=last.pk).update(adopted=True)
        audit.record(user, "adopted a reader that scored worse")
        reader.ask_for_teaching()


def _labels(progress: Progress) -> dict[int, Label]:
    """By segment id."""
    found: dict[int, Label] = {}
    bids = list(Bid.objects.filter(pk__in=Correction.objects.standing().teaching().values("bid")))
    for done, bid in enumerate(bids):
        progress("Collecting labels", done, len(bids))
        found |= labels.to_learn(amended.files_without_topics(bid), history.changes_of(bid))
    return found


def _fingerprint(standing: Mapping[int, Label]) -> str:
    """A segment's text never changes, so its id stands for it."""
    return key_of(str(VERSION), *(f"{segment} {label}" for segment, label in sorted(standing.items())))


def _is_learned(standing: Mapping[int, Label]) -> bool:
    last = TaughtReader.objects.defer("weights").order_by("pk").last()
    if not last or last.fingerprint != _fingerprint(standing):
        return False
    return bool(last.digest) or not last.adopted


def _run(standing: Mapping[int, Label], progress: Progress) -> TaughtReader:
    from solicitation import teaching  # keeps SciPy's optimiser out of start-up

    labelled = Segment.objects.only("document").in_bulk(standing).values()
    documents = list(Document.objects.filter(pk__in={segment.document_id for segment in labelled}).order_by("pk"))
    files = []
    for document in documents:
        ids, blocks = document.blocks()
        in_force = [pk for pk, block in zip(ids, blocks, strict=True) if block.kind is not Kind.STRUCK]
        by_block = {block: standing[pk] for block, pk in enumerate(in_force) if pk in standing}
        files.append(teaching.LabelledFile(standing_blocks(blocks), by_block))
    progress("Checking on held-out files", 0, 2)
    trial = teaching.try_teaching(files)
    run = TaughtReader(
        version=VERSION,
        fingerprint=_fingerprint(standing),
        documents=[document.pk for document in documents],
        labels=trial.labels,
        right_as_shipped=trial.shipped,
        right_as_taught=trial.taught,
        gates_lost=trial.gates_lost,
    )
    run.adopted = trial.helps or _is_no_worse_than_last_adopted(run)
    if run.adopted:
        progress("Teaching the reader", 1, 2)
        taught, weights = teaching.teach(files), io.BytesIO()
        taught.save(weights)
        run.digest, run.weights = taught.digest, weights.getvalue()
    return run


def _is_no_worse_than_last_adopted(run: TaughtReader) -> bool:
    """What an administrator has accepted does not hold back the next reader."""
    last = TaughtReader.objects.defer("weights").filter(adopted=True).order_by("pk").last()
    return last is not None and run.labels_lost <= last.labels_lost and run.gates_lost <= last.gates_lost


@transaction.atomic
def _publish(run: TaughtReader, erasures: int) -> None:
    """A refused one leaves the shipped reader in use, for an earlier one may hold labels that were taken back."""
    if erasure.has_happened_since(erasures):
        reader.ask_for_teaching()
        return
    reader.withdraw()
    run.save()
    TaughtReader.objects.filter(pk__lte=run.pk - KEPT_RUNS).delete()
