"""The settings of cSpell, and of its extension for VS Code."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from meant.project import word_lists
from meant.project.files import Sources, is_on_a_network, table
from meant.project.globs import expand_braces
from meant.project.layers import Layer
from meant.project.other_tools.config import Config, borrowed, items, load_config, load_list, texts
from meant.project.word_lists import Words

_SUFFIXES = (".json", ".jsonc", ".yaml", ".yml", ".toml")
_STEMS = ("cspell", ".cspell", "cspell.config", ".cspell.config")
_NAMES = (
    *(stem + suffix for stem in _STEMS for suffix in _SUFFIXES),
    "cSpell.json",
    ".cSpell.json",
)
_NESTED = (".config", ".vscode")
_MOST_FILES = 100
_ROOT = re.compile(r"\$\{(?:workspaceFolder|workspaceRoot|cwd)(?::[^}]*)?\}")
_LITERAL = re.compile(r"\s*/(.*)/([gimsuy]*)\s*", re.DOTALL)


@dataclass(frozen=True)
class _File:
    config: Config
    folder: Path
    root: Path

    def path(self, written: str) -> str:
        return _ROOT.sub(lambda _: str(self.root), written)

    def globs(self, config: Config, key: str) -> list[str]:
        """As `.gitignore` at the root would put them. A negated glob wins wherever it stands."""
        base = self.folder.parent if self.folder.name in _NESTED else self.folder
        if isinstance(written := self.config.get("globRoot"), str):
            base = base / self.path(written)
        globs = (table(item).get("glob", item) for item in items(config.get(key)))
        expanded = (each for glob in globs if isinstance(glob, str) for each in expand_braces(glob))
        rooted = filter(None, (self._rooted(glob.strip(), base) for glob in expanded))
        return sorted(rooted, key=lambda glob: glob.startswith("!"))

    def _rooted(self, glob: str, base: Path) -> str | None:
        sign, glob = "!" if glob.startswith("!") else "", glob.removeprefix("!")
        if not glob or glob.startswith("**"):
            return glob and sign + glob
        if variable := _ROOT.match(glob):
            base, glob = self.root, glob[variable.end() :]
        below = glob.lstrip("/") if "/" in glob.rstrip("/") else f"**/{glob}"
        whole = Path(os.path.normpath(base / below))
        if not whole.is_relative_to(self.root):
            return None
        return f"{sign}/{whole.relative_to(self.root).as_posix()}{'/' * glob.endswith('/')}"


def load_layers(root: Path, sources: Sources) -> Iterator[Layer]:
    if not (files := list(_files(root, sources))):
        return
    blocked = _blocked([name for file in files for name in texts(file.config, "dictionaries")])
    definitions = [
        (file, table(definition))
        for file in files
        for definition in items(file.config.get("dictionaryDefinitions"))
    ]

    def layer(file: _File, config: Config, paths: list[str] | None = None) -> Layer:
        used = set(texts(config, "dictionaries")) - (set() if paths else blocked)
        own = [(file, table(each)) for each in items(config.get("dictionaryDefinitions"))]
        dictionaries = [
            (file, config),
            *(pair for pair in own + definitions if str(pair[1].get("name")) in used),
            *(pair for pair in own if pair[1].get("addWords")),
            *((file, table(each)) for each in table(config, "customDictionaries").values()),
        ]
        words = (each for pair in dictionaries for each in _words(*pair, sources))
        return borrowed(words, expressions=_expressions(config, files), paths=paths)

    exclude = []
    for file in files:
        yield layer(file, file.config)
        exclude += file.globs(file.config, "ignorePaths")
        for override in map(table, items(file.config.get("overrides"))):
            paths = file.globs(override, "filename")
            if override.get("enabled") in (False, "false"):
                exclude += paths
            elif paths:
                yield layer(file, override, paths)
    yield borrowed(exclude=_by_file(exclude) if any(g[0] == "!" for g in exclude) else exclude)


def _files(root: Path, sources: Sources) -> Iterator[_File]:
    package = table(load_config(root / "package.json", sources, '"cspell"'), "cspell")
    editor = load_config(root / ".vscode/settings.json", sources, "cSpell.")
    extension = {key[7:]: value for key, value in editor.items() if key.startswith("cSpell.")}
    folders = [root, *(root / name for name in _NESTED if sources.is_there(root / name))]
    paths = [folder / name for folder in folders for name in _NAMES]
    found = [(package, root), (extension, root)]
    found += [(load_config(path, sources), path.parent) for path in paths]
    waiting, seen = [_File(config, folder, root) for config, folder in found if config], set(paths)
    for _ in range(_MOST_FILES):
        if not waiting:
            return
        yield (file := waiting.pop(0))
        for written in map(file.path, texts(file.config, "import")):
            if (path := _imported(written, file)) and path not in seen:
                seen.add(path)
                config = load_config(path, sources, needed=written.startswith("."))
                waiting.append(_File(config, path.parent, root))


def _imported(written: str, file: _File) -> Path | None:
    """Scripts are not run, and addresses are not fetched."""
    if is_on_a_network(written) or "://" in written:
        return None
    path = Path(os.path.normpath(file.folder / written))
    if not written.startswith(".") and not os.path.lexists(path):
        path = file.root / "node_modules" / written
        path = path if path.suffix else path / "cspell-ext.json"
    return path if path.suffix in _SUFFIXES else None


def _blocked(references: list[str]) -> set[str]:
    """`!name` turns a dictionary off, and `!!name` on again."""
    depths = {each.lstrip("!"): each.count("!") for each in sorted(references, key=len)}
    return {name for name, depth in depths.items() if depth % 2}


def _words(file: _File, config: Config, sources: Sources) -> Iterator[Words | None]:
    """A dictionary that is written out has the same keys as a whole file."""
    yield word_lists.from_cspell_entries(texts(config, "words") + texts(config, "userWords"))
    yield word_lists.from_cspell_entries(f"!{word}" for word in texts(config, "flagWords"))
    ignored = word_lists.from_cspell_entries(texts(config, "ignoreWords"))
    yield replace(ignored, exempt=ignored.accepted)
    prefix = "!" if config.get("kind") == "flag-words" else ""
    for written in texts(config, "path"):
        # The others are compressed, or are addresses.
        if not written.endswith((".gz", "trie")) and "://" not in written:
            yield load_list(file.folder, file.path(written), sources, prefix)


def _expressions(config: Config, files: list[_File]) -> Iterator[str]:
    definitions = (table(each) for file in files for each in items(file.config.get("patterns")))
    named = {str(each.get("name")).lower(): texts(each, "pattern") for each in definitions}
    for name in texts(config, "ignoreRegExpList"):
        for written in named.get(name.lower(), [name]):
            if literal := _LITERAL.fullmatch(written):
                yield "".join(f"(?{flag})" for flag in literal[2] if flag in "is") + literal[1]
            elif not written.isidentifier():  # Such as "Urls", which is one of its own.
                yield f"(?i){written.strip()}"


def _by_file(globs: list[str]) -> list[str]:
    """Git takes a file back only if its folder is not ignored, so here no folder is."""
    ordered = sorted(globs, key=lambda glob: glob.startswith("!"))
    return [*(each for glob in ordered for each in (glob, f"{glob.rstrip('/')}/**")), "!*/"]
