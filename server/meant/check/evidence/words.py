"""Evidence on the typed word and its fix by themselves."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix
from rapidfuzz.process import cpdist

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit
from meant.check.candidates.small_words import FUNCTION_WORDS
from meant.check.vocabulary.morphology import has_prefix, has_suffix
from meant_lm.lexicon import UNLISTED, Relation, Trait
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import stand_in

_FUNCTION_WORD_NUMBERS = {word: number for number, word in enumerate(FUNCTION_WORDS)}


def channel(
    candidates: Candidates, typed: list[str], fixes: list[str], slips: Mapping[str, int]
) -> dict[str, Array]:
    pairs = list(map("{}>{}".format, typed, fixes))
    return {
        "edit": candidates.edit,
        "edit.added": candidates.added,
        "channel.cost": candidates.cost,
        "channel.slips": _each(lambda pair: slips.get(pair, 0), pairs),
        "channel.distance": cpdist(typed, fixes, scorer=OSA.distance),
        "channel.same_head": cpdist(typed, fixes, scorer=Prefix.similarity),
        "channel.same_tail": cpdist(typed, fixes, scorer=Postfix.similarity),
        "channel.growth": _each(len, fixes) - _each(len, typed),
        **{f"channel.{bit.name.lower()}": candidates.relation & bit != 0 for bit in Relation},
    }


def lexicon(
    batch: Batch, candidates: Candidates, typed: list[str], fixes: list[str]
) -> dict[str, Array]:
    lexicon, place, words = batch.model.lexicon, candidates.place, candidates.words
    entry = batch.entry[place]
    fix_zipf = np.where(words == UNLISTED, 9, lexicon.zipf(words))
    rarest = words[np.arange(len(words)), fix_zipf.argmin(1)]
    uncommon = {typed[row] for row in np.flatnonzero(lexicon.level[entry] > 50)}
    prefixed = {key for key in uncommon if has_prefix(key, batch.model)}
    suffixed = {key for key in uncommon if has_suffix(key, batch.model)}
    evidence = {
        "word.zipf": lexicon.zipf(entry),
        "word.level": lexicon.level[entry],
        "word.sources": lexicon.sources[entry],
        "word.in_science": batch.model.terms.documents[batch.model.terms.find(typed)],
        "word.known": batch.is_known[place],
        "word.misspelling": lexicon.has(entry, Trait.MISSPELLING),
        "word.foreign": lexicon.has(entry, Trait.FOREIGN),
        "word.term": lexicon.has(entry, Trait.TERM),
        "word.usual_case": lexicon.case[entry],
        "word.case": np.where(batch.opens_sentence[place], 0.5, 1) * batch.case[place],
        "word.length": _each(len, typed),
        "word.prefixed": _each(prefixed.__contains__, typed),
        "word.suffixed": _each(suffixed.__contains__, typed),
        "word.splittable": np.isin(place, place[candidates.edit == Edit.SPLIT]),
        "prior.zipf": fix_zipf.min(1),
        "prior.commonest_part": np.where(words == UNLISTED, 0, fix_zipf).max(1),
        "prior.level": lexicon.level[rarest],
        "prior.usual_case": lexicon.case[rarest],
        "prior.gain": fix_zipf.min(1) - lexicon.zipf(entry),
    }
    for side, keys in (("word.typed", typed), ("word.fix", fixes)):
        evidence[f"{side}_function"] = _each(lambda key: _FUNCTION_WORD_NUMBERS.get(key, 99), keys)
        evidence[f"{side}_ending"] = _each(lambda key: stand_in(key, Case.LOWER), keys)
    return evidence


def characters(batch: Batch, typed: list[str], fixes: list[str]) -> dict[str, Array]:
    texts, numbers = np.unique([*typed, *fixes], return_inverse=True)
    was, fix = numbers.reshape(2, -1)
    evidence = {}
    readings = batch.model.characters.read(texts.tolist())
    for way, reading in zip(("characters.forward", "characters.backward"), readings, strict=True):
        evidence[f"{way}_mean"] = reading.total[was] / (_each(len, typed) + 1)
        evidence[f"{way}_worst"] = reading.worst_letter[was]
        evidence[f"{way}_gain"] = reading.total[fix] - reading.total[was]
        evidence[f"{way}_space"] = reading.worst_space[fix]
    return evidence


def _each(measure: Callable[[str], int], keys: Sequence[str]) -> Array:
    return np.fromiter(map(measure, keys), int, len(keys))
