"""Learn the channel from weighted pairs of misspellings and their fixes."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from meant_lm.channel import LETTERS, LONGEST_RULE, Channel, parts, whole_slip

_SMOOTHING = 30
_LEAST_WEIGHT = 2.5


def learn_channel(pairs: Iterable[tuple[str, str, float]]) -> Channel:
    """Each pair is typed, meant, weight. A slip's count is divided by its letters' count."""
    occurs: defaultdict[str, float] = defaultdict(float)
    slipped: defaultdict[tuple[str, str, str], float] = defaultdict(float)
    for typed, meant, weight in pairs:
        framed = f"#{meant}#"
        occurs[""] += weight * (len(meant) + 1)
        for low in range(len(framed)):
            for high in range(low + 1, min(low + LONGEST_RULE + 1, len(framed)) + 1):
                occurs[framed[low:high]] += weight
        whole = whole_slip(typed, meant)
        for slip in {whole, *parts(whole)}:
            if max(len(slip.meant), len(slip.typed)) <= LONGEST_RULE:
                bare, left, right = slip.rules()
                slipped[bare, bare, slip.meant] += weight
                slipped[left, bare, slip.before + slip.meant] += weight
                slipped[right, bare, slip.meant + slip.after] += weight

    chances: dict[str, float] = {}
    for (rule, bare, letters), weight in slipped.items():
        if weight >= _LEAST_WEIGHT:
            prior = 0 if rule == bare else chances[bare]
            chances[rule] = (weight + _SMOOTHING * prior) / (occurs[letters] + _SMOOTHING)
    rules = {rule: round(-math.log(chance), 1) for rule, chance in chances.items()}
    return Channel(_matrices(occurs), rules)


def _matrices(occurs: Mapping[str, float]) -> dict[str, list[list[float]]]:
    """The 1990 counts as chances, scaled to one slip a word."""
    counts = json.loads(Path(__file__).with_name("matrices-1990.json").read_text("utf-8"))
    needs = {"delete": "{x}{y}", "insert": "{x}", "substitute": "{y}", "transpose": "{x}{y}"}
    scale = occurs["#"] / 2 / sum(sum(row) for name in needs for row in counts[name])

    def chance(name: str, x: str, y: str, count: int) -> float:
        occasions = occurs.get(needs[name].format(x=x, y=y), 0) + 10 * _SMOOTHING
        return float(f"{(count + 0.2) * scale / occasions:.2g}")

    return {
        name: [
            [chance(name, x, y, count) for y, count in zip(LETTERS, row, strict=False)]
            for x, row in zip(LETTERS, counts[name], strict=False)
        ]
        for name in needs
    }
