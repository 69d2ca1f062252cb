"""The worker that starts and stops with the web server."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from documents import jobs

RESTART_SECONDS = 2


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Keep a worker running. Stopping it needs no grace: its jobs are in the table and start again."""
    for leftover in settings.DATA_DIR.glob(f"{settings.EMBEDDED_BROKER_FILE.name}*"):
        leftover.unlink()
    stopping, lock, worker = threading.Event(), threading.Lock(), _start()

    def restart_when_dead() -> None:
        nonlocal worker
        while not stopping.wait(RESTART_SECONDS):
            with lock:
                if worker.poll() is not None and not stopping.is_set():
                    _kill(worker)
                    worker = _start()

    threading.Thread(target=restart_when_dead, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        with lock:
            _kill(worker)
        jobs.release(jobs.worker_name(worker.pid))


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "rfpreview", "worker", "--with-server"]
    environment = os.environ | {"RFPREVIEW_DATA_DIR": str(settings.DATA_DIR), "PYTHONSAFEPATH": "1"}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, start_new_session=True)


def _kill(worker: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(worker.pid, signal.SIGKILL)
    worker.wait()


def die_with_server() -> None:
    """In the worker: the server holds the other end of standard input, which closes however the server ends."""

    def watch() -> None:
        os.read(0, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
