"""The topics as they stand now, in memory."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from annotations.models import Topic
from classifier import types


class Vocabulary:
    def __init__(self, topics: Iterable[types.Topic], merged: Mapping[int, int] | None = None) -> None:
        self.topics = tuple(topics)
        self.by_id = {topic.id: topic for topic in self.topics}
        self._merged = merged or {}

    @classmethod
    def load(cls) -> "Vocabulary":
        """The topics in use: neither archived nor merged away."""
        columns = "pk", "name", Cast("synonyms", TextField()), "parent", "merged_into", "archived"
        return cls._of(tuple(Topic.objects.order_by("pk").values_list(*columns)))

    @classmethod
    @lru_cache(maxsize=1)  # topics seldom change, and building them costs several times more than reading them
    def _of(cls, rows: tuple[tuple[Any, ...], ...]) -> "Vocabulary":
        used = {pk for pk, *_, survivor, archived in rows if not survivor and not archived}
        topics = (
            types.Topic(pk, name, tuple(json.loads(synonyms)), parent if parent in used else None)
            for pk, name, synonyms, parent, *_ in rows
            if pk in used
        )
        return cls(topics, {pk: survivor for pk, *_, survivor, _ in rows if survivor})

    def resolve(self, topic_id: int) -> int | None:
        """The topic that a stored id stands for today: itself, its survivor, or none when archived."""
        topic_id = self._merged.get(topic_id, topic_id)
        return topic_id if topic_id in self.by_id else None

    def resolve_all(self, topic_ids: Iterable[int]) -> list[int]:
        return [topic for topic in dict.fromkeys(map(self.resolve, topic_ids)) if topic is not None]

    def lineage(self, topic_id: int) -> list[int]:
        """A topic and its ancestors, nearest first."""
        line = [topic_id]
        while (parent := self.by_id[line[-1]].parent) is not None and parent not in line:
            line.append(parent)
        return line

    def family(self, topic_id: int) -> set[int]:
        """Every stored id that counts for a topic: itself, narrower topics, and those merged into them."""
        children = defaultdict(list)
        for topic in self.topics:
            children[topic.parent].append(topic.id)
        found, fresh = set[int](), {topic_id}
        while fresh:
            found |= fresh
            fresh = {child for parent in fresh for child in children[parent]} - found
        return found | {old for old, survivor in self._merged.items() if survivor in found}
