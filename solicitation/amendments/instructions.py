"""What an amendment tells its reader to do to the solicitation: delete this, replace that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from documents.readers.blocks import Block, Kind
from documents.readers.labels import series
from solicitation.amendments.clauses import REFERENCE, Citation, citations
from solicitation.amendments.lines import BIDDERS_COLUMN, buyers_lines, cell, excerpt
from solicitation.amendments.orders import DELETED, IS, PUT_OFF, Action, Order, order_in, takes_something_back
from solicitation.text import Sentence, fold, phrases
from solicitation.types import Excerpt


@dataclass(frozen=True, slots=True)
class Instruction:
    action: Action
    quote: Excerpt
    clauses: list[Citation] = field(default_factory=list)  # none: wherever the old words stand
    old_words: list[Excerpt] = field(default_factory=list)  # none: the whole clause
    new_words: list[Excerpt] = field(default_factory=list)
    may_be_partial: bool = False  # "amended as follows" can precede the whole clause or a part of it


_POINTS_ELSEWHERE = phrases(r"(?<=ed )as (set forth|set out|described|shown|stated|detailed|indicated) (in|at|under)")
_THIS_CLAUSE = phrases(r"(this | the | cet?) (section | clause | paragraph | article | item)")
_SOUNDS_LIKE_A_TERM = phrases(
    rf"requirements? | criteri(on|a) | minimum | limit | qualifications? | exigences? | {PUT_OFF}"
)
_ALL_OF_IT = phrases(r"^(in (its )?entirety | in full | entirely | all | en entier)\W*$")
_ONLY_ADDS = phrases(r"to (add|include|insert) | by (adding|inserting|the addition) | ^\W*(add|insert)")
_PART_OF_CLAUSE = phrases(
    r"""sentences? | bullets? | lines? | rows? | words? | phrases? | alinéa | reference to | requirements? (for|to|that)
    | (first|second|third|fourth|fifth|last|final) (paragraph|item|point)"""
)
_FROM_TO = re.compile(r"\b(?:from|de) (?P<old>[^;:]{1,60}?) (?:to|à) (?P<new>[^;:]{1,60}?)\.?$")
_OLD_LABEL = phrases(
    r"""^\W*(from | delete | was | remove | existing | original | current | as written | instead of | for | au lieu de
    | (currently|presently|previously|originally|now|which) (reads?|states?))( \w+){0,2} ?:"""
)
_NEW_LABEL = phrases(
    r"""^\W*(to | insert | now | new | revised | amended | read | replace with | substitute | lire
    | ((is|should|shall|may)( be| now)? )?((changed|amended|revised) to )?read( as)? | changed? to)( \w+){0,2} ?:"""
)
_OLD_COLUMN = phrases(r"existing | original | current | as per | as in | instead of | in place of | old | au lieu de")
_NEW_COLUMN = phrases(r"amend\w* | revised | modified | read as | new | replaced? | corrected | changed? | lire")
_SAYS_DELETED = phrases(rf"^\W*((this |the )?\w+ )?({IS} )?({DELETED})\W*$")
_SAYS_UNCHANGED = phrases(r"^\W*(no change | unchanged | as per | remains? | n/?a\W*$) | remains? unchanged | prevail")
_MOVES_ON = phrases(
    r"""^\W*(all other|except as|all else|no other|end of|(q|question) ?\d+|toutes les autres|les autres|sincerely
    |(offerors|bidders|proposers|vendors) (must|shall) acknowledge)
    | (date|deadline)\b.{0,60} (extended|postponed) | this (amendment|addendum|corrigendum)"""
)


def find_instructions(blocks: Sequence[Block]) -> list[Instruction]:
    """The instructions of an amendment, in their order."""
    lines = buyers_lines(blocks)
    in_tables = [found for index, block in enumerate(blocks) if (found := _in_table_row(index, block))]
    rows = {instruction.quote.block for instruction in in_tables}
    in_prose = _Prose(blocks, [line for line in lines if line.block not in rows]).instructions()
    return sorted([*in_tables, *in_prose], key=lambda instruction: (instruction.quote.block, instruction.quote.start))


def _in_table_row(index: int, row: Block) -> Instruction | None:
    """A row of a table with columns such as "Clause", "Existing text" and "Revised text"."""
    columns = ["" if BIDDERS_COLUMN.search(column) else column for column in map(fold, row.columns)]
    old = next((at for at, column in enumerate(columns) if _OLD_COLUMN.search(column)), None)
    new = next((at for at, column in enumerate(columns) if at != old and _NEW_COLUMN.search(column)), None)
    if old is None or new is None or len(row.cells) != len(columns):
        return None
    old_words, new_words = cell(index, row, old), cell(index, row, new)
    if not (old_words.text and new_words.text) or _SAYS_UNCHANGED.search(fold(new_words.text)):
        return None
    named = " ".join(text for at, text in enumerate(row.cells) if at not in (old, new))
    quote, clauses = Excerpt(index, 0, len(row.text), row.text), citations(fold(named))
    if _SAYS_DELETED.match(fold(new_words.text)):
        return Instruction(Action.DELETE, quote, clauses, [old_words])
    return Instruction(Action.REPLACE, quote, clauses, [old_words], [new_words])


class _Prose:
    """Reads an amendment's sentences in turn. An instruction takes with it the sentences that are its new text."""

    def __init__(self, blocks: Sequence[Block], lines: list[Sentence]) -> None:
        self.blocks, self.lines = blocks, lines
        self.next = 0
        self.subject: list[Citation] = []  # from a heading, or "Section 3 is amended as follows:"

    def instructions(self) -> Iterator[Instruction]:
        while self.next < len(self.lines):
            line = self.lines[self.next]
            self.next += 1
            instruction = self._labelled_pair(line) or self._stated(line) or _taken_back(line)
            if instruction:
                yield instruction
            elif self._is_caption(line):
                self.subject = citations(line.folded)

    def _is_caption(self, line: Sentence) -> bool:
        block = self.blocks[line.block]
        return block.kind == Kind.HEADING or (len(block.text) < 120 and bool(REFERENCE.search(line.folded, 0, 40)))

    def _labelled_pair(self, line: Sentence) -> Instruction | None:
        """The old text after a label such as "From:", and then the new text after "To:"."""
        old_label = _OLD_LABEL.match(line.folded)
        ahead = self.lines[self.next : self.next + 30] if old_label else []
        new_at = next((at for at, other in enumerate(ahead) if _NEW_LABEL.match(other.folded)), None)
        if not old_label or new_at is None or any(_OLD_LABEL.match(other.folded) for other in ahead[:new_at]):
            return None
        old_words = _with_text([excerpt(line, old_label.end()), *map(excerpt, ahead[:new_at])])
        if not self.subject and sum(len(words.text.split()) for words in old_words) < 7:
            return None  # the head of a letter: from the buyer, to all bidders
        self.next += new_at + 1
        new_line = ahead[new_at]
        new_words = self._text_after(new_line, new_line.folded.index(":") + 1)
        clauses, old_words = _named_by(old_words, self.subject)
        return Instruction(Action.REPLACE, excerpt(new_line), clauses, old_words, new_words)

    def _stated(self, line: Sentence) -> Instruction | None:
        order = order_in(line)
        if not order:
            return None
        named = citations(_POINTS_ELSEWHERE.split(order.head)[0] if order.action == Action.UNCLEAR else order.head)
        if order.quoted:
            return self._word_change(line, order, named or self.subject)
        if _ONLY_ADDS.search(order.head):
            return None
        if order.action == Action.DELETE and order.introduces and not named:
            return self._deletion_of_following(line, order)
        if not named and not (self.subject and (order.introduces or _PART_OF_CLAUSE.search(order.head))):
            return _unnumbered(line, order, self.subject)
        if order.introduces and self._opens_instructions():
            self.subject = named or self.subject
            return None
        return self._clause_change(line, order, named or self.subject)

    def _opens_instructions(self) -> bool:
        """Whether what follows a colon says how the clause changes, and is not its new text."""
        if self.next == len(self.lines):
            return False
        following = self.lines[self.next]
        order = order_in(following)
        is_order = bool(order and (order.quoted or _PART_OF_CLAUSE.search(order.head) or citations(order.head)))
        return is_order or bool(_OLD_LABEL.match(following.folded) or _ONLY_ADDS.match(following.folded))

    def _deletion_of_following(self, line: Sentence, order: Order) -> Instruction | None:
        following = self._text_after(line, order.introduces)
        if not following:
            return _unnumbered(line, order, self.subject)
        return Instruction(Action.DELETE, excerpt(line), *_named_by(following, self.subject))

    def _word_change(self, line: Sentence, order: Order, clauses: list[Citation]) -> Instruction:
        old, *new = order.quoted
        if order.introduces and not new:
            new = self._text_after(line, order.introduces)
        elif len(new) > 1:
            return Instruction(Action.UNCLEAR, excerpt(line), clauses)
        if new:
            return Instruction(Action.REPLACE, excerpt(line), clauses, [old], new)
        action = Action.DELETE if order.action == Action.DELETE else Action.UNCLEAR
        return Instruction(action, excerpt(line), clauses, [old])

    def _clause_change(self, line: Sentence, order: Order, clauses: list[Citation]) -> Instruction:
        quote = excerpt(line)
        following = self._text_after(line, order.introduces) if order.introduces else []
        is_partial = bool(_PART_OF_CLAUSE.search(order.head))
        if following and order.action == Action.DELETE:
            # "Delete the following from 3.2:" quotes old words, while "3.2 is deleted:" may only give a reason.
            return Instruction(
                Action.DELETE, quote, clauses, following, may_be_partial=is_partial or "following" in order.head
            )
        if following:
            may_be_partial = is_partial or order.action == Action.UNCLEAR
            return Instruction(Action.REPLACE, quote, clauses, [], following, may_be_partial)
        figures = _FROM_TO.search(order.head)
        if figures and order.action == Action.UNCLEAR:
            old, new = excerpt(line, *figures.span("old")), excerpt(line, *figures.span("new"))
            return Instruction(Action.REPLACE, quote, clauses, [old], [new])
        deletes_all = order.action == Action.DELETE and not is_partial
        return Instruction(Action.DELETE if deletes_all else Action.UNCLEAR, quote, clauses)

    def _text_after(self, line: Sentence, start: int) -> list[Excerpt]:
        """The rest of a line and the lines after it, up to the amendment's next matter."""
        taken = _with_text([excerpt(line, start)])
        while self.next < len(self.lines) and self._goes_on(line, self.lines[self.next], has_begun=bool(taken)):
            taken.append(excerpt(self.lines[self.next]))
            self.next += 1
        return _with_text(taken)

    def _goes_on(self, opening: Sentence, line: Sentence, *, has_begun: bool) -> bool:
        order, previous = order_in(line), self.lines[self.next - 1]
        if _MOVES_ON.search(line.folded) or _OLD_LABEL.match(line.folded):
            return False
        if order and (order.quoted or citations(order.head)):
            return False
        if not has_begun:
            return True
        if previous.folded.endswith(('."', '".')):
            return False
        block, first = self.blocks[line.block], self.blocks[opening.block]
        is_next_item = first.number and series(block.number) == series(first.number)
        return line.block == previous.block or not (is_next_item or block.kind == Kind.HEADING)


def _taken_back(line: Sentence) -> Instruction | None:
    return Instruction(Action.UNCLEAR, excerpt(line), citations(line.folded)) if takes_something_back(line) else None


def _named_by(old_words: list[Excerpt], subject: list[Citation]) -> tuple[list[Citation], list[Excerpt]]:
    """The clauses and words that follow "Delete:", which may be "Section 3.2" or "in its entirety"."""
    folded = fold(" ".join(words.text for words in old_words))
    if subject and _ALL_OF_IT.match(folded):
        return subject, []
    if REFERENCE.match(folded) and len(REFERENCE.sub("", folded).split()) < 5:
        return citations(folded), []
    return subject, old_words


def _with_text(excerpts: list[Excerpt]) -> list[Excerpt]:
    return [words for words in excerpts if words.text]


def _unnumbered(line: Sentence, order: Order, subject: list[Citation]) -> Instruction | None:
    """A sentence that names no clause: "This section is deleted", or "The bid bond is no longer required"."""
    if order.is_command or (order.action != Action.DELETE and not _SOUNDS_LIKE_A_TERM.search(order.head)):
        return None
    if order.action == Action.DELETE and subject and _THIS_CLAUSE.search(order.head):
        return Instruction(Action.DELETE, excerpt(line), subject)
    return Instruction(Action.UNCLEAR, excerpt(line), subject)
