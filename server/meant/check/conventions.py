"""The few conventions that are exact, and so are plain code and not a matter of odds."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from meant.check.finding import Basis, Finding, Kind
from meant.check.vocabulary.languages import BORROWED_PHRASE
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.tokens import Case, fold, with_capitals_of

PARTICLES = ("up", "out", "in", "back", "off", "down", "around", "over", "on")
_SCORE = 1.5

# A word that is no part of a path, a flag, an expression or a quoted value.
_FREE, _ENDED = r"(?<![^\s(])", r"(?![\w\ufffc(/\\=<>\[\]'’\"”-]|[.:]\w)"
_OPENERS = (
    "the|this|that|these|those|then|there|it|its|if|we|you|your|they|he|she|when|for|but|"
    "however|also|so|please|note|see|each|all|some|in|to|our|my"
)
_DETERMINERS = "the|an?|your|our|my|their|its|this|these|those|all|any|each|some|it|them"
_NEVER_AFTER_AN_ARTICLE = re.compile(
    rf"{_OPENERS}|and|or|of|on|as|at|an?|are|into|until|unless|instead|only|again|after|either"
    r"|with|by|from|not|can|will|be|has|was|i|up|out|else|etc|\w+[^sui'’]s|is"
)
_NO_VERB_OF_I = re.compile(r"\w*[^sa]s|has|and|or|in|of|to|for|from|at|by|with|the|that|on|as|if")
_ABBREVIATIONS = "etc|min|max|sec|fig|ref|est|vol|incl|resp|misc|approx"
_PROPER_NAMES = (
    "(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|april|june|july|september|"
    "october|november|december|english|french|german|spanish|italian|portuguese|russian|chinese|"
    "japanese|korean|arabic|hindi|dutch|swedish|norwegian|finnish|hebrew|vietnamese|ukrainian|"
    "british|irish|scottish|(?:americ|afric|europe|asi|australi|canadi|indi|mexic|brazili)ans?|"
    "america|africa|europe|asia|australia|canada|india|england|france|germany|spain|italy"
)
_VOWEL_NAMED_LETTERS = "aefhilmnorsx"
_COMMON_LEVEL = 50
_USES_OF_A_PHRASE = 25

Mend = Callable[[re.Match[str], Model], str | None]
"""What the match's group `typed` should be, if it is wrong."""


@lru_cache(maxsize=1 << 12)
def article_for(word: str, model: Model) -> str | None:
    """By its first sound. None where readers differ, or we cannot tell."""
    key, lexicon = fold(word).removesuffix("'s"), model.lexicon
    entry = lexicon.find([key])[0]
    if not key[:1].isascii() or not key[:1].isalpha():
        return None
    is_plain_word = (
        len(key) > 1 and lexicon.level[entry] <= 50 and lexicon.case[entry] <= Case.TITLE
    )
    is_plain_word &= len(key) > 3 or not word.isupper()
    has_no_vowel = set(key[:3]).isdisjoint("aeiouy")
    is_capitals = word[:2].isupper() or lexicon.case[entry] == Case.UPPER
    if not is_plain_word and (is_capitals or has_no_vowel or len(key) == 1):
        # "SQL" and "FAQ" are spelled out by some, and said as words by others.
        may_be_said = not has_no_vowel or re.match("s[cq]|s[hpt]r|[fs]ch|r.{3}", key)
        if len(key) > 2 and key[0] in "fhlmnrsx" and (may_be_said or not is_capitals):
            return None
        if key[0] == "u" and (len(key) > 4 or not is_capitals):
            return None
        return "an" if key[0] in _VOWEL_NAMED_LETTERS else "a"
    sounds = [lexicon.has(entry, sound) for sound in (Trait.VOWEL_SOUND, Trait.CONSONANT_SOUND)]
    if all(sounds) or key.startswith("histor") or (len(key) < 4 and not is_plain_word):
        return None
    if any(sounds):
        return "an" if sounds[0] else "a"
    if key.startswith(("h", "x", "eu", "one", "uni", "us", "ut", "ur", "ui")):
        return None
    if key[0] in "flmnrs" and key[1] not in "aeiouy" and not lexicon.has(entry, Trait.ACCEPTED):
        return None
    return "an" if key[0] in "aeiou" else "a"


@lru_cache(maxsize=1 << 12)
def _is_common(word: str, model: Model) -> bool:
    return bool(model.lexicon.level[model.lexicon.find([fold(word)])[0]] <= _COMMON_LEVEL)


def _is_a_phrase(model: Model, *keys: str) -> bool:
    ids = model.lexicon.token[model.lexicon.find(keys)].tolist()
    uses = sum(each.counts(each.node(ids)) for each in (model.ngrams, model.general))
    return bool(all(ids) and uses >= _USES_OF_A_PHRASE)


def _article(match: re.Match[str], model: Model) -> str | None:
    typed, word, before = match["typed"], match["word"], match.string[: match.start()][-3:]
    is_label = typed[0] == "A" and before.strip()[-1:] not in ".!?:"
    if is_label or BORROWED_PHRASE.match(match.string, match.start()):
        return None
    is_a_word_itself = not match["quote"] and _NEVER_AFTER_AN_ARTICLE.fullmatch(word.lower())
    wanted = None if is_a_word_itself or len(word) == 1 else article_for(word, model)
    return with_capitals_of(typed, wanted) if wanted and wanted != typed.lower() else None


def _verb_in_two(match: re.Match[str], model: Model) -> str | None:
    verb, particle = match["verb"], match["particle"]
    lexicon, stem = model.lexicon, fold(verb)
    entries = lexicon.find([stem + particle, f"{stem}{particle}ing", f"{stem}s"])
    is_a_word, is_a_verb, has_a_verb_in_it = lexicon.level[entries] <= [95, 70, _COMMON_LEVEL]
    is_a_phrase = has_a_verb_in_it and _is_a_phrase(model, stem, particle)
    is_a_noun = match["hyphen"] or (is_a_word and not is_a_verb)
    return f"{verb} {particle}" if is_a_phrase and is_a_noun else None


def _capitalised(match: re.Match[str], model: Model) -> str | None:
    return match["typed"].capitalize()


def _pronoun(match: re.Match[str], model: Model) -> str | None:
    """As against the letter in "row i is empty", whose neighbours are not those of "I"."""
    before, after = fold(match.string[: match.start()][-24:]).split()[-1:], fold(match["word"])
    is_verb = after.endswith("ed") or _is_a_phrase(model, "i", after)
    may_follow = not before or before[0][-1] in ".,!?" or _is_a_phrase(model, *before, "i")
    return "I" if is_verb and may_follow and not _NO_VERB_OF_I.fullmatch(after) else None


def _first_word(match: re.Match[str], model: Model) -> str | None:
    """A program's name keeps its small letter, as in "make is fast"."""
    typed = match["typed"]
    may_be_a_name = _NO_VERB_OF_I.fullmatch(match["next"]) or match["next"] in (
        "can",
        "will",
        "was",
    )
    is_plain = re.fullmatch(_OPENERS, typed) or (_is_common(typed, model) and not may_be_a_name)
    return typed.capitalize() if is_plain and _is_common(match["word"], model) else None


def _after_a_common_word(mend: Callable[[re.Match[str]], str]) -> Mend:
    return lambda match, model: mend(match) if _is_common(match["word"], model) else None


_COMPOUND = (
    rf"(?P<typed>(?P<verb>[A-Za-z][a-z]{{2,5}}?)(?P<hyphen>-?)(?P<particle>{'|'.join(PARTICLES)}))"
)
_BEFORE_A_VERB = (
    r"(?:[Hh]ow|ha[sd]|have|ability|needs?|wants?|able|order|try|trying|going) to|"
    r"can|cannot|could|should|must|will|would|[Pp]lease|[Ll]et['’]s|[Yy]ou|[Ww]e|don['’]t|\w+['’]ll"
)
_IN_ANY_PROSE: list[tuple[Kind, str, Mend]] = [
    (
        Kind.WRONG_WORD,
        rf"{_FREE}(?P<typed>[Aa]n?) (?=(?P<quote>[\"“]?)(?P<word>[^\W\d_]+)(?![\w\ufffc]|[./]\w))",
        _article,
    ),
    (
        Kind.COMPOUND,
        rf"\b(?:{_BEFORE_A_VERB})(?: also| just| then| now| not)? {_COMPOUND}{_ENDED}",
        _verb_in_two,
    ),
    (
        Kind.COMPOUND,
        rf"(?:^|\b[Tt]o |\. ){_COMPOUND}(?= (?:{_DETERMINERS}) [\w\ufffc])",
        _verb_in_two,
    ),
    (Kind.CAPITAL, rf"{_FREE}(?P<typed>i)(?=['’](?:m|ve|ll|d)\b)", _capitalised),
    (Kind.CAPITAL, rf"{_FREE}(?P<typed>i)(?= (?P<word>[a-z'’]+){_ENDED})", _pronoun),
    (
        Kind.PUNCTUATION,
        r" (?P<typed>(?P<word>[a-z]{2,}) (?P<mark>,(?= [a-z])|[.?](?=$| [A-Z][a-z])))",
        _after_a_common_word(lambda match: match["word"] + match["mark"]),
    ),
    (
        Kind.PUNCTUATION,
        r" (?P<typed>(?P<word>[a-z]{3,})(?P<mark>\.\.|,,))(?=$| [A-Za-z])",
        _after_a_common_word(lambda match: match["word"] + match["mark"][0]),
    ),
    (
        Kind.PUNCTUATION,
        rf" (?P<typed>(?P<word>[a-z]{{3,}})(?P<mark>[.?!](?=[A-Z])|,(?=[a-z]))"
        rf"(?P<next>(?i:{_OPENERS}|and|or|which)))(?=,? [a-z])(?<![A-Z]{{2}})",
        _after_a_common_word(lambda match: f"{match['word']}{match['mark']} {match['next']}"),
    ),
]
_IN_DOCUMENTS: list[tuple[Kind, str, Mend]] = [
    (Kind.CAPITAL, rf"(?<=[a-z] )(?P<typed>{_PROPER_NAMES}){_ENDED}", _capitalised),
]
_IN_PARAGRAPHS: list[tuple[Kind, str, Mend]] = [
    (
        Kind.CAPITAL,
        rf" (?!(?:{_ABBREVIATIONS})\.)(?P<word>[a-z]{{3,}})[.?!] "
        r"(?P<typed>[a-z]{2,})(?=,? (?P<next>[a-z]+) )",
        _first_word,
    ),
    (
        Kind.CAPITAL,
        r"^(?P<typed>[a-z]{2,})(?= (?P<next>[a-z]+) [^.]{10,300} (?P<word>[a-z]+)\. [A-Z][a-z])",
        _first_word,
    ),
]


def breaches(text: str, model: Model, is_paragraph: bool, is_code: bool) -> Iterator[Finding]:
    """Comments and fragments are not held to all that running prose is."""
    for kind, pattern, mend in _conventions(is_paragraph and not is_code, is_code):
        for match in pattern.finditer(text):
            if fix := mend(match, model):
                span = match.span("typed")
                yield Finding.of(text, *span, kind, _SCORE, [(fix, 1.0)], Basis.CONVENTION)


@lru_cache
def _conventions(is_paragraph: bool, is_code: bool) -> list[tuple[Kind, re.Pattern[str], Mend]]:
    chosen = _IN_ANY_PROSE + _IN_DOCUMENTS * (not is_code) + _IN_PARAGRAPHS * is_paragraph
    return [(kind, re.compile(pattern), mend) for kind, pattern, mend in chosen]
