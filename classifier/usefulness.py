"""How much reviewing a paragraph would teach the model."""

from collections.abc import Sequence

from classifier.types import Suggestion


def usefulness(suggestions: Sequence[Suggestion]) -> float:
    """The summed doubt over a paragraph's suggestions; zero when the model sees nothing in it."""
    return sum(4 * suggestion.probability * (1 - suggestion.probability) for suggestion in suggestions)
