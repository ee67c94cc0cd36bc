"""Plain text, with the layout that people give it by hand."""

import re

from meant.prose.block import Block, Region
from meant.prose.directives import DIRECTIVE
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, ReadOptions, break_paragraphs
from meant.prose.passage import Role
from meant.prose.rules import Rule, apply_rules, apply_within_passages, emphasis, spans
from meant.prose.splitter import Splitter
from meant.prose.table import Format
from meant.prose.tables import PIPES, without_foreign_columns

# Plain text has no comments, so a directive stands bare. A wrapped sentence is not one.
_DIRECTIVE_LINE = Rule(":", COMMENT, rf"(?=[mMcCsSL])(?!meant: o(?:n|ff) +\w){DIRECTIVE}.*")

_LAYOUT = (
    Rule("*", " ", r"^ *+\*( .*) \* *+$"),  # A box.
    Rule(">", " ", r"^[ \t]*+(?>(?:>[ \t]?){1,2})(?!>)"),  # Quoted mail.
    Rule("", BREAK, r"^[ \t]*+(?>(?:[-=~*_#^+|:][ \t]*+){3,})$"),  # Rules and underlines.
    Rule("", BREAK, r"^[ \t]*+(?:[-*+•]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))(?=[ \t])"),  # Items.
    # A line too short to have been wrapped is a heading or an entry, if a capital follows.
    Rule("\n", BREAK, r"^(.{0,38}\w[ \t]*+)\n(?=[ \t]*+[A-Z][a-z])"),
)

UNDERSCORES = Rule("_", MARKUP, r"(?<!\w)_([^\W_][^_]*+)(?<!\s)_(?!\w)")
_INLINE = (
    Rule("\x1b", MARKUP, r"\x1b\[[\d;]*+m"),  # A terminal's colours.
    Rule("``", OPAQUE, r"``[^`]++``"),
    Rule("`", OPAQUE, r"`[^`]++`(?!\w{4})|`[^`'\s]++'"),
    emphasis("**", MARKUP),
    emphasis("*", MARKUP),
    UNDERSCORES,
    Rule("\t", BREAK, r"(?<=\w)\t++(?=\w)"),  # Columns.
    Rule("   ", BREAK, r"(?<=\w) {4,}+(?=\w)"),
    Rule("|", BREAK, r"(?<!\S)\|(?!\S)"),
)


def blocks(text: str, format: Format, options: ReadOptions) -> list[Block]:
    return _splitter.blocks(text)


def mask(text: str) -> str:
    text = apply_rules((_DIRECTIVE_LINE, *_LAYOUT), text)
    return apply_within_passages(_INLINE, break_paragraphs(text))


def _read(text: str) -> Block:
    painted = without_foreign_columns(text, mask(text), PIPES) if "|" in text else mask(text)
    return Block(text, painted, [Region(*span, Role.HEADING) for span in spans(_HEADING, text)])


_HEADING = re.compile(r"^(?:#{1,6} .*+|.++(?=\n[ \t]*+([-=~])\1{2,}+[ \t]*+$))", re.MULTILINE)
# A line that ends a sentence, and is too long to have been wrapped, is a paragraph.
_splitter = Splitter(
    _read,
    r"\n(?:[ \t]*+\n|(?=[ \t]*+[-*•] (?!.* \* *+\n))"
    r"|(?=[A-Z\"“])(?<=[.!?\"”].\n|.[.!?\"”]\n)(?<=.{150}\n))",
)
