from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from documents import jobs
from documents.models import Job
from rfpreview.workers.supervisor import NEGLECT_SECONDS, STARTING_SECONDS, Watch
from tests.fixtures import make_document

pytestmark = pytest.mark.django_db
Kind, Priority, Status = Job.Kind, Job.Priority, Job.Status


def test_the_most_urgent_job_goes_first_and_then_the_oldest():
    cv, first, second = (make_document(["Text"]) for _ in range(3))
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND)
    jobs.add(Kind.ANALYSE, cv, priority=Priority.LIBRARY)
    jobs.add(Kind.ANALYSE, first, priority=Priority.RFP)
    jobs.add(Kind.ANALYSE, second, priority=Priority.RFP)
    assert [jobs.claim("w").document for _ in range(4)] == [first, second, cv, None]
    assert jobs.claim("w") is None


def test_a_long_queue_sends_no_more_messages_but_other_work_still_does(django_capture_on_commit_callbacks):
    cvs = [make_document(["Text"]) for _ in range(jobs.LONG_QUEUE + 5)]
    with django_capture_on_commit_callbacks() as for_cvs:
        for cv in cvs:
            jobs.add(Kind.ANALYSE, cv, priority=Priority.LIBRARY)
    with django_capture_on_commit_callbacks() as for_rfp:
        jobs.add(Kind.ANALYSE, make_document(["Text"]), priority=Priority.RFP)
    assert (for_cvs, for_rfp) == ([jobs.wake] * jobs.LONG_QUEUE, [jobs.wake])


def test_every_kind_of_job_gets_a_turn_among_many_that_are_more_urgent():
    for _ in range(3):
        jobs.add(Kind.ANALYSE, make_document(["Text"]), priority=Priority.LIBRARY)
        jobs.add(Kind.OCR, make_document(["Text"]), priority=Priority.BACKGROUND)
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND)
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    Job.objects.update(not_before=timezone.now() - jobs.PATIENCE)
    jobs.add(Kind.INDEX, priority=Priority.SOON)  # asking again does not cost it its place
    jobs.add(Kind.REREAD, make_document(["Text"]), priority=Priority.RFP)
    turns = []
    while job := jobs.claim("w"):
        turns.append(job.kind)
        jobs.end(job)
    assert turns == ["reread", "analyse", "index", "ocr", "train", "analyse", "analyse", "ocr", "ocr"]


def test_a_job_that_gave_way_keeps_its_progress_and_serves_a_new_request():
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    job = jobs.claim("w")
    jobs.progress_of(job, lambda: None)("Indexing", 1, 4)
    jobs.go_on_later(job)
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    assert Job.objects.values_list("status", "stage", "percent").get() == (Status.WAITING, "Indexing", 25)


def test_jobs_on_one_subject_take_turns():
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    running = jobs.claim("one")
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    assert jobs.claim("two") is None
    jobs.end(running)
    assert jobs.claim("two").pk != running.pk


def test_a_worker_keeps_room_for_uploads():
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND)
    jobs.add(Kind.DISCOVER, priority=Priority.IDLE)
    assert jobs.claim("one").kind == Kind.TRAIN
    assert jobs.claim("one") is None
    assert jobs.claim("two").kind == Kind.DISCOVER


def test_a_burst_of_requests_is_one_job_that_waits_for_the_last():
    starts = []
    for _ in range(3):
        jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND, delay=60)
        starts.append(Job.objects.get().not_before)
    assert starts[0] < starts[1] < starts[2]
    assert jobs.claim("w") is None


def test_an_endless_burst_does_not_put_work_off_for_ever():
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND, delay=60)
    Job.objects.update(created_at=timezone.now() - jobs.LONGEST_DELAY)
    start = Job.objects.get().not_before
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND, delay=60)
    assert Job.objects.get().not_before == start


def test_asking_again_only_ever_makes_a_job_more_urgent():
    jobs.add(Kind.INDEX, priority=Priority.BACKGROUND, delay=60)
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    jobs.add(Kind.INDEX, priority=Priority.IDLE)
    assert jobs.claim("w").priority == Priority.SOON


def test_a_silent_workers_job_goes_to_another_and_its_late_word_is_ignored(fall_silent):
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    first = jobs.claim("one")
    jobs.sweep()
    assert jobs.claim("two") is None
    fall_silent(first)
    jobs.sweep()
    assert jobs.claim("two").pk == first.pk
    jobs.end(first, "Too late")
    assert Job.objects.get().status == Status.RUNNING
    with pytest.raises(jobs.TakenAwayError):
        jobs.progress_of(first, lambda: None)("Reading", 1, 2)


def test_an_interrupted_job_lets_its_equals_go_first():
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    jobs.add(Kind.ASSESS, priority=Priority.SOON)
    jobs.claim("dead")
    jobs.sweep("dead")
    assert jobs.claim("w").kind == Kind.ASSESS


def test_a_job_fails_with_a_reason_after_three_deaths(fall_silent):
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    for _ in range(2):
        fall_silent(jobs.claim("w"))
        jobs.sweep()
    assert jobs.claim("w") is None, "the last attempt comes after a pause"
    Job.objects.update(not_before=timezone.now())
    fall_silent(jobs.claim("w"))
    jobs.sweep()
    assert Job.objects.values_list("status", "error").get() == (Status.FAILED, jobs.GAVE_UP)


def test_a_worker_known_to_be_dead_loses_its_own_jobs_at_once():
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    jobs.add(Kind.ASSESS, priority=Priority.SOON)
    jobs.claim("dead"), jobs.claim("alive")
    jobs.sweep("dead")
    states = Job.objects.order_by("pk").values_list("status", "deaths")
    assert list(states) == [(Status.WAITING, 1), (Status.RUNNING, 0)]


def test_stopping_on_purpose_does_not_count_against_a_job():
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    jobs.claim("w")
    jobs.release("w")
    assert jobs.claim("w").deaths == 0


def test_work_is_neglected_only_while_nobody_does_any(fall_silent):
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND, delay=60)
    assert not jobs.neglected()
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    assert jobs.neglected()
    running = jobs.claim("w")
    assert not jobs.neglected()
    fall_silent(running)
    assert jobs.neglected()


def test_a_worker_that_does_nothing_is_restarted_but_gets_time_to_start():
    watch = Watch()
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    assert not watch.finds_stalled(watch.started + STARTING_SECONDS - 1)
    assert watch.finds_stalled(watch.started + STARTING_SECONDS + 1)
    assert not watch.finds_stalled(watch.started + STARTING_SECONDS + 2), "the next one gets longer"


def test_a_moment_between_two_jobs_is_no_reason_for_a_restart():
    watch = Watch()
    later = watch.started + 1000
    assert not watch.finds_stalled(later)
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    assert not watch.finds_stalled(later + 2)
    assert watch.finds_stalled(later + NEGLECT_SECONDS + 1)


def test_old_jobs_are_forgotten_except_why_a_file_failed():
    jobs.add(Kind.ANALYSE, make_document(["Text"]), priority=Priority.RFP)
    jobs.add(Kind.INDEX, priority=Priority.SOON)
    jobs.end(jobs.claim("w"), "Damaged"), jobs.end(jobs.claim("w"))
    Job.objects.update(created_at=timezone.now() - timedelta(days=8))
    jobs.forget_old()
    assert Job.objects.get().error == "Damaged"


def test_racing_workers_claim_each_job_once(elsewhere):
    for _ in range(20):
        jobs.add(Kind.ANALYSE, make_document(["Text"]), priority=Priority.RFP)
    workers = [elsewhere(lambda: [job.pk for job in iter(lambda: jobs.claim("w"), None)]) for _ in range(6)]
    claimed = [pk for worker in workers for pk in worker.result()]
    assert sorted(claimed) == sorted(Job.objects.values_list("pk", flat=True))


@pytest.mark.parametrize("delay", [0, 60])
def test_a_job_cannot_start_before_the_change_that_asked_for_it_is_committed(elsewhere, delay):
    jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND)

    def work():
        job = jobs.claim("w")
        return job and list(Job.objects.filter(kind=Kind.DISCOVER).values_list("kind", flat=True))

    with transaction.atomic():
        jobs.add(Kind.DISCOVER, priority=Priority.IDLE, delay=60)  # stands for any change
        jobs.add(Kind.TRAIN, priority=Priority.BACKGROUND, delay=delay)
        worker = elsewhere(work)
        wait([worker], timeout=0.3)
    assert worker.result() == [Kind.DISCOVER]
