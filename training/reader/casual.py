"""Rewrites edited prose as people write in a hurry. None of this is a slip for the reader."""

import random
from collections.abc import Iterator
from itertools import pairwise

from training.reader.examples import Sentence, Word

_PERSONAL = frozenset({"i", "me", "my", "i'm", "i've", "he", "she", "him", "her", "his"})
_CONTRACTED = {
    **{(word, "is"): f"{word}'s" for word in ("it", "that", "there", "he", "she", "what", "who")},
    **{(word, "are"): f"{word}'re" for word in ("you", "we", "they")},
    **{(word, "will"): f"{word}'ll" for word in ("i", "you", "we", "they")},
    **{(word, "not"): f"{word}n't" for word in ("do", "does", "did", "is", "are", "was", "would")},
    ("will", "not"): "won't",
    ("i", "am"): "i'm",
    ("let", "us"): "let's",
}
_OFTEN_LEFT_OUT = frozenset({",", ";", '"', "“", "”", "—"})


def is_personal(sentence: Sentence) -> bool:
    return any(word.key in _PERSONAL for word in sentence)


def contracted(sentence: Sentence) -> Sentence:
    """Only before another word: "I know what it is" cannot end in "it's"."""
    result: Sentence = []
    for word, following in zip(sentence, [*sentence[1:], Word(".")], strict=True):
        short = _CONTRACTED.get((result[-1].key, word.key)) if result else None
        if short and following.key.isalpha():
            lead = len(result[-1].text) - len(result[-1].key) + 1
            result[-1] = Word(result[-1].text[:lead] + short[1:])
        else:
            result.append(word)
    return result


def hurried(sentence: Sentence, chance: random.Random) -> Sentence:
    """Without its capitals, its commas or its stop."""
    if chance.random() < 0.5:
        sentence = [Word(word.text.lower()) for word in sentence]
    if chance.random() < 0.6:
        sentence = list(_without_marks(sentence)) or sentence
    if chance.random() < 0.5 and len(sentence) > 1 and sentence[-1].text == ".":
        sentence = sentence[:-1]
    return sentence


def _without_marks(sentence: Sentence) -> Iterator[Word]:
    for before, word in pairwise([Word("."), *sentence]):
        if word.key not in _OFTEN_LEFT_OUT:
            yield Word(f" {word.text.lstrip()}") if before.key in _OFTEN_LEFT_OUT else word
