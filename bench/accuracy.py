"""Measure accuracy, and rewrite the figures of docs/accuracy.md: python bench/accuracy.py DATA WORK

DATA holds `score.py`, `tune`, `test` and `pairs`, with `peers` beside it. WORK is the folder of
`python -m meant_lm.train`. The peers' figures are kept there; delete them to run the peers again.
"""

import argparse
import importlib
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from fit import TREES
from fitting.boosting import Forest
from fitting.recipe import Recipe
from meant.check.checker import Checker
from meant.check.deep.gathering import gather_deeply
from meant.check.gathering import Gatherer, gather
from meant.check.pieces import pieces, sentences
from meant.check.scorer import load_scorer
from meant_lm.cache import QueryCache, default_folder
from meant_lm.deep import store
from meant_lm.model import Model
from measuring import probes
from measuring.curves import Curves, Figures, at_alarm_rate, plot

PAGE = Path(__file__).parents[1] / "docs" / "accuracy.md"
PEERS = {
    "LanguageTool": "languagetool",
    "cSpell": "cspell",
    "Aspell": "aspell",
    "Harper": "harper",
    "typos": "typos",
    "codespell": "codespell",
}
FIXED = {
    "docs: all": "docs.all.fixed",
    "non-word": "docs.nonword.fixed",
    "real-word": "docs.realword.fixed",
    "grammar": "docs.grammar.fixed",
    "web: all": "web.all.fixed",
}
ALARMS = {"alarms": "clean.all.alarms", "other squiggles": "docs.extra"}
SEVERITY = {
    "Error: first fix right, %": "marked.error.fixed",
    "Warning: first fix right, %": "marked.warning.fixed",
    "Errors in 1,000 clean words": "clean.all.red",
    "Hints in 1,000 clean words": "clean.all.hints",
}
PARTS: dict[str, Callable[[str], object]] = {
    "everything": lambda column: True,
    "rarity and neighbour tests alone": re.compile(r"(word|prior)\.zipf|neighbours").match,
    "channel alone": re.compile(r"word\.known|edit|channel").match,
    "prior alone": re.compile(r"word\.known|word\.zipf|prior").match,
    "no context": re.compile(r"(?!context|neighbours|rivals|document)").match,
    "no character models": re.compile(r"(?!characters)").match,
    "no slot network": re.compile(r"(?!context\.network|rivals)").match,
    "no general trigrams": re.compile(r"(?!.*general)").match,
    "no rest of the document": re.compile(r"(?!document)").match,
}


def publish(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    print(table, end="\n\n", flush=True)
    place = re.compile(rf"(<!-- {name} -->\n\n)(\|.*\n)*")
    PAGE.write_text(place.sub(lambda m: f"{m[1]}{table}\n", PAGE.read_text("utf-8")), "utf-8")


def publish_figures(name: str, columns: dict[str, str], rows: dict[str, Figures]) -> None:
    cells = [
        [label, *(f"{figures[key]:.{2 if 'clean' in key else 1}f}" for key in columns.values())]
        for label, figures in rows.items()
    ]
    publish(name, ["", *columns], cells)


def scored(data: Path, *arguments: str) -> Figures:
    command = [sys.executable, data / "score.py", "test", "--json", *arguments]
    return json.loads(subprocess.check_output(command))


def peer_figures(data: Path, work: Path, peer: str) -> Figures:
    kept = work / f"peer-{peer}.json"
    if not kept.exists():
        kept.write_text(json.dumps(scored(data, "--peer", peer)))
    return json.loads(kept.read_text())


def report_probes(checker: Checker, data: Path) -> None:
    first = probes.first_suggestions(checker, data / "pairs" / "toefl_spell.tsv")
    publish("pairs", ["", "first suggestion right, %"], ((n, f"{v:.1f}") for n, v in first.items()))
    spaces = probes.restored_spaces(checker, data / "test" / "clean").items()
    publish(
        "spaces", ["", "non-words", "restored, %"], ((n, c, f"{v:.1f}") for n, (c, v) in spaces)
    )
    applied, wrong, clean = probes.unattended_fixes(checker, sys.modules["score"], data / "test")
    header = ["applied to labelled errors", "wrong", "changes in clean files"]
    publish(
        "fix", header, [(applied, f"{wrong} ({wrong / applied:.1%})", ", ".join(clean) or "none")]
    )


def report_parts(curves: Curves, recipe: Recipe) -> None:
    rows = recipe.built_in().rows
    rows = rows.doubting(Forest.fit(rows, rows.columns, TREES // 2))
    figures = {}
    for name, is_used in PARTS.items():
        forest = Forest.fit(rows, list(filter(is_used, rows.columns)), TREES, cross_validate=False)
        scorer = replace(load_scorer("built-in"), trees=forest.trees(rows.columns))
        figures[name] = at_alarm_rate(curves.curve(scorer), 1.0)
    publish_figures("parts", FIXED, figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--skip-parts", action="store_true", help="they take most of the time")
    args = parser.parse_args()
    data, work = args.data, args.work
    sys.path.append(str(data))
    scoring, model = importlib.import_module("score"), Model.load()

    ours = {
        label: scored(data, "--", sys.executable, "-m", "meant", "check", "--deep", deep)
        for label, deep in (("Meant", "off"), ("Meant, deep", "on"))
    }
    everyone = ours | {label: peer_figures(data, work, peer) for label, peer in PEERS.items()}
    publish_figures("peers", FIXED | ALARMS, everyone)
    publish_figures("severity", SEVERITY, ours)
    report_probes(Checker(model, QueryCache(None)), data)

    deep, cache = store.load(store.default_folder()), QueryCache(default_folder())
    plain = Gatherer(partial(gather, model), model.fingerprint, cache)
    deeply = Gatherer(
        partial(gather_deeply, model, deep), model.fingerprint + deep.fingerprint, cache
    )
    built_in = Curves(scoring, data / "test", model, pieces, plain.get)
    with_deep = Curves(scoring, data / "test", model, sentences, deeply.get)
    curves = {
        "Meant": built_in.curve(load_scorer("built-in")),
        "Meant, deep": with_deep.curve(load_scorer("deep")),
    }
    plot(curves, everyone, PAGE.with_suffix(".svg"))
    if not args.skip_parts:
        report_parts(built_in, Recipe(model, data / "tune", work))


if __name__ == "__main__":
    main()
