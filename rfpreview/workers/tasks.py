"""What a worker's processes do. The one working task runs whatever the job table holds, most urgent first."""

import logging
import os
from contextlib import suppress
from typing import Any

from billiard import current_process
from celery import shared_task
from celery.signals import worker_process_init
from django.db import Error, close_old_connections

from annotations.learning import suggesting
from documents import broker, jobs
from documents.storage import StoreError
from firm.models import Person, Project
from rfpreview.workers import remote, runner, schedule
from solicitation import read

logger = logging.getLogger(__name__)

NICENESS = 5  # so that pages go first when every core is busy
KILOBYTES_PER_RECORD = 70  # of a person or project


@worker_process_init.connect
def set_up(**signal: Any) -> None:
    os.nice(NICENESS)
    remote.keep_temporary_files_apart()


@worker_process_init.connect
def make_room_for_the_firm(**signal: Any) -> None:
    """Or a large firm would end each process that had loaded it. Celery's own limit is fixed when the worker starts."""
    with suppress(Error):
        records = Person.objects.count() + Project.objects.count()
        current_process()._target.max_memory_per_child += KILOBYTES_PER_RECORD * records


@worker_process_init.connect
def load_models(**signal: Any) -> None:
    suggesting.warm()
    read.warm()  # nothing to do, unless the process was spawned


@shared_task(name=broker.WORK)
def work() -> None:
    close_old_connections()
    runner.run_due(jobs.worker_name(os.getppid()), watched=True)


@shared_task(name=schedule.TIDY)
def tidy() -> None:
    close_old_connections()
    try:
        runner.tidy()
    except StoreError as error:
        logger.error("Tidying up waits. %s", error)
    broker.purge_delivered_messages()
