"""Read VarCon, in the form of Rust literals that the source of `typos` carries."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from meant_lm.lexicon import Lexicon, Trait
from meant_lm.terms import Terms
from meant_lm.variants import DIALECTS, ISE_OR_IZE, Variants

Line = dict[str, dict[str, str]]
"""The spellings of one word in one sense, each with its tag in each of VarCon's categories."""

_CATEGORIES = {
    "US": ("American",),
    "GB": ("BritishIse", "BritishIze"),
    "CA": ("Canadian",),
    "AU": ("Australian",),
}
_WITH_IZE = ("GB", "CA")
_PREFERRED, _NEUTRAL = "", "Other"
_FINE = (_PREFERRED, "Eq", "Variant")
_CHECKED_LEVEL, _COMMON_LEVEL, _LARGEST_LEVEL = 35, 60, 70
_REGULAR = re.compile(r"(?<=\w{3}[iy])[sz]|(?<=\w\wo)u(?=r)|(?<=\w\wl)l")
"""The differences of -ise and -ize, -our and -or, -ll- and -l-."""
_SPELLING = re.compile(r'word: "(.*?)",\s*types: &\[(.*?)\]', re.DOTALL)
_TAG = re.compile(r"Category::(\w+), tag: (?:None|Some\(Tag::(\w+)\))")


def read_varcon(text: str) -> Iterator[Line]:
    """Less rare senses ("gray", the unit) and unchecked guesses ("prev" for "perv")."""
    for cluster in text.split("\nCluster {")[1:]:
        level = int(re.findall(r"level: (\d+)", cluster)[0])
        is_checked = "verified: true" in cluster or level <= _CHECKED_LEVEL
        for entry in cluster.split("Entry {")[1:]:
            line = {word: dict(_TAG.findall(tags)) for word, tags in _SPELLING.findall(entry)}
            is_regular = len({_REGULAR.sub("", word) for word in line}) == 1
            is_sure = is_checked or (is_regular and level <= _LARGEST_LEVEL)
            if is_sure and "archaic: true" not in entry and all(map(str.islower, line)):
                yield line


def build_variants(lines: Iterable[Line], lexicon: Lexicon, terms: Terms) -> Variants:
    """A spelling is fine in a dialect if it is so in any of its senses."""
    fine: set[tuple[str, str]] = set()
    twins: dict[tuple[str, str], str] = {}
    families: defaultdict[str, set[str]] = defaultdict(set)
    for line in lines:
        for dialect, categories in _CATEGORIES.items():
            fine |= {(word, dialect) for word in _tagged(line, (*categories, _NEUTRAL), _FINE)}
            if preferred := _tagged(line, categories, (_PREFERRED,)):
                for word in line:
                    twins.setdefault((word, dialect), preferred[0])
        words = [word for word, tags in line.items() if set(tags.values()) & set(_FINE)]
        family = set(words).union(*(families[word] for word in words))
        families.update(dict.fromkeys(family, family))
    keys = sorted(word for word, family in families.items() if len(family) > 1)
    places = {key: place for place, key in enumerate(keys)}

    def twin(key: str, dialect: str) -> int:
        other = key if (key, dialect) in fine else twins.get((key, dialect), key)
        is_oxford = dialect in _WITH_IZE and other == key.replace("iz", "is")
        return places[other if other in places and not is_oxford else key]

    return Variants(
        keys,
        places,
        np.array([[twin(key, dialect) for dialect in DIALECTS] for key in keys], np.uint16),
        np.array([places[min(families[key])] for key in keys], np.uint16),
        _stems(keys, lexicon, terms),
    )


def _tagged(line: Line, categories: Iterable[str], tags: tuple[str, ...]) -> list[str]:
    return [word for category in categories for word in line if line[word].get(category) in tags]


def _stems(listed: list[str], lexicon: Lexicon, terms: Terms) -> frozenset[str]:
    """Of known words in -ize, but not "resize", nor "advertize", whose usual spelling has an s."""
    accepted = lexicon.keys(np.flatnonzero(lexicon.has(slice(None), Trait.ACCEPTED)))
    known = [*accepted, *map(bytes.decode, terms.key.tolist())]
    with_z = {parts[1] for parts in map(ISE_OR_IZE.fullmatch, known) if parts and parts[2] == "z"}
    with_s = {parts[1] for parts in map(ISE_OR_IZE.fullmatch, listed) if parts and parts[2] == "s"}
    stems = sorted(stem for stem in with_z if stem in with_s or not stem.endswith("s"))
    entries = lexicon.find([f"{stem}ise" for stem in stems])
    only_s = lexicon.has(entries, Trait.US) & (lexicon.level[entries] <= _COMMON_LEVEL)
    return frozenset(np.array(stems)[~only_s].tolist())
