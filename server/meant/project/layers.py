"""Settings and words come in layers. Each overrules those before it, for its own paths."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from meant.project import files, word_lists
from meant.project.files import Sources, parse_toml, table
from meant.project.globs import selects
from meant.project.root import SETTINGS_FILE
from meant.project.setting_values import Origin
from meant.project.settings import Settings
from meant.project.word_lists import Words

_SAME_FOR_ALL_PATHS = ("exclude", "model", "deep", "cache", "max_file_mb")


@dataclass(frozen=True)
class Layer:
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Under the names of the fields of Settings."""
    words: Words = field(default_factory=Words)
    paths: tuple[str, ...] | None = None
    """As in `.gitignore`, from the root. None for every document."""

    def holds_for(self, name: str) -> bool:
        return self.paths is None or (bool(name) and selects(self.paths, name))


def settings_of(layers: Iterable[Layer]) -> Settings:
    settings = Settings()
    for layer in layers:
        settings = settings.updated(layer.changes) if layer.changes else settings
    return settings


def load_layers(
    root: Path | None, editor: Mapping[str, object], flags: Mapping[str, object], sources: Sources
) -> Iterator[Layer]:
    """Files overrule the editor, so that it agrees with the command line."""

    def origin(name: object, folder: Path, is_project: bool = False) -> Origin:
        return Origin(folder, lambda said: sources.problems.append(f"{name}: {said}"), is_project)

    yield from _layers(editor, origin("Editor settings", root or Path.home()), sources)
    own = files.user_folder() / SETTINGS_FILE
    yield from _layers(sources.parse(own, _parse) or {}, origin(own, own.parent), sources)
    if root and root != own.parent:
        pyproject, ours = root / "pyproject.toml", root / SETTINGS_FILE
        values = table(sources.parse(pyproject, parse_toml), "tool", "meant")
        yield from _layers(values, origin(pyproject, root, True), sources)
        yield from _layers(sources.parse(ours, _parse) or {}, origin(ours, root, True), sources)
    yield from _layers(flags, origin("Command line", Path()), sources)


def _parse(text: str) -> Mapping[str, object]:
    """What was pasted may keep the heading of `pyproject.toml`, or a web page's spaces."""
    data = parse_toml(text.replace("\N{NO-BREAK SPACE}", " "))
    return table(data, "tool", "meant") or table(data, "meant") or data


def _layers(values: Mapping[str, object], origin: Origin, sources: Sources) -> Iterator[Layer]:
    general = dict(values)
    overrides = general.pop("overrides", None) or []
    yield _layer(origin.changes(general), None, sources)
    for override in overrides if isinstance(overrides, list) else [overrides]:
        particular = dict(table(override))
        if not (paths := particular.pop("paths", None)):
            origin.complain('each of the overrides needs its paths, as in paths = ["docs/"].')
            continue
        changes = origin.changes(particular)
        for name in _SAME_FOR_ALL_PATHS:
            if changes.pop(name, None) is not None:
                origin.complain(f"{name.replace('_', '-')} cannot be set for some paths only.")
        yield _layer(changes, origin.parse("paths", paths, tuple[str, ...]), sources)


def _layer(changes: Mapping[str, Any], paths: tuple[str, ...] | None, sources: Sources) -> Layer:
    lists = changes.get("word_lists", ())
    words = (sources.parse_list(path, word_lists.parser_for(path), needed=True) for path in lists)
    return Layer(changes, word_lists.union(words), paths)
