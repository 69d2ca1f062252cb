"""Where a text has a job title, and whether two titles name the same job."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from solicitation.job_titles import FRENCH_JOB_NOUN, JOB_NOUN
from solicitation.model.words import tokens
from solicitation.numerals import NUMBER
from solicitation.text import LABEL, fold, phrases, pieces, word_set
from solicitation.types import Span
from solicitation.wordlists import word_lists

LONGEST = 9  # words of a title that opens a line
LONGEST_IN_PROSE = 6
MOST_QUALIFIERS = 3  # of a noun that has no capital, or of a French one
MOST_IN_ONE = 3  # titles with strokes between them that are one role

Identity = frozenset[str]

_LISTS = word_lists("titles")
_WORDS = {name: word_set(words) for name, words in _LISTS["words"].items()}
_NOT_IN_TITLE = _WORDS["never_in_a_title"] | _WORDS["determiners"]
_RANKS = frozenset(tokens(" ".join(_WORDS["ranks"])))
_NO_JOB = phrases(_LISTS["titles"]["no_job"])
_TWO_WORDS = "|".join(_LISTS["two_word_trades"])
_ENGLISH_NOUN = re.compile("|".join([JOB_NOUN, *_WORDS["trades"], _TWO_WORDS, _LISTS["endings"]["english"]]))
_FRENCH_NOUN = re.compile("|".join([FRENCH_JOB_NOUN, *_WORDS["french_trades"], _LISTS["endings"]["french"]]))

_WORD = re.compile(rf"(?i:{_TWO_WORDS})s?\b|[SJ]r\.|\.NET|\([A-Z&]{{2,6}}\)(?= [A-Z])|\w[\w&+#-]*(?:\(e\))?|&")
_NUMBER = re.compile(NUMBER)
_RANK = re.compile(r",? (?:I{1,3}|IV|V|[Ll]evel (?:\d|I+))\b(?![.'’]\w)")
_FIELD = re.compile(r" (?:of|in|on)(?: [A-Z][a-z]+){1,3}")
_FRENCH_LINK = re.compile(r" (?:de la |de l['’]|des? |du |en |d['’])?")
_FRENCH_VERB = re.compile(r"\w+(?:ant|ra|ront|(?<!it)ée?s?|ent|it)")
_ONLY_RANK = re.compile(
    r"(?: (?:i{1,3}|iv|v|level \w+|tier \d|grade \w|l?\d|senior|junior|intermediate|mid|sr\.?|jr\.?|pool))?"
)
_QUALIFICATION = phrases(
    r"""min(imum)? | (post ?)?graduate | master's | bachelor | mba | mca | exp[eé]rience | education | qualifications
    | responsibilities | duties | requirements"""
)
_STROKE = re.compile(" ?/ ?")
_PREFIX = re.compile(
    rf"""(?:\d\d?\.(?=[A-Z]) | [ivx]+\t)? [^\w(]*?                  # a number that no space follows, or a sign
    (?:(?: (?:labou?r\ category|(?:position|job|post|role)\ title|position|poste|role|title|category|profile?
             |expert|resource|key\ \w+)\ ?\#?\d*
           | [A-Z]{{1,2}}[.-]?\d+ )\ ?[:–-]\ ?)?                     # "Position 2:", "K-1:"
    (?:(?:an?|the|des|{NUMBER})\ (?:\(\d+\)\ )?)?                   # "Two (2)"
    (?:(?:dedicated|(?:full|part)[ -]time|proposed|qualified|experienced|named)\ )? (?=\w|\.NET)""",
    re.IGNORECASE | re.VERBOSE,
)
_END = re.compile(
    r"""[:;,\t\n] | \ [–—-]\  | (?<![SJ]r)(?<!Eng)\.(?:\ |$) | \ ?\((?![A-Z&]{2,6}\)\ [A-Z])
    | \ (?:with|who|having|ayant|avec|justifiant|possédant|totalisant|spécialisée?s?|de\ formation)\b""",
    re.VERBOSE,
)
_SPECIALITY = re.compile(
    r" \((?!Key|FTE|To )[A-Z](?![A-Z]?M\))[\w/ ]{1,24}\)|(?: [–—-]|,) [A-Z]\w+(?: \w+){0,3}(?=$| \()"
)


def _singular(word: str) -> str:
    """Of a compound such as "socio-economist", the last part."""
    return word.lower().removesuffix("(e)").removesuffix("s").rpartition("-")[2]


@lru_cache(maxsize=50_000)
def _is_english_noun(word: str) -> bool:
    return bool(_ENGLISH_NOUN.fullmatch(_singular(word)) or _ENGLISH_NOUN.fullmatch(word.lower()))


@lru_cache(maxsize=50_000)
def _is_french_noun(word: str) -> bool:
    return bool(_FRENCH_NOUN.fullmatch(_singular(word)))


def nouns_among(words: Iterable[str], french: bool) -> frozenset[str]:
    """Return the words that name a trade, or end the name of one. French texts borrow the English nouns."""
    nouns = {word for word in words if _is_english_noun(word) or (french and _is_french_noun(word))}
    return frozenset(nouns | {tokens(trade)[-1] for trade in _LISTS["two_word_trades"]})


def is_count(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_determiner(word: str) -> bool:
    return word in _WORDS["determiners"] or is_count(word)


def is_vague(title: str) -> bool:
    """So are "Manager" and "Expert 2", which name no job by themselves."""
    return fold(title).rstrip(" 0123456789").removesuffix("s") in _WORDS["vague"]


def titles_in(text: str, within: Span, french: bool) -> list[Span]:
    """Find the titles in running text. An English title ends in its noun; a French one begins with it."""
    words = list(_WORD.finditer(text, *within))
    found: list[Span] = []
    for at, word in enumerate(words):
        if found and word.start() < found[-1][1]:
            continue
        if french and _is_french_noun(word[0]):
            found.append((word.start(), _french_end(text, word.end(), within[1])))
        elif _is_english_noun(word[0]) and not _title_goes_on(text, words[at : at + 3]):
            start = _english_start(text, words[max(0, at - LONGEST_IN_PROSE + 1) : at + 1])
            found.append((start, _english_end(text, start, word, within[1])))
    return found


def _are_joined(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    return text[first.end() : second.start()] in (" ", "/", "/ ", " / ")


def _title_goes_on(text: str, words: list[re.Match[str]]) -> bool:
    """A title with two nouns, such as "Lead Data Engineer", is taken at its last."""
    for last, word in pairwise(words):
        if not _are_joined(text, last, word) or _ends_title(word[0]):
            return False
        if _is_english_noun(word[0]):
            return True
    return False


def _ends_title(word: str) -> bool:
    is_function_word = word.lower() in _NOT_IN_TITLE and word != "IT"
    return is_function_word or word in _WORDS["verbs"] or is_count(word.lower())


def _english_start(text: str, words: list[re.Match[str]]) -> int:
    """Go back from a noun, the last of these words, over those that qualify it."""
    capitalised = words[-1][0][0].isupper()
    first = len(words) - 1
    while first and _are_joined(text, words[first - 1], words[first]):
        word = words[first - 1][0]
        if capitalised and word in ("and", "&") and _joins_two_fields(text, words[: first + 1]):
            first -= 2
        elif _qualifies_noun(word, capitalised, len(words) - first):
            first -= 1
        else:
            break
    return words[first + (words[first][0].lower() in _WORDS["never_first"])].start()


def _english_end(text: str, start: int, noun: re.Match[str], limit: int) -> int:
    """A noun may have a rank after it. One that says little by itself may have a field: "Chief of Party"."""
    field = _FIELD.match(text, noun.end(), limit) if is_vague(text[start : noun.end()]) else None
    return (field or _RANK.match(text, noun.end(), limit) or noun).end()


def _qualifies_noun(word: str, capitalised: bool, distance: int) -> bool:
    """A capitalised noun takes the capitalised words before it; another takes a few that are no participles."""
    if _ends_title(word) or len(word) == 1:
        return False
    return not word.islower() if capitalised else distance <= MOST_QUALIFIERS and not word.endswith(("ly", "ed"))


def _joins_two_fields(text: str, words: list[re.Match[str]]) -> bool:
    """So does the "and" of "Monitoring and Evaluation Specialist", but not that of "Tester and Trainer"."""
    if len(words) < 3 or not _are_joined(text, words[-3], words[-2]):
        return False
    before, after = words[-3][0], words[-1][0]
    return before.istitle() and not (_is_english_noun(before) or _is_english_noun(after) or _ends_title(before))


def _french_end(text: str, end: int, limit: int) -> int:
    """Go on over the complements of a noun, up to a verb or an owner: "chef de projet (du titulaire)"."""
    for taken in range(MOST_QUALIFIERS):
        link = _FRENCH_LINK.match(fold(text[end : end + 8]))
        word = link and _WORD.match(text, end + link.end(), limit)
        if not link or not word or _ends_title(word[0]):
            break
        is_owner = taken and link[0] in (" du ", " de la ", " de l'")
        if is_owner or (link[0] == " " and _FRENCH_VERB.fullmatch(word[0])):
            break
        end = word.end()
    return end


def opening_start(text: str, cell: Span) -> int:
    """Skip what stands before a title that opens a line: its number, a label such as "Position:", an article."""
    start, end = cell
    for skipped in (LABEL, _PREFIX):
        found = skipped.match(text, start, end)
        start = found.end() if found else start
    return start


def opening_names(text: str, cell: Span) -> list[Span]:
    """Return the short name that opens a line or cell, or its parts if it lists many with strokes between them."""
    start, end = opening_start(text, cell), cell[1]
    ending = _END.search(text, start, end)
    last = ending.start() if ending else end
    parts = list(pieces(text, _STROKE, (start, last)))
    is_too_long = any(text.count(" ", *part) >= LONGEST for part in parts)
    if is_too_long or last - start < 3 or not (text[start].isalpha() or text[start] == "."):
        return []
    if len(parts) > MOST_IN_ONE:
        return [(first, last) for first, last in parts if first < last]
    speciality = _SPECIALITY.match(text, last, end)
    return [(start, speciality.end() if speciality else start + len(text[start:last].rstrip(" *")))]


@lru_cache(maxsize=4096)
def is_job(name: str, french: bool) -> bool:
    """Say whether a whole name is a job title, but for a rank or a speciality."""
    name = _END.split(name)[0]
    titles = titles_in(name, (0, len(name)), french)
    if not titles:
        return False
    if titles[0][0] == 0 and re.match(r"\w+ (?:in|en|on|for) ", fold(name)):  # "Expert in statistics"
        return True
    if french and titles[0][0] == 0 and _is_french_noun(fold(name).split()[0]):
        return not any(_FRENCH_VERB.fullmatch(word) for word in name[titles[0][1] :].split()[:1])
    return bool(_ONLY_RANK.fullmatch(fold(name), titles[-1][1])) and not _is_phrase(name[: titles[-1][0]])


def may_be_job(name: str) -> bool:
    """Say whether a name without a known noun could be a job, and is not a line such as "Travel"."""
    return not (_is_phrase(name) or _NO_JOB.search(fold(name)))


def qualifies_next_word(rest: str) -> bool:
    """Say whether the title before this text only qualifies its first word, as in "administrator guide"."""
    word = re.match(r"(?:['’]s)? ([^\W\d]{3,})", rest)
    return bool(word and not _ends_title(word[1]) and not _QUALIFICATION.match(fold(rest[1:40])))


def _is_phrase(name: str) -> bool:
    return any(map(_ends_title, re.sub(" (?:and|or|et) ", " ", name, flags=re.IGNORECASE).replace("'", " ").split()))


@lru_cache(maxsize=4096)
def identity(title: str) -> Identity:
    """What is the same in every spelling of a title."""
    in_full = " ".join(_LISTS["short_forms"].get(word, word) for word in tokens(title))
    return frozenset([*in_full.split(), *re.findall(r"\d", title)]) - {"0", "and"}


def is_shorter_form(short: Identity, full: Identity) -> bool:
    """A "Team Leader" may stand for "Team Leader, Evaluation", but not for "Deputy Team Leader"."""
    return short < full and (len(short) == 1 or _RANKS.isdisjoint(full - short))


def has_aside(title: str) -> bool:
    """Say whether a title has a speciality or a second name after a bracket, dash, comma or stroke."""
    return bool(re.search("[(/,]| [–—-] ", title))
