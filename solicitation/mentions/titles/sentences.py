"""Titles in running text. They are judged by who does what with them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from solicitation.document import RfpText
from solicitation.mentions.titles.candidates import (
    AGAINST,
    ASIDE,
    FOR,
    Candidate,
    Title,
    as_party,
    plain_words,
    setting_cues,
    subject_cues,
    wordings,
)
from solicitation.mentions.titles.spelling import is_count, is_determiner, is_vague, qualifies_next_word, titles_in
from solicitation.model.mentions import REACH, flags, steps
from solicitation.numerals import NUMBER
from solicitation.text import WORD, Sentence, overlaps, phrases
from solicitation.types import Span
from solicitation.years import min_years

_BEFORE, _AFTER = wordings("before"), wordings("after")
_FORMER_JOB = phrases(r"(exp[eé]rience|years|worked|served|projects|ans)( \S+){0,3} (as|en tant que|comme)$")
_BETWEEN_TITLES = re.compile(
    rf"""[ ,;]* (?: (?:and|or|et|ou)\b[\w'/ -]{{0,24}} | (?:the|\w\w?|{NUMBER})\  )?  # ", and a qualified "
    | .* (?:,|\band|\bet)\ (?:an?|one|une?|two|deux)\                                 # " with a degree, and one "
    """,
    re.VERBOSE,
)
_ACTS = {"before:supplied", "before:sought", "before:in_team"}  # their meaning depends on who acts
_ASKED = {
    "before:sought",
    "before:in_team",
    "before:documented",
    "before:suppliers",
    "after:qualified",
    "after:suppliers",
    "years",
    "proposed",
}
_SOMEONE_ELSES = {"before:buyers", "before:answered_to", "before:served", "after:decides", "after:buyers"}
_IN_PASSING = {"before:as_what", "before:example", "compound"}


def in_sentence(rfp: RfpText, sentence: Sentence, taken: Sequence[Span], french: bool) -> Iterator[Candidate]:
    """Yield a sentence's titles, but for those `taken` as the openings of its block."""
    index = sentence.block
    text, folded = rfp.texts[index], rfp.folded[index]
    found = titles_in(text, (sentence.start, sentence.end), french)
    spans = [span for span in found if not overlaps(span, taken) and not _is_the_supplier(rfp, folded[slice(*span)])]
    for series in _series(folded, spans):
        before = plain_words(rfp, folded[sentence.start : series[0][0]][-REACH:])
        if _FORMER_JOB.search(" ".join(before)):
            continue
        shared = {
            *_cues_before(before),
            *_cues_after(rfp, folded[series[-1][1] : sentence.end]),
            *setting_cues("sentence", sentence.folded[: 2 * REACH]),
            *setting_cues("introduced", rfp.lead_in(index)),
            *steps("series", len(series), (2, 3)),
            *flags(prose=True, in_described=taken),
        }
        for start, end in series:
            cues = shared | _cues_after(rfp, folded[end : sentence.end]) | _form_cues(rfp, sentence, (start, end))
            title = Title(text[start:end], opens=False, listing=(index, series[0]))
            yield Candidate(title, index, (start, end), cues | _summing_up(cues))


def _is_the_supplier(rfp: RfpText, title: str) -> bool:
    return is_vague(title) and as_party(rfp, title) == "supplier"


def _series(folded: str, spans: Sequence[Span]) -> list[list[Span]]:
    """Gather the titles that share the words before and after them: "a tester, a trainer and two developers"."""
    found: list[list[Span]] = []
    reached = 0
    for start, end in spans:
        if not found or not _BETWEEN_TITLES.fullmatch(ASIDE.sub("", folded[reached:start])):
            found.append([])
        found[-1].append((start, end))
        reached = end
    return found


def _cues_before(words: list[str]) -> set[str]:
    nearest, subjects = " ".join(words)[-100:], subject_cues(words)
    ties = {f"before:{name}" for name, pattern in _BEFORE.items() if pattern.search(nearest)}
    return ties | subjects | {f"{act} {subject}" for act in ties & _ACTS for subject in subjects}


def _cues_after(rfp: RfpText, folded: str) -> set[str]:
    nearest = " ".join(as_party(rfp, word) for word in WORD.findall(ASIDE.sub("", folded[:140])))
    return {f"after:{name}" for name, pattern in _AFTER.items() if pattern.match(nearest)}


def _form_cues(rfp: RfpText, sentence: Sentence, span: Span) -> set[str]:
    """The article before a title, and what follows it at once."""
    start, end = span
    index = sentence.block
    before = WORD.findall(rfp.folded[index][max(sentence.start, start - 50) : start])
    determiners = set(takewhile(is_determiner, reversed(before)))
    rest = rfp.texts[index][end : sentence.end][:REACH]
    return flags(
        one=determiners & {"a", "an"} or any(map(is_count, determiners)),
        the=determiners & {"the", "le", "la", "l"},
        proposed=determiners & {"proposed", "dedicated", "experienced"},
        runs_on=qualifies_next_word(rest),
        compound=qualifies_next_word(rest) and rest[1].isupper(),
        possessive=rfp.folded[index].startswith("'s", end),
        years=min_years(rfp.folded[index][end : end + len(rest)]),
    )


def _summing_up(cues: set[str]) -> set[str]:
    """To "provide a manager" asks for one, unless the buyer does it. To "provide the manager with" does not."""
    by_buyer = "by buyer" in cues
    is_supplied = "before:supplied" in cues and not by_buyer and "the" not in cues
    is_named = "after:named" in cues and not by_buyer
    is_served = {"before:supplied", "the", "after:with"} <= cues
    is_someone_elses = bool(cues & _SOMEONE_ELSES) or is_served or ("before:supplied" in cues and by_buyer)
    is_asked = (is_supplied or is_named or bool(cues & _ASKED)) and not is_someone_elses and not cues & _IN_PASSING
    return flags(silent=not is_asked, supplied=is_supplied, **{FOR: is_asked, AGAINST: is_someone_elses})
