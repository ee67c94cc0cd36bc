"""Words that English makes freely from other words."""

from collections.abc import Iterable, Sequence

from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.tokens import Case

_PREFIXES = (
    *("anti", "auto", "co", "de", "hyper", "inter", "meta", "micro", "mis", "multi", "non", "over"),
    *("post", "pre", "pseudo", "re", "semi", "sub", "super", "un", "under"),
)
_SUFFIXES = ("able", "ed", "er", "ers", "ful", "ing", "ish", "ize", "less", "ly", "ness", "wise")
_SHORTEST_STEM = 4


def has_prefix(key: str, model: Model) -> bool:
    stems = (key.removeprefix(prefix) for prefix in _PREFIXES if key.startswith(prefix))
    return _has_a_word(stems, model)


def has_suffix(key: str, model: Model) -> bool:
    stems = [key.removesuffix(suffix) for suffix in ("s", *_SUFFIXES) if key.endswith(suffix)]
    stems += [f"{stem}e" for stem in stems if not key.endswith("s")]
    return _has_a_word(stems, model)


def are_words_anyway(forms: Sequence[tuple[str, Case]], model: Model) -> list[bool]:
    """Of those that the lexicon lacks. These need no Hint, but may still lose to a fix."""
    bare = [key.removesuffix("'s") for key, _ in forms]
    is_a_word = model.lexicon.has(model.lexicon.find(bare), Trait.ACCEPTED) | model.terms.has(bare)
    return [
        case == Case.NOT_A_WORD
        or is_one
        or model.variants.is_regular(key)
        or has_prefix(key, model)
        for (key, case), is_one in zip(forms, is_a_word.tolist(), strict=True)
    ]


def bare(key: str) -> str:
    """Equal for most words and their plurals and possessives."""
    return key.removesuffix("'s").removesuffix("s")


def stems(key: str) -> tuple[str, ...]:
    """The word, and whatever it could be the plural or possessive of."""
    owner = key.removesuffix("'s")
    singular = bare(key), owner.removesuffix("es")
    return key, owner, *singular, *([f"{owner[:-3]}y"] if owner.endswith("ies") else [])


def _has_a_word(stems: Iterable[str], model: Model) -> bool:
    long = [stem for stem in stems if len(stem) >= _SHORTEST_STEM]
    return bool(long and model.lexicon.has(model.lexicon.find(long), Trait.SUGGESTED).any())
