"""Erasing a person: all that is theirs by id, and the mentions of their name that an administrator chose."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model, Q

from accounts import audit, edits
from accounts.models import User
from annotations import deletion
from annotations.learning import erasure as learning
from bids import analyses, reader, verdicts
from bids.kept import shelf
from bids.models import Bid, BidDecision, Correction
from documents.aside import Aside
from documents.models import Document, Segment
from firm import evidence
from firm.models import MODEL_OF_KIND, Person
from rfpreview.people import mentions
from rfpreview.people.identity import Identity, identify
from rfpreview.people.mentions import Mention, Traces

Row = tuple[type[Model], Any]
Stored = TypeVar("Stored", bound=Model)

ERASING = Aside(processes=1, most_seconds=3600, with_django=True)


def mentions_of(person: Person) -> list[Mention]:
    """The sure ones first."""
    found = ERASING.run(_search, person)
    return sorted(found.mentions.values(), key=lambda mention: (not mention.sure, sorted(mention.places), mention.key))


def erase(person: Person, *, chosen: Collection[str] | None, user: User) -> None:
    """`chosen` holds keys of mentions. None stands for the sure ones, as far as no uploaded file is rewritten."""
    ERASING.run(_erase, person, chosen, user)
    transaction.on_commit(shelf.empty)


def _search(person: Person) -> Traces:
    return mentions.find(identify(person))


def _erase(person: Person, chosen: Collection[str] | None, user: User) -> None:
    recorded_before = _recorded_decisions()
    identity = identify(person)
    found = mentions.find(identity)  # outside the transaction, which on SQLite holds up all writers
    if chosen is None:
        chosen = [mention.key for mention in found.mentions.values() if mention.sure and not mention.rewrites_file]
    with transaction.atomic():
        _check_cvs(person, identity)
        _take_out(found.rows, identity, set(chosen))
        if recorded_meanwhile := _recorded_decisions() - recorded_before:  # from here on, a new one waits
            _take_out(recorded_meanwhile, identity, set(chosen))
        ids = [str(one.pk) for one in identity.own.people]
        Correction.objects.filter(kind=Correction.Kind.PERSON, key__in=ids).delete()
        audit.record(user, "erased a person", person)
        audit.anonymise([*identity.own.people, *identity.own.documents])
        deletion.delete_documents(identity.own.documents)
        _strike_out_file_names(identity.own.documents)


def _recorded_decisions() -> set[Row]:
    return {(BidDecision, pk) for pk in BidDecision.objects.values_list("pk", flat=True)}


def _check_cvs(person: Person, identity: Identity) -> None:
    edits.lock(person)
    if person.waiting_cv:
        raise ValidationError(f"{person.waiting_cv} may be someone else's CV. Say whose it is first.")
    if person.all_documents() != identity.own.documents:
        raise ValidationError("This person's CVs have just changed. Please look again.")


def _strike_out_file_names(deleted: Collection[Document]) -> None:
    """A CV that was given to someone else by mistake is named in their trail. A name like cv.pdf is anybody's."""
    for name in {document.name for document in deleted}:
        if not Document.objects.filter(name__contains=name).exists():
            audit.strike_out(name)


def _take_out(rows: Collection[Row], identity: Identity, chosen: set[str]) -> None:
    ordered = sorted(rows, key=lambda row: (row[0]._meta.label, row[1]))
    _lock(ordered)

    def changing(kind: type[Stored]) -> Iterator[tuple[Stored, dict[str, Any]]]:
        """One row at a time, since a recorded report is large."""
        stored = (model._base_manager.filter(pk=pk).first() for model, pk in ordered if issubclass(model, kind))
        for row in stored:
            if row and (values := mentions.changes_to(row, identity, chosen)):
                yield row, values

    files = list({segment.document for segment, _ in changing(Segment)})
    learning.forget(files)
    reader.forget(files)
    corrected_bids = set()
    for row, values in changing(Model):
        _write(row, values)
        if isinstance(row, Correction):
            corrected_bids.add(row.bid_id)
    for document in files:
        deletion.replace_original(document)
        _read_again(document)
    for bid in Bid.objects.filter(Q(pk__in=corrected_bids) | Q(scope__in=[file.scope_id for file in files])):
        verdicts.update_soon(bid)  # an assessment that is under way would write the name back


def _lock(rows: Sequence[Row]) -> None:
    for model, pk in rows:
        model._base_manager.select_for_update(no_key=True).filter(pk=pk).values_list("pk").first()


def _write(row: Model, values: dict[str, Any]) -> None:
    if isinstance(row, Segment):
        values = values | {"digest": Segment.digest_of(values.get("text", row.text))}
    try:
        type(row)._base_manager.filter(pk=row.pk).update(**values)
    except IntegrityError:
        what = f"the {row._meta.verbose_name} “{row}”"
        raise ValidationError(f"Without the name, {what} would be the same as another. Rename it first.") from None


def _read_again(document: Document) -> None:
    if document.kind in MODEL_OF_KIND:
        evidence.store(document)
    elif document.kind == "rfp":
        analyses.store(document)
