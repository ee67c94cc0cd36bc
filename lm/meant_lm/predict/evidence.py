"""The candidates for one word, with a row of evidence for each."""

from collections.abc import Iterable, Sequence

import numpy as np

from meant_lm.predict.corpus import Corpus, Expectation
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft, Glossary, Recollection
from meant_lm.table import Array
from meant_lm.tokens import Case
from meant_lm.vocabulary import stand_in


class Evidence:
    """Gathered once at the start of a word, and asked again at each of its letters."""

    def __init__(self, corpus: Corpus, glossary: Glossary, draft: Draft, cursor: Cursor) -> None:
        self._corpus = corpus
        self.expectation = Expectation(corpus, cursor.context)
        self.recollection = Recollection(corpus, glossary, draft, [k for k, _ in cursor.context])
        self._topic = corpus.topic_of(self.recollection.recent_tokens)

    def propose(self, prefixes: Array | None) -> Iterable[str]:
        return (*self.expectation.propose(prefixes), *self.recollection.propose(prefixes))

    def describe(self, keys: Sequence[str], cursor: Cursor) -> dict[str, Array]:
        lexicon = self._corpus.model.lexicon
        entries = lexicon.find(keys)
        recalled = self.recollection.describe(keys)
        is_name = (lexicon.case[entries] != Case.LOWER) | (recalled["document.capital"] > 0)
        own = zip(lexicon.token[entries].tolist(), keys, is_name.tolist(), strict=True)
        tokens = np.array(
            [token or stand_in(key, Case.TITLE if name else Case.LOWER) for token, key, name in own]
        )
        topic, genre = self._topic
        capital = cursor.typed[:1].isupper()
        place = {
            "topic.genre": genre,
            "typed.context": len(cursor.context),
            "typed.letters": min(len(cursor.typed), 4),
            "typed.capital": capital and not cursor.opens_sentence,
            "typed.lower": cursor.typed[:1].islower(),
            "typed.after_capital": cursor.context[-1][1] in (Case.TITLE, Case.UPPER),
        }
        return {
            **self.expectation.describe(entries, tokens),
            **recalled,
            "topic.likeness": self._corpus.directions[tokens] @ topic,
            **{name: np.full(len(keys), float(value)) for name, value in place.items()},
        }
