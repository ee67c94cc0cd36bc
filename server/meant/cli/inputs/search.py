"""From the paths on the command line to the documents to check."""

import os
import stat
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from meant.cli.inputs.generated import has_generated_name
from meant.cli.inputs.gitignore import GitIgnore
from meant.cli.terminal import CommandError
from meant.project import Project, find_root
from meant.project.files import reason
from meant.prose import Format, format_for

STDIN = "-"
_CHECKED_THOUGH_HIDDEN = {".github", ".gitlab"}
_OTHERS_WORK = {"node_modules", "site-packages"}


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    """As the reports show it."""
    path: Path | None
    """Absolute. None for standard input, whose bytes are in `piped`."""
    root: Path
    format: Format
    size: int
    is_named: bool
    """Whether it was asked for by name, and so deserves a word if it is skipped."""
    piped: bytes = b""


@cache
def project_at(root: Path) -> Project:
    return Project.load(root)


def current_project() -> Project:
    return project_at(find_root(Path.cwd()))


def format_named(language: str) -> Format:
    if format := format_for(language, None):
        return format
    raise CommandError(f'"{language}" is not a language that Meant reads.')


@dataclass
class Search:
    """Collects documents, each once, and what there is to say about the other paths."""

    language: Format | None
    """For standard input and named files, whatever their names."""
    documents: list[Input] = field(default_factory=list)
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
                self._add_folder(Path(name), path, _root(path, workspace), GitIgnore.above(path))
            else:
                self._add_named(name, path, _root(path.parent, workspace))

    def _add_stdin(self, root: Path) -> None:
        # One byte past the limit is enough to refuse the rest.
        data = sys.stdin.buffer.read(project_at(root).settings.max_file_mb * 1_000_000 + 1)
        format = self.language or format_named("markdown")
        self.documents.append(Input(STDIN, None, root, format, len(data), True, data))

    def _add_named(self, name: str, path: Path, root: Path) -> None:
        try:
            status = os.stat(name)  # noqa: PTH116 - Path("") would be the current folder
        except OSError as error:
            self.faults.append(f"{name}: {reason(error)}")
            return
        if not stat.S_ISREG(status.st_mode):
            self.faults.append(f"{name}: not an ordinary file; pipe it to `meant check -`")
        elif project_at(root).excludes(path):
            self.notes.append(f"{name}: skipped, as the settings exclude it")
        elif has_generated_name(name):
            self.notes.append(f"{name}: skipped, as it is generated")
        elif not (format := self.language or format_for(None, path.name)):
            self.notes.append(f"{name}: skipped, as its format is unknown (see --language)")
        else:
            self._keep(Input(name, path, root, format, status.st_size, True), status)

    def _add_folder(self, shown: Path, folder: Path, top: Path, inherited: GitIgnore) -> None:
        root, rules = _root(folder, top), inherited.inside(folder)
        project = project_at(root)
        try:
            paths = sorted(filter(_is_the_projects_own, folder.iterdir()), key=str)
        except OSError as error:
            self.faults.append(f"{shown}: {reason(error)}")
            return
        for path in paths:
            name = shown / path.name
            try:
                # Links are not followed: they may lead where --fix has no business.
                status = path.lstat()
            except OSError as error:
                self.faults.append(f"{name}: {reason(error)}")
                continue
            is_folder = stat.S_ISDIR(status.st_mode)
            if rules.ignores(path, is_folder=is_folder):
                continue
            if project.excludes(path, is_folder=is_folder):
                continue
            if is_folder:
                self._add_folder(name, path, top, rules)
            elif stat.S_ISREG(status.st_mode) and (format := format_for(None, path.name)):
                document = Input(name.as_posix(), path, root, format, status.st_size, False)
                self._keep(document, status)

    def _keep(self, document: Input, status: os.stat_result) -> None:
        identity = (status.st_dev, status.st_ino or document.path)
        if identity not in self._seen:
            self._seen.add(identity)
            self.documents.append(document)


def _is_the_projects_own(path: Path) -> bool:
    if path.name.startswith("."):
        return path.name in _CHECKED_THOUGH_HIDDEN
    return path.name not in _OTHERS_WORK and not has_generated_name(path.name)


_root = cache(find_root)
