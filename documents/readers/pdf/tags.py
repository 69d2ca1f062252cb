"""Paragraphs and headings as a tagged PDF states them."""

import ctypes
from itertools import count
from typing import Any

import pypdfium2.raw as pdfium

Tags = dict[int, tuple[int, int]]  # by marked-content id: the paragraph's serial number, and its heading level or 0
HEADINGS = {f"H{level}": level for level in range(1, 7)}
PARAGRAPHS = {"P", "H", "LI", "TD", "TH", "TOCI", "Caption", "Title", *HEADINGS}
MOST_ELEMENTS = 20_000


def read_tags(page: Any) -> Tags:
    tree = pdfium.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    tags: Tags = {}
    name = (ctypes.c_char * 64)()
    roots = range(pdfium.FPDF_StructTree_CountChildren(tree))
    stack = [(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), (0, 0)) for index in roots]
    for serial in count(1):
        if not stack or serial > MOST_ELEMENTS:
            break
        element, tag = stack.pop()
        if not element:
            continue
        length = pdfium.FPDF_StructElement_GetType(element, name, len(name))
        role = name.raw[: max(length - 2, 0)].decode("utf-16-le", "replace")
        if role in PARAGRAPHS:
            tag = serial, HEADINGS.get(role, 0)
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
                stack.append((child, tag))
            elif (content := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                tags[content] = tag
    pdfium.FPDF_StructTree_Close(tree)
    return tags
