"""How well and how fast Meant predicts: python bench/prediction.py DATA parts|phrases|latency

DATA holds the evaluation's `tune` and `test` folders. Blends are fitted on the one, and every
figure is from the other.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

import latency
import numpy as np
from fit_blend import questions

from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.predict.blend import Blend
from meant_lm.predict.predictor import Predictor
from training.prediction.blend import fit
from typist import WORD, openings, request_at, type_out

FIXED = {
    "stupid backoff": "exact.backoff",
    "stupid backoff, then wildcards and shifts": "wildcard.backoff",
    "Kneser-Ney": "smoothed",
}
ADDED = {
    "fitted: 5-grams, word lists, capitals": ("exact", "smoothed", "word", "typed"),
    "+ wildcards and shifts": ("wildcard", "shifted"),
    "+ general trigrams": ("general",),
    "+ network": ("network", "mixture"),
    "+ the document": ("document", "others", "topic"),
}
LONG_DOCUMENT_WORDS = 20_000
KEYS = 600
SECONDS_BETWEEN_KEYS = 0.05


def parts(data: Path) -> None:
    model, texts = Model.load(), openings(data / "test" / "clean")
    blends = {
        name: Blend([column], np.ones(1), np.zeros((1, 0)), np.zeros(0), np.zeros(0))
        for name, column in FIXED.items()
    }
    asked, families = questions(model, data), ()
    for name, added in ADDED.items():
        families += added
        blends[name] = fit(asked, [c for c in asked.columns if c.partition(".")[0] in families])
    for name, blend in blends.items():
        figures = type_out(Predictor(model, QueryCache(None), blend), texts)
        print(f"{name:44}", *(f"{key} {value:.1f} " for key, value in figures.items()), flush=True)


def phrases(data: Path) -> None:
    """Ghost text, asked for after the first letter of each word."""
    predictor, tally = Predictor(Model.load(), QueryCache(None)), Counter[str]()
    for text in openings(data / "test" / "clean"):
        for word in WORD.finditer(text):
            request = request_at(text, word.start() + 1)
            phrase = predictor.phrase(request) if request else []
            written = WORD.findall(text[word.start() :].lower())[: len(phrase)]
            is_right = written == [each.lower() for each in phrase]
            tally.update(words=1, shown=len(phrase) > 1, right=len(phrase) > 1 and is_right)
    print(f"ghost text at {tally['shown'] / tally['words']:.1%} of words,", end=" ")
    print(f"wholly right {tally['right'] / tally['shown']:.0%} of the time")


def latency_at_the_end(data: Path) -> None:
    """Of a real server, which also checks the document at each key."""
    folder = data / "test" / "clean"
    text = latency.document(folder, LONG_DOCUMENT_WORDS) + "\n\n"
    line, waits = text.count("\n"), []
    with latency.started(deep="off") as server:
        server.open(text)
        for column, key in enumerate(max(openings(folder), key=len)[:KEYS]):
            time.sleep(SECONDS_BETWEEN_KEYS)
            at = {"line": line, "character": column}
            change = {"range": {"start": at, "end": at}, "text": key}
            named = {"uri": latency.URI, "version": column + 2}
            began = time.perf_counter()
            server.send(
                "textDocument/didChange", {"textDocument": named, "contentChanges": [change]}
            )
            params = {"textDocument": named, "position": at | {"character": column + 1}}
            server.send("textDocument/completion", params, id=2)
            server.wait(lambda message: "result" in message)
            waits.append(1000 * (time.perf_counter() - began))
    print(f"at the end of {LONG_DOCUMENT_WORDS:,} words: first {waits[0]:.0f} ms,", end=" ")
    print(f"median {statistics.median(waits):.1f} ms,", end=" ")
    print(f"95th percentile {statistics.quantiles(waits, n=20)[-1]:.1f} ms")


def main() -> None:
    measures = {"parts": parts, "phrases": phrases, "latency": latency_at_the_end}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=measures, nargs="+")
    args = parser.parse_args()
    for name in args.measure:
        measures[name](args.data)


if __name__ == "__main__":
    main()
