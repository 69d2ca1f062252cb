"""The order of text boxes."""

import re

from .package import Element, integer

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
OFFSET = re.compile(r"(?:^|;)\s*(?:margin-)?(top|left):(-?\d{1,9})")
EMU = 12_700  # in a point
FORM = 20  # boxes on one paragraph, from which they are taken for a form


def form_order(boxes: list[Element]) -> list[Element]:
    """A form stores its boxes in any order. Read them across, each label with what stands right under it."""
    stacks: list[list[tuple[float, float, Element]]] = []
    for top, left, box in sorted(((*_position(box), box) for box in boxes), key=lambda placed: placed[:2]):
        above = (stack for stack in stacks[-FORM:] if 0 < top - stack[-1][0] <= 16 and abs(left - stack[-1][1]) < 25)
        if stack := next(above, None):
            stack.append((top, left, box))
        else:
            stacks.append([(top, left, box)])
    return [box for stack in stacks for *_, box in stack]


def _position(box: Element) -> tuple[float, float]:
    top = left = 0.0
    for shape in box.iterancestors():
        offsets = dict(OFFSET.findall(shape.get("style", "")))
        top += int(offsets.get("top", 0)) + _offset(shape, "positionV")
        left += int(offsets.get("left", 0)) + _offset(shape, "positionH")
        top += _in_group(shape, "y")
        left += _in_group(shape, "x")
    return round(top / 4) * 4, left


def _in_group(shape: Element, axis: str) -> float:
    """A grouped shape's offset, which is stated in its group's own units."""
    offset, group = shape.find("{*}spPr/{*}xfrm/{*}off"), shape.getparent()
    if offset is None or group is None:
        return 0
    sizes = (group.find(f"{{*}}grpSpPr/{{*}}xfrm/{{*}}{name}") for name in ("ext", "chExt"))
    shown, own = (1 if size is None else integer(size.get(f"c{axis}")) for size in sizes)
    return integer(offset.get(axis)) * shown / max(own, 1) / EMU


def _offset(shape: Element, axis: str) -> float:
    return (
        integer(shape.findtext(f"{DRAWING}{axis}/{DRAWING}posOffset")) / EMU if shape.tag == DRAWING + "anchor" else 0
    )
