"""How a corpus of many sources uses each spelling."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from meant_lm.building.usage import Usage
from meant_lm.tokens import START, Case, tokenize


@dataclass
class CorpusUsage(Usage):
    sources: Counter[str] = field(default_factory=Counter)

    def add_source(self, paragraphs: Iterable[str]) -> None:
        counts: Counter[str] = Counter()
        written: Counter[tuple[str, str, bool]] = Counter()
        for paragraph in paragraphs:
            tokens = tokenize(paragraph)
            counts.update([token.key for token in tokens])
            written.update(
                [
                    (key, paragraph[start:end], previous.key != START)
                    for previous, (start, end, key, case) in pairwise(tokens)
                    if case != Case.NOT_A_WORD
                ]
            )
        for (key, spelling, inside), count in written.items():
            self.spellings[key][spelling.replace("’", "'")] += count * inside
        self.counts.update(counts)
        self.sources.update(counts.keys())
