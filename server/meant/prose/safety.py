"""Which changes to a source leave its markup meaning what it did, in any format."""

import re
from collections.abc import Iterable

from meant.prose.mask import COMMENT, MARKUP, OPAQUE, TAIL

# No format gives these a meaning in the middle of a line.
_HARMLESS = re.compile(r"&#39;|\\+'|[^\W_]|[\s'’,.-]")
_PAINT = re.compile(f"[{OPAQUE}{MARKUP}{COMMENT}{TAIL}]")
_WORD = re.compile(r"[^\W_]+")
_PLAIN_SEQUEL = re.compile(
    r" [^\W\d_]++(?![.)][ \t]+\S)|[.,;:!?]?(?:\s*+\Z|[ \t]*+[\r\n])|[.,;!?] "
)
_LINE_END = re.compile(r"[\r\n]")


def keeps_markup(source: str, start: int, end: int, mask: str, new: str) -> bool:
    """Whether `new` can replace `source[start:end]`, whose mask is `mask`."""
    old = source[start:end]
    if not set(_HARMLESS.sub("", new)) <= set(old):
        return False
    if len(_WORD.findall(old)) <= len(_WORD.findall(new)) and old.count(" ") == new.count(" "):
        return True
    # Words go, or move. That could empty an emphasis, or bring a dash to the start of a line.
    if _PAINT.search(mask):
        return False
    if not _WORD.search(new) and not source[max(start - 2, 0) : start].strip(" ")[-1:].isalpha():
        return False
    return not _LINE_END.search(old) or _PLAIN_SEQUEL.match(source, end) is not None


def touches_any(phrases: Iterable[str], before: str, changed: str, after: str) -> bool:
    """Whether one of the phrases, in any case, overlaps the middle of the three texts."""
    text = before + changed + after
    patterns = (r"\s+".join(map(re.escape, phrase.split())) for phrase in phrases)
    return any(
        found.start() < len(before) + len(changed) and found.end() > len(before)
        for pattern in patterns
        for found in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)
    )
