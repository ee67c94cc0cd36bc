"""Runs the reader."""

from meant_lm.table import ModelError


class ReaderError(ModelError):
    """The reader cannot run. The message says why, to a user."""


class Reader:
    @classmethod
    def load(cls, threads: int = 1) -> "Reader":
        raise ReaderError("Deep reading is not installed.")
