"""A file's numbered clauses, and the words with which an amendment points to them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from documents.readers.blocks import Block, Kind
from documents.readers.labels import series
from solicitation.text import fold, phrases

_ITEMS = r"( ?\(\w{1,4}\)|\.? [a-z]\))*"  # "(b)(ii)", " b)"
_NUMBER = rf"([a-z]{{0,3}}[.-]?\d+([.-]\d+)*[a-z]?|[ivx]{{1,5}}|[a-z])([.-](\d+|[a-z]\b))*{_ITEMS}"
_CLAUSE_WORD = r"""((sub-?)?(section|clause|paragraph|para\.?|article|item|point|requirement|task|part|paragraphe)s?
    | §§?)( (no\.?|number|n°|#))?"""
_ATTACHMENT_WORD = r"attachment | appendix | annex | annexure | annexe | exhibit | schedule | enclosure | lot"
REFERENCE = phrases(
    rf"""(?P<attachment>({_ATTACHMENT_WORD}) (no\.? ?|#|n° ?)?{_NUMBER})
    | ({_CLAUSE_WORD})( |(?![a-z]))(?P<named>{_NUMBER}|\(\w{{1,4}}\))
    | (?<![.$£€/-])(?P<bare>([a-z]\.?)?\d\d?(\.\d\d?)+{_ITEMS}(?! ?(%|[ap]\.?m|\.\d))|[a-z]{{1,3}}-\d+)"""
)
_FURTHER = re.compile(
    phrases(rf"(?P<number>{_NUMBER}|\(\w{{1,4}}\))").pattern.replace(
        r"(?<!\w)", r"(?:,? (?:and|et|&) |, |(?P<range> (?:through|to|à|-) ))", 1
    )
)
_NUMBERS_SOMETHING_ELSE = phrases(r"(question|answer|query|form|drawing|sheet|figure|slide|version|milestone)s? $")
_ROW_NUMBER = re.compile(r"[A-Z]{0,4}[ .-]?\d{1,4}(?:\.\d+)*\.?(?= \| )")
_PLAIN_NUMBER = re.compile(r"(?:\d\d?|[A-Z]{1,4}-?\d+|Lot \d+)(?=:? [A-ZÀ-Ý])")
_ATTACHMENT = phrases(rf"^({_ATTACHMENT_WORD}) ")

Number = tuple[str, ...]  # "4.2(b)" is ("4", "2", "b"), and "Annex C" is ("annex c",)


@dataclass(frozen=True, slots=True)
class Clause:
    path: Number  # the numbers of the clauses that hold it, then its own
    own: Number
    first: int  # block
    last: int


@dataclass(frozen=True, slots=True)
class Citation:
    """A clause that an amendment names, or a range of them."""

    number: Number
    through: Number = ()


def number_path(printed: str) -> Number:
    folded = fold(printed).strip()
    if _ATTACHMENT.match(folded):
        kind, _, label = folded.partition(" ")
        return (f"{kind} {'.'.join(_steps(re.sub(r'^(no|n°)', '', label)))}",)
    steps = _steps(re.sub(r"^[a-z]{4,} ", "", folded))
    return steps[:-1] if len(steps) > 1 and steps[-1] == "0" else steps


def part_named(lines: Sequence[str]) -> str:
    """The first lot or attachment that some folded lines name."""
    named = (found["attachment"] for line in lines for found in REFERENCE.finditer(line) if found["attachment"])
    return next((number_path(attachment)[0] for attachment in named), "")


def _steps(number: str) -> Number:
    return tuple(str(int(step)) if step.isdecimal() else step for step in re.findall(r"\d{1,9}|[a-z]+", number))


def citations(folded: str) -> list[Citation]:
    """The clauses that some words name. "Paragraph (b) of section 4" and "Section 4, paragraph (b)" are one."""
    found: list[Citation] = []
    end = 0
    for reference in REFERENCE.finditer(folded):
        before = folded[max(0, reference.start() - 12) : reference.start()]
        if reference.start() < end or (reference["bare"] and _NUMBERS_SOMETHING_ELSE.search(before)):
            continue
        link = folded[end : reference.start()]
        listed, end = _listed(folded, reference)
        if found and re.fullmatch(r",? (?:of|in|under|de|du)(?: the| l'| la)?(?: rf[pq],?)? ?", link):
            found = [_inside(listed[0], part) for part in found]
        elif len(found) == 1 and _narrows(link):
            found = [_inside(found[0], part) for part in listed]
        else:
            found += listed
    return found


def _narrows(link: str) -> bool:
    """Whether only a comma, or a title, stands between a clause and the one that is named within it."""
    return len(link) < 80 and not re.search(r"(?:\band|\bet|&|;) $", link)


def _listed(folded: str, reference: re.Match[str]) -> tuple[list[Citation], int]:
    """A reference with those that go on from it, as in "3.2, 3.4 and 3.6 to 3.9", and where they end."""
    listed = [Citation(number_path(reference["attachment"] or reference["named"] or reference["bare"]))]
    end = reference.end()
    while further := _FURTHER.match(folded, end):
        previous, number = listed[-1].number, number_path(further["number"])
        if further["number"].startswith("("):
            number = previous[:-1] + number
        if len(number) != len(previous) or number[-1].isdigit() != previous[-1].isdigit():
            break
        if further["range"]:
            listed[-1] = Citation(previous, number)
        else:
            listed.append(Citation(number))
        end = further.end()
    return listed, end


def _inside(whole: Citation, part: Citation) -> Citation:
    def full(number: Number) -> Number:
        return number if not number or number[: len(whole.number)] == whole.number else whole.number + number

    return Citation(full(part.number), full(part.through))


def find_clauses(blocks: Sequence[Block]) -> list[Clause]:
    """Each numbered block, with the blocks that belong to it."""
    clauses: list[Clause] = []
    open_clauses: list[_Open] = []
    for index, block in enumerate(blocks):
        own = number_path(_printed_number(block))
        while open_clauses and not _go_on(open_clauses, block, own):
            clauses.append(open_clauses.pop().ended(index - 1))
        if own:
            open_clauses.append(_Open(_path(open_clauses[-1].path if open_clauses else (), own), own, index, block))
    clauses += [clause.ended(len(blocks) - 1) for clause in open_clauses]
    return sorted(clauses, key=lambda clause: clause.first)


def _go_on(open_clauses: Sequence["_Open"], block: Block, number: Number) -> bool:
    """The innermost clause ends with any that holds it."""
    is_past_one = any(clause.is_followed_by(block, number) for clause in open_clauses)
    return not is_past_one and open_clauses[-1].holds(block, number)


def _printed_number(block: Block) -> str:
    if block.kind == Kind.CONTENTS:
        return ""
    if block.number:
        return block.number
    plain = (_ROW_NUMBER if block.kind == Kind.TABLE_ROW else _PLAIN_NUMBER).match(block.text)
    return plain[0] if plain and (block.kind != Kind.PARAGRAPH or not plain[0].isdigit()) else ""


def _path(outer: Number, own: Number) -> Number:
    """Clause 3.2 repeats the number of section 3, while item (b) does not."""
    for shared in range(min(len(own) - 1, len(outer)), 0, -1):
        if outer[-shared:] == own[:shared]:
            return outer + own[shared:]
    return outer + own


@dataclass(frozen=True, slots=True)
class _Open:
    """A clause whose end has not been reached."""

    path: Number
    own: Number
    first: int
    opening: Block

    def holds(self, block: Block, number: Number) -> bool:
        if len(number) > len(self.own) and number[: len(self.own)] == self.own:
            return True
        if self.opening.kind == Kind.HEADING:
            return self.opening.text in block.section
        if block.kind == Kind.HEADING or self.opening.kind == Kind.TABLE_ROW:
            return False
        if number:
            return len(number) == 1 and series(block.number) != series(self.opening.number)
        # A paragraph without a number goes on with a clause, but not with an item of a list.
        return len(self.own) > 1 or block.kind == Kind.LIST_ITEM or self.opening.kind != Kind.LIST_ITEM

    def is_followed_by(self, block: Block, number: Number) -> bool:
        """The numbers tell, even where the headings' looks put the next clause inside this one."""
        if block.kind == Kind.TABLE_ROW or len(self.own) < 2 or len(number) < 2:
            return False
        return number[0] == self.own[0] and _in_order(number[: len(self.own)]) > _in_order(self.own)

    def ended(self, last: int) -> Clause:
        return Clause(self.path, self.own, self.first, last)


def _in_order(number: Number) -> list[str]:
    return [step.zfill(9) for step in number]


def cited(clauses: Sequence[Clause], citation: Citation) -> Iterator[range]:
    """The blocks of each clause that a citation may mean."""
    for clause in _numbered(clauses, citation.number):
        if not citation.through:
            yield range(clause.first, clause.last + 1)
            continue
        ends = [end for end in _numbered(clauses, citation.through) if end.first > clause.first]
        if ends:
            yield range(clause.first, ends[0].last + 1)


def _numbered(clauses: Sequence[Clause], number: Number) -> list[Clause]:
    """Section 2 is not item 2 of a list in section 5, and 2.1 is not item 1 of a list in section 2.

    Either may be meant only if no clause has that number.
    """
    ending_so = [
        clause for clause in clauses if clause.path[-len(number) :] == number and len(clause.own) <= len(number)
    ]
    if len(number) > 1:
        return [clause for clause in ending_so if clause.own == number] or ending_so
    outermost = min((len(clause.path) for clause in ending_so), default=0)
    return [clause for clause in ending_so if len(clause.path) == outermost]
