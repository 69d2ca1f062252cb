"""Where one paragraph ends and the next begins."""

import re
from collections import Counter
from itertools import groupby, pairwise

from ..blocks import Kind
from ..drafts import Draft, tidy
from ..labels import FIELD, ends_sentence, has_leader, strip_bullet
from .lines import Line, body_size
from .model import Page, bounds, rows_of
from .words import HYPHEN

LIST_END = re.compile(r"[;,.] (?:and|or|and/or|et|ou)$")
OPEN_END = re.compile(r"(?:,|&|\b(?:the|of|and|or|to|a|an|in|for|with|by|on|at|as|that|under|from|de|des|la|le|et))$")
LOWER_WORD = re.compile(r"[(“\"]?[^\W\d_][\w’'/-]*[^\w\s]{0,3}(?:\s|$)|[ei]\.[ge]\.")  # not an address
CITATION = re.compile(r"(?:\w\)|\b(?:in|of|paragraph) )\(\w{1,3}\)$")  # "(a)(1)", cut at the end of a line
SPACE = 0.3  # of the type size


class Typesetting:
    """A document's habits, by which its line breaks are judged."""

    def __init__(self, pages: list[Page]) -> None:
        self.size = body_size(pages)
        self.words: Counter[str] = Counter()
        pitches: dict[float, Counter[float]] = {}
        wraps: Counter[bool] = Counter()
        ends: Counter[bool] = Counter()
        for page in pages:
            self.words.update(" ".join(span.text for span in page.spans).lower().replace(",", " ").split())
            for above, below in pairwise(rows_of(page.spans)):
                a, b = above[-1], below[0]
                if b.text[:1].islower() and a.size == b.size and len(a.text) > 30 and b.text[1:2].isalpha():
                    wraps[a.spaced] += 1
                    pitches.setdefault(a.size, Counter())[round((b.baseline - a.baseline) / a.size, 2)] += 1
                elif a.text.endswith(".") and a.right < 0.7 * page.width:
                    ends[a.spaced] += 1
        # Some programs keep the space at which they wrap a line, and so tell a wrap from a paragraph's end.
        self.marks_wraps = wraps[True] > 2 * wraps[False] + 5 and ends[False] > ends[True]
        self.pitches = {size: counts.most_common(1)[0][0] for size, counts in pitches.items() if counts.total() > 1}

    def paragraphs(self, lines: list[Line]) -> list[list[Line]]:
        found: list[list[Line]] = []
        for line in lines:
            if found and self._goes_on(found[-1], line):
                found[-1].append(line)
            else:
                found.append([line])
        return found

    def _goes_on(self, paragraph: list[Line], b: Line) -> bool:
        a = paragraph[-1]
        if _must_break(paragraph, b):
            return False
        pitch = (b.baseline - a.baseline) / max(a.size, b.size)
        surely = (_starts_lower(b) or a.text.endswith(HYPHEN)) and _is_full(a, b) and not ends_sentence(a.text)
        if a.tag.paragraph and b.tag.paragraph and pitch < 2.6:
            if a.tag == b.tag:
                return _is_full(a, b, 4) or self._wraps_early(paragraph, b)
            long_title = a.bold and b.bold and _is_full(a, b) and _is_long(a)
            # Converters may tag every line as a paragraph, so a break in the middle of a sentence is not believed.
            if ends_sentence(a.text) or not (_starts_lower(b) or (_is_prose(a) and _is_full(a, b)) or long_title):
                return False
        if pitch > self._widest_pitch(paragraph):
            return surely and pitch < 2.7 and a.size == b.size
        if not _is_aligned(paragraph, b):
            return _is_mid_sentence(a, b) and _is_full(a, b)
        if _is_mid_sentence(a, b):
            return _is_full(a, b, 3) or (_is_long(a) and not b.numbered)
        if _changes_role(paragraph, b) or self._is_ended(a):
            return False
        if a.text.endswith(":") and not self.marks_wraps and len(b.text.split()) == 1:
            return False  # an address on a line of its own
        return _is_full(a, b) or self._wraps_early(paragraph, b)

    def _wraps_early(self, paragraph: list[Line], b: Line) -> bool:
        """Whether the paragraph seems to have a right margin of its own, at which its last line is full."""
        a = paragraph[-1]
        if not _is_long(a) or "\t" in a.text[12:]:
            return False
        if _starts_lower(b):
            return True
        margin = max(line.right for line in (*paragraph[-8:], b))
        if margin - a.right > b.first_word + SPACE * a.size:
            return False
        wide = a.right - a.start > 0.75 * (a.margin - a.start)
        if ends_sentence(a.text):
            return (wide and self.marks_wraps and a.spaced) or (len(paragraph) > 2 and a.margin - margin > a.size)
        hangs = (a.bullet or a.numbered) and 3 < b.left - a.left < 3 * a.size and not a.bold
        return hangs or len(paragraph) > 1 or (wide and not a.bold and (a.spaced or (_is_prose(a) and _is_prose(b))))

    def _widest_pitch(self, paragraph: list[Line]) -> float:
        a = paragraph[-1]
        slack = 0.35 if a.page and a.page.scanned else 0.16
        if len(paragraph) > 1:
            return (a.baseline - paragraph[-2].baseline) / a.size + slack
        return max(self.pitches.get(a.size, self.pitches.get(self.size, 1.35)), 1.2) + slack

    def carries_over(self, paragraph: list[Line], b: Line) -> bool:
        """Whether a paragraph goes on in the next column or on the next page, where no gap can tell."""
        a = paragraph[-1]
        if _must_break(paragraph, b) or "\t" in b.text:
            return False
        if _starts_lower(b):
            return _is_full(a, b, 3) or (not ends_sentence(a.text) and _is_long(a))
        if not _is_full(a, b) or a.right - a.left < 12 * a.size or _changes_role(paragraph, b):
            return False
        shift = 0.0 if a.page is not b.page and abs(a.start - b.start) < 100 else b.start - a.start
        if len(paragraph) > 1 and abs(b.left - shift - a.left) > a.size:
            return False
        is_justified = len(paragraph) > 1 and abs(a.right - paragraph[-2].right) < 0.5
        if self._is_ended(a):
            return False
        return not ends_sentence(a.text) or is_justified or (self.marks_wraps and a.spaced)

    def _is_ended(self, line: Line) -> bool:
        """Whether a line lacks the space that a wrap would have left, though there was room for it."""
        return (
            self.marks_wraps
            and not line.spaced
            and line.margin - line.right > line.size
            and line.text[-1] not in "-/–—" + HYPHEN
        )

    def draft(self, lines: list[Line]) -> Draft:
        parts = [lines[0].text]
        for line in lines[1:]:
            parts[-1] = self._line_end(parts[-1], line.text)
            parts.append(line.text)
        text, bullet = strip_bullet("".join(parts).replace(HYPHEN, "-"))
        first = lines[0]
        boxes = tuple(page.box(bounds(list(part))) for (page, _), part in groupby(lines, _column) if page)
        is_heading = (
            first.tag.level
            and len(text) < 200
            and not (
                len(text) > 70 and (ends_sentence(text) or (len(lines) > 1 and _is_prose(first) and not first.numbered))
            )
        )
        return Draft(
            tidy(text),
            Kind.HEADING if is_heading else None,
            level=first.tag.level if is_heading else 0,
            size=max(lines, key=lambda line: len(line.text)).size / self.size,
            bold=all(line.bold for line in lines),
            coloured=all(line.coloured for line in lines),
            bullet=bullet,
            indent=first.left,
            page=boxes[0][0],
            boxes=boxes,
        )

    def _line_end(self, text: str, following: str) -> str:
        """End a line so that the next can follow. A hyphen stays unless it only divides a word."""
        if text[-1] not in (HYPHEN, "-", "‐") or not text[-2:-1].isalnum():
            return text + " "
        head, tail = text[:-1].rpartition(" ")[2].lower(), following.partition(" ")[0].rstrip(".,;:)").lower()
        if tail in ("and", "or"):
            return text + " "
        if self.words[head + tail] > self.words[f"{head}-{tail}"]:
            return text[:-1]
        is_compound = self.words[f"{head}-{tail}"] or (self.words[head] and len(head) > 3) or "-" in head + tail
        return text[:-1] if following[0].islower() and head.isalpha() and not is_compound else text


def _column(line: Line) -> tuple[Page | None, float]:
    return line.page, line.start


def _must_break(paragraph: list[Line], b: Line) -> bool:
    a = paragraph[-1]
    tolerance = 0.35 if a.page and a.page.scanned else 0.12
    if has_leader(a.text) or abs(a.size - b.size) > (0.35 if _is_mid_sentence(a, b) else tolerance) * a.size:
        return True
    if a.page is b.page and a.start == b.start and abs(a.baseline - b.baseline) < 0.5 * a.size:
        return True
    if b.bullet:
        is_dash = b.text[0] in "-–—" and not b.hanging and not paragraph[0].text.startswith(b.text[0])
        return not (is_dash and _is_full(a, b) and not ends_sentence(a.text))
    if b.numbered and not (a.tag.paragraph and a.tag == b.tag) and not CITATION.search(a.text[-12:]):
        outdented = b.left < a.left - 3 and len(paragraph) > 1
        closed = ends_sentence(a.text) or LIST_END.search(a.text[-10:])
        beside = paragraph[0].numbered and abs(paragraph[0].left - b.left) < 3 and not OPEN_END.search(a.text[-8:])
        if b.hanging or closed or outdented or not _is_full(a, b) or (beside and len(paragraph) == 1):
            return True
    # A line that ends in something set flush right, such as dates, is complete.
    return "\t" in a.text[12:] and len(a.text.rpartition("\t")[2]) < 40 and not _starts_lower(b)


def _is_full(a: Line, b: Line, slack: float = 0.0) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    room = a.margin - a.right
    if _is_centred(a, b):
        room += a.left - a.start
    return room < b.first_word + (SPACE + 0.2 + slack) * a.size or a.text.endswith(HYPHEN)


def _is_centred(a: Line, b: Line) -> bool:
    return abs(a.left + a.right - b.left - b.right) < 4 and abs(a.left - b.left) > 3


def _is_long(line: Line) -> bool:
    return line.right - line.left > 15 * line.size


def _is_prose(line: Line) -> bool:
    return 3 * sum(word.islower() for word in line.text.split()) > line.text.count(" ") + 1


def _starts_lower(line: Line) -> bool:
    start = line.text.lstrip('(“"')[:2]
    return start[:1].islower() and start.islower() and not line.numbered and bool(LOWER_WORD.match(line.text))


def _is_mid_sentence(a: Line, b: Line) -> bool:
    if _starts_lower(b):
        return not a.text.endswith(":") or _is_full(a, b)
    return bool(OPEN_END.search(a.text[-8:])) and not LIST_END.search(a.text[-10:])


def _is_aligned(paragraph: list[Line], b: Line) -> bool:
    a = paragraph[-1]
    if abs(a.left - b.left) < 0.6 * a.size or _is_centred(a, b):
        return True
    if len(paragraph) > 1:
        return False
    if a.bullet and b.left < a.left:
        return not ends_sentence(a.text) and a.left - b.left > 3 * a.size
    return abs(a.left - b.left) < 12 * a.size or abs(a.hanging - b.left) < 3


def _changes_role(paragraph: list[Line], b: Line) -> bool:
    """A bold heading that happens to fill its line, or a new run-in heading or field after a full one."""
    a = paragraph[-1]
    if a.bold and not b.starts_bold and paragraph[0].bold:
        return True
    closed = ends_sentence(a.text) or (bool(FIELD.match(paragraph[0].text)) and len(paragraph) == 1)
    if b.starts_bold and not a.bold and closed and (b.bold or paragraph[0].starts_bold):
        return True
    return closed and bool(FIELD.match(b.text) and FIELD.match(paragraph[0].text))
