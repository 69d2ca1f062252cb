"""What is kept of a report, when other work goes on while it is being made."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.edits import Edit
from bids import deciding, lifecycle, reports, rows, verdicts
from bids.decisions import record_decision
from bids.models import Bid
from documents import jobs
from documents.models import Job
from rfpreview import pipeline
from rfpreview.people import erasure, mentions
from tests.bids.conftest import RFP
from tests.bids.matrix.conftest import change
from tests.fixtures import run_jobs, upload
from tests.installation import wait_for

ANNEX = "# Annex\n\nThe Contractor shall train the clerks in Python.\n"


@pytest.fixture
def meanwhile(monkeypatch):
    """Let something happen after the next report is made, and before it is kept."""
    assess, to_happen = reports.assess, []

    def slowly(*arguments, **options):
        report = assess(*arguments, **options)
        if to_happen:
            to_happen.pop()()
        return report

    monkeypatch.setattr(reports, "assess", slowly)
    return to_happen.append


def kept(bid):
    return Bid.objects.values("title", "closing", "verdict").get(pk=bid.pk), list(bid.rows.order_by("pk").values())


def test_a_slow_assessment_does_not_write_over_a_later_one(vocabulary, manager, meanwhile):
    bid, fresh = lifecycle.create(user=manager), []
    upload("annex.md", ANNEX, bid.scope)

    def add_the_rfp():
        upload("rfp.md", RFP, bid.scope)
        fresh.append(kept(bid))

    meanwhile(add_the_rfp)
    verdicts.update(bid)
    assert [kept(bid)] == fresh
    assert Bid.objects.get().closing.startswith("2099-03-05")


def test_a_slow_assessment_does_not_take_a_row_from_its_new_owner(bid, manager, expert, meanwhile):
    meanwhile(lambda: change(bid, manager, "COBOL", owner_id=expert.pk))
    verdicts.update(bid)
    assert rows.open_rows_of(expert, [bid]).count() == 1


def test_a_bid_that_is_deleted_meanwhile_does_not_hold_up_the_others(bid, manager, meanwhile):
    doomed = lifecycle.create(user=manager)
    Bid.objects.update(closing="", assessed_from="")
    meanwhile(lambda: lifecycle.delete(doomed, user=manager))
    verdicts.update_all(jobs.no_progress)
    assert Bid.objects.get().closing


def test_a_slow_assessment_leaves_no_erased_name_on_a_finished_bid(bid, ada, admin, meanwhile):
    change(bid, admin, "COBOL", answer="met", note="Ask Ada Quill")
    lifecycle.update(bid, Edit({"stage": "won"}), user=admin)
    run_jobs()
    meanwhile(lambda: erasure.erase(ada, chosen=None, user=admin))
    verdicts.update(bid)
    run_jobs()
    assert [row.note for row in bid.rows.exclude(note="")] == ["Ask (erased)"]


def test_a_decision_does_not_record_a_person_who_was_erased_while_its_report_was_made(bid, ada, admin, meanwhile):
    assert "Ada Quill" in str(reports.report_for(bid))
    meanwhile(lambda: erasure.erase(ada, chosen=None, user=admin))
    assert "Quill" not in str(record_decision(bid, choice="bid", reason="It fits.", user=admin).report)


def test_a_decision_that_is_recorded_during_the_search_for_a_name_loses_it_too(bid, ada, admin, monkeypatch):
    find = mentions.find

    def find_then_decide(identity):
        found = find(identity)
        record_decision(bid, choice="bid", reason="It fits.", user=admin)
        return found

    monkeypatch.setattr(mentions, "find", find_then_decide)
    erasure.erase(ada, chosen=None, user=admin)
    report = str(bid.decisions.get().report)
    assert ("(erased)" in report, "Quill" in report) == (True, False)


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
@pytest.mark.django_db(transaction=True)
def test_a_file_can_be_removed_while_its_report_is_being_kept(bid, manager, monkeypatch):
    document, store, removals = bid.documents().get(), deciding.store, []
    bid.rows.update(is_open=False)  # so that there is something to write
    bid.documents().update(deciding=[0])

    def remove():
        try:
            lifecycle.remove_file(document, user=manager)
        finally:
            connection.close()

    def store_during_a_removal(*arguments):
        monkeypatch.setattr(deciding, "store", store)
        removals.append(pool.submit(remove))
        wait_for(someone_waits_for_a_lock)
        store(*arguments)

    monkeypatch.setattr(deciding, "store", store_during_a_removal)
    with ThreadPoolExecutor() as pool:
        verdicts.update(bid)
    removals[0].result()
    assert not bid.rows.filter(listed=True).exists()


@pytest.mark.parametrize("is_named", [True, False], ids=["named as a new version", "recognised as one"])
def test_no_report_falls_between_two_versions(bid, monkeypatch, is_named):
    found = []
    *before, publish = pipeline.DOCUMENT_STEPS[Job.Kind.ANALYSE]

    def look(document, progress):
        found.extend(row["text"] for row in reports.report_for(bid)["requirements"])

    monkeypatch.setitem(pipeline.DOCUMENT_STEPS, Job.Kind.ANALYSE, [*before, look, publish])
    upload("v2.md", RFP.replace("March 5", "March 9"), bid.scope, previous=bid.documents().get() if is_named else None)
    assert found.count("The Contractor shall maintain the COBOL programs.") == 1


def test_a_finished_bid_keeps_nothing_of_a_removed_file(bid, manager, django_capture_on_commit_callbacks):
    rfp, annex = bid.documents().get(), upload("annex.md", ANNEX, bid.scope)
    change(bid, manager, "COBOL", "clerks", answer="met")
    lifecycle.update(bid, Edit({"stage": "lost"}), user=manager)
    run_jobs()

    def remove(document):
        with django_capture_on_commit_callbacks(execute=True):
            lifecycle.remove_file(document, user=manager)
        run_jobs()
        return Bid.objects.get().closing, [row.text for row in bid.rows.exclude(text="")]

    assert remove(rfp) == ("", ["The Contractor shall train the clerks in Python."])
    assert remove(annex) == ("", [])


def test_an_answer_has_only_its_own_bid_assessed(bid, manager):
    change(bid, manager, "COBOL", answer="met")
    waiting = Job.objects.filter(kind=Job.Kind.ASSESS, status=Job.Status.WAITING)
    assert [job.document for job in waiting] == [bid.documents().get()]
