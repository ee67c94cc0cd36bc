"""Typst: markup and code, each of which can hold the other."""

import re

from meant.prose.block import Block, Region
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, check_nesting
from meant.prose.passage import Role
from meant.prose.rules import names, spans
from meant.prose.splitter import NEAR, Splitter, probing
from meant.prose.table import Format

_COMMENT = r"(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))"
_RAW_OR_MATHS = (
    r"(?P<fence>```++)(?s:.*?)(?:(?P=fence)|\Z)|`[^`]*+`?"
    r"|\$(?>(?:[^$\\\n]|\\.|\\?\n(?![ \t]*+\n[A-Z=]))*)\$?"
)
_NAME = r"[^\W\d]\w*+(?>(?:-\w++)*)"
_MARKUP = re.compile(
    r"(?P<address>https?://[^\s<>\[\]]*+)"
    rf"|{_COMMENT}|(?P<opaque>{_RAW_OR_MATHS}|(?<!\w)@\w++(?>(?:[-:.]\w++)*)(?:\[[^\[\]]*+\])?)"
    r"|(?P<heading>^[ \t]*+=++ )"
    r"|(?P<break>\n[ \t]*+(?=\n)|^[ \t]*+(?:[-+/]|\d++\.)(?= )|\\(?=\s))"
    r"|(?P<invisible><[\w:.-]++>|-\?|(?<![^\W_])[*_]|[*_](?![^\W_]))"
    r"|(?P<escape>\\u\{(?P<code_point>[0-9a-fA-F]{1,5})\}|\\.)"
    r"|(?P<shorthand>---?|~)|(?P<code>#(?=[\w({\[\"]))|[\[\]\n]",
    re.MULTILINE,
)
_SHORTHANDS = {"--": "–", "---": "—", "~": " "}
_STRING = r'"(?>(?:[^"\\]|\\(?s:.))*)"?'
_CODE = re.compile(rf"{_STRING}|{_COMMENT}|{_RAW_OR_MATHS}|[(){{}}\[\];\n]")
_HEAD = re.compile(rf"{_NAME}|\d[\w.%]*+|{_STRING}|")
_FIELDS = re.compile(rf"(?>(?:\.{_NAME})*)")
_BRACKETS = re.compile(r"[^\[\]]*+\]?")
_HEADING = re.compile(r"^[ \t]*+=++ .*+|\bheading(?:\([^()]*+\))?\[[^\[\]]*+", re.MULTILINE)
_ELSE = re.compile(r"[ \t]*+else\b")

_STATEMENTS = names("let set show import include return")
_CONTROL = names("if for while")
# Their content runs on in the sentence. So does an unknown function's, in the middle of a line.
_INLINE = names(
    "emph strong text link underline overline highlight strike smallcaps box upper lower"
)
_APART = names("footnote figure table grid list enum terms heading caption place")
_UNREADABLE = names("raw sub super cite ref")


def blocks(text: str, format: Format, options: ReadOptions) -> list[Block]:
    return _splitter.blocks(text)


def _read(text: str) -> Block:
    scanner = _Scanner(text)
    scanner.markup(0, depth=0)
    regions = [Region(0, len(text), None, _escape)]
    regions += [Region(*span, Role.HEADING, _escape) for span in spans(_HEADING, text)]
    return Block(text, scanner.painter.finish(), regions, reach=NEAR * scanner.ends_in_content)


def _escape(new: str) -> str:
    return re.sub(r"[\\#$*_@<\[\]~`/]", r"\\\g<0>", new)


_splitter = Splitter(probing(_read), r"\n(?:[ \t]*+\n|(?=[-+] ))")


class _Scanner:
    """Each method takes the offset where its construct starts, and returns where it ends."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.painter = Painter(text)
        self.ends_in_content = False

    def markup(self, position: int, depth: int) -> int:
        """Read up to the bracket that closes this content."""
        check_nesting(depth)
        painter = self.painter
        brackets = 0
        in_heading = False
        while token := _MARKUP.search(self._text, position):
            painter.keep(token.start())
            position = token.end()
            brackets += {"[": 1, "]": -1}.get(token[0], 0)
            if brackets < 0 < depth:
                return token.start()
            if token["code"]:
                position = self._expression(token.start(), depth)
            elif token["heading"] or (in_heading and token[0].startswith("\n")):
                in_heading = token["heading"] is not None
                painter.paint(BREAK, position)
            else:
                self._paint(token)
        painter.keep(len(self._text))
        self.ends_in_content |= depth > 0
        return len(self._text)

    def _paint(self, token: re.Match[str]) -> None:
        colours = {"comment": COMMENT, "opaque": OPAQUE, "break": BREAK, "invisible": MARKUP}
        if token["fence"] and "\n" in token[0]:
            self.painter.paint(BREAK, token.end())
        elif token.lastgroup in colours:
            self.painter.paint(colours[token.lastgroup], token.end())
        elif token["escape"]:
            shown = chr(int(token["code_point"], 16)) if token["code_point"] else token[0][1]
            self.painter.spell(shown if shown.isprintable() else " ", token.end())
        elif token["shorthand"]:
            self.painter.spell(_SHORTHANDS[token[0]], token.end())

    def _expression(self, start: int, depth: int) -> int:
        position = self._after(_HEAD, start + 1)
        name = self._text[start + 1 : position]
        if name in _STATEMENTS:
            position = self._code(position, depth, "\n;")
        elif name in _CONTROL or name == "context":
            position = self._control(position, depth)
        else:
            return self._call(name, start, position, depth)
        self.painter.paint(BREAK, position)
        return position

    def _control(self, position: int, depth: int) -> int:
        position = self._code(position, depth, "\n;}]")
        while branch := _ELSE.match(self._text, position):
            position = self._code(branch.end(), depth, "\n;}]")
        return position

    def _call(self, name: str, start: int, position: int, depth: int) -> int:
        starts_line = start == 0 or self._text.endswith(("\n", "\t", "  "), 0, start)
        is_inline = name in _INLINE or not (name in _APART or starts_line)
        while True:
            position = self._after(_FIELDS, position)
            opener = self._text[position : position + 1]
            if opener == "(" or (opener == "{" and position == start + 1):
                position = self._code(position, depth, ")}")
            elif opener == "[" and name not in _UNREADABLE:
                is_first = self.painter.position == start
                position = self._content(
                    position, depth, MARKUP if is_inline and is_first else BREAK
                )
            elif opener == "[":
                position = self._after(_BRACKETS, position + 1)
            else:
                break
        position += self._text.startswith(";", position)
        has_content = self.painter.position > start
        self.painter.paint(BREAK if has_content or name in _APART else OPAQUE, position)
        return position

    def _content(self, bracket: int, depth: int, colour: str) -> int:
        self.painter.paint(colour, bracket + 1)
        end = min(self.markup(bracket + 1, depth + 1) + 1, len(self._text))
        self.painter.paint(colour, end)
        return end

    def _code(self, position: int, depth: int, closers: str) -> int:
        """Skip code up to one of `closers` outside all brackets, and read the content in it."""
        brackets = 0
        while token := _CODE.search(self._text, position):
            char, position = token[0][0], token.end()
            brackets += {"(": 1, "{": 1, ")": -1, "}": -1}.get(char, 0)
            check_nesting(depth + brackets)
            if token["comment"]:
                self.painter.paint(BREAK, token.start())
                self.painter.paint(COMMENT, position)
            elif char == "[":
                position = self._content(token.start(), depth + brackets, BREAK)
            elif char == "]" or brackets < 0 or (char == "\n" and char in closers and not brackets):
                return token.start()
            if brackets == 0 and char.replace("[", "]") in closers:
                return position
        return len(self._text)

    def _after(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self._text, position)
        return match.end() if match else position
