"""Tell a slip of the fingers from a term that the lexicon lacks, with no context to go by."""

import math

from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.nearby import Near
from meant_lm.tokens import Case, case_of, fold

GRAMMAR_ZIPF = 6.0
"""Only words like "the" and "of" are as common as this."""
_COMMON_ZIPF = 3.0
_RIVALS = 4
_LONGEST_ACRONYM = 5
_LEAST_ODDS = -9.0
"""The log of a word's uses in a billion, less the cost of the slip that would give the spelling."""
_ODDS_OF_A_NAME, _ODDS_OF_A_HABIT = 9.0, 4.0


def meant_by(model: Model, spelling: str, is_habit: bool = False) -> str | None:
    """What this unknown word is probably a slip for. Capitals and repeated use speak for it."""
    key, case = fold(spelling), case_of(spelling)
    if spelling[:2].isupper() and len(key) <= _LONGEST_ACRONYM:
        return None

    def odds(near: Near) -> float:
        return float(model.lexicon.zipf(near.entry)) * math.log(10) - near.cost

    is_name = case in (Case.TITLE, Case.MIXED)
    least = _LEAST_ODDS + _ODDS_OF_A_NAME * is_name + _ODDS_OF_A_HABIT * is_habit
    likeliest = max(model.nearby.search(key, _RIVALS), key=odds, default=None)
    if likeliest and odds(likeliest) > least:
        return likeliest.key
    return None if is_name else _run_together(model, key)


def _run_together(model: Model, key: str) -> str | None:
    """A compound joins two content words. A lost space is mostly beside a word like "the"."""
    lexicon = model.lexicon
    entries = lexicon.find([half for cut in range(len(key)) for half in (key[:cut], key[cut:])])
    zipf = (lexicon.zipf(entries) * lexicon.has(entries, Trait.SUGGESTED)).reshape(-1, 2)
    fits = (zipf.min(axis=1) >= _COMMON_ZIPF) & (zipf.max(axis=1) >= GRAMMAR_ZIPF)
    return f"{key[: fits.argmax()]} {key[fits.argmax() :]}" if fits.any() else None
