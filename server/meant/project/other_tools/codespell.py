"""The settings of codespell."""

from collections.abc import Iterator
from pathlib import Path

from meant.project import word_lists
from meant.project.files import Sources, table
from meant.project.layers import Layer
from meant.project.other_tools.config import Config, borrowed, load_config, load_list, texts


def load_layers(root: Path, sources: Sources) -> Iterator[Layer]:
    config = (
        table(load_config(root / "pyproject.toml", sources, "codespell"), "tool", "codespell")
        | table(load_config(root / "setup.cfg", sources, "[codespell]"), "codespell")
        | table(load_config(root / ".codespellrc", sources), "codespell")
    )
    lists = [
        word_lists.from_entries(_listed(config, "ignore-words-list")),
        *(load_list(root, name, sources) for name in _listed(config, "ignore-words")),
        *(load_list(root, name, sources, "!") for name in _listed(config, "dictionary")),
    ]
    multiline = [f"(?s){each}" for each in texts(config, "ignore-multiline-regex")]
    exclude = map(_glob, _listed(config, "skip"))
    yield borrowed(lists, exclude, texts(config, "ignore-regex") + multiline)


def _listed(config: Config, key: str) -> list[str]:
    parts = (part.strip().strip('"') for part in ",".join(texts(config, key)).split(","))
    return list(filter(None, parts))


def _glob(pattern: str) -> str:
    """Its `*` also matches a slash."""
    anchored = pattern[1:] if pattern.startswith("./") else pattern
    return (f"*{anchored}" if anchored.startswith("*/") else anchored).replace("/*", "/**/*")
