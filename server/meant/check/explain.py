"""The figures behind a finding, for a person to read."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from meant.check.finding import Basis, Finding, Kind, Severity
from meant.prose import Prose
from meant_lm.collocations import association
from meant_lm.model import Model
from meant_lm.tokens import Case, Token, fold, tokenize
from meant_lm.vocabulary import RESERVED

_CONTEXT = 120
_FAR_MORE_OFTEN = 5
_CONVENTIONS = {
    Kind.WRONG_WORD: '"An" goes before a vowel sound, and "a" before any other.',
    Kind.COMPOUND: "It is used as a verb here.",
    Kind.CAPITAL: 'A proper name, "I" and the first word of a sentence take a capital.',
    Kind.PUNCTUATION: "A mark stands once, straight after its word, and a space follows it.",
    Kind.IDENTIFIER: "A word in this name is one slip away from a common word.",
    Kind.DIALECT: "The dialect setting asks for another spelling.",
    Kind.FORBIDDEN_WORD: "One of your word lists, or the project's, forbids it.",
}


@dataclass(frozen=True)
class Figures:
    """The typed words, or a fix, in their place."""

    words: str
    channel: float | None
    """P(typed | these words), if the word was mistyped."""
    per_million: float
    """The prior: how common its rarest word is."""
    left: float | None
    right: float | None
    """The association with each neighbour. Below zero is rarer than chance."""


def figures(model: Model, prose: Prose, finding: Finding) -> list[Figures]:
    """What is typed, then each fix."""
    before, after = _neighbours(prose, finding)
    typed = fold(finding.words)
    found = []
    for words in (finding.words, *(fix.words for fix in finding.fixes)):
        tokens = tokenize(words)[1:]
        keys = [token.key for token in tokens]
        is_respelling = len(keys) == 1 and " " not in typed and keys[0] != typed
        found.append(
            Figures(
                words,
                math.exp(-model.channel.cost(typed, keys[0])) if is_respelling else None,
                (10 ** float(model.lexicon.zipf(model.lexicon.find(keys)).min()) - 1) / 1000,
                _association(model, [*before, tokens[0]]),
                _association(model, [tokens[-1], *after]),
            )
        )
    return found


def phrase_counts(model: Model, prose: Prose, finding: Finding) -> list[tuple[str, int]]:
    """The typed phrase and then each fix's, with its count in the corpus.

    All take the same neighbours: as many as leave the best fix something to show.
    """
    before, after = (
        [t for t in side if t.case != Case.NOT_A_WORD] for side in _neighbours(prose, finding)
    )
    options = [tokenize(words)[1:] for words in (finding.words, *(f.words for f in finding.fixes))]
    frames = [(before, after), (before, []), ([], after), ([], [])]
    framed = [[[*left, *option, *right] for option in options] for left, right in frames]
    counted = [[(" ".join(t.key for t in p), _count(model, p)) for p in frame] for frame in framed]

    def contrast(counts: list[tuple[str, int]]) -> float:
        return counts[min(1, len(counts) - 1)][1] / (counts[0][1] + 1)

    return next((counts for counts in counted if contrast(counts) > 1), counted[0])


def _neighbours(prose: Prose, finding: Finding) -> tuple[list[Token], list[Token]]:
    """The token on each side, if there is one."""
    located = prose.locate(finding.start)
    if located is None:
        return [], []
    passage, index = located
    low = max(0, index - _CONTEXT)
    tokens = [t for t in tokenize(passage.text[low : index + _CONTEXT]) if t.start < t.end]
    first = bisect_right(tokens, index - low, key=lambda token: token.end)
    last = bisect_right(tokens, index - low + len(finding.words), key=lambda token: token.end)
    return tokens[max(0, first - 1) : first], tokens[last : last + 1]


def _count(model: Model, tokens: list[Token]) -> int:
    ids = model.lexicon.encode(tokens).tolist()
    if len(ids) > model.ngrams.order or any(
        token < len(RESERVED) and t.case != Case.NOT_A_WORD
        for token, t in zip(ids, tokens, strict=True)
    ):
        return 0
    return int(model.ngrams.counts(model.ngrams.node(ids)))


def _association(model: Model, pair: list[Token]) -> float | None:
    ids = model.lexicon.encode(pair)
    if len(pair) < 2 or not model.lexicon.token[model.lexicon.find([t.key for t in pair])].all():
        return None
    return float(association(model, np.array(_count(model, pair)), ids[0], ids[1]))


def reasons(model: Model, prose: Prose, finding: Finding) -> list[str]:
    """At most two plain sentences on why it is marked. None speaks against the first fix."""
    if finding.basis is Basis.CONVENTION or finding.kind is Kind.IDENTIFIER:
        return [_CONVENTIONS[finding.kind]]
    lines = [f'Meant does not know "{finding.unknown_word}".'] if finding.unknown_word else []
    if not finding.fixes or finding.severity is Severity.HINT:
        return lines
    fix = finding.fixes[0].words
    if finding.basis is Basis.READER:
        lines.append(f'The sentence as a whole reads better with "{fix}".')
    (typed, rare), (meant, common), *_ = phrase_counts(model, prose, finding)
    if " " in meant and common >= _FAR_MORE_OFTEN * (rare + 1):
        lines.append(f'People write "{meant}" far more often than "{typed}".')
    elif finding.basis is Basis.NEIGHBOURS:
        lines.append(f'"{fix}" goes better with the words beside it.')
    return lines[:2] or [f'"{finding.words}" is an easy slip for "{fix}".']
