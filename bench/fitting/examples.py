"""Labelled text to fit on: real errors, clean documents, and documents for synthetic errors."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from meant.prose import Prose, format_for, read
from meant_lm.lexicon import Trait
from meant_lm.model import Model
from meant_lm.tokens import fold
from training.language.corpus.extraction import HELD_OUT, read_documents

_PARAGRAPHS_PER_DOCUMENT = 50


@dataclass(frozen=True)
class Error:
    start: int
    end: int
    fix: str
    kind: str
    is_counted_slip: bool = True
    """Whether the table of slips was counted from this very error."""


@dataclass(frozen=True)
class Example:
    source: str
    language: str = "plaintext"
    errors: tuple[Error, ...] = ()

    def read(self) -> Prose:
        return read(self.source, format_for(self.language, None))


@dataclass(frozen=True)
class Document:
    """Examples that share the evidence from a whole document."""

    origin: str
    name: str
    examples: list[Example] = field(repr=False)


def real_errors(tune: Path) -> Iterator[Document]:
    """They come as lone paragraphs. Those of one project are gathered into long documents."""
    for origin in ("docs", "web"):
        lines = (tune / f"{origin}.jsonl").read_text("utf-8").split("\n")
        rows = sorted(map(json.loads, filter(None, lines)), key=_project_and_file)
        for project, same in groupby(rows, lambda row: _project_and_file(row)[0]):
            examples = [
                Example(row["text"], row["language"], tuple(Error(**e) for e in row["edits"]))
                for row in same
            ]
            for low in range(0, len(examples), _PARAGRAPHS_PER_DOCUMENT):
                some = examples[low : low + _PARAGRAPHS_PER_DOCUMENT]
                yield Document(origin, f"{project} {low}", some)


def clean(tune: Path) -> Iterator[Document]:
    for path in sorted((tune / "clean").iterdir()):
        language = format_for(None, path.name).language_ids.split()[0]
        yield Document("clean", path.name, [Example(path.read_text("utf-8"), language)])


def held_out(work: Path) -> Iterator[Document]:
    for path in sorted((work / HELD_OUT).glob("*.jsonl")):
        for number, paragraphs in enumerate(read_documents(path)):
            for low in range(0, len(paragraphs), 2 * _PARAGRAPHS_PER_DOCUMENT):
                examples = list(map(Example, paragraphs[low : low + 2 * _PARAGRAPHS_PER_DOCUMENT]))
                yield Document("held-out", f"{path.stem} {number} {low}", examples)


def count_slips(model: Model, documents: list[Document]) -> Counter[str]:
    """Real slips between known words, and words left out or left in, as "typed>meant"."""
    slips = Counter[str]()
    for example in (example for document in documents for example in document.examples):
        for error in example.errors:
            typed, meant = fold(example.source[error.start : error.end]), fold(error.fix)
            entries = model.lexicon.find([*typed.split(), *meant.split()])
            known = model.lexicon.has(entries, Trait.ACCEPTED).all()
            if known and error.kind in ("realword", "grammar", "split"):
                slips[f"{' '.join(typed.split())}>{meant.strip()}"] += 1
    return slips


def _project_and_file(row: dict[str, str]) -> tuple[str, str]:
    project, _, file = row["source"].partition(":")
    return project.partition("@")[0], file
