"""The order of text boxes."""

import re

from .package import Element, integer

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
OFFSET = re.compile(r"(?:^|;)\s*(?:margin-)?(top|left):(-?\d{1,9})")
EMU = 12_700  # in a point
FORM = 20  # boxes


def in_reading_order(boxes: list[Element]) -> list[Element]:
    """A form drawn with boxes stores them in any order, so its boxes are read by position."""
    return sorted(boxes, key=_position) if len(boxes) >= FORM else boxes


def _position(box: Element) -> tuple[int, float]:
    top = left = 0.0
    for shape in box.iterancestors():
        offsets = dict(OFFSET.findall(shape.get("style", "")))
        top += int(offsets.get("top", 0)) + _offset(shape, "positionV")
        left += int(offsets.get("left", 0)) + _offset(shape, "positionH")
    return round(top / 4), left


def _offset(shape: Element, axis: str) -> float:
    return (
        integer(shape.findtext(f"{DRAWING}{axis}/{DRAWING}posOffset")) / EMU if shape.tag == DRAWING + "anchor" else 0
    )
