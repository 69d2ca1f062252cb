"""Training on the experts' decisions, and deciding whether the result replaces the published model."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypedDict

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import User
from annotations.learning import current, erasure, examples, pacing, quality
from annotations.learning.examples import Split
from annotations.models import Bookmark, Learner, ModelVersion
from annotations.vocabulary import load_vocabulary
from classifier.types import Example, Passage
from classifier.vocabulary import Vocabulary
from documents import followups, jobs
from documents.jobs import Progress

if TYPE_CHECKING:
    from classifier.evaluation import Scores
    from classifier.methods import Model

KEPT_VERSIONS = 50
NOISE = 0.02  # in F1
ANALYSED_AT_ONCE = 100  # decisions

Work = Bookmark.Work


class OvertakenError(Exception):
    """During training, documents were erased, or another process published a model of later decisions."""


class Check(TypedDict):
    """A training set that was found no worse than the one before it."""

    basis: str
    fingerprint: str
    labels: int
    scores: dict[str, Any] | None  # none while there is too little to hold out


@dataclass
class TrainingSet:
    """All that a model is trained from."""

    method: str
    vocabulary: Vocabulary
    examples: Sequence[Example]
    decided_until: datetime
    last_decision: int = 0  # its id

    @cached_property
    def basis(self) -> str:
        return examples.fingerprint(self.method, settings.USE_ENCODER, self.vocabulary.topics)

    @cached_property
    def fingerprint(self) -> str:
        # A segment's text never changes, so its id stands for it.
        labels = [(each.id, each.group, sorted(each.topics), sorted(each.rejected)) for each in self.examples]
        return examples.fingerprint(self.method, settings.USE_ENCODER, self.vocabulary.topics, labels)

    def train(self) -> "Model":
        from classifier import methods  # here and below, to keep NumPy out of start-up

        return methods.train(self.method, self.vocabulary.topics, self.examples, current.resources())

    def score_on(self, held_out: list[Example]) -> "Scores":
        split = Split(examples.apart_from(held_out, self.examples), held_out)
        return quality.measure(self.method, self.vocabulary, split)

    def version(self, **values: Any) -> ModelVersion:
        return ModelVersion(
            method=self.method,
            labels=len(self.examples),
            decided_until=self.decided_until,
            fingerprint=self.fingerprint,
            basis=self.basis,
            **values,
        )


def retrain(progress: Progress) -> bool:
    """Learn from the standing decisions. True when a new model was published."""
    erasure.prune()
    learner = Learner.load()
    last_decision = pacing.last_decision()
    now = timezone.now()
    vocabulary = load_vocabulary()
    training_set = TrainingSet(current.picked_method(), vocabulary, examples.load(vocabulary), now, last_decision)
    try:
        with erasure.watching(_passages(training_set), learner.erasures):
            return _learn(training_set, learner, progress)
    except OvertakenError:
        return False  # after an erasure, `forget` has asked for another run
    finally:
        erasure.prune()


def _passages(training_set: TrainingSet) -> dict[int, Passage]:
    return {example.id: example.passage for example in training_set.examples}


def _learn(training_set: TrainingSet, learner: Learner, progress: Progress) -> bool:
    incumbent = ModelVersion.published()
    if _is_published(training_set, incumbent):
        Learner.change(held_back=None)
        Bookmark.of(Work.TRAINING).move_to(training_set.last_decision)
        return False
    is_routine = _only_decisions_are_new(training_set, incumbent)
    if is_routine and not learner.held_back and pacing.can_training_wait(len(training_set.examples)):
        return False
    _analyse(training_set, progress)
    check = _last_check_if_it_holds(training_set, learner)
    if not check:
        earlier = _incumbents_set(training_set, incumbent, learner)
        with erasure.watching(_passages(earlier) if earlier else {}, learner.erasures):
            check = _check(training_set, earlier, learner, progress)
            if not check:
                return _keep_earlier(earlier, incumbent, learner, progress)
        jobs.give_way()
    was_measured = check["fingerprint"] == training_set.fingerprint
    progress("Training", 1, 2)
    model = _update(incumbent, training_set) if is_routine and incumbent and not was_measured else training_set.train()
    _publish(model, training_set, check["scores"] if was_measured else None, learner.erasures, is_routine=is_routine)
    Bookmark.of(Work.TRAINING).move_to(training_set.last_decision)
    return True


def _only_decisions_are_new(training_set: TrainingSet, incumbent: ModelVersion | None) -> bool:
    """As against changed topics, another method, lost files, or decisions that were deleted."""
    from classifier.methods import DEFAULT_METHOD

    if not incumbent:
        return training_set.method == DEFAULT_METHOD
    new = Bookmark.of(Work.TRAINING).decisions_until(training_set.last_decision).count()
    they_explain_it = new >= max(abs(len(training_set.examples) - incumbent.labels), 1)
    return they_explain_it and bool(incumbent.folder) and incumbent.basis == training_set.basis


def _analyse(training_set: TrainingSet, progress: Progress) -> None:
    """Most of the work on a large import, done in slices that the cache keeps."""
    from classifier.methods import DEFAULT_METHOD

    if training_set.method != DEFAULT_METHOD:
        return
    by_segment = {example.id: example for example in training_set.examples}
    bookmark = Bookmark.of(Work.ANALYSING)
    new = list(bookmark.decisions_until(training_set.last_decision).order_by("pk").values_list("pk", "segment"))
    resources = current.resources()
    for start in range(0, len(new), ANALYSED_AT_ONCE):
        progress("Analysing decided paragraphs", start, len(new))
        decisions, segments = zip(*new[start : start + ANALYSED_AT_ONCE], strict=True)
        batch = [by_segment[segment] for segment in segments if segment in by_segment]
        if resources.has_encoder:
            resources.encoded([example.passage.text for example in batch])
        resources.tagged([example.passage.text for example in batch if example.topics])
        bookmark.move_to(decisions[-1])
        jobs.give_way()


def _last_check_if_it_holds(training_set: TrainingSet, learner: Learner) -> Check | None:
    check: Check | None = learner.last_check
    if not check or check["basis"] != training_set.basis or learner.held_back:
        return None
    if check["fingerprint"] == training_set.fingerprint:
        return check
    decided = Bookmark.of(Work.CHECKING).decisions_until(training_set.last_decision)
    return None if pacing.is_much_changed(decided, len(training_set.examples), check["labels"]) else check


def _check(
    training_set: TrainingSet, earlier: TrainingSet | None, learner: Learner, progress: Progress
) -> Check | None:
    """Store what came of it. None when the new decisions are held back."""
    if earlier and learner.held_back and learner.held_back.fingerprint == training_set.fingerprint:
        return None
    progress("Checking on held-out documents", 0, 2)
    version = _evaluate(training_set, earlier, latest_scores())
    if not version.adopted:
        version.save()
        Learner.change(held_back=version)
        return None
    check = Check(basis=version.basis, fingerprint=version.fingerprint, labels=version.labels, scores=version.scores)
    Learner.change(held_back=None, last_check=check)
    Bookmark.of(Work.CHECKING).move_to(training_set.last_decision)
    return check


def latest_scores() -> dict[str, Any] | None:
    """On held-out documents. A model that differs little from the one measured last is not measured again."""
    check = Learner.load().last_check
    if check:
        return check["scores"]
    published = ModelVersion.published()
    return published.scores if published else None


def _keep_earlier(
    earlier: TrainingSet | None, incumbent: ModelVersion | None, learner: Learner, progress: Progress
) -> bool:
    """The new decisions are held back, but changed topics and lost files need a model all the same."""
    if not earlier or _is_published(earlier, incumbent):
        return False
    progress("Training", 1, 2)
    _publish(earlier.train(), earlier, latest_scores(), learner.erasures, is_routine=False)
    return True


def _is_published(training_set: TrainingSet, incumbent: ModelVersion | None) -> bool:
    if not incumbent:  # the untrained model is in use
        return not training_set.examples
    if not incumbent.folder or incumbent.fingerprint != training_set.fingerprint:
        return False
    return current.load(incumbent.folder, current.resources()) is not None


def _incumbents_set(training_set: TrainingSet, incumbent: ModelVersion | None, learner: Learner) -> TrainingSet | None:
    """The incumbent's decisions under today's topics. None when an administrator's choice overrules it."""
    if not incumbent or not incumbent.labels or incumbent.method != training_set.method:
        return None
    if learner.trusted_until and learner.trusted_until > incumbent.decided_until:
        return None
    until = incumbent.decided_until
    return TrainingSet(
        training_set.method, training_set.vocabulary, examples.load(training_set.vocabulary, until), until
    )


def _evaluate(training_set: TrainingSet, earlier: TrainingSet | None, before: dict[str, Any] | None) -> ModelVersion:
    """Score a training set on held-out documents. Only a score that fell is worth the cost of a fair contest."""
    split = examples.hold_out(training_set.examples)
    if not split:
        is_suspect = earlier and examples.overwritten_by_import(since=earlier.decided_until)
        refusal = _refusal(training_set, earlier) if earlier and is_suspect else None
        return training_set.version(adopted=not refusal, refusal=refusal)
    scores = quality.measure(training_set.method, training_set.vocabulary, split)
    may_have_fallen = not before or scores.f1 < before["f1"] - NOISE
    refusal = _refusal(training_set, earlier) if earlier and may_have_fallen else None
    return training_set.version(adopted=not refusal, scores=quality.as_json(scores, split), refusal=refusal)


def _refusal(training_set: TrainingSet, earlier: TrainingSet) -> dict[str, float] | None:
    """The F1 of both sets, if the new one is clearly worse.

    The incumbent has seen every document it could be scored on, so both are trained anew without some. These are
    documents that both sets know, so that a new one is on trial and not the judge. Today's decisions count on them,
    except those that an import wrote over earlier ones, which are on trial too.
    """
    from classifier.evaluation import clearly_worse

    known = {example.group for example in earlier.examples}
    overwritten = examples.overwritten_by_import(since=earlier.decided_until)
    judges = [example for example in training_set.examples if example.group in known and example.id not in overwritten]
    judges += [example for example in earlier.examples if example.id in overwritten]
    held_out = examples.for_contest(judges)
    if not held_out:
        return None
    new = training_set.score_on(held_out)
    old = earlier.score_on(held_out)
    return {"f1": new.f1, "earlier_f1": old.f1} if clearly_worse(new, old) else None


def _update(incumbent: ModelVersion, training_set: TrainingSet) -> "Model":
    """The quick way to train, if little has changed."""
    new = Bookmark.of(Work.TRAINING).decisions_until(training_set.last_decision)
    if not incumbent.folder or pacing.is_much_changed(new, len(training_set.examples), incumbent.labels):
        return training_set.train()
    model = current.load(incumbent.folder, current.resources())
    if not model:
        return training_set.train()
    return model.updated(training_set.vocabulary.topics, training_set.examples, current.resources())


def _publish(
    model: "Model", training_set: TrainingSet, scores: dict[str, Any] | None, erasures: int, *, is_routine: bool
) -> None:
    folder = uuid.uuid4()
    version = training_set.version(adopted=True, scores=scores, folder=folder)
    with erasure.models_lock():
        _check_not_overtaken(training_set, erasures)
        current.save(model, folder)
        with transaction.atomic():
            _check_not_overtaken(training_set, erasures)
            ModelVersion.objects.exclude(folder=None).update(folder=None)
            version.save()
            ModelVersion.objects.filter(pk__lte=version.pk - KEPT_VERSIONS).delete()
            if not is_routine:
                followups.refresh_suggestions()


def _check_not_overtaken(training_set: TrainingSet, erasures: int) -> None:
    until = training_set.decided_until
    later = ModelVersion.objects.filter(adopted=True, decided_until__gt=until, decided_until__lte=timezone.now())
    if erasure.has_happened_since(erasures) or later.exists():
        raise OvertakenError


@transaction.atomic
def pick_method(method: str, *, user: User | None) -> None:
    from classifier.methods import METHODS

    if method not in METHODS:
        raise ValidationError(f"Choose one of these methods: {', '.join(METHODS)}.")
    Learner.change(method=method)
    audit.record(user, "picked the method", detail=method)
    current.ask_for_training()


@transaction.atomic
def trust_decisions(*, user: User | None) -> None:
    """Adopt the next model whatever it scores, as after a deliberate change in how the firm labels."""
    Learner.change(trusted_until=timezone.now())
    audit.record(user, "adopted a model that scored worse")
    current.ask_for_training()
