"""The English and French wording by which a sentence binds, scores, permits or merely describes."""

import re

from bids.asks.text import phrases, word_set

# Modal verbs, by strength.

MODAL = phrases(
    r"""(?P<binding>shall | must | (is|are|will be|shall be) (also )?(required|expected|obligated|obliged) to
        | (is|are) to(?= be| provide| submit| include) | needs? to | ha(s|ve) to
        | (?<=^contractor )to | (?<=^vendor )to | (?<=^supplier )to | (?<=^bidder )to
        | may not | may only | cannot(?= exceed| be (?!estimated|guaranteed|determined|increased))
        | doit | doivent | devra | devront | s'engage | est tenu)
    | (?P<future>will)
    | (?P<present>agrees? | warrants | certifies | undertakes | needs(?= experience| an? ) | retains responsibility
        | (is|are) (solely |fully )?(responsible|liable|charged|prohibited)
        | (assure|précise|réalise|propose)(ra)? | (garanti|fourni|décri)(t|ra) | met(tra)? | prend(ra)?)
    | (?P<advised>(?<!^)should(?! the ) | (is|are) (requested|asked) to | devrait | devraient)
    | (?P<free>may | can | peut | peuvent | pourra
        | (is|are) (strongly |highly )?(encouraged|invited|advised|permitted|welcome|free) to)"""
)
NO_NEED = phrases(r"(is|are|be|shall|will|may|do|does) not (be )?(required|expected|obligated|necessary|need|have to)")

# What stands before a modal verb.

SUBORDINATE = re.compile(
    r"""\b(?:that|which|who|as|qui)\ $
    | \b(?:if|unless|whether|how|when|where|so\ that|because|in\ the\ event|anticipated\ that|estimated\ that)\b
      (?![^,;]+\ the\ \w+\ $)[^,;]*$  # unless the main clause has begun without a comma""",
    re.VERBOSE,
)

# What follows a modal verb.

STATES_A_RIGHT = phrases(
    r"""(not |in no way |also )?
    (be (construed|deemed|understood|assumed|interpreted|governed|entitled|binding|considered|void|null|exempt)
    | be (given|afforded|granted|notified|advised|informed|paid|reimbursed|compensated|invited|contacted|allowed to)
    | be (held in confidence|treated as public|provided with|provided access)
    | be (awarded|publicly opened|opened (in public|publicly))
    | be subject to (the )?(\w+ )?(public|open|freedom|disclosure|appropriation)
    | belong | vest | prevail | survive | take precedence | constitute | entitle | have the right | accrue | inure
    | (govern|control|apply)(?=[.,;]|$) | not apply | remain in (full )?(force|effect)
    | become (\w+ ){0,3}(property|part|public|effective|null|binding) | receive (the )?(\w+ ){0,2}(points|score))"""
)
STEP_OF_AWARD = phrases(r"be (posted|opened|announced|selected|negotiated|ranked|shortlisted)")
DONE_BY = re.compile(
    r"""(?:not\ )?be\ (?:\w+ly\ )?
    (?!(?:pre-?)?approved|signed|authori[sz]ed|received|accepted)  # the supplier has to obtain these
    \w+\b[^,;]{0,50}?\ by\ (.{0,40})""",
    re.VERBOSE,
)
GIVEN_TO = re.compile(r"be (?:provided|furnished|made available|issued|sent|supplied) to ((?:\S+ ?){1,3})")
DONE_BY_SUPPLIER = phrases(
    r"""(not )?be (submitted|sent|filed|acknowledged|signed|subcontracted|assigned|limited|marked|labell?ed)
    | remain (firm|valid|open) | (not )?be (no )?less than
    | (also )?(include|contain|describe|address|demonstrate|identify|explain|not exceed \w+ pages)"""
)
FEATURE = phrases(r"be able to | have the (ability|option) to | be accessible")
LASTS = phrases(r"be (?!\w+ed\b)\w+ | be (made|awarded|issued) | begin | commence | end | expire | run | extend")
CHOICE = phrases(
    r"""(also |optionally |, at \w+ \w+, )?
    (submit | propose | include | provide | offer | bid | attach | suggest | add | present | recommend | supply
    | choose | elect | team | partner | subcontract | attend | withdraw | request | apply | respond | identify
    | use | utilize | work | perform | invoice | proposer | présenter)"""
)
MAY_HOLD = phrases(r"(also )?(include|contain|be (submitted|included|attached|provided|proposed|withdrawn))")

# Needs stated without a modal verb of the supplier's.

REJECTS = phrases(
    r"""(will|shall|may) be (\w+ly )?(rejected|disqualified|eliminated|returned unopened|excluded from further)
    | (will not|shall not|cannot) be (accepted|acceptable|considered|reviewed|evaluated|allowed|permitted|eligible)
    | (is|are) (unacceptable|ineligible|not (acceptable|allowed|permitted|eligible|accepted))
    | will not (accept|consider) | will only be accepted | no further consideration
    | ^(\w+, )?no .{0,80}will be (accepted|awarded|considered|allowed|permitted)
    | (result in|grounds for|cause for) (\w+ ){0,3}(rejection|disqualification)
    | (considered|deemed|found|determined|render \w+ \w+) (to be )?(non-?responsive|ineligible)"""
)
_BIDDER = "(contractor|offeror|proposer|bidder|vendor|respondent)"
STATES_NEED = phrases(
    rf"""(is|are|be)(?<!that is)(?<!that are)(?<!which is)(?<!which are) (\w+ly )?
        (required|mandatory|essential|necessary|compulsory|prohibited|limited to|due(?! to))
    | required (within|at|by the time|prior|before|upon|for (this|all|each)) | required[.)]?$ | \(required
    | at a minimum | limited to (a (total|maximum)|no more|\w+ (\(\d+\) )?pages)
    | (not (to )?exceed|maximum of) .{{0,20}}pages | page limit(ation)? (is|of)
    | set.?aside (for|to) | (100%|total|is a) .{{0,45}}set.?aside
    | (is|are) (only )?(open|restricted|reserved) (only )?(to|for)
    | ^only .{{0,120}}(eligible|may (submit|apply|respond|bid)|be considered)
    | is the (sole )?responsibility of (the |each )?(\w+ )?{_BIDDER} | is the {_BIDDER}'s (sole )?responsibility
    | est (obligatoire|exigée?|requise?|impératif|interdite?)"""
)
BUYER_WANTS = phrases(
    r"""requires | will require | expects | (is|are) (seeking|looking for) | seeks | needs(?= an? ) | desires
    | assumes that | must (pre-?approve|approve(?=.{0,60}(subcontract|in advance|prior|before))) | exige | souhaite"""
)
DESCRIBES_WORK = phrases(
    r"""(the )?(contractor|vendor|offeror|supplier|consultant|solution|proposed \w+)[ ]
        (has|possesses|(provide|support|allow|include|offer|maintain|demonstrate|enable|ensure|meet|perform|deliver)s)
    | (the|this) (scope( of (work|services))?|work|project|services) (also )?(include|consist|involve|comprise|cover)s?
    | (this |support )?(includes|involves)"""
)
QUALIFICATION = phrases(
    r"""([\w/-]+,? ){0,4}?(experience (in|with|as|of|using|on|related|\w+ing) | (knowledge|understanding) of
        | (proficien(t|cy)|expertise|skill(s|ed)|experienced|fluen(t|cy)|background) (in|with)
        | familiar(ity)? with | ability to)
    | (an? |minimum (of )?(an? )?)?(bachelor|master|associate)('?s'?)? (degree|of|in|or)
    | high school | b\.?[sae]\.? | ph\.?d
    | (an? )?(active|current|valid) .{0,60}(clearance|certification|licen[cs]e)
    | certified | certification (as|to) | (\S+ ){0,4}certification (or|from|in)
    | (have|hold) (an?|at least|\w+ed) | (at least|a minimum of|minimum) \w+
    | (experience|education|certifications?|clearance): | (expérience|maîtrise|connaissances?) (de|des|du|en|d)"""
)

# Orders: "Provide three references", "For each client, please list...", "Maintaining the test suites".

_VERBS = word_set(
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
_PREAMBLE = r"(also )?(for|from|in|if|as|upon|at|with|regarding|when|where)\b[^:;]{0,120}?,\"? "
_RUN_IN_TITLE = r"[\w \(\)&/]{3,45}?(: |[ ]- ?)"
_POLITE = r"please (also |\w+ly |be sure to )?|do not |\w+ly,? |also,? "
_USED_AS_NOUN = r"(\w+ )?(is|are|was|has|will|shall|may|includes?)\b|of\b"
IMPERATIVE = phrases(
    rf"({_RUN_IN_TITLE}|{_PREAMBLE})??({_POLITE})?({'|'.join(sorted(_VERBS))})(?=[ ,/](?!{_USED_AS_NOUN}))"
)
_STEMS = "|".join(sorted(verb.removesuffix("e") for verb in _VERBS))
ACTIVITY = phrases(rf"({_STEMS})\w?ing(,| and \w+ing| (an?|the|all)\b)(?!.* (is|are) )")
ASKS_TO_TELL = phrases(r"(please |briefly )*(describe|explain|list|submit|(provide|include) (an?|your))")

# What is scored, preferred or left to the bidder.

SCORES = phrases(
    r"""(will|shall) (also |then )?(be )?(evaluated?|assess(ed)?|scored?|rated?|consider(ed)?|judged?|review(ed)?)
    | (extent|degree) to which | how well | \d+ (points|marks) | seront? (évalu|not|jug)ée?s?"""
)
MERIT = phrases(
    r"""experience | past performance | approach | understanding | qualifications? | capabilit(y|ies) | abilit(y|ies)
    | expertise | skills | resumes? | personnel | plan | methodology | demonstrat\w+ | references | solution | quality
    | (offeror|proposer|bidder|quoter|vendor|firm|contractor)('s|s')
    | (extent|degree) to which | how well | reasonable(ness)? | realis(m|tic)"""
)
PROCEDURE = phrases(r"in accordance | by | (as|using the) follow\w+ | separately | (the|all|each) (request|proposal)s?")
PREFERRED = phrases(
    r"""(is|are|be|but|strongly|highly) (\w+ly )?(preferred|desired|desirable|ideal|advantageous(?! to)|beneficial)
    | (preferred|desired|desirable)([.)]*$|(?=:|,? but)) | ^(preferred|desired|desirable|ideally|preferably)
    | ideal (candidate|vendor|firm|proposer|partner) | (will|would|should) (ideally|preferably)
    | (is|are|be|considered) an? (\w+ )?(plus|asset|advantage|bonus) | nice.to.have | prefers | would (like|prefer)
    | preference (will|may|shall) be given | (additional|extra|bonus|greater) (points|consideration|weight)
    | higher (scores?|ratings?|marks) | more (favou?rably|highly)
    | \d+\)? (points|marks) (will|may|shall) be (awarded|given|assigned)
    | souhaitée?s? | souhaitable | appréciée?s? | un (plus|atout)"""
)
REQUIRED = phrases(r"(?<!not )required")
QUALIFYING_ASIDE = re.compile(r"\((?!nice to have|\w+ly \w+\))[^() ]+ [^()]*\)")
AT_WILL = phrases(
    r"""(is|are) (\w+ly )?(optional|voluntary|encouraged|recommended|welcomed?|permitted|allowed)
        (?= ?[.,;]|$| but| and)
    | (is|are) not mandatory | ^optional(ly)?[:,] | optional\)\.?$"""
)

# Definitions.

DEFINITION = phrases(
    r"""(shall|will) (mean|have the (same )?meanings?|be understood|be defined as|refer to)
    | (is|are) defined as | has the meaning | as used (in|within) this | désigne | (?<=" )(means|refers to|includes)
    | ^[\w \(\)/-]{2,60}(?<!by) (?<!any )(?<!other )means(?! of| to| for| that)
    | (indicates?|denotes?|designates?|signif(y|ies)) (an? |that )?(\w+ )?(mandatory|requirement|permissive)"""
)
