"""What a document and its project say of their writer, which no single sentence can."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from meant.check.preferences import Preferences
from meant.check.ranking.verdict import Judged
from meant.check.vocabulary.accepted import Accepted, folded
from meant.check.vocabulary.morphology import bare, stems
from meant.prose import Prose
from meant_lm.model import Model

# Counts go in coarse steps, so that an edit seldom changes a finding elsewhere.
_MOST_USES = 16
_STEP_OF_CARELESSNESS = 0.5
_CHARACTERS_PER_SLIP = 1800
"""In an ordinary project."""
_SLIPS_TAKEN_ON_TRUST = 2
"""A document starts out as ordinary, as if it had shown so many slips at the usual rate."""
_LEAST_SHARE_OF_THE_USUAL = 0.4
"""However clean a document is, what is typed into it next has not been proofread."""


class Usage(NamedTuple):
    """Of one odd word."""

    in_document: int
    is_a_name: bool
    """In the project or in this source file."""
    recurs_in_project: bool


class Habits(dict[str, Usage]):
    def __init__(
        self, model: Model, prose: Prose, judged: Sequence[Judged], preferences: Preferences
    ) -> None:
        self.preferences, self.is_code = preferences, prose.is_source_code
        listed = preferences.accepted | prose.words if prose.words else preferences.accepted
        self.accepted = Accepted(model, folded(listed))
        self._uses = Counter(chain.from_iterable([each.odd_keys for each in judged]))
        self._identifiers = folded(prose.identifiers)

        slips = sum([each.likely_slips for each in judged])
        usual = sum([each.length for each in judged]) / _CHARACTERS_PER_SLIP
        ratio = (slips + _SLIPS_TAKEN_ON_TRUST) / (usual + _SLIPS_TAKEN_ON_TRUST)
        ratio = max(ratio, _LEAST_SHARE_OF_THE_USUAL)
        self.carelessness = round(math.log(ratio) / _STEP_OF_CARELESSNESS) * _STEP_OF_CARELESSNESS

    def __missing__(self, key: str) -> Usage:
        project, forms = self.preferences.project_words, stems(key)
        is_a_name = any(form in project.names or form in self._identifiers for form in forms)
        recurs = not project.recurring.isdisjoint(forms)
        usage = self[key] = Usage(min(self._uses[bare(key)], _MOST_USES), is_a_name, recurs)
        return usage
