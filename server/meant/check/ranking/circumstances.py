"""What the document and the project say of a suggestion, which no single sentence can."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from meant.check.finding import Kind
from meant.check.ranking.verdict import Familiarity, OddWord, Suggestion

CIRCUMSTANCES = (
    *("odds", "known", "unknown", "other slips"),
    *("unknown, used again", "rare, used again", "the project's word"),
)
MOST_USES = 6
"""Counts stop here, so that an edit seldom changes a finding elsewhere."""
_KINDS_THAT_CHANGE_THE_WORD = (Kind.SPELLING, Kind.WRONG_WORD, Kind.MISSING_SPACE)


class Usage(NamedTuple):
    """Of one odd word."""

    in_document: int
    is_a_name: bool
    """In the project or in this source file."""
    recurs_in_project: bool


def circumstances(
    suggestion: Suggestion, word: OddWord | None, usage: Mapping[str, Usage], other_slips: float
) -> dict[str, float]:
    """`word` is the odd word that it takes out. `other_slips` are those likely in its passage."""
    is_unknown = word is not None and word.familiarity > Familiarity.RARE
    facts = {
        "unknown" if is_unknown else "known": 1,
        "odds": suggestion.log_odds,
        "other slips": math.log1p(other_slips),
    }
    if word is None or word.familiarity == Familiarity.MISSPELLING:
        return facts
    if is_unknown or suggestion.kind in _KINDS_THAT_CHANGE_THE_WORD:
        used = usage[word.key]
        facts["unknown, used again" if is_unknown else "rare, used again"] = math.log(
            used.in_document
        )
        facts["the project's word"] = used.is_a_name or used.recurs_in_project
    return facts
