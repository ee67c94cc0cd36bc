"""The settings of typos."""

from collections.abc import Iterator
from pathlib import Path

from meant.project import word_lists
from meant.project.files import Sources, table
from meant.project.globs import expand_braces
from meant.project.layers import Layer
from meant.project.other_tools.config import Config, borrowed, load_config, texts

_TABLES = (
    ("typos.toml",),
    ("_typos.toml",),
    (".typos.toml",),
    ("Cargo.toml", "workspace", "metadata", "typos"),
    ("Cargo.toml", "package", "metadata", "typos"),
    ("pyproject.toml", "tool", "typos"),
)
# Most of its file types are named after their suffix.
_SUFFIXES = {"rust": "rs", "ruby": "rb", "markdown": "md", "python": "py", "yaml": "{yaml,yml}"}


def load_layers(root: Path, sources: Sources) -> Iterator[Layer]:
    for name, *keys in _TABLES:
        if not (config := table(load_config(root / name, sources, "typos" if keys else ""), *keys)):
            continue
        yield borrowed(exclude=_globs(texts(table(config, "files"), "extend-exclude")))
        yield _layer(table(config, "default"), None)
        for kind, values in table(config, "type").items():
            paths = _globs([f"*.{_SUFFIXES.get(kind, kind)}", *texts(table(values), "extend-glob")])
            is_off = table(values).get("check-file") is False
            yield borrowed(exclude=paths) if is_off else _layer(table(values), paths)


def _layer(config: Config, paths: list[str] | None) -> Layer:
    entries = [
        *(_entry(name, fix, name) for name, fix in table(config, "extend-identifiers").items()),
        *(_entry(word, fix, word.lower()) for word, fix in table(config, "extend-words").items()),
    ]
    expressions = texts(config, "extend-ignore-re")
    return borrowed([word_lists.from_entries(entries)], expressions=expressions, paths=paths)


def _entry(word: str, fix: object, ban: str) -> str:
    """A word that is corrected to itself is accepted."""
    return word if word == fix else f"!{ban}->{fix}"


def _globs(written: list[str]) -> list[str]:
    return [glob for each in written for glob in expand_braces(each)]
