"""What a writer's lists and settings tell the checker."""

from dataclasses import dataclass
from typing import Literal

Dialect = Literal["any", "US", "GB", "CA", "AU"]
Sensitivity = Literal["low", "normal", "high"]


@dataclass(frozen=True, slots=True)
class ProjectWords:
    """What a project's own files say of its words, in lower case. A plain typo is still marked."""

    names: frozenset[str] = frozenset()
    """From its paths, manifests, bibliographies and code."""
    recurring: frozenset[str] = frozenset()
    """Those that several of its files use."""


@dataclass(frozen=True, slots=True)
class Preferences:
    accepted: frozenset[str] = frozenset()
    """As written in the lists. They match in any case, with their plurals and possessives."""
    forbidden: frozenset[str] = frozenset()
    """One with a capital matches only as written, so a ban on "Github" spares "GitHub"."""
    dialect: Dialect = "any"
    sensitivity: Sensitivity = "normal"
    project_words: ProjectWords = ProjectWords()
    replacements: frozenset[tuple[str, str]] = frozenset()
    """A forbidden word as its list writes it, and what the list wants instead."""
    every_unknown_word: bool = False
    """Whether names, and words that recur in the document or the project, get a Hint too."""
