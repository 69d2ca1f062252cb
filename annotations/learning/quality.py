"""Measuring methods on the firm's own held-out documents."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django.db import transaction

from annotations.learning import current, erasure, examples
from annotations.learning.examples import Split
from annotations.models import Comparison
from annotations.vocabulary import load_vocabulary
from classifier.vocabulary import Vocabulary
from documents.jobs import Progress

if TYPE_CHECKING:
    from classifier.evaluation import Scores

MOST_COMPARED = 500  # held-out paragraphs; the published methods need a Whoosh query for each
FEW_CASES = 5  # below this, a topic's figures are mostly chance


def measure(method: str, vocabulary: Vocabulary, split: Split) -> "Scores":
    from classifier import evaluation, methods  # here and below, to keep NumPy out of start-up

    model = methods.train(method, vocabulary.topics, split.training, current.resources())
    return evaluation.score(model, vocabulary.topics, split.held_out)


def as_json(scores: "Scores", split: Split) -> dict[str, Any]:
    """It holds counts and topic ids, and no text."""
    topics = [
        {"topic": topic, **asdict(counts), "precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
        for topic, counts in scores.topics.items()
    ]
    documents = len({example.group for example in split.held_out})
    return {**asdict(scores), "topics": topics, "documents": documents, "trained_on": len(split.training)}


def compare(progress: Progress) -> None:
    """Score every method on the same held-out documents."""
    from classifier.methods import METHODS

    erasures = erasure.count()
    vocabulary = load_vocabulary()
    decided = examples.load(vocabulary)
    split = examples.hold_out(decided)
    comparisons = []
    if split:
        split = Split(split.training, examples.thinned(split.held_out, MOST_COMPARED))
        passages = {example.id: example.passage for example in decided}
        for done, method in enumerate(METHODS):
            progress(f"Measuring {method}", done, len(METHODS))
            with erasure.watching(passages, erasures):
                scores = measure(method, vocabulary, split)
            comparisons.append(Comparison(method=method, scores=as_json(scores, split)))
    with transaction.atomic():
        Comparison.objects.all().delete()
        Comparison.objects.bulk_create(comparisons)


def by_topic(scores: dict[str, Any]) -> list[dict[str, Any]]:
    """Stored scores for the topics still in use, those with the most cases first."""
    topics = load_vocabulary().by_id
    rows = []
    for row in scores["topics"]:
        if row["topic"] in topics:
            cases = row["tp"] + row["fn"]
            rows.append(row | {"name": topics[row["topic"]].name, "cases": cases, "few": cases < FEW_CASES})
    return sorted(rows, key=lambda row: (-row["cases"], -row["fp"], row["name"]))
