"""Word documents, read as if all tracked changes were accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..archives import open_package
from ..blocks import Kind
from ..drafts import Draft, tidy
from ..labels import strip_bullet
from ..tables import Cell, Row, table_drafts
from .boxes import FORM, form_order
from .numbering import BULLET, Numbering
from .package import OFF, Element, Package, W, integer, value
from .styles import Format, Styles

FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
# A fallback repeats a text box for old versions of Word.
SKIPPED = {W + "del", W + "moveFrom", W + "pPr", W + "sdtPr", FALLBACK}
CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
NOTES = {W + "footnoteReference": "footnotes", W + "endnoteReference": "endnotes"}
BLOCKS = {W + "p", W + "tbl"}
LONGEST_HEADING = 200  # people give heading styles to whole paragraphs, for the numbering


def read_word(path: Path) -> list[Draft]:
    with open_package(path) as archive:
        return _Reader(Package(archive)).read()


def _find(parent: Element, tags: set[str]) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, links and other wrappers."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from _find(child, tags)


@dataclass(slots=True)
class _Content:
    """What the runs of a paragraph hold."""

    parts: list[str] = field(default_factory=list)
    sizes: Counter[int] = field(default_factory=Counter)
    bold: bool = True
    asides: list[Element] = field(default_factory=list)  # text boxes and notes


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.styles = Styles(package.by_kind("styles"))
        self.numbering = Numbering(package.by_kind("numbering"))
        self.notes = {(kind, note.get(W + "id")): note for kind in NOTES.values() for note in package.by_kind(kind)}
        self.sizes: Counter[int] = Counter()

    def read(self) -> list[Draft]:
        drafts = [*self._margin("header"), *self._blocks(self.package.document), *self._margin("footer")]
        body_size = max(self.sizes, key=self.sizes.__getitem__, default=20)
        for draft in drafts:
            draft.size = 1.0 if draft.cells else draft.size / body_size
        return drafts

    def _margin(self, kind: str) -> list[Draft]:
        """The first page's header or footer, once: it often holds a CV's name or a solicitation's number."""
        section = next(self.package.document.iter(W + "sectPr"), None)
        if section is None:
            return []
        wanted = "default" if value(section, "titlePg") in (None, *OFF) else "first"
        references = [item for item in section.iterchildren(f"{W}{kind}Reference") if item.get(W + "type") == wanted]
        links = [link for item in references[:1] for key, link in item.items() if key.endswith("}id")]
        part = self.package.by_id(links[0]) if links else None
        if part is None:
            return []
        for paragraph in list(part.iter(W + "p")):
            codes = [
                code.text or code.get(W + "instr", "") for code in paragraph.iter(W + "instrText", W + "fldSimple")
            ]
            if re.search(r"\bPAGE\b", " ".join(codes)):
                paragraph.clear()
        return self._blocks(part)

    def _blocks(self, parent: Element) -> list[Draft]:
        drafts: list[Draft] = []
        content = _Content()
        for block in _find(parent, BLOCKS):
            if block.tag == W + "tbl":
                drafts += table_drafts([self._row(row) for row in _find(block, {W + "tr"})])
                continue
            properties = block.find(W + "pPr")
            paragraph = self.styles.of_paragraph(properties)
            for run in _find(block, {W + "r", MATH_TEXT}):
                if self._follows_title(run, paragraph, content):
                    drafts += self._paragraph(paragraph | {"numId": ""}, content)
                    content = _Content()
                self._add_run(run, paragraph, content)
            if not _runs_on(properties):
                drafts += self._paragraph(paragraph, content)
                content = _Content()
        return drafts + self._paragraph({}, content)

    def _follows_title(self, run: Element, paragraph: Format, content: _Content) -> bool:
        """Whether smaller text begins after a line break, as an address does under a name in large type."""
        breaks = any(part.endswith("\n") for part in content.parts[-1:]) or value(run, "br") is not None
        if not breaks or len(content.sizes) != 1 or not run.findtext(W + "t"):
            return False
        size = integer(self.styles.of_run(run.find(W + "rPr"), paragraph).get("sz"), 20)
        return content.sizes.total() < 80 and min(content.sizes) > 1.25 * size

    def _add_run(self, run: Element, paragraph: Format, content: _Content) -> None:
        look = self.styles.of_run(run.find(W + "rPr"), paragraph)
        if look.get("vanish", "0") not in OFF:
            return
        text = (run.text or "") if run.tag == MATH_TEXT else ""
        for child in run:
            if child.tag == W + "t":
                text += (child.text or "").replace("\n", " ")
            elif child.tag in CHARACTERS:
                text += CHARACTERS[child.tag]
            elif child.tag in NOTES:
                note = self.notes.pop((NOTES[child.tag], child.get(W + "id")), None)
                content.asides += [] if note is None else [note]
            elif child.tag == W + "sym":
                text += "\uf0b7"  # a bullet at the start of a paragraph; dropped elsewhere
            elif child.tag != W + "rPr":
                content.asides += _find(child, {W + "txbxContent"})
        content.parts.append(text if look.get("caps", "0") in OFF else text.upper())
        if any(map(str.isalpha, text)):
            content.sizes[max(integer(look.get("sz"), 20), 1)] += len(text)
            content.bold &= look.get("b", "0") not in OFF

    def _paragraph(self, paragraph: Format, content: _Content) -> list[Draft]:
        label, indent = self.numbering.next_label(paragraph)
        text, bullet = strip_bullet("".join(content.parts).strip())
        text = tidy(text)
        asides = self._asides(content.asides)
        if not text:
            return asides
        self.sizes.update(content.sizes)
        is_number = any(map(str.isalnum, label))
        draft = Draft(
            f"{tidy(label)}\t{text}" if is_number else text,
            size=max(content.sizes, key=content.sizes.__getitem__, default=20),
            bold=content.bold,
            bullet=bullet or label == BULLET or (bool(label.strip()) and not is_number),
            indent=integer(paragraph.get("indent"), indent) / 20,
            number=tidy(label) if is_number else "",
        )
        level = integer(paragraph.get("outlineLvl"), 9) + 1
        if re.fullmatch(r"toc \d|table of figures", paragraph.get("name", "")):
            draft.kind = Kind.CONTENTS
        elif 0 < level < 10 and len(text) <= LONGEST_HEADING and not (text[-1] in ".;" and len(text.split()) > 10):
            draft.kind, draft.level = Kind.HEADING, level
        return [draft, *asides]

    def _asides(self, asides: list[Element]) -> list[Draft]:
        is_form = len(asides) >= FORM and all(aside.tag == W + "txbxContent" for aside in asides)
        drafts = [draft for aside in (form_order(asides) if is_form else asides) for draft in self._blocks(aside)]
        for draft in drafts if is_form else ():
            draft.kind = draft.kind or Kind.PARAGRAPH  # entries are set larger than their labels, but are no headings
        return drafts

    def _row(self, row: Element) -> Row:
        properties = row.find(W + "trPr")
        if value(properties, "del") is not None:
            return Row([])
        cells, left = [], integer(value(properties, "gridBefore"))
        for cell in _find(row, {W + "tc"}):
            right = left + max(integer(value(cell.find(W + "tcPr"), "gridSpan")), 1)
            cells.append(Cell(self._blocks(cell), left, right))
            left = right
        return Row(cells, is_header=value(properties, "tblHeader") not in (None, *OFF))


def _runs_on(properties: Element | None) -> bool:
    """Whether the paragraph's mark was deleted, which joins it to the next."""
    mark = None if properties is None else properties.find(W + "rPr")
    return value(mark, "del") is not None or value(mark, "moveFrom") is not None
