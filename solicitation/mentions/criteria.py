"""Short names in the passages about evaluation, which may each be an award criterion."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from solicitation.document import RfpText
from solicitation.mentions.splits import WHOLE, Side, splits_apart, splits_in
from solicitation.model.mentions import (
    REACH,
    Finder,
    Mention,
    chance_cues,
    concept_cues,
    flags,
    neighbour_cues,
    place_cues,
    setting,
    steps,
)
from solicitation.model.paragraphs import Judged, Output
from solicitation.model.words import concepts, concepts_in, context_features, tokens
from solicitation.numerals import ROMAN
from solicitation.quantities import Quantity, shares
from solicitation.text import LABEL, Sentence, fold, phrases, pieces
from solicitation.types import Span
from solicitation.wordlists import word_lists

LEAST_NEAR_EVALUATION = 0.1  # the chance that a block or one near it is about evaluation, for it to be looked at
LONGEST = 16  # words
SHORT_LINE = 120  # characters
OPENING = 600  # characters, up to the end of its first member's block, in which a list may be announced

_PREFIX = re.compile(
    r"""[\W_]*(?:\w+\ criterion\W+name:\ )?
    (?:(?P<phase>(?:phase|stage)\ \w{1,3}\W+)|(?:tab|part|volume)\ \w{1,3}\W+|[A-Z]\.\d+\ )?
    (?:(?:evaluation\ )?(?P<part>sub-?\ ?|sous-?\ ?)?(?:factor|criterion|criteria|crit[èe]re)
    \ ?(?:n°\ ?|\#)?(?P<factor>\d+|[A-Z]|[IV]+)\b\W*
    |(?P<share>\d{1,3}\ ?(?:%|points|pts|marks))\W+
    |sec(?:tion|\.)\ [\d.]+\W*|\w\ ?[-–]\ ?(?=[A-Z]))?""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(
    r""" [:;\t\n*•]|\ /\ (?=Weight)|\ [–—-]\ (?![A-Z]\w+\ [A-Z])|\.(?:\ |$)|\ ?\((?!s\))
    |,?\ (?:including|is|will|shall)[ ]
    |,?\ (?:pondérée?s?|notée?s?|weighted|worth)\ (?=à|sur|at|\d)
    |,?\ \d+\ ?(?:%|points|pts|marks)
    |(?<=[a-z])\ (?=(?:This|The|As|Le|La|Ce)\ )""",
    re.VERBOSE,
)
_OF_SCORING = phrases(r"criteri(a|on) | critères? | factors? | points? | marks? | weight\w* | pondér\w+ | coefficient")
_ORDINAL = re.compile(r"\b(?:\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})\b")
_VERB = phrases(r"is | are | will | shall | should | must | may | sera | seront | est")
_NUMBERED = re.compile(r"\(?\b(?:\d|[a-h]|i{1,3}|iv)\) ")
_LISTS = phrases(
    r"""(factors|criteria|critères)[a-z ]{0,45}: | (evaluated|based|scored|assessed|judged) on( the basis of)?:?
    | ((is|are|be) weighted( as follows)?|(split|weightings?) (is|are|will be)):?(?! (with|at|\d))"""
)
_AFTER_ITEM = re.compile(r"[,;]? (?:and |et )?$")
_LEADING_SHARE = re.compile(r"\d{1,3} ?(?:%|points) (?:on |for )?")
_BETWEEN = re.compile(r"[,;] (?:and |et )?| and (?=[^,;]*$)")
_ANNOUNCES = phrases(word_lists("criteria")["announcement"])
_USUAL_NAME = phrases(word_lists("criteria")["names"])
_SCORED = re.compile(r"^factor \d|\d ?(?:%|points|pts|marks)|\b(?:ratio|weighting|coefficient)\b")
_NAMED_WEIGHT = re.compile(r"\b(?:weight(?:ing)?|coefficient|pondération|sur|out of)\W{1,3}(\d{1,3})\b")
_WEIGHT_CELL = re.compile(r"\d{1,4} ?(?:points|marks|percent)")
_FIGURE = re.compile(r"(?:0 ?(?:-|to) ?|up to |max\w*\.? |/ ?)?(\d{1,4}(?:[.,]\d\d?)?)")
_THRESHOLD_COLUMN = phrases(r"min(imum|imal)? | threshold | pass(ing)? | qualifying | cut.?off | pages? | seuil")
_WEIGHT_COLUMN = phrases(r"weight\w* | points? | pts | marks? | scor\w+ | pondération | coefficient | note | %")


@dataclass(frozen=True)
class Candidate:
    name: str
    weight: Quantity | None
    series: Hashable  # the same for the members of one list, table or run of headings
    factor: str = ""  # its number, if it is called "Factor 2"


class _Found(NamedTuple):
    candidate: Candidate
    block: int
    span: Span
    form: str


class _Numberings:
    """Follows "a.", "b.", "c." through a file, whether its reader took them for headings, items or rows."""

    def __init__(self) -> None:
        self.last: dict[str, tuple[int, int]] = {}  # by the look of a label: its place in order, and the first block

    def series(self, label: str, index: int) -> Hashable | None:
        ordinals = list(_ORDINAL.finditer(label))
        if not ordinals:
            return None
        written = ordinals[-1][0]
        look, place = self._read(label[: ordinals[-1].start()].lstrip("("), written)
        last_place, first = self.last.get(look, (place, index))
        self.last[look] = place, first if 0 < place - last_place <= 2 else index
        return look, self.last[look][1]

    def _read(self, before: str, ordinal: str) -> tuple[str, int]:
        """Return a label's look and its place in order. An "i" is a letter only after an "h"."""
        if ordinal.isdigit():
            return f"{before}0", int(ordinal)
        letters, numerals = (f"{before}{sort}" for sort in ("AI" if ordinal.isupper() else "ai"))
        last_letter, _ = self.last.get(letters, (0, 0))
        is_letter = len(ordinal) == 1 and (ordinal.lower() not in ROMAN or last_letter == ord(ordinal) - 1)
        return (letters, ord(ordinal)) if is_letter else (numerals, ROMAN.get(ordinal.lower(), 0))


def _find(judged: Judged) -> Iterator[Mention[Candidate]]:
    rfp, numberings = judged.rfp, _Numberings()
    blocks = list(_about_evaluation(judged))
    candidates = [found for index in blocks for found in _in_block(rfp, index, numberings)]
    candidates += [found for sides in splits_apart(rfp, blocks) for found in _of_split(sides, "apart")]
    series = defaultdict(list)
    for found in candidates:
        series[found.candidate.series].append(found)
    for members in series.values():
        shared = _series_cues(judged, members)
        yield from (_mention(judged, found, shared) for found in members)


def _about_evaluation(judged: Judged) -> Iterator[int]:
    rfp = judged.rfp
    chances = judged.chances[:, [Output.EVALUATION, Output.CRITERION]].max(axis=1).tolist()
    for index, block in enumerate(rfp.blocks):
        lead_in = rfp.lead_ins[index]
        chance = max(*chances[max(0, index - 2) : index + 2], 0 if lead_in is None else chances[lead_in])
        is_named_so = _names_scoring(*block.section[-1:], rfp.titles[index], *block.columns)
        if rfp.sentences[index] and (chance >= LEAST_NEAR_EVALUATION or is_named_so or _is_scored(rfp.folded[index])):
            yield index


@lru_cache(maxsize=64)
def _names_scoring(*headings: str) -> bool:
    return any(_OF_SCORING.search(fold(heading[:100])) for heading in headings)


def _is_scored(line: str) -> bool:
    return len(line) < SHORT_LINE and bool(_SCORED.search(line))


def _of_split(sides: Sequence[Side], form: str) -> list[_Found]:
    series = form, sides[0].block, sides[0].span
    return [_Found(Candidate(side.name, side.weight, series), side.block, side.span, form) for side in sides]


def _in_block(rfp: RfpText, index: int, numberings: _Numberings) -> list[_Found]:
    inline = [found for sentence in rfp.sentences[index] for found in _in_sentence(rfp, sentence)]
    opens_with_list = any(found.span[0] < 10 for found in inline)
    return inline if opens_with_list else [*inline, *_opening(rfp, index, numberings)]


def _opening(rfp: RfpText, index: int, numberings: _Numberings) -> Iterator[_Found]:
    """The name that opens a block, or the first of its cells that may hold one. A subfactor is left out."""
    cell = next((cell for cell in rfp.cell_spans(index) if _may_hold_name(rfp, index, *cell)), None)
    if not cell:
        return
    text = rfp.texts[index]
    start, end = cell
    label = LABEL.match(text, start, end)
    prefix = _PREFIX.match(text, label.end() if label else start, end)
    before = prefix.groupdict("") if prefix else {}
    span = _name_span(text, prefix.end() if prefix else start, end)
    if not span or before.get("part"):
        return
    leading_weight = next(shares(fold(before.get("share", ""))), None)
    name, weight = text[slice(*span)], leading_weight or _weight(rfp, index, span[1])
    if before.get("factor"):
        yield _Found(Candidate(name, weight, "factors", before["factor"]), index, span, "factor")
        return
    may_be_numbered = not leading_weight and not before.get("phase")
    numbered = numberings.series(text[: span[0]], index) if may_be_numbered else None
    yield _Found(Candidate(name, weight, numbered or rfp.siblings[index]), index, span, "opening")


def _may_hold_name(rfp: RfpText, index: int, start: int, end: int) -> bool:
    cell = rfp.folded[index][start:end]
    return bool(re.search(r"[^\W\d]{4}", cell)) and not _WEIGHT_CELL.fullmatch(cell)


def _name_span(text: str, start: int, end: int) -> Span | None:
    ending = _END.search(text, start, end)
    name = text[start : ending.start() if ending else end].rstrip(" ,").removesuffix(" and")
    is_name = name[:1].isalpha() and len(name) > 3 and len(name.split()) <= LONGEST
    return (start, start + len(name)) if is_name else None


def _weight(rfp: RfpText, index: int, name_end: int) -> Quantity | None:
    """Read a cell that holds a figure alone, a percent first, or else the first share soon after the name."""
    in_cells = list(_figures_in_cells(rfp, index, name_end))
    if in_cells:
        return max(reversed(in_cells), key=lambda figure: figure.unit == "%")
    folded = rfp.folded[index]
    named = [Quantity(*found.span(), int(found[1]), "points") for found in _NAMED_WEIGHT.finditer(folded)]
    stated = [share for share in [*shares(folded), *named] if share.start >= name_end]
    near = [share for share in stated if share.start - name_end < 40 or len(folded) - share.end < 12]
    return near[0] if near else None


def _figures_in_cells(rfp: RfpText, index: int, name_end: int) -> Iterator[Quantity]:
    """A bare figure before the name is the row's number."""
    for start, end in rfp.cell_spans(index):
        cell, column = rfp.folded[index][start:end], fold(rfp.column_at(index, start))
        figure = _FIGURE.match(cell)
        is_weight = start > name_end or cell.endswith("%") or _WEIGHT_CELL.fullmatch(cell)
        is_label = LABEL.fullmatch(f"{cell} ") and cell.endswith(".")
        if figure and is_weight and len(cell) < 20 and not is_label and not _THRESHOLD_COLUMN.search(column):
            yield Quantity(start, end, float(figure[1].replace(",", ".")), "%" if "%" in cell + column else "points")


def _in_sentence(rfp: RfpText, sentence: Sentence) -> Iterator[_Found]:
    """Find the members of a list within one sentence, or else the two sides of a split."""
    items = _numbered_items(sentence.text) if _NUMBERED.search(sentence.text) else _announced_items(sentence)
    spans = [span for item in items if (span := _name_span(sentence.text, *item))]
    if len(spans) < 2:
        sides = splits_in(rfp, sentence)
        if sides:
            yield from _of_split(sides, "split")
        return
    series, weights = (sentence.block, sentence.start), list(shares(sentence.folded))
    for position, (start, end) in enumerate(spans):
        weight = weights[position] if len(weights) == len(spans) else None
        span = sentence.start + start, sentence.start + end
        yield _Found(Candidate(sentence.text[start:end], weight, series), sentence.block, span, "in a sentence")


def _numbered_items(text: str) -> list[Span]:
    """The words before the first number are an item too if they end as one does, for its number is the block's."""
    items = list(pieces(text, _NUMBERED))
    opening = text[slice(*items[0])]
    if len(opening) >= 60 or not _BETWEEN.search(opening[-6:]):
        del items[0]
    return [(start, start + len(_AFTER_ITEM.sub("", text[start:end]))) for start, end in items]


def _announced_items(sentence: Sentence) -> Iterator[Span]:
    """What follows words such as "will be evaluated on", each item without a share that opens it."""
    announced = _LISTS.search(sentence.folded)
    if not announced:
        return
    text = sentence.text
    for start, end in pieces(text, _BETWEEN, (announced.end() + 1, len(text))):
        share = _LEADING_SHARE.match(text, start)
        yield share.end() if share else start, end


def _series_cues(judged: Judged, members: Sequence[_Found]) -> set[str]:
    named = [concepts(tokens(candidate.name)) for candidate, *_ in members]
    weights = [candidate.weight.value for candidate, *_ in members if candidate.weight and not is_total(candidate)]
    usual = sum(bool(_USUAL_NAME.search(fold(candidate.name))) for candidate, *_ in members)
    first = members[0].block
    opening = " ".join(text[-OPENING:] for text in judged.rfp.folded[max(0, first - 2) : first + 1])
    chance = judged.chances[[found.block for found in members], Output.CRITERION].mean()
    return {
        *steps("members", len(members), (2, 3, 9)),
        *steps("usual names", usual / len(members), (0.3, 0.55, 0.8)),
        *steps("series", chance, (0.1, 0.2, 0.35, 0.5)),
        *flags(
            announced=_ANNOUNCES.search(opening[-OPENING:]),
            series_has_price=len(members) > 1 and any("@price" in meant for meant in named),
            series_has_experience=len(members) > 1 and any("@experience" in meant for meant in named),
            series_weighted=len(weights) > 1,
            series_whole=len(weights) > 1 and sum(weights) in WHOLE,
        ),
    }


def is_total(candidate: Candidate) -> bool:
    """A total of points is a sum, but a total cost is a criterion."""
    meant = concepts_in(candidate.name)
    return "total" in fold(candidate.name) and ("@price" not in meant or "@points" in meant)


def _mention(judged: Judged, found: _Found, of_series: set[str]) -> Mention[Candidate]:
    rfp = judged.rfp
    candidate, index, (start, end), form = found
    text, words = rfp.texts[index], tokens(candidate.name)
    before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
    cues = {form, *of_series, *neighbour_cues(before, after), *place_cues(rfp, index)}
    cues |= chance_cues(judged, index, Output.CRITERION, Output.EVALUATION, Output.SUBMISSION)
    cues |= concept_cues(rfp, index, candidate.name) | steps("words", len(words), (2, 5, 9))
    cues |= {f"lead-in {concept}" for concept in concepts_in(rfp.lead_in(index))}
    cues |= flags(
        weighted=candidate.weight,
        usual_name=_USUAL_NAME.search(fold(candidate.name)),
        total=is_total(candidate),
        is_clause=_VERB.search(fold(f"{candidate.name}{after[:8]}")),
        weight_column=_WEIGHT_COLUMN.search(fold(" ".join(rfp.blocks[index].columns))),
    )
    return Mention(candidate, index, start, end, context_features("name", candidate.name) | setting(rfp, index), cues)


CRITERIA = Finder("criteria", ("criterion",), _find)
