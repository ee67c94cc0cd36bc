"""Refit the blend that ranks predictions: python -m training.prediction.documents DATA

DATA holds the evaluation's `tune` folder. Run this whenever the built-in model changes.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from fitting import examples
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.predict.corpus import Corpus
from training.prediction.blend import Questions, ask, fit

SHORT_DOCUMENT_CHARACTERS = 3_000
LONGEST_DOCUMENT_CHARACTERS = 20_000


def corrected(example: examples.Example) -> examples.Example:
    source = example.source
    for error in sorted(example.errors, key=lambda error: -error.start):
        source = source[: error.start] + error.fix + source[error.end :]
    return examples.Example(source, example.language)


def documents(tune: Path) -> Iterator[tuple[list[str], list[str]]]:
    """Short and long ones, some with another open beside them: of the same project, or not."""
    chance = random.Random(0)
    previous: list[str] = []
    for document in (*examples.clean(tune), *examples.real_errors(tune)):
        texts = [each.text for one in document.examples for each in corrected(one).read().passages]
        if document.origin == "docs":
            del texts[len(texts) // 2 :]
        while texts:
            room = chance.choice([SHORT_DOCUMENT_CHARACTERS] * 3 + [LONGEST_DOCUMENT_CHARACTERS])
            passages = []
            while texts and room > 0:
                passages.append(texts.pop(0))
                room -= len(passages[-1])
            yield passages, previous if chance.random() < 0.3 else []
            previous = passages


def questions(model: Model, data: Path) -> Questions:
    typed = tqdm(list(documents(data / "tune")), "typing", disable=None)
    return ask(Corpus(model, QueryCache(None)), typed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asked = questions(Model.load(), parser.parse_args().data)
    fit(asked, asked.columns).save()


if __name__ == "__main__":
    main()
