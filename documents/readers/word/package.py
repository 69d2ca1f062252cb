"""The XML parts of a Word file."""

import posixpath
import zipfile
from typing import TypeAlias

from lxml import etree

from .. import limits
from ..archives import DAMAGED
from ..blocks import UnreadableError

Element: TypeAlias = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
OFF = ("0", "false", "off")


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        main = next((name for _, kind, name in self._links("") if kind == "officeDocument"), "word/document.xml")
        document = self._part(main)
        if document is None or document.tag != W + "document":
            raise UnreadableError(DAMAGED)
        self.document = document
        self.links = self._links(main)

    def by_kind(self, kind: str) -> Element:
        """The part holding the styles, numbering or notes; empty if the file has none."""
        part = next((self._part(name) for _, its_kind, name in self.links if its_kind == kind), None)
        return etree.Element("missing") if part is None else part

    def by_id(self, link: str) -> Element | None:
        return next((self._part(name) for its_id, _, name in self.links if its_id == link), None)

    def _links(self, source: str) -> list[tuple[str, str, str]]:
        folder, name = posixpath.split(source)
        links = self._part(posixpath.join(folder, "_rels", f"{name}.rels"))
        return [
            (
                link.get("Id", ""),
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in ([] if links is None else links)
        ]

    def _part(self, name: str) -> Element | None:
        if name not in self.archive.NameToInfo:
            return None
        with self.archive.open(name) as file:
            markup = file.read(limits.MAX_XML_BYTES)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(markup.replace(STRICT, W[1:-1].encode()), parser)
        except etree.XMLSyntaxError as error:
            raise UnreadableError(DAMAGED) from error


def value(parent: Element | None, name: str, attribute: str = "val") -> str | None:
    """An attribute of a child; "" if the child lacks it, and None if there is no such child."""
    child = None if parent is None else next(parent.iterchildren(W + name), None)
    return None if child is None else child.get(W + attribute, "")


def integer(text: str | None, default: int = 0) -> int:
    return int(text) if text and len(text) < 10 and text.removeprefix("-").isdecimal() else default
