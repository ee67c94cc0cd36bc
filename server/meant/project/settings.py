"""The one schema of settings, whether they come from a file, an editor or the command line."""

import difflib
import json
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Self, get_args, get_origin

from meant.check.finding import Kind, Severity
from meant.check.preferences import Dialect, Sensitivity


def _about(description: str, project_may_set: tuple[object, ...] | None = None) -> dict[str, Any]:
    """`project_may_set` lists the only values that a project's own file may choose."""
    return {"description": description, "project_may_set": project_may_set}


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
        default_factory=dict, metadata=_about("Kinds of finding to turn off, or on again.")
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
        metadata=_about("The highest severity in the comments of source files."),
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
    completion: bool = field(default=True, metadata=_about("Suggest words while you type prose."))
    completion_in_code: bool = field(
        default=False, metadata=_about("Suggest words in the comments of source files too.")
    )
    inline_completion: bool = field(
        default=False, metadata=_about("Show the next few words as ghost text when they are sure.")
    )
    model: Path | None = field(
        default=None,
        metadata=_about("The folder of a model from `meant model build`, to blend with ours."),
    )
    deep: Literal["auto", "on", "off"] = field(
        default="auto",
        metadata=_about(
            "Deep reading by a neural model: `auto` uses the model if it is there, "
            "and `on` asks for it if it is not.",
            project_may_set=("auto", "off"),
        ),
    )
    deep_model: Path | None = field(
        default=None,
        metadata=_about(
            "A folder that holds the deep model, in place of the download.", project_may_set=()
        ),
    )
    cache: bool = field(
        default=True,
        metadata=_about("Keep the models' answers on disk.", project_may_set=(False,)),
    )
    max_file_mb: int = field(
        default=10, metadata=_about("Documents of more megabytes than this are not checked.")
    )

    def updated(
        self,
        values: Mapping[str, object],
        folder: Path,
        complain: Callable[[str], None],
        *,
        is_project: bool = False,
    ) -> Self:
        """Lays `values` over these settings, leaving out each wrong one with a complaint.

        Lists and tables add to what is there. Paths are relative to `folder`.
        """
        changes: dict[str, Any] = {}
        for key, value in values.items():
            if value is None:
                continue
            setting = _FIELDS.get(_fold(key))
            if setting is None:
                complain(f"{_shown(key)} is not a setting.{_guess(key)}")
                continue
            parser = _Parser(key, folder, complain, is_project)
            parsed = parser.parse(value, setting.type)
            allowed = setting.metadata["project_may_set"] if is_project else None
            if parsed is None:
                continue
            if allowed is None or parsed in allowed:
                changes[setting.name] = _combined(getattr(self, setting.name), parsed)
            elif parsed != setting.default:
                complain(f"{key} = {_shown(value)} belongs in your own settings, not a project's.")
        return replace(self, **changes)


def is_setting(key: str) -> bool:
    return _fold(key) in _FIELDS


def is_on_a_network(path: str) -> bool:
    """Windows connects to the host, and signs in, to open such a path."""
    return path.strip().replace("\\", "/").startswith("//")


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


@dataclass(frozen=True)
class _Parser:
    key: str
    folder: Path
    complain: Callable[[str], None]
    is_project: bool

    def parse(self, value: object, kind: Any) -> Any:
        """The value as a `kind`, less any wrong parts; None if there is nothing of it to use."""
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is UnionType:
            return None if value == "" else self.parse(value, arguments[0])
        if origin is tuple:
            items = value if isinstance(value, list) else [value]
            parsed = (self.parse(item, arguments[0]) for item in items)
            return tuple(item for item in parsed if item is not None)
        if origin is Mapping:
            if not isinstance(value, dict):
                return self._refuse(value, "a table")
            pairs = (
                (self.parse(name, arguments[0]), self.parse(item, arguments[1]))
                for name, item in value.items()
            )
            return dict(pair for pair in pairs if None not in pair)
        return self._parse_single(value, kind)

    def _parse_single(self, value: object, kind: Any) -> Any:
        if kind is bool:
            found = _SWITCHES.get(_fold(str(value)))
            return self._refuse(value, "true or false") if found is None else found
        if kind is int:
            number = int(str(value)) if str(value).strip().isdecimal() else 0
            return number or self._refuse(value, "a whole number above 0")
        if choices := _choices(kind):
            word = ("off", "on")[value] if isinstance(value, bool) else _fold(str(value))
            found = {_fold(choice): choice for choice in choices}.get(word)
            return found or self._refuse(value, f"one of {', '.join(choices)}")
        if not isinstance(value, str) or "\0" in value:
            return self._refuse(value, "text")
        if kind is not Path:
            return value.strip()
        if self.is_project and is_on_a_network(value):
            return self._refuse(value, "a path on this computer")
        return _path(value.strip(), self.folder)

    def _refuse(self, value: object, expected: str) -> Any:
        self.complain(f"{self.key} takes {expected}, not {_shown(value)}.")


def _path(written: str, folder: Path) -> Path:
    home, _, rest = written.replace("\\", "/").partition("/")
    return Path.home() / rest if home == "~" else folder / written.replace("\\", "/")


def _combined(old: Any, new: Any) -> Any:
    if isinstance(new, tuple):
        return old + new
    return old | new if isinstance(new, dict) else new


@cache
def _choices(kind: Any) -> tuple[Any, ...]:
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
    if choices := _choices(kind):
        return {"type": "string", "enum": list(map(str, choices))}
    if kind is int:
        return {"type": "integer", "minimum": 1}
    return {"type": "boolean" if kind is bool else "string"}


def _camel_case(setting: Field[Any]) -> str:
    first, *others = setting.name.split("_")
    return first + "".join(map(str.title, others))


def _fold(name: str) -> str:
    """`unknown-words`, `unknown_words` and `unknownWords` are one name."""
    return name.strip().lower().replace("-", "").replace("_", "")


def _guess(key: str) -> str:
    names = [setting.name.replace("_", "-") for setting in fields(Settings)]
    close = difflib.get_close_matches(key.lower(), names, n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def _shown(value: object) -> str:
    return json.dumps(value, default=str)


_FIELDS = {_fold(setting.name): setting for setting in fields(Settings)}
_SWITCHES = {"true": True, "on": True, "false": False, "off": False}
