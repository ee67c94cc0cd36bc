"""The words that people have already taught other checkers. These files are only ever read."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs

from meant.project import word_lists
from meant.project.files import Sources, is_on_a_network, parse_toml, table
from meant.project.layers import Layer
from meant.project.word_lists import Words

_CSPELL_NAMES = (
    *("cspell.json", ".cspell.json", "cSpell.json", ".cSpell.json"),
    *("cspell.jsonc", ".cspell.jsonc", "cspell.config.json", "cspell.config.jsonc"),
    *("cspell.yaml", "cspell.yml", ".cspell.yaml", ".cspell.yml"),
    *("cspell.config.yaml", "cspell.config.yml", "cspell.config.toml"),
    *(".vscode/cspell.json", ".vscode/cSpell.json", ".vscode/.cspell.json"),
    *(".config/cspell.json", ".config/cspell.yaml", ".config/cspell.config.yaml"),
)
_TYPOS_TABLES = {
    "typos.toml": (),
    "_typos.toml": (),
    ".typos.toml": (),
    "pyproject.toml": ("tool", "typos"),
    "Cargo.toml": ("workspace", "metadata", "typos"),
}


def load_layers(root: Path | None, sources: Sources) -> Iterator[Layer]:
    yield Layer(
        words=word_lists.union([*of_user(sources), *(in_project(root, sources) if root else ())])
    )


def in_project(root: Path, sources: Sources) -> Iterator[Words]:
    for name in _CSPELL_NAMES:
        yield from _cspell(_config(root / name, sources), (root / name).parent, root, sources)
    yield from _cspell(
        table(_config(root / "package.json", sources), "cspell"), root, root, sources
    )
    editor = _config(root / ".vscode/settings.json", sources)
    cspell = {key[7:]: value for key, value in editor.items() if key.startswith("cSpell.")}
    yield from _cspell(cspell, root, root, sources)
    for name in ("codebook.toml", ".codebook.toml"):
        yield _codebook(_config(root / name, sources))
    for name, keys in _TYPOS_TABLES.items():
        yield _typos(table(_config(root / name, sources), *keys, "default"))
    yield sources.parse_list(root / ".harper-dictionary.txt", word_lists.parse_plain) or Words()


def of_user(sources: Sources) -> Iterator[Words]:
    home = Path.home()
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    for folder in (
        *(home / ".vim", config / "vim", home / "vimfiles"),
        *(config / "nvim", data / "nvim/site"),
        *(home / "AppData/Local/nvim", home / "AppData/Local/nvim-data/site"),
    ):
        yield sources.parse_list(folder / "spell/en.utf-8.add", word_lists.parse_vim) or Words()
    harper = platformdirs.user_config_path("harper-ls", appauthor=False, roaming=True)
    yield sources.parse(harper / "dictionary.txt", word_lists.parse_plain) or Words()
    yield _codebook(_config(config / "codebook/codebook.toml", sources))


def _cspell(config: dict[str, Any], folder: Path, root: Path, sources: Sources) -> Iterator[Words]:
    good = [word for key in ("words", "userWords", "ignoreWords") for word in _texts(config, key)]
    bad = [f"!{word}" for word in _texts(config, "flagWords")]
    yield word_lists.from_cspell_entries(good + bad)
    in_use = _texts(config, "dictionaries")
    definitions = config.get("dictionaryDefinitions")
    dictionaries = [
        *(
            d
            for d in map(table, _items(definitions))
            if d.get("name") in in_use or d.get("addWords")
        ),
        *map(table, table(config, "customDictionaries").values()),
    ]
    for dictionary in dictionaries:
        if not isinstance(written := dictionary.get("path"), str):
            continue
        for variable in ("${workspaceFolder}", "${workspaceRoot}", "${cwd}"):
            written = written.replace(variable, str(root))
        # The others are compressed, or are addresses.
        if written.endswith((".txt", ".dic")) and not is_on_a_network(written):
            yield sources.parse_list(folder / written, word_lists.parse_cspell) or Words()


def _codebook(config: dict[str, Any]) -> Words:
    bad = [f"!{word}" for word in _texts(config, "flag_words")]
    return word_lists.from_entries(_texts(config, "words") + bad)


def _typos(config: dict[str, Any]) -> Words:
    """A word that is corrected to itself is accepted."""
    words, identifiers = table(config, "extend-words"), table(config, "extend-identifiers")
    return word_lists.from_entries(
        word if word == fix else f"!{word}" for word, fix in (identifiers | words).items()
    )


def _config(path: Path, sources: Sources) -> dict[str, Any]:
    parser = {".toml": parse_toml, ".yaml": _parse_yaml, ".yml": _parse_yaml}
    return table(sources.parse(path, parser.get(path.suffix, _parse_json)))


def _parse_json(text: str) -> object:
    import pyjson5

    try:
        return pyjson5.loads(text.strip() or "{}")
    except pyjson5.Json5Exception as error:
        raise ValueError(f"not valid JSON ({error.args[0]})") from None


def _parse_yaml(text: str) -> object:
    import yaml

    try:
        # This loader builds nothing but text, lists and tables, so "no" and "on" stay words.
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from None


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _texts(config: dict[str, Any], key: str) -> list[str]:
    return [item for item in _items(config.get(key)) if isinstance(item, str)]
