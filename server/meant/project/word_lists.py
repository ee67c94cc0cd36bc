"""Lists with a word on each line: ours, Vim's, Hunspell's, Aspell's and cSpell's."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

_COMMENT = re.compile(r"(?:^|\s)#.*")
_HEADER = re.compile(r"\d+$|/|personal_ws-")


@dataclass(frozen=True, slots=True)
class Words:
    accepted: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()

    def __or__(self, other: "Words") -> "Words":
        return Words(self.accepted | other.accepted, self.forbidden | other.forbidden)

    def over(self, weaker: "Words") -> "Words":
        """Both, with this one deciding where they disagree about a word."""
        accepted, forbidden = _folded(self.accepted), _folded(self.forbidden)
        return self | Words(
            frozenset(word for word in weaker.accepted if word.casefold() not in forbidden),
            frozenset(word for word in weaker.forbidden if word.casefold() not in accepted),
        )


def from_entries(entries: Iterable[str]) -> Words:
    """Each entry is a word, a `!word` that is forbidden, or several words. The last one decides."""
    verdicts: dict[str, bool] = {}
    for written in entries:
        entry = unicodedata.normalize("NFC", written.strip())
        words = entry.removeprefix("!").replace(",", " ").replace("’", "'").split()
        if not entry.startswith("!"):
            verdicts.update(dict.fromkeys(words, True))
        elif len(words) == 1:  # Forbidding a phrase must not forbid each of its words.
            verdicts[words[0]] = False
    return Words(
        frozenset(word for word, is_good in verdicts.items() if is_good),
        frozenset(word for word, is_good in verdicts.items() if not is_good),
    )


def parse_plain(text: str) -> Words:
    return from_entries(_lines(text))


def parse_vim(text: str) -> Words:
    """`word/!` is wrong. Other flags and `/header=` lines do not concern us."""
    entries = (line.partition("/") for line in _lines(text))
    return from_entries(f"!{word}" if "!" in flags else word for word, _, flags in entries)


def parse_hunspell(text: str) -> Words:
    """`*word` is wrong, and `word/FLAGS` is the word. Also reads Aspell's and plain lists."""
    words = (line.partition("/")[0] for line in _lines(text) if not _HEADER.match(line))
    return from_entries(re.sub(r"^\*", "!", word) for word in words)


def parse_cspell(text: str) -> Words:
    return from_cspell_entries(_lines(text))


def from_cspell_entries(entries: Iterable[str]) -> Words:
    """Here `*` and `+` allow compounds, `~` any case, and `->` or `:` starts a suggestion."""
    return from_entries(re.sub(r"[*+~]|(?:->|:).*", "", entry) for entry in entries)


def parser_for(path: Path) -> Callable[[str], Words]:
    return parse_vim if path.suffix.lower() == ".add" else parse_hunspell


def _lines(text: str) -> Iterator[str]:
    # Joining two files leaves the second one's byte order mark in the middle.
    lines = text.replace("\ufeff", "").splitlines()
    return (_COMMENT.sub("", line).strip() for line in lines)


def _folded(words: frozenset[str]) -> set[str]:
    return {word.casefold() for word in words}
