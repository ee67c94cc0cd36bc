"""From what someone wrote to values of the settings' types, with a complaint for each slip."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from meant.project.expressions import fault_in_expression
from meant.project.files import is_on_a_network
from meant.project.globs import is_glob
from meant.project.settings import Settings, choices_of, fold_name, setting_named

_SWITCHES = {"true": True, "on": True, "false": False, "off": False}


@dataclass(frozen=True)
class Origin:
    """Where some settings were written."""

    folder: Path
    """Relative paths start here."""
    complain: Callable[[str], None]
    is_project: bool = False
    """A project may be someone else's, so it cannot make us write or connect anywhere."""

    def changes(self, values: Mapping[str, object]) -> dict[str, Any]:
        """The values that can be used, under the names of the fields of Settings."""
        changes = {}
        for key, value in values.items():
            if value is None:
                continue
            if (setting := setting_named(key)) is None:
                self.complain(f"{_shown(key)} is not a setting.{_advice(key)}")
            elif (parsed := self.parse(key, value, setting.type)) is not None:
                changes[setting.name] = parsed
        if self.is_project and changes.get("cache"):
            del changes["cache"]
        return changes

    def parse(self, key: str, value: object, kind: Any) -> Any:
        return _Parser(key, self.folder, self.complain, self.is_project).parse(value, kind)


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
            found = _SWITCHES.get(fold_name(str(value)))
            return self._refuse(value, "true or false") if found is None else found
        if kind is int:
            number = int(str(value)) if str(value).strip().isdecimal() else 0
            return number or self._refuse(value, "a whole number above 0")
        if choices := choices_of(kind):
            word = ("off", "on")[value] if isinstance(value, bool) else fold_name(str(value))
            found = {fold_name(choice): choice for choice in choices}.get(word)
            return found or self._refuse(value, f"one of {', '.join(choices)}")
        if not isinstance(value, str) or "\0" in value:
            return self._refuse(value, "text")
        if kind is not Path:
            return self._parse_text(value)
        if self.is_project and is_on_a_network(value):
            return self._refuse(value, "a path on this computer")
        return _path(value.strip(), self.folder)

    def _parse_text(self, text: str) -> Any:
        name = fold_name(self.key)
        if name == "ignorepatterns":
            fault = fault_in_expression(text)
            return self._refuse(text, "regular expressions", f" ({fault})") if fault else text
        if name in ("exclude", "paths") and not is_glob(text.strip()):
            return self._refuse(text, "patterns as in .gitignore")
        return text.strip()

    def _refuse(self, value: object, expected: str, cause: str = "") -> Any:
        self.complain(f"{self.key} takes {expected}, not {_shown(value)}{cause}.")


def _path(written: str, folder: Path) -> Path:
    home, _, rest = written.replace("\\", "/").partition("/")
    return Path.home() / rest if home == "~" else folder / written.replace("\\", "/")


def _advice(key: str) -> str:
    import difflib

    if fold_name(key) == "deepmodel":
        return " The deep model now comes with Meant, so you can delete it."
    names = [setting.name.replace("_", "-") for setting in fields(Settings)]
    close = difflib.get_close_matches(key.lower(), [*names, "overrides"], n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def _shown(value: object) -> str:
    return json.dumps(value, default=str)
