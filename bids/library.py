"""Changing and erasing people and projects."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Model

from accounts import audit
from accounts.models import AuditEvent, User
from annotations.models import OpinionRequest
from bids import intake, lifecycle, verdicts
from bids.models import BidDecision, Correction, Described, FirmProfile, Person, Project
from documents.models import Document

ERASED = "(erased)"
NO_NAME = re.compile(r"(?:cv|r[eé]sum[eé]|curriculum|vitae|[\W\d_])*", re.I)  # a nameless CV is named after its file
FREE_TEXT: list[tuple[type[Model], str]] = [
    (BidDecision, "reason"),
    (OpinionRequest, "comment"),
    (AuditEvent, "detail"),
]


@transaction.atomic
def update(described: Person | Project, values: Mapping[str, Any], *, user: User) -> None:
    """Change fields. From now on, reading a newer file leaves these alone."""
    stored = type(described).objects.select_for_update().get(pk=described.pk)
    if changed := {field: value for field, value in values.items() if getattr(stored, field) != value}:
        edited = sorted({*stored.edited, *changed})
        type(described).objects.filter(pk=described.pk).update(edited=edited, **changed)
        described.refresh_from_db()
        audit.record(user, f"edited the {described._meta.model_name}", described, ", ".join(changed))
        verdicts.update_soon()


@transaction.atomic
def save_profile(profile: FirmProfile, *, user: User) -> None:
    profile.save()
    audit.record(user, "edited the profile of", profile)
    verdicts.update_soon()


@transaction.atomic
def merge(person: Person, *, into: Person, user: User) -> None:
    """Make this person's CV the newer CV of someone who was there already."""
    lifecycle.check_can_replace(into.document, person.document)
    audit.anonymise([person])
    _hand_over(person, into)
    document = person.document
    person.delete()
    intake.supersede(into.document, document)
    intake.describe(document)
    audit.record(user, "gave a newer CV to", into)


def _hand_over(person: Person, into: Person) -> None:
    """What a manager said of someone under their newer CV holds for the person whom it turns out to describe."""
    values = {field: getattr(person, field) for field in person.edited}
    values |= {"job_dates": into.job_dates | person.job_dates, "edited": sorted({*into.edited, *person.edited})}
    Person.objects.filter(pk=into.pk).update(**values)
    exclusions = Correction.objects.filter(kind=Correction.Kind.PERSON)
    newer = exclusions.filter(key=str(person.pk))
    exclusions.filter(key=str(into.pk), bid__in=newer.values("bid")).delete()
    newer.update(key=str(into.pk))


def all_documents(described: Described) -> list[Document]:
    """Every version, a newer one that is not read yet included."""
    return getattr(described.document, "next", described.document).versions()


@transaction.atomic
def delete(described: Described, *, user: User) -> None:
    documents = all_documents(described)
    if isinstance(described, Person):
        audit.record(user, "erased a person", described)
        _erase_traces(described, documents)
    else:
        audit.record(user, "deleted the project", described)
    lifecycle.delete_documents(documents)


def _erase_traces(person: Person, documents: list[Document]) -> None:
    """Take a person's name out of recorded reports, notes and the audit trail."""
    ids, names = {document.pk for document in documents}, {person.name}
    for decision in BidDecision.objects.all():
        if entries := list(_entries_of(decision.report, ids)):
            names.update(entry["name"] for entry in entries)
            for entry in entries:
                entry.update({field: blank for field, blank in _BLANKS.items() if field in entry})
            decision.save(update_fields=["report"])
    Correction.objects.filter(kind=Correction.Kind.PERSON, key=str(person.pk)).delete()
    if names := {name for name in names if not NO_NAME.fullmatch(name)}:
        _remove_from_free_text(names)
    audit.anonymise([person, *documents])


_BLANKS = {"name": ERASED, "file": "", "note": "", "segment": None, "span": None, "id": None, "document": None}


def _entries_of(value: Any, document_ids: set[int]) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and value.get("document") in document_ids:
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _entries_of(part, document_ids)


def _remove_from_free_text(names: set[str]) -> None:
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)", re.I)

    def clean(row: dict[str, Any]) -> bool:
        changed = {f: pattern.sub(ERASED, row[f]) for f in ("owner", "note") if pattern.search(row.get(f, ""))}
        row.update(changed)
        return bool(changed)

    for correction in Correction.objects.filter(kind=Correction.Kind.REQUIREMENT):
        if clean(correction.values):
            Correction.objects.filter(pk=correction.pk).update(values=correction.values)
    for decision in BidDecision.objects.all():
        if sum(map(clean, decision.report["requirements"])):
            decision.save(update_fields=["report"])
    for model, field in FREE_TEXT:
        for pk, text in model._default_manager.values_list("pk", field):
            if pattern.search(text):
                model._default_manager.filter(pk=pk).update(**{field: pattern.sub(ERASED, text)})
