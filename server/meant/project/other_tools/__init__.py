"""What people have already taught other checkers. These files are only ever read."""

import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from meant.project import word_lists
from meant.project.files import Sources
from meant.project.layers import Layer
from meant.project.other_tools import codespell, cspell, typos
from meant.project.other_tools.config import load_config, texts
from meant.project.word_lists import Words


def load_layers(root: Path | None, sources: Sources) -> Iterator[Layer]:
    yield Layer(words=word_lists.union(_of_user(sources)))
    if root:
        for tool in (cspell, typos, codespell):
            yield from tool.load_layers(root, sources)
        yield Layer(words=word_lists.union(_of_project(root, sources)))


def _of_project(root: Path, sources: Sources) -> Iterator[Words | None]:
    for name in ("codebook.toml", ".codebook.toml"):
        yield _codebook(root / name, sources)
    yield sources.parse_list(root / ".harper-dictionary.txt", word_lists.parse_plain)


def _of_user(sources: Sources) -> Iterator[Words | None]:
    home = Path.home()
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    for folder in (
        *(home / ".vim", config / "vim", home / "vimfiles"),
        *(config / "nvim", data / "nvim/site"),
        *(home / "AppData/Local/nvim", home / "AppData/Local/nvim-data/site"),
    ):
        yield sources.parse_list(folder / "spell/en.utf-8.add", word_lists.parse_vim)
    harper = platformdirs.user_config_path("harper-ls", appauthor=False, roaming=True)
    yield sources.parse_list(harper / "dictionary.txt", word_lists.parse_plain)
    yield _codebook(config / "codebook/codebook.toml", sources)


def _codebook(path: Path, sources: Sources) -> Words:
    config = load_config(path, sources)
    bans = [f"!{word}" for word in texts(config, "flag_words")]
    return word_lists.from_entries(texts(config, "words") + bans)
