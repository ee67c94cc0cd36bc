"""One project's settings, words and put-off findings, as they were when it was loaded."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Self

from meant import prose as formats
from meant.check.finding import Finding
from meant.check.preferences import Preferences, ProjectWords
from meant.project import baseline, bibliography, ignored, other_tools, own_lists, word_lists
from meant.project.baseline import Baseline, Entry
from meant.project.expressions import matches
from meant.project.files import Sources
from meant.project.globs import excluder
from meant.project.layers import Layer, load_layers, settings_of
from meant.project.own_lists import Scope
from meant.project.root import IGNORED_FILE, LISTS, WORDS_FILE
from meant.project.settings import Settings
from meant.project.severity import severity_of
from meant.project.word_lists import Words
from meant.prose import Format, Prose, ReadOptions
from meant.prose.formats.code.tests import is_test


class TooLargeError(ValueError):
    pass


@dataclass(frozen=True)
class Project:
    root: Path | None
    """None for a document that is in no folder: only the user's own files apply."""
    problems: tuple[str, ...]
    """What is wrong with its files, ready to show."""
    baseline: Baseline
    ignored: frozenset[str]
    _layers: tuple[Layer, ...]
    _in_force: tuple[bool, ...]
    """For each layer, whether it holds for the paths that this view is of."""
    _own_words: Mapping[Scope, Words]
    _cited: frozenset[str]
    """From `.bib` files. They match only as written, so that "Teh" does not excuse "teh"."""
    _sources: Sources = field(compare=False, repr=False)
    _project_words: ProjectWords = field(default_factory=ProjectWords)

    @classmethod
    def load(
        cls,
        root: Path | None,
        editor: Mapping[str, object] | None = None,
        flags: Mapping[str, object] | None = None,
    ) -> Self:
        """Never fails: what cannot be used is left out, and named in `problems`."""
        sources = Sources()
        layers = (
            *other_tools.load_layers(root, sources),
            *load_layers(root, editor or {}, flags or {}, sources),
        )
        words = own_lists.load(WORDS_FILE, word_lists.parse_plain, root, sources)
        entries = own_lists.load(IGNORED_FILE, ignored.parse, root, sources)
        cited = bibliography.names(root, sources) if root else frozenset()
        put_off = Baseline.load(root, sources) if root else Baseline()
        return cls(
            root,
            tuple(dict.fromkeys(sources.problems)),
            put_off,
            frozenset().union(*entries.values()),
            layers,
            tuple(layer.paths is None for layer in layers),
            words,
            cited,
            sources,
        )

    def is_stale(self) -> bool:
        """Whether a file that it was loaded from has changed, appeared or gone."""
        return self._sources.have_changed()

    def with_words(self, words: ProjectWords | None = None) -> Self:
        """Knowing the words that its files use. Unless they are given, this looks at the disk."""
        if words is None:
            from meant.project.index import gather

            words = gather(self.root, self.settings.exclude, self.settings.cache)
        return self if words == self._project_words else replace(self, _project_words=words)

    def at(self, path: Path | None) -> "Project":
        """The project as it holds for one document."""
        if all(layer.paths is None for layer in self._layers):
            return self
        name = self._name_of(path)
        in_force = tuple(layer.holds_for(name) for layer in self._layers)
        if in_force not in self._views:
            self._views[in_force] = replace(self, _in_force=in_force)
        return self._views[in_force]

    @cached_property
    def settings(self) -> Settings:
        return settings_of(compress(self._layers, self._in_force))

    @cached_property
    def preferences(self) -> Preferences:
        borrowed = word_lists.union(layer.words for layer in compress(self._layers, self._in_force))
        words = word_lists.settle(word_lists.union(self._own_words.values()), borrowed)
        settings = self.settings
        return Preferences(
            accepted=words.accepted,
            forbidden=words.forbidden,
            dialect=settings.dialect,
            sensitivity=settings.sensitivity,
            project_words=self._project_words,
            replacements=words.replacements,
            every_unknown_word=settings.unknown_words == "warning",
        )

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        if path.name in LISTS or path in self._sources.lists:
            return True
        name = self._name_of(path) if self.settings.exclude else ""
        return bool(name) and excluder(self.settings.exclude)(name + "/" * is_folder)

    def check_size(self, size: int) -> None:
        """Raises TooLargeError if a document of this many bytes is past the limit."""
        limit = self.settings.max_file_mb
        if size > limit * 1_000_000:
            raise TooLargeError(f"larger than {limit} MB (the max-file-mb setting)")

    def read(self, source: str, format: Format, path: Path | None = None) -> Prose:
        """Raises TooLargeError or TooComplexError."""
        # An editor can send half of a surrogate pair. One "?" takes its place, so offsets hold.
        data = source.encode(errors="replace")
        self.check_size(len(data))
        options = replace(self.at(path)._read_options, is_test=is_test(self._name_of(path)))
        return formats.read(data.decode(), format, options)

    def review(self, findings: Iterable[Finding], prose: Prose, path: Path | None) -> list[Finding]:
        """The findings that this project wants to hear of, at the severity that it wants."""
        settings, name = self.at(path).settings, self._name_of(path)
        return [
            finding if severity is finding.severity else replace(finding, severity=severity)
            for finding in findings
            if (severity := severity_of(finding, settings, prose.is_source_code))
            and not (self._cited and bibliography.is_cited(finding.unknown_word, self._cited))
            and not (self.ignored and ignored.holds(self.ignored, finding, prose, name))
        ]

    def split_by_baseline(
        self, findings: Sequence[Finding], prose: Prose, path: Path | None
    ) -> tuple[list[Finding], list[Finding]]:
        """The new findings, and the old."""
        return self.baseline.split(findings, prose, self._name_of(path))

    def baseline_entries(
        self, findings: Iterable[Finding], prose: Prose, path: Path | None
    ) -> list[Entry]:
        return [baseline.entry(finding, prose) for finding in findings if self._name_of(path)]

    def ignore_entry(self, finding: Finding, prose: Prose, path: Path | None) -> str:
        return ignored.entry(finding, prose, self._name_of(path))

    def scope_of(self, path: Path | None) -> Scope:
        return "project" if self._name_of(path) else "user"

    def word_list(self, scope: Scope) -> Path:
        return own_lists.path_of(WORDS_FILE, scope, self.root)

    def scopes_with_word(self, word: str) -> list[Scope]:
        """Those of our own lists that hold the word, in any case."""
        return [scope for scope, words in self._own_words.items() if words.holds(word)]

    def add_word(self, word: str, scope: Scope) -> bool:
        """Whether it was new. Raises ValueError, for the writer. Load the project again after."""
        return bool(self.add_words([word], scope))

    def add_words(self, words: Iterable[str], scope: Scope) -> int:
        return own_lists.add(self.word_list(scope), list(map(_as_listed, words)), scope)

    def remove_word(self, word: str, scope: Scope) -> None:
        own_lists.remove(self.word_list(scope), partial(word_lists.without, word), scope)

    def add_ignored(self, entry: str, scope: Scope) -> bool:
        if len(entry.splitlines()) != 1:
            raise ValueError("An ignored finding takes one line.")
        path = own_lists.path_of(IGNORED_FILE, scope, self.root)
        return bool(own_lists.add(path, [entry], scope))

    def remove_ignored(self, entry: str, scope: Scope) -> None:
        path = own_lists.path_of(IGNORED_FILE, scope, self.root)
        own_lists.remove(path, partial(ignored.without, entry), scope)

    def _name_of(self, path: Path | None) -> str:
        """The absolute path as the project's files write it; empty if it is outside."""
        if self.root and path and path.is_relative_to(self.root):
            return "/".join(path.parts[len(self.root.parts) :])
        return ""

    @cached_property
    def _views(self) -> dict[tuple[bool, ...], "Project"]:
        return {self._in_force: self}

    @cached_property
    def _read_options(self) -> ReadOptions:
        settings = self.settings
        expressions = settings.ignore_patterns
        return ReadOptions(
            latex_macros=frozenset(macro.lstrip("\\") for macro in settings.latex_macros),
            latex_environments=frozenset(settings.latex_environments),
            strings=settings.strings,
            identifiers=settings.identifiers,
            ignore=partial(matches, expressions) if expressions else None,
        )


def _as_listed(word: str) -> str:
    if not re.fullmatch(r"[^\s!#,][^\s,]*", word) or not word.isprintable():
        raise ValueError("Only a single word can be added to a list.")
    return word.replace("’", "'")
