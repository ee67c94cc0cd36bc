"""The ids that begin every vocabulary: placeholders, and classes that stand in for rare words."""

from functools import lru_cache

from meant_lm.tokens import CODE, NUMBER, START, Case

_ENDINGS = ("'s", "ing", "ed", "ly", "tion", "able", "al", "ic", "er", "ss", "s")

RESERVED = (START, CODE, NUMBER, "<nothing>", "<name>", "<rare>", *(f"<-{e}>" for e in _ENDINGS))
START_ID, CODE_ID, NUMBER_ID, NOTHING_ID, NAME_ID, RARE_ID = range(6)
LARGEST = 1 << 16


@lru_cache(maxsize=1 << 13)
def stand_in(key: str, case: Case) -> int:
    """The id of a token that has none of its own."""
    if case == Case.NOT_A_WORD:
        return RESERVED.index(key) if key in RESERVED else CODE_ID
    if case != Case.LOWER and not key.endswith("'s"):
        return NAME_ID
    for place, ending in enumerate(_ENDINGS, RARE_ID + 1):
        if key.endswith(ending):
            return place
    return RARE_ID
