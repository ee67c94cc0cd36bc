"""Directives in comments: `meant: off` and the rest, and cSpell's equivalents."""

import re
from collections.abc import Iterable

from meant.prose.mask import COMMENT, merged

# After a word, "meant:" and "spell:" are English: "that is what I meant: words matter".
DIRECTIVE = (
    r"(?i:(?<![\w`'\"])(?:(?<!\w )meant:[ \t]*(?:off|on|ignore-line|ignore-next-line|words)"
    r"|(?:cspell|(?<!\w )spell|spell-?checker)::?[ \t]*"
    r"(?:disable(?:-line|-next-line|-next)?|enable|ignore(?:-?words?)?|words?)"
    r"|LocalWords:)(?!\w|-\w))"
)
_DIRECTIVE = re.compile(DIRECTIVE)
# Any other verb accepts the words after it.
_VERBS = {
    "off": "off",
    "on": "on",
    "ignore-line": "ignore-line",
    "ignore-next-line": "ignore-next-line",
    "disable": "off",
    "enable": "on",
    "disable-line": "ignore-line",
    "disable-next": "ignore-next-line",
    "disable-next-line": "ignore-next-line",
}
_COMMENTS = re.compile(f"{COMMENT}{COMMENT}*")  # A literal start is much faster to search for.
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_NEXT_LINE = re.compile(r"\s*.*")


def apply_directives(
    text: str, directives: Iterable[tuple[str, int, str]]
) -> tuple[frozenset[str], tuple[tuple[int, int], ...]]:
    """The words that directives accept, and the ranges that they silence."""
    words: set[str] = set()
    silenced: list[tuple[int, int]] = []
    off_since: int | None = None
    line_start = line_end = next_line_end = -1
    for verb, start, arguments in directives:
        if start > line_end:
            line_start = text.rfind("\n", 0, start) + 1
            line_end = _end_of_line(text, start)
            next_line_end = _end_of_next_line(text, line_end)
        if verb == "words":
            words.update(_WORD.findall(arguments))
        elif verb == "ignore-line":
            silenced.append((line_start, line_end))
        elif verb == "ignore-next-line":
            silenced.append((line_end, next_line_end))
        elif verb == "off" and off_since is None:
            off_since = start
        elif verb == "on" and off_since is not None:
            silenced.append((off_since, start))
            off_since = None
    if off_since is not None:
        silenced.append((off_since, len(text)))
    return frozenset(words), merged(silenced)


def find_directives(text: str, mask: str) -> list[tuple[str, int, str]]:
    """Each directive's verb, its offset, and the rest of its line within the comment."""
    directives = []
    for comment in _COMMENTS.finditer(mask):
        lowered = text[comment.start() : comment.end()].lower()
        if not any(clue in lowered for clue in ("meant:", "spell", "localwords:")):
            continue  # Several times faster than the pattern.
        found = list(_DIRECTIVE.finditer(text, *comment.span()))
        ends = [*(directive.start() for directive in found[1:]), comment.end()]
        for directive, end in zip(found, ends, strict=False):
            verb = _VERBS.get(directive[0].rpartition(":")[2].strip().lower(), "words")
            rest = text[directive.end() : end].partition("\n")[0]
            directives.append((verb, directive.start(), rest))
    return directives


def _end_of_line(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _end_of_next_line(text: str, line_end: int) -> int:
    """Blank lines do not count: formatters put one after a comment."""
    line = _NEXT_LINE.match(text, line_end)
    return line.end() if line else len(text)
