"""How much reviewing a paragraph would teach the model."""

from collections.abc import Sequence

from classifier.types import Suggestion


def usefulness(suggestions: Sequence[Suggestion]) -> float:
    """From 0, when the model is sure or sees nothing, to 1, when some topic is as likely right as wrong."""
    return max((4 * s.probability * (1 - s.probability) for s in suggestions), default=0.0)
