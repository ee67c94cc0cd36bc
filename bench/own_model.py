"""What a user's own model gains and costs: python -m bench.own_model WORK gain|scale

WORK is the folder of `python -m training`. Its held-out manuals are fields that the
built-in model has never seen.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

from bench.typist import opening, type_out
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.predict.predictor import Predictor
from training.language.corpus.cleaning import CODE
from training.language.corpus.extraction import HELD_OUT, TEXT, read_documents

FIELDS = ("ghc", "debian-handbook")
ONE_IN = 5
TYPED_DOCUMENTS = 15
LARGE_CORPUS_WORDS = 100_000_000
WORDS_PER_FILE = 100_000
SWAPPED = 0.15


def meant(folder: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "meant", *arguments]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def write(folder: Path, documents: Iterable[list[str]]) -> None:
    folder.mkdir()
    for number, paragraphs in enumerate(documents):
        text = "\n\n".join(paragraphs).replace(CODE, "`x`")
        (folder / f"{number}.md").write_text(text, "utf-8")


def gain(work: Path, folder: Path) -> None:
    """A model is built from four fifths of a manual's pages, and tried on the rest."""
    for field in FIELDS:
        pages = list(read_documents(work / HELD_OUT / f"{field}.jsonl"))
        unseen, project = pages[::ONE_IN], folder / field
        project.mkdir()
        write(project / "seen", (page for number, page in enumerate(pages) if number % ONE_IN))
        write(project / "unseen", unseen)
        meant(project, "model", "build", "seen", "--out", "model")
        texts = sorted(map(opening, unseen), key=len)[-TYPED_DOCUMENTS:]
        words = sum(len(paragraph.split()) for page in unseen for paragraph in page)
        for own in (None, project / "model"):
            (project / "meant.toml").write_text("cache = false\n" + 'model = "model"' * bool(own))
            options = ("--format", "json", "--deep", "off", "--fail-on", "never")
            findings = map(json.loads, meant(project, "check", "unseen", *options).splitlines())
            marks = Counter(finding["severity"] == "hint" for finding in findings)
            figures = type_out(Predictor(Model.load(own), QueryCache(None)), texts) | {
                "hints per 1,000 words": 1000 * marks[True] / words,
                "squiggles": 1000 * marks[False] / words,
            }
            name = f"{field}, {'own model' if own else 'built-in'}"
            print(f"{name:28}", *(f"{key} {value:.1f} " for key, value in figures.items()))


def large_corpus(work: Path) -> Iterable[list[str]]:
    """The corpus several times over, with words swapped so that its n-grams keep being new."""
    chance, written = random.Random(0), 0
    paths = cycle(sorted((work / TEXT).glob("*.jsonl")))
    paragraphs = (each for path in paths for page in read_documents(path) for each in page)
    while written < LARGE_CORPUS_WORDS:
        rows, size = [], 0
        while size < WORDS_PER_FILE:
            rows.append(next(paragraphs).split())
            size += len(rows[-1])
        pool = [word for row in rows for word in row if word.isalpha()]
        for row in rows:
            for place in chance.sample(range(len(row)), 1 + int(SWAPPED * len(row))):
                row[place] = chance.choice(pool)
        written += sum(word[:1].isalpha() for row in rows for word in row)
        yield [" ".join(row) for row in rows]


def scale(work: Path, folder: Path) -> None:
    write(folder / "text", large_corpus(work))
    began = time.perf_counter()
    meant(folder, "model", "build", "text", "--out", "model")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    size = sum(path.stat().st_size for path in (folder / "model").iterdir())
    print(f"peak memory {used.ru_maxrss * 1024 / 1e9:.2f} GB, model {size / 1e6:.0f} MB,", end=" ")
    print(f"{time.perf_counter() - began:.0f} s ({used.ru_utime + used.ru_stime:.0f} s of CPU)")


def main() -> None:
    measures = {"gain": gain, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("measure", choices=measures)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measures[args.measure](args.work, Path(folder))


if __name__ == "__main__":
    main()
