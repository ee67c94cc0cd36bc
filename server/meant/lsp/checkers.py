"""The loaded models. Projects that use the same ones share a checker, and all share the reader."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from meant.check.checker import Checker
from meant.project import Settings, load_checker, load_reader
from meant.project.files import Stamp, stamp
from meant_lm import own
from meant_lm.reader.reader import Reader, ReaderError

log = logging.getLogger(__name__)


class _Key(NamedTuple):
    own_model: Path | None
    built: Stamp
    is_cached: bool
    is_deep: bool

    @classmethod
    def of(cls, settings: Settings) -> "_Key":
        return cls(settings.model, _built(settings.model), settings.cache, settings.deep != "off")


class Checkers:
    def __init__(
        self, warn: Callable[[str], None], notify: Callable[[str, dict[str, Any]], None]
    ) -> None:
        self._warn, self._notify = warn, notify
        self._loaded: dict[_Key, Checker] = {}
        self._reader: Reader | None = None
        self._has_no_reader = False
        self._lock = asyncio.Lock()
        self._told: object = None

    async def of(self, settings: Settings) -> Checker:
        key = _Key.of(settings)
        async with self._lock:
            if key not in self._loaded:
                problems: list[str] = []
                try:
                    self._loaded[key] = await asyncio.to_thread(self._load, settings, problems)
                except Exception as error:
                    problems.append(f"Nothing can be checked: {error}")
                    raise
                finally:
                    for problem in problems:
                        self._warn(problem)
        checker = self._loaded[key]
        if (status := self.status(checker, settings)) != self._told:
            self._told = status
            self._notify("meant/status", status)
        return checker

    def status(self, checker: Checker, settings: Settings) -> dict[str, Any]:
        runs = {"built-in": True, "own": checker.model.is_blended, "deep": checker.reader}
        deep = "ready" if checker.reader else "off" if settings.deep == "off" else "failed"
        return {"models": [name for name in runs if runs[name]], "deep": deep}

    def are_stale(self) -> bool:
        """Whether a model of the writer's own has been built again."""
        return any(key.built != _built(key.own_model) for key in self._loaded)

    def keep_only(self, wanted: Iterable[Settings]) -> bool:
        """Lets go of stale checkers too, and says if any went."""
        unwanted = self._loaded.keys() - map(_Key.of, wanted)
        for key in unwanted:
            del self._loaded[key]
        if unwanted and not any(key.is_deep for key in self._loaded):
            self._reader = None
        return bool(unwanted)

    def give_up_reading(self, error: Exception) -> None:
        log.error("Deep reading failed.", exc_info=error)
        self._reader, self._has_no_reader = None, True
        for checker in self._loaded.values():
            checker.reader = None
        cause = error if isinstance(error, ReaderError) else "Deep reading failed."
        self._warn(f"{cause} Meant carries on without it.")

    def flush(self) -> None:
        for checker in list(self._loaded.values()):
            checker.cache.flush()

    def _load(self, settings: Settings, problems: list[str]) -> Checker:
        checker = load_checker(settings, problems.append, _log_fault)
        if settings.deep != "off" and not self._has_no_reader:
            try:
                self._reader = self._reader or load_reader(settings, problems.append)
            except ReaderError as error:
                problems.append(f"{error} Meant carries on without it.")
            self._has_no_reader = self._reader is None
            # Before the first check, which then shows nothing that the reader would withdraw.
            checker.reader = self._reader
        return checker


def _built(own_model: Path | None) -> Stamp:
    return stamp(own_model / own.FILE_NAME) if own_model else None


def _log_fault(error: Exception) -> None:
    log.error("A passage could not be checked.", exc_info=error)
