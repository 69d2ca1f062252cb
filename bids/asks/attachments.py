"""The attachments that a file refers to, those that it is or holds, and those that a bid therefore lacks."""

import re
from collections.abc import Iterator, Sequence

from bids.asks.document import Document
from bids.asks.text import LABEL, WORD, fold, phrases, word_set
from bids.asks.types import Asks, Missing, Reference
from bids.asks.zones import CLAUSE_NUMBER, SCOPE_NAMES, Zone, is_title
from documents.readers.blocks import Kind

COVER = 12  # blocks in which a file says what it is

_KINDS = "attachment appendix annex annexure annexe exhibit schedule enclosure"
_LABEL = re.compile(
    rf"""\b(?P<kind>(?i:{"|".join(_KINDS.split())}))\ (?:No\.\ ?|\#\ ?|n°\ ?)?["“]?
    (?P<id>[A-Z][.-]?\d{{1,2}}|[IVX]{{1,4}}|[A-Z]|\d{{1,2}})(?![\w/]|\.\d)["”]?""",
    re.VERBOSE,
)
_TITLE = re.compile(
    r"""(?:\ ?[-–—:,(]{1,2}\ ?|\ )(?:entitled\ )?["“]?
    (?P<title>[A-Z][\w/&'’.-]+(?:\ (?:(?:of|and|for|to|the|&|[-–])\ ){0,2}[A-Z\d][\w/&'’-]*(?:\.\d)?){0,11})""",
    re.VERBOSE,
)
_NAMED_FILE = re.compile(
    r"(?:attached|separate|accompanying|enclosed)\b[^.\"“]{0,60}(?:entitled|titled|named|called),? [\"“]([^\"”]{4,80})[\"”]"
)
_HOLDS_SCOPE = phrases(
    rf"{SCOPE_NAMES} | sow | pws | soo | specifications? | services list | list of (services|capabilities)"
)
_OF_ANOTHER_TEXT = re.compile(
    r"(?:\bFAR|DFARS|CFR|Circular|OMB|Directive|Instruction|Manual|GSA|Supply|IT|Form)\b[^.]{0,14}$"
)
_TO_ANOTHER_TEXT = re.compile(
    r"[^.]{0,30}?\b(?:of|to) (?:the )?(?:[A-Z]+ )?(?:OMB|Policy|Directive|Circular|\w+ Act|\d+ CFR)"
)
_AMENDS = phrases(
    r"""amendment of solicitation | (amendment|addendum|corrigendum|modification|amd) ?(no\.? ?|number |#)?0*\d{1,3}
    | purpose of this (amendment|addendum) | ^(amendment|addendum|corrigendum|avenant|rectificatif)$ | avis rectificatif"""
)
_ROMAN = {numeral: str(n) for n, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"), 1)}
_SHORT_NAMES = {"sow": "statement of work", "soo": "statement of objectives", "pws": "performance work statement"}


def find_references(document: Document) -> list[Reference]:
    """Return each attachment once, where it is first given a title."""
    references: dict[str, Reference] = {}
    for reference in _references(document):
        known = references.get(key := _key(reference.label))
        if not known or (bool(reference.title), reference.holds_scope) > (bool(known.title), known.holds_scope):
            references[key] = reference
    return list(references.values())


def _references(document: Document) -> Iterator[Reference]:
    for sentence in document.sentences_with(word_set(f"{_KINDS} entitled titled named called")):
        text, block = sentence.text, document.blocks[sentence.block]
        if any(CLAUSE_NUMBER.search(heading) for heading in block.section[-2:]):
            continue
        for named in _NAMED_FILE.finditer(text):
            if not _LABEL.search(text):
                yield Reference(named[1].strip(" ,."), "", sentence.block, bool(_HOLDS_SCOPE.search(sentence.folded)))
        for label in _LABEL.finditer(text):
            before = text[max(0, label.start() - 60) : label.start()]
            if _OF_ANOTHER_TEXT.search(before) or _TO_ANOTHER_TEXT.match(text, label.end()) or _is_no_label(label):
                continue
            titled = _TITLE.match(text, label.end())
            title = titled["title"].rstrip(".") if titled and not _LABEL.match(titled["title"]) else ""
            about = fold(title or before[-45:])
            yield Reference(
                f"{label['kind'].title()} {label['id']}", title, sentence.block, bool(_HOLDS_SCOPE.search(about))
            )


def _is_no_label(label: re.Match[str]) -> bool:
    """Tell "Schedule 70" and "schedule 2 meetings" from an attachment."""
    kind = label["kind"]
    return kind == "schedule" or (kind.lower() == "schedule" and label["id"].isdigit() and int(label["id"]) > 30)


def find_contents(document: Document) -> list[str]:
    """Return the labels and titles under which this file, or a part of it, may be referred to."""
    found = []
    for index, block in enumerate(document.blocks):
        if block.kind is Kind.CONTENTS or len(block.text) > 160:
            continue
        label = _LABEL.search(block.text)
        if label and _opens_with(block.text, label) and _starts_a_part(document, index):
            found.append(f"{label['kind'].title()} {label['id']}")
        elif index < COVER and not label and is_title(block.text):
            found.append(block.text)
    return list(dict.fromkeys(found))


def _opens_with(text: str, label: re.Match[str]) -> bool:
    return (
        len(LABEL.sub("", text[: label.start()], count=1).split()) <= 2 and "see" not in text[: label.start()].lower()
    )


def _starts_a_part(document: Document, index: int) -> bool:
    """Tell an attachment's own title from its line in a list of attachments: text follows it, not the next line."""
    block = document.blocks[index]
    if block.kind in (Kind.LIST_ITEM, Kind.TABLE_ROW) and index >= 3:
        return False
    label, length = _key(block.text), 0
    for following in document.blocks[index + 1 : index + 60]:
        other = _LABEL.search(following.text[:40])
        if other and _opens_with(following.text, other) and _key(other[0]) != label and len(following.text) < 160:
            break
        if following.kind is Kind.HEADING and block.kind is not Kind.HEADING and length and index >= COVER:
            break
        if block.section and following.section[: len(block.section)] != block.section:
            break
        length += len(following.text) if _key(following.text[:200]) != label else 0
    after_a_line = index > COVER and block.kind is not Kind.HEADING and _LABEL.match(document.blocks[index - 1].text)
    return length > 300 and not after_a_line and document.zones[index] is not Zone.ANSWERS or index < 3


def is_amendment(document: Document) -> bool:
    return any(_AMENDS.search(text[:300]) for text in document.folded[:COVER])


def missing_attachments(files: Sequence[tuple[str, Asks]]) -> list[Missing]:
    """Return what the files refer to and none of them is or holds, those that hold the scope first."""
    names = [re.sub(r"[\W_]+", " ", fold(name)) for name, _ in files]
    held = {_key(label) for _, asks in files for label in asks.contains}
    held |= {_key(found[0]) for name in names for found in _LABEL.finditer(name.upper())}
    missing: dict[str, Missing] = {}
    for file, (_, asks) in enumerate(files):
        titles = [
            _title_words(title)
            for other, (_, its) in enumerate(files)
            for title in (names[other], *its.contains)
            if other != file
        ]
        for reference in asks.references:
            wanted = _title_words(reference.title if _LABEL.match(reference.label) else reference.label)
            key = _key(reference.label)
            if key not in held and not (len(wanted) > 1 and any(wanted <= title for title in titles)):
                if key not in missing or (reference.title and not missing[key].reference.title):
                    missing[key] = Missing(file, reference)
    return sorted(missing.values(), key=lambda one: not one.reference.holds_scope)


def scope_is_missing(files: Sequence[tuple[str, Asks]]) -> bool:
    """Say whether no file describes the work. `missing_attachments` may name the one that does."""
    return not any(asks.has_scope for _, asks in files)


def _key(text: str) -> str:
    if not (label := _LABEL.search(text)):
        return fold(text)
    identifier = re.sub(r"\W|(?<!\d)0+(?=\d)", "", label["id"].lower())
    return f"{label['kind'].lower()[:5]} {_ROMAN.get(identifier, identifier)}"


def _title_words(title: str) -> set[str]:
    words = " ".join(_SHORT_NAMES.get(word, word) for word in WORD.findall(fold(title)))
    return set(words.split()) - {"of", "and", "the", "for"}
