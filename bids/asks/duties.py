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
          | (is|are) to(?= be| provide| submit| include) | needs? to | ha(s|ve) to | may not | may only | cannot(?= exceed| be (?!estimated|guaranteed|determined|increased))
          | doit | doivent | devra | devront | s'engage | est tenu)
      | (?P<future>will)
      | (?P<present>agrees? | (is|are) (solely |fully )?(responsible|liable|charged|prohibited) | warrants | certifies
          | needs(?= experience| an? ) | undertakes | retains responsibility | assure(ra)? | garanti(t|ra) | fourni(t|ra) | précise(ra)?
          | réalise(ra)? | met(tra)? | propose(ra)? | prend(ra)? | décri(t|ra))
      | (?P<advised>(?<!^)should(?! the ) | (is|are) (requested|asked) to | devrait | devraient)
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
    r"""(not |in no way |also )?(be (construed|deemed|understood|assumed|interpreted|governed|entitled|binding|considered|given|afforded
        |granted|notified|advised|informed|paid|reimbursed|compensated|invited|contacted|allowed to|held in confidence
        |void|null|posted|(publicly )?opened|announced|awarded|selected|negotiated|exempt|treated as public)
    | belong | vest | prevail | govern | survive | take precedence | control | constitute | entitle | have the right | accrue | inure
    | apply$ | not apply | become | remain in (full )?(force|effect) | be provided (with|access))"""
)
_BY = re.compile(
    r"(?:not )?be (?:\w+ly )?(?!(?:pre-?)?approved|signed|authori[sz]ed|received|accepted)\w+\b[^,;]{0,50}? by (.{0,40})"
)
_GIVEN_TO = re.compile(r"be (?:provided|furnished|made available|issued|sent|supplied) to ((?:\S+ ?){1,3})")
_SUBORDINATE = re.compile(
    r"""\b(?:that|which|who|as|qui)\ $
    | \b(?:if|unless|whether|how|when|where|so\ that|because|in\ the\ event|anticipated\ that|estimated\ that)\b
      (?![^,;]+\ the\ \w+\ $)[^,;]*$  # unless the main clause has begun without a comma""",
    re.VERBOSE,
)
_MAY_HOLD = phrases(r"(also )?(include|contain|be (submitted|included|attached|provided|proposed|withdrawn))")
_PRESENT = phrases(
    r"""(the )?(contractor|vendor|offeror|supplier|consultant|(proposed )?solution|proposed \w+)
    [ ](provide|support|allow|ha|include|offer|maintain|demonstrate|enable|ensure|possesse|meet|perform|deliver)s"""
)
_AT_WILL = phrases(
    r"""(is|are) (\w+ly )?(optional|voluntary|encouraged|recommended|welcomed?|permitted|allowed)(?= ?[.,;]|$| but| and)
    | (is|are) not mandatory | ^optional(ly)?[:,] | optional\)\.?$"""
)
_AT_WILL_WORDS = word_set(
    "optional optionally voluntary encouraged recommended welcome welcomed permitted allowed mandatory"
)
_DONE_BY_SUPPLIER = phrases(
    r"""(not )?be (submitted|sent|acknowledged|signed|subcontracted|assigned|limited|marked|labell?ed)
    | (also )?(include|contain|describe|address|demonstrate|identify|explain|not exceed \w+ pages)"""
)
_CHOICE = phrases(
    r"""(also |optionally |, at \w+ \w+, )?(submit|propose|include|provide|offer|bid|use|attach|suggest|choose|elect|team
    |partner|subcontract|attend|add|present|recommend|withdraw|request|apply|respond|utilize|supply|identify|work|perform|invoice|proposer|présenter)"""
)
_REJECTS = phrases(
    r"""(will|shall|may|cannot) (not )?be (\w+ly )?(rejected|disqualified|excluded from (further|consideration)|eliminated)
    | (will not|shall not|cannot) be (accepted|acceptable|considered|reviewed|evaluated|allowed|permitted|eligible)
    | (is|are) (unacceptable|ineligible) | (is|are) not (acceptable|allowed|permitted|eligible|accepted) | will not (accept|consider)
    | ^(\w+, )?no .{0,80}will be (accepted|awarded|considered|allowed|permitted)
    | (result in|grounds for|cause for) (\w+ ){0,3}(rejection|disqualification)
    | no further consideration | (considered|deemed|found|determined) (to be )?(non-?responsive|ineligible) | will only be accepted"""
)
_REJECTING_WORDS = word_set("will shall may cannot not unacceptable ineligible result grounds cause considered deemed")
_STATES_NEED = phrases(
    r"""(is|are|be) (\w+ly )?(required|mandatory|essential|necessary|compulsory|prohibited|limited to|due(?! to))
    | required (within|at|by the time|prior|before|upon|for (this|all|each)) | required[.)]?$ | \(required | at a minimum
    | limited to (a (total|maximum)|no more|\w+ (\(\d+\) )?pages) | (not (to )?exceed|maximum of) .{0,20}pages | page limit(ation)? (is|of)
    | set.?aside (for|to) | (100%|total|is a) .{0,45}set.?aside | (is|are) (only )?(open|restricted|reserved) (only )?(to|for)
    | is the (sole )?responsibility of (the |each )?(\w+ )?(contractor|offeror|proposer|bidder|vendor|respondent)
    | is the (contractor|offeror|proposer|bidder|vendor|respondent)'s (sole )?responsibility
    | ^only .{0,120}(eligible|may (submit|apply|respond|bid)|be considered)
    | est (obligatoire|exigée?|requise?|impératif|interdite?)"""
)
_NEED_WORDS = word_set(
    """only responsibility required mandatory essential necessary compulsory prohibited limited due minimum exceed maximum limit limitation
    aside setaside open restricted reserved obligatoire exigé exigée requis requise impératif interdit interdite"""
)
_BUYER_WANTS = phrases(
    r"""requires | expects | (is|are) (seeking|looking for) | seeks | needs(?= an? ) | desires | assumes that | will require
    | must (pre-?)?approve | exige | souhaite"""
)
_WANTING_WORDS = word_set("requires require expects seeking looking seeks needs desires assumes approve exige souhaite")
_NO_NEED = phrases(r"(is|are|be|shall|will|may|do|does) not (be )?(required|expected|obligated|necessary|need|have to)")
_LONG_ASIDE = re.compile(r"\((?!nice to have|\w+ly \w+\))[^() ]+ [^()]*\)")
_REQUIRED = phrases(r"(?<!not )required")
_PREFERRED = phrases(
    r"""(is|are|be|but|strongly|highly) (\w+ly )?(preferred|desired|desirable|ideal|advantageous(?! to)|beneficial)
    | (preferred|desired|desirable)[.)]*$ | ^(preferred|desired|desirable|ideally|preferably) | nice.to.have
    | ideal (candidate|vendor|firm|proposer|partner) | (will|would|should) (ideally|preferably) | (preferred|desired)(?=:|,? but)
    | (is|are|be|considered) (an? )(\w+ )?(plus|asset|advantage|bonus) | preference (will|may|shall) be given
    | (additional|extra|bonus|greater) (points|consideration|weight) | more (favou?rably|highly) | prefers
    | would (like|prefer) | \d+\)? (points|marks) (will|may|shall) be (awarded|given|assigned)
    | souhaitée?s? | souhaitable | appréciée?s? | un (plus|atout)"""
)
_PREFERRING_WORDS = word_set(
    """preferred desired desirable ideal ideally preferably advantageous beneficial nice plus asset advantage bonus
    preference points consideration weight favorably favourably highly prefers would marks souhaité souhaitée souhaités souhaitées
    souhaitable apprécié appréciée appréciés appréciées atout"""
)
_SCORES = phrases(
    r"""(will|shall) (also |then )?(be )?(evaluated?|assess(ed)?|scored?|rated?|consider(ed)?|judged?|review(ed)?)
    | (extent|degree) to which | how well | \d+ (points|marks) | seront? (évalu|not|jug)ée?s?"""
)
_PROCEDURE = phrases(
    r"in accordance | by | (as|using the) follow\w+ | separately | (the|all|each) (requests?|proposals)"
)
_MERIT = phrases(
    r"""experience | past performance | approach | understanding | qualifications? | capabilit(y|ies) | abilit(y|ies)
    | (offeror|proposer|bidder|quoter|vendor|firm|contractor)('s|s') | skills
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
    if words & _PREFERRING_WORDS and _is_preference(sentence):
        return Force.SCORED
    if modal in (Force.PLAIN, Force.ADVISED, Force.FREE):
        return modal
    if words & _REJECTING_WORDS and _REJECTS.search(text):
        return Force.BINDING
    if zone in (Zone.EVALUATION, Zone.RESPONSE, Zone.QUALIFICATIONS) and _is_criterion(sentence):
        return Force.SCORED
    if words & _WANTING_WORDS and _buyer_wants(sentence, document):
        return Force.PLAIN
    return modal or _unmodal_force(sentence, zone)


def _is_preference(sentence: Sentence) -> bool:
    """In "A degree is required; a master's is preferred" and "Five years (public sector preferred)" the need stands."""
    text = _LONG_ASIDE.sub("", sentence.folded)
    preferred = _PREFERRED.search(text)
    return bool(preferred and not _REQUIRED.search(text, 0, preferred.start()) and not _is_imperative(sentence))


def _modal_force(sentence: Sentence, document: Document) -> Force | None:
    """Weigh each modal verb with its subject. The first duty of the supplier decides."""
    text, zone = sentence.folded, document.zones[sentence.block]
    found, party, start = None, None, 0
    for modal in _MODAL.finditer(text):
        before, after = text[start : modal.start()], text[modal.end() :].lstrip()
        coordinated = party and before.rstrip().endswith((" and", " or", " but", " nor", " that", " which", " who"))
        party = party if coordinated else document.parties.subject(before)
        start = modal.end()
        if _is_subordinate(before, modal[0]):
            continue
        if _NO_NEED.match(text, modal.start()) or (modal[0] != "must" and _INTERPRETS.match(after)):
            found = found or Force.NOT_OURS
        elif party is Party.BUYER or (modal[0] != "must" and _is_done_by_buyer(after, document)):
            found, party = found or Force.NOT_OURS, Party.BUYER
        elif (force := _duty(modal, party, after, zone)) in (Force.BINDING, Force.PLAIN, Force.ADVISED):
            return force
        else:
            found = found or force
    return found


def _is_done_by_buyer(predicate: str, document: Document) -> bool:
    if agent := _BY.match(predicate):
        return document.parties.is_buyer(agent[1])
    receiver = _GIVEN_TO.match(predicate)
    return bool(receiver and document.parties.names_supplier(frozenset(WORD.findall(receiver[1]))))


def _is_subordinate(before: str, verb: str) -> bool:
    """Spot a verb in a condition or a relative clause: "if the contractor cannot", "staff who will"."""
    return verb not in ("shall", "must", "doit", "doivent") and bool(_SUBORDINATE.search(before[-120:]))


def _duty(verb: re.Match[str], party: Party | None, after: str, zone: Zone) -> Force | None:
    modal = verb.lastgroup
    if _SCORES.match(f"will {after}") and after.startswith("be "):
        return Force.NOT_OURS
    if modal == "free" and party is Party.THING and zone is Zone.INSTRUCTIONS:
        return Force.FREE if _MAY_HOLD.match(after) else None
    if modal == "free":
        return Force.FREE if party is Party.SUPPLIER and (_CHOICE.match(after) or "encouraged" in verb[0]) else None
    if party is Party.PROCESS and (
        modal == "future" or not (verb[0] in ("must", "should") or _DONE_BY_SUPPLIER.match(after))
    ):
        return Force.NOT_OURS
    if modal == "binding":
        return Force.BINDING
    if modal == "advised":
        return Force.ADVISED
    return Force.PLAIN if party is Party.SUPPLIER or (modal == "future" and zone in _WORK_ZONES) else None


def _is_criterion(sentence: Sentence) -> bool:
    scores = _SCORES.search(sentence.folded)
    return bool(scores and _MERIT.search(sentence.folded) and not _PROCEDURE.match(sentence.folded, scores.end() + 1))


def _buyer_wants(sentence: Sentence, document: Document) -> bool:
    if not (wants := _BUYER_WANTS.search(sentence.folded)) or _is_subordinate(sentence.folded[: wants.start()], ""):
        return False
    # "Needs" is as often a noun, so it takes the buyer as its subject; "the project requires" will do.
    subject = document.parties.subject(sentence.folded[: wants.start()])
    return subject is Party.BUYER or (subject is not None and wants[0].endswith(("require", "requires")))


def _unmodal_force(sentence: Sentence, zone: Zone) -> Force | None:
    text = sentence.folded
    if sentence.words & _NEED_WORDS and _STATES_NEED.search(text) and not _NO_NEED.search(text):
        return Force.BINDING
    if sentence.words & _AT_WILL_WORDS and _AT_WILL.search(text):
        return Force.FREE
    if zone in (Zone.BACKGROUND, Zone.ANSWERS):
        return None
    if text.endswith("?") and sentence.words & {"you", "your"} and zone is not Zone.FORM:
        return Force.PLAIN
    if zone in (*_WORK_ZONES, Zone.EVALUATION) and _PRESENT.match(text):
        return Force.PLAIN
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
