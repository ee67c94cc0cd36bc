"""Choosing, fetching and loading the models for a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

from meant.cli.terminal import CommandError, byte_progress, tell
from meant.project import deep_folder, load_checker
from meant.prose import Passage
from meant.settings import Settings
from meant_lm.deep import store
from meant_lm.model import ModelError


class Depth(Enum):
    SHALLOW = auto()
    DEEP_IF_IT_WORKS = auto()
    DEEP = auto()


def choose_depth(settings: Settings, flag: str | None) -> Depth:
    """`--deep on` is a yes to a download. A setting is not."""
    mode = flag or settings.deep
    if mode == "off":
        return Depth.SHALLOW
    if flag == "on":
        download_deep_model(settings)
    if store.is_installed() and store.is_ready(deep_folder(settings)):
        return Depth.DEEP if mode == "on" else Depth.DEEP_IF_IT_WORKS
    if mode == "on":
        raise CommandError("The settings ask for the deep model. Run `meant model download`.")
    return Depth.SHALLOW


def download_deep_model(settings: Settings) -> Path:
    """Does nothing if the model is there already."""
    folder = deep_folder(settings)
    if not store.is_installed():
        raise CommandError("Deep reading needs more packages: install Meant with its deep extra.")
    if store.is_ready(folder):
        return folder
    tell(f"Downloading the deep model ({store.DOWNLOAD_MB} MB) from huggingface.co.")
    with byte_progress("Downloading", store.DOWNLOAD_MB * 1_000_000) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        try:
            store.download(folder, show)
        except store.DeepError as error:
            raise CommandError(str(error)) from None
    return folder


class Models:
    """A checker, with what there is to say about the models that would not load."""

    def __init__(self, settings: Settings, depth: Depth) -> None:
        self.notes: list[str] = []
        self._depth = depth
        try:
            self.checker = load_checker(settings, self.notes.append)
        except ModelError as error:
            raise CommandError(str(error)) from None
        if depth is not Depth.SHALLOW:
            with self._surviving_deep_errors():
                self.checker.deep = store.load(deep_folder(settings))

    def names(self) -> list[str]:
        checker = self.checker
        in_use = {"built-in": True, "your own": checker.model.is_blended, "deep": checker.deep}
        return [name for name, is_used in in_use.items() if is_used]

    def read_deeply(self, passages: Sequence[Passage]) -> None:
        if self.checker.deep:
            with self._surviving_deep_errors():
                self.checker.read_deeply(passages)

    @contextmanager
    def _surviving_deep_errors(self) -> Iterator[None]:
        try:
            yield
        except store.DeepError as error:
            if self._depth is Depth.DEEP:
                raise CommandError(str(error)) from None
            self.checker.deep = None
            self.notes.append(f"{str(error).rstrip('.')}. Carrying on without deep reading.")
