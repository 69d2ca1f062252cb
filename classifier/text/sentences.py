"""Where a text's sentences begin and end, by spaCy's tokenizer and sentencizer. Neither needs a model."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

Span = tuple[int, int]

STOPS = ".!?؟؛"
INNER_STOP = re.compile(rf"[{STOPS}]\S{{0,3}}\s+\S")
LINE = re.compile(r"\S(?:.*\S)?")
OPENING_MARK = re.compile(r"""^[("“«‘'\[]""")
CLOSING_MARK = re.compile(rf"""[{STOPS})"”»’'\]]$""")
# Kept whole: "U.S.C.", "p.m.", and what is too long for a word and would be slow to take apart.
UNSPLIT = re.compile(r"(?:[A-Za-z]\.){2,}$|.{80}")
LIST_LABEL = re.compile(r"\(?(?:\w{1,2}|[ivxIVX]{3,4}|\w{1,3}(?:\.\w{1,3})+)\.?[.)]\s*")
INITIAL = re.compile(r"(?<!\S)[A-Za-z]\.\s+$")
LETTERED_PART = re.compile(
    r"(?:section|appendix|attachment|exhibit|schedule|annex|volume|phase|in|and|or) .\.\s+$", re.I
)


def sentence_spans(text: str) -> list[Span]:
    """The start and end of each sentence, without the space around it. No sentence runs over a line break."""
    spans = []
    for line in LINE.finditer(text):
        starts = [line.start(), *(line.start() + start for start in _later_starts(line[0]))]
        for start, following in zip(starts, [*starts[1:], line.end()], strict=True):
            spans.append((start, start + len(text[start:following].rstrip())))
    return spans


def _later_starts(line: str) -> Iterator[int]:
    if not INNER_STOP.search(line):  # as in most paragraphs, which then need no spaCy
        return
    previous = 0
    for sentence in list(_splitter()(line).sents)[1:]:
        start = _word_start(line, sentence.start_char)
        if start > previous and _can_end_sentence(line[previous:start]) and _can_open_sentence(line[start : start + 9]):
            yield start
            previous = start


def _word_start(line: str, offset: int) -> int:
    """spaCy leaves an opening bracket with the sentence before, and begins a sentence with spare blanks."""
    while line[offset].isspace():
        offset += 1
    while offset and not line[offset - 1].isspace():
        offset -= 1
    return offset


def _can_end_sentence(words: str) -> bool:
    """The full stop of a list's label ends none, nor does that of an initial, as in "John F. Smith"."""
    if LIST_LABEL.fullmatch(words):
        return False
    return not INITIAL.search(words[-20:]) or bool(LETTERED_PART.search(words[-20:]))


def _can_open_sentence(words: str) -> bool:
    first = OPENING_MARK.sub("", words)[:1]
    is_label = LIST_LABEL.fullmatch(words.partition(" ")[0])
    return bool(is_label) or (first.isalpha() and not first.islower())


def warm() -> None:
    _splitter()


@cache
def _splitter() -> Callable[[str], "Doc"]:
    # Importing spaCy takes a second, which only the work that splits sentences should pay.
    from spacy.attrs import IS_PUNCT
    from spacy.lang.lex_attrs import is_punct
    from spacy.pipeline import Sentencizer
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    abbreviations = files(__package__).joinpath("abbreviations.txt").read_text().split()
    spellings = {spelling for word in abbreviations for spelling in (word, word.title(), word.upper())}
    tokenizer = Tokenizer(
        Vocab(lex_attr_getters={IS_PUNCT: is_punct}),
        rules={spelling: [{"ORTH": spelling}] for spelling in spellings},
        prefix_search=OPENING_MARK.search,
        suffix_search=CLOSING_MARK.search,
        token_match=UNSPLIT.match,
    )
    sentencizer = Sentencizer(punct_chars=list(STOPS))
    return lambda line: sentencizer(tokenizer(line))
