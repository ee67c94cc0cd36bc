"""Where things end in LaTeX source: arguments, formulas, definitions and environments."""

import re
from typing import NamedTuple

from meant.prose.mask import check_nesting

PARAGRAPH_END = r"\n[ \t]*+\n"

_DELIMITER = re.compile(
    r"\\(?:verb|lstinline)\*?([^\w\s{\[])(?>(?:(?!\1).)*)\1?"
    rf"|\\(?:url|href)(?=\{{)|\\.|%.*|[{{}}\[\]]|{PARAGRAPH_END}"
)
_ADDRESS = re.compile(r"\{[^{}\n]*+\}")
_ADJACENT_ARGUMENT = re.compile(r"(?:<[^<>\n]{1,20}>)?(?:%.*+\n[ \t]*+)?(?=[{\[])")
_SPACED_ARGUMENT = re.compile(rf"{_ADJACENT_ARGUMENT.pattern}|[ \t]*+(?:%.*+)?\n?[ \t]*+(?=\{{)")
_MATHS_TOKEN = re.compile(rf"\\.|\$\$?|\{{|%.*|{PARAGRAPH_END}")
_CONDITIONAL = re.compile(r"\\(?:if(?!f\b|thenelse)[a-zA-Z@]*+|fi\b|else\b)")
_VERBATIM = re.compile(r"([^\w\s{])(?>(?:(?!\1).)*)\1?")


class Argument(NamedTuple):
    start: int  # At the brace or bracket.
    end: int  # After the one that closes it.
    is_optional: bool


class LatexSource:
    def __init__(self, text: str) -> None:
        self.text = text
        self._ends, self.has_open_brace = _match_delimiters(text)

    def arguments(self, position: int, count: int | None = None) -> list[Argument]:
        """`count` arguments and the optional ones among them; by default, all that touch."""
        found: list[Argument] = []
        lead = _ADJACENT_ARGUMENT if count is None else _SPACED_ARGUMENT
        while (gap := lead.match(self.text, position)) and gap.end() in self._ends:
            is_optional = self.text[gap.end()] == "["
            if count is not None and not is_optional:
                if count == 0:
                    break
                count -= 1
            position = self._ends[gap.end()]
            found.append(Argument(gap.end(), position, is_optional))
        return found

    def after_arguments(self, position: int, count: int | None = None) -> int:
        arguments = self.arguments(position, count)
        return arguments[-1].end if arguments else position

    def after(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self.text, position)
        return match.end() if match else position

    def after_verbatim(self, position: int, leading_arguments: int) -> int:
        position = self.after_arguments(position, leading_arguments)
        return self._ends.get(position) or self.after(_VERBATIM, position)

    def after_false_branch(self, position: int) -> int:
        depth = 1
        for token in _CONDITIONAL.finditer(self.text, position):
            if token[0] == "\\fi" or (token[0] == "\\else" and depth == 1):
                depth -= 1
            elif token[0] != "\\else":
                depth += 1
            if depth == 0:
                return token.end()
        return len(self.text)

    def maths_closer(self, closer: str, position: int) -> tuple[int, int]:
        """The range of the closer. Unclosed maths ends with its paragraph, as it does for TeX."""
        while token := _MATHS_TOKEN.search(self.text, position):
            if self.text.startswith(closer, token.start()):
                return token.start(), token.start() + len(closer)
            if token[0].startswith("\n"):
                return token.start(), token.start()
            position = self._ends.get(token.start(), token.end())
        return len(self.text), len(self.text)

    def environment_closer(self, name: str, position: int) -> tuple[int, int]:
        closer = f"\\end{{{name}}}"
        start = self.text.find(closer, position)
        return (start, start + len(closer)) if start >= 0 else (len(self.text), len(self.text))


def _match_delimiters(text: str) -> tuple[dict[int, int], bool]:
    """From each brace or bracket to the end of its closer; and whether a brace has none."""
    ends: dict[int, int] = {}
    braces: list[int] = []
    brackets: list[int] = []
    position = 0
    while token := _DELIMITER.search(text, position):
        position = token.end()
        char = token[0][0]
        stack = braces if char in "{}" else brackets
        if char in "{[":
            stack.append(token.start())
            check_nesting(len(braces))
        elif char in "}]" and stack:
            ends[stack.pop()] = position
        elif char == "\n":
            brackets.clear()
        elif token[0] in ("\\url", "\\href") and (address := _ADDRESS.match(text, position)):
            ends[position] = address.end()  # A per cent sign in it starts no comment.
            position = address.end()
    return ends, bool(braces)
