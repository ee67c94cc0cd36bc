"""Patterns as git reads them: in `exclude`, and in ignore files where git cannot be asked."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from meant.project import files, git
from meant.project.patterns import plain_glob


@dataclass(frozen=True, slots=True)
class _Rule:
    matches: Callable[[str], object]
    is_negated: bool
    is_for_folders: bool


@dataclass(frozen=True)
class GitIgnore:
    """The rules that hold in one folder, each file's with the folder that they start from."""

    _nearest_first: tuple[tuple[Path, Sequence[_Rule]], ...] = ()

    @staticmethod
    def above(folder: Path) -> "GitIgnore":
        """None outside a repository, nor for an ignored folder: whoever names it wants it."""
        if (place := git.top(folder)) is None:
            return GitIgnore()
        rules = GitIgnore()._with(place, ".git/info/exclude")
        for part in folder.relative_to(place).parts:
            rules, place = rules.inside(place), place / part
            if rules.ignores(str(place), is_folder=True):
                return GitIgnore()
        return rules

    def inside(self, folder: Path) -> "GitIgnore":
        return self._with(folder, ".gitignore")

    def ignores(self, path: str, *, is_folder: bool) -> bool:
        for base, rules in self._nearest_first:
            name = "/".join(Path(path).parts[len(base.parts) :])
            if (verdict := _verdict(rules, name, is_folder)) is not None:
                return verdict
        return False

    def _with(self, base: Path, name: str) -> "GitIgnore":
        """Like git, this passes over a file that it cannot read and a pattern that is wrong."""
        try:
            lines = files.read(base / name).text.splitlines()
        except (OSError, ValueError):
            return self
        return GitIgnore(((base, _rules(lines)), *self._nearest_first))


@lru_cache(maxsize=16)
def excluder(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """For a name that is relative to the root. A folder's name ends in a slash."""
    rules = _rules([plain_glob(glob) for glob in globs])

    @lru_cache(maxsize=1024)
    def excludes_folder(name: str) -> bool:
        return any(_verdict(rules, each, True) for each in accumulate(name.split("/"), _joined))

    def excludes(name: str) -> bool:
        folder, _, file = name.rpartition("/")
        return bool((folder and excludes_folder(folder)) or (file and _verdict(rules, name, False)))

    return excludes


def _joined(folder: str, part: str) -> str:
    return f"{folder}/{part}"


def _verdict(rules: Sequence[_Rule], name: str, is_folder: bool) -> bool | None:
    ended = f"{name}/\0"
    for rule in reversed(rules):
        if (is_folder or not rule.is_for_folders) and rule.matches(ended):
            return not rule.is_negated
    return None


def _rules(lines: list[str]) -> list[_Rule]:
    return list(filter(None, map(_rule, lines)))


def _rule(line: str) -> _Rule | None:
    """Git matches each path by itself. A NUL at the end keeps pathspec from matching parents."""
    from pathspec import GitIgnoreSpec

    glob = re.sub(r"(?<![\\ ]) +$", "", line).removeprefix("!")
    stem = glob.removesuffix("/")
    if not stem or line.startswith("#"):
        return None
    whole = (f"/{stem.removeprefix('/')}" if "/" in stem else f"**/{stem}") + "/*" * stem.endswith(
        "/**"
    )
    with suppress(ValueError, re.error):
        (pattern,) = GitIgnoreSpec.from_lines([f"{whole}/\0"]).patterns
        return _Rule(pattern.match_file, line.startswith("!"), stem != glob)
    return None
