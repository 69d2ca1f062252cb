"""The years of experience that a sentence asks for."""

import re

from solicitation.numerals import NUMBER, number
from solicitation.text import phrases

_YEARS = phrases(
    rf"""(?<![.,])\(?(?P<least>{NUMBER}|\d{{3}}(?=\)? months))\)?( ?\(\w+\+?\))?(( ?- ?| (to|à) ){NUMBER}( ?\(\d+\))?)?
    ( (out )?of the (last|past) {NUMBER}( \(\d+\))?)?
    ( ?\+| or more| plus)?[ -]?(full |consecutive |continuous |additional )?(years?|yrs?|ans|années
    |(?P<months>months|mois)(?='? (of )?(\S+ ){{0,2}}(d')?exp[eé]rience|$))
    | (years of (\w+ )?experience( required)?|experience \((in )?years\)) ?[:|] ?(?P<stated>\d\d?)"""
)
_PERIOD = re.compile(r"(?:last|past|previous|preceding|within|every|first|next|recent|up to|period of|term of) \S* ?$")
_OF_SOMETHING_ELSE = re.compile(r" (?:degree|college|period|term|contract|old|ago|after)")
_THROUGHOUT = phrases(r"ha(ve|s) (been|operated) .{0,100}for (at least )?the (last|past) \S* ?$")
_EXPERIENCE = phrases(
    r"""exp[eé]rience[ds]? | expertise | in (business|operation|existence) | track record | ancienneté
    | ha(ve|s) (been|provided|worked|performed|operated) | (minimum( of)?|at least) \S+( \(\d+\))? years (in|with
    |of (?!age|service life|data|records|support|warranty)\w+ing)
    | years (as|working|managing|leading|supporting|developing|providing|performing|delivering|implementing|designing)
    | years'? (of )?(\w+ )?(work|practice|employment)(?=[.,;]| in| as| with)"""
)


def min_years(folded: str, *, of_experience: bool = False) -> int | None:
    """Return the years of experience asked for: the first figure, not a look-back such as "in the last five years"."""
    if not (of_experience or _EXPERIENCE.search(folded)):
        return None
    for years in _YEARS.finditer(folded):
        looks_back = _PERIOD.search(folded, max(0, years.start() - 20), years.start())
        if looks_back and not _THROUGHOUT.search(folded, max(0, years.start() - 150), years.start()):
            continue
        if not _OF_SOMETHING_ELSE.match(folded, years.end()):
            count = number(years["least"] or years["stated"])
            whole_years = count // 12 if years["months"] else count
            return whole_years or None
    return None
