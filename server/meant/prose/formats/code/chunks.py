"""Cuts a source file into chunks that can be scanned one at a time.

An edit then costs one chunk, and no parser sees enough nonsense to take quadratic time. Every cut
follows from the text near it, so reading after an edit equals a fresh read, which an incremental
parser does not promise while the code has errors.
"""

import re
import zlib

LONGEST_CHUNK = 1 << 16
_MOST_HEADERS = 40

# The start of a line that belongs to the statement above it.
_CARRIES_ON = (
    r"[)\]}>{.,?:|&+=]|</|/>"
    r"|(?:else|elif|elsif|except|finally|catch|rescue|ensure|end|fi|done|esac|then|do|where)\b"
    r"|(?:public|protected|private):"
)
_CARRIED_ON = re.compile(_CARRIES_ON)
_LINE_START = re.compile(rf"\n([ \t]*+)(?!{_CARRIES_ON})(?=(\S.{{0,40}}))")
_COMMENT = r"""(?://|/\*|--|[#;%*!]|" )"""
# Two lines that belong together: a comment's, a decorator and its function, or a string's.
_HELD_TOGETHER = re.compile(
    rf"""{_COMMENT}.*+\n(?:{_COMMENT}|import)|@|.++(?:\n#|(?<=[\\+])|(?<=["'])\n["'])"""
)
_INDENT = re.compile(r"\s*?([ \t]*+)\S")
_BRACKET = re.compile(r"[(\[{}\])]")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}


def best_cut(window: str) -> int:
    """The start of the shallowest line past the first quarter; 0 if each would split a comment.

    Ties go by a checksum of the line, so that the cuts after an edit fall back into step.
    """
    best, cut = None, 0
    for line in _LINE_START.finditer(window, len(window) // 4):
        if best and len(line[1]) > best[0]:
            continue
        before = window[window.rfind("\n", 0, line.start()) + 1 : line.start()].strip()
        if _HELD_TOGETHER.match(f"{before}\n{line[2]}"):
            continue
        rank = len(line[1]), bool(before), zlib.crc32(line[2].encode(errors="replace"))
        if best is None or rank < best:
            best, cut = rank, line.start(1)
    return cut


def indent_at(text: str, offset: int) -> int:
    line = _INDENT.match(text, offset, offset + 200)
    return len(line[1]) if line else 0


def headers_above(code: str, indent: int) -> str:
    """The lines of `code` that open the blocks around a next line with this indent."""
    headers: list[str] = []
    needs_more = False
    for line in reversed(code.split("\n")):
        if (indent == 0 and not needs_more) or len(headers) == _MOST_HEADERS:
            break
        words = line.lstrip()
        depth = len(line) - len(words)
        if words and depth < indent + needs_more and not words.startswith(("#", "//", "/*", "*")):
            headers.append(line[:400])
            indent, needs_more = depth, _CARRIED_ON.match(words) is not None
    return "\n".join(reversed(headers)) + "\n"


def closers(headers: str, opens_block: re.Pattern[str] | None) -> str:
    """What ends the blocks that the headers begin: brackets, and `end` where a language has it."""
    needed: list[str] = []
    for line in headers.split("\n"):
        for bracket in _BRACKET.findall(line):
            if bracket in _CLOSER_OF:
                needed.append(_CLOSER_OF[bracket])
            elif needed:
                needed.pop()
        if opens_block and opens_block.search(line):
            needed.append("end")
    return "\n".join(reversed(needed))
