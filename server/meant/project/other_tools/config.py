"""Reading another tool's settings. What we do not understand in them is that tool's business."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from meant.project import word_lists
from meant.project.expressions import fault_in_expression
from meant.project.files import Sources, is_on_a_network, parse_toml, table
from meant.project.globs import is_glob
from meant.project.layers import Layer
from meant.project.word_lists import Words

Config = dict[str, Any]


def load_config(path: Path, sources: Sources, about: str = "", needed: bool = False) -> Config:
    """A file that many tools share is not parsed unless it has the word `about`."""
    parser = _PARSERS.get(path.suffix, _parse_json)
    return table(sources.parse(path, lambda text: about in text and parser(text), needed=needed))


def load_list(folder: Path, written: str, sources: Sources, prefix: str = "") -> Words | None:
    """`prefix` goes before each line."""
    if is_on_a_network(written):
        return None
    return sources.parse_list(
        folder / written.replace("\\", "/"), lambda text: word_lists.parse_cspell(text, prefix)
    )


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def texts(config: Config, key: str) -> list[str]:
    return [item for item in items(config.get(key)) if isinstance(item, str)]


def borrowed(
    words: Iterable[Words | None] = (),
    exclude: Iterable[str] = (),
    expressions: Iterable[str] = (),
    paths: Iterable[str] | None = None,
) -> Layer:
    changes = {
        "exclude": tuple(filter(is_glob, exclude)),
        "ignore_patterns": tuple(each for each in expressions if not fault_in_expression(each)),
    }
    return Layer(
        {name: value for name, value in changes.items() if value},
        word_lists.union(words),
        None if paths is None else tuple(filter(is_glob, paths)),
    )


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


def _parse_ini(text: str) -> object:
    import configparser

    parser = configparser.ConfigParser(
        interpolation=None, strict=False, allow_no_value=True, inline_comment_prefixes=["#"]
    )
    try:
        parser.read_file(text.splitlines(), "it")
    except configparser.Error as error:
        raise ValueError(" ".join(str(error).split())) from None
    return {name: dict(section) for name, section in parser.items()}


_PARSERS: dict[str, Callable[[str], object]] = {
    ".toml": parse_toml,
    ".yaml": _parse_yaml,
    ".yml": _parse_yaml,
    ".cfg": _parse_ini,
    "": _parse_ini,
}
