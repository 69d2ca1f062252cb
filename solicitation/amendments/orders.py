"""Whether a sentence orders a change, and which: its verb, the words that it quotes and what it introduces."""

import re
from dataclasses import dataclass
from enum import StrEnum

from solicitation.amendments.clauses import REFERENCE
from solicitation.amendments.lines import excerpt
from solicitation.text import Sentence, phrases
from solicitation.types import Excerpt


class Action(StrEnum):
    DELETE = "delete"
    REPLACE = "replace"
    UNCLEAR = "unclear"  # it changes a clause, in a way that only a person can follow


IS = r"""(is | are | has been | have been | (shall|will|should)( also)? be | stands? | est | sont | a été)
    ( (hereby|now|therefore|to be|also))*"""
DELETED = r"""deleted | removed | withdrawn | struck | stricken | rescinded | cancell?ed | omitted | dropped
    | eliminated | revoked | waived | void | supprimée?s? | retirée?s? | annulée?s? | abrogée?s?"""
_REPLACED = r"replaced | superseded | substituted | restated | remplacée?s?"
_CHANGED = r"""amended | revised | changed | modified | corrected | updated | reworded | reduced | increased | lowered
    | raised | modifiée?s? | rectifiée?s? | corrigée?s?"""
PUT_OFF = r"(postponed|suspended|extended|on hold) (indefinitely|until further notice)"
_COMMAND = r"^\W*(to |please )?|(?<=[,:;-] )|(?<=by )|(?<=and )|(?<=is to )|(?<=amendment )|(?<=addendum )"

_DELETES = phrases(
    rf"""{IS} ({DELETED}) | no longer (appl(y|ies)|required|applicable) | (?<=[:|-] )({DELETED})(?=\W*$| in its)
    | ((?<=[\d)] )|(?<=\d\. )|(?<=\[))({DELETED}|reserved|not used|intentionally (left )?(blank|omitted))(?=\W*$)
    | ({_COMMAND})(?P<command>delet(e|es|ing)|remov(e|es|ing)|strik(e|es|ing)|omit|withdraws?|disregard|supprimer)"""
)
_REPLACES = phrases(
    rf"""({IS}|and|et) ({_REPLACED}) | ({_CHANGED})( in its entirety)?( and)? to (now )?(read|state)
    | (shall|should|will|may|must|now|is to)( now)?( be)? reads? | read(?= ") | annule et remplace
    | (?<!\w)(?P<command>({_COMMAND})(replac(e|es|ing)|substitut(e|es|ing)|supersedes|remplacer))
    | and insert(ing)?"""
)
_CHANGES = phrases(
    rf"""{IS} ({_CHANGED}|{PUT_OFF})
    | ({_COMMAND})(?P<command>amend(s|ing)?|revis(e|es|ing)|chang(e|es|ing)|modif(y|ies)|corrects?|updates?|modifier)"""
)
_VERBS = {Action.REPLACE: _REPLACES, Action.DELETE: _DELETES, Action.UNCLEAR: _CHANGES}  # the first that a sentence has
_DENIED = phrases(
    r"not | never | no(?! longer|\.) | if | unless | whether | ne | pas | (request|suggest|propose|ask) that"
)
_SUPPOSED = phrases(r"if | unless | whether | when | once | that")
_TAKES_BACK = phrases(
    r"""(as|than) (originally|previously|first) (stated|specified|required|published) | misstated | in error
    | (rather than|instead of) (the )?(\S+ ){1,3}(stated|specified) | (approved|granted) (a |the )?waiver
    | ha(s|ve)( \w+ly| now)? (dropped|waived|removed|deleted|lowered|reduced|raised|relaxed) | (is|are|been) relaxed
    | (please|should) (disregard|ignore) | no longer (needs?|has to|have to|requires?)"""
)
_INTRODUCES = re.compile(r":\s*|\b(?:as follows|the following|comme suit|as under|as below)\b[^:]{0,40}?[.:]\s*")
_INTRODUCES_QUOTE = re.compile(r'\b(?:with|by|reads?|read as|state|par),? (?=")')
_QUOTED = re.compile(r'" ?([^"]{1,2000}?) ?"|(?<!\w)\'([^\']{1,300})\'(?!\w)')
_NEW_BEFORE_OLD = phrases(r"in (place|lieu) of | instead of | rather than | for | au lieu de | from")


@dataclass(frozen=True, slots=True)
class Order:
    """A sentence that orders a change."""

    action: Action
    is_command: bool  # "Delete 3.2", and not "3.2 is deleted"
    head: str  # its own words, folded, with blanks for those that it quotes
    quoted: list[Excerpt]  # the old words, then any new ones
    introduces: int  # where the text that it introduces begins, or 0


def order_in(line: Sentence) -> Order | None:
    """A question or a denial orders nothing."""
    unquoted = _QUOTED.sub(lambda quoted: quoted[0][0].ljust(len(quoted[0])), line.folded)
    verbs = [(action, verb) for action, pattern in _VERBS.items() if (verb := pattern.search(unquoted))]
    first = min((verb.start() for _, verb in verbs), default=None)
    if first is None or line.folded.endswith("?") or _DENIED.search(unquoted, max(0, first - 40), first):
        return None
    introduction = _INTRODUCES.search(unquoted, first)
    if unquoted.count('"') == 1:
        introduction = _INTRODUCES_QUOTE.search(unquoted, first) or introduction
    head = unquoted[: introduction.end()] if introduction else unquoted
    action, verb = next((action, verb) for action, verb in verbs if verb.start() < len(head))
    introduces = introduction.end() if introduction else 0
    return Order(action, bool(verb["command"]), head, _quoted_words(line, len(head)), introduces)


def takes_something_back(line: Sentence) -> bool:
    """In words that order nothing: "The correct figure is five, and not ten as originally stated"."""
    found = _TAKES_BACK.search(line.folded)
    return bool(found and not line.folded.endswith("?") and not _SUPPOSED.search(line.folded, 0, found.start()))


def _quoted_words(line: Sentence, end: int) -> list[Excerpt]:
    quotes = [quoted for quoted in _QUOTED.finditer(line.folded, 0, end) if not _is_title(quoted)]
    if len(quotes) == 2 and _NEW_BEFORE_OLD.search(line.folded, quotes[0].end(), quotes[1].start()):
        quotes.reverse()
    return [excerpt(line, *quoted.span()) for quoted in quotes]


def _is_title(quoted: re.Match[str]) -> bool:
    """Whether quoted words follow a clause's number, as in: Section 3.2, "Support", is deleted."""
    before = re.sub(r"[ ,(-]*(?:(?:en)?titled )?$", "", quoted.string[: quoted.start()])
    follows_number = any(reference.end() == len(before) for reference in REFERENCE.finditer(before))
    return follows_number and not before.startswith("in ")
