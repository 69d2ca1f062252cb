"""Running jobs so that each one ends: finished, or failed with its reason."""

import faulthandler
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.utils import timezone

from documents import jobs
from documents.models import Document, Job
from documents.readers.blocks import UnreadableError
from documents.storage import is_disk_full
from rfpreview import pipeline

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4
HUNG_SECONDS = 240  # without progress
HUNG_SECONDS_IN_BACKGROUND = 3600
MOST_DATABASE_FAULTS = 10


def run_due(worker: str, *, watched: bool = False) -> None:
    """Run jobs until none is due. A watched process, which someone must restart, ends itself when a job hangs."""
    try:
        jobs.sweep()
        while job := jobs.claim(worker):
            with _heartbeat(job):
                _run(job, watched)
    except (DatabaseError, InterfaceError):
        connection.close()  # the next task connects anew
        raise


def tidy() -> None:
    jobs.forget_old()
    call_command("clearsessions")


def _run(job: Job, watched: bool) -> None:
    def still_going() -> None:
        if watched:  # faulthandler's timer fires even when a C library never returns
            limit = HUNG_SECONDS if job.kind in Job.READING_KINDS else HUNG_SECONDS_IN_BACKGROUND
            faulthandler.dump_traceback_later(limit, exit=True)

    still_going()
    try:
        pipeline.run(job, jobs.progress_of(job, still_going))
    except UnreadableError as error:
        jobs.end(job, str(error))
    except Exception as error:
        _handle_fault(job, error)
    else:
        jobs.end(job)
    finally:
        if watched:
            faulthandler.cancel_dump_traceback_later()


def _handle_fault(job: Job, error: Exception) -> None:
    if is_disk_full(error):
        logger.error("%s waits, because the disk is full", job)
        jobs.put_off(job, "The server's disk is full. This goes on by itself once there is space.", seconds=15)
    elif isinstance(error, OperationalError) and job.attempts < MOST_DATABASE_FAULTS:
        jobs.put_off(job, "The database is busy. This goes on by itself.", seconds=5)
    elif job.document_id is None or Document.objects.filter(pk=job.document_id).exists():
        logger.exception("%s failed", job)
        jobs.end(job, f"An unexpected fault ({type(error).__name__}) stopped this. The server's log has the details.")


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):  # one missed beat does no harm
                jobs.held(job).update(heartbeat=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
