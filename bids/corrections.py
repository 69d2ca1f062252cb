"""A manager's changes to a report, from a page, the API or a command. Each is a new row, so each can be undone."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import Truncator

from accounts import audit, edits
from accounts.edits import Edit
from accounts.models import User
from bids import reader, targets, verdicts
from bids import rows as matrix_rows
from bids.correction_forms import FORMS, partial_form
from bids.models import Bid, Correction
from bids.targets import Target, Targets
from documents.models import Document
from matching.items import KINDS

Kind = Correction.Kind


class Corrected(NamedTuple):
    kind: str
    key: str
    values: dict[str, Any]  # all that managers have set on the item


def correct(bid: Bid, kind: str, key: str, edit: Edit, *, user: User) -> Corrected:
    """Change these fields of an item, on top of earlier changes to it. Without a key, add an item."""
    values = validated(kind, key, edit.values)
    items = Targets(bid, kind)
    if not key:
        values = as_added(values)
    if values.get("topics"):
        values["topics"] = [targets.topic_named(name, items.vocabulary)[1] for name in values["topics"]]
    with transaction.atomic():
        edits.lock(bid)
        target = items.find(key) if key else items.new(values[FORMS[kind].named_by])
        edit = items.naming_owner(target, Edit(values, edit.seen))
        row = drafted(items, target, key, edit, user)
        if row:
            _record(bid, [*_with_topics(row, items), row], f"changed a report's {kind} in")
    corrected = {name: target.shown[name] for name in target.values} | dict(edit.values)
    return Corrected(kind, target.item.key, corrected)


def as_added(values: Mapping[str, Any]) -> dict[str, Any]:
    """Empty fields are left out, since the RFP may state the same item."""
    return {name: value for name, value in values.items() if value} | {"added": True, "dismissed": False}


def drafted(items: Targets, target: Target, key: str, edit: Edit, user: User) -> Correction | None:
    """The unsaved correction that an edit comes to, if any. `key` is the one by which its user knew the item."""
    changes = target.changes_by(edit)
    if edit.values.get("value") and target.values.get("dismissed"):  # it showed as not found, and is given a value
        changes["dismissed"] = edits.Change(True, False)
    is_answered = bool(edit.values.get("label" if target.kind == Kind.PARAGRAPH else "answer"))
    confirms = target.check_again and is_answered and key == target.item.key
    if not (changes or confirms):
        return None
    row = _row(items, target, user, summary=_in_words(changes) or "confirmed", confirms=confirms)
    if key and key != target.item.key:  # its user saw earlier words
        row.confirms = False
    _fill_in(row, target, changes)
    return row


def _in_words(changes: Mapping[str, edits.Change]) -> str:
    """An owner's name says enough."""
    said = {name: change for name, change in changes.items() if name != "owner_id" or "owner" not in changes}
    return edits.describe({name.replace("answered_in", "answered in"): change for name, change in said.items()})


def confirm(bid: Bid, kind: str, key: str, *, user: User) -> None:
    """Say that what was recorded still holds for the item as it now reads."""
    items = Targets(bid, kind)
    with transaction.atomic():
        edits.lock(bid)
        target = items.find(key)
        if target.item.key != key:
            raise ValidationError("It has changed once more. Load the report again, and check it.")
        if target.check_again:
            _record(bid, [_row(items, target, user, summary="confirmed", confirms=True)], f"confirmed a {kind} in")


def reset(bid: Bid, kind: str, key: str, *, user: User) -> None:
    """Go back to what the document says. An answer, owner, note or plan stays."""
    items = Targets(bid, kind)
    with transaction.atomic():
        edits.lock(bid)
        target = items.find(key)
        if target.overridden:
            shown, stated = target.shown, target.item.stated
            changes = {name: edits.Change(shown[name], stated.get(name)) for name in target.overridden}
            row = _row(items, target, user, summary=f"reset: {_in_words(changes)}", cleared=target.overridden)
            _record(bid, [row], f"reset a {kind} in")


def discard(bid: Bid, kind: str, key: str, *, user: User) -> None:
    """Let go of all that was recorded on an item, usually one that is gone."""
    items = Targets(bid, kind)
    with transaction.atomic():
        edits.lock(bid)
        target = items.find(key, lost_too=True)
        if target.values:
            _record(bid, [_emptying(items, target, user, "discarded")], f"discarded the corrections of a {kind} in")


def reattach(bid: Bid, kind: str, key: str, *, to: str, user: User) -> None:
    """Move what was recorded on an item that is gone, or that it followed wrongly, to another."""
    if kind not in KINDS or kind == Kind.FACT or key == to:
        raise ValidationError({"to": "Choose another item of the same kind."})
    items = Targets(bid, kind)
    with transaction.atomic():
        edits.lock(bid)
        source, target = items.find(key, lost_too=True), items.find(to)
        if not source.values or source.item.key == target.item.key:
            raise ValidationError("There is nothing to move. Load the report again.")
        moved = {name: value for name, value in source.values.items() if name != "added"}
        changes = {name: edits.Change(target.values.get(name), value) for name, value in moved.items()}
        arrival = _row(items, target, user, summary=f"reattached: {_in_words(changes)}", values=moved)
        departure = _emptying(items, source, user, "moved away")
        _place(departure, target, items)  # so that it goes with the arrival, should that file be no new version
        _record(bid, [departure, arrival], f"reattached the corrections of a {kind} in")


@transaction.atomic
def undo(correction: Correction, *, user: User) -> None:
    """Take back a change and those that it needed. What lay beneath counts again, under its own author."""
    bid = correction.bid
    edits.lock(bid)
    together = bid.corrections.standing().filter(action=correction.action)
    rows = list(together.filter(pk=correction.pk) if correction.in_lot else together)
    for row in rows:
        later = row.later_ones().exclude(action=row.action).select_related("author").first()
        if later:
            raise ValidationError(f"{later.author} has changed this since. Undo that first.")
    for row in rows:
        row.undone_by = user
        row.save(update_fields=["undone_by"])
        audit.record(user, f"undid a change to a {row.kind} in", bid, _detail(row))
    follow_up(bid, rows)


def separate(bid: Bid, document: Document) -> None:
    """Once a file is no longer a version of another, what was recorded on it is about its own items."""
    by_place = [kind for kind, traits in KINDS.items() if not traits.named]
    on_it = bid.corrections.filter(kind__in=by_place, segment__document=document)
    for thread in set(on_it.values_list("thread", flat=True)):
        on_it.filter(thread=thread).update(thread=uuid.uuid4().hex)


def validated(kind: str, key: str, values: Mapping[str, Any]) -> dict[str, Any]:
    form = partial_form(kind, key, values)
    if not (key or form.named_by):
        form.add_error(None, "Say which item to change, by its key in the report.")
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return dict(form.edit().values)


def _row(items: Targets, target: Target, user: User, *, confirms: bool = False, **fields: Any) -> Correction:
    """Whoever changes an item that is not in doubt has seen it as it stands."""
    row = Correction(
        bid=items.bid,
        kind=target.kind,
        key=target.stored_key,
        thread=target.thread,
        label=target.item.label,
        stated=target.item.stated,
        confirms=confirms or not target.check_again,
        author=user,
        **fields,
    )
    _place(row, target, items)
    return row


def _emptying(items: Targets, target: Target, user: User, verb: str) -> Correction:
    changes = {name: edits.Change(value, None) for name, value in target.values.items()}
    return _row(items, target, user, summary=f"{verb}: {_in_words(changes)}", cleared=list(target.values))


def _place(row: Correction, target: Target, items: Targets) -> None:
    place = target.item.place
    if place["segment"]:
        row.segment = items.segment(place["segment"])
        row.start, row.end = place["span"] or (0, len(row.segment.text))
        row.quote = target.item.words or row.segment.text[row.start : row.end]


def _fill_in(row: Correction, target: Target, changes: Mapping[str, edits.Change]) -> None:
    """A value that is what the document says is not kept, so that the field follows the document again."""
    row.cleared = [name for name, change in changes.items() if target.is_default(name, change.new)]
    row.values = {name: change.new for name, change in changes.items() if name not in row.cleared}
    if row.kind == Kind.TOPIC and not row.values.get("dismissed"):
        row.stated = {}


def _with_topics(row: Correction, items: Targets) -> list[Correction]:
    """A role refers to its topics by key. Those that the report lacks join it."""
    if "topics" not in row.values:
        return []
    topics = dict(targets.topic_named(name, items.vocabulary) for name in row.values["topics"])
    row.values["topics"] = list(topics)
    added = {"bid": row.bid, "kind": Kind.TOPIC, "author": row.author, "cleared": ["dismissed"], "summary": "added"}
    return [
        Correction(key=key, label=name, values={"name": name, "added": True}, **added)
        for key, name in topics.items()
        if key not in items.asked_topics
    ]


def _record(bid: Bid, rows: Sequence[Correction], action: str) -> None:
    together = uuid.uuid4()
    for row in rows:
        row.action = together
        row.save()
        audit.record(row.author, action, bid, _detail(row))
    follow_up(bid, rows)


def follow_up(bid: Bid, rows: Sequence[Correction]) -> None:
    matrix_rows.follow(bid, rows)
    verdicts.update_after_correction(bid)
    if bid.corrections.teaching().filter(thread__in=[row.thread for row in rows]).exists():
        reader.ask_for_teaching()


def _detail(row: Correction) -> str:
    return f"{Truncator(row.label).chars(120) or f'{row.kind} {row.key}'} ({row.summary})"
