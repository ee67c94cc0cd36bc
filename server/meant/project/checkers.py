"""From settings to a checker and its reader."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from meant.project.settings import Settings

if TYPE_CHECKING:
    from meant.check.checker import Checker
    from meant_lm.reader.reader import Reader


def load_checker(
    settings: Settings,
    warn: Callable[[str], None],
    on_fault: Callable[[Exception], object] | None = None,
) -> "Checker":
    """A checker without a reader. If the writer's own model is unusable, ours serves alone."""
    # These bring numpy, which a run that checks nothing need not wait for.
    from meant.check.checker import Checker
    from meant_lm.cache import QueryCache, default_folder
    from meant_lm.model import Model, ModelError

    try:
        model = Model.load(settings.model)
    except ModelError as error:
        if settings.model is None:
            raise
        warn(f"{str(error).rstrip('.')}. Using the built-in model alone.")
        model = Model.load()
    cache = QueryCache(default_folder() if settings.cache else None)
    return Checker(model, cache, on_fault=on_fault)


def load_reader(
    settings: Settings, warn: Callable[[str], None], threads: int = 1
) -> "Reader | None":
    """Raises ReaderError only if the settings insist on deep reading."""
    if settings.deep == "off":
        return None
    from meant_lm.reader.reader import Reader, ReaderError

    try:
        return Reader.load(threads)
    except ReaderError as error:
        if settings.deep == "on":
            raise
        warn(f"{str(error).rstrip('.')}. Carrying on without deep reading.")
        return None
