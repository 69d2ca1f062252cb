"""A Celery worker: the process that takes messages, and hands them to its pool of processes."""

import gc
import warnings
from contextlib import suppress

from celery.exceptions import SecurityWarning
from django.db import connections

from classifier.pretrained import ModelUnavailableError
from documents.broker import app
from rfpreview.workers import schedule, stopping

QUIET = ["--loglevel=warning", "--without-mingle", "--without-gossip", "--without-heartbeat"]
CELERY_SETTINGS = {
    "imports": ["rfpreview.workers.startup", "rfpreview.workers.tasks"],
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
    "worker_enable_remote_control": False,
    "worker_hijack_root_logger": False,
    "worker_redirect_stdouts": False,
    "worker_prefetch_multiplier": 1,
    "worker_max_memory_per_child": 700_000,  # kB at its peak, as after OCR. `tasks` adds room for the firm
    "worker_proc_alive_timeout": 120,  # a new process loads the models
}


def run(processes: int, *, with_scheduler: bool, grace_seconds: float) -> None:
    warnings.filterwarnings("ignore", category=SecurityWarning)  # about pickle under root; only JSON is accepted
    _load_what_is_shared()
    connections.close_all()  # a connection must not cross the fork
    app.conf.update(CELERY_SETTINGS)
    scheduler = ["--beat", schedule.OPTION] if with_scheduler else []
    with stopping.gracefully(grace_seconds):
        app.start(["--quiet", "worker", f"--concurrency={processes}", *scheduler, *QUIET])


def _load_what_is_shared() -> None:
    """Forked processes then need no copy of their own, and one that is replaced is soon ready."""
    from annotations.learning import current
    from classifier.methods.ensemble.starting import model
    from rfpreview import pipeline  # noqa: F401
    from solicitation import read

    model.load(None)
    with suppress(ModelUnavailableError):  # the first job meets the same fault, and reports it
        current.resources().warm()
    read.warm()
    gc.freeze()  # a collection writes to each object, which would copy its page
