"""TeX's ways to write letters outside ASCII, shared by LaTeX and BibTeX."""

import re
import unicodedata

_MARKS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328", "b": "\u0331",
}  # fmt: skip
_LETTERS = {
    "ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å", "o": "ø",
    "O": "Ø", "l": "ł", "L": "Ł", "i": "ı", "j": "ȷ",
}  # fmt: skip

_BASE = r"(?:[a-zA-Z]|\\[ij](?![a-zA-Z])(?:\{\}| )?)"
ACCENTED = re.compile(
    rf"\\(?P<mark>[`'^\"~=.]|[uvHrcdbk](?![a-zA-Z])) ?(?P<base>\{{{_BASE}\}}|{_BASE})"
    rf"|\\(?P<letter>{'|'.join(_LETTERS)})(?![a-zA-Z])(?:\{{\}}| )?"
)


def accented_letter(match: re.Match[str]) -> str:
    if match["letter"]:
        return _LETTERS[match["letter"]]
    accented = match["base"].strip("{}\\ ") + _MARKS[match["mark"]]
    return unicodedata.normalize("NFC", accented)[0]  # The bare letter, if Unicode has no other.


def spell_accents(text: str) -> str:
    return ACCENTED.sub(accented_letter, text)
