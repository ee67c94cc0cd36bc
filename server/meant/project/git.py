"""The one way that we run git. A repository's own configuration cannot make it run a program."""

import os
from pathlib import Path

_SECONDS = 120
_HARMLESS = {"core.fsmonitor": "", "core.hooksPath": os.devnull}
_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--ignore-submodules")
_OFFLINE = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"}
# A hook that runs us sets these for its own repository, relative to its own folder.
_NOT_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


class GitError(Exception):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """None if git did not run to its end."""


def top(folder: Path) -> Path | None:
    """The top of the repository that holds the absolute path `folder`."""
    places = (folder, *folder.parents)
    return next((place for place in places if os.path.lexists(place / ".git")), None)


def run(folder: Path, *arguments: str) -> bytes:
    """What git prints. Raises GitError."""
    command, *rest = arguments
    if command != "diff":
        return _run(folder, _HARMLESS, *arguments)
    return _run(folder, _HARMLESS | _no_filters(folder), command, *_PLAIN_DIFF, *rest)


def _no_filters(folder: Path) -> dict[str, str]:
    """Git puts a changed file through its filter before it compares it."""
    keys = os.fsdecode(run(folder, "config", "--list", "--name-only", "-z")).split("\0")
    filters = [key for key in keys if key.startswith("filter.")]
    if any("=" in key for key in filters):
        raise GitError('one of git\'s filters has "=" in its name, and cannot be turned off')
    return dict.fromkeys(filters, "")


def _run(folder: Path, config: dict[str, str], *arguments: str) -> bytes:
    import subprocess

    options = [part for key, value in config.items() for part in ("-c", f"{key}={value}")]
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    try:
        done = subprocess.run(
            [_program(), "-C", str(folder), "--no-optional-locks", *options, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=inherited | _OFFLINE,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise GitError(f"git took more than {_SECONDS} seconds") from None
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip(), done.returncode)
    return done.stdout


def _program() -> str:
    """Windows would look in the current folder first, which is the project's."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and os.access(folder / name, os.X_OK):
            return str(folder / name)
    raise GitError("git is not installed")
