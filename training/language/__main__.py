"""Rebuild the built-in model from its packages: python -m training.language WORK

Downloads, extracted text and the vocabulary stay in WORK, so one part can be rebuilt alone.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from meant_lm.building.usage import Usage
from meant_lm.lexicon import Lexicon
from meant_lm.model import BUILT_IN
from meant_lm.table import read_table, write_table
from training.language import built_in
from training.language.corpus.extraction import TEXT, extract, manifest, read_documents
from training.language.corpus.packages import PACKAGES, unpack, version
from training.language.lexicon import choose_vocabulary
from training.language.sphinx import read_sphinx
from training.language.wordlists import read_word_lists

PARTS = ("text", "words", "ngrams", "network")
EPOCHS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--out", type=Path, default=BUILT_IN)
    args = parser.parse_args()
    work, out, size = args.work, args.out, built_in.VOCABULARY_SIZE
    if "text" in args.only:
        extract(work)
        (work / "vocabulary.json").unlink(missing_ok=True)
    if "words" in args.only:
        _write_words(work, out)
    if {"ngrams", "network"}.isdisjoint(args.only):
        return
    lexicon = Lexicon.from_table(read_table(out / "lexicon.table"))
    paragraphs = (paragraph for source in _sources(work) for paragraph in source)
    stream = built_in.encode(paragraphs, lexicon)
    if "ngrams" in args.only:
        built_in.write_ngrams(out, stream, size, _write_manifest(work, out))
        trigrams = unpack("pocketsphinx", work) / "pocketsphinx/model/en-us/en-us.lm.bin"
        write_table(out / "general.table", read_sphinx(trigrams, lexicon).to_arrays())
    if "network" in args.only:
        built_in.write_network(out, stream, size, EPOCHS)


def _sources(work: Path) -> Iterator[Iterator[str]]:
    for path in sorted((work / TEXT).glob("*.jsonl")):
        yield (paragraph for document in read_documents(path) for paragraph in document)


def _write_words(work: Path, out: Path) -> None:
    lists, usage, kept = read_word_lists(work), Usage(), work / "vocabulary.json"
    for source in _sources(work):
        usage.add_source(source)
    if not kept.exists():
        kept.write_text(json.dumps(choose_vocabulary(lists, usage, built_in.VOCABULARY_SIZE)))
    built_in.write_words(out, lists, usage, json.loads(kept.read_text()))


def _write_manifest(work: Path, out: Path) -> int:
    """Returns the number of words that the model was counted from."""
    rows = manifest(work)
    packages = [
        {"name": name, "version": version(name, work), "licence": package.licence}
        for name, package in PACKAGES.items()
    ]
    contents = {"text": [asdict(row) for row in rows], "packages": packages}
    (out / "manifest.json").write_text(json.dumps(contents, indent=1) + "\n")
    return sum(row.words for row in rows if not row.held_out)


if __name__ == "__main__":
    main()
