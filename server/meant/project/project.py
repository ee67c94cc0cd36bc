"""One project's settings, words and ignored findings, as they were when it was loaded."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Literal, Self

from meant import prose as formats
from meant.check.finding import Finding, Kind, Severity
from meant.check.preferences import Preferences
from meant.project import bibliography, files, ignored, other_tools, word_lists
from meant.project.files import Sources, parse_toml, table
from meant.project.root import IGNORED_FILE, SETTINGS_FILE, WORDS_FILE
from meant.project.settings import Settings
from meant.project.word_lists import Words
from meant.prose import Format, Prose, ReadOptions

Scope = Literal["project", "user"]

_USER_FILES = {WORDS_FILE: "words.txt", IGNORED_FILE: "ignored.txt"}
_MILDEST_FIRST = (Severity.HINT, Severity.INFORMATION, Severity.WARNING, Severity.ERROR)
_POSSESSIVE = re.compile(r"['’]s?$")


class TooLargeError(ValueError):
    pass


@dataclass(frozen=True)
class Project:
    root: Path | None
    """None for a document that is in no folder: only the user's own files apply."""
    settings: Settings
    preferences: Preferences
    names: frozenset[str]
    """From `.bib` files. They match only as written, so that "Teh" does not excuse "teh"."""
    ignored: frozenset[str]
    problems: tuple[str, ...]
    """What is wrong with its files, ready to show."""
    _sources: Sources = field(compare=False, repr=False)

    @classmethod
    def load(
        cls,
        root: Path | None,
        editor: Mapping[str, object] | None = None,
        flags: Mapping[str, object] | None = None,
    ) -> Self:
        """Never fails: what cannot be used is left out, and named in `problems`."""
        sources = Sources()
        settings = _load_settings(root, editor or {}, flags or {}, sources)
        words = _load_words(root, settings, sources)
        return cls(
            root,
            settings,
            Preferences(words.accepted, words.forbidden, settings.dialect, settings.sensitivity),
            bibliography.names(root, sources) if root else frozenset(),
            frozenset().union(
                *(sources.parse(path, ignored.parse) or () for path in _own(IGNORED_FILE, root))
            ),
            tuple(dict.fromkeys(sources.problems)),
            sources,
        )

    def is_stale(self) -> bool:
        """Whether a file that it was loaded from has changed, appeared or gone."""
        return self._sources.have_changed()

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        if path.name in _USER_FILES:
            return True
        name = self._name_of(path) if self.settings.exclude else ""
        return bool(name) and self._is_excluded(f"{name}/" if is_folder else name)

    def check_size(self, size: int) -> None:
        """Raises TooLargeError if a document of this many bytes is past the limit."""
        limit = self.settings.max_file_mb
        if size > limit * 1_000_000:
            raise TooLargeError(f"larger than {limit} MB (the max-file-mb setting)")

    def read(self, source: str, format: Format) -> Prose:
        """Raises TooLargeError or TooComplexError."""
        # An editor can send half of a surrogate pair. One "?" takes its place, so offsets hold.
        data = source.encode(errors="replace")
        self.check_size(len(data))
        options = ReadOptions(
            frozenset(macro.lstrip("\\") for macro in self.settings.latex_macros),
            frozenset(self.settings.latex_environments),
        )
        return formats.read(data.decode(), format, options)

    def review(self, findings: Iterable[Finding], prose: Prose, path: Path | None) -> list[Finding]:
        """The findings that this project wants to hear of, at the severity that it wants."""
        return [
            finding if severity is finding.severity else replace(finding, severity=severity)
            for finding in findings
            if (severity := self._severity(finding, prose.is_source_code))
            and not (self.names and self._is_cited_name(finding))
            and not (self.ignored and self.ignore_entry(finding, prose, path) in self.ignored)
        ]

    def ignore_entry(self, finding: Finding, prose: Prose, path: Path | None) -> str:
        return ignored.entry(finding, prose, self._name_of(path))

    def scope_of(self, path: Path | None) -> Scope:
        return "project" if self._name_of(path) else "user"

    def word_list(self, scope: Scope) -> Path:
        return self._own_file(WORDS_FILE, scope)

    def add_word(self, word: str, scope: Scope) -> None:
        """Raises ValueError, with a message for the writer. Load the project again afterwards."""
        if not re.fullmatch(r"[^\s!#,][^\s,]*", word) or not word.isprintable():
            raise ValueError("Only a single word can be added to a list.")
        self._append(WORDS_FILE, scope, word.replace("’", "'"))

    def add_ignored(self, entry: str, scope: Scope) -> None:
        if len(entry.splitlines()) != 1:
            raise ValueError("An ignored finding takes one line.")
        self._append(IGNORED_FILE, scope, entry)

    def _append(self, name: str, scope: Scope, line: str) -> None:
        path = self._own_file(name, scope)
        try:
            # Whoever wrote the project chose where its links lead.
            if scope == "project" and path.is_symlink():
                raise ValueError("it is a link, and a project's links are not written through")
            files.append_line(path, line)
        except (OSError, ValueError) as error:
            raise ValueError(f"Nothing was added to {path}: {files.reason(error)}.") from None

    def _own_file(self, name: str, scope: Scope) -> Path:
        if scope == "user":
            return files.user_folder() / _USER_FILES[name]
        if self.root is None:
            raise ValueError("This document is in no project. Save it, or open a folder.")
        return self.root / name

    def _severity(self, finding: Finding, is_source_code: bool) -> Severity | None:
        settings, severity = self.settings, finding.severity
        if not settings.kinds.get(finding.kind, True):
            return None
        if finding.kind is Kind.UNKNOWN_WORD:
            if settings.unknown_words == "off":
                return None
            severity = Severity(settings.unknown_words)
        limits = [settings.severities.get(finding.kind, severity), settings.max_severity]
        if is_source_code:
            limits.append(settings.max_severity_in_code)
        return min(limits, key=_MILDEST_FIRST.index)

    def _is_cited_name(self, finding: Finding) -> bool:
        word = finding.unknown_word
        return word is not None and _POSSESSIVE.sub("", word) in self.names

    def _name_of(self, path: Path | None) -> str:
        """The absolute path as the project's files write it; empty if it is outside."""
        if self.root and path and path != self.root and path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        return ""

    @cached_property
    def _is_excluded(self) -> Callable[[str], bool]:
        return _matcher(self.settings.exclude)


def _matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    lines = (pattern.replace("\\", "/").removeprefix("./") for pattern in patterns)
    return GitIgnoreSpec.from_lines(lines).match_file


def _load_settings(
    root: Path | None, editor: Mapping[str, object], flags: Mapping[str, object], sources: Sources
) -> Settings:
    """Files overrule the editor, so that it agrees with the command line."""
    settings = Settings()

    def lay_over(
        values: Mapping[str, object] | None, origin: object, folder: Path, is_project: bool = False
    ) -> None:
        def complain(problem: str) -> None:
            sources.problems.append(f"{origin}: {problem}")

        nonlocal settings
        settings = settings.updated(values or {}, folder, complain, is_project=is_project)
        for pattern in settings.exclude:
            try:
                _matcher([pattern])
            except (ValueError, re.error):
                complain(f'exclude takes patterns as in .gitignore, not "{pattern}".')
                others = tuple(other for other in settings.exclude if other != pattern)
                settings = replace(settings, exclude=others)

    lay_over(editor, "Editor settings", root or Path.home())
    own = files.user_folder() / SETTINGS_FILE
    lay_over(sources.parse(own, _parse_settings), own, own.parent)
    if root and root != own.parent:
        pyproject, ours = root / "pyproject.toml", root / SETTINGS_FILE
        lay_over(
            table(sources.parse(pyproject, parse_toml), "tool", "meant"), pyproject, root, True
        )
        lay_over(sources.parse(ours, _parse_settings), ours, root, True)
    lay_over(flags, "Command line", Path())
    return settings


def _parse_settings(text: str) -> Mapping[str, object]:
    """What was pasted may keep the heading of `pyproject.toml`, or a web page's spaces."""
    data = parse_toml(text.replace("\N{NO-BREAK SPACE}", " "))
    return table(data, "tool", "meant") or table(data, "meant") or data


def _load_words(root: Path | None, settings: Settings, sources: Sources) -> Words:
    borrowed = [
        *other_tools.of_user(sources),
        *(other_tools.in_project(root, sources) if root else ()),
        *(sources.parse(p, word_lists.parser_for(p), needed=True) for p in settings.word_lists),
    ]
    own = [sources.parse(path, word_lists.parse_plain) for path in _own(WORDS_FILE, root)]
    theirs, ours = (reduce(or_, filter(None, lists), Words()) for lists in (borrowed, own))
    # A word that was added here always wins. Among other tools' lists, a ban does.
    strongest_first = (
        Words(accepted=ours.accepted),
        Words(forbidden=ours.forbidden | theirs.forbidden),
        Words(accepted=theirs.accepted),
    )
    return reduce(Words.over, strongest_first)


def _own(name: str, root: Path | None) -> list[Path]:
    return [files.user_folder() / _USER_FILES[name], *([root / name] if root else [])]
