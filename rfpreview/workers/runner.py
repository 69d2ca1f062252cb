"""Running jobs so that each one ends: finished, or failed with its reason."""

import faulthandler
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.core.management import call_command
from django.db import Error, InterfaceError, OperationalError, connection
from django.utils import timezone

from annotations.labels import staging
from annotations.learning import current
from annotations.models import ModelVersion
from documents import jobs, memory, recognised
from documents.models import Job
from documents.readers.blocks import UnreadableError
from documents.storage import StoreError, is_disk_full
from rfpreview import pipeline, refreshing
from rfpreview.workers import remote, stopping

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
HUNG_SECONDS = 240  # without progress
HUNG_SECONDS_IN_BACKGROUND = 3600
MOST_DATABASE_FAULTS = 10
SECONDS_TO_RECORD = 600
WAITS_FOR_SPACE = "The server's disk is full. This goes on by itself once there is space."
WAITS_FOR_STORE = "The file store is out of reach or refuses. This goes on by itself once it is back."
WAITS_FOR_DATABASE = "The database is busy or out of reach. This goes on by itself."


def run_due(worker: str, *, watched: bool = False) -> None:
    """Run jobs until none is due. A watched process, which someone must restart, ends itself when a job hangs."""
    try:
        jobs.sweep()
        while job := _next_job(worker):
            with _heartbeat(job):
                _record(_attempt(job, watched))
            if job.kind in (Job.Kind.OCR, Job.Kind.REREAD):
                recognised.forget_ended()
            if job.priority not in (Job.Priority.LIBRARY, Job.Priority.IDLE):  # those are small, and come in hundreds
                memory.give_back()
    except (OperationalError, InterfaceError) as error:
        logger.error("Work waits, because %s", "the disk is full" if is_disk_full(error) else f"of this fault: {error}")
        connection.close()  # the next task connects anew


def _next_job(worker: str) -> Job | None:
    remote.follow_erasures()
    return None if stopping.is_asked(worker) else jobs.claim(worker)


def tidy() -> None:
    jobs.forget_old()
    recognised.forget_ended()  # of jobs that crashed
    staging.discard_abandoned()
    call_command("clearsessions")
    jobs.add(Job.Kind.INDEX, priority=Job.Priority.IDLE)  # in case the last one failed, or the index was lost
    refreshing.catch_up()
    published = ModelVersion.published()
    # Workers hold the model in memory, and would not notice that other processes can no longer load it.
    if published and published.folder and not current.load(published.folder, current.resources()):
        current.ask_for_training()


def _attempt(job: Job, watched: bool) -> Callable[[], None]:
    """Do the work, and return what writes down its outcome."""

    def still_going() -> None:
        if watched:  # faulthandler's timer fires even when a C library never returns
            limit = HUNG_SECONDS if job.kind in Job.READING_KINDS else HUNG_SECONDS_IN_BACKGROUND
            faulthandler.dump_traceback_later(limit, exit=True)

    still_going()
    try:
        with jobs.in_slices(job):
            pipeline.run(job, jobs.progress_of(job, still_going))
    except jobs.GaveWay:
        return partial(jobs.go_on_later, job)
    except Exception as error:
        return _outcome_of(job, error)
    finally:
        if watched:
            faulthandler.cancel_dump_traceback_later()
    return partial(jobs.end, job)


def _outcome_of(job: Job, error: Exception) -> Callable[[], None]:
    if is_disk_full(error):  # first, since a reader may take a failed write for a damaged file
        logger.error("%s waits, because the disk is full", job)
        return partial(jobs.put_off, job, WAITS_FOR_SPACE, seconds=15)
    if isinstance(error, StoreError):
        logger.error("%s waits. %s", job, error)
        return partial(jobs.put_off, job, WAITS_FOR_STORE, seconds=15)
    if isinstance(error, UnreadableError):
        return partial(jobs.end, job, str(error))
    if isinstance(error, OperationalError | InterfaceError) and job.attempts - job.slices < MOST_DATABASE_FAULTS:
        logger.warning("%s waits for the database: %s", job, error)
        return partial(jobs.put_off, job, WAITS_FOR_DATABASE, seconds=5)
    return partial(_fail, job, error)


def _fail(job: Job, error: Exception) -> None:
    if jobs.held(job).exists():  # else the fault comes of its document being deleted, or it runs elsewhere by now
        logger.error("%s failed", job, exc_info=error)
        jobs.end(job, f"An unexpected fault ({type(error).__name__}) stopped this. The server's log has the details.")


def _record(outcome: Callable[[], None]) -> None:
    """Keep trying while the database is away or full. A job left running would count as having crashed."""
    for _ in range(SECONDS_TO_RECORD):
        try:
            return outcome()
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(1)
    return outcome()


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            with suppress(Error):  # one missed beat does no harm
                jobs.held(job).update(heartbeat=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
