"""Whether one sentence asks something of the supplier, and how firmly."""

import re
from enum import Enum, auto

from bids.asks.document import Document
from bids.asks.parties import Party
from bids.asks.text import WORD, Sentence, min_years, phrases, word_set
from bids.asks.zones import Zone


class Force(Enum):
    BINDING = auto()  # shall, must
    PLAIN = auto()  # no modal verb: its heading or lead-in says how firm it is
    ADVISED = auto()  # should
    SCORED = auto()
    FREE = auto()  # may
    NOT_OURS = auto()  # binds the buyer, or defines a word; so do the items that it introduces


_MODAL = phrases(
    r"""(?P<binding>shall | must | (is|are|will be|shall be) (also )?(required|expected|obligated|obliged) to
          | (is|are) to(?= be| provide| submit| include) | needs? to | ha(s|ve) to | may not | may only | cannot
          | doit | doivent | devra | devront | s'engage | est tenu)
      | (?P<future>will)
      | (?P<present>agrees? | (is|are) (solely |fully )?(responsible|liable|charged|prohibited) | warrants | certifies
          | needs | undertakes | retains responsibility | assure(ra)? | garanti(t|ra) | fourni(t|ra) | précise(ra)?
          | réalise(ra)? | met(tra)? | propose(ra)? | prend(ra)? | décri(t|ra))
      | (?P<advised>(?<!^)should | (is|are) (requested|asked) to | devrait | devraient)
      | (?P<free>may | can | (is|are) (strongly |highly )?(encouraged|invited|advised|permitted|welcome|free) to
          | peut | peuvent | pourra)"""
)
_DEFINITION = phrases(
    r"""(shall|will) (mean|have the (same )?meanings?|be understood|refer to) | (is|are) defined as | has the meaning
    | (?<=" )(means|refers to|includes) | ^[\w ()/-]{2,60}(?<!by) (?<!any )(?<!other )means(?! of| to| for| that)
    | as used (in|within) this | désigne"""
)
_DEFINING_WORDS = word_set("mean means meaning meanings understood refer refers defined includes used désigne")
_INTERPRETS = phrases(
    r"""(not |in no way |also )?(be (construed|deemed|interpreted|governed|entitled|binding|considered|given|afforded
        |granted|notified|advised|informed|paid|reimbursed|compensated|invited|contacted|allowed to|held in confidence)
    | prevail | govern | survive | take precedence | control | constitute | entitle | have the right | accrue | inure
    | apply$ | not apply | become | remain in (full )?(force|effect) | be provided (with|access))"""
)
_BY = re.compile(r"(?:not )?be (?:\w+ly )?(?!approved|authori[sz]ed|received|accepted)\w+\b[^,;]{0,50}? by (.{0,40})")
_CHOICE = phrases(
    r"""(also |optionally |, at \w+ \w+, )?(submit|propose|include|provide|offer|bid|use|attach|suggest|choose|elect|team
    |partner|subcontract|attend|add|present|recommend|withdraw|request|proposer|présenter)"""
)
_REJECTS = phrases(
    r"""(will|shall|may|cannot) (not )?be (\w+ly )?(rejected|disqualified|excluded from (further|consideration)|eliminated)
    | (will not|shall not|cannot) be (accepted|acceptable|considered|reviewed|evaluated|allowed|permitted|eligible)
    | (is|are) not (acceptable|allowed|permitted|eligible|accepted) | will not (accept|consider)
    | ^(\w+, )?no .{0,80}will be (accepted|awarded|considered|allowed|permitted)
    | (result in|grounds for|cause for) (\w+ ){0,3}(rejection|disqualification)
    | (considered|deemed|found|determined) (to be )?(non-?responsive|ineligible) | will only be accepted"""
)
_REJECTING_WORDS = word_set("will shall may cannot not result grounds cause considered deemed")
_STATES_NEED = phrases(
    r"""(is|are|be) (\w+ly )?(required|mandatory|essential|necessary|compulsory|prohibited|limited to|due(?! to))
    | required (within|at|by the time|prior|before|upon|for (this|all|each)) | required[.)]?$ | \(required | at a minimum
    | limited to (a (total|maximum)|no more|\w+ (\(\d+\) )?pages) | (not (to )?exceed|maximum of) .{0,20}pages | page limit(ation)? (is|of)
    | set.?aside (for|to) | (100%|total|is a) .{0,45}set.?aside | (is|are) (only )?(open|restricted|reserved) (only )?(to|for)
    | est (obligatoire|exigée?|requise?|impératif|interdite?)"""
)
_NEED_WORDS = word_set(
    """required mandatory essential necessary compulsory prohibited limited due minimum exceed maximum limit limitation
    aside setaside open restricted reserved obligatoire exigé exigée requis requise impératif interdit interdite"""
)
_BUYER_WANTS = phrases(
    r"""requires | expects | (is|are) (seeking|looking for) | seeks | needs | desires | assumes that | will require
    | must (pre-?)?approve | exige | souhaite"""
)
_WANTING_WORDS = word_set("requires require expects seeking looking seeks needs desires assumes approve exige souhaite")
_NO_NEED = phrases(r"(is|are|be|shall|will|do|does) not (be )?(required|expected|obligated|necessary|need|have to)")
PREFERRED = phrases(
    r"""(is|are|be|but|strongly|highly) (\w+ly )?(preferred|desired|desirable|ideal|advantageous(?! to)|beneficial)
    | (preferred|desired|desirable)[.)]*$ | ^(preferred|desired|desirable|ideally|preferably) | nice.to.have
    | (is|are|be|considered) (an? )(\w+ )?(plus|asset|advantage|bonus) | preference (will|may|shall) be given
    | (additional|extra|bonus|greater) (points|consideration|weight) | more (favou?rably|highly) | prefers
    | souhaitée?s? | souhaitable | appréciée?s? | un (plus|atout)"""
)
_PREFERRING_WORDS = word_set(
    """preferred desired desirable ideal ideally preferably advantageous beneficial nice plus asset advantage bonus
    preference points consideration weight favorably favourably highly prefers souhaité souhaitée souhaités souhaitées
    souhaitable apprécié appréciée appréciés appréciées atout"""
)
_SCORES = phrases(
    r"""(will|shall) (also |then )?(be )?(evaluated?|assess(ed)?|scored?|rated?|consider(ed)?|judged?|review(ed)?)
    | (extent|degree) to which | how well | \d+ (points|marks) | seront? (évalu|not|jug)ée?s?"""
)
_MERIT = phrases(
    r"""experience | past performance | approach | understanding | qualifications? | capabilit(y|ies) | abilit(y|ies)
    | expertise | resumes? | personnel | plan | methodology | demonstrat\w+ | references | solution | quality
    | (extent|degree) to which | how well | reasonable(ness)? | realis(m|tic)"""
)
QUALIFICATION = phrases(
    r"""^([\w/-]+,? ){0,4}?(experience (in|with|as|of|using|on|related|\w+ing) | (knowledge|understanding) of
          | (proficien(t|cy)|expertise|skill(s|ed)|experienced|fluen(t|cy)|background) (in|with) | familiar(ity)? with
          | ability to)
    | ^(an? |minimum (of )?(an? )?)?(bachelor|master|associate)('?s'?)? (degree|of|in|or) | ^(high school|b\.?[sae]\.?|ph\.?d)
    | ^(an? )?(active|current|valid) .{0,60}(clearance|certification|licen[cs]e) | ^(certified|certification (in|as|to))
    | ^(experience|education|certifications?|clearance): | ^(expérience|maîtrise|connaissances?) (de|des|du|en|d)"""
)
_IMPERATIVES = word_set(
    """acknowledge address adhere administer advise analyse analyze answer apply assess assist attach attend automate
    build capture certify collaborate collect communicate compare compile complete comply conduct configure confirm
    contribute convert coordinate create define deliver demonstrate deploy describe design detail determine develop
    disclose discuss document draft enable enclose enforce enhance ensure establish evaluate execute explain facilitate
    fill follow furnish gather generate identify implement improve include incorporate indicate inform install integrate
    investigate keep lead leverage list maintain manage meet migrate modify monitor notify obtain operate optimise
    optimize organize outline oversee participate perform plan possess prepare present produce propose protect provide
    recommend remediate report research resolve respond review secure send serve set sign specify state submit summarize
    supply support test track train troubleshoot update upgrade upload use utilize validate verify work write
    assurer fournir décrire mettre réaliser garantir proposer préciser"""
)
_OPENING = re.compile(
    r"""(?:(?:for|from|in|if|as|upon|at|with|regarding|when|where)\b[^:;]{0,120}?,"?\ |[\w\ ()&/]{3,45}?(?::\ |\ -\ ?))??
    (?P<polite>please\ (?:also\ |be\ sure\ to\ )?|do\ not\ |\w+ly,?\ |also,?\ )?(?P<verb>VERBS)[ ,/](?!VERB_AFTER)""".replace(
        "VERBS", "|".join(sorted(_IMPERATIVES))
    ).replace("VERB_AFTER", r"(?:\w+\ )?(?:is|are|was|has|will|shall|may|includes?)\b|of\b"),
    re.VERBOSE,
)
_MODAL_WORDS = word_set(
    """shall must required expected obligated obliged to need needs may cannot will agree agrees responsible liable
    charged prohibited warrants certifies undertakes retains should can doit doivent devra devront engage tenu assure
    assurera garantit garantira fournit fournira précise précisera réalise réalisera met mettra propose proposera prend
    prendra décrit décrira devrait devraient peut peuvent pourra"""
)
_WORK_ZONES = (Zone.SCOPE, Zone.QUALIFICATIONS, Zone.RESPONSE)


def force_of(sentence: Sentence, document: Document) -> Force | None:
    """Return None for a sentence that says nothing either way."""
    text, words, zone = sentence.folded, sentence.words, document.zones[sentence.block]
    if words & _DEFINING_WORDS and _DEFINITION.search(text):
        return Force.NOT_OURS
    modal = _modal_force(sentence, document) if words & _MODAL_WORDS else None
    if modal is Force.BINDING:
        return modal
    if words & _PREFERRING_WORDS and PREFERRED.search(text) and not _is_imperative(sentence):
        return Force.SCORED
    if modal in (Force.PLAIN, Force.ADVISED, Force.FREE):
        return modal
    if words & _REJECTING_WORDS and _REJECTS.search(text):
        return Force.BINDING
    if zone in (Zone.EVALUATION, Zone.RESPONSE, Zone.QUALIFICATIONS) and _is_criterion(sentence, document):
        return Force.SCORED
    if words & _WANTING_WORDS and _buyer_wants(sentence, document):
        return Force.PLAIN
    return modal or _unmodal_force(sentence, zone)


def _modal_force(sentence: Sentence, document: Document) -> Force | None:
    """Weigh each modal verb with its subject. The first duty of the supplier decides."""
    text, zone = sentence.folded, document.zones[sentence.block]
    found, party, start = None, None, 0
    for modal in _MODAL.finditer(text):
        before, after = text[start : modal.start()], text[modal.end() :].lstrip()
        coordinated = party and before.rstrip().endswith((" and", " or", " but", " nor", " that", " which", " who"))
        party = party if coordinated else document.parties.subject(before)
        start = modal.end()
        if _NO_NEED.match(text, modal.start()) or _INTERPRETS.match(after):
            found = found or Force.NOT_OURS
        elif party is Party.BUYER or ((agent := _BY.match(after)) and document.parties.is_buyer(agent[1])):
            found, party = found or Force.NOT_OURS, Party.BUYER
        elif (force := _duty(str(modal.lastgroup), party, after, zone)) in (Force.BINDING, Force.PLAIN, Force.ADVISED):
            return force
        else:
            found = found or force
    return found


def _duty(modal: str, party: Party | None, after: str, zone: Zone) -> Force | None:
    if _SCORES.match(f"will {after}") and after.startswith("be "):
        return Force.NOT_OURS
    if modal == "free":
        return Force.FREE if party is Party.SUPPLIER and (_CHOICE.match(after) or not after.startswith("be ")) else None
    if party is Party.PROCESS:
        ours = modal == "binding" and re.match(
            r"(?:not )?be (?:submitted|sent|acknowledged|signed|subcontracted)", after
        )
        return Force.BINDING if ours else Force.NOT_OURS
    if modal == "binding":
        return Force.BINDING
    if modal == "advised":
        return Force.ADVISED
    return Force.PLAIN if party is Party.SUPPLIER or (modal == "future" and zone in _WORK_ZONES) else None


def _is_criterion(sentence: Sentence, document: Document) -> bool:
    return bool(_SCORES.search(sentence.folded) and _MERIT.search(sentence.folded))


def _buyer_wants(sentence: Sentence, document: Document) -> bool:
    wants = _BUYER_WANTS.search(sentence.folded)
    return bool(wants) and document.parties.subject(sentence.folded[: wants.start() if wants else 0]) is not None


def _unmodal_force(sentence: Sentence, zone: Zone) -> Force | None:
    text = sentence.folded
    if sentence.words & _NEED_WORDS and _STATES_NEED.search(text) and not _NO_NEED.search(text):
        return Force.BINDING
    if zone is Zone.BACKGROUND:
        return None
    return Force.PLAIN if _is_imperative(sentence) or is_qualification(sentence) else None


def is_qualification(sentence: Sentence) -> bool:
    return bool(QUALIFICATION.match(sentence.folded) or ("years" in sentence.words and min_years(sentence.folded)))


def _is_imperative(sentence: Sentence) -> bool:
    opening = _OPENING.match(sentence.folded)
    if not opening or len(sentence.words) < 4:
        return False
    # In "Project Plan Review Board" the verb is a noun, and a sentence in capitals tells nothing either way.
    following = WORD.findall(sentence.text, opening.end("verb"))[:6]
    return not all(word[0].isupper() or len(word) < 4 for word in following) or len(sentence.words) > 8
