"""Errors fixed against false alarms, as the threshold moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import numpy as np

from fitting.samples import Cut, Gather
from meant.check import document
from meant.check.accepted import Accepted, folded
from meant.check.marks import Ranking
from meant.check.placing import Placer
from meant.check.scorer import Scorer
from meant.prose import format_for, read
from meant_lm.model import Model

Figures = dict[str, float]

_THRESHOLDS = np.arange(-5, 6, 0.25)


class Curves:
    """The evidence on a set is gathered once, and judged by any number of scorers."""

    def __init__(
        self, scoring: ModuleType, folder: Path, model: Model, cut: Cut, gather: Gather
    ) -> None:
        self.scoring, self.model = scoring, model
        self.rows = scoring.load(folder)
        self.prose = [read(row["text"], format_for(row["language"], None)) for row in self.rows]
        self.pieces = [
            [(p, *piece) for p in prose.passages for piece in cut(p.text)] for prose in self.prose
        ]
        gathered = iter(gather([text for pieces in self.pieces for *_, text in pieces]))
        self.evidence = [[next(gathered) for _ in pieces] for pieces in self.pieces]

    def curve(self, scorer: Scorer) -> list[Figures]:
        lowest = _THRESHOLDS[0]
        lenient = replace(scorer, warning=lowest, error=lowest + 1)
        flags = [list(self._flags(number, lenient)) for number in range(len(self.rows))]
        return [
            self.scoring.score(
                self.rows, [[f for f in some if f["score"] >= least] for some in flags], None
            )
            for least in 1 + _THRESHOLDS - lowest
        ]

    def _flags(self, number: int, scorer: Scorer) -> Iterator[dict[str, object]]:
        prose, gathered = self.prose[number], self.evidence[number]
        contents = np.concatenate([np.empty(0, np.uint32), *(e.contents for e in gathered)])
        accepted = Accepted(self.model, folded(prose.words), {})
        for (passage, offset, text), evidence in zip(self.pieces[number], gathered, strict=True):
            if evidence.slips:
                odds = scorer.log_odds([(evidence, document.answers(contents, evidence.questions))])
                for mark in Ranking(text, evidence, scorer, accepted, 0).marks(odds.tolist()):
                    if found := Placer(prose).place(passage, offset, mark):
                        fixes = [fix.replacement for fix in found.fixes]
                        yield {
                            "start": found.start,
                            "end": found.end,
                            "score": found.score,
                            "fixes": fixes,
                        }


def at_alarm_rate(curve: Sequence[Figures], alarms: float) -> Figures:
    rising = curve[::-1]
    rates = [figures["clean.all.alarms"] for figures in rising]
    shared = set.intersection(*map(set, curve))
    return {key: float(np.interp(alarms, rates, [f[key] for f in rising])) for key in shared}


def plot(curves: dict[str, list[Figures]], points: dict[str, Figures], path: Path) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "meant"}
    figure, panels = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    for panel, name in zip(panels, ("docs", "web"), strict=True):
        for label, curve in curves.items():
            shown = [figures for figures in curve if figures["clean.all.alarms"] >= 0.05]
            panel.plot(
                *zip(*(_point(figures, name) for figures in shown), strict=True), label=label
            )
        for label, figures in points.items():
            panel.plot(*_point(figures, name), "o", color="black" if "Meant" in label else "grey")
            if "Meant" not in label:
                panel.annotate(
                    label, _point(figures, name), (4, 3), textcoords="offset points", size=8
                )
        panel.set(xscale="log", xlim=(0.05, 100), xlabel="false alarms in 1,000 words")
        panel.set(ylabel="errors fixed, %", title=name)
        panel.xaxis.set_major_formatter("{x:g}")
        panel.grid(alpha=0.3)
    panels[0].legend(loc="lower right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def _point(figures: Figures, name: str) -> tuple[float, float]:
    return figures["clean.all.alarms"], figures[f"{name}.all.fixed"]
