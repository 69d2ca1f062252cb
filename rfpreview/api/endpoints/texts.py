"""Suggesting topics for any text."""

from dataclasses import asdict
from typing import Any

from rest_framework import exceptions, serializers

from accounts.models import Role
from annotations.learning import current
from annotations.vocabulary import load_vocabulary
from classifier.types import Genre, Passage
from documents.aside import Aside
from rfpreview.api.base import Endpoint, Request, operation
from rfpreview.api.endpoints.segments import Suggestion, named

MOST_TEXTS = 200
MOST_CHARACTERS = 200_000  # of all texts together

CLASSIFYING = Aside(processes=1, most_seconds=600, with_django=True)


class Texts(serializers.Serializer):
    texts = serializers.ListField(
        child=serializers.CharField(allow_blank=True, trim_whitespace=False, max_length=MOST_CHARACTERS),
        min_length=1,
        max_length=MOST_TEXTS,
        help_text=f"A paragraph each, and {MOST_CHARACTERS:,} characters in all at most.",
    )

    def validate_texts(self, texts: list[str]) -> list[str]:
        if sum(map(len, texts)) > MOST_CHARACTERS:
            raise exceptions.ValidationError(f"Send at most {MOST_CHARACTERS:,} characters at a time.")
        return texts


class Classified(serializers.Serializer):
    suggestions = Suggestion(many=True)


class Classification(serializers.Serializer):
    results = Classified(many=True, help_text="In the order of the texts.")


class Classify(Endpoint):
    @operation(Role.VIEWER, body=Texts, gives=Classification)
    def post(self, request: Request, texts: list[str]) -> dict[str, Any]:
        """Suggest topics for any texts. Nothing is stored."""
        return {"results": CLASSIFYING.run(_classify, list(texts))}


def _classify(texts: list[str]) -> list[dict[str, Any]]:
    vocabulary = load_vocabulary()
    passages = [Passage(text, genre=Genre.RFP) for text in texts]
    found = current.model(use_cache=False).suggest(passages, vocabulary.topics)
    current.resources(use_cache=False).forget(texts)  # or this process would hold them for good
    results = []
    for suggestions in found:
        results.append({"suggestions": [named(one.topic, vocabulary) | asdict(one) for one in suggestions]})
    return results
