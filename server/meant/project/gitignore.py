"""What a repository's ignore files leave out, for where git cannot be asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from meant.project import files, git, globs


@dataclass(frozen=True)
class GitIgnore:
    """The rules that hold in one folder, each file's with the folder that they start from."""

    _nearest_first: tuple[tuple[Path, Sequence[globs.Glob]], ...] = ()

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
            if (verdict := globs.verdict(rules, name, is_folder)) is not None:
                return verdict
        return False

    def _with(self, base: Path, name: str) -> "GitIgnore":
        """Like git, this passes over a file that it cannot read."""
        try:
            lines = files.read(base / name).text.splitlines()
        except (OSError, ValueError):
            return self
        return GitIgnore(((base, globs.parse(lines)), *self._nearest_first))
