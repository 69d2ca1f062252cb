"""How much reviewing a paragraph would teach the model."""

import random
from collections.abc import Sequence

from classifier.types import Suggestion


def usefulness(suggestions: Sequence[Suggestion]) -> float:
    """From 0, when the model is sure or sees nothing, up to 1, when some topic is as likely right as wrong.

    It is scaled by a repeatable draw. Without that, near-copies of one paragraph fill the head of the queue.
    """
    doubt = max((4 * s.probability * (1 - s.probability) for s in suggestions), default=0.0)
    draw = random.Random(repr([(s.topic, s.probability) for s in suggestions]))
    return doubt * draw.uniform(0.4, 1)
