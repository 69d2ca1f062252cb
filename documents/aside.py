"""Heavy work in other processes: so that the web server stays free for pages, and a command uses a second core."""

import errno
import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakSet

import django
from django.db import close_old_connections

from documents import memory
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
    """One sort of work, and how many processes may be doing it at once."""

    def __init__(self, *, processes: int, most_seconds: float, with_django: bool) -> None:
        self.most_seconds, self.with_django = most_seconds, with_django
        self._turns = threading.Semaphore(processes)

    def run(self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Raises BrokenProcessPool if the work crashes or takes too long."""
        if not _serving.is_set():
            return work(*args, **kwargs)
        task = partial(_work, partial(work, *args, **kwargs), self.most_seconds, self.with_django)
        with self._turns:
            return _helpers[self.with_django].run(task)


class Helpers:
    """Processes that all sorts of work share. One starts when none is idle, and ends after a while without work.

    Each is a pool of its own, since a crash fails all the work in a pool.
    """

    def __init__(self, *, with_django: bool) -> None:
        self._with_django = with_django
        self._lock = threading.Lock()
        self._idle: dict[ProcessPoolExecutor, threading.Timer] = {}  # with what ends each; the last used comes last

    def run(self, task: Callable[[], Result]) -> Result:
        helper, outcome = self._hand_over(task)
        try:
            return outcome.result()
        finally:
            self._let_rest(helper)

    def _hand_over(self, task: Callable[[], Result]) -> tuple[ProcessPoolExecutor, Future[Result]]:
        while helper := self._wake():
            with suppress(RuntimeError):  # it has crashed, or was shut down
                return helper, helper.submit(task)
        helper = _new_process(self._with_django)
        return helper, helper.submit(task)

    def _wake(self) -> ProcessPoolExecutor | None:
        with self._lock:
            if not self._idle:
                return None
            helper, ending = self._idle.popitem()
            ending.cancel()
            return helper

    def _let_rest(self, helper: ProcessPoolExecutor) -> None:
        ending = threading.Timer(IDLE_SECONDS, self._end_if_idle, [helper])
        ending.daemon = True
        with self._lock:
            self._idle[helper] = ending
            ending.start()

    def _end_if_idle(self, helper: ProcessPoolExecutor) -> None:
        with self._lock:
            if self._idle.pop(helper, None):
                helper.shutdown(wait=False)


_helpers = {with_django: Helpers(with_django=with_django) for with_django in (True, False)}


@contextmanager
def second_process() -> Iterator[ProcessPoolExecutor]:
    """For a command's work that needs no Django. Whatever it is doing at the end is dropped."""
    pool = _new_process(with_django=False)
    try:
        yield pool
    finally:
        _kill_all()


def _kill_all() -> None:
    for process in multiprocessing.active_children():
        process.kill()
    for pool in list(_pools):
        pool.shutdown()  # else its thread may close a pipe just as the exiting interpreter writes to it


def _new_process(with_django: bool) -> ProcessPoolExecutor:
    spawning = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
    pool = ProcessPoolExecutor(1, spawning, _start, (with_django,))
    _pools.add(pool)
    return pool


def _start(with_django: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this process
    threading.Thread(target=_die_with_parent, daemon=True).start()
    memory.tune()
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
        memory.give_back()
