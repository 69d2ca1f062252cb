import uuid
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from annotations.models.topics import Topic
from documents.models import Document, Segment

__all__ = ["Decision", "OpinionRequest"]


class DecisionQuerySet(models.QuerySet["Decision"]):
    def latest_each(self) -> Self:
        # As successor=None, PostgreSQL expects one row and plans joins that take quadratic time.
        return self.filter(~Exists(Decision.objects.filter(supersedes=OuterRef("pk"))))

    def standing(self) -> Self:
        """The decisions in force: each segment's latest, unless that withdrew the one before."""
        return self.latest_each().filter(withdrawn=False)


class Decision(models.Model):
    """What a person said a segment is about. Append-only: a change is a new row that supersedes this one.

    The constraints let each row be superseded once, so of two people who decide at the same time, one finds out.
    """

    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="decisions")
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="decisions")  # the segment's
    supersedes = models.OneToOneField("self", null=True, on_delete=models.DO_NOTHING, related_name="successor")
    topics = models.ManyToManyField(Topic, related_name="decisions")  # none means "no topic"
    shown = models.JSONField(default=list)  # ids of the topics that were suggested to the author
    withdrawn = models.BooleanField(default=False)  # an undo that leaves the segment undecided
    settles = models.BooleanField(default=False)  # the last word on a disagreement, not one more opinion
    action = models.UUIDField(default=uuid.uuid4)  # shared by a bulk action; the same when a request is sent again
    author = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["document", "author", "id"])]
        constraints = [
            models.UniqueConstraint(fields=["segment"], condition=models.Q(supersedes=None), name="one_first"),
            models.UniqueConstraint(fields=["action", "segment"], name="action_once"),
        ]

    def __str__(self) -> str:
        return f"Decision {self.pk}"


class OpinionRequest(models.Model):
    """An expert's request that a colleague decide a segment too."""

    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="opinion_requests")
    author = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    comment = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Opinion request {self.pk}"

    @classmethod
    def unanswered(cls) -> models.QuerySet["OpinionRequest"]:
        """A request is answered by the next decision of anyone but the asker."""
        since = Decision.objects.filter(segment=OuterRef("segment"), created_at__gt=OuterRef("created_at"))
        answers = since.filter(withdrawn=False, author__isnull=False).exclude(author=OuterRef("author"))
        return cls.objects.filter(~Exists(answers))
