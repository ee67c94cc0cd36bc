"""The one schema of settings, whether they come from a file, an editor or the command line."""

import json
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Self, get_args, get_origin

from meant.check.finding import Kind, Severity
from meant.check.preferences import Dialect, Sensitivity


def _about(description: str) -> dict[str, str]:
    return {"description": description}


@dataclass(frozen=True, slots=True)
class Settings:
    dialect: Dialect = field(
        default="any", metadata=_about("The spelling to hold to. `any` accepts all of them.")
    )
    sensitivity: Sensitivity = field(
        default="normal",
        metadata=_about("`high` finds more errors and raises more false alarms; `low`, fewer."),
    )
    unknown_words: Literal["hint", "warning", "off"] = field(
        default="hint", metadata=_about("How to mark an unknown word that has no convincing fix.")
    )
    kinds: Mapping[Kind, bool] = field(
        # An editor's form unticks each kind that the default leaves out.
        default_factory=lambda: dict.fromkeys(Kind, True),
        metadata=_about("Kinds of finding to turn off, or on again."),
    )
    severities: Mapping[Kind, Severity] = field(
        default_factory=dict,
        metadata=_about("A fixed severity for a kind of finding, whatever its score."),
    )
    max_severity: Severity = field(
        default=Severity.ERROR, metadata=_about("The highest severity of any finding.")
    )
    max_severity_in_code: Severity = field(
        default=Severity.INFORMATION,
        metadata=_about("The highest severity in source files."),
    )
    strings: bool = field(
        default=True, metadata=_about("Check strings in source code that are sentences for people.")
    )
    identifiers: bool = field(
        default=True, metadata=_about("Mark a plain misspelling in a name that a file defines.")
    )
    ignore_patterns: tuple[str, ...] = field(
        default=(),
        metadata=_about("Regular expressions for text that is no prose, such as ticket numbers."),
    )
    exclude: tuple[str, ...] = field(
        default=(), metadata=_about("Paths not to check, written as in `.gitignore`.")
    )
    word_lists: tuple[Path, ...] = field(
        default=(), metadata=_about("More word lists to read: plain, Vim, Hunspell or Aspell.")
    )
    latex_macros: tuple[str, ...] = field(
        default=(), metadata=_about("LaTeX macros whose arguments hold no prose.")
    )
    latex_environments: tuple[str, ...] = field(
        default=(), metadata=_about("LaTeX environments that hold no prose.")
    )
    completion: bool = field(
        default=True, metadata=_about("Offer a list of words when the editor asks for one.")
    )
    completion_in_code: bool = field(
        default=False, metadata=_about("Suggest words in the comments of source files too.")
    )
    inline_completion: bool = field(
        default=True,
        metadata=_about(
            "Show the rest of a word, or the next words, as ghost text when they are likely."
        ),
    )
    model: Path | None = field(
        default=None,
        metadata=_about("The folder of a model from `meant model build`, to blend with ours."),
    )
    deep: Literal["auto", "on", "off"] = field(
        default="auto",
        metadata=_about(
            "Deep reading by a neural model: `auto` does without it where it cannot run, "
            "and `on` makes that an error."
        ),
    )
    cache: bool = field(
        default=True, metadata=_about("Keep the models' answers and the project's words on disk.")
    )
    max_file_mb: int = field(
        default=10, metadata=_about("Documents of more megabytes than this are not checked.")
    )

    def updated(self, changes: Mapping[str, Any]) -> Self:
        """Lists and tables add to what is there."""
        combined = {name: _combined(getattr(self, name), new) for name, new in changes.items()}
        return replace(self, **combined)


def setting_named(key: str) -> "Field[Any] | None":
    return _FIELDS.get(fold_name(key))


def is_setting(key: str) -> bool:
    return setting_named(key) is not None


def fold_name(name: str) -> str:
    """`unknown-words`, `unknown_words` and `unknownWords` are one name."""
    return name.strip().lower().replace("-", "").replace("_", "")


def json_schema() -> dict[str, Any]:
    """The settings under the names that editors use, such as `unknownWords`."""
    defaults = Settings()
    properties = {
        _camel_case(setting): {
            **_schema(setting.type),
            "default": json.loads(json.dumps(getattr(defaults, setting.name))),
            "description": setting.metadata["description"],
        }
        for setting in fields(Settings)
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _combined(old: Any, new: Any) -> Any:
    if isinstance(new, tuple):
        return old + new
    return old | new if isinstance(new, dict) else new


@cache
def choices_of(kind: Any) -> tuple[Any, ...]:
    if get_origin(kind) is Literal:
        return get_args(kind)
    return tuple(kind) if issubclass(kind, StrEnum) else ()


def _schema(kind: Any) -> dict[str, Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType and NoneType in arguments:
        return {"type": ["string", "null"]}
    if origin is tuple:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is Mapping:
        properties = {str(key): _schema(arguments[1]) for key in arguments[0]}
        return {"type": "object", "properties": properties, "additionalProperties": False}
    if choices := choices_of(kind):
        return {"type": "string", "enum": list(map(str, choices))}
    if kind is int:
        return {"type": "integer", "minimum": 1}
    return {"type": "boolean" if kind is bool else "string"}


def _camel_case(setting: Field[Any]) -> str:
    first, *others = setting.name.split("_")
    return first + "".join(map(str.title, others))


_FIELDS = {fold_name(setting.name): setting for setting in fields(Settings)}
