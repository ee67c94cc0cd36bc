"""Loading the models for a command, and running the reader."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from meant.cli.terminal import CommandError
from meant.project import Settings, load_checker, load_reader
from meant.prose import Passage
from meant_lm.model import ModelError
from meant_lm.reader.reader import ReaderError

_MOST_IN_A_STEP = 200_000
_LEAST_FOR_A_THREAD = 2_000
"""Both in characters."""


class Models:
    """A checker, with what there is to say about whatever would not load or run."""

    def __init__(self, settings: Settings, deep: str | None = None) -> None:
        """`deep` overrules the setting."""
        self.notes: list[str] = []
        self.faults: list[str] = []
        self._settings = replace(settings, deep=deep) if deep else settings  # type: ignore[arg-type]
        try:
            self.checker = load_checker(settings, self.notes.append, self._note_fault)
            self.checker.reader = load_reader(self._settings, self.notes.append)
        except ModelError as error:
            raise CommandError(str(error)) from None

    def names(self) -> list[str]:
        checker = self.checker
        in_use = {"built-in": True, "your own": checker.model.is_blended, "deep": checker.reader}
        return [name for name, is_used in in_use.items() if is_used]

    def read(
        self,
        passages: Sequence[Passage],
        threads: int = 1,
        advance: Callable[[float], object] = lambda share: None,
    ) -> None:
        """Has the reader read them, if there is one. `advance` is told of each share done."""
        size = sum(len(passage.text) for passage in passages)
        threads = min(threads, ceil(size / _LEAST_FOR_A_THREAD))
        count = threads and threads * ceil(size / (threads * _MOST_IN_A_STEP))
        steps = [passages[first::count] for first in range(count)]
        if threads > 1:
            from concurrent.futures import ThreadPoolExecutor

            # While one thread is in the reader, which frees the GIL, another gathers evidence.
            with ThreadPoolExecutor(threads) as pool:
                for _ in pool.map(self._read_step, steps):
                    advance(1 / count)
        else:
            for step in steps:
                self._read_step(step)
                advance(1 / count)

    def _read_step(self, passages: Sequence[Passage]) -> None:
        try:
            self.checker.read_deeply(passages)
        except ReaderError as error:
            if self._settings.deep == "on":
                raise CommandError(str(error)) from None
            self.checker.reader = None
            self.notes.append(f"{str(error).rstrip('.')}. Carrying on without deep reading.")

    def _note_fault(self, error: Exception) -> None:
        self.faults.append(f"A passage could not be checked: {fault_in_meant(error)}")


def fault_in_meant(error: Exception) -> str:
    """The error's own message may quote the text, which belongs in no log."""
    return f"a fault in Meant ({type(error).__name__})"
