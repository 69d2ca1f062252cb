import json
import unicodedata
from functools import partial

import pytest
from django.apps import apps
from django.core import serializers
from django.db import models
from hypothesis import assume, given
from hypothesis import strategies as st

from accounts.edits import Edit
from accounts.models import AuditEvent, Scope
from annotations import decisions, versions
from annotations.labels import files, importing
from annotations.learning import current
from annotations.learning.erasure import watching
from annotations.learning.examples import passage_of
from annotations.models import Learner, Topic
from annotations.vocabulary import load_vocabulary
from bids import analyses, corrections, lifecycle
from bids.decisions import record_decision
from bids.models import Analysis, BidDecision, Conformed
from bids.reports import report_for
from documents import segments
from documents.jobs import no_progress
from firm import names, records
from firm.models import Person
from rfpreview.people import columns, erasure, merging, spellings
from tests.annotations.learning.test_erasure import cached
from tests.bids.conftest import add_person, correct, cv, requirement
from tests.bids.test_amendments import RFP as AMENDED_RFP
from tests.bids.test_amendments import amend
from tests.fixtures import peak_bytes, run_jobs, signed_in, upload

WORK = "Built Java quokkalyzers on Kubernetes for a large insurer."
JOB = ("Developer", "Feb 2015 - Jun 2021", WORK)
PROJECT = "# Portal\n\nClient: Example Town\n\nZed Vantongeren built it in Java."


def erase(admin, person, *, everything=False):
    """As on the page: with what is ticked there, or with all."""
    client, path = signed_in(admin), f"/people/{person.pk}/erase/"
    ticked = [mention.key for mention in client.get(path).context["mentions"] if mention.sure or everything]
    assert client.post(path, {"mention": ticked}).url == "/people/"
    run_jobs()


def reason_after(bid, admin, person, reason, **options):
    decision = record_decision(bid, choice="bid", reason=reason, user=admin)
    erase(admin, person, **options)
    decision.refresh_from_db()
    return decision.reason


def test_erasing_leaves_nothing_of_a_person(transactional_db, bid, ben, manager, admin, settings):
    zed = add_person("Zed Oldfield", JOB, file="first.txt")
    twin = add_person("Zed Vantongeren", JOB, file="zv.txt")
    merging.merge(twin, into=zed, user=manager)
    records.edit(zed, Edit({"name": "Zed Typedname"}), user=manager)
    java = [Topic.objects.get(name="Java").pk]
    decisions.decide([decisions.Choice(zed.document.segments.get(text=WORK), java)], author=manager)
    project = upload("portal.md", PROJECT, Scope.library("project"))
    decisions.decide([decisions.Choice(project.segments.get(text__contains="Java"), java)], author=manager)
    upload("Vantongeren_Zed_2019.pdf", b"%PDF-", bid.scope)
    rows = [json.dumps({"text": text, "topics": ["Java"]}) for text in (WORK, "ZED OLDFIELD wrote Java.")]
    importing.import_labels(files.read("\n".join(rows).encode(), "zed-vantongeren.jsonl"), user=admin)
    client = signed_in(manager)
    correct(
        client,
        bid,
        "requirement",
        requirement(report_for(bid), "3 years")["key"],
        note="Ask Zéd Oldfield",
        answer="met",
    )
    corrections.correct(
        bid, "requirement", "", Edit({"text": "Zed Typedname signs.", "owner_id": manager.pk}), user=manager
    )
    correct(client, bid, "gate", label="Clearance of Zed Vantongeren")
    decision = record_decision(bid, choice="bid", reason="zed.vantongeren@example.com leads.", user=manager)
    run_jobs()

    erase(admin, zed)

    rows = "".join(serializers.serialize("json", model._base_manager.all()) for model in apps.get_models())
    stored = b"".join(path.read_bytes() for path in settings.DATA_DIR.rglob("*") if path.is_file())
    for trace in ("vantongeren", "oldfield", "typedname", "quokka", "zv.txt"):
        assert trace not in rows.lower()
        assert trace.encode() not in stored.lower()
    assert "Ben Ortiz" in json.dumps(BidDecision.objects.get().report)
    assert "(erased)" in client.get(f"/bids/{bid.pk}/report/?decision={decision.pk}").text
    assert b"built it in Java" in client.get(f"/documents/{project.pk}/original/").getvalue()
    assert project.decisions.count() == 1
    assert client.get("/api/v1/search/?q=built&kind=project").json()["count"] == 1


def test_the_name_of_a_cvs_file_leaves_the_trail_of_someone_who_had_it_by_mistake(ada, admin):
    job = "Backend Developer", "Feb 2018 - Mar 2022", "Wrote Java batch jobs."
    ben = add_person("Ben Ortiz", job, file="Benny O resume.txt")
    cv_of_ben = ben.document
    merging.merge(ben, into=ada, user=admin)
    merging.settle(ada, cv_of_ben, "separate", user=admin)

    erase(admin, Person.objects.get(name="Ben Ortiz"))

    details = " ".join(AuditEvent.objects.values_list("detail", flat=True))
    assert "Absorbed" in details
    assert "Benny" not in details


def test_recorded_reports_are_rewritten_one_at_a_time(bid, ada, admin):
    megabyte, count = 10**6, 20
    for _ in range(count):
        record_decision(bid, choice="bid", reason=f"{ada.name} leads.", user=admin)
    BidDecision.objects.update(report={"padding": "." * megabyte})
    peak = peak_bytes(lambda: erasure.erase(ada, chosen=None, user=admin))
    assert not BidDecision.objects.filter(reason__contains=ada.name).exists()
    assert peak < count * megabyte / 2


def test_a_namesake_keeps_their_name(bid, ada, admin):
    namesake = add_person("ADA QUILL", JOB, file="other.txt")
    assert reason_after(bid, admin, ada, "Ada Quill leads.") == "Ada Quill leads."
    people = BidDecision.objects.get().report["people"]
    assert {(person["id"], person["name"]) for person in people} == {(None, "(erased)"), (namesake.pk, namesake.name)}


def test_ticking_everything_leaves_colleagues_alone(bid, ada, admin):
    add_person("Ada Stone", JOB, file="stone.txt")
    namesake = add_person("Ada Quill", JOB, file="other.txt")
    assert reason_after(bid, admin, ada, "Ada and Ada Stone lead.", everything=True) == "(erased) and Ada Stone lead."
    assert list(Person.objects.order_by("pk").values_list("name", flat=True)) == ["Ada Stone", "Ada Quill"]
    assert namesake.document.segments.filter(text="Ada Quill").exists()


@pytest.mark.parametrize("file", ["Will.md", "CV.md", "2.md", "Senior Developer.md"])
def test_a_nameless_cv_leaves_other_words_alone(bid, admin, file):
    person = upload(file, cv("", JOB), Scope.library("cv")).person
    reason = "We will hire a Senior Developer. Will one CV fit 2 roles?"
    assert reason_after(bid, admin, person, reason) == reason


def test_a_script_rewrites_a_file_only_when_it_chooses_to(vocabulary, admin):
    project, client = upload("portal.md", PROJECT, Scope.library("project")), signed_in(admin)
    client.delete(f"/api/v1/people/{add_person('Zed Vantongeren', JOB).pk}/?confirm=true")
    assert project.segments.filter(text__contains="Vantongeren").exists()
    path = f"/api/v1/people/{add_person('Zed Vantongeren', JOB).pk}/"
    [mention] = client.get(f"{path}mentions/").json()["results"]
    assert client.delete(f"{path}?confirm=true&mentions={mention['key']}").status_code == 204
    assert not project.segments.filter(text__contains="Vantongeren").exists()


def test_work_that_was_under_way_does_not_bring_the_name_back(vocabulary, admin, settings):
    settings.USE_ENCODER = True
    project, zed = upload("portal.md", PROJECT, Scope.library("project")), add_person("Zed Vantongeren", JOB)
    reading = segments.read(project, no_progress)
    passages = {segment.pk: passage_of(segment) for segment in project.segments.all()}
    with watching(passages, Learner.load().erasures):
        erase(admin, zed)
        current.model().suggest(list(passages.values()), load_vocabulary().topics)
    versions.keep_reading(project, reading)
    assert not project.segments.filter(text__contains="Vantongeren").exists()
    left = cached(settings)
    current.resources().forget([PROJECT.splitlines()[-1]])
    assert left and cached(settings) == left


def test_a_cv_that_may_be_someone_elses_is_not_erased_unasked(ada, admin):
    upload("cleo.txt", cv("Cleo Marsh", JOB), ada.document.scope, previous=ada.document)
    assert "whose it is first" in signed_in(admin).post(f"/people/{ada.pk}/erase/", follow=True).text
    assert Person.objects.exists()


def test_an_rfp_that_names_a_stranger_is_shown_and_not_ticked(bid, ada):
    upload("contacts.md", "Send questions to Ada Quill. Use Ada, the language.", bid.scope)
    assert [(mention.name, mention.sure) for mention in erasure.mentions_of(ada)] == [("Ada Quill", False)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ask HELENE ROY-", "sure"),
        ("He\u0301le\u0300ne M. Roy", "sure"),
        ("Roy, Hélène", "sure"),
        ("cv_helene_roy2.pdf", "sure"),
        ("Ms Roy", "part"),
        ("roy@example.com", "part"),
        ("Royal Hélènes", None),
        ("le roy", None),
    ],
)
def test_a_name_is_found_however_it_is_spelt(text, found):
    match = spellings.pattern(sure=["Dr Hélène Roy"], unsure=[], others=[]).search(text)
    assert (match and match.lastgroup) == found


@given(
    st.sampled_from(["Hélène Roy", "Søren Strauß", "İpek Kılıç", "Анна Ким", "O’Neil Ng"]),
    st.sampled_from([str, str.upper, names.fold, partial(unicodedata.normalize, "NFD")]),
    st.integers(1, 2),
    st.text('\n\t "\\’–•.1', max_size=3),
)
def test_the_quick_look_at_a_row_passes_over_no_name(name, spell, words, around):
    text = around + " ".join(spell(name).split()[-words:]) + around
    assume(spellings.pattern(sure=[name], unsure=[], others=[]).search(text))
    for stored in text, json.dumps([text]), json.dumps([text], ensure_ascii=False):
        assert spellings.may_hold(stored, names.plain_words(name))


def test_the_quick_look_passes_over_plain_text_without_the_name():
    text = "• The Contractor’s staff – all of it"
    assert not any(spellings.may_hold(stored, {"helene", "roy"}) for stored in (text, json.dumps([text])))


def test_a_name_is_found_where_only_a_list_of_headings_has_it(bid, ada):
    document = upload("annex.md", "# Contacts\n\nWrite to the office.", bid.scope)
    document.segments.filter(position=1).update(section=["Ask\nÀda Qüill"])
    assert [mention.name for mention in erasure.mentions_of(ada)] == ["Àda Qüill"]


def test_no_column_that_can_hold_a_name_is_forgotten():
    """A new kind of column must be searched, or shown here to hold no words."""
    wordless = (
        *(models.IntegerField, models.FloatField, models.DecimalField, models.BooleanField),
        *(models.DateField, models.DurationField, models.UUIDField, models.ForeignKey),
    )
    searched = {field for fields in columns.searched().values() for field in fields}
    left_out = {
        model._meta.label_lower
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field not in searched and not field.choices and not isinstance(field, wordless)
    }
    assert {label for label in left_out if not label.startswith(("auth.", "contenttypes.", "sessions."))} == {
        "accounts.user",
        "annotations.suggestion",
        "bids.analysis",
        "bids.conformed",
        "bids.taughtreader",
        "bids.wordtemplate",
        "documents.recognisedpage",
        "documents.segment",
        "firm.storedevidence",
    }


@pytest.mark.parametrize("ticked", [False, True])
def test_an_amended_rfp_keeps_or_loses_a_name_as_the_administrator_chose(ada, admin, ticked):
    bid = lifecycle.create(title="Case system", user=admin)
    upload("rfp.md", AMENDED_RFP.replace("answer calls", "answer the calls of Ada Quill"), bid.scope)
    amend(bid, "In 3.3, replace “four hours” with “two hours”.")
    assert [mention.places for mention in erasure.mentions_of(ada)] == [{"RFP: rfp.md"}]
    erase(admin, ada, everything=ticked)
    assert ("Ada Quill" in requirement(report_for(bid), "two hours")["text"]) is not ticked
    assert ("Ada Quill" in Conformed.objects.get().content) is not ticked


def test_a_reading_that_is_under_way_does_not_write_a_name_back(ada, admin, monkeypatch):
    bid = lifecycle.create(user=admin)
    rfp = upload("rfp.md", "The Contractor shall answer the calls of Ada Quill.", bid.scope)
    read = analyses._read

    def read_before_the_erasure(document):
        monkeypatch.setattr(analyses, "_read", read)
        with_name = read(document)
        erase(admin, ada, everything=True)
        return with_name

    monkeypatch.setattr(analyses, "_read", read_before_the_erasure)
    analyses.store(rfp)
    assert "answer the calls" in Analysis.objects.get(document=rfp).content
    assert "Quill" not in Analysis.objects.get(document=rfp).content
