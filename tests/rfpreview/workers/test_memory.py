"""A worker's processes are replaced when they have swollen, but not for holding a large firm."""

import os

import pytest
from billiard.pool import Pool

from firm.models import Person, Project
from rfpreview.workers import tasks


@pytest.mark.parametrize(("people", "is_replaced"), [(0, True), (10**6, False)])
def test_the_limit_of_a_process_grows_with_the_firm(monkeypatch, people, is_replaced):
    monkeypatch.setattr(Person.objects, "count", lambda: people)
    monkeypatch.setattr(Project.objects, "count", lambda: 0)
    pool = Pool(1, initializer=tasks.make_room_for_the_firm, max_memory_per_child=1)
    try:
        first, second = (pool.apply_async(os.getpid).get(timeout=60) for _ in range(2))
    finally:
        pool.terminate()
    assert (first != second) == is_replaced
