"""Misspelled words in the names that a source file defines.

Programmers shorten, join and coin words on purpose, and a name gives no context. So a word counts
only if the lexicon lists it as a misspelling, or if it is long and one slip inside a known word.
"""

import math
import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from meant.check.finding import Finding, Fix, Kind, Severity
from meant.check.placing import is_silenced
from meant.check.preferences import Preferences
from meant.check.vocabulary.accepted import folded
from meant.check.vocabulary.morphology import has_prefix, has_suffix, stems
from meant.prose import Prose
from meant_lm.lexicon import UNLISTED, Relation, Trait
from meant_lm.model import Model

_NAME = re.compile(r"[@$#]?\w+", re.ASCII)
_WORD = re.compile(r"[A-Z]?[a-z]{5,}|[A-Z]{5,}(?![a-z])")
_VOWEL = re.compile("[aeiou]")
_LONG = 7
_SHORTEST_UNLISTED = 8
# On the Zipf scale, where one step is ten times as common.
_ZIPF_OF_A_PART = 2.0
_ZIPF_OF_A_FAMILIAR_WORD = 3.5
_ZIPF_OF_A_COMMON_WORD = 4.2
_LEAD_OVER_A_VARIANT = 1.5
_ODDS_OVER_TWO_WORDS = 9.0
_NAMES_REMEMBERED = 200_000


class _Misspelling(NamedTuple):
    fix: str
    is_beyond_doubt: bool
    """It is wrong even where a whole project writes it so."""
    may_be_two_words: bool
    """As "addopt" may, in a name that does not show whether its writer separates words."""


_remembered: defaultdict[str, dict[str, dict[str, _Misspelling]]] = defaultdict(dict)
"""For each model and name, the misspelled words."""


def misspelled_names(model: Model, prose: Prose, preferences: Preferences) -> list[Finding]:
    """One finding for each name, where the file first defines it."""
    if not prose.definitions:
        return []
    source = prose.source
    first = {source[span[0] : span[1]]: span for span in reversed(prose.definitions)}
    judged = _judged(model, set(first))
    findings = []
    for name, (start, end) in first.items():
        if judged[name] and not is_silenced(prose, start, end):
            listed = folded(preferences.accepted | prose.words)
            fixes = {
                key: misspelling.fix
                for key, misspelling in judged[name].items()
                if not any(stem in listed for stem in (name.lower(), *stems(key)))
                and (misspelling.is_beyond_doubt or key not in preferences.project_words.recurring)
            }
            findings += [_finding(name, start, fixes)] if fixes else []
    return sorted(findings, key=lambda finding: finding.start)


def _finding(name: str, start: int, fixes: dict[str, str]) -> Finding:
    def mended(word: re.Match[str]) -> str:
        fix = fixes.get(word[0].lower(), word[0])
        return fix.upper() if word[0].isupper() else fix.title() if word[0].istitle() else fix

    new = _WORD.sub(mended, name)
    return Finding(
        *(start, start + len(name), name, Kind.IDENTIFIER, Severity.WARNING, 1.0),
        fixes=(Fix(new, new, 1.0),),
        unknown_word=next(iter(fixes)),
    )


def _judged(model: Model, names: set[str]) -> dict[str, dict[str, _Misspelling]]:
    judged = _remembered[model.fingerprint]
    if len(judged) > _NAMES_REMEMBERED + len(names):
        judged = _remembered[model.fingerprint] = {}
    words = {
        name: [word.lower() for word in _WORD.findall(name)] if _NAME.fullmatch(name) else []
        for name in names.difference(judged)
    }
    if keys := sorted({key for some in words.values() for key in some} - model.own_words.keys()):
        entries = model.lexicon.find(keys)
        unknown = np.flatnonzero(~model.lexicon.has(entries, Trait.ACCEPTED)).tolist()
        found = {keys[n]: _misspelling(model, keys[n], int(entries[n])) for n in unknown}
    else:
        found = {}
    for name, some in words.items():
        is_one_word = some == [name.strip("_@$#0123456789").lower()]
        judged[name] = {
            key: wrong
            for key in some
            if (wrong := found.get(key)) and not (is_one_word and wrong.may_be_two_words)
        }
    return judged


def _misspelling(model: Model, key: str, entry: int) -> _Misspelling | None:
    lexicon = model.lexicon
    is_listed = bool(lexicon.has(entry, Trait.MISSPELLING))
    meant = _listed_fixes(model, key, entry) if is_listed else _near_fixes(model, key, entry)
    if not meant:
        return None
    odds, zipf, fix = max(_weighed(model, key, word) for word in meant)
    lead = zipf - float(lexicon.zipf(entry))
    is_likely = odds > 0 or _is_made_regular(key, fix)
    if not (fix.isalpha() and is_likely) or lead < _LEAD_OVER_A_VARIANT or key == f"{fix}s":
        return None
    is_plain = is_listed and len(key) >= _LONG and zipf >= _ZIPF_OF_A_COMMON_WORD
    is_habit = key.startswith(fix) or fix.startswith(key)  # As in "splitted" and "checkin".
    is_clear = odds >= _ODDS_OVER_TWO_WORDS or sorted(key) == sorted(fix)
    is_pair = _zipf_as_two_words(model, key, shortest_tail=3) >= _ZIPF_OF_A_FAMILIAR_WORD
    return _Misspelling(fix, is_plain and not is_habit, is_pair and not is_clear)


def _weighed(model: Model, key: str, entry: int) -> tuple[float, float, str]:
    """A fix's log odds by the noisy channel, its frequency and its spelling."""
    fix, zipf = model.lexicon.spelling(entry).lower(), float(model.lexicon.zipf(entry))
    return zipf * math.log(10) - model.channel.cost(key, fix), zipf, fix


def _listed_fixes(model: Model, key: str, entry: int) -> list[int]:
    lexicon = model.lexicon
    _, places = lexicon.neighbours(np.array([entry]))
    entries = lexicon.neighbour[places[lexicon.relation[places] & Relation.LISTED != 0]]
    meant = dict(zip(lexicon.keys(entries), entries.tolist(), strict=True))
    if len(key) >= _LONG:
        return list(meant.values())
    if lexicon.has(lexicon.starting_with(key), Trait.SUGGESTED).any():  # A shortening: `numer`.
        return []
    return [
        entry
        for word, entry in meant.items()
        if _is_made_regular(key, word)
        or (_is_slip_inside(key, word) and not _is_contracted(key, word))
    ]


def _near_fixes(model: Model, key: str, entry: int) -> list[int]:
    if len(key) < _SHORTEST_UNLISTED or entry != UNLISTED:
        return []
    is_derived = any(has_prefix(stem, model) or has_suffix(stem, model) for stem in stems(key))
    if is_derived or _zipf_as_two_words(model, key) >= _ZIPF_OF_A_PART:
        return []
    near = model.nearby.search(key, most=3, edits=1)
    return [word.entry for word in near if key[1] == word.key[1] and _is_slip_inside(key, word.key)]


def _is_made_regular(key: str, word: str) -> bool:
    return key == f"{word}{word[-1]}ed"  # As in "splitted".


def _is_contracted(key: str, word: str) -> bool:
    """Short names drop a vowel on purpose: "parms"."""
    return len(key) == len(word) - 1 == 5 and _VOWEL.sub("", key) == _VOWEL.sub("", word)


def _is_slip_inside(key: str, word: str) -> bool:
    """At either end, another letter is a prefix or a suffix, as in `npoints` and `offsety`."""
    is_inside = key[0] == word[0] and (key[-1] == word[-1] or sorted(key) == sorted(word))
    return is_inside and OSA.distance(key, word) == 1


def _zipf_as_two_words(model: Model, key: str, shortest_tail: int = 1) -> float:
    """That of the rarer word, where the key is best cut in two."""
    lexicon, cuts = model.lexicon, range(1, len(key) - shortest_tail + 1)
    heads, tails = lexicon.find([key[:n] for n in cuts]), lexicon.find([key[n:] for n in cuts])
    return float(np.minimum(lexicon.zipf(heads), lexicon.zipf(tails)).max())
