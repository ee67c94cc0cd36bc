"""AsciiDoc, as Asciidoctor and Antora read it."""

import re

from meant.prose.block import Block, Region
from meant.prose.formats.html import spell_entities
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, break_paragraphs
from meant.prose.passage import Role
from meant.prose.rules import Rule, apply_rules, apply_within_passages, emphasis, spans
from meant.prose.splitter import NEAR, PARAGRAPHS, Splitter, probing
from meant.prose.table import Format
from meant.prose.tables import Grid, without_foreign_columns

_CODE_STYLE = (
    r"\[(?:source|listing|literal|stem|latexmath|asciimath|pass|plantuml|mermaid|graphviz|ditaa|,)"
)
_FENCE = re.compile(
    r"^(?:(?P<fence>-{4,}+|\.{4,}+|\+{4,}+|/{4,}+)|(?P<ticks>```)\w*+)[ \t]*$"
    rf"|^(?:{_CODE_STYLE}|\[comment).*+(?:\n(?![-.+`]{{3}})\S.*+(?>(?:\n[ \t]*+\S.*+)*))?",
    re.MULTILINE,
)
_ITEM = r"(?:[*.]{1,5}+|-|\d++\.|<(?:\d++|\.)>)[ \t]"
_INDENTED_PARAGRAPH = (
    rf"(?<=\n)(?<!::\n)(?<!:: \n)[ \t]*+\n[ \t]++(?!{_ITEM}|.*::)\S.*+(?>(?:\n[ \t]*+\S.*+)*)"
)
_BLOCKS = (
    Rule("//", COMMENT, r"^//.*+(?:\n(?=\w))?"),
    Rule("", BREAK, r"\A(\s*+= .*+)(?:\n[^\s:].*+){1,2}"),  # The author and the revision.
    Rule(":", BREAK, r"^:!?\w[\w-]*+!?:(?: .*(?>(?:(?<=\\)\n.*)*))?$"),  # Attributes.
    Rule("::", BREAK, r"^[a-z]++::[^\s\[]*+\[.*"),  # Block macros and conditionals.
    Rule("[", BREAK, r"^\[.*\][ \t]*$"),
    Rule("", BREAK, r"^[|,:!]?[=*_~^'<+-]++[ \t]*$"),  # Other delimiters.
    Rule("", BREAK, _INDENTED_PARAGRAPH),
    Rule("", BREAK, rf"^[ \t]*+{_ITEM}(?:\[[ x*]\])?"),
    Rule(": ", BREAK, r"\b(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): "),
    Rule("", BREAK, r"(?:\A|\n)(.*?[^\s:])(?::{2,4}+|;;)(?=\s)"),  # A term.
    Rule("", BREAK, r"^(?:[=#]{1,6}+ |\.(?=[^\s.]))(.*+)\n?"),  # Titles.
)
_CELL_WALL = r"(?:(?<!\S)[\d.+*<^>]{0,8}+[adehlms]?)?(?<!\\)\|"
_CELLS = Rule("|", BREAK, _CELL_WALL)
_ROW = re.compile(rf"^[ \t]*+{_CELL_WALL}", re.MULTILINE)
_TABLE = Grid(r"(?<=\|===)=*+ *+\n(?>(?:[^|]++|\|(?!===))*)", r"\n", r"(?<!\\)\|", is_flowing=True)
# A cross reference can name any of these by its words.
_TITLE = re.compile(
    r"^(?:(?:[=#]{1,6}+ |\.(?=[^\s.])).*+|\w.*+(?=\n([-=~^+])\1++ *+$))", re.MULTILINE
)

_TARGET = r"[^\s\[\]]{0,500}+"
_LINK_WITH_TEXT = (
    rf"(?:\b(?:link|xref|mailto|https?|ftp):|\{{[\w-]++\}}){_TARGET}"
    r"\[\"?([^\[\]=^\"]+)(?:\"?\^?|\"?,\s*+\w++=[^\[\]]*+)\]"
)
_INLINE = (
    Rule("`", MARKUP, r"(\")`|`(\")(?!\w)"),  # Curved quotes.
    Rule("`'", MARKUP, r"(?<=\w)`(')(?=[a-z]{1,2}\b)"),
    Rule("`", OPAQUE, r"``[^`]++``|`[^`]++`"),
    Rule("](", MARKUP, r"(?<!\w)\[([^\[\]]++)\]\([^()\s]++\)"),  # Markdown's links, from habit.
    Rule("++", OPAQUE, r"(?<![\w+])\+\+\+?[^+]++\+\+\+?|\$\$[^$]++\$\$"),
    emphasis("+", OPAQUE, keep_text=False),
    Rule("[[", MARKUP, r"\[\[\[?[^\[\]]++\]\]\]?"),
    Rule("(((", MARKUP, r"\(\(\([^()]++\)\)\)"),
    Rule("((", MARKUP, r"\(\(([^()]++)\)\)"),
    Rule("<<", MARKUP, r"<<[^<>,]++,\s*+([^<>]++)>>"),
    Rule("<<", OPAQUE, r"<<[^<>]++>>"),
    Rule("[", MARKUP, rf"\b(?:anchor|indexterm):{_TARGET}\[[^\[\]]*+\]"),
    Rule("[", MARKUP, _LINK_WITH_TEXT),
    Rule("footnote", BREAK, rf"footnote:{_TARGET}\[([^\[\]]*+)\]"),
    Rule("[", OPAQUE, rf"(?:\b[a-z]{{2,12}}+:|\{{[\w-]++\}}){_TARGET}\[[^\[\]]*+\]"),
    Rule("{", " ", r"\{(?:nbsp|sp)\}"),
    Rule("{", OPAQUE, r"\{[\w:-]++\}"),
    Rule("]", MARKUP, r"\[[\w.# -]++\](?=[#*_])"),  # A role.
    Rule("", MARKUP, r"\*\*([^*]++)\*\*|__([^_]++)__|##([^#]++)##"),
    emphasis("*", MARKUP),
    emphasis("_", MARKUP),
    emphasis("#", MARKUP),
    Rule("^", MARKUP, r"\^[^\s^]++\^"),
    Rule("~", OPAQUE, r"~[^\s~]++~"),
    Rule(" +", " ", r" \+[ \t]*$"),
    Rule("\\", MARKUP, r"\\(?=[^\w\s])"),
)


def blocks(text: str, format: Format, options: ReadOptions) -> list[Block]:
    return _splitter.blocks(text)


def _read(text: str) -> Block:
    mask = apply_rules(_BLOCKS, _hide_fenced_blocks(text))
    if "|" in text and _ROW.search(text):
        mask = _CELLS.apply(mask)
    mask = spell_entities(apply_within_passages(_INLINE, break_paragraphs(mask)))
    borders = text.count("|===")
    return Block(
        text,
        without_foreign_columns(text, mask, _TABLE) if borders else mask,
        [Region(*span, Role.HEADING) for span in spans(_TITLE, text)],
        reach=NEAR * (borders % 2),
    )


_splitter = Splitter(probing(_read), rf"{PARAGRAPHS}(?=\S)")


def _hide_fenced_blocks(text: str) -> str:
    """In one pass, because any of these blocks can quote the fence of another."""
    painter = Painter(text)
    while opener := _FENCE.search(text, painter.position):
        painter.keep(opener.start())
        painter.paint(BREAK, opener.end())
        fence = opener["fence"] or opener["ticks"]
        if fence and not _is_underline(text, fence, opener.start()):
            closers = re.compile(rf"^{re.escape(fence)}[ \t]*$", re.MULTILINE)
            closer = closers.search(text, opener.end())
            painter.paint(
                COMMENT if fence[0] == "/" else BREAK, closer.start() if closer else len(text)
            )
            painter.paint(BREAK, closer.end() if closer else len(text))
    return painter.finish()


def _is_underline(text: str, fence: str, start: int) -> bool:
    """An old-style title has a row of about its own length under it."""
    title = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start].strip()
    return fence[0] in "-+" and title[:1].isalnum() and abs(len(title) - len(fence)) <= 1
