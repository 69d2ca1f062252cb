"""From PDF coordinates to those of the upright page."""

from .model import Rect


class Frame:
    """The page's visible box, turned clockwise by some quarter turns, with y running down."""

    def __init__(self, box: Rect, turns: int) -> None:
        left, bottom, right, top = box
        self.turns = turns
        self.width, self.height = (top - bottom, right - left) if turns % 2 else (right - left, top - bottom)
        self.matrix = (
            (1, 0, 0, -1, -left, top),
            (0, 1, 1, 0, -bottom, -left),
            (-1, 0, 0, 1, right, -bottom),
            (0, -1, -1, 0, top, right),
        )[turns]

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
