"""Builds every model file that Meant ships: python -m training DATA WORK

DATA holds the folders `train` and `eval`. Downloads and checkpoints stay in WORK.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from meant.check.ranking.ranking import WEIGHTS
from meant_lm.model import BUILT_IN
from training import tiny
from training.language.build import build_language
from training.language.packaged import fetch
from training.prediction.build import build_blend, build_topics
from training.ranking.build import build_ranking
from training.reader.build import build_reader, pretrained
from training.scale import FULL, TINY


def steps(data: Path, work: Path, is_tiny: bool) -> dict[str, Callable[[], object]]:
    """In order: each needs some of the files of those before it."""
    train, evaluation = data / "train", data / "eval"
    scale, out, weights = (TINY, work, work) if is_tiny else (FULL, BUILT_IN, WEIGHTS)
    packaged = tiny.packaged if is_tiny else lambda: fetch(work, out)
    base = tiny.pretrained if is_tiny else pretrained
    return {
        "language": lambda: build_language(packaged(), train, out, scale),
        "topics": lambda: build_topics(train, out, scale),
        "blend": lambda: build_blend(train, evaluation / "tune", out, scale),
        "reader": lambda: build_reader(base(), train, work, out, scale),
        "ranking": lambda: build_ranking(train, evaluation, work, out, weights, scale),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=steps(Path(), Path(), is_tiny=True))
    parser.add_argument(
        "--tiny", action="store_true", help="make up a little DATA, and leave the files in WORK"
    )
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    if args.tiny:
        tiny.write_material(args.data / "train", args.data / "eval" / "tune")
        tiny.write_projects(args.data / "eval" / "wild")
    for name, step in steps(args.data, args.work, args.tiny).items():
        if name in (args.only or [name]):
            print(f"Building the {name}.", flush=True)
            step()


if __name__ == "__main__":
    main()
