"""The attachments that a file refers to, those that it is or holds, and those that a bid therefore lacks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from documents.readers.blocks import Block, Kind
from solicitation.document import RfpText
from solicitation.numerals import ROMAN
from solicitation.text import WORD, fold, is_title, phrases, word_set
from solicitation.types import Asks, Missing, Reference
from solicitation.zones import SCOPE_NAMES, Zone

LEAST_BODY = 300  # characters
TITLE = 3  # blocks in which a file gives its own label
COVER = 12  # blocks in which a file says what it is

_KINDS = "attachment appendix annex annexure annexe exhibit schedule enclosure"
_LABEL = re.compile(
    rf"""\b(?P<kind>(?i:{"|".join(_KINDS.split())}))\ (?:No\.\ ?|\#\ ?|[Nn]°\ ?)?["“]?
    (?P<id>[A-Z][.-]?\d{{1,2}}|[IVX]{{1,4}}|[A-Z]|\d{{1,2}})(?![\w/]|\.\d)["”]?""",
    re.VERBOSE,
)
_TITLE = re.compile(
    r"""(?:\ ?[-–—:,(]{1,2}\ ?|\ )(?:entitled\ )?["“]?
    (?P<title>[A-Z][\w/&'’.-]+  # capitalised words, with the small words between them
        (?:\ (?:(?:of|and|for|to|the|by|with|or|&|[-–])\ ){0,2}[A-Z\d][\w/&'’-]*(?:\.\d)?){0,11})""",
    re.VERBOSE,
)
_LOOSE_END = re.compile(r"(?: [-–])? (?:The|This|See|Page|Please)\b.*|\.$")
_NAMED_FILE = re.compile(
    r"(?:attached|separate|accompanying|enclosed)\b[^.\"“]{0,60}"
    r"(?:entitled|titled|named|called),? [\"“]([^\"”]{4,80})[\"”]"
)
_HOLDS_SCOPE = phrases(
    rf"{SCOPE_NAMES} | sow | pws | soo | specifications? | services list | list of (services|capabilities)"
)
_OF_ANOTHER_TEXT = re.compile(
    r"(?:\bFAR|DFARS|CFR|Circular|OMB|Directive|Instruction|DoD[IDM]|Manual|GSA|Supply|IT|Form)\b.{0,16}$"
    r"|\b(?:its|son) $"
)
_TO_ANOTHER_TEXT = re.compile(
    r"[^.]{0,30}?\b(?:of|to) (?:the )?(?:[A-Z]+ )?(?:OMB|Policy|Directive|Circular|DoD|Instruction|\w+ Act|\d+ CFR)"
    r"| (?:of|to) (?:the|this) (?:[\w,]+ ){0,8}(?:[Gg]uide|Plan|Manual|Regulation|Standard)\b"
)
_NUMBERING = re.compile(r"(?:Sec\. )?(?:\(?\w{1,3}[.)]{1,2}[\d.]*\s)?|(?:RF[PQ]|\d+(?: \|)?) ")
_ELSEWHERE = phrases(
    r"^see | ^link to | can be found | separate(ly| file| document| attachment) | available (at|on|from) | download\w*"
)
_STATEMENT = phrases(r"statement of (work|objectives) | (?<=the )(soo|sow)")
_CCTP = phrases(r"cahier des? (clauses|charges) techniques | c\.?c\.?t\.?p")
_SHORT_NAMES = {"sow": "statement of work", "soo": "statement of objectives", "pws": "performance work statement"}


def find_references(rfp: RfpText) -> list[Reference]:
    """Return each attachment once, where it is first given a title."""
    references: dict[str, Reference] = {}
    for reference in _references(rfp):
        key = _key(reference.label)
        known = references.get(key)
        if not known or (bool(reference.title), reference.holds_scope) > (bool(known.title), known.holds_scope):
            references[key] = reference
    return list(references.values())


def _references(rfp: RfpText) -> Iterator[Reference]:
    for sentence in rfp.sentences_with(word_set(f"{_KINDS} entitled titled named called")):
        text = sentence.text
        if rfp.in_standard_clause(sentence.block) or rfp.zones[sentence.block] is Zone.ANSWERS:
            continue
        for named in _NAMED_FILE.finditer(text):
            if not _LABEL.search(text):
                yield Reference(named[1].strip(" ,."), "", sentence.block, bool(_HOLDS_SCOPE.search(sentence.folded)))
        for label in _LABEL.finditer(text):
            before = text[max(0, label.start() - 60) : label.start()]
            if _OF_ANOTHER_TEXT.search(before) or _TO_ANOTHER_TEXT.match(text, label.end()) or _is_no_label(label):
                continue
            titled = _TITLE.match(text, label.end())
            title = _LOOSE_END.sub("", titled["title"]) if titled and not _LABEL.match(titled["title"]) else ""
            about = fold(title or before[-45:])
            yield Reference(_written(label), title, sentence.block, _holds_scope(about))


def _holds_scope(about: str) -> bool:
    return bool(_HOLDS_SCOPE.search(about)) and not re.search(r"template|crosswalk|sample|example", about)


def _is_no_label(label: re.Match[str]) -> bool:
    """Tell "Schedule 70" and "schedule 2 meetings" from an attachment."""
    kind = label["kind"]
    return kind == "schedule" or (kind.lower() == "schedule" and label["id"].isdigit() and int(label["id"]) > 30)


def find_contents(rfp: RfpText) -> list[str]:
    """Return the labels and titles under which this file, or a part of it, may be referred to."""
    blocks = rfp.blocks
    labels = {index: _opening_label(block) for index, block in enumerate(blocks)}
    labels = {index: label for index, label in labels.items() if label}
    held = [label for index, label in labels.items() if _opens_attachment(blocks, index, labels)]
    titles = [block.text for block in blocks[:COVER] if is_title(block.text) and not _LABEL.search(block.text)]
    return list(dict.fromkeys(held + titles))


def _opens_attachment(blocks: Sequence[Block], index: int, labels: Mapping[int, str]) -> bool:
    """An attachment's own title has its text below it. A line in a list of attachments has a neighbour instead."""

    def names_another(at: int) -> bool:
        return at in labels and _key(labels[at]) != _key(labels[index])

    def opens_another(at: int) -> bool:
        return names_another(at) and (blocks[at].kind is Kind.HEADING or line.kind is not Kind.HEADING)

    line = blocks[index]
    below = takewhile(lambda at: not opens_another(at), range(index + 1, min(len(blocks), index + 40)))
    body = [blocks[at].text for at in below]
    if _ELSEWHERE.search(fold(" ".join(body[:1])[:200])):
        return index == 0
    if index < TITLE or (line.kind is Kind.HEADING and len(body) > 1):
        return True
    is_title_line = line.kind is Kind.HEADING or line.text.isupper() or index < COVER
    is_listed = (names_another(index - 1) or names_another(index - 2)) and line.text.count(" ") > 1
    return is_title_line and not is_listed and sum(map(len, body)) > LEAST_BODY


def _opening_label(block: Block) -> str:
    """Return the label that a short block opens with, after at most a number: "Sec. 8.1 Attachment 1 - Costs"."""
    label = None if block.kind is Kind.CONTENTS or len(block.text) > 160 else _LABEL.search(block.text)
    if label and not _is_no_label(label) and _NUMBERING.fullmatch(block.text, 0, label.start()):
        return _written(label)
    return ""


def _written(label: re.Match[str]) -> str:
    return f"{label['kind'].title()} {label['id']}"


def separate_cctp(rfp: RfpText) -> list[Reference]:
    """A French tender has its rules in one file, and its scope in another: the CCTP, which the rules only name."""
    blocks = rfp.blocks
    naming = [one.block for one in rfp.sentences_with(word_set("cahier cctp c")) if _CCTP.search(one.folded)]
    is_held = any(index < COVER or blocks[index].kind is Kind.HEADING for index in naming)
    return [Reference("CCTP", "", naming[0], holds_scope=True)] if naming and not is_held else []


def unlabelled_scope(rfp: RfpText) -> list[Reference]:
    """Return the statement of work that a file without one speaks of."""
    for sentence in rfp.sentences_with(word_set("statement soo sow")):
        named = _STATEMENT.search(sentence.folded)
        if named and rfp.zones[sentence.block] not in (Zone.LEGAL, Zone.REFERENCE):
            name = _SHORT_NAMES.get(named[0], named[0])
            return [Reference(name.capitalize(), "", sentence.block, holds_scope=True)]
    return []


def missing_attachments(files: Sequence[tuple[str, Asks]]) -> list[Missing]:
    """Return what the files refer to and none of them is or holds, those that hold the scope first."""
    at_hand = _FilesAtHand(files)
    missing: dict[str, Missing] = {}
    for file, (_, asks) in enumerate(files):
        for reference in asks.references:
            key = _key(reference.label)
            says_more = key not in missing or (reference.title and not missing[key].reference.title)
            if says_more and not at_hand.meet(reference, referring=file):
                missing[key] = Missing(file, reference)
    return sorted(missing.values(), key=lambda one: (not one.reference.holds_scope, _order(one.reference.label)))


class _FilesAtHand:
    """The labels and titles that a bid's files go by."""

    def __init__(self, files: Sequence[tuple[str, Asks]]) -> None:
        self.keys: set[str] = set()
        self.titles: dict[str, set[tuple[int, str]]] = defaultdict(set)  # by word: each with its file
        self.with_scope = {file for file, (_, asks) in enumerate(files) if asks.has_scope}
        for file, (file_name, asks) in enumerate(files):
            name = re.sub(r"[\W_]+", " ", file_name).upper()
            self.keys |= _keys_in_file_name(name)
            self.keys |= {_key(label) for label in asks.contains if _LABEL.match(label)}
            for title in (name, *asks.contains):
                for word in _title_words(title):
                    self.titles[word].add((file, title))

    def meet(self, reference: Reference, *, referring: int) -> bool:
        """By its label, or by another file's title. A scope without a label is met by any that describes the work."""
        if _key(reference.label) in self.keys:
            return True
        if _LABEL.match(reference.label):
            meeting = self._titled(reference.title)
        else:
            meeting = self._titled(reference.label) | (self.with_scope if reference.holds_scope else set())
        return bool(meeting - {referring})

    def _titled(self, title: str) -> set[int]:
        """The files with a title that has all these words. One word is too few to tell."""
        with_each_word = [self.titles[word] for word in _title_words(title)]
        if len(with_each_word) < 2:
            return set()
        return {file for file, _ in set.intersection(*with_each_word)}


def _keys_in_file_name(name: str) -> set[str]:
    """In a name whose punctuation is gone, "ATTACHMENT J 1" was "Attachment J-1"."""
    hyphenated = re.sub(r"\b([A-Z]) (?=\d\b)", r"\1-", name)
    return {_key(label[0]) for label in _LABEL.finditer(hyphenated)}


def scope_is_missing(files: Sequence[tuple[str, Asks]]) -> bool:
    """Say whether no file describes the work. `missing_attachments` may name the one that does."""
    return not any(asks.has_scope for _, asks in files)


def _key(text: str) -> str:
    label = _LABEL.search(text)
    if not label:
        return fold(text)
    identifier = re.sub(r"\W|(?<!\d)0+(?=\d)", "", label["id"].lower())
    return f"{label['kind'].lower()[:5]} {ROMAN.get(identifier, identifier)}"


def _order(label: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(2), label)


def _title_words(title: str) -> set[str]:
    words = " ".join(_SHORT_NAMES.get(word, word) for word in WORD.findall(fold(title)))
    return {word for word in words.split() if word.isalpha()} - {"of", "and", "the", "for", "rfp", "rfq"}
