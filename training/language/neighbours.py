"""List in advance the words that each common word, and each known misspelling, may stand for."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from meant_lm.channel import Channel
from meant_lm.lexicon import Lexicon, Relation, Trait
from meant_lm.nearby import Nearby
from meant_lm.ngrams import STEPS_PER_NAT
from training.language.wordlists import WordLists

_SEARCHED, _KEPT = 22, 12
_HOPELESS = -13
"""The log odds, before any context, below which a mere likeness of spelling is dropped."""


def add_neighbours(lexicon: Lexicon, lists: WordLists, channel: Channel) -> Lexicon:
    keys = lexicon.keys(np.arange(len(lexicon.key)))
    suggested = {keys[entry]: entry for entry in lexicon.suggestion.tolist()}
    in_vocabulary = np.flatnonzero(lexicon.token * lexicon.has(slice(None), Trait.ACCEPTED))
    nearby = Nearby(lexicon, channel)
    near = {key: nearby.search(key, _SEARCHED) for key in lexicon.keys(in_vocabulary)}
    log_frequency = (lexicon.zipf(slice(None)) * math.log(10)).tolist()
    by_sound, by_letters = defaultdict(list), defaultdict(list)
    for key in suggested:
        by_letters[key.replace("'", "")].append(key)
        for phones in lists.pronunciations.get(key, []):
            by_sound[phones].append(key)

    def neighbours(entry: int, key: str) -> list[tuple[int, float, int]]:
        related = {
            Relation.LISTED: lists.misspellings.get(key, []) + lists.confusables.get(key, [])
        }
        if key in near or lexicon.traits[entry] & Trait.ACCEPTED:
            sounds = lists.pronunciations.get(key, [])
            related[Relation.HOMOPHONE] = [word for phones in sounds for word in by_sound[phones]]
        if key in near:
            plural = [f"{key}s", key.removesuffix("s")] if len(key) > 3 else []
            adverb = [f"{key}ly", key.removesuffix("ly")] if len(key) > 3 else []
            related[Relation.INFLECTION] = [*sorted(lists.inflections.get(key, plural)), *adverb]
            related[Relation.APOSTROPHE] = by_letters[key.replace("'", "")]
        relations: defaultdict[str, int] = defaultdict(int)
        for relation, words in related.items():
            for word in words:
                if word in suggested and word != key:
                    relations[word] |= relation
        costs = {word: channel.cost(key, word) for word in relations}
        likeliest = sorted(near.get(key, []), key=lambda n: n.cost - log_frequency[n.entry])
        for rank, (other, word, cost, sounds_alike) in enumerate(likeliest):
            odds = log_frequency[other] - log_frequency[entry] - cost
            if word in relations or (rank < _KEPT and odds > _HOPELESS):
                costs[word] = cost
                relations[word] |= Relation.SOUND_ALIKE * sounds_alike
        return [(suggested[word], costs[word], relations[word]) for word in costs]

    rows = [sorted(neighbours(entry, key)) for entry, key in enumerate(keys)]
    entries, costs, relations = np.array([row for some in rows for row in some]).reshape(-1, 3).T
    return replace(
        lexicon,
        first_neighbour=np.cumsum([0, *map(len, rows)]).astype(np.uint32),
        neighbour=entries.astype(np.uint32),
        neighbour_cost=(costs * STEPS_PER_NAT).clip(0, 255).astype(np.uint8),
        relation=relations.astype(np.uint8),
    )
