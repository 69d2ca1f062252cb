"""Heavy work in other processes: so that the web server stays free for pages, and a command uses a second core."""

import errno
import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet

import django
from django.db import close_old_connections

from documents.storage import is_disk_full

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

IDLE_SECONDS = 60

_serving = threading.Event()
_pools: WeakSet[ProcessPoolExecutor] = WeakSet()


@contextmanager
def serving() -> Iterator[None]:
    """Around the life of the web server. Anywhere else, the work is done on the spot."""
    _serving.set()
    try:
        yield
    finally:
        _serving.clear()
        _kill_all()


class Aside:
    """Processes for one sort of work. They start when they are needed, and end once they have been idle for a while."""

    def __init__(self, *, processes: int, most_seconds: float, with_django: bool) -> None:
        self.processes, self.most_seconds, self.with_django = processes, most_seconds, with_django
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._callers = 0
        self._ending: threading.Timer | None = None

    def run(self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Raises BrokenProcessPool if the work crashes or takes too long."""
        if not _serving.is_set():
            return work(*args, **kwargs)
        with self._in_use():
            task = partial(_work, partial(work, *args, **kwargs), self.most_seconds, self.with_django)
            return self._submit(task).result()

    def _submit(self, task: Callable[[], Any]) -> Future[Any]:
        with self._lock:
            self._pool = self._pool or _new_pool(self.processes, self.with_django)
            try:
                return self._pool.submit(task)
            except BrokenProcessPool:  # by earlier work
                self._pool = _new_pool(self.processes, self.with_django)
                return self._pool.submit(task)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._lock:
            self._callers += 1
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1
                self._end_later()

    def _end_later(self) -> None:
        if self._ending:
            self._ending.cancel()
        self._ending = threading.Timer(IDLE_SECONDS, self._end_if_idle)
        self._ending.daemon = True
        self._ending.start()

    def _end_if_idle(self) -> None:
        with self._lock:
            if self._pool and not self._callers:
                self._pool.shutdown()
                self._pool = None


@contextmanager
def second_process() -> Iterator[ProcessPoolExecutor]:
    """For a command's work that needs no Django. Whatever it is doing at the end is dropped."""
    pool = _new_pool(1, with_django=False)
    try:
        yield pool
    finally:
        _kill_all()


def _kill_all() -> None:
    for process in multiprocessing.active_children():
        process.kill()
    for pool in list(_pools):
        pool.shutdown()  # else its thread may close a pipe just as the exiting interpreter writes to it


def _new_pool(processes: int, with_django: bool) -> ProcessPoolExecutor:
    spawning = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
    pool = ProcessPoolExecutor(processes, spawning, _start, (with_django,))
    _pools.add(pool)
    return pool


def _start(with_django: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this process
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if with_django:
        django.setup()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(0)


def _work(work: Callable[[], Result], most_seconds: float, with_django: bool) -> Result:
    faulthandler.dump_traceback_later(most_seconds, exit=True)  # fires even when a C library never returns
    try:
        if with_django:
            close_old_connections()
        return work()
    except Exception as error:
        if is_disk_full(error):  # which its cause may tell, and that stays behind in this process
            raise OSError(errno.ENOSPC, str(error)) from error
        raise
    finally:
        faulthandler.cancel_dump_traceback_later()
