"""Find the words that a spelling is near, in letters or in sound."""

import math
import re
from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from meant_lm.channel import Channel
from meant_lm.lexicon import KEY_BYTES, Lexicon, letters_of, sound_of
from meant_lm.table import Array

_ROUGH_COST_OF_AN_EDIT = 6.0
_SOUND_ALIKE_COST = 8.0
_HELD_KEY = re.compile(r"(.)\1{2,}")


class Near(NamedTuple):
    entry: int
    key: str
    cost: float
    sounds_alike: bool


class Nearby:
    def __init__(self, lexicon: Lexicon, channel: Channel) -> None:
        self._lexicon, self._channel = lexicon, channel

        def length_at(place: int) -> int:
            return len(lexicon.key.item(lexicon.suggestion[place]).decode())

        places = range(len(lexicon.suggestion))
        self._first_of_length = [
            bisect_left(places, n, key=length_at) for n in range(KEY_BYTES + 4)
        ]
        self._log_frequency = lexicon.zipf(lexicon.suggestion) * math.log(10)

    def search(self, typed: str, most: int, edits: int = 2) -> list[Near]:
        """The likeliest words of its sound, or within about so many edits."""
        key = _HELD_KEY.sub(r"\1\1", typed)
        if len(key) >= KEY_BYTES:
            return []
        edits = 1 if len(key) <= 3 else edits
        spelled = self._of_like_letters(key, edits)
        sounded = np.flatnonzero(self._lexicon.suggestion_sound == np.uint32(sound_of(key)))
        places = np.concatenate([sounded, spelled])
        entries = self._lexicon.suggestion[places]
        words = self._lexicon.keys(entries)
        distance = cdist([key], words, scorer=OSA.distance)[0]
        alike = np.arange(len(places)) < len(sounded)
        reach = np.where(alike, min(6, len(key) + 1), edits + (edits > 1 and len(key) > 8))
        close = np.flatnonzero((distance <= reach) & ((distance > 0) | (key != typed)))
        felt = np.where(alike[close], 0.75 + distance[close] / 4, distance[close])
        rough = _ROUGH_COST_OF_AN_EDIT * felt - self._log_frequency[places[close]]

        found: dict[str, Near] = {}
        for row in close[rough.argsort(kind="stable")].tolist():
            if (word := words[row]) not in found:
                cost = self._channel.cost(typed if word == key else key, word)
                if alike[row]:
                    cost = min(cost, _SOUND_ALIKE_COST + int(distance[row]))
                found[word] = Near(int(entries[row]), word, cost, bool(alike[row]))
                if len(found) == most:
                    break
        return list(found.values())

    def _of_like_letters(self, key: str, edits: int) -> Array:
        """An edit changes at most two letter bits, which rules out nearly every word."""
        low = self._first_of_length[max(0, len(key) - edits)]
        high = self._first_of_length[len(key) + edits + 1]
        differing = self._lexicon.suggestion_letters[low:high] ^ np.uint64(letters_of(key))
        return np.asarray(low + np.flatnonzero(np.bitwise_count(differing) <= 2 * edits))
