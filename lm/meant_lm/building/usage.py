"""How a corpus uses each spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from meant_lm.tokens import START, Case, tokenize


@dataclass
class Usage:
    counts: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    spellings: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Of words only, counted inside sentences, where a capital is the word's own."""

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

    def usual_spelling(self, key: str, is_common_word: bool) -> str:
        """A common word keeps lower case unless that is scarce: titles inflate the capitals."""
        spellings = self.spellings.get(key, Counter())
        if spellings[key] * (6 if is_common_word else 2) >= spellings.total():
            return key
        return spellings.most_common(1)[0][0]
