"""Find the words that the open prose uses on purpose and the lexicon does not accept."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.predict.slips import meant_by
from meant_lm.terms import KEY_BYTES, Terms
from meant_lm.tokens import Case
from training.language.prose import Tokenized

_SHORTEST = 4
_USES_IN_ONE_DOCUMENT = 2
_USES_OF_A_HABIT, _USES_IN_EACH_DOCUMENT = 5, 2
_DWARFED = 20


def find_terms(prose: Tokenized, model: Model, mended: Collection[str]) -> Terms:
    """`mended` holds the spellings that some author corrected."""
    uses, capitalised, documents, sources = _usage(prose, model)

    def is_term(key: str) -> bool:
        is_name = 2 * capitalised[key] > uses[key]
        if documents[key] == 1 and (is_name or uses[key] < _USES_IN_ONE_DOCUMENT):
            return False
        meant = meant_by(model, key.capitalize() if is_name else key)
        # A slip turns up once here and once there. Whoever means a term repeats it.
        is_habit = uses[key] >= max(_USES_OF_A_HABIT, _USES_IN_EACH_DOCUMENT * documents[key])
        if meant is None:
            return is_habit or key not in mended
        if not is_habit or key in mended or documents[key] == 1:
            return False
        return " " not in meant or uses[key] * _DWARFED >= min(map(uses.__getitem__, meant.split()))

    keys = sorted(filter(is_term, documents), key=str.encode)
    return Terms(
        key=np.array([key.encode() for key in keys], f"S{KEY_BYTES}"),
        sources=np.array([*(min(sources[key], 255) for key in keys), 0], np.uint8),
        documents=np.array([*(min(documents[key], 255) for key in keys), 0], np.uint8),
        is_name=np.array([*(2 * capitalised[key] > uses[key] for key in keys), False]),
    )


def _usage(prose: Tokenized, model: Model) -> list[Counter[str]]:
    """Uses of every word and those with a capital; documents and sources of the unknown ones."""
    keys = [key for key, _ in prose.forms]
    is_listed = model.lexicon.has(model.lexicon.find(keys), Trait.ACCEPTED | Trait.MISSPELLING)
    could_be = [
        case != Case.NOT_A_WORD and "'" not in key and _SHORTEST <= len(key.encode()) < KEY_BYTES
        for key, case in prose.forms
    ]
    is_unknown = ~is_listed & could_be
    uses, capitalised, documents, sources = counters = [Counter[str]() for _ in range(4)]
    counts = np.zeros(len(keys), np.int64)
    for source in prose.sources:
        counts += np.bincount(np.concatenate(source), minlength=len(keys))
        found = [{keys[form] for form in forms[is_unknown[forms]].tolist()} for forms in source]
        documents.update(key for document in found for key in document)
        sources.update(set().union(*found))
    for (key, case), count in zip(prose.forms, counts.tolist(), strict=True):
        uses[key] += count
        capitalised[key] += count * (case != Case.LOWER)
    return counters
