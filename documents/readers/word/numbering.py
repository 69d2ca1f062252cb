"""Automatic numbers, as Word shows them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from .package import OFF, Element, W, integer, value
from .styles import Format, direct

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}
ROMAN |= {"iv": 4, "i": 1}
BULLET = "•"


@dataclass(slots=True)
class Level:
    start: int = 1
    style: str = "decimal"
    pattern: str = ""
    paragraph_style: str | None = None
    legal: bool = False
    restarts: bool = True
    indent: int = 0


def _levels(parent: Element) -> dict[int, Level]:
    return {
        integer(level.get(W + "ilvl")): Level(
            start=integer(value(level, "start")),
            style=next((style.get(W + "val", "") for style in level.iter(W + "numFmt")), "decimal"),
            pattern=(value(level, "lvlText") or "")[:100],
            paragraph_style=value(level, "pStyle"),
            legal=value(level, "isLgl") not in (None, *OFF),
            restarts=value(level, "lvlRestart") != "0",
            indent=integer(direct(level.find(W + "pPr")).get("indent")),
        )
        for level in parent.iter(W + "lvl")
    }


class Numbering:
    """Lists that share a definition share their counters; one that overrides a start resets it when first used."""

    def __init__(self, part: Element) -> None:
        definitions = {item.get(W + "abstractNumId"): item for item in part.iterchildren(W + "abstractNum")}
        by_style = {value(item, "styleLink"): key for key, item in definitions.items()}
        levels = {key: _levels(item) for key, item in definitions.items()}
        self.lists: dict[str, tuple[str, dict[int, Level]]] = {}
        self.pending_restarts: set[tuple[str, int]] = set()
        self.counters: dict[str, dict[int, int]] = defaultdict(dict)
        for item in part.iterchildren(W + "num"):
            key = value(item, "abstractNumId")
            if link := value(definitions.get(key), "numStyleLink"):
                key = by_style.get(link, key)
            self._add(item, key or "", levels.get(key, {}) | _levels(item))

    def _add(self, item: Element, definition: str, levels: dict[int, Level]) -> None:
        name = item.get(W + "numId", "")
        for override in item.iterchildren(W + "lvlOverride"):
            depth, start = integer(override.get(W + "ilvl")), value(override, "startOverride")
            if start and depth in levels:
                levels[depth] = replace(levels[depth], start=integer(start))
                self.pending_restarts.add((name, depth))
        self.lists[name] = definition, levels

    def next_label(self, paragraph: Format) -> tuple[str, int]:
        """Count a paragraph. Returns its number, BULLET or "", and its level's indent."""
        name = paragraph.get("numId", "")
        definition, levels = self.lists.get(name, ("", {}))
        linked = (depth for depth, level in levels.items() if level.paragraph_style == paragraph.get("pStyle", ""))
        depth = integer(paragraph.get("ilvl"), next(linked, 0))
        if depth not in levels:
            return "", 0
        counters, level = self.counters[definition], levels[depth]
        if (name, depth) in self.pending_restarts:
            self.pending_restarts.remove((name, depth))
            counters.pop(depth, None)
        counters[depth] = counters.get(depth, level.start - 1) + 1
        for other, its_level in levels.items():
            if other < depth:
                counters.setdefault(other, its_level.start)
            elif other > depth and its_level.restarts:
                counters.pop(other, None)
        if level.style == "bullet":
            return BULLET, level.indent

        def spell(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            style = levels.get(at, level).style
            return _spelled(counters.get(at, 1), "decimal" if level.legal and style != "decimalZero" else style)

        return re.sub(r"%([1-9])", spell, level.pattern), level.indent


def _spelled(count: int, style: str) -> str:
    if style in ("none", "bullet"):
        return ""
    if style.endswith("Letter") and 0 < count < 1000:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman") and 0 < count < 4000:
        text = ""
        for letters, amount in ROMAN.items():
            times, count = divmod(count, amount)
            text += letters * times
    else:
        text = f"{count:02}" if style == "decimalZero" else str(count)
    return text.upper() if style.startswith("upper") else text
