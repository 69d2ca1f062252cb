"""Find what a project description says that the firm did not do."""

import re
from collections.abc import Iterator, Sequence

from documents.readers.blocks import Block, Kind

_SENTENCE_END = re.compile(r"(?<![A-Z]\.[A-Z]\.)(?<!\bInc\.)(?<!\bSt\.)(?<=[.!?])\s+(?=[A-ZÀ-Þ])|\n")
_CLAUSE_END = re.compile(
    r";\s|,?\s(?=(?:but|while|whereas|although|mais|tandis que)\b)|,?\s(?=and (?:we|our|the prime"
    r"|another|the client)\b)"
    r"|,\s(?=(?:we|our team|nous)\b)",
    re.I,
)
_OTHERS = (
    r"(?:the prime(?: contractor)?|(?:the|our|a) (?:client|customer|partner|sub-?contractor)(?:['’]s (?:own )?\w+)?"
    r"|(?:an)?other (?:\w+ )?(?:vendor|firm|contractor|supplier|company|team|provider)s?|others"
    r"|(?:a )?third[ -]part(?:y|ies)"
    r"(?: \w+)?|a (?:separate|different) \w+|the incumbent)"
)
_DID = (
    r"(?:handled|did|built|delivered|developed|implemented|managed|ran|performed|provided|maintained|operated|owned|led"
    r"|done|run|configured|migrated|supplied|wrote|written|carried out|looked after|took care of|(?:was"
    r"|were|is) responsible)"
)
_NOT_OURS = re.compile(
    r"\b(?:out(?:side)?(?: of)? (?:our |the |this )?(?:\w+['’]s |project |contract )?(?:scope|remit)|out-of-scope"
    r"|not (?:in|within|part of|included in) (?:our |the |this )?(?:scope|remit|work|contract|engagement|project)"
    r"|(?:was|were|is|are) (?:excluded|descoped|not (?:used|included|involved|responsible|ours|our))"
    r"|(?:we|our \w+) (?:did not|didn['’]t|do not|never|had no (?:role|part|involvement))"
    rf"|(?<!that )(?<!which )(?<!for )(?<!with )(?<!to ){_OTHERS},? (?:(?-i:[A-Z])[\w&]*,? ){{0,4}}(?:\w+ly )?{_DID}"
    rf"|{_DID} (?:\w+ly )?by {_OTHERS}"
    rf"|(?:responsibility of|left to) {_OTHERS}"
    r"|hors (?:de notre |du )?p[eé]rim[eè]tre|nous n['’]avons pas|par un (?:autre prestataire|tiers))\b",
    re.I,
)
_EXCEPT = re.compile(r"\b(?:but not|excluding|except(?: for)?|rather than|instead of)\s[^,;]+", re.I)
_EXCLUSIONS = re.compile(
    r"(?:out(?:side)?[ -](?:of|our)[ -]scope|not in scope|exclusions|excluded|hors p[eé]rim)", re.I
)


def sentences(text: str) -> Iterator[tuple[int, int]]:
    return _pieces(_SENTENCE_END, text, 0, len(text))


def find_disclaimed(blocks: Sequence[Block]) -> Iterator[tuple[int, int, int]]:
    """Block index, start and end of each such sentence, or clause where the rest of the sentence is the firm's work."""
    for index, block in enumerate(blocks):
        above = [*block.section[-1:], block.lead_in]
        introduced = block.kind is Kind.LIST_ITEM and block.lead_in.endswith(":") and _NOT_OURS.search(block.lead_in)
        if introduced or any(_EXCLUSIONS.match(text) for text in above):
            yield index, 0, len(block.text)
            continue
        for sentence in sentences(block.text):
            whole = _EXCLUSIONS.match(block.text, *sentence)
            for start, end in [sentence] if whole else _pieces(_CLAUSE_END, block.text, *sentence):
                if whole or _NOT_OURS.search(block.text, start, end):
                    yield index, start, end
                else:
                    yield from ((index, *match.span()) for match in _EXCEPT.finditer(block.text, start, end))


def _pieces(separator: re.Pattern[str], text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in separator.finditer(text, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end
