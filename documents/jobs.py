"""Adding, claiming and ending jobs. The steps that each kind runs are in `rfpreview.pipeline`."""

import logging
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Least
from django.utils import timezone

from documents import storage
from documents.models import Document, Job

logger = logging.getLogger(__name__)

STALE_AFTER = timedelta(seconds=20)
LONGEST_DELAY = timedelta(minutes=5)
PATIENCE = timedelta(seconds=15)  # how long more urgent work may keep a kind of job from having a turn
SLICE_SECONDS = 5.0
LONG_QUEUE = 10  # jobs of one kind
MOST_ATTEMPTS = 3
BEFORE_LAST_ATTEMPT = timedelta(seconds=30)  # the trouble may be the machine's, and pass
GAVE_UP = "The work crashed or hung three times. Try again; if it is a file's fault, save a new copy and upload that."

# Called as work goes on with what is being done, and how much of how much is done.
Progress = Callable[[str, int, int], None]


class TakenAwayError(Exception):
    """The job's document was deleted, or this attempt was given up for dead."""


class GaveWay(BaseException):
    """Ends a slice of a job. Like an interrupt, it passes through the handlers of errors."""


@dataclass
class _Slice:
    job: Job
    began: float | None = None


_slice: ContextVar[_Slice | None] = ContextVar("slice", default=None)


def no_progress(stage: str, done: int, total: int) -> None:
    """For work that nobody watches."""


def add(kind: Job.Kind, document: Document | None = None, *, priority: Job.Priority, delay: float = 0) -> None:
    """Ask for work, unless the same is already waiting.

    Asking again within the delay puts the work off, so that it runs once for a burst of changes.
    """
    now = timezone.now()
    job = _new(kind, document.pk if document else None, priority)
    job.not_before = now + timedelta(seconds=delay)
    waiting = Job.objects.filter(subject=job.subject, kind=kind, status=Job.Status.WAITING)
    can_wait = When(created_at__gt=now - LONGEST_DELAY, not_before__gt=now, then=Value(job.not_before))
    start = Case(can_wait, default=F("not_before")) if delay else Least("not_before", Value(now))
    is_new = False
    with transaction.atomic(savepoint=False):
        # The update locks the waiting job until the caller commits. Started earlier, it would miss their change.
        while not waiting.update(not_before=start, priority=Least("priority", Value(int(priority)))):
            Job.objects.bulk_create([job], ignore_conflicts=True)
            is_new = True
    if is_new and not delay and not _has_long_queue(kind, priority):  # else they are awake, or the scheduler wakes them
        transaction.on_commit(wake)


def _has_long_queue(kind: Job.Kind, priority: Job.Priority) -> bool:
    return Job.objects.filter(status=Job.Status.WAITING, priority=priority, kind=kind)[LONG_QUEUE:].exists()


def add_for_each(kind: Job.Kind, document_ids: Iterable[int], *, priority: Job.Priority) -> None:
    Job.objects.bulk_create([_new(kind, pk, priority) for pk in document_ids], ignore_conflicts=True)
    transaction.on_commit(wake)


def _new(kind: Job.Kind, document_id: int | None, priority: Job.Priority) -> Job:
    return Job(kind=kind, document_id=document_id, subject=_subject(kind, document_id), priority=priority)


def _subject(kind: Job.Kind, document_id: int | None) -> str:
    if not document_id:
        return kind.value
    return f"suggest:{document_id}" if kind is Job.Kind.SUGGEST else f"document:{document_id}"


def wake() -> None:
    """Start work now. Without a broker nothing is lost: the scheduler wakes the workers every few seconds."""
    from documents import broker  # Celery and SQLAlchemy take 0.4 s, and stay out of every command's start

    try:
        broker.wake_a_worker()
    except Exception as error:  # each transport has errors of its own
        logger.warning("The broker is out of reach, so work will start later: %s", str(error).partition("\n")[0])


def worker_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def claim(worker: str) -> Job | None:
    """Take the most urgent job that can run now, unless another has been passed over for too long.

    Equals take turns, and one that may have crashed a worker lets them go first.
    """
    due = _due_for(worker, _running()).order_by("priority", "deaths", "not_before", "pk")
    while job := due.filter(_passed_over()).first() or due.first():
        if _start(job, worker):
            return job
    return None


def _running() -> QuerySet[Job]:
    return Job.objects.filter(status=Job.Status.RUNNING)


def _due_for(worker: str, running: QuerySet[Job]) -> QuerySet[Job]:
    due = Job.objects.filter(status=Job.Status.WAITING, not_before__lte=timezone.now())
    due = due.exclude(Exists(running.filter(subject=OuterRef("subject"))))
    due = due.exclude(kind__in=left_to_others())
    has_background_job = running.filter(worker=worker, priority__gte=Job.Priority.BACKGROUND).exists()
    return due.filter(priority__lt=Job.Priority.BACKGROUND) if has_background_job else due


def left_to_others() -> list[Job.Kind]:
    """The search index lies in the web server's data folder, so only workers that share that folder keep it."""
    return [] if storage.is_servers_folder() else [Job.Kind.INDEX]


def _passed_over() -> Q:
    """Jobs that have waited long, while none of their kind and priority had a turn. An RFP need not wait for that."""
    long_ago = timezone.now() - PATIENCE
    passed_over = Q(not_before__lte=long_ago) | Q(priority=Job.Priority.RFP)
    for kind, priority in Job.objects.filter(heartbeat__gt=long_ago).values_list("kind", "priority").distinct():
        passed_over &= ~Q(kind=kind, priority=priority)
    return passed_over


def _start(job: Job, worker: str) -> bool:
    """False if another worker has just taken this job, or one on the same subject."""
    unclaimed = Job.objects.filter(pk=job.pk, status=Job.Status.WAITING, attempts=job.attempts)
    job.status = Job.Status.RUNNING
    job.attempts += 1
    job.worker = worker
    started = {"status": job.status, "attempts": job.attempts, "worker": worker, "error": ""}
    try:
        with transaction.atomic():
            return bool(unclaimed.update(**started, heartbeat=timezone.now()))
    except IntegrityError:
        return False


def held(job: Job) -> QuerySet[Job]:
    """The job's row, as long as this attempt has not been given up for dead."""
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, attempts=job.attempts)


def progress_of(job: Job, on_call: Callable[[], None]) -> Progress:
    """Report a job's progress to its row, a few times a second at most. Stops work that is no longer wanted."""
    written = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal written
        if time.monotonic() - written > 0.4:
            on_call()
            if not held(job).update(stage=stage, percent=100 * done // max(total, done, 1)):
                raise TakenAwayError
            written = time.monotonic()

    return progress


@contextmanager
def in_slices(job: Job) -> Iterator[None]:
    """Around the steps of a job, so that they can `give_way`."""
    token = _slice.set(_Slice(job))
    try:
        yield
    finally:
        _slice.reset(token)


def give_way() -> None:
    """Let other jobs through, if this one has had its slice of time and any is waiting. Outside a job, do nothing.

    Call it after storing a piece of work, outside any transaction. The job later runs again from its first step, and
    must then skip what is stored. A slice is timed from the first call, so it gets on however slow it is to start.
    """
    current = _slice.get()
    if not current:
        return
    if current.began is None:
        current.began = time.monotonic()
    if time.monotonic() - current.began >= SLICE_SECONDS and _holds_up_others(current.job):
        raise GaveWay


def _holds_up_others(job: Job) -> bool:
    due = _due_for(job.worker, _running().exclude(pk=job.pk))
    return due.filter(Q(priority__lte=job.priority) | _passed_over()).exists()


def go_on_later(job: Job) -> None:
    """Put a job that gave way behind its equals. It got on, so earlier crashes no longer count against it."""
    held(job).update(status=Job.Status.WAITING, not_before=timezone.now(), slices=F("slices") + 1, deaths=0)
    wake()


def end(job: Job, error: str = "") -> None:
    held(job).update(status=Job.Status.FAILED if error else Job.Status.FINISHED, error=error, stage="", percent=100)


def put_off(job: Job, reason: str, seconds: int) -> None:
    """Try again later, for a fault that is not the job's own."""
    later = timezone.now() + timedelta(seconds=seconds)
    held(job).update(status=Job.Status.WAITING, not_before=later, error=reason, stage="", percent=0)


def release(worker: str) -> None:
    """Hand back the jobs of a worker that was stopped on purpose."""
    _running().filter(worker=worker).update(status=Job.Status.WAITING, stage="", percent=0)


def sweep(dead_worker: str | None = None) -> None:
    """Give the jobs of dead workers to living ones: of the one named, or of all that have gone silent."""
    stale = _running().filter(worker=dead_worker) if dead_worker else _silent()
    if stale.exists():
        stale.filter(deaths__gte=MOST_ATTEMPTS - 1).update(status=Job.Status.FAILED, error=GAVE_UP, stage="")
        later = timezone.now() + BEFORE_LAST_ATTEMPT
        stale.filter(deaths=MOST_ATTEMPTS - 2).update(not_before=later)
        again = stale.filter(deaths__lt=MOST_ATTEMPTS - 1)
        again.update(status=Job.Status.WAITING, deaths=F("deaths") + 1, stage="", percent=0)


def _silent() -> QuerySet[Job]:
    return _running().filter(heartbeat__lt=timezone.now() - STALE_AFTER)


def unfinished(kind: Job.Kind, document: Document | None = None) -> Job | None:
    """The job of this kind that is running or waiting, or the last one if it failed."""
    latest = list(Job.objects.filter(kind=kind, document=document).order_by("-pk")[:2])
    for job in latest:
        if job.status == Job.Status.RUNNING:
            return job
    return latest[0] if latest and latest[0].status != Job.Status.FINISHED else None


def neglected() -> bool:
    """Whether there is work to do, and no worker is doing any."""
    now = timezone.now()
    if _running().filter(heartbeat__gte=now - STALE_AFTER).exists():
        return False
    return _silent().exists() or Job.objects.filter(status=Job.Status.WAITING, not_before__lte=now).exists()


def forget_old() -> None:
    week_ago = timezone.now() - timedelta(days=7)
    ended = Job.objects.filter(status__in=[Job.Status.FINISHED, Job.Status.FAILED], created_at__lt=week_ago)
    ended.exclude(status=Job.Status.FAILED, kind__in=Job.READING_KINDS).delete()
