"""Telling the files that nobody wrote by hand."""

import codecs
import re
from pathlib import Path

_HEAD_BYTES = 8000
_MARKUP_COMMENT = re.compile(r"<!--.*?-->|^(?:%|//|\.\.) [^\r\n]*", re.DOTALL | re.MULTILINE)
_NOTICE = re.compile(
    r"@generated\b|<auto-?generated|^(?=.*generated\b)(?=.*\b(do not|don't) (edit|modify)\b)",
    re.DOTALL | re.IGNORECASE,
)


def is_binary(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def says_it_is_generated(source: str, is_source_code: bool) -> bool:
    """Prose may well speak of generated files, so there only a comment counts."""
    top = "\n".join(source[:2000].splitlines()[:8])
    return bool(_NOTICE.search(top if is_source_code else " ".join(_MARKUP_COMMENT.findall(top))))
