"""From labelled documents to a scorer."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from fitting import examples
from fitting.boosting import DEPTH, Forest, Rows
from fitting.examples import Document
from fitting.outcome import Outcome, fixed, outcomes, threshold
from fitting.samples import Cut, Gather, Sample, samples_of
from fitting.synthetic import Planter
from meant.check import document
from meant.check.batch import Batch
from meant.check.evidence import describe
from meant.check.gathering import gather
from meant.check.pieces import pieces, sentences
from meant.check.proposals import propose
from meant.check.scorer import Scorer
from meant_lm.deep.model import DeepModel
from meant_lm.model import Model
from meant_lm.table import write_table

_SYNTHETIC_COPIES, _WORDS_PER_ERROR = 2, 16
_ONE_READ_DEEPLY_IN = {"held-out": 8, "synthetic": 13}
_ERROR_LOG_ODDS, _CERTAIN_LOG_ODDS = 4.0, 5.0
_A_SENTENCE = ["It has a tpyo."]


@dataclass(frozen=True)
class Material:
    """Every candidate in the labelled documents, with its evidence."""

    model: Model
    samples: list[Sample]
    slips: Counter[str]
    features: list[str]

    @cached_property
    def rows(self) -> Rows:
        columns = [*self.features, *document.COLUMNS, "channel.slips"]
        return Rows.of(self.samples, self.slips, columns)

    def fit(self, trees: int, base: Forest | None = None) -> Forest:
        draft = Forest.fit(self.rows, self.rows.columns, trees // 2, base)
        return Forest.fit(self.rows.doubting(draft), self.rows.columns, trees, base)

    def cross_validated(self, forest: Forest) -> list[Outcome]:
        """Real errors are judged as lone paragraphs and clean text as whole files, as they came."""
        origins = np.repeat([s.origin for s in self.samples], [len(s.mends) for s in self.samples])
        lone, whole = np.isin(origins, ("docs", "web")), np.isin(origins, ("clean", "held-out"))
        both = forest.unseen_log_odds(self.rows, np.append(lone, whole)).reshape(2, -1)
        return list(outcomes(self.model, self.samples, np.select([lone, whole], both, -99)))

    def scorer(self, forest: Forest, alarms_per_1000: float) -> Scorer:
        found = self.cross_validated(forest)
        warning = threshold(self.samples, found, alarms_per_1000)
        real = [sample for sample in self.samples if sample.origin in ("docs", "web")]
        print(
            f"Warnings from log odds {warning:.2f}. Cross-validated:", fixed(real, found, warning)
        )
        columns = self.rows.columns
        thresholds = warning, _ERROR_LOG_ODDS, _CERTAIN_LOG_ODDS
        return Scorer(forest.trees(columns), DEPTH, columns, dict(self.slips), *thresholds)


class Recipe:
    def __init__(self, model: Model, tune: Path, work: Path) -> None:
        self.model = model
        real, unseen = list(examples.real_errors(tune)), list(examples.held_out(work))
        self.slips = examples.count_slips(model, real)
        self.planter = Planter(model, self.slips, seed=0)
        planted = [
            self.planter.plant(each, _WORDS_PER_ERROR) for each in unseen * _SYNTHETIC_COPIES
        ]
        self.documents = [*real, *examples.clean(tune), *unseen, *planted]

    def built_in(self) -> Material:
        batch = Batch(self.model, _A_SENTENCE)
        features = list(describe(batch, propose(batch)))
        return self._material(self.documents, pieces, partial(gather, self.model), features)

    def deep(self, deep: DeepModel) -> Material:
        from meant.check.deep.gathering import deep_columns, gather_deeply
        from meant.check.deep.reading import Reading

        features = list(deep_columns(Reading(Batch(self.model, _A_SENTENCE), deep))[1])
        some = [
            each
            for number, each in enumerate(self.documents)
            if zlib.crc32(str(number).encode()) % _ONE_READ_DEEPLY_IN.get(each.origin, 1) == 0
        ]
        return self._material(some, sentences, partial(gather_deeply, self.model, deep), features)

    def _material(
        self, documents: Sequence[Document], cut: Cut, gather: Gather, features: list[str]
    ) -> Material:
        progress = tqdm(documents, "evidence", mininterval=30)
        samples = [sample for each in progress for sample in samples_of(each, cut, gather)]
        return Material(self.model, samples, self.slips, features)


def save(scorer: Scorer, path: Path) -> None:
    about = dict(vars(scorer))
    write_table(path, vars(about.pop("trees")), **about)
