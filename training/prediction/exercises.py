"""What the blend is fitted on: text that no language model has seen, in pieces to type."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from meant.prose import format_for, read
from training import material

_TYPED_CHARACTERS = 2_500
_SHARE_WITH_A_PAST, _SHARE_WITH_OTHERS = 0.4, 0.25


@dataclass(frozen=True)
class Exercise:
    passages: Sequence[str]
    first_typed: int
    """The passages before this one are already written."""
    others: Sequence[str]
    """Those of the other open documents."""


def exercises(train: Path, tune: Path, each_source: int) -> list[Exercise]:
    """All of `tune`, and so many from each held-out source of `train`."""
    chance = random.Random(0)
    chosen = list(_cut(list(_tune_documents(tune)), chance))
    for _, documents in material.prose(train, held_out=True):
        possible = list(_cut(documents, chance))
        chosen += chance.sample(possible, min(each_source, len(possible)))
    return chosen


def _tune_documents(tune: Path) -> Iterator[list[str]]:
    for path in sorted(tune.glob("clean/*")):
        if format := format_for(None, path.name):
            yield [passage.text for passage in read(path.read_text("utf-8"), format).passages]
    with (tune / "web.jsonl").open(encoding="utf-8") as lines:
        informal = map(material.Correction.from_json, map(json.loads, lines))
        yield [each.mended(each.mends) for each in informal]


def _cut(documents: Sequence[Sequence[str]], chance: random.Random) -> Iterator[Exercise]:
    for number, passages in enumerate(documents):
        pieces = [end // _TYPED_CHARACTERS for end in accumulate(map(len, passages), initial=0)]
        starts = [n for n in range(len(passages)) if n == 0 or pieces[n] != pieces[n - 1]]
        for low, high in zip(starts, [*starts[1:], len(passages)], strict=False):
            first = 0 if chance.random() < _SHARE_WITH_A_PAST else low
            others = documents[number - 1] if chance.random() < _SHARE_WITH_OTHERS else ()
            yield Exercise(passages[first:high], low - first, () if others is passages else others)
