"""Packages to plain paragraphs: `text/` to count n-grams in, `held-out/` to fit on."""

import bz2
import gzip
import json
import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from training.language.corpus.cleaning import Deduplicator, clean, count_words
from training.language.corpus.packages import PACKAGES, unpack, version
from training.language.corpus.sources import SOURCES, Genre, Reader, Source

TEXT = "text"
HELD_OUT = "held-out"

_GENERATED_PAGES = r"/(_modules|_sources|_static)/|/genindex|/py-modindex"
_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".bz2": bz2.decompress,
    ".dz": gzip.decompress,
    ".gz": gzip.decompress,
}


@dataclass(frozen=True)
class ManifestRow:
    source: str
    version: str
    licence: str
    genre: Genre
    words: int
    held_out: bool


def extract(work: Path) -> None:
    """Writes `<source>.jsonl` files, a document a line, into `text/` and `held-out/` of `work`."""
    for folder in (TEXT, HELD_OUT):
        shutil.rmtree(work / folder, ignore_errors=True)
        (work / folder).mkdir(parents=True)
    seen = Deduplicator()
    held_out: dict[str, list[list[str]]] = {}
    with ProcessPoolExecutor() as pool:
        for source in tqdm(SOURCES, desc="Extracting", unit="source", disable=None):
            training: list[list[str]] = []
            for document in _documents(source, work, pool):
                if _is_held_out(document, source):
                    held_out.setdefault(source.name, []).append(document)
                else:
                    training.append(seen.fresh(document))
            _write(work / TEXT / f"{source.name}.jsonl", training)
    # Last, so that they keep no sentence that the n-grams have seen.
    for name, documents in held_out.items():
        _write(work / HELD_OUT / f"{name}.jsonl", [seen.fresh(each) for each in documents])


def read_documents(path: Path) -> Iterator[list[str]]:
    """The documents of a file that `extract` wrote, each a list of paragraphs."""
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            yield json.loads(line)["paragraphs"]


def manifest(work: Path) -> list[ManifestRow]:
    """A row for each file that `extract` wrote."""
    return [
        ManifestRow(
            source=source.name,
            version=f"{source.package} {version(source.package, work)}",
            licence=source.licence or PACKAGES[source.package].licence,
            genre=source.genre,
            words=sum(count_words(" ".join(document)) for document in read_documents(path)),
            held_out=folder == HELD_OUT,
        )
        for folder in (TEXT, HELD_OUT)
        for source in SOURCES
        if (path := work / folder / f"{source.name}.jsonl").exists()
    ]


def _documents(source: Source, work: Path, pool: Executor) -> Iterator[list[str]]:
    root = unpack(source.package, work)
    skipped = re.compile("|".join(filter(None, [_GENERATED_PAGES, source.skip])))
    paths = [
        path
        for path in sorted(root.glob(source.files))
        if path.is_file()
        and not path.is_symlink()
        and not skipped.search(path.relative_to(root).as_posix())
    ]
    if not paths:
        raise FileNotFoundError(f"The package {source.package} has no {source.files}")
    for documents in pool.map(partial(_read, source.reader), paths, chunksize=8):
        yield from documents


def _read(reader: Reader, path: Path) -> list[list[str]]:
    data = _DECOMPRESS.get(path.suffix, bytes)(path.read_bytes())
    documents = reader(data.decode(errors="replace"))
    cleaned = (list(filter(None, map(clean, document))) for document in documents)
    return [document for document in cleaned if document]


def _is_held_out(document: list[str], source: Source) -> bool:
    return zlib.crc32(document[0].encode()) < source.held_out * 2**32


def _write(path: Path, documents: list[list[str]]) -> None:
    lines = [json.dumps({"paragraphs": each}, ensure_ascii=False) for each in documents if each]
    if lines:
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
