"""Storing a vocabulary file."""

from collections.abc import Sequence

from django.db import transaction

from accounts import audit
from accounts.models import User
from annotations.models import Topic
from annotations.topics import editing
from annotations.topics.files import Entry, Plan


def preview(entries: Sequence[Entry]) -> Plan:
    return Plan(entries, Topic.objects.order_by("pk"))


@transaction.atomic
def import_topics(entries: Sequence[Entry], name: str, *, user: User | None) -> Plan:
    plan = store(entries)
    if plan.new or plan.changed:
        audit.record(user, "imported topics", detail=f"{name}: {len(plan.new)} added, {len(plan.changed)} changed.")
        editing.announce()
    return plan


@transaction.atomic
def store(entries: Sequence[Entry]) -> Plan:
    editing.lock()
    plan = preview(entries)
    rows = {node: node.stored or Topic(name=node.name, key=Topic.key_of(node.name)) for node in plan.nodes}
    levels: dict[int, list[Topic]] = {}
    for node in plan.new + plan.changed:
        rows[node].synonyms, rows[node].parent = node.synonyms, rows[node.parent] if node.parent else None
        if not node.stored:
            levels.setdefault(len(node.lineage()), []).append(rows[node])
    for depth in sorted(levels):  # parents first, for their ids
        Topic.objects.bulk_create(levels[depth], batch_size=1000)
    Topic.objects.bulk_update([rows[node] for node in plan.changed], ["synonyms", "parent"], batch_size=200)
    return plan
