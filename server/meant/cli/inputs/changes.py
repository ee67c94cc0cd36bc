"""Which lines have changed since a revision, according to git."""

import codecs
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from meant.cli.terminal import CommandError
from meant.project import git

Lines = frozenset[int] | None
"""Counted from 1, where only a line feed ends one. None stands for the whole file."""

# Each of these overrules a setting that the user may have made.
_DIFF = (
    *("diff", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--diff-filter=d"),
    *("--no-color", "--no-relative", "--dst-prefix=b/"),
)
_SECTION = re.compile(rb"^diff --git ", re.MULTILINE)
_NAME = re.compile(rb'^(?:\+\+\+|Binary files .* and) ("?)b/(.*?)\1(?:\t| differ)?$', re.MULTILINE)
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


def changes_around(folder: Path, revision: str) -> dict[Path, Lines]:
    """In the repository that holds the folder, since its merge base with the revision."""
    if (top := git.top(folder)) is None:
        raise CommandError(f"--since needs a git repository, and {folder} is in none.")
    try:
        return _changes(top, revision)
    except git.GitError as error:
        raise CommandError(f"--since could not ask git: {error}") from None


@cache
def _changes(top: Path, revision: str) -> dict[Path, Lines]:
    changed = dict(_changed_lines(git.run(top, *_DIFF, _merge_base(top, revision), "--")))
    untracked = git.run(top, "ls-files", "--others", "--exclude-standard", "-z").split(b"\0")
    changed |= dict.fromkeys(untracked[:-1])
    return {top / os.fsdecode(name): lines for name, lines in changed.items()}


def _merge_base(top: Path, revision: str) -> str:
    try:
        return git.run(top, "merge-base", "--end-of-options", revision, "HEAD").decode().strip()
    except git.GitError:
        raise CommandError(_why_no_merge_base(top, revision)) from None


def _why_no_merge_base(top: Path, revision: str) -> str:
    if git.run(top, "rev-parse", "--is-shallow-repository").strip() == b"true":
        return (
            f'This clone is shallow, and does not reach back to "{revision}". Run `git fetch '
            "--unshallow`, and fetch that branch. In GitHub Actions, check out with "
            "`fetch-depth: 0`; in GitLab CI, set `GIT_DEPTH: 0`."
        )
    if not _is_a_commit(top, "HEAD"):
        return "This branch has no commit yet. Check without --since."
    if _is_a_commit(top, revision):
        return f'"{revision}" shares no history with this branch. Name another revision.'
    if _is_a_commit(top, f"origin/{revision}"):
        return f'git knows no revision "{revision}". Did you mean "origin/{revision}"?'
    return f'git knows no revision "{revision}". Check its spelling, or get it with `git fetch`.'


def _is_a_commit(top: Path, revision: str) -> bool:
    try:
        git.run(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except git.GitError:
        return False
    return True


def _changed_lines(diff: bytes) -> Iterator[tuple[bytes, Lines]]:
    for section in _SECTION.split(diff):
        if not (header := _NAME.search(section)):
            continue
        name = _unquoted(header[2]) if header[1] else header[2]
        hunks = [(int(first), int(count or 1)) for first, count in _HUNK.findall(section)]
        lines = frozenset(n for first, count in hunks for n in range(first, first + count))
        if lines or not hunks:  # What git takes for binary, such as UTF-16, has no hunks.
            yield name, lines or None


def _unquoted(name: bytes) -> bytes:
    return codecs.decode(name, "unicode_escape").encode("latin-1")
