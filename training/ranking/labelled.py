"""Documents whose errors are known."""

import json
import random
import runpy
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path
from typing import Any

from meant.check.preferences import Preferences
from meant.project import Project
from meant.prose import Format, Prose, format_for, read
from meant_lm.tokens import fold
from training.material import Correction, Mend, corrections, prose

_CLEAN_WORDS_A_SOURCE = 9_000
_AS_PROOFREAD = {"cache": False, "strings": False, "identifiers": False}

Row = dict[str, Any]


class Origin(Enum):
    WILD = auto()
    """Whole proofread projects, the only ones with errors at their natural density."""
    COMMITS = auto()
    WEB = auto()
    CLEAN = auto()
    PLANTED = auto()


@dataclass(frozen=True, eq=False)
class Labelled:
    origin: Origin
    project: str
    prose: Prose
    errors: tuple[Mend, ...] = ()
    unsure: tuple[Mend, ...] = ()
    """A mark on these counts neither way."""
    preferences: Preferences = field(default_factory=Preferences)


def of_correction(origin: Origin, correction: Correction) -> Labelled:
    errors = tuple(mend for mend in correction.mends if correction.is_slip(mend))
    unsure = tuple(mend for mend in correction.mends if mend not in errors)
    read_text = read(correction.text, _format(correction.language))
    return Labelled(origin, correction.source.partition(":")[0], read_text, errors, unsure)


def tune(folder: Path) -> Iterator[Labelled]:
    for name, origin in (("docs", Origin.COMMITS), ("web", Origin.WEB)):
        for number, row in enumerate(_rows(folder / f"{name}.jsonl")):
            # The informal sentences have one source, which would put them all in one fold.
            source = {"source": f"web {number // 8}"} if origin is Origin.WEB else {}
            yield of_correction(origin, Correction.from_json(row | source))
    for path in sorted((folder / "clean").iterdir()):
        yield Labelled(Origin.CLEAN, path.name, read(path.read_text("utf-8"), _format(path.name)))


def held_out_corrections(material: Path) -> Iterator[Labelled]:
    return (of_correction(Origin.COMMITS, each) for each in corrections(material, held_out=True))


def held_out_prose(material: Path, chance: random.Random) -> Iterator[Labelled]:
    for source, documents in prose(material, held_out=True):
        words = 0
        for paragraphs in chance.sample(documents, len(documents)):
            text = "\n\n".join(paragraphs[:40])
            yield Labelled(Origin.CLEAN, source, read(text, _format("plaintext")))
            if (words := words + len(text.split())) > _CLEAN_WORDS_A_SOURCE:
                break


def wild(folder: Path, work: Path) -> Iterator[Labelled]:
    labels = list(_rows(folder / "labels.jsonl"))
    for source in json.loads((folder / "sources.json").read_text("utf-8")):
        root = _checkout(source, folder, work / "wild" / source["name"])
        project = Project.load(root, flags=_AS_PROOFREAD).with_words()
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            if format := format_for(None, path.name):
                text, name = path.read_text("utf-8"), path.relative_to(root).as_posix()
                own = [r for r in labels if (r["project"], r["path"]) == (source["name"], name)]
                errors, unsure = (_mends(text, own, verdict) for verdict in ("real", "unsure"))
                read_text, preferences = project.read(text, format, path), project.preferences
                yield Labelled(Origin.WILD, source["name"], read_text, errors, unsure, preferences)


def count_slips(found: Iterable[Correction]) -> dict[str, int]:
    """Slips between real words, and words left out or left in, as "typed>meant"."""
    slips = Counter(
        f"{fold(each.text[mend.start : mend.end]).strip()}>{fold(mend.fix).strip()}"
        for each in found
        for mend in each.mends
        if mend.kind in ("realword", "grammar", "split", "conjoined")
    )
    return {slip: count for slip, count in sorted(slips.items()) if count > 1}


def _checkout(source: Row, folder: Path, root: Path) -> Path:
    """Some projects are not beside the labels, and the evaluation's own script fetches them."""
    if (beside := folder / root.name).exists():
        return beside
    script = runpy.run_path(str(folder.parent / "wild.py"))
    script["copy"](source, script["unpacked"](source, folder), root)
    return root


def _mends(text: str, labels: list[Row], verdict: str) -> tuple[Mend, ...]:
    line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    return tuple(
        Mend(start, start + len(row["text"]), "".join(row["fixes"][:1]), row["kind"])
        for row in labels
        if row["verdict"] == verdict
        for start in [line_starts[row["line"] - 1] + row["column"] - 1]
    )


def _format(name: str) -> Format:
    format = format_for(name, name)
    assert format, name
    return format


def _rows(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8", newline="\n") as lines:
        yield from map(json.loads, lines)
