"""Prose as the models see it: words, punctuation, sentence starts and placeholders."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

START, CODE, NUMBER = "<s>", "<code>", "<number>"
LONGEST_WORD = 40


class Case(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3
    NOT_A_WORD = 4


class Token(NamedTuple):
    start: int
    end: int
    key: str
    """Lower case, with a straight apostrophe. A placeholder for what is not language."""
    case: Case


_ATOM = r"[\w\ufffc\u0300-\u036f]++"
_GLUE = r"(?:['’ʼ]|[./\\:@=#+&~^*<>|$%?]{1,3}+|->|(?<=\d),(?=\d))"
_TOKEN = re.compile(
    rf"""
      [A-Za-z]++(?=[,.]?[ ])                                 # most tokens, and so first
    | (?:[a-z]{{2,12}}://|www\.)\S*[^\s.,;:!?)\]"'”’>]      # an address
    | (?<![^\s(\[])(?:--?|[@\#$%\\/~.:]{{1,3}})(?=[^\W\d])   # a flag, a path, a handle
      {_ATOM}(?>(?:(?:{_GLUE}|-){_ATOM})*)/?
    | (?:\w{{1,40}}+-){{1,8}}(?=\w{{1,40}}+[./@]\w)          # a hyphenated file or host name
      {_ATOM}(?>(?:(?:{_GLUE}|-){_ATOM})*)
    | [^\W\d_]{{2,20}}+(?=/[a-z]{{3,20}}+(?:[\s,;)]|\.?$|\.\s)) # "read" in "read/write"
    | (?:\[\w{{1,2}}\]|\([a-z]{{1,4}}\))[a-z]{{2,20}}+            # "[v]erbose", "(de)serialise"
    | {_ATOM}(?>(?:{_GLUE}{_ATOM}(?:(?<=\w)-(?=\w+[./])\w++)?)*)(?:\(\)|\+\+|/(?!\S))?
    | \.{{3}} | -{{2,3}} | \S
    """,
    re.VERBOSE,
)
_LATIN_WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ]+(?:'[a-zß-öø-ɏḀ-ỿ]+)*")
_NUMBER = re.compile(r"\d[\d.,:/]*(?:st|nd|rd|th|s)?")
_DOTTED = re.compile(r"[a-z](?:\.[a-z]){1,2}")
_PLAIN = str.maketrans("’ʼ‘“”„–", "'''\"\"\"—")
_DASHES = {"--": "—", "---": "—"}
_ABBREVIATIONS = r"e\.g i\.e u\.s cf vs mr mrs ms dr prof st fig eq al (?-i:[A-Z])"
_SENTENCE_GAP = re.compile(
    r"[.!?](?<!\.\.\.)"
    + "".join(rf"(?<!\b(?i:{short})\.)" for short in _ABBREVIATIONS.split())
    + r"""["'”’)\]]{0,4}+(\s++)(?=[^\d])(?![a-zß-öø-ÿ]++(?!\w|[./]\w))"""
)


def fold(word: str) -> str:
    """The form in which words are compared."""
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).lower()


def case_of(word: str) -> Case:
    if word.islower():
        return Case.LOWER
    if len(word) == 1 or word[1:].islower():
        return Case.TITLE
    return Case.UPPER if word.isupper() else Case.MIXED


@lru_cache(maxsize=1 << 15)
def _classify(text: str) -> tuple[str, Case]:
    key = fold(text)
    if _LATIN_WORD.fullmatch(key):
        return key, case_of(text)
    if _NUMBER.fullmatch(key):
        return NUMBER, Case.NOT_A_WORD
    is_mark = key == "..." or (
        len(key) == 1 and unicodedata.category(key)[0] in "PS" and key != "\ufffc"
    )
    if is_mark or _DOTTED.fullmatch(key):
        return key, Case.NOT_A_WORD
    return _DASHES.get(key, CODE), Case.NOT_A_WORD


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. One that starts in lower case joins the one before."""
    edges = [0, *(edge for gap in _SENTENCE_GAP.finditer(text) for edge in gap.span(1)), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def tokenize(text: str) -> list[Token]:
    """The tokens of one passage, with an empty START token before each sentence."""
    tokens = []
    for low, high in sentence_spans(text):
        tokens.append(Token(low, low, START, Case.NOT_A_WORD))
        for match in _TOKEN.finditer(text, low, high):
            start, end = match.span()
            short = end - start <= LONGEST_WORD
            key, case = _classify(match[0]) if short else (CODE, Case.NOT_A_WORD)
            if key == "-" and tokens[-1].end < start:
                key = "—"
            tokens.append(Token(start, end, key, case))
    return tokens


def sentences(tokens: list[Token]) -> list[list[Token]]:
    """The tokens between one START and the next."""
    starts = [place for place, token in enumerate(tokens) if token.key == START]
    return [tokens[low + 1 : high] for low, high in pairwise([*starts, len(tokens)])]


def with_capitals_of(typed: str, fix: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return fix.upper()
    return fix[:1].upper() + fix[1:] if typed[0].isupper() and fix.split()[0].islower() else fix
