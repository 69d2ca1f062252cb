"""What is asked of each role: its years, certificates, clearance and number."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from solicitation.document import RfpText
from solicitation.mentions.titles.spelling import Identity, identity
from solicitation.model.paragraphs import Judged, Output
from solicitation.numerals import NUMBER, number
from solicitation.role_descriptions import Described
from solicitation.text import fold, phrases, sentences
from solicitation.types import StatedRole
from solicitation.years import min_years

LEAST_ABOUT_STAFF = 0.5  # chance that a paragraph far from any title is about staff
LONGEST_CLEARANCE = 40  # characters of a cell that only names one

_COUNT_COLUMN = phrases(r"ftes? | quantity | qty | headcount | (number|no\.?|#) of (?!years|hours)\w+ | count | nombre")
_YEARS_COLUMN = phrases(r"years | exp[eé]rience | exp")
_CLEARANCE_COLUMN = phrases(r"clearance | habilitation")
_COUNT_BEFORE = re.compile(rf"(?:\b(?!\d)({NUMBER})(?: \(\d+\))?|(?<=[a-z] )(\d\d?)) (?:full-time )?$")
_NO_CLEARANCE = re.compile(r"\W*|n/?a|none|no|yes|[yn]|tbd", re.IGNORECASE)
_UNIT = re.compile(r"year|yr|month|\bans\b|année|mois")
_OTHER_YEARS = phrases(r"contract | term | period | duration | durée | warranty | age | retain(ed)? | valid | per year")
_HAS_YEARS = phrases(r"(with|having|ha(ve|s)|brings?|possess(es)?|ayant)( [^ ]{1,12}){1,6} (years|yrs|ans)")
_OF_THE_FIRM = phrases(r"(offeror|bidder|proposer|vendor|firm|company|tenderer) (shall|must|should) have")
_OVERALL = phrases(r"(general|overall|total) (\w+ )?experience | exp[eé]rience (\w+ )?(générale|globale)")
# Years that stand in for a degree, or that only earn points.
_NO_MINIMUM = phrases(
    r"""\S{1,12} (additional years|years of (additional|equivalent)) | bac ?\+ ?\d ans
    | \S{1,12} years(?=[^.;]{0,60} (in lieu|substitut|may replace))
    | (?<!minimum )(?<!least )\S{1,12} (years?|ans?)( or more| ou plus)? ?[:=] ?\d+ (points?|marks?)"""
)
_EVERYONE = phrases(
    r"""(all|each|every)( \w+){0,3} (personnel|staff|experts?|resources?|members?|positions?|consultants?) (shall|must
    |should) | (chaque|tous les) (experts?|intervenants?|membres?)"""
)
_KEY = phrases(r"(?<!non-)(?<!non )key(?= (personnel|staff|positions?|resources?|roles|experts?|manpower)|\)|:|$)")
_HEADCOUNT = re.compile(rf"\b({NUMBER})\)? ?(?:ftes?\b(?!/)|positions?\b|full-time)|\((\d{{1,2}})\)$")
_CLEARANCE = phrases(
    r"""ts/sci | top secret(/sci)? | secret(?= (security )?clearance| level) | (?<=clearance: )secret | public trust
    | nv[12] | bpss | secret défense | (sc|dv)(?= clear)
    | (t|tier )[1-5](?= investigation| background|\.| \(|$) | reliability status"""
)
_CERTIFICATION = re.compile(
    r"""\b(?:PMP|PgMP|PMI-[A-Z]{2,3}|PRINCE2|CAPM|CISSP|CIS[AM]|CRISC|CCSP|CEH|OSCP|CASP\+?
    |CC(?:NA|NP|IE)|MCS[AED]|RHC(?:E|SA)
    |CSM|CSPO|PSM|CBAP|TOGAF|ITIL|G[A-Z]{3}(?=\)?\ cert)|(?:Security|Network|CySA|A)\+|IA[TM]\ (?:Level\ )?I{1,3}
    |(?:(?:AWS|Azure|Microsoft|Oracle|Google|Salesforce)\ )?Certified(?:\ [A-Z][a-z]+){2,4})(?!\w)""",
    re.VERBOSE,
)


def stated_roles(judged: Judged, descriptions: Mapping[Identity, Sequence[Described]]) -> list[StatedRole]:
    roles = [_role(judged.rfp, role, described) for role, described in descriptions.items()]
    of_everyone = _years_of_everyone(judged, roles)
    return [replace(role, min_years=role.min_years or of_everyone) for role in roles]


def _years_of_everyone(judged: Judged, roles: Sequence[StatedRole]) -> int | None:
    """The years asked of "all key personnel", or of any staff where only one person is sought."""
    about_staff = (judged.chances[:, Output.STAFFING] >= LEAST_ABOUT_STAFF).nonzero()[0].tolist()
    described = {index for role in roles for index in role.blocks}
    texts = [judged.rfp.folded[index] for index in about_staff if index not in described]
    if len(roles) == 1:
        of_everyone = [text for text in texts if not _OF_THE_FIRM.search(text)]
    else:
        of_everyone = list(filter(_EVERYONE.search, texts))
    return next(filter(None, map(min_years, of_everyone)), None)


def _role(rfp: RfpText, role: Identity, described: Sequence[Described]) -> StatedRole:
    fullest_first = sorted(described, key=lambda one: (not one.mention.value.opens, -len(one.blocks)))
    best, named_in = fullest_first[0].mention, [one.mention.block for one in described]
    texts = [text for one in fullest_first for text in (one.own_words, *[rfp.texts[index] for index in one.blocks])]
    whole = " ".join(texts)
    uses = Counter(one.mention.value.text for one in fullest_first)
    title = min(uses, key=lambda spelling: (identity(spelling) != role, spelling.isupper(), -uses[spelling]))
    return StatedRole(
        title=title[0].upper() + title[1:],
        block=best.block,
        blocks=sorted({index for one in described for index in one.blocks}),
        min_years=next(filter(None, _years(rfp, fullest_first)), None),
        certifications=list(dict.fromkeys(_CERTIFICATION.findall(whole))),
        clearance=_clearance(rfp, named_in, whole),
        headcount=_headcount_in_column(rfp, named_in) or _stated_headcount(rfp, described),
        key=any(_is_key(rfp, index) for index in named_in),
    )


def _clearance(rfp: RfpText, rows: Sequence[int], description: str) -> str:
    if named := _CLEARANCE.search(fold(description)):
        return description[named.start() : named.end()]
    cells = _cells(rfp, rows, _CLEARANCE_COLUMN)
    return next((cell for cell in cells if len(cell) < LONGEST_CLEARANCE and not _NO_CLEARANCE.fullmatch(cell)), "")


def _is_key(rfp: RfpText, index: int) -> bool:
    return any(_KEY.search(text) for text in (rfp.folded[index][:240], rfp.lead_in(index), rfp.heading(index)))


def _years(rfp: RfpText, described: Sequence[Described]) -> Iterator[int | None]:
    """Yield readings of a role's years, the surest first."""
    for cell in map(fold, _cells(rfp, [one.mention.block for one in described], _YEARS_COLUMN)):
        yield min_years(cell, of_experience=True) if _UNIT.search(cell) else _figure(cell)
    for one in described:
        yield from _years_described(rfp, one)
    for one in described:
        if one.blocks:  # no other role is named there, so the years may stand before the title
            yield min_years(rfp.sentence_at(one.mention.block, one.mention.start).folded)


def _years_described(rfp: RfpText, one: Described) -> Iterator[int | None]:
    """Overall years come before special ones. Under a title or in its row, they need not be called experience."""
    block = rfp.blocks[one.mention.block]
    is_entry = one.mention.value.opens or bool(block.cells)
    own = [fold(one.own_words)] if is_entry else [sentence.folded for sentence in sentences(0, one.own_words)]
    below = [rfp.folded[index] for index in one.blocks if index != one.mention.block]
    texts = sorted((_NO_MINIMUM.sub("", text) for text in own + below), key=lambda text: not _OVERALL.search(text))
    yield from map(min_years, texts)
    if _OTHER_YEARS.search(fold(" ".join(block.columns))):
        return
    for text in texts:
        if (is_entry or _HAS_YEARS.search(text)) and not _OTHER_YEARS.search(text):
            yield min_years(text, of_experience=True)


def _cells(rfp: RfpText, rows: Sequence[int], column_name: re.Pattern[str]) -> Iterator[str]:
    for index in rows:
        row = rfp.blocks[index]
        named = zip(row.columns, row.cells, strict=False)
        yield from (cell for column, cell in named if column_name.search(fold(column)))


def _figure(cell: str) -> int | None:
    figure = re.match(r"\D{0,10}(\d{1,2})(?![\d,.])", cell)
    return int(figure[1]) if figure and len(cell) < 20 else None


def _headcount_in_column(rfp: RfpText, rows: Sequence[int]) -> int | None:
    figures = map(_figure, _cells(rfp, rows, _COUNT_COLUMN))
    return next(filter(None, figures), None)


def _stated_headcount(rfp: RfpText, described: Sequence[Described]) -> int | None:
    """Read "Tester (2 FTE)" or "two (2) testers"."""
    for one in described:
        before = rfp.folded[one.mention.block][: one.mention.start][-40:]
        count = _HEADCOUNT.search(fold(one.own_words[:120]))
        if not count and fold(one.mention.value.text).endswith("s"):
            count = _COUNT_BEFORE.search(before)
        if count:
            return number(count[1] or count[2])
    return None
