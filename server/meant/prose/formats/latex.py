"""LaTeX. No parser can know every macro, so the arguments of an unknown one are judged by looks."""

import re
from collections.abc import Callable, Iterator

from meant.prose.accents import ACCENTED, accented_letter
from meant.prose.block import Block, Region
from meant.prose.formats import latex_names as known
from meant.prose.formats import metadata
from meant.prose.formats.latex_source import PARAGRAPH_END, Argument, LatexSource
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions
from meant.prose.memo import Memo
from meant.prose.passage import Role, Span
from meant.prose.splitter import FAR, NEAR, Splitter, probing, reach_of
from meant.prose.table import Format
from meant.prose.tables import Grid, without_foreign_columns

_TOKEN = re.compile(
    r"\\(?:(?P<macro>[a-zA-Z@]++)\*?|(?P<symbol>(?s:.)))"
    r"|(?P<comment>%.*(?:\n[ \t]*+(?=\S))?)"  # As in TeX, it takes the line end with it.
    rf"|(?P<maths>\$\$?)|(?P<break>{PARAGRAPH_END}|&)|(?P<ligature>``?|''|---?|~)|[{{}}\[\]]"
)
_LIGATURES = {"``": "“", "''": "”", "`": "‘", "--": "–", "---": "—", "~": " "}
_FINAL_PUNCTUATION = re.compile(
    r"(?<!\\)(?<!\\right)[.,;](?=\s*+(?:\\(?:label\{[^{}]*\}|qedhere)\s*)?\Z)"
)
_MACRO = r"\s*+\\(?:[a-zA-Z@]++|.)"
_DEFINED_MACRO = re.compile(_MACRO)
_DEFINITION_HEAD = re.compile(rf"{_MACRO}[^{{}}\n]{{0,80}}+")
_ALIAS = re.compile(rf"{_MACRO}(?:\s*+=?{_MACRO})?")
_DIMENSION = re.compile(r" ?=? ?-?[\d.]++ ?(?:pt|em|ex|cm|mm)\b(?>(?: (?:plus|minus) ?\S++)*)")
_FILE_NAME = re.compile(r" ++\S++")
_ENVIRONMENT = re.compile(r"\s*+\{([^{}\n]*+)\}")
_DOCUMENT = re.compile(r"\\begin\{document\}")
_CHUNK = re.compile(r"^[ \t]*+<<.*>>=(?s:.*?)(?:^[ \t]*+@(?!\S)|\Z)", re.MULTILINE)  # Sweave's.
_NO_WORDS = re.compile(r"\{(?>(?:[\s.,;]|%.*+|\\(?:url|cite[a-z]*+|label)\{[^{}]*+\})*)\}")
_TABLE = Grid(
    r"\\begin\{(?:tabular|longtable|tblr)(?>(?:[^\\]|\\(?!(?:begin|end)\{(?:tab|long|tblr)))*)",
    r"\\\\",
    r"(?<!\\)&",
)
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "%&#$_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)

_JUDGED_LENGTH = 80
_MAX_ARGUMENTS = 9
_WORD = re.compile(r"\{(?>(?:[^\W\d_]|['’-]){2,})[.,!?]?\}$")
_PHRASE = re.compile(r"\{[^=]*?(?<![\\\w])[^\W\d_]{2,}+[,.;:]?\s")
_TITLE = re.compile(r"(?!.*\w=)(?s:.*?)(?<!\\)\b(?:[A-Z][a-z]{2}|[a-z]{2,}+ [a-z])")


def blocks(text: str, format: Format, options: ReadOptions) -> Iterator[Block]:
    start = _body_start(text)
    names = options.latex_macros, options.latex_environments
    yield _preambles.start_read(*names, True)(text[:start])
    yield from _splitter.blocks(text, start, *names)


def _body_start(text: str) -> int:
    line_start = searched = 0
    for document in _DOCUMENT.finditer(text):
        line_start = max(line_start, text.rfind("\n", searched, document.start()))
        searched = document.end()
        if text.find("%", line_start, document.start()) < 0:
            return document.end()
    return 0


def _read(
    text: str, macros: frozenset[str], environments: frozenset[str], is_preamble: bool = False
) -> Block:
    chunks = list(_CHUNK.finditer(text)) if ">>=" in text else []
    without_chunks = _CHUNK.sub(lambda chunk: BREAK * len(chunk[0]), text) if chunks else text
    scanner = _Scanner(without_chunks, ReadOptions(macros, environments), is_preamble)
    painter = Painter(scanner.mask())
    for chunk in chunks:
        captions = metadata.chunk(chunk[0], lambda value: _read(value, macros, environments).mask)
        painter.keep(chunk.start())
        painter.write(captions.mask)
        scanner.regions += captions.regions_at(chunk.start())
    mask = (
        without_foreign_columns(text, painter.finish(), _TABLE) if "&" in text else painter.finish()
    )
    reach = reach_of(text, ("\\begin{tabular", "\\end{tabular"), ("\\begin{longt", "\\end{longt"))
    if scanner.source.has_open_brace:
        reach = FAR if any(f"\\{macro}" in text for macro in macros) else NEAR
    return Block(text, mask, scanner.regions, scanner.pinned, reach=reach)


def _escape(new: str) -> str:
    return new.translate(_ESCAPES)


_preambles = Memo(_read)
_splitter = Splitter(probing(_read), r"\n(?:[ \t]*+\n|(?=[ \t]*+\\(?:item|(?:sub)*section)\b))")


class _Scanner:
    def __init__(self, text: str, options: ReadOptions, is_preamble: bool) -> None:
        self.source = LatexSource(text)
        self.regions = [Region(0, len(text), None, _escape)]
        self.pinned: list[Span] = []
        self._painter = Painter(text)
        self._options = options
        # At a delimiter ahead: a colour, and its end.
        self._planned: dict[int, tuple[str, int]] = {}
        self._body_start = len(text) if is_preamble else 0
        self._title_end = 0

    def mask(self) -> str:
        painter = self._painter
        while token := _TOKEN.search(painter.text, painter.position):
            if self._in_preamble:
                painter.paint(BREAK, token.start())
            painter.keep(token.start())
            self._token(token)
        return painter.finish()

    @property
    def _in_preamble(self) -> bool:
        return self._title_end <= self._painter.position < self._body_start

    def _token(self, token: re.Match[str]) -> None:
        painter, end = self._painter, token.end()
        if token.start() in self._planned:
            painter.paint(*self._planned.pop(token.start()))
        elif accented := ACCENTED.match(painter.text, token.start()):
            painter.spell(accented_letter(accented), accented.end())
        elif token["macro"]:
            self._macro(token["macro"], end)
        elif token["symbol"]:
            self._symbol(token["symbol"], end)
        elif token["maths"]:
            self._maths(*self.source.maths_closer(token["maths"], end))
        elif token["ligature"]:
            painter.spell(_LIGATURES[token["ligature"]], end)
        elif token["comment"]:
            painter.paint(COMMENT, end)
        elif token["break"]:
            painter.paint(BREAK, end)
        else:
            painter.write(MARKUP if token[0] in "{}" else token[0])

    def _symbol(self, symbol: str, end: int) -> None:
        painter = self._painter
        if symbol in "([":
            self._maths(*self.source.maths_closer("\\)" if symbol == "(" else "\\]", end))
        elif symbol == "\\":
            painter.paint(BREAK, self.source.after_arguments(end, 0))
        elif symbol == "\n":
            painter.paint(" ", end - 1)
        elif symbol in " \t,;:":
            painter.paint(" ", end)
        elif symbol in "%&#$_{}":
            painter.spell(symbol, end)
        else:
            painter.paint(MARKUP, end)

    def _maths(self, formula_end: int, end: int) -> None:
        """A display often holds its sentence's full stop, which has to stay."""
        painter = self._painter
        tail = max(painter.position, formula_end - _JUDGED_LENGTH)
        if punctuation := _FINAL_PUNCTUATION.search(painter.text, tail, formula_end):
            painter.paint(OPAQUE, punctuation.start())
            painter.keep(punctuation.end())
        painter.paint(MARKUP if punctuation else OPAQUE, end)

    def _macro(self, name: str, end: int) -> None:
        painter, source = self._painter, self.source
        if name in self._options.latex_macros:
            painter.paint(OPAQUE, source.after_arguments(end))
        elif name in ("begin", "end"):
            self._environment(name == "begin", end)
        elif name in known.DISPLAY_SHORTHANDS:
            self._maths(*source.maths_closer(known.DISPLAY_SHORTHANDS[name], end))
        elif name in known.SILENT:
            painter.paint(known.SILENT[name], end)
        elif name in known.SYMBOLS:
            painter.spell(known.SYMBOLS[name], end)
        elif name in known.HEADINGS or name == "item":
            self._heading(name, end)
        elif name in known.QUOTES and (arguments := source.arguments(end, 1)):
            painter.spell("“", arguments[-1].start + 1)
            self._planned[arguments[-1].end - 1] = "”", arguments[-1].end
        elif name in known.SKIPPED_ARGUMENTS:
            colour = " " if name == "hspace" else MARKUP
            painter.paint(colour, source.after_arguments(end, known.SKIPPED_ARGUMENTS[name]))
        elif name in known.VERBATIM:
            painter.paint(OPAQUE, source.after_verbatim(end, known.VERBATIM[name]))
        elif (setup_end := self._setup_end(name, end)) > end:
            painter.paint(BREAK, setup_end)
        elif known.OPAQUE_MACRO.fullmatch(name):
            painter.paint(OPAQUE, source.after_arguments(source.after_arguments(end, 1)))
        elif known.INVISIBLE_MACRO.fullmatch(name):
            painter.paint(MARKUP, source.after_arguments(end))
        else:
            self._unknown_macro(end)

    def _setup_end(self, name: str, end: int) -> int:
        """The end of a definition, an assignment or the like; `end` if the macro starts none."""
        source = self.source
        if name in ("def", "gdef", "edef", "xdef"):
            return source.after_arguments(source.after(_DEFINITION_HEAD, end), 1)
        if name == "input" and source.text.startswith(" ", end):
            return source.after(_FILE_NAME, end)
        if name == "let":
            return source.after(_ALIAS, end)
        if name == "iffalse":
            return source.after_false_branch(end)
        if self._in_preamble or (
            known.SETUP.fullmatch(name) and not source.text.startswith("{}", end)
        ):
            if name.lower().endswith(("command", "operator")):
                end = source.after(_DEFINED_MACRO, end)
            return source.after_arguments(end, _MAX_ARGUMENTS)
        return source.after(_DIMENSION, end)

    def _unknown_macro(self, end: int) -> None:
        painter = self._painter
        arguments = self.source.arguments(end)
        self._pin_short(arguments)
        is_word = len(arguments) == 1 and self._looks_like(_WORD)(arguments[0])
        if not (is_word or any(map(self._looks_like(_PHRASE), arguments))):
            painter.paint(OPAQUE, self.source.after_arguments(end))
        elif len(arguments) == 1:
            touches_word = painter.text[painter.position - 1 : painter.position].isalpha()
            painter.paint(" " if touches_word else MARKUP, arguments[0].start)
        else:  # Beside other arguments, a lone word is more often a key.
            self._read_apart(arguments, self._looks_like(_PHRASE), end)

    def _heading(self, name: str, end: int) -> None:
        arguments = self.source.arguments(end, 0 if name == "item" else 1)
        if arguments and self._in_preamble:
            self._title_end = arguments[-1].end
        if arguments and name in known.TITLES:
            self.regions.append(Region(end, arguments[-1].end, Role.HEADING, _escape))
        elif arguments and _NO_WORDS.fullmatch(self.source.text, *arguments[-1][:2]):
            self._painter.paint(MARKUP, arguments[-1].end)  # The sentence around it stays whole.
            return
        is_title = self._looks_like(_TITLE)
        self._read_apart(
            arguments, lambda argument: not argument.is_optional or is_title(argument), end
        )

    def _environment(self, begins: bool, end: int) -> None:
        painter, source = self._painter, self.source
        environment = _ENVIRONMENT.match(source.text, end)
        written, end = (environment[1], environment.end()) if environment else ("", end)
        name = written.rstrip("*")
        if not begins:
            painter.paint(BREAK, end)
        elif name in known.MATHS_ENVIRONMENTS:
            self._maths(*source.environment_closer(written, end))
        elif name in known.CODE_ENVIRONMENTS or {name, written} & self._options.latex_environments:
            painter.paint(BREAK, source.environment_closer(written, end)[1])
        elif written in known.TABLE_ENVIRONMENTS:
            painter.paint(BREAK, source.after_arguments(end, known.TABLE_ENVIRONMENTS[written]))
        else:
            self._pin_short(source.arguments(end))
            self._read_apart(source.arguments(end), self._looks_like(_TITLE), end)

    def _pin_short(self, arguments: list[Argument]) -> None:
        """However much it looks like words, it may be a label, a key or a file's name."""
        self.pinned += [
            (start, end) for start, end, _ in arguments if end - start <= _JUDGED_LENGTH
        ]

    def _read_apart(
        self, arguments: list[Argument], is_prose: Callable[[Argument], bool], end: int
    ) -> None:
        """Make a passage of each argument that is prose, and hide the others."""
        self._painter.paint(BREAK, arguments[0].start if arguments else end)
        for argument in arguments:
            if is_prose(argument):
                self._planned[argument.start] = BREAK, argument.start + 1
                self._planned[argument.end - 1] = BREAK, argument.end
            else:
                self._planned[argument.start] = BREAK, argument.end

    def _looks_like(self, pattern: re.Pattern[str]) -> Callable[[Argument], bool]:
        def matches(argument: Argument) -> bool:
            end = min(argument.end, argument.start + _JUDGED_LENGTH)
            return pattern.match(self.source.text, argument.start, end) is not None

        return matches
