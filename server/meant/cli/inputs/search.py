"""From the paths on the command line to the files to check."""

import os
import stat
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from meant.cli.inputs.changes import Lines, changes_around
from meant.cli.terminal import CommandError
from meant.project import Project, find_root
from meant.project.files import reason
from meant.project.walk import has_generated_name, walk
from meant.prose import Format, format_for

STDIN = "-"


@dataclass(frozen=True, slots=True)
class Input:
    """A file to check, or standard input."""

    name: str
    """As the reports show it."""
    path: Path | None
    """Absolute. None for standard input, whose bytes are in `piped`."""
    root: Path
    format: Format
    size: int
    is_named: bool
    """Whether it was asked for by name, and so deserves a word if it is skipped."""
    lines: Lines = None
    """The lines to report on."""
    piped: bytes = b""


@cache
def project_at(root: Path, **flags: str) -> Project:
    return Project.load(root, flags=flags)


def current_project() -> Project:
    return project_at(find_root(Path.cwd()))


def format_named(language: str) -> Format:
    if format := format_for(language, None):
        return format
    raise CommandError(f'"{language}" is not a language that Meant reads.')


@dataclass
class Search:
    """Collects inputs, each once, and what there is to say about the other paths."""

    language: Format | None = None
    """For standard input and named files, whatever their names."""
    since: str | None = None
    """A revision. Files that have not changed since are left out."""
    inputs: list[Input] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    _seen: set[object] = field(default_factory=set)

    def add(self, names: Sequence[str]) -> None:
        workspace = _root(Path.cwd(), None)
        for name in dict.fromkeys(names):
            path = Path(os.path.abspath(name))  # noqa: PTH100 - links stay as they were named
            if name == STDIN:
                self._add_stdin(workspace)
            elif name and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir may raise
                self._add_folder(Path(name), path, _root(path, workspace))
            else:
                self._add_named(name, path, workspace)

    def _add_stdin(self, root: Path) -> None:
        # One byte past the limit is enough to refuse the rest.
        data = sys.stdin.buffer.read(project_at(root).settings.max_file_mb * 1_000_000 + 1)
        format = self.language or format_named("markdown")
        self.inputs.append(Input(STDIN, None, root, format, len(data), True, piped=data))

    def _add_named(self, name: str, path: Path, workspace: Path) -> None:
        try:
            status = os.stat(name)  # noqa: PTH116 - Path("") would be the current folder
        except OSError as error:
            self.faults.append(f"{name}: {reason(error)}")
            return
        format = self.language or format_for(None, path.name)
        # git keeps the message of a linked working tree's commit in another tree's folder.
        is_message = format and format.name == "git-commit" and ".git" in path.parts
        root = workspace if is_message else _root(path.parent, workspace)
        if not stat.S_ISREG(status.st_mode):
            self.faults.append(f"{name}: not an ordinary file; pipe it to `meant check -`")
        elif not is_message and project_at(root).excludes(path):
            self.notes.append(f"{name}: skipped, as the settings exclude it")
        elif has_generated_name(name):
            self.notes.append(f"{name}: skipped, as it is generated")
        elif not format:
            self.notes.append(f"{name}: skipped, as its format is unknown (see --language)")
        elif self.since is None:
            self._keep(Input(name, path, root, format, status.st_size, True), status)
        elif (real := path.resolve()) in (changes := changes_around(real.parent, self.since)):
            self._keep(Input(name, path, root, format, status.st_size, True, changes[real]), status)

    def _add_folder(self, shown: Path, folder: Path, top: Path) -> None:
        changes = self._changes_in(folder)
        changed_folders = {above for name in changes or () for above in (folder / name).parents}

        def skips_folder(path: Path) -> bool:
            if changes is not None and path not in changed_folders:
                return True
            return project_at(_root(path.parent, top)).excludes(path, is_folder=True)

        def blame(path: Path, error: OSError) -> None:
            self.faults.append(f"{shown / path.relative_to(folder)}: {reason(error)}")

        prefix = f"{shown.as_posix().rstrip('/')}/".removeprefix("./")
        for name, status in walk(folder, skips_folder, blame):
            if (changes is None or name in changes) and (format := format_for(None, name)):
                path, lines = folder / name, changes[name] if changes else None
                root = _root(path.parent, top)
                if not project_at(root).excludes(path):
                    found = Input(prefix + name, path, root, format, status.st_size, False, lines)
                    self._keep(found, status)

    def _changes_in(self, folder: Path) -> dict[str, Lines] | None:
        if self.since is None:
            return None
        real = folder.resolve()
        return {
            path.relative_to(real).as_posix(): lines
            for path, lines in changes_around(real, self.since).items()
            if path.is_relative_to(real)
        }

    def _keep(self, input: Input, status: os.stat_result) -> None:
        identity = (status.st_dev, status.st_ino or input.path)
        if identity not in self._seen:
            self._seen.add(identity)
            self.inputs.append(input)


_root = cache(find_root)
