"""The sentences in which the buyer speaks. An amendment often quotes bidders, whose wishes change nothing."""

import re
from collections.abc import Iterator, Sequence

from documents.readers.blocks import Block, Kind
from solicitation.text import Sentence, fold, phrases, sentences
from solicitation.types import Excerpt

BIDDERS_COLUMN = phrases(r"questions? | quer(y|ies) | sought | request\w* | suggest\w+ | comments?")
_QUESTION = re.compile(
    r"\W*(?:\d+\W+)?(?:(?:bidder|vendor|offeror)(?:'s)? )?(?:q|question|query)(?: ?(?:no\.? ?|#)?\d+\b| ?[:.)])"
)
_ANSWER = re.compile(
    r"(?:^|(?<=[.?] ))\W*(?:(?:a|r) ?\d*[:.)]|(?:\w+ )?(?:answer|response|reply|réponse) ?#?\d* ?[:.-]) ?"
)
LONGEST_QUESTION = 4  # blocks


def buyers_lines(blocks: Sequence[Block]) -> Iterator[Sentence]:
    """A table's row is one line, so that its cells can name a clause and say what becomes of it."""
    question_ends = 0
    for index, block in enumerate(blocks):
        folded = fold(block.text)
        if _QUESTION.match(folded):
            question_ends = index + LONGEST_QUESTION
        answer = _ANSWER.search(folded) if index < question_ends else None
        if answer or (block.kind == Kind.HEADING and not _QUESTION.match(folded)):
            question_ends = 0
        if index < question_ends or block.is_only_shown:
            continue
        if block.cells:
            yield _row_line(index, block)
        else:
            yield from _sentences(index, block.text, answer.end() if answer else 0)


def _row_line(index: int, row: Block) -> Sentence:
    """Of a row of questions and answers, only the answer, which comes last."""
    quotes_bidder = any(BIDDERS_COLUMN.search(fold(column)) for column in row.columns[:-1])
    start = cell(index, row, len(row.cells) - 1).start if quotes_bidder else 0
    return _line(index, row.text, start, len(row.text))


def _sentences(index: int, text: str, start: int) -> Iterator[Sentence]:
    for number, sentence in enumerate(found for found in sentences(index, text) if found.end > start):
        # "3.2 is deleted" and "3.2 Deleted" seem to begin with a list's label.
        is_subject = not number and (sentence.text[:1].islower() or len(sentence.words) == 1)
        yield _line(index, text, start if is_subject else max(start, sentence.start), sentence.end)


def _line(index: int, text: str, start: int, end: int) -> Sentence:
    return Sentence(index, start, end, text[start:end], fold(text[start:end]), frozenset())


def cell(index: int, row: Block, column: int) -> Excerpt:
    end = 0
    for text in row.cells[: column + 1]:
        end = max(row.text.find(text, end), end) + len(text)
    return Excerpt(index, end - len(row.cells[column]), end, row.cells[column])


def excerpt(line: Sentence, start: int = 0, end: int | None = None) -> Excerpt:
    """A part of a line, without the quotation marks around it."""
    words = line.text[start:end]
    bare = words.strip(" \t\"“”«»'‘’\xa0")
    offset = line.start + start + words.index(bare)
    return Excerpt(line.block, offset, offset + len(bare), bare)
