"""Plain text and Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from . import limits
from .blocks import Kind, UnreadableError
from .drafts import Draft, tidy
from .encoding import decode
from .labels import BULLET, FIELD, ends_sentence, has_leader, number_of, strip_bullet
from .markup import TOO_DEEP, html_drafts
from .tables import Cell, Row, table_drafts

UNDERLINE = re.compile(r"={3,}|-{3,}")
BLOCK_END = re.compile(r"</(?:p|div|li|tr|h\d)>|<br ?/?>", re.IGNORECASE)
DEEPEST = 50
NARROWEST_WRAP = 55  # characters


def _decode(path: Path) -> str:
    if path.stat().st_size > limits.MAX_TEXT_BYTES:
        raise UnreadableError(f"The text is larger than {limits.MAX_TEXT_BYTES // limits.MEGABYTE} MB. Split it.")
    if (text := decode(path.read_bytes())) is None or "\0" in text:
        raise UnreadableError("The file is not text, or its encoding is unusual. Save it as UTF-8.")
    return text.replace("\xa0", " ")


def read_text(path: Path) -> list[Draft]:
    lines = [line.rstrip() for line in _decode(path).splitlines()]
    drafts = []
    for filled, group in groupby(lines, bool):
        stanza = list(group)
        if filled and len(stanza) > 1 and UNDERLINE.fullmatch(stanza[1]) and len(stanza[0]) < 100:
            drafts.append(Draft(tidy(stanza[0]), Kind.HEADING, level=1 if "=" in stanza[1] else 2))
            stanza = stanza[2:]
        drafts += [_typed(text) for text in _unwrap(stanza) if filled]
    return drafts


def _typed(line: str) -> Draft:
    text, bullet = strip_bullet(line.lstrip())
    return Draft(tidy(re.sub(" {4,}", "\t", text)), bullet=bullet, indent=6 * (len(line) - len(line.lstrip())))


def _unwrap(lines: list[str]) -> list[str]:
    """Join the lines that were broken only because they were full."""
    width = max([NARROWEST_WRAP, *map(len, lines)])
    paragraphs: list[list[str]] = []
    for index, line in enumerate(lines):
        if index and _continues(lines[index - 1], line.strip(), width):
            paragraphs[-1].append(line.strip())
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _continues(before: str, line: str, width: int) -> bool:
    if not line or BULLET.match(line) or has_leader(before) or "\t" in before.strip():
        return False
    full = len(before) + len(line.split()[0]) + 1 > width * 0.85
    if number_of(line):
        return full and before[-1:].isalpha() and not number_of(before.strip()) and not before.endswith(("and", "or"))
    if (field := FIELD.match(line)) and len(field[0].split()) <= 5 and (line[0].isupper() or FIELD.match(before)):
        return False
    if line[0].islower() and not ends_sentence(before):
        return full or "@" not in line
    return full and (width <= 130 or not ends_sentence(before)) and not re.search(r"\S {4}", before)


def read_markdown(path: Path) -> list[Draft]:
    source = _decode(path)
    # Front matter would otherwise be read as a rule and a heading.
    source = re.sub(r"\A---\r?\n((?:\w[^\n]*\n){1,50})---", r"\1", source)
    tokens = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"]).parse(source)
    # The parser drops whatever lies deeper than its limit.
    if any(part.level >= DEEPEST - 1 for token in tokens for part in (token, *(token.children or ()))):
        raise UnreadableError(TOO_DEEP)
    return list(_blocks(SyntaxTreeNode(tokens), 0))


def _blocks(parent: SyntaxTreeNode, depth: int) -> Iterator[Draft]:
    for node in parent.children:
        if node.type == "heading":
            yield Draft(tidy(_inline(node)[0]), Kind.HEADING, level=int(node.tag[1]))
        elif node.type == "paragraph":
            yield from _paragraphs(node, depth)
        elif node.type == "table":
            yield from table_drafts(
                [_row(row, part.type == "thead") for part in node.children for row in part.children]
            )
        elif node.type in ("bullet_list", "ordered_list"):
            yield from _items(node, depth + 1)
        elif node.type in ("fence", "code_block"):
            yield from map(_typed, _unwrap(node.content.splitlines()))
        elif node.type == "html_block":
            yield from html_drafts(node.content)
        else:
            yield from _blocks(node, depth)


def _items(node: SyntaxTreeNode, depth: int) -> Iterator[Draft]:
    for count, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        drafts = list(_blocks(item, depth))
        if drafts and node.type == "ordered_list":
            drafts[0].text = f"{count}{item.markup} {drafts[0].text}"
        elif drafts:
            drafts[0].bullet = True
        yield from drafts


def _paragraphs(node: SyntaxTreeNode, depth: int) -> Iterator[Draft]:
    text, bold = _inline(node)
    for part in text.split("\r"):
        for paragraph in _unwrap(part.split("\n")):
            draft = _typed(paragraph)
            draft.bold, draft.indent = draft.text in bold, 18 * depth
            yield draft


def _row(node: SyntaxTreeNode, is_header: bool) -> Row:
    texts = [tidy(_inline(cell)[0]) for cell in node.children]
    return Row([Cell([Draft(text)] if text else [], i, i + 1) for i, text in enumerate(texts)], is_header)


def _inline(node: SyntaxTreeNode) -> tuple[str, set[str]]:
    """The text, with a carriage return for each forced break, and its bold stretches."""
    parts: list[str] = []
    bold, start, struck = set(), 0, False
    inline = node.children[0].token if node.children else None
    for token in (inline and inline.children) or []:
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif token.type == "strong_open":
            start = len(parts)
        elif token.type == "strong_close":
            bold.add(tidy("".join(parts[start:])))
        elif not struck:
            parts.append(_token_text(token))
    return "".join(parts), bold


def _token_text(token: Token) -> str:
    if token.type == "hardbreak" or (token.type == "html_inline" and BLOCK_END.match(token.content)):
        return "\r"
    if token.type == "softbreak":
        return "\n"
    return token.content if token.type in ("text", "code_inline") else ""
