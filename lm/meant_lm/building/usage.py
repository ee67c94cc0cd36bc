"""How a corpus uses each spelling."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field


@dataclass
class Usage:
    counts: Counter[str] = field(default_factory=Counter)
    spellings: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """Of words only, counted inside sentences, where a capital is the word's own."""

    def usual_spelling(self, key: str, is_common_word: bool) -> str:
        """A common word keeps lower case unless that is scarce: titles inflate the capitals."""
        spellings = self.spellings.get(key, Counter())
        if spellings[key] * (6 if is_common_word else 2) >= spellings.total():
            return key
        return spellings.most_common(1)[0][0]
