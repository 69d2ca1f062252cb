"""What a report is made from. The database and the `analyze` command both build these."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from operator import itemgetter
from typing import Any

from classifier.text.sentences import sentence_spans
from classifier.types import Effective
from documents.readers.blocks import Block, Kind
from matching.credentials import Entry
from matching.evidence import Evidence, Fact, Holding
from matching.memo import Memo
from matching.periods import Period
from matching.shapes import Citation, Dismissed, Quoted
from solicitation.amendments.applying import Outcome
from solicitation.amendments.editions import Edition, read_edition
from solicitation.amendments.versions import Version
from solicitation.dates import WrittenDate, find_dates
from solicitation.model.reader import Reader
from solicitation.read import read_asks
from solicitation.text import sentences
from solicitation.types import Asks, Deadline, DeadlineKind, Span

WHOLE_BLOCK = 250  # characters
NOWHERE = Citation(segment=None, span=None, file="", page=None, section="")


@dataclass(frozen=True)
class Solicitation:
    """What one RFP file asks, and for each of its blocks the segment id, text, page and nearest heading."""

    asks: Asks
    edition: Edition
    blocks: list[tuple[int, str, int | None, str]]

    @classmethod
    def read(cls, name: str, segment_ids: Sequence[int], blocks: Sequence[Block], reader: Reader) -> "Solicitation":
        rows = [(pk, block) for pk, block in zip(segment_ids, blocks, strict=True) if block.kind is not Kind.STRUCK]
        in_force = standing_blocks(blocks)
        places = [(pk, block.text, block.page, block.section[-1] if block.section else "") for pk, block in rows]
        return cls(read_asks(in_force, reader), read_edition(name, in_force), places)

    def texts(self) -> list[str]:
        return [text for _, text, _, _ in self.blocks]

    @cached_property
    def dates(self) -> list[WrittenDate]:
        return find_dates(self.texts())

    def sentence_at(self, block: int, offset: int) -> str:
        """Or else the next one, or the whole block."""
        text = self.blocks[block][1]
        spans = self._splits.part(block)(sentence_spans, text)
        found = bisect_right(spans, offset, key=itemgetter(1))
        return text[slice(*spans[found])] if found < len(spans) else text

    def sentences_around(self, block: int, start: int, end: int) -> str:
        """Those in which these words stand, without a list's label or a table's other cells. Else the whole block."""
        text = self.blocks[block][1]
        spans = self._splits.part(block)(_spans_of_sentences, text)
        first, stop = bisect_right(spans, start, key=itemgetter(1)), bisect_left(spans, end, key=itemgetter(0))
        return text[spans[first][0] : spans[stop - 1][1]] if first < stop else text

    @cached_property
    def _splits(self) -> Memo:
        """A long block is split once, however often it is quoted."""
        return Memo()

    def deadline(self, kind: DeadlineKind) -> Deadline | None:
        return next((deadline for deadline in self.asks.deadlines if deadline.kind == kind), None)

    def version(self) -> Version:
        closing = self.deadline(DeadlineKind.CLOSING)
        return Version(self.texts(), self.edition, closing.value if closing else "")


def _spans_of_sentences(text: str) -> list[Span]:
    return [(sentence.start, sentence.end) for sentence in sentences(0, text)]


def standing_blocks(blocks: Sequence[Block]) -> list[Block]:
    """Those that a `Solicitation` is read from: all that are not struck out."""
    return [block for block in blocks if block.kind is not Kind.STRUCK]


@dataclass(frozen=True)
class RfpFile:
    name: str
    content: Solicitation
    topics: Mapping[int, Sequence[Effective]]  # by segment id
    load_blocks: Callable[[], Sequence[Block]] = field(compare=False)  # needed only when an amendment changes a file
    unread_pages: Sequence[int] = ()
    unread_parts: Sequence[str] = ()
    replaces: str = ""  # the name of its earlier version
    replaces_in_doubt: bool = False  # only the order of upload says that it is the later
    outcomes: Sequence[Outcome] = ()  # of its instructions, if it is an amendment
    replaced: Mapping[int, int | None] = field(default_factory=dict)  # by an amendment: segment ids, None if deleted

    @property
    def issued(self) -> "RfpFile":
        """The file as the buyer issued it, before any amendment."""
        return self

    def place(self, block: int, span: Sequence[int] | None = None) -> Citation:
        segment, _, page, section = self.content.blocks[block]
        return Citation(segment=segment, span=list(span) if span else None, file=self.name, page=page, section=section)

    def text(self, block: int) -> str:
        return self.content.blocks[block][1]

    def segments_of(self, block: int) -> list[int]:
        """Those in which its words were issued."""
        return [self.content.blocks[block][0]]

    def quoted(self, block: int, start: int, end: int) -> Quoted:
        """Some words, with the sentences in which they stand, or the whole of a short block or row."""
        text = self.text(block)
        if len(text) > WHOLE_BLOCK:
            text = self.content.sentences_around(block, start, end)
        return Quoted(text=text, **self.place(block, (start, end)))


@dataclass(frozen=True, eq=False)
class Source:
    """A source of evidence: a person or a project."""

    id: int
    document: int
    name: str
    file: str
    evidence: Evidence
    periods: Sequence[Period]  # of the evidence's jobs, as corrected
    note: str = ""
    available: bool = True
    available_from: date | None = None
    # Of a person:
    title: Fact | None = None  # the present one
    certificates: Sequence[Holding] = ()  # ask each whether it `is_held_on` the day
    clearances: Sequence[Holding] = ()
    needs_a_look: str = ""  # why the CV could not be read well. What it does not show is then no gap
    # Of a project:
    client: Fact | None = None
    sector: Fact | None = None
    role: Fact | None = None  # "prime" or "subcontractor"
    value: int | None = None
    currency: str = ""  # a code such as "EUR", or "$" where the kind of dollar is not said

    def on(self, day: date) -> "Source":
        """A certificate that is not held on that day shows no topic."""
        lapsed = [certificate for certificate in self.certificates if not certificate.is_held_on(day)]
        return replace(self, evidence=self.evidence.without(lapsed)) if lapsed else self


@dataclass(frozen=True)
class Firm:
    people: Sequence[Source] = ()
    projects: Sequence[Source] = ()
    profile: Sequence[Entry] = ()
    earlier_answers: Mapping[str, str] = field(default_factory=dict)  # by gate key


@dataclass
class Corrections:
    """The managers' values by kind of item and key. Applying them notes what was dismissed, so it can be restored."""

    values: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    places: Mapping[str, Mapping[str, Citation]] = field(default_factory=dict)
    dismissed: list[Dismissed] = field(default_factory=list, compare=False)

    def only(self, *kinds: str) -> "Corrections":
        """Two such are equal only if their items are in the same order, too."""
        values = {kind: OrderedDict(self.of(kind)) for kind in kinds}
        return Corrections(values, {kind: OrderedDict(self.unlisted(kind)) for kind in kinds})

    def of(self, kind: str) -> Mapping[str, Mapping[str, Any]]:
        return self.values.get(kind, {})

    def unlisted(self, kind: str) -> Mapping[str, Citation]:
        """By key, the places of items that only the corrections know: added, or no longer found by the reader."""
        return self.places.get(kind, {})

    def apply(self, kind: str, items: Sequence[Any], label: str) -> list[Any]:
        """Overwrite the items' corrected fields, and leave out dismissed and repeated ones."""
        kept, seen = [], set()
        for item in items:
            if item["key"] in seen:
                continue
            seen.add(item["key"])
            values = self.of(kind).get(item["key"], {})
            item.update({name: value for name, value in values.items() if name in item})
            if values.get("dismissed"):
                self.dismissed.append(Dismissed(kind=kind, key=item["key"], label=item[label]))
            else:
                kept.append(item)
        return kept


def key_of(*texts: str) -> str:
    """A key for an item that is known by its words."""
    return hashlib.blake2b(" ".join("|".join(texts).casefold().split()).encode(), digest_size=8).hexdigest()
