"""Which deadline some words are about. "The due date" is the closing, but "the due date of the plan" is not."""

import re
from collections.abc import Iterator

from solicitation.text import phrases, word_set
from solicitation.types import DeadlineKind

_OFFERS = r"""proposals? | quot(es?|ations?) | bids? | tenders? | offers? | responses? | submissions? | submittals?
    | applications? | statements? of qualifications | offres? | plis | candidatures | soumissions"""
_QUESTIONS = r"questions? | [ie]nquir(y|ies) | quer(y|ies) | clarifications? | q ?& ?a | renseignements"
_CALL = r"solicitation | rf[pqit] | it[tb] | ifb | tender | bid(ding)? | procurement | consultation | request for \w+"
_SENT = rf"({_OFFERS} | {_QUESTIONS})"
_NOW = r"( (now|hereby|therefore|instead|also|no longer))*"

_ABOUT_QUESTIONS = phrases(_QUESTIONS)
_ABOUT_THE_CALL = phrases(rf"{_SENT} | {_CALL} | closing")
_ANSWERS = phrases(rf"(answers?|responses?|replies|réponses?) (to|aux) (\w+ ){{0,2}}?({_QUESTIONS})")
OTHER_EVENT = phrases(
    r"""conference | meeting | visit | visite | walk-?through | interviews? | presentations? | demonstrations? | award
    | start | period of performance | validity | valid | deliver(y|ables?) | reports? | opening | ouverture | answers
    | (responses?|replies) to (\w+ )?(questions|queries) | intent"""
)
# "Proposals are now due", "the tender closes", "submit your questions by"
_SAID_IN_A_CLAUSE = phrases(
    rf"""{_SENT}( (for|to|in|under|on|about|regarding)( \S+){{1,6}}?)?( (is|are|shall|will|must|should|may|can))?{_NOW}
      ( be| to be)?{_NOW} (due(?! to| date)|(?<=be |ow )(submitted|received|accepted|sent|delivered|uploaded|made))
    | {_SENT} (devront|doivent)( désormais)? (être \w+|parvenir)
    | (({_CALL})( \S*\d\S*)?|{_OFFERS})( (is|has been|will|shall)( be)?)?{_NOW}
      [ ](extended|clos(es?|ed)|((remain|stay) )?open)
    | submit (their |your |a |written )*{_SENT}(?= (by|until|up to|no later|not later|on or before|before))
    | (time|days|weeks?|supplémentaires?)( in which)? (to|pour) (\w+ ){{1,3}}{_SENT}
    | ha(ve|s) until .{{0,50}} to (respond|(\w+ ){{1,3}}{_SENT})
    | extends? (the |this )?({_CALL})(?= (to|until|through|by|from))"""
)
# Only a "closing date" or the like is the call's by itself. A "due date" may be anything's, and a "date" mostly is.
_DEADLINE = phrases(
    rf"""(?P<own>({_SENT}|bidding|closing|close|return|receipt)( (due|closing|close|end))? (date|deadline|period)
        | (closing|close|submission|bid) time | closing | clôture | ({_OFFERS}) submission | ({_QUESTIONS}) \w+ deadline
        | (receipt|submission|remise|réception|dépôt) (of|des) (\w+ )?{_SENT})
    | due (date|time) | cut-?off( date| time)? | deadline | last (date|day) | (date|heure)s? limites? | délai
    | (?P<bare>date | time | period)(?=( and (time|date|hour))?( \w+ed| set)? (for|to) )"""
)
_FOR_WHAT = re.compile(
    r"""(?:(?:\ and\ |\ &\ |/)(?:time|date|hour))?(?:\ specified|\ set)?
    \ (?:for|of|de|pour|to(?=\ (?:submit|ask|send)|(?:\ [a-z']+){1,7}\ (?:is|has|will)\b))
    (?:\ (?!(?:is|are|has|have|will|shall|was|to|from|by|until|and\ the|est|sera)\b)[^\s,:;|]+){1,7}""",
    re.VERBOSE,
)
_COUNTED_FROM = re.compile(r"\b(?:after|before|prior to|by|until|following|from|at|on|past|beyond) the (?:\w+ ){0,2}$")
_BEFORE_ANY_DEADLINE = word_set(
    """the this a an its and that of to new revised original current final extended updated amended above previous
    extend extends change changes revise revises move moves la le l nouvelle nouveau et"""
)


def deadlines_named(folded: str) -> list[DeadlineKind]:
    """Those that the words speak of, and not those from which something else is counted."""
    words = _ANSWERS.sub("answers", folded)
    names = [*(said[0] for said in _SAID_IN_A_CLAUSE.finditer(words)), *_nouns(words)]
    kinds = (DeadlineKind.QUESTIONS if _ABOUT_QUESTIONS.search(name) else DeadlineKind.CLOSING for name in names)
    return list(dict.fromkeys(kinds))


def _nouns(words: str) -> Iterator[str]:
    """Each with the words that say whose deadline it is."""
    position = 0
    while noun := _DEADLINE.search(words, position):
        before = words[max(0, noun.start() - 40) : noun.start()]
        for_what = _FOR_WHAT.match(words, noun.end())
        position = for_what.end() if for_what else noun.end()
        owner = for_what[0] if for_what else _word_before(before)
        if _is_of_the_call(noun, owner) and not _COUNTED_FROM.search(before):
            yield f"{_word_before(before)} {noun[0]} {owner}"


def _word_before(before: str) -> str:
    """As "invoice" in "the invoice due date". Empty if it says nothing of whose date that is."""
    last = "".join(before.split()[-1:]).removesuffix("'s")
    return last if last.isalpha() and last not in _BEFORE_ANY_DEADLINE else ""


def _is_of_the_call(noun: re.Match[str], owner: str) -> bool:
    if _ABOUT_THE_CALL.search(owner.replace("submission of", "")):
        return True
    if OTHER_EVENT.search(owner) or owner.startswith((" of the ", " for the ")):
        return False
    return bool(noun["own"]) or not (owner or noun["bare"])
