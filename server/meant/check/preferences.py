"""What a writer's lists and settings tell the checker."""

from dataclasses import dataclass
from typing import Literal

Dialect = Literal["any", "US", "GB", "CA", "AU"]
Sensitivity = Literal["low", "normal", "high"]


@dataclass(frozen=True, slots=True)
class Preferences:
    accepted: frozenset[str] = frozenset()
    """As written in the lists. They match in any case, with their plurals and possessives."""
    forbidden: frozenset[str] = frozenset()
    dialect: Dialect = "any"
    sensitivity: Sensitivity = "normal"
