"""An input with its bytes and its prose."""

from dataclasses import dataclass
from typing import Self

from meant.cli.inputs.generated import is_binary, says_it_is_generated
from meant.cli.inputs.search import Input
from meant.project import Decoded, Project, TooLargeError, decode
from meant.prose import Prose

UNREADABLE = (OSError, ValueError)


class SkippedError(Exception):
    """Nobody wrote this file by hand."""

    def __init__(self, why: str, *, is_surprise: bool = False) -> None:
        super().__init__(why)
        self.is_surprise = is_surprise


@dataclass(frozen=True)
class Opened:
    input: Input
    data: bytes
    decoded: Decoded
    prose: Prose

    @classmethod
    def read(cls, input: Input, project: Project) -> Self:
        """Raises SkippedError, or one of UNREADABLE."""
        if input.path and not input.is_named and is_binary(input.path):
            # Many a binary format shares its suffix with a programming language.
            why = "it is binary, or UTF-16 with no byte order mark"
            raise SkippedError(why, is_surprise=not input.format.is_source_code)
        try:
            project.check_size(input.size)
        except TooLargeError:
            if input.format.name == "json" and not input.is_named:
                raise SkippedError("it is data") from None
            raise
        return cls.of(input, input.path.read_bytes() if input.path else input.piped, project)

    @classmethod
    def of(cls, input: Input, data: bytes, project: Project) -> Self:
        decoded = decode(data)
        if input.path and says_it_is_generated(decoded.text, input.format.is_source_code):
            raise SkippedError("it is generated")
        return cls(input, data, decoded, project.read(decoded.text, input.format, input.path))
