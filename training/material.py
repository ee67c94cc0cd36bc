"""The open prose and the real corrections that models learn from."""

import json
import lzma
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HELD_OUT = frozenset(
    {
        "Lakens/statistical_inferences",
        "PLOS/allofplos",
        "alan-turing-institute/the-turing-way",
        "apache/pekko",
        "artsy/artsy.github.io",
        "cp-algorithms/cp-algorithms",
        "electron/electron",
        "greenelab/deep-review",
        "matrix-org/matrix-spec-proposals",
        "philschatz/sociology-book",
        "quii/learn-go-with-tests",
    }
)
"""No language model sees these sources, so the ranking can be fitted on them."""
_SLIP_KINDS = frozenset({"nonword", "realword", "grammar", "repeat", "conjoined", "split"})


@dataclass(frozen=True)
class Mend:
    start: int
    end: int
    fix: str
    kind: str


@dataclass(frozen=True)
class Correction:
    """A paragraph as it was written, and what its author later mended."""

    source: str
    language: str
    text: str
    mends: tuple[Mend, ...]

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> "Correction":
        mends = tuple(Mend(e["start"], e["end"], e["fix"], e["kind"]) for e in row["edits"])
        return cls(row["source"].partition("@")[0], row["language"], row["text"], mends)

    def is_slip(self, mend: Mend) -> bool:
        """As against a change of style, capitals or punctuation."""
        typed = self.text[mend.start : mend.end]
        hyphenates = typed != mend.fix and typed.replace("-", " ") == mend.fix.replace("-", " ")
        return mend.kind in _SLIP_KINDS or hyphenates

    def mended(self, mends: tuple[Mend, ...]) -> str:
        text = self.text
        for mend in sorted(mends, key=lambda mend: -mend.start):
            text = text[: mend.start] + mend.fix + text[mend.end :]
        return text


def prose(folder: Path, held_out: bool = False) -> Iterator[tuple[str, list[list[str]]]]:
    """Each source's name and its documents, as lists of paragraphs."""
    for path in sorted((folder / "prose").glob("*.txt.xz")):
        source = path.name.removesuffix(".txt.xz").replace("+", "/", 1)
        if (source in HELD_OUT) == held_out:
            text = lzma.decompress(path.read_bytes()).decode()
            yield source, [document.splitlines() for document in text.split("\n\n")]


def corrections(folder: Path, held_out: bool = False) -> Iterator[Correction]:
    with lzma.open(folder / "corrections.jsonl.xz", "rt", encoding="utf-8") as lines:
        for correction in map(Correction.from_json, map(json.loads, lines)):
            if (correction.source in HELD_OUT) == held_out:
                yield correction
