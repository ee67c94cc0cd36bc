"""Lists with a word on each line: ours, Vim's, Hunspell's, Aspell's and cSpell's."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from meant.project.decoding import plain

_COMMENT = re.compile(r"(?:^|\s)#.*")
_ENTRY = re.compile(r"([^\s,]+)[, \t]*")
_HEADER = re.compile(r"\d+$|/|personal_ws-")


@dataclass(frozen=True, slots=True)
class Words:
    accepted: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    replacements: frozenset[tuple[str, str]] = frozenset()
    """A forbidden word, and what its list wants instead."""
    exempt: frozenset[str] = frozenset()
    """Accepted even where another tool's list forbids them."""

    def holds(self, word: str) -> bool:
        return _folded(word) in map(_folded, self.accepted)


def union(lists: Iterable[Words | None]) -> Words:
    present = list(filter(None, lists))
    return Words(
        frozenset().union(*(words.accepted for words in present)),
        frozenset().union(*(words.forbidden for words in present)),
        frozenset().union(*(words.replacements for words in present)),
        frozenset().union(*(words.exempt for words in present)),
    )


def settle(ours: Words, theirs: Words) -> Words:
    """A word that was added to our lists always wins. Otherwise a ban does.

    A ban that has a capital is on that spelling alone, so "Github" and "GitHub" do not disagree.
    """
    bans = ours.forbidden | _unlifted(theirs.forbidden, theirs.exempt)
    bans = _unlifted(bans, ours.accepted)
    allowed = {word for word in theirs.accepted if bans.isdisjoint((word, word.lower()))}
    pairs = frozenset(pair for pair in ours.replacements | theirs.replacements if pair[0] in bans)
    return Words(ours.accepted | allowed, bans, pairs)


def _unlifted(bans: frozenset[str], accepted: frozenset[str]) -> frozenset[str]:
    lifted = accepted | {word.lower() for word in accepted}
    return frozenset(ban for ban in bans if ban not in lifted and ban.lower() not in accepted)


def from_entries(entries: Iterable[str]) -> Words:
    """Each is a word, several words, a `!ban` or a `!ban->replacement`. The last one decides."""
    verdicts: dict[str, bool] = {}
    replacements: dict[str, str] = {}
    for written in entries:
        entry, _, wanted = plain(written.strip()).partition("->")
        words = entry.removeprefix("!").replace(",", " ").split()
        if not entry.startswith("!"):
            verdicts.update(dict.fromkeys(words, True))
        elif len(words) == 1:  # Forbidding a phrase must not forbid each of its words.
            verdicts[words[0]] = False
            if (first := wanted.partition(",")[0].strip()) and first.isprintable():
                replacements.setdefault(words[0], first)
    return Words(
        frozenset(word for word, is_good in verdicts.items() if is_good),
        frozenset(word for word, is_good in verdicts.items() if not is_good),
        frozenset(replacements.items()),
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


def parse_cspell(text: str, prefix: str = "") -> Words:
    return from_cspell_entries(prefix + line for line in _lines(text))


def from_cspell_entries(entries: Iterable[str]) -> Words:
    """Here `*` and `+` allow compounds, `~` any case, `:` is `->`, and `!!` is no ban."""
    return from_entries(re.sub(r"[*+~]|^!!", "", entry).replace(":", "->", 1) for entry in entries)


def without(word: str, line: str) -> str:
    """A line of a plain list, less the word in any case. A comment goes with its only word."""
    listed = parse_plain(line)
    if not listed.holds(word):
        return line
    if len(listed.accepted) == 1:
        return ""
    entries, mark, comment = line.partition(" #")
    kept = _ENTRY.sub(lambda it: "" if _folded(it[1]) == _folded(word) else it[0], entries)
    return kept + mark + comment


def parser_for(path: Path) -> Callable[[str], Words]:
    return parse_vim if path.suffix.lower() == ".add" else parse_hunspell


def _folded(word: str) -> str:
    return plain(word).lower()


def _lines(text: str) -> Iterator[str]:
    # Joining two files leaves the second one's byte order mark in the middle.
    lines = text.replace("\ufeff", "").splitlines()
    return (_COMMENT.sub("", line).strip() for line in lines)
