"""The uncommon words of one file. No format is parsed: a name is told by its shape."""

import re
import unicodedata
from pathlib import Path

from meant.project.decoding import decode
from meant.project.index.choosing import BYTES_PER_FILE, Sort
from meant_lm.lexicon import KEY_BYTES, Lexicon, Trait
from meant_lm.model import BUILT_IN
from meant_lm.table import read_table

_REVISION = 1
"""Raise it when a file's words would come out differently."""
_ZIPF_OF_COMMON_ENGLISH = 3.0
_SHORTEST_WORD = 3
_LONGEST_RUN = 72  # Without a space. Longer ones are encoded data, full of chance words.
_MOST_PER_FILE = 5_000

_SMALL = "a-zß-öø-ɏḀ-ỿ"
_LETTER = f"[A-ZÀ-ÖØ-Þ{_SMALL}]"
_WORD = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)*")
_PART = re.compile(rf"[A-ZÀ-ÖØ-Þ]?[{_SMALL}]+(?:'[a-z]+)?|[A-Z]+(?![{_SMALL}])")
# As in a_b, a.b, a::b, a->b, a(), a=b and `a`, which a slip in a sentence or a comment never is.
_NAME = re.compile(
    r"""(?<!\w)(?:
        _*+[^\W_]++(?:(?:_++|::|->|\.(?=[a-z_]))\w++)+
      | \w++(?=\((?!s\))|=)
      | (?<=`)[\w-]++(?=`(?!_))
    )""",
    re.VERBOSE,
)
_CAMEL_CASE = re.compile(r"(?<!\w)[A-Z]*+[a-z\d]++[A-Z]\w*")
_KEYWORD = "import|use|package|module|namespace|class|struct|def|fn|let|const|var"
_DECLARED = re.compile(rf"\n[ \t]*+(?:(?:{_KEYWORD}) \w++(?= ?[^\w ]| as )|\w++(?= :?= ))")


class Sieve:
    """Lets common English through, since no project need vouch for it."""

    def __init__(self) -> None:
        table = read_table(BUILT_IN / "lexicon.table")
        self.version = f"{_REVISION} {table.checksum}"
        self._lexicon = Lexicon.from_table(table)
        self._common: set[str] = set()

    def read(self, path: Path, sort: Sort) -> tuple[str, str]:
        """Its words, and those that it uses as names, with spaces between."""
        text = _text_of(path)
        runs = " ".join([run for run in set(text.split()) if len(run) <= _LONGEST_RUN])
        runs = unicodedata.normalize("NFKC", runs).replace("’", "'")
        words = self._uncommon((_PART if sort is Sort.CODE else _WORD).findall(runs))
        if sort is Sort.NAMES:
            return "", " ".join(words)
        names = _NAME.findall(runs)
        if sort is Sort.CODE:
            names += _CAMEL_CASE.findall(runs) + _DECLARED.findall(f"\n{text}")
        parts = _folded((_PART if sort is Sort.CODE else _WORD).findall(" ".join(set(names))))
        return " ".join(words), " ".join(word for word in words if word in parts)

    def in_paths(self, names: list[str]) -> frozenset[str]:
        parts = " ".join(set("/".join(names).split("/")))
        return frozenset(self._uncommon(_WORD.findall(unicodedata.normalize("NFKC", parts))))

    def _uncommon(self, written: list[str]) -> list[str]:
        unsure = _folded(written) - self._common
        words = sorted(word for word in unsure if _SHORTEST_WORD <= len(word) <= KEY_BYTES)
        entries = self._lexicon.find(words)
        is_frequent = self._lexicon.zipf(entries) >= _ZIPF_OF_COMMON_ENGLISH
        is_common = (self._lexicon.has(entries, Trait.ACCEPTED) & is_frequent).tolist()
        self._common.update(word for word, common in zip(words, is_common, strict=True) if common)
        return [word for word in words if word not in self._common][:_MOST_PER_FILE]


def _folded(written: list[str]) -> set[str]:
    return set(f"{' '.join(written)} ".lower().replace("'s ", " ").split())


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(BYTES_PER_FILE)
    except OSError:
        return ""
    try:
        return decode(data).text
    except ValueError:
        # We may have cut a character in two.
        return "" if b"\0" in data else data.decode(errors="replace")
