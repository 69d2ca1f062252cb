"""Turn the sentences, list items and table rows that bind the supplier into requirements."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bids.asks.document import Document
from bids.asks.duties import Force, force_of, is_qualification
from bids.asks.text import Sentence, fold, min_years, phrases, word_set
from bids.asks.types import Obligation, Requirement, RequirementKind
from bids.asks.zones import CLAUSE_NUMBER, Zone, is_title
from documents.readers.blocks import Block, Kind

_GRADES = {
    Obligation.RATED: phrases(
        r"""desired | desirable | preferred | preferences? | nice.to.have | (point.)?rated | scored | should have$
        | asset qualifications | souhaitée?s?"""
    ),
    Obligation.OPTIONAL: phrases(r"optional(?! tasks?| clin| periods?) | could have | value.added | facultati(f|ve)s?"),
    Obligation.MANDATORY: phrases(
        r"minimum | mandatory | required | essential | must.have | pass/fail | obligatoires?"
    ),
}
_GRADE_COLUMN = phrases(r"priority | mandatory | type | m/[dor] | moscow | importance | level")
_GRADE_LETTERS = {"m": Obligation.MANDATORY, "d": Obligation.RATED, "o": Obligation.OPTIONAL}
_REQUIREMENT_COLUMN = phrases(
    r"""requirements? | specifications? | criteri(a|on) | qualifications? | experience | responsibilit(y|ies) | features?
    | functionalit(y|ies) | skills | exigences?"""
)
_INTRODUCES = phrases(r"following | as follows | below | ci-dessous | suivante?s?")
_EMPTY_LEAD_IN = re.compile(r"(?:shall|must|will|should|to|doit)(?: \w+){0,3} ?:$")
_SHOULD_IS_DESIRABLE = re.compile(r"[\"“]should[\"”][^.]{0,120}(?:desirable|not mandatory|prefer)", re.IGNORECASE)
_INSURANCE_LIMIT = re.compile(r"(?:insurance|liability)\b[^$£€]{0,160}[$£€] ?\d")

_SUBMISSION = phrases(
    r"""proposals? | quot(es?|ations?) | bids? | tenders? | offers? | submissions? | submittals? | cover letter | fonts?
    | margins | pages | volumes? \w{1,3} | rfp | rfq | solicitation | offres? | candidatures?"""
)
_STAFFING = phrases(
    r"""key (personnel|staff|persons?) | r[eé]sum[eé]s? | cvs? | labou?r categor(y|ies) | staffing | clearances? | citizens?(hip)?
    | (bachelor|master)'?s | degree in | this position | ftes? | (proposed|contractor|all|assigned|qualified) (personnel|staff)
    | personnel (proposed|assigned|shall|must|under) | background (checks?|investigations?) | intervenants?"""
)
_CORPORATE = phrases(
    r"""past performance | (prior|corporate|relevant|similar|demonstra\w+) experience | references | set.?aside | turnover
    | financial (statements?|position|capacity) | in business | registered (in|with) | licensed to | debar\w+ | bankrupt\w+
    | small business | similar (services|projects|size|contracts) | facility (security )?clearance | chiffre d'affaires"""
)
_CONTRACT = phrases(
    r"""insurance(?! (domain|it|systems?|claims?|scheme)) | indemnif\w+ | liab(le|ility) | invoic\w+ | terminat(e|ion) | royalt\w+
    | hold harmless | intellectual property | copyrights? | non-?disclosure | subcontract | (firm.)?fixed.price | hourly rates?
    | warrants | travel | holidays? | conflicts? of interest | written (consent|approval) | badges?"""
)
_BIDDERS = word_set("offeror offerors proposer proposers bidder bidders quoter quoters respondent tenderer tenderers")
_KIND_OF_ZONE = {
    Zone.LEGAL: RequirementKind.CONTRACT,
    Zone.FORM: RequirementKind.SUBMISSION,
    Zone.INSTRUCTIONS: RequirementKind.SUBMISSION,
}


@dataclass(frozen=True, slots=True)
class _LeadIn:
    """What a sentence that introduces a list hands down to its items."""

    force: Force | None = None
    grade: Obligation | None = None
    kind: RequirementKind | None = None


def find_requirements(document: Document, role_of: Mapping[int, str]) -> list[Requirement]:
    return list(_Reader(document, role_of).read())


class _Reader:
    def __init__(self, document: Document, role_of: Mapping[int, str]) -> None:
        self.document = document
        self.role_of = role_of
        self.should_is_desirable = bool(_SHOULD_IS_DESIRABLE.search(document.text))
        self.lead_ins: dict[str, _LeadIn] = {}  # by the end of their text, which is what an item's `lead_in` holds
        self.open = _LeadIn()  # the list in progress, for items whose reader found no lead-in

    def read(self) -> Iterator[Requirement]:
        for index, block in enumerate(self.document.blocks):
            if self.document.zones[index] is not Zone.REFERENCE:
                yield from self._read_block(index, block)

    def _read_block(self, index: int, block: Block) -> Iterator[Requirement]:
        inherited = self._inherited(block)
        sentences = self.document.sentences[index]
        row = _requirement_cells(block)
        last = _LeadIn()
        for sentence in sentences:
            force = force_of(sentence, self.document)
            listed = sentence is sentences[0] or block.kind is Kind.TABLE_ROW
            if force is None and block.kind is not Kind.HEADING:
                force = self._implied(sentence, inherited if listed else _LeadIn(), row)
            elif force is Force.PLAIN and inherited.force in (Force.NOT_OURS, Force.SCORED, Force.FREE) and listed:
                force = force if self.document.parties.names_supplier(sentence.words) else inherited.force
            last = _LeadIn(force, _grade(sentence.folded) or inherited.grade)
            if force and force is not Force.NOT_OURS:
                requirement = self._requirement(sentence, force, inherited)
                last = _LeadIn(force, last.grade, requirement.kind)
                if self._stands_alone(sentence, block):
                    yield requirement
        self._hand_down(index, block, last)

    def _inherited(self, block: Block) -> _LeadIn:
        if block.kind is Kind.HEADING:
            return _LeadIn()
        if block.lead_in:
            return self.lead_ins.get(block.lead_in[-40:], self.open)
        is_item = block.kind is Kind.LIST_ITEM or block.number or len(block.text) < 200
        return self.open if is_item and block.kind is not Kind.TABLE_ROW else _LeadIn()

    def _hand_down(self, index: int, block: Block, last: _LeadIn) -> None:
        self.lead_ins[block.text[-40:]] = last
        folded = self.document.folded[index]
        if folded.endswith((":", ":-")) or (block.kind is not Kind.LIST_ITEM and _INTRODUCES.search(folded[-80:])):
            self.open = last
        elif block.kind is Kind.HEADING or (block.kind is Kind.PARAGRAPH and not block.number and folded.endswith(".")):
            self.open = _LeadIn()

    def _implied(self, sentence: Sentence, inherited: _LeadIn, row: list[str]) -> Force | None:
        """Give a sentence with no verb of obligation the force of its lead-in, column or heading."""
        block, zone = self.document.blocks[sentence.block], self.document.zones[sentence.block]
        if inherited.force:
            return Force.PLAIN if inherited.force is Force.BINDING else self._listed(inherited.force, zone)
        if "$" in sentence.text and _INSURANCE_LIMIT.search(sentence.folded):
            return Force.BINDING
        if zone in (Zone.BACKGROUND, Zone.ANSWERS, Zone.FORM):
            return None
        if sentence.block in self.role_of and len(sentence.words) > 4:
            return Force.PLAIN
        if any(sentence.text in cell for cell in row):
            return Force.PLAIN
        listed = block.kind is Kind.LIST_ITEM and sentence.start < 12
        return Force.PLAIN if listed and zone in (Zone.SCOPE, Zone.QUALIFICATIONS, Zone.EVALUATION) else None

    @staticmethod
    def _listed(force: Force, zone: Zone) -> Force:
        # "The County will evaluate proposals on these criteria:" binds the buyer, but its items are what is scored.
        return Force.SCORED if force is Force.NOT_OURS and zone is Zone.EVALUATION else force

    def _stands_alone(self, sentence: Sentence, block: Block) -> bool:
        """Leave out what a bidder cannot answer: titles, blanks, questions put to the buyer and bare lead-ins."""
        text, zone = sentence.text, self.document.zones[sentence.block]
        if len(sentence.words) < 3 or "____" in text or (zone is Zone.ANSWERS and text.endswith("?")):
            return False
        if len(sentence.words) < 8 and _EMPTY_LEAD_IN.search(sentence.folded):
            return False
        if is_title(text) and not text.isupper() and not is_qualification(sentence):
            return zone is Zone.EVALUATION and block.kind is not Kind.HEADING
        return not (CLAUSE_NUMBER.search(text, 0, 30) and not sentence.words & {"shall", "must"})

    def _requirement(self, sentence: Sentence, force: Force, inherited: _LeadIn) -> Requirement:
        block = self.document.blocks[sentence.block]
        role = self.role_of.get(sentence.block, "")
        years = min_years(sentence.folded, of_experience=bool(role))
        obligation = _row_grade(block) or self._obligation(sentence, force, inherited)
        kind = RequirementKind.STAFFING if role else self._kind(sentence, years, inherited)
        return Requirement(sentence.block, sentence.start, sentence.end, sentence.text, obligation, kind, years, role)

    def _obligation(self, sentence: Sentence, force: Force, inherited: _LeadIn) -> Obligation:
        zone = self.document.zones[sentence.block]
        if force in (Force.SCORED, Force.FREE):
            return Obligation.RATED if force is Force.SCORED else Obligation.OPTIONAL
        if force is Force.BINDING:
            return Obligation.MANDATORY
        headings = self.document.blocks[sentence.block].section[-3:]
        grades = (inherited.grade, *(_grade(fold(heading)) for heading in reversed(headings)))
        if grade := next(filter(None, grades), None):
            return grade
        advice = force is Force.ADVISED and (self.should_is_desirable or zone not in (Zone.SCOPE, Zone.QUALIFICATIONS))
        return Obligation.RATED if advice or zone is Zone.EVALUATION else Obligation.MANDATORY

    def _kind(self, sentence: Sentence, years: int | None, inherited: _LeadIn) -> RequirementKind:
        text, zone = sentence.folded, self.document.zones[sentence.block]
        if _STAFFING.search(text) and "facility" not in sentence.words:
            return RequirementKind.STAFFING
        if _CORPORATE.search(text):
            return RequirementKind.CORPORATE
        if years or ("experience" in sentence.words and "user" not in sentence.words):
            of_people = inherited.kind is RequirementKind.STAFFING or _STAFFING.search(
                self.document.heading(sentence.block)
            )
            return RequirementKind.STAFFING if of_people else RequirementKind.CORPORATE
        if (zone is not Zone.SCOPE or sentence.words & _BIDDERS) and _SUBMISSION.search(text):
            return RequirementKind.SUBMISSION
        if zone is not Zone.LEGAL and _CONTRACT.search(text):
            return RequirementKind.CONTRACT
        if kind := inherited.kind or _KIND_OF_ZONE.get(zone):
            return kind
        return (
            RequirementKind.SUBMISSION
            if zone is Zone.UNKNOWN and sentence.words & _BIDDERS
            else RequirementKind.TECHNICAL
        )


def _grade(folded: str) -> Obligation | None:
    """Read "desired", "optional" or "minimum" in a heading, lead-in or cell. One that says two of them says nothing."""
    grades = [grade for grade, pattern in _GRADES.items() if pattern.search(folded[-120:])]
    return grades[0] if len(grades) == 1 else None


def _row_grade(block: Block) -> Obligation | None:
    for column, cell in zip(block.columns, block.cells, strict=False):
        if len(cell) < 20 and _GRADE_COLUMN.search(fold(column)):
            return _GRADE_LETTERS.get(fold(cell)) or _grade(fold(cell))
    return None


def _requirement_cells(block: Block) -> list[str]:
    pairs = zip(block.columns, block.cells, strict=False)
    return [cell for column, cell in pairs if len(column) < 60 and _REQUIREMENT_COLUMN.search(fold(column))]
