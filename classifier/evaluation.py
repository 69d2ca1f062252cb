"""Measures a model on examples that it was not trained on."""

import hashlib
import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from classifier.corpus import CorpusError, read_corpus
from classifier.methods import METHODS, Model, train
from classifier.resources import Resources
from classifier.types import Example, Topic

HELD_OUT_SHARE = 0.2
DOCUMENT_METHODS = ("contexts", "tfidf")


@dataclass(frozen=True)
class Counts:
    tp: int = 0  # suggested and right
    fp: int = 0  # suggested and wrong
    fn: int = 0  # missed

    @property
    def precision(self) -> float:
        return self.tp / max(self.tp + self.fp, 1)

    @property
    def recall(self) -> float:
        return self.tp / max(self.tp + self.fn, 1)

    @property
    def f1(self) -> float:
        return 2 * self.tp / max(2 * self.tp + self.fp + self.fn, 1)


@dataclass(frozen=True)
class Scores:
    """Micro-averaged scores and the counts behind them."""

    precision: float
    recall: float
    f1: float
    tp: int
    fp: int
    fn: int
    texts: int
    topics: dict[Any, Counts]  # by topic id


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """(training, held out). About one group in five is held out, and a group never changes sides.

    With few groups either side may be empty.
    """
    held = {group for group in {example.group for example in examples} if _draw(group) < HELD_OUT_SHARE}
    return [e for e in examples if e.group not in held], [e for e in examples if e.group in held]


def _draw(group: int) -> float:
    return int.from_bytes(hashlib.sha256(str(group).encode()).digest()[:4]) / 2**32


def compare(predicted: Iterable[Collection[Any]], expected: Sequence[Collection[Any]]) -> Scores:
    tp, fp, fn = Counter[Any](), Counter[Any](), Counter[Any]()
    for got, wanted in zip(map(set, predicted), map(set, expected), strict=True):
        tp.update(got & wanted)
        fp.update(got - wanted)
        fn.update(wanted - got)
    total = Counts(tp.total(), fp.total(), fn.total())
    topics = {topic: Counts(tp[topic], fp[topic], fn[topic]) for topic in sorted({*tp, *fp, *fn})}
    return Scores(total.precision, total.recall, total.f1, total.tp, total.fp, total.fn, len(expected), topics)


def score(model: Model, topics: Sequence[Topic], examples: Sequence[Example]) -> Scores:
    suggested = model.suggest([example.passage for example in examples], topics)
    current = {topic.id for topic in topics}
    chosen = [[suggestion.topic for suggestion in row if suggestion.chosen] for row in suggested]
    return compare(chosen, [example.topics & current for example in examples])


def clearly_worse(candidate: Scores, current: Scores) -> bool:
    """Whether F1 fell by more than chance explains: two standard errors, and at least 0.03.

    Score both on the same examples, which neither was trained on.
    """
    cases = min(scores.tp + scores.fp + scores.fn for scores in (candidate, current))
    if cases < 10:
        return False
    variance = sum(scores.f1 * (1 - scores.f1) for scores in (candidate, current)) / cases
    return current.f1 - candidate.f1 > max(0.03, 2 * math.sqrt(variance))


def evaluate_corpus(
    folder: Path,
    method: str,
    resources: Resources,
    predictions: Path | None = None,
    *,
    share: float = 1.0,
    limit: int | None = None,
) -> Scores:
    """Train on a corpus's train and valid texts (a share of them, or at most `limit`) and score its test texts.

    Counts are keyed by topic name. Raises CorpusError for anything wrong with the files or the options.
    """
    if method not in (*METHODS, *DOCUMENT_METHODS):
        raise CorpusError(f"There is no method {method!r}. Choose from: {', '.join([*METHODS, *DOCUMENT_METHODS])}.")
    corpus = read_corpus(folder)
    examples, passages = corpus.sample(share, limit), [example.passage for example in corpus.test]
    if method in DOCUMENT_METHODS:
        from classifier.contexts import classify

        labelled = [(example.passage.text, topic) for example in examples for topic in sorted(example.topics)]
        if len({topic for _, topic in labelled}) < 2:
            raise CorpusError(f"The method {method} needs training texts of at least two topics.")
        chosen = [[topic] for topic in classify(method, labelled, [passage.text for passage in passages])]
    else:
        suggested = train(method, corpus.topics, examples, resources).suggest(passages, corpus.topics, keep_best=True)
        chosen = [[suggestion.topic for suggestion in row if suggestion.chosen] for row in suggested]
    names = [corpus.names(row) for row in chosen]
    if predictions:
        corpus.write_predictions(predictions, names)
    return compare(names, [corpus.names(example.topics) for example in corpus.test])
