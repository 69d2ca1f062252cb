from django.db import models

from annotations.models.topics import Topic
from documents.models import Document, Segment

__all__ = ["Suggestion", "Usefulness"]


class Suggestion(models.Model):
    """A stored `classifier.types.Suggestion`."""

    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="suggestions")
    topic = models.ForeignKey(Topic, on_delete=models.CASCADE, related_name="suggestions")
    probability = models.FloatField()
    chosen = models.BooleanField()
    spans = models.JSONField(default=list)
    similar = models.JSONField(default=list)  # ids of segments, which the reader may have no right to see

    def __str__(self) -> str:
        return f"Suggestion {self.pk}"


class Usefulness(models.Model):
    """How much a decision on a segment would teach the model. Every classified segment has one."""

    segment = models.OneToOneField(Segment, primary_key=True, on_delete=models.CASCADE, related_name="usefulness")
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+", db_index=False)
    score = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["document", "-score"])]

    def __str__(self) -> str:
        return f"{self.score:.2f}"
