"""Cuts the base model's pieces down to those that English prose needs."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from meant_lm.reader.pieces import Pieces

_MOST_PIECES = 30_000
_MOST_ANSWERS = 6_000
_SPECIAL = ("<s>", "<pad>", "</s>", "<unk>")


@dataclass(frozen=True)
class Vocabulary:
    definition: str
    """For the `tokenizers` library."""
    rows: list[int]
    """Each piece's number in the base model."""
    answers: int
    """The first so many pieces start the commonest words. The reader picks its fixes among them."""


def pruned(definition: str, words: Iterable[str]) -> Vocabulary:
    """A word whose pieces are all kept is cut as before, since their parts are kept too."""
    base, tokenizer = Pieces(definition), json.loads(definition)
    numbers: dict[str, int] = tokenizer["model"]["vocab"]
    names = {number: name for name, number in numbers.items()}
    merges = [m.split(" ") if isinstance(m, str) else m for m in tokenizer["model"]["merges"]]
    parts = {left + right: (left, right) for left, right in merges}
    uses: Counter[str] = Counter()
    first_uses: Counter[str] = Counter()
    for word, count in Counter(words).items():
        for piece in base.of(word):
            uses[names[piece]] += count
        first_uses[names[base.first(word.strip().lower())]] += count

    answers = dict.fromkeys(
        [*_SPECIAL, *(name for name, _ in first_uses.most_common(_MOST_ANSWERS))]
    )
    kept = answers | dict.fromkeys(name for name in numbers if len(name) == 1)

    def keep(name: str) -> None:
        kept[name] = None
        for part in parts.get(name, ()):
            keep(part)

    for name in answers:
        keep(name)
    # The base model numbers its pieces by how common they are on the web.
    for name in sorted(parts, key=lambda name: -uses[name] - 20_000 / numbers[name]):
        if len(kept) < _MOST_PIECES:
            keep(name)
    tokenizer["model"]["vocab"] = {name: number for number, name in enumerate(kept)}
    tokenizer["model"]["merges"] = [pair for pair in merges if "".join(pair) in kept]
    tokenizer |= {"added_tokens": [], "post_processor": None}
    return Vocabulary(json.dumps(tokenizer), [numbers[name] for name in kept], len(answers))
