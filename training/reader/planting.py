"""Plants slips in clean sentences, of the kinds that real writers make and about as often."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from jellyfish import metaphone
from lemminflect import getAllInflections, getAllLemmas
from rapidfuzz.distance import OSA

from training.reader.examples import Action, Sentence, Word

_WORDS_PER_SLIP = 14
_TRIES = 6
_LETTERS = "eeeaaiioourrssttnnlcdmpghyfbwvk"
_PARTICLES = frozenset({"up", "out", "in", "back", "off", "down", "around", "over", "on"})
_AGREEING = {"is": "are", "was": "were", "has": "have", "does": "do", "doesn't": "don't"}
_AGREEING |= {"isn't": "aren't", "this": "these", "that": "those"}
_AGREEING |= {plural: singular for singular, plural in _AGREEING.items()}
_BEFORE_A_NOUN = frozenset(
    {"a", "an", "the", "this", "these", "each", "of", "its", "their", "your"}
)

Option = tuple[float, Sentence, int]
"""A way to go wrong at one place: its weight, the words then typed, and how many they replace."""


@cache
def _forms(key: str, part_of_speech: str, *tags: str) -> tuple[str, ...]:
    """The word's other forms with these tags, if it has one of them itself."""
    for lemma in getAllLemmas(key).get(part_of_speech, ()):
        table = getAllInflections(lemma, part_of_speech)
        forms = {form for tag in tags for form in table.get(tag, ())}
        if key in forms:
            return tuple(sorted(forms - {key}))
    return ()


@cache
def _sound(key: str) -> str:
    """Metaphone leaves out vowels, so the first one is added."""
    letters = key.replace("'", "")
    return metaphone(letters) + next((letter for letter in letters if letter in "aeiouy"), "")


def _swapped(word: Word, typed: str, fix: str = "") -> Word:
    shown = typed.capitalize() if word.text.strip().istitle() else typed
    return Word(" " * word.text.startswith(" ") + shown, Action.REPLACE, fix or word.key)


class Planter:
    def __init__(self, real: Sequence[Sentence], clean: Sequence[Sentence], seed: int) -> None:
        self.chance = random.Random(seed)
        self._uses = Counter(word.key for sentence in clean for word in sentence)
        self._pairs = Counter((a.key, b.key) for words in clean for a, b in pairwise(words))
        self._common = {key for key, uses in self._uses.items() if uses > 8 and key.isalpha()}
        self._slips: defaultdict[str, list[str]] = defaultdict(list)
        self._by_sound: defaultdict[str, list[str]] = defaultdict(list)
        for key, uses in self._uses.items():
            if uses > 30 and len(key) > 1 and key[0].isalpha():
                self._by_sound[_sound(key)].append(key)
        self._dropped: Counter[str] = Counter()
        self._extra: list[str] = []
        for sentence in real:
            for before, word in pairwise([Word(""), *sentence]):
                self._learn(before, word)
        self._kinds: dict[Callable[[Sentence, int], Option | None], float] = {
            self._drop: 20,
            self._real_slip: 18,
            self._disagree: 16,
            self._number: 10,
            self._verb_form: 8,
            self._near_word: 11,
            self._sound_alike: 4,
            self._add: 7,
            self._unhyphenate: 3,
            self._mistype: 2,
            self._join: 2.5,
            self._possessive: 3,
            self._adverb: 1.5,
            self._split: 1.5,
            self._repeat: 1,
            self._lose_apostrophe: 3,
        }
        by_ear = [self._near_word, self._sound_alike, self._lose_apostrophe, self._mistype]
        by_ear += [self._possessive, self._split, self._join]
        self._weights_in_a_hurry = [w * (3 if k in by_ear else 1) for k, w in self._kinds.items()]

    def is_word(self, key: str) -> bool:
        return key.replace("'", "") in self._common or self._uses[key] > 8

    def plant(self, sentence: Sentence, is_hurried: bool) -> Sentence:
        wanted = max(1, int(len(sentence) / _WORDS_PER_SLIP + self.chance.random()))
        weights = self._weights_in_a_hurry if is_hurried else list(self._kinds.values())
        for kind in self.chance.choices(list(self._kinds), weights, k=_TRIES * wanted):
            options = {
                place: option
                for place, word in enumerate(sentence)
                if word.key[0].isalpha()
                and word.text.strip() != "X"
                and all(near.is_right for near in sentence[max(0, place - 2) : place + 3])
                and (option := kind(sentence, place))
                and option[0] > 0
            }
            if not options:
                continue
            (place,) = self.chance.choices(list(options), [o[0] for o in options.values()])
            _, typed, size = options[place]
            sentence = [*sentence[:place], *typed, *sentence[place + size :]]
            if not (wanted := wanted - 1):
                break
        return sentence

    def _learn(self, before: Word, word: Word) -> None:
        if word.action == Action.REPLACE and self.is_word(word.key) and word.key[0].isalpha():
            self._slips[word.fix].append(word.key)
        elif word.action == Action.DELETE and word.key.isalpha() and word.key != before.key:
            self._extra += [word.key] * before.is_right
        if word.missing.isalpha():
            self._dropped[word.missing] += 1

    def _one_of(self, word: Word, typed: Sequence[str], weight: float = 1) -> Option | None:
        typed = [key for key in typed if key != word.key and self.is_word(key)]
        return (weight, [_swapped(word, self.chance.choice(typed))], 1) if typed else None

    def _typo(self, key: str) -> str:
        cut, letter = self.chance.randrange(len(key)), self.chance.choice(_LETTERS)
        head, tail = key[:cut], key[cut:]
        tails = [tail[1:], tail[1:], letter + tail, letter + tail[1:], tail[0] + tail]
        return head + self.chance.choice([*tails, tail[1:2] + tail[0] + tail[2:]])

    def _drop(self, sentence: Sentence, place: int) -> Option | None:
        word, drops = sentence[place], self._dropped[sentence[place].key]
        if drops < 3 or place + 2 > len(sentence) or not sentence[place + 1].text.startswith(" "):
            return None
        following = sentence[place + 1].text
        if word.text.strip().istitle():
            following = f" {following[1].upper()}{following[2:]}"
        return drops / (self._uses[word.key] + 300) ** 0.8, [Word(following, missing=word.key)], 2

    def _real_slip(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        if not (slips := self._slips.get(word.key)):
            return None
        weight = len(slips) / (self._uses[word.key] + 30) ** 0.7
        return self._one_of(word, [self.chance.choice(slips)], weight)

    def _disagree(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        if word.key in _AGREEING:
            return self._one_of(word, [_AGREEING[word.key]], 0.1 if word.key[:2] == "th" else 1)
        if not place or sentence[place - 1].key in _BEFORE_A_NOUN:
            return None
        weight = 0.2 if _forms(word.key, "NOUN", "NN", "NNS") else 0.6
        forms = _forms(word.key, "VERB", "VBZ", "VBP")
        return self._one_of(word, forms, weight * (2.5 if word.key.endswith("s") else 1))

    def _number(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        return self._one_of(word, _forms(word.key, "NOUN", "NN", "NNS"))

    def _verb_form(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        weight = 0.25 if _forms(word.key, "NOUN", "NN", "NNS") else 1
        forms = _forms(word.key, "VERB", "VB", "VBZ", "VBG", "VBN", "VBD")
        return self._one_of(word, forms, weight * (0.3 if word.key in _AGREEING else 1))

    def _near_word(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        typos = (self._typo(word.key) for _ in range(6))
        return self._one_of(word, [key for key in typos if len(key) > 1 and self._uses[key] > 40])

    def _sound_alike(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        alike = self._by_sound.get(_sound(word.key), ())
        typed = [key for key in alike if OSA.distance(key, word.key) <= 1 + (len(key) > 3)]
        return self._one_of(word, typed, min(len(word.key), 5))

    def _mistype(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        typed = self._typo(word.key)
        if len(word.key) < 3 or typed == word.key or not typed.isalpha():
            return None
        return len(word.key), [_swapped(word, typed)], 1

    def _add(self, sentence: Sentence, place: int) -> Option | None:
        """A stray word is left over from another wording, so it suits a neighbour."""
        if not place or not self._extra or not sentence[place].text.startswith(" "):
            return None
        extra, word = self.chance.choice(self._extra), sentence[place]
        sides = self._pairs[sentence[place - 1].key, extra], self._pairs[extra, word.key]
        return (max(sides) * (1 + min(sides))) ** 0.2, [Word(f" {extra}", Action.DELETE), word], 1

    def _repeat(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        return 1 / len(word.key) ** 2, [word, Word(f" {word.key}", Action.DELETE)], 1

    def _unhyphenate(self, sentence: Sentence, place: int) -> Option | None:
        if [word.text for word in sentence[place + 1 : -1][:1]] != ["-"]:
            return None
        return 1, [sentence[place], Word(f" {sentence[place + 2].text.strip()}", missing="-")], 3

    def _join(self, sentence: Sentence, place: int) -> Option | None:
        word, *rest = sentence[place : place + 2]
        if not rest or not rest[0].text.startswith(" ") or not rest[0].key.isalpha():
            return None
        joined = word.key + rest[0].key
        weight = 1 if self._uses[joined] < 3 else 400 if rest[0].key in _PARTICLES else 30
        return weight, [_swapped(word, joined)], 2

    def _split(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        for cut in range(2, len(word.key) - 2):
            head, tail = word.key[:cut], word.key[cut:]
            if self._uses[head] > 100 and self._uses[tail] > 100:
                return 1, [_swapped(word, head), Word(f" {tail}", Action.DELETE)], 1
        return None

    def _possessive(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        if word.key.endswith("'s"):
            return 6, [Word(word.text[:-2] + "s", Action.REPLACE, word.key)], 1
        is_acronym = word.text[:-1].isupper() and len(word.key) > 2
        if word.text.endswith("s") and (is_acronym or _forms(word.key, "NOUN", "NN", "NNS")):
            return (
                8 if is_acronym else 1,
                [Word(word.text[:-1] + "'s", Action.REPLACE, word.key)],
                1,
            )
        return None

    def _lose_apostrophe(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        if "'" not in word.key:
            return None
        bare = word.key.replace("'", "")
        return 5 if self.is_word(bare) else 1, [_swapped(word, bare)], 1

    def _adverb(self, sentence: Sentence, place: int) -> Option | None:
        word = sentence[place]
        if word.key.endswith("ly") and len(word.key) > 5:
            return self._one_of(word, [word.key[:-2]], 3)
        return self._one_of(word, [f"{word.key}ly"])
