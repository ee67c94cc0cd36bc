"""The candidates for one word, with a row of evidence for each."""

from collections.abc import Iterable, Sequence

import numpy as np

from meant_lm.predict.corpus import Corpus, Expectation
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft, Recollection
from meant_lm.predict.glossary import Glossary
from meant_lm.table import Array
from meant_lm.tokens import Case

Columns = dict[str, Array | float]
"""By name. A plain number holds for every candidate."""


class Evidence:
    """Gathered once at the start of a word, and asked again at each of its letters."""

    def __init__(self, corpus: Corpus, glossary: Glossary, draft: Draft, cursor: Cursor) -> None:
        self._model = corpus.model
        self.recollection = Recollection(corpus.model, glossary, draft, cursor.context)
        self.expectation = Expectation(corpus, cursor.context, self.recollection.recent_tokens)

    def propose(self, prefixes: Array | None, cursor: Cursor) -> Iterable[str]:
        expected = self.expectation.propose(prefixes, cursor.has_own_capital)
        return (*expected, *self.recollection.propose(prefixes))

    def describe(self, keys: Sequence[str], cursor: Cursor) -> Columns:
        lexicon = self._model.lexicon
        entries = lexicon.find(keys)
        recalled = self.recollection.describe(keys)
        is_name = (lexicon.case[entries] != Case.LOWER) | (recalled["document.capital"] > 0)
        cases = np.where(is_name, Case.TITLE, Case.LOWER).tolist()
        tokens = lexicon.tokens(list(zip(keys, cases, strict=True)))
        return {
            **self.expectation.describe(entries, tokens),
            **recalled,
            "word.length": np.log([len(key) for key in keys]),
            "typed.context": len(cursor.context),
            "typed.letters": min(len(cursor.typed), 4),
            "typed.capital": cursor.has_own_capital,
            "typed.lower": cursor.typed[:1].islower(),
            "typed.after_capital": cursor.context[-1][1] in (Case.TITLE, Case.UPPER),
        }


def as_rows(columns: Columns, names: Sequence[str], count: int) -> Array:
    table = np.empty((len(names), count), np.float32)
    for place, name in enumerate(names):
        table[place] = columns[name]
    return table.T
