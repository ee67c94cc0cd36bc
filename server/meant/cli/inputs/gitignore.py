"""What a repository's ignore files leave out."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from meant.project import files

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class GitIgnore:
    """The rules that hold in one folder, each with the folder that it is relative to."""

    _nearest_first: tuple[tuple[Path, "GitIgnoreSpec"], ...] = ()

    @staticmethod
    def above(folder: Path) -> "GitIgnore":
        """None outside a repository, nor for an ignored folder: whoever names it wants it."""
        passed = []
        for place in (folder, *folder.parents):
            passed.append(place)
            if os.path.lexists(place / ".git"):
                break
        else:
            return GitIgnore()
        rules = GitIgnore()._with(passed[-1], ".git/info/exclude")
        for place in reversed(passed[1:]):
            rules = rules.inside(place)
        is_ignored = len(passed) > 1 and rules.ignores(folder, is_folder=True)
        return GitIgnore() if is_ignored else rules

    def inside(self, folder: Path) -> "GitIgnore":
        return self._with(folder, ".gitignore")

    def ignores(self, path: Path, *, is_folder: bool) -> bool:
        for base, spec in self._nearest_first:
            name = "/".join(path.parts[len(base.parts) :]) + ("/" if is_folder else "")
            if (verdict := spec.check_file(name).include) is not None:
                return verdict
        return False

    def _with(self, base: Path, name: str) -> "GitIgnore":
        """Like git, this passes over a file that it cannot read and a pattern that is wrong."""
        try:
            lines = files.read(base / name).text.splitlines()
        except (OSError, ValueError):
            return self
        return GitIgnore(((base, _parse(lines)), *self._nearest_first))


def _parse(lines: list[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    valid = []
    for line in lines:
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid)
