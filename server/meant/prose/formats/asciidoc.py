"""AsciiDoc, as Asciidoctor and Antora read it."""

import re

from meant.prose.formats.html import spell_entities
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, Painter, ReadOptions, break_paragraphs
from meant.prose.rules import Rule, apply_rules, apply_within_passages, emphasis

_CODE_STYLE = (
    r"\[(?:source|listing|literal|stem|latexmath|asciimath|pass|plantuml|mermaid|graphviz|ditaa|,)"
)
# One pattern for all the blocks that hold no prose, because any of them can quote another.
_HIDDEN_BLOCK = re.compile(
    r"^(?P<fence>-{4,}+|\.{4,}+|\+{4,}+|/{4,}+|```(?=\w*+[ \t]*$))\w*+[ \t]*$"
    r"(?s:.*?)(?:^(?P=fence)[ \t]*$|\Z)"
    rf"|^(?:{_CODE_STYLE}|\[comment).*+(?:\n(?![-.+`]{{3}})\S.*+(?:\n[ \t]*+\S.*+)*+)?",
    re.MULTILINE,
)
_ITEM = r"(?:[*.]{1,5}+|-|\d++\.|<(?:\d++|\.)>)[ \t]"
_BLOCKS = (
    Rule("//", COMMENT, r"^//.*\n?(?=\S)|^//.*"),
    Rule("", BREAK, r"\A(\s*+= .*+)(?:\n[^\s:].*+){1,2}"),  # The author and the revision.
    Rule(":", BREAK, r"^:!?\w[\w-]*+!?:(?: .*(?:(?<=\\)\n.*)*+)?$"),  # Attributes.
    Rule("::", BREAK, r"^[a-z]++::[^\s\[]*+\[.*"),  # Block macros and conditionals.
    Rule("[", BREAK, r"^\[.*\][ \t]*$"),
    Rule("", BREAK, r"^(?:([=*_~^'<+-])\1*+|[|,:!]={3,}+)[ \t]*$"),  # Other delimiters.
    Rule(
        "", BREAK, rf"(?<=\n)[ \t]*+\n[ \t]++(?!{_ITEM}|.*::)\S.*+(?:\n[ \t]*+\S.*+)*+"
    ),  # Literals.
    Rule("", BREAK, r"^(?:[=#]{1,6}+ |\.(?=[^\s.]))(.*+)\n?"),  # Titles.
    Rule("", BREAK, rf"(?:^|(?<={BREAK}))[ \t]*+{_ITEM}(?:\[[ x*]\])?"),
    Rule(": ", BREAK, r"\b(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): "),
    Rule("", BREAK, r"(?<=[^\s:])(?::{2,4}+|;;)(?=\s)"),  # After a term.
    Rule("|", BREAK, r"(?:(?<!\S)[\d.+*<^>]{0,8}+[adehlms]?)?(?<!\\)\|"),  # Cells.
)

_TARGET = r"[^\s\[\]]{0,500}+"
_INLINE = (
    Rule("`", MARKUP, r"(\")`|`(\")(?!\w)"),  # Curved quotes.
    Rule("`'", MARKUP, r"(?<=\w)`(')(?=[a-z]{1,2}\b)"),
    Rule("`", OPAQUE, r"``[^`]++``|`[^`]++`"),
    Rule("++", OPAQUE, r"(?<![\w+])\+\+\+?[^+]++\+\+\+?|\$\$[^$]++\$\$"),
    emphasis("+", OPAQUE, keep_text=False),
    Rule("[[", MARKUP, r"\[\[\[?[^\[\]]++\]\]\]?"),
    Rule("(((", MARKUP, r"\(\(\([^()]++\)\)\)"),
    Rule("((", MARKUP, r"\(\(([^()]++)\)\)"),
    Rule("<<", MARKUP, r"<<[^<>,]++,\s*+([^<>]++)>>"),
    Rule("<<", OPAQUE, r"<<[^<>]++>>"),
    Rule("[", MARKUP, rf"\b(?:anchor|indexterm):{_TARGET}\[[^\[\]]*+\]"),
    Rule(
        "[",
        MARKUP,
        rf"(?:\b(?:link|xref|mailto|https?|ftp):|\{{[\w-]++\}}){_TARGET}"
        r"\[\"?([^\[\]=^\"]+)(?:\"?\^?|\"?,\s*+\w++=[^\[\]]*+)\]",
    ),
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


def mask(text: str, options: ReadOptions) -> str:
    painter = Painter(text)
    for block in _HIDDEN_BLOCK.finditer(text):
        painter.keep(block.start())
        painter.paint(BREAK, block.start() + 1)
        painter.paint(COMMENT if block[0].startswith("/") else BREAK, block.end())
    blocks = break_paragraphs(apply_rules(_BLOCKS, painter.finish()))
    return spell_entities(apply_within_passages(_INLINE, blocks))
