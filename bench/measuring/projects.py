"""Whole proofread projects, each checked with a ranking that was fitted without it."""

import json
import runpy
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Figures = dict[str, float]
Marks = dict[str, list[dict[str, Any]]]
"""By project."""

_LOWERINGS = (-2, -1, -0.5, 0, 0.5, 1, 2)
"""Of the threshold, in log odds."""
_PEERS_READ = {".md", ".markdown", ".mdx", ".qmd", ".rmd", ".rst", ".tex"}


class Projects:
    def __init__(self, data: Path, work: Path) -> None:
        self._data, self._work = data, work
        self._script = wild = Namespace(**runpy.run_path(str(data / "wild.py")))
        sources = json.loads((data / "wild" / "sources.json").read_text("utf-8"))
        self._sources = {source["name"]: source for source in sources}
        self._labels = list(
            map(json.loads, (data / "wild" / "labels.jsonl").open(encoding="utf-8"))
        )
        self._roots = {name: work / "projects" / name for name in self._sources}
        for name, source in self._sources.items():
            wild.copy(source, wild.unpacked(source, data / "wild"), self._roots[name])
            # The labels cover only documents and comments.
            (self._roots[name] / "meant.toml").write_text("strings = false\nidentifiers = false\n")

    @property
    def readable_by_peers(self) -> list[str]:
        suffixes = {(row["project"], Path(row["path"]).suffix.lower()) for row in self._labels}
        unread = {project for project, suffix in suffixes if suffix not in _PEERS_READ}
        return [name for name in self._sources if name not in unread]

    def checked_by_meant(self, deep: str, lowering: float = 0) -> Marks:
        folds = json.loads((self._work / "folds" / "projects.json").read_text())
        script = Path(__file__).with_name("with_ranking.py")

        def command(name: str) -> list[object]:
            weights = self._work / "folds" / str(folds[name])
            return [script, weights, lowering, "check", "--deep", deep]

        return self._checked(command, self._sources)

    def checked_by_peer(self, peer: str) -> Marks:
        """Kept in the work folder, since some are slow."""
        kept, script = self._work / f"peer-{peer}.json", self._data.parent / "peers" / "check.py"
        if not kept.exists():
            marks = self._checked(lambda name: [script, peer], self.readable_by_peers)
            kept.write_text(json.dumps(marks))
        return json.loads(kept.read_text())

    def curve(self, deep: str) -> list[Figures]:
        return [self.figures(self.checked_by_meant(deep, lowering)) for lowering in _LOWERINGS]

    def figures(self, marks: Marks, names: Iterable[str] | None = None) -> Figures:
        whole, by_genre = Counter(), {}
        for name in names or marks:
            labels = [label for label in self._labels if label["project"] == name]
            count = self._script.tally(marks[name], labels, self._roots[name], None)
            count["words"] = self._sources[name]["words"]
            whole.update(count)
            by_genre.setdefault(self._sources[name]["genre"], Counter()).update(count)
        figures = self._script.figures(whole)
        for genre, count in by_genre.items():
            figures[f"precision {genre}"] = self._script.figures(count)["precision"]
        for kind in (key.removeprefix("known ") for key in whole if key.startswith("known ")):
            figures[f"recall {kind}"] = round(
                100 * whole[f"found {kind}"] / whole[f"known {kind}"], 1
            )
        return figures

    def _checked(self, command: Callable[[str], list[object]], names: Iterable[str]) -> Marks:
        return {
            name: self._script.findings(
                [sys.executable, *map(str, command(name))], self._roots[name]
            )
            for name in names
        }


def plot(curves: dict[str, list[Figures]], points: dict[str, Figures], path: Path) -> None:
    import matplotlib.pyplot as plt

    def point(figures: Figures) -> tuple[float, float]:
        return figures["recall"], figures["precision"]

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "meant"}
    figure, panel = plt.subplots(figsize=(7, 4), layout="constrained")
    for label, curve in curves.items():
        panel.plot(*zip(*map(point, curve), strict=True), label=label.replace("`", ""))
    for label, figures in points.items():
        panel.plot(*point(figures), "o", color="black" if label in curves else "grey")
        if label not in curves:
            panel.annotate(label, point(figures), (4, 3), textcoords="offset points", size=8)
    panel.set(xlabel="real errors found, %", ylabel="squiggles that are right, %")
    panel.set(xlim=(0, None), ylim=(0, 100))
    panel.grid(alpha=0.3)
    panel.legend(loc="center right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})
