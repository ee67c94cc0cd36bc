"""The files of a converted model."""

import zlib
from pathlib import Path

CONVERTED = "int8"
"""Their folder, inside the model's. It appears in one step, whole."""
HEAD = "head.table"
"""The output layer, and the checksums of the other files."""
ENCODER_FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")


class DeepError(Exception):
    """The deep model cannot be fetched or used. The message says why, to a user."""


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
