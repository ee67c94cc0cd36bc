"""Measures accuracy, for the tables of docs/accuracy.md: python bench/accuracy.py DATA WORK

DATA is the evaluation's folder, with `peers` beside it. WORK is the folder of `python -m training`,
which leaves there the rankings that each did not see some of the whole projects.
"""

import argparse
import json
import re
import runpy
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from meant.check.checker import Checker
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.reader.reader import Reader
from measuring import probes
from measuring.projects import Figures, Projects, plot

PAGE = Path(__file__).parents[1] / "docs" / "accuracy.md"
PEERS = {"LanguageTool": "languagetool", "Harper": "harper", "cSpell": "cspell", "typos": "typos"}
HEADLINE = {
    "squiggles right, %": "precision",
    "errors found, %": "recall",
    "first fix right, %": "first_fix",
    "false squiggles in 1,000 words": "alarms",
}
DETAIL = {
    **{f"right in {genre}": f"precision {genre}" for genre in ("docs", "paper", "comments")},
    **{f"found of {kind}": f"recall {kind}" for kind in ("nonword", "realword", "grammar")},
    "false Errors": "red",
    "Hints in 1,000 words": "hints",
}
COMMITS = {
    "docs: all": "docs.all.fixed",
    "non-word": "docs.nonword.fixed",
    "real-word": "docs.realword.fixed",
    "grammar": "docs.grammar.fixed",
    "web: all": "web.all.fixed",
    "alarms": "clean.all.alarms",
}
DEPTHS = {"Meant": "on", "Meant, `--deep off`": "off"}


def publish(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    table = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
    print(table, end="\n\n", flush=True)
    place = re.compile(rf"(<!-- {name} -->\n\n)(\|.*\n)*")
    PAGE.write_text(place.sub(lambda m: f"{m[1]}{table}\n", PAGE.read_text("utf-8")), "utf-8")


def publish_figures(name: str, columns: dict[str, str], rows: dict[str, Figures]) -> None:
    cells = ([label, *(each[key] for key in columns.values())] for label, each in rows.items())
    publish(name, ["", *columns], cells)


def whole_projects(data: Path, work: Path) -> None:
    projects = Projects(data, work)
    marks = {label: projects.checked_by_meant(deep) for label, deep in DEPTHS.items()}
    ours = {label: projects.figures(each) for label, each in marks.items()}
    publish_figures("projects", HEADLINE, ours)
    publish_figures("detail", DETAIL, ours)

    theirs = {label: projects.checked_by_peer(peer) for label, peer in PEERS.items()}
    readable = projects.readable_by_peers
    everyone = {label: projects.figures(each, readable) for label, each in (marks | theirs).items()}
    publish_figures("peers", HEADLINE, everyone)
    curves = {label: projects.curve(deep) for label, deep in DEPTHS.items()}
    plot(curves, ours | {label: everyone[label] for label in PEERS}, PAGE.with_suffix(".svg"))


def commits(data: Path, work: Path) -> None:
    def scored(*arguments: str) -> Figures:
        command = [sys.executable, data / "score.py", "test", "--json", *arguments]
        return json.loads(subprocess.check_output(command))

    check = ("--", sys.executable, "-m", "meant", "check", "--deep")
    figures = {label: scored(*check, deep) for label, deep in DEPTHS.items()}
    publish_figures("commits", COMMITS, figures)


def abilities(data: Path, work: Path) -> None:
    checker = Checker(Model.load(), QueryCache(work / "cache"))
    checker.reader = Reader.load(threads=2)
    first = probes.first_suggestions(checker, data / "pairs" / "toefl_spell.tsv")
    publish("pairs", ["", "first suggestion right, %"], ((n, f"{v:.1f}") for n, v in first.items()))
    spaces = probes.restored_spaces(checker, data / "test" / "clean").items()
    rows = ((name, count, f"{share:.1f}") for name, (count, share) in spaces)
    publish("spaces", ["", "non-words", "restored, %"], rows)
    scoring = argparse.Namespace(**runpy.run_path(str(data / "score.py")))
    applied, wrong, clean = probes.unattended_fixes(checker, scoring, data / "test")
    header = ["applied to labelled errors", "wrong", "changes in clean files"]
    publish("fix", header, [(applied, wrong, ", ".join(clean) or "none")])


def main() -> None:
    parts = {part.__name__: part for part in (whole_projects, commits, abilities)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    args = parser.parse_args()
    for name in args.only or parts:
        parts[name](args.data.resolve(), args.work.resolve())


if __name__ == "__main__":
    main()
