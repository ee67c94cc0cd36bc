"""From settings to a checker."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from meant.project.settings import Settings

if TYPE_CHECKING:
    from meant.check.checker import Checker


def load_checker(settings: Settings, warn: Callable[[str], None]) -> "Checker":
    """A checker without deep reading. If the writer's own model is unusable, ours serves alone."""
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
    return Checker(model, QueryCache(default_folder() if settings.cache else None))


def deep_folder(settings: Settings) -> Path:
    from meant_lm.deep import store

    return settings.deep_model or store.default_folder()
