"""What keeps the web server's threads free for pages."""

import multiprocessing
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest
from django.urls import reverse

from documents import aside
from documents.storage import is_disk_full
from rfpreview.workers.lanes import lane_of
from tests.installation import wait_for


def fill_the_database():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    try:
        database.execute("CREATE TABLE topics (name)")
    except sqlite3.Error as error:
        raise RuntimeError("Could not save") from error


def test_work_is_done_in_one_other_process_which_is_replaced_when_it_hangs():
    processes = aside.Aside(processes=1, most_seconds=120, with_django=False)
    with aside.serving():
        first = processes.run(os.getpid)
        assert processes.run(os.getpid) == first != os.getpid()
        processes.most_seconds = 0.1
        with pytest.raises(BrokenProcessPool):
            processes.run(time.sleep, 600)
        processes.most_seconds = 120
        assert processes.run(os.getpid) not in (first, os.getpid())
        with pytest.raises(OSError, match="Could not save") as refusal:
            processes.run(fill_the_database)
        assert is_disk_full(refusal.value)


def test_a_process_ends_when_it_has_been_idle_but_not_during_longer_work(monkeypatch):
    monkeypatch.setattr(aside, "IDLE_SECONDS", 0.2)
    processes = aside.Aside(processes=1, most_seconds=120, with_django=False)
    with aside.serving():
        first = processes.run(os.getpid)
        processes.run(time.sleep, 0.5)
        wait_for(lambda: not multiprocessing.active_children())
        assert processes.run(os.getpid) not in (first, os.getpid())


def test_sorts_of_work_share_an_idle_process():
    drawing, writing = (aside.Aside(processes=2, most_seconds=120, with_django=False) for _ in range(2))
    with aside.serving():
        assert drawing.run(os.getpid) == writing.run(os.getpid) == drawing.run(os.getpid)


def test_work_neither_waits_for_another_sort_nor_fails_with_its_crash(tmp_path):
    slow, crashing = (aside.Aside(processes=1, most_seconds=120, with_django=False) for _ in range(2))
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with aside.serving(), ThreadPoolExecutor() as threads:
        waiting = threads.submit(slow.run, pipe.read_text)
        with pipe.open("w") as into_it, pytest.raises(BrokenProcessPool):
            into_it.write("whole")
            crashing.run(os._exit, 1)
        assert waiting.result() == "whole"


def test_one_sort_of_work_takes_no_more_processes_than_it_may():
    processes = aside.Aside(processes=2, most_seconds=120, with_django=False)
    with aside.serving(), ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(processes.run, [os.getpid] * 24))) <= 2


@pytest.mark.parametrize(
    ("method", "name", "arguments", "lane"),
    [
        ("GET", "health", [], "pages"),
        ("GET", "report", [1], "pages"),
        ("POST", "retry", [1], "writes"),
        ("GET", "page-image", [1, 2], "page images"),
        ("GET", "original", [1], "files and API"),
        ("GET", "matrix-file", [1], "files and API"),
        ("GET", "labels-export", [], "files and API"),
        ("POST", "labels-import", [], "files and API"),
        ("GET", "person-erase", [1], "files and API"),
    ],
)
def test_only_pages_use_the_threads_for_pages(method, name, arguments, lane):
    assert lane_of(method, reverse(name, args=arguments)) == lane
