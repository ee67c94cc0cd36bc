"""Which files are a project's own. Git decides where it is there; elsewhere we follow its rules."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from meant.project import git
from meant.project.gitignore import GitIgnore

_GENERATED = re.compile(r"(\.min\.(js|css)|[-.]lock\.(json|ya?ml)|_pb2(_grpc)?\.pyi?|\.pb\.\w+)$")
_CHECKED_THOUGH_HIDDEN = {".github", ".gitlab"}
_OTHERS_WORK = {"node_modules", "site-packages"}

_Tree = dict[str, "_Tree"]


class Listed(NamedTuple):
    name: str
    """Relative to the folder that was walked, with forward slashes."""
    status: os.stat_result


def has_generated_name(name: str) -> bool:
    return bool(_GENERATED.search(name))


def is_the_projects_own(name: str) -> bool:
    return all(map(_is_own, name.split("/")))


def walk(
    folder: Path,
    skips_folder: Callable[[Path], bool] = lambda path: False,
    on_error: Callable[[Path, OSError], object] = lambda path, error: None,
) -> Iterator[Listed]:
    """The ordinary files under an absolute path, in order.

    Links are not followed: they may lead where a fix has no business.
    """

    def visit(here: Path, prefix: str, rules: _Tree | GitIgnore) -> Iterator[Listed]:
        if isinstance(rules, GitIgnore):
            rules = rules.inside(here)
        try:
            with os.scandir(here) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError as error:
            on_error(here, error)
            return
        for entry in entries:
            if not _is_own(entry.name) or _is_ignored(entry, rules):
                continue
            try:
                status = os.lstat(entry.path)
            except OSError as error:
                on_error(Path(entry.path), error)
                continue
            if stat.S_ISREG(status.st_mode):
                yield Listed(prefix + entry.name, status)
            elif stat.S_ISDIR(status.st_mode) and not skips_folder(path := Path(entry.path)):
                yield from visit(path, f"{prefix}{entry.name}/", _rules_below(path, rules))

    return visit(folder, "", _rules_at(folder))


def _is_own(part: str) -> bool:
    if part.startswith("."):
        return part in _CHECKED_THOUGH_HIDDEN
    return part not in _OTHERS_WORK and not has_generated_name(part)


def _is_ignored(entry: os.DirEntry[str], rules: _Tree | GitIgnore) -> bool:
    if isinstance(rules, GitIgnore):
        return rules.ignores(entry.path, is_folder=entry.is_dir(follow_symlinks=False))
    return entry.name not in rules


def _rules_below(folder: Path, rules: _Tree | GitIgnore) -> _Tree | GitIgnore:
    """Git names a repository within another, but not its files."""
    if isinstance(rules, GitIgnore):
        return _rules_at(folder) if os.path.lexists(folder / ".git") else rules
    return rules[folder.name] or _rules_at(folder)


def _rules_at(folder: Path) -> _Tree | GitIgnore:
    if git.top(folder):
        with suppress(git.GitError):
            listed = git.run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
            if listed:
                return _tree(os.fsdecode(listed).split("\0")[:-1])
            # Whoever names an ignored folder wants it.
            return GitIgnore() if _git_ignores(folder) else {}
    return GitIgnore.above(folder)


def _git_ignores(folder: Path) -> bool:
    with suppress(git.GitError):
        return bool(git.run(folder, "check-ignore", "."))
    return False


def _tree(names: list[str]) -> _Tree:
    tree: _Tree = {}
    for name in names:
        branch = tree
        for part in name.rstrip("/").split("/"):
            branch = branch.setdefault(part, {})
    return tree
