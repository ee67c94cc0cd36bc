"""Plants what real corrections have too few of: lost spaces, wild spellings, plain slips."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import compress

from meant_lm.lexicon import Trait
from meant_lm.model import Model
from training.material import Correction, Mend
from training.ranking.labelled import Labelled, Origin, of_correction
from training.reader.examples import corrected, sentences_of
from training.reader.planting import Planter

_RUN = re.compile(r"(?<= )[a-z]+(?: [A-Za-z][a-z]*){3}(?= )")
_PAIR = re.compile(r"(?<= )(?=([a-z]+ [a-z]+)[ ,.])")
_SOUND_ALIKES = [
    *(("ph", "f"), ("c", "k"), ("c", "s"), ("s", "z"), ("y", "i"), ("tion", "shun"), ("ee", "ea")),
    *(("a", "e"), ("e", "i"), ("e", "a"), ("o", "u"), ("i", "e"), ("ou", "o"), ("gh", "")),
    *((letter * 2, letter) for letter in "clmnprst"),
]
_SHARE_OF_PASSAGES, _SHARE_OF_SENTENCES = 0.5, 0.7
_MOST_OF_A_HABIT, _ZIPF_OF_A_HABIT = 12, 2.3


def non_words(clean: Iterable[Labelled], model: Model, chance: random.Random) -> Iterator[Labelled]:
    lexicon, habits = model.lexicon, Counter[str]()
    for document in clean:
        for text in (passage.text for passage in document.prose.passages):
            if (runs := list(_RUN.finditer(text))) and chance.random() < _SHARE_OF_PASSAGES:
                run = chance.choice(runs)
                typed, meant = _slip(run[0].split(), chance)
                is_unlisted = lexicon.level[lexicon.find(typed.lower().split())] > 70
                if is_unlisted.any() and typed != meant:
                    yield _planted(document.project, text, run.start(), typed, meant, "nonword")
            for start, typed, meant in _habitual_joins(text, model):
                habits[typed] += 1
                if habits[typed] <= _MOST_OF_A_HABIT:
                    yield _planted(document.project, text, start, typed, meant, "nonword")


def wrong_words(
    clean: Sequence[Labelled], known: Iterable[Correction], chance: random.Random
) -> Iterator[Labelled]:
    """One of the slips that the reader learned from, in each of some sentences."""
    sentences = [
        (document.project, sentence)
        for document in clean
        for sentence in sentences_of(passage.text for passage in document.prose.passages)
    ]
    real = [sentence for correction in known for sentence in corrected(correction)]
    planter = Planter(real, [sentence for _, sentence in sentences], seed=0)
    for project, sentence in chance.sample(sentences, int(len(sentences) * _SHARE_OF_SENTENCES)):
        meant, typed = (
            "".join(word.text for word in words).split()
            for words in (sentence, planter.plant(sentence, is_hurried=False))
        )
        differences = SequenceMatcher(None, meant, typed, autojunk=False).get_opcodes()
        if slips := [places for tag, *places in differences if tag != "equal"]:
            low, high, first, last = chance.choice(slips)
            before, wrong, right = (
                "".join(f"{word} " for word in words)
                for words in (meant[:low], typed[first:last], meant[low:high])
            )
            text = before + right + " ".join(meant[high:])
            yield _planted(project, text, len(before), wrong, right, "grammar")


def _planted(project: str, clean: str, start: int, typed: str, meant: str, kind: str) -> Labelled:
    text = clean[:start] + typed + clean[start + len(meant) :]
    mends = (Mend(start, start + len(typed), meant, kind),)
    return of_correction(Origin.PLANTED, Correction(project, "plaintext", text, mends))


def _habitual_joins(text: str, model: Model) -> Iterator[tuple[int, str, str]]:
    """Pairs that so many write as one word that, by its count, it could pass for a term."""
    pairs = list(_PAIR.finditer(text))
    joined = [pair[1].replace(" ", "") for pair in pairs]
    lexicon = model.lexicon
    entries = lexicon.find(joined)
    is_habit = lexicon.has(entries, Trait.MISSPELLING) & (lexicon.zipf(entries) >= _ZIPF_OF_A_HABIT)
    for pair, typed in compress(zip(pairs, joined, strict=True), is_habit):
        yield pair.start(), typed, pair[1]


def _slip(words: list[str], chance: random.Random) -> tuple[str, str]:
    """What is typed, and what was meant."""
    kind, word = chance.random(), words[0]
    if kind < 0.3:
        run = words[: chance.choice([2, 2, 2, 2, 2, 3, 4])]
        return "".join(run), " ".join(run)
    if kind < 0.4:
        both, cut = "".join(words[:2]), len(word) + chance.choice([-1, 1])
        return f"{both[:cut]} {both[cut:]}".strip(), " ".join(words[:2])
    if kind < 0.48:
        cut = chance.randrange(len(word))
        return f"{word[:cut]} {word[cut:]}".strip(), word
    typed, swaps = word, [pair for pair in _SOUND_ALIKES if pair[0] in word]
    for written, sounded in chance.sample(swaps, min(len(swaps), chance.choice([1, 2, 2, 3]))):
        typed = typed.replace(written, sounded, 1)
    return typed, word
