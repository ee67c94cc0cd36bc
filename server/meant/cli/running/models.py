"""Loading the models for a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from meant.cli.terminal import CommandError
from meant.project import load_checker
from meant.project.settings import Settings
from meant.prose import Passage
from meant_lm.model import ModelError
from meant_lm.reader.reader import Reader, ReaderError


class Models:
    """A checker, with what there is to say about the models that would not load."""

    def __init__(self, settings: Settings, deep: str | None = None, threads: int = 1) -> None:
        """`deep` overrules the setting."""
        self.notes: list[str] = []
        self._deep = deep or settings.deep
        try:
            self.checker = load_checker(settings, self.notes.append)
        except ModelError as error:
            raise CommandError(str(error)) from None
        if self._deep != "off":
            with self._surviving_the_reader():
                self.checker.reader = Reader.load(threads)

    def names(self) -> list[str]:
        checker = self.checker
        in_use = {"built-in": True, "your own": checker.model.is_blended, "deep": checker.reader}
        return [name for name, is_used in in_use.items() if is_used]

    def read_deeply(self, passages: Sequence[Passage]) -> None:
        if self.checker.reader:
            with self._surviving_the_reader():
                self.checker.read_deeply(passages)

    @contextmanager
    def _surviving_the_reader(self) -> Iterator[None]:
        try:
            yield
        except ReaderError as error:
            if self._deep == "on":
                raise CommandError(str(error)) from None
            self.checker.reader = None
            self.notes.append(f"{str(error).rstrip('.')}. Carrying on without deep reading.")
