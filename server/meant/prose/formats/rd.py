"""R's help pages. The macros are few and fixed: "Writing R Extensions" lists them."""

import re

from meant.prose.block import Block, Region
from meant.prose.formats.latex_source import LatexSource
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions
from meant.prose.passage import Role
from meant.prose.rules import names
from meant.prose.splitter import FAR, PARAGRAPHS, Splitter
from meant.prose.table import Format

_TOKEN = re.compile(
    rf"\\(?:(?P<macro>[a-zA-Z][a-zA-Z0-9]*+)|(?P<symbol>.))|(?P<comment>%.*)|[{{}}]|{PARAGRAPHS}"
    r"|(?<![^\n])#(?:ifn?def|endif).*"
)
_PARTS = names("""
    description details arguments value note format source seealso itemize enumerate describe
    tab cr title section subsection
""")
_HEADINGS = names("title section subsection")
_STYLES = names("emph strong bold dfn sQuote dQuote")
_NOT_PROSE = names("""
    name alias concept keyword docType encoding usage examples synopsis author references
    preformatted newcommand renewcommand RdOpts Rdversion if ifelse out figure
""")
# Their first argument is an address, a layout or a name, and their second is prose.
_NAMED = {"href": MARKUP, "tabular": BREAK, "item": BREAK}


def blocks(text: str, format: Format, options: ReadOptions) -> list[Block]:
    return _splitter.blocks(text)


def _read(text: str) -> Block:
    source, painter = LatexSource(text), Painter(text)
    inline_closers: set[int] = set()
    regions = [Region(0, len(text), Role.FRAGMENT, _escape)]
    while token := _TOKEN.search(text, painter.position):
        painter.keep(token.start())
        name, end = token["macro"], token.end()
        arguments = source.arguments(end) if name else []
        if name in _PARTS:
            painter.paint(BREAK, end)
            if name in _HEADINGS and arguments:
                regions.append(Region(end, arguments[0].end, Role.HEADING, _escape))
        elif name in _STYLES and arguments:
            painter.paint(MARKUP, end + 1)
            inline_closers.add(arguments[0].end)
        elif name in _NAMED:
            painter.paint(
                _NAMED[name], arguments[0].end + (len(arguments) > 1) if arguments else end
            )
            if name == "href" and arguments:
                inline_closers.add(arguments[-1].end)
        elif name in _NOT_PROSE and not arguments and text.startswith("{", end):
            return Block(text, painter.finish(BREAK), regions, reach=FAR)
        elif name:
            painter.paint(BREAK if name in _NOT_PROSE else OPAQUE, source.after_arguments(end))
        elif token["symbol"]:
            painter.spell(token["symbol"], end)
        else:
            painter.paint(
                COMMENT if token["comment"] else MARKUP if end in inline_closers else BREAK, end
            )
    return Block(text, painter.finish(), regions)


def _escape(new: str) -> str:
    return re.sub(r"[%{}\\]", r"\\\g<0>", new)


_splitter = Splitter(_read, rf"{PARAGRAPHS}|\n(?=[ \t]*+\\item\b)")
