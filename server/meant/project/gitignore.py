"""What ignore files leave out, for where git cannot be asked."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from meant.project import files, git

if TYPE_CHECKING:
    from pathspec import Pattern


@dataclass(frozen=True)
class _Rule:
    base: Path
    pattern: "Pattern"
    is_for_folders: bool


@dataclass(frozen=True)
class GitIgnore:
    """The rules that hold in one folder."""

    _strongest_first: tuple[_Rule, ...] = ()

    @staticmethod
    def above(folder: Path) -> "GitIgnore":
        """None outside a repository, nor for an ignored folder: whoever names it wants it."""
        if (place := git.top(folder)) is None:
            return GitIgnore()
        rules = GitIgnore()._with(place, ".git/info/exclude")
        for part in folder.relative_to(place).parts:
            rules, place = rules.inside(place), place / part
            if rules.ignores(place, is_folder=True):
                return GitIgnore()
        return rules

    def inside(self, folder: Path) -> "GitIgnore":
        return self._with(folder, ".gitignore")

    def ignores(self, path: Path, *, is_folder: bool) -> bool:
        for rule in self._strongest_first:
            name = "/".join(path.parts[len(rule.base.parts) :])
            # Git matches each path by itself. The NUL keeps pathspec from matching by its parents.
            if (is_folder or not rule.is_for_folders) and rule.pattern.match_file(f"{name}/\0"):
                return bool(rule.pattern.include)
        return False

    def _with(self, base: Path, name: str) -> "GitIgnore":
        """Like git, this passes over a file that it cannot read and a pattern that is wrong."""
        try:
            lines = files.read(base / name).text.splitlines()
        except (OSError, ValueError):
            return self
        rules = filter(None, (_rule(base, line) for line in reversed(lines)))
        return GitIgnore((*rules, *self._strongest_first))


def _rule(base: Path, line: str) -> _Rule | None:
    from pathspec import GitIgnoreSpec

    line = re.sub(r"(?<!\\) +$", "", line)
    sign, glob = ("!", line[1:]) if line.startswith("!") else ("", line)
    stem = glob.removesuffix("/")
    if not stem or line.startswith("#"):
        return None
    whole = (stem if "/" in stem else f"**/{stem}") + ("/*" if stem.endswith("/**") else "")
    with suppress(ValueError, re.error):
        (pattern,) = GitIgnoreSpec.from_lines([f"{sign}{whole}/\0"]).patterns
        return _Rule(base, pattern, stem != glob)
    return None
