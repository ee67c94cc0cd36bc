"""The findings that a project has put off, one on each line: `a.md: is larger [then] the rest`.

A line stands for one finding, so a new copy of an old error is still reported. It names the words
beside the finding and no position, so it holds when text moves or is wrapped anew.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from meant.check.finding import Finding
from meant.project import files
from meant.project.decoding import plain
from meant.project.root import BASELINE_FILE
from meant.prose import Prose

_HEADING = "# Findings that Meant does not report. Renew with `meant check --write-baseline`."
_NEIGHBOURS = 2
_REACH = 120
_WORD = re.compile(r"\w+(?:'\w+)*")
_STOP = re.compile(r"[.!?]\S{0,2} ")
_PLAIN_NAME = re.compile(r'[^\s"#:][^:]*')
_QUOTED_NAME = r'"(?:[ !#-\[\]-~]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"'
_LINE = re.compile(rf'({_QUOTED_NAME}|[^":][^:]*):([^\[]*)\[(.*)\]([^\]]*)')
_CONFLICT = ("<<<<<<<", "=======", ">>>>>>>")


class BaselineError(ValueError):
    """The message is ready to show."""


class Entry(NamedTuple):
    before: str
    words: str
    after: str


@dataclass(frozen=True)
class Baseline:
    entries: Mapping[str, Sequence[Entry]] = field(default_factory=dict)
    """By the file's name from the root."""
    fault: str | None = None
    """Why the file cannot be used."""

    @staticmethod
    def load(root: Path, sources: files.Sources) -> "Baseline":
        known = len(sources.problems)
        entries = sources.parse(root / BASELINE_FILE, _parse)
        return Baseline(entries or {}, *sources.problems[known:])

    def split(
        self, findings: Sequence[Finding], prose: Prose, name: str
    ) -> tuple[list[Finding], list[Finding]]:
        """The new findings, and those that it holds."""
        if not (unused := list(self.entries.get(name, ()))):
            return list(findings), []
        new = {number: entry(finding, prose) for number, finding in enumerate(findings)}
        for likeness in _LIKENESSES:
            waiting = defaultdict(list)
            for old in unused:
                waiting[likeness(old)].append(old)
            for number, found in list(new.items()):
                if (key := likeness(found)) and waiting[key]:
                    waiting[key].pop()
                    del new[number]
            unused = [old for group in waiting.values() for old in group]
        held = [finding for number, finding in enumerate(findings) if number not in new]
        return [findings[number] for number in new], held


# An edit on one side of an old finding does not make it new, if the other side is whole.
_LIKENESSES: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: entry,
    lambda entry: " " in entry.before and (entry.before, entry.words),
    lambda entry: " " in entry.after and (entry.words, entry.after),
)


def entry(finding: Finding, prose: Prose) -> Entry:
    if place := prose.locate(finding.start):
        return _entry(place[0].text, place[1], finding.words)
    return Entry("", _tidy(finding.words), "")


@lru_cache(maxsize=2048)
def _entry(text: str, start: int, words: str) -> Entry:
    """Its neighbours come from its own sentence, which may move as a whole."""
    end = start + len(words)
    before = _WORD.findall(_STOP.split(plain(text[max(start - _REACH, 0) : start]))[-1])
    after = _WORD.findall(_STOP.split(plain(text[end : end + _REACH]))[0])
    return Entry(" ".join(before[-_NEIGHBOURS:]), _tidy(words), " ".join(after[:_NEIGHBOURS]))


def write(root: Path, checked: Mapping[Path, Iterable[Entry]]) -> int:
    """Renews the entries of the files that were checked, and says how many there are in all."""
    path, old = root / BASELINE_FILE, Baseline.load(root, files.Sources())
    if old.fault:
        raise BaselineError(old.fault)
    kept = {name: old.entries[name] for name in old.entries if os.path.lexists(root / name)}
    renewed = {file.relative_to(root).as_posix(): entries for file, entries in checked.items()}
    lines = [_line(name, each) for name, entries in (kept | renewed).items() for each in entries]
    try:
        files.refuse_link(path)
        text = "".join(f"{line}\n" for line in [_HEADING, *sorted(lines)])
        data = text.encode(errors="replace")
        files.refuse_large(len(data))
        files.write_whole(path, data)
    except (OSError, ValueError) as error:
        raise BaselineError(f"{path} was not written: {files.reason(error)}.") from None
    return len(lines)


def _line(name: str, entry: Entry) -> str:
    is_plain = _PLAIN_NAME.fullmatch(name) and name.isprintable() and not name.startswith(_CONFLICT)
    place = name if is_plain else json.dumps(name)
    return " ".join(filter(None, [f"{place}:", entry.before, f"[{entry.words}]", entry.after]))


def _parse(text: str) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for number, written in enumerate(text.splitlines(), 1):
        line = written.strip()
        if not line or line.startswith("#"):
            continue
        is_conflict = line.startswith(_CONFLICT)
        if is_conflict or not (match := _LINE.fullmatch(line)):
            fault = "a merge conflict" if is_conflict else "not like `a.md: is larger [then] the`"
            advice = "Mend it, or delete the file and run `meant check --write-baseline`"
            raise ValueError(f"line {number} is {fault}. {advice}")
        name, *parts = match.groups()
        entries[json.loads(name) if name[0] == '"' else name].append(Entry(*map(_tidy, parts)))
    return dict(entries)


def _tidy(text: str) -> str:
    return " ".join(plain(text).split())
