"""How well and how fast Meant predicts: python -m bench.prediction DATA keys|ghost|cost|parts

DATA holds the folders `eval` and `train`. The blend is fitted on `train` and `eval/tune`, and every
figure is from other text.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import numpy as np

from bench.typist import (
    NO_LISTS,
    SHOWN,
    WORD,
    openings,
    project_openings,
    request_at,
    type_out,
)
from meant_lm.cache import QueryCache
from meant_lm.model import BUILT_IN, Model
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.topics import Topics
from training import material

PROJECTS = ("bernabeu-thesis", "mohanan-thesis", "raphlinus")
FIXED = {
    "stupid backoff": "exact.backoff",
    "stupid backoff, then wildcards and shifts": "wildcard.backoff",
    "Kneser-Ney": "smoothed",
}
ADDED = {
    "fitted: 5-grams, lexicon, capitals": ("exact", "smoothed", "word", "typed"),
    "+ wildcards and shifts": ("wildcard", "shifted"),
    "+ general 4-grams": ("general",),
    "+ network": ("network", "mixture"),
    "+ the documents": ("document", "others"),
    "+ topics": ("topic",),
}
LONG_DOCUMENT_WORDS, JUMPS, KEYS_AT_A_PLACE = 20_000, 40, 20


def new_predictor() -> Predictor:
    return Predictor(Model.load(), QueryCache(None))


def keys(data: Path) -> None:
    texts = {name: project_openings(data / "eval/wild" / name) for name in PROJECTS}
    for name, typed in {"test": openings(data / "eval/test/clean"), **texts}.items():
        figures = type_out(new_predictor(), typed)
        print(f"{name:16}", *(f"{key} {value:.1f} " for key, value in figures.items()), flush=True)


def ghost(data: Path) -> None:
    """Asked for at every key. Ghost text that stays while its letters are typed counts once."""
    predictor, tally = new_predictor(), Counter[str]()
    for text in openings(data / "eval/test/clean"):
        for word in WORD.finditer(text):
            tally["words"] += 1
            offers: set[str] = set()
            for offset in range(word.start(), word.end() + 1):
                request = request_at(text, offset)
                if phrase := " ".join(predictor.phrase(request) if request else []):
                    offers.add(phrase)
                    end = word.start() + len(phrase)
                    if text[word.start() : end] == phrase and not text[end : end + 1].isalpha():
                        tally["right"] += 1
                        break
            tally["shown"] += len(offers)
    print(f"ghost text {100 * tally['shown'] / tally['words']:.1f} times in 100 words,", end=" ")
    print(f"wholly right {tally['right'] / tally['shown']:.1%} of the time")


def cost(data: Path) -> None:
    """CPU time of a list, typing a little at one place after another of a long document."""
    _, documents = next(material.prose(data / "train", held_out=True))
    passages = [paragraph for document in documents for paragraph in document]
    words = np.cumsum([len(passage.split()) for passage in passages])
    passages = passages[: words.searchsorted(LONG_DOCUMENT_WORDS)]
    long = [number for number, passage in enumerate(passages) if len(passage) > 200]
    predictor = new_predictor()
    costs: dict[str, list[float]] = {"after a jump": [], "a new word": [], "a further letter": []}
    for number in random.Random(0).sample(long, JUMPS):
        passage = passages[number]
        start = passage.index(" ", 100) + 1
        for offset in range(start, start + KEYS_AT_A_PLACE):
            if cursor := Cursor.at(passage[:offset], offset):
                before = [*passages[:number], passage[: offset - len(cursor.typed)]]
                request = Request(Draft(before, passages[number + 1 :]), cursor, NO_LISTS)
                began = time.process_time()
                predictor.predict(request, SHOWN)
                kind = list(costs)[0 if offset == start else 1 + bool(cursor.typed)]
                costs[kind].append(1000 * (time.process_time() - began))
    print(f"the first list: {costs['after a jump'].pop(0):.0f} ms")
    for kind, each in costs.items():
        median, high = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{kind}: median {median:.1f} ms, 95th percentile {high:.1f} ms")


def parts(data: Path) -> None:
    """Every row ranks the same lists of candidates, which hold the word that was written."""
    from training.prediction.blend import ask, fit
    from training.prediction.build import questions
    from training.prediction.exercises import Exercise

    texts = [Exercise([text], 0, ()) for text in openings(data / "eval/test/clean")]
    test = ask(Corpus(Model.load(), Topics.load(), QueryCache(None)), texts)

    def report(name: str, scores: np.ndarray) -> None:
        rank = ((scores >= scores[:, :1]) & test.is_real).sum(axis=1)
        print(f"{name:44} first {np.mean(rank == 1):.1%}  shown {np.mean(rank <= SHOWN):.1%}")

    for name, column in FIXED.items():
        report(name, test.evidence[..., test.columns.index(column)])
    asked, families = questions(data / "train", data / "eval/tune", BUILT_IN), ()
    for name, added in ADDED.items():
        families += added
        chosen = [n for n, column in enumerate(test.columns) if column.split(".")[0] in families]
        blend = fit(asked, [test.columns[n] for n in chosen])
        report(name, blend.score(test.evidence[..., chosen].astype(np.float32)))


def main() -> None:
    measures = {each.__name__: each for each in (keys, ghost, cost, parts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=measures, nargs="+")
    args = parser.parse_args()
    for name in args.measure:
        measures[name](args.data)


if __name__ == "__main__":
    main()
