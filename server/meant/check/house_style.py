"""Marks that follow from a writer's own choices: a dialect, and forbidden words."""

from collections.abc import Iterator

from meant.check.accepted import Accepted, folded
from meant.check.finding import Kind
from meant.check.marks import Mark
from meant.check.preferences import Preferences
from meant.check.rewording import with_capitals_of
from meant_lm.lexicon import EVERY_DIALECT, Trait
from meant_lm.model import Model
from meant_lm.tokens import START, Case, tokenize

_SCORE = 1.5
_SEARCHED = 30


def has_house_style(preferences: Preferences) -> bool:
    return preferences.dialect != "any" or bool(preferences.forbidden)


def house_style_marks(text: str, preferences: Preferences, accepted: Accepted) -> Iterator[Mark]:
    if not has_house_style(preferences):
        return
    lexicon, forbidden = accepted.model.lexicon, folded(preferences.forbidden)
    dialect = EVERY_DIALECT if preferences.dialect == "any" else Trait[preferences.dialect]
    tokens = tokenize(text)
    belongs = lexicon.has(lexicon.find([token.key for token in tokens]), dialect)
    for place, (start, end, key, case) in enumerate(tokens):
        if case == Case.NOT_A_WORD or key in accepted.listed:
            continue
        typed = text[start:end]
        # "Pearl Harbor" and "the Labour Party" keep their spelling everywhere.
        is_name = case != Case.LOWER and tokens[place - 1].key != START
        if key in forbidden:
            yield Mark(start, end, Kind.FORBIDDEN_WORD, _SCORE, unknown_word=typed)
        elif not (belongs[place] or is_name or accepted.is_listed(key)):
            fixes = tuple(
                (with_capitals_of(typed, word), 1.0)
                for word in _respelled(accepted.model, key, dialect)
            )
            yield Mark(start, end, Kind.DIALECT, _SCORE, fixes, typed)


def _respelled(model: Model, key: str, dialect: int) -> list[str]:
    """A word that only some dialects have is the likeliest twin; failing that, a sound-alike."""
    traits = model.lexicon.traits
    twins = [
        (traits[near.entry] & EVERY_DIALECT == EVERY_DIALECT, near.cost, near.key)
        for near in model.nearby.search(key, _SEARCHED)
        if traits[near.entry] & dialect
        and (near.sounds_alike or traits[near.entry] & EVERY_DIALECT != EVERY_DIALECT)
    ]
    return [min(twins)[-1]] if twins else []
