"""Which project a file belongs to."""

import os
from pathlib import Path

from meant.project import git
from meant.project.files import Sources, parse_toml, table

SETTINGS_FILE = "meant.toml"
WORDS_FILE = ".meant-words.txt"
IGNORED_FILE = ".meant-ignored.txt"
BASELINE_FILE = ".meant-baseline.txt"
LISTS = (WORDS_FILE, IGNORED_FILE, BASELINE_FILE)


def find_root(folder: Path, workspace: Path | None = None) -> Path:
    """The root of the project that holds the absolute path `folder`.

    That is the nearest folder with one of our files; failing that the workspace, the top of the
    git repository, or `folder` itself. The search ends at the repository's top or, outside a
    repository, at the workspace.
    """
    upwards = [folder, *folder.parents]
    if workspace not in upwards:
        workspace = None
    repository = git.top(folder)
    if top := repository or workspace:
        upwards = upwards[: upwards.index(top) + 1]
    fallback = workspace if workspace in upwards else repository
    return next(filter(_has_our_files, upwards), fallback or folder)


def _has_our_files(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in (SETTINGS_FILE, *LISTS)):
        return True
    return "meant" in table(Sources().parse(folder / "pyproject.toml", parse_toml), "tool")
