"""From bytes to text and back. Nothing is guessed for a file that is valid UTF-8."""

import codecs
import re
import unicodedata
from dataclasses import dataclass

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = "not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark"
_BEYOND_ASCII = re.compile(r"[A-Z]?[^\x00-\x7f\udc80-\udcff]")
# In Windows-1252, an accented letter before these marks is valid UTF-8 by chance, as in “CAFÉ”.
_BY_CHANCE = re.compile(r"(?:[A-Z][Ä-Þ]|[A-Z]?[ßàáã-ï])[‘’“”«»…–—®™\xa0]+")


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """Without the byte order mark; line ends are as they were."""
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """Other text, saved the way that this was."""
        return self.bom + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    """Reads UTF-8, UTF-16 or Windows-1252. Raises ValueError, with the cause, for anything else."""
    bom = next(filter(data.startswith, _MARKS), b"")
    body, encoding = data[len(bom) :], _MARKS.get(bom, "utf-8")
    if encoding == "utf-8" and b"\0" in body:
        raise ValueError(_NOT_TEXT)
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise ValueError("UTF-16 that is damaged or cut short") from None
        if bom or _holds_utf_8(body):
            line, byte = len(body[: error.start + 1].splitlines()), body[error.start]
            raise ValueError(f"UTF-8 with a stray byte (0x{byte:02X}) on line {line}") from None
        text, encoding = body.decode("cp1252", "replace"), "cp1252"
    if "\0" in text or (encoding == "cp1252" and "\ufffd" in text):
        raise ValueError(_NOT_TEXT)
    return Decoded(text, encoding, bom)


def plain(text: str) -> str:
    """The same however its accents and apostrophes were typed."""
    return unicodedata.normalize("NFC", text).replace("’", "'")


def _holds_utf_8(data: bytes) -> bool:
    characters = set(_BEYOND_ASCII.findall(data.decode(errors="surrogateescape")))
    misread = (character.encode().decode("cp1252", "replace") for character in characters)
    return not all(map(_BY_CHANCE.fullmatch, misread))
