"""Org."""

import re

from meant.prose.block import Block, Region
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, ReadOptions, break_paragraphs
from meant.prose.passage import Role
from meant.prose.rules import Rule, apply_rules, apply_within_passages, spans
from meant.prose.splitter import Splitter, probing
from meant.prose.table import Format
from meant.prose.tables import PIPES, without_foreign_columns

_STATES = "TODO|DONE|NEXT|WAIT(?:ING)?|HOLD|STARTED|CANCELL?ED|SOMEDAY|PROJ|STRT|KILL|COMMENT"
_INDENT = r"^[ \t]*+"


def _block(opener: str, closer: str) -> str:
    return rf"{_INDENT}(?i:{opener})(?s:.*?)(?:{_INDENT}(?i:{closer})|\Z)"


def _marked(mark: str, text: str) -> str:
    """Org's emphasis, which only some characters may stand beside."""
    before = rf"(?<![^\s({{'\"“‘{MARKUP}-])"
    after = rf"(?![^\s.,;:!?'\"”’)}}\[{MARKUP}-])"
    return rf"{before}[{mark}]{text}(?<!\s)[{mark}]{after}"


_CODE_BLOCKS = "|".join(
    _block(rf"#\+begin_{kind}\b", rf"#\+end_{kind}")
    for kind in ("src", "example", "export", "comment")
)
_TITLE_KEYWORD = r"#\+(?i:title|subtitle|caption|description):"
_PLANNING = "SCHEDULED|DEADLINE|CLOSED|CLOCK"
_BLOCKS = (
    Rule("#+", BREAK, _CODE_BLOCKS),
    Rule(":", BREAK, _block(r":(?:properties|logbook):[ \t]*$", r":end:|(?=\*+ )")),
    Rule("\\begin", OPAQUE, _block(r"\\begin\{", r"\\end\{.*")),
    Rule("#+", BREAK, rf"{_INDENT}(?!{_TITLE_KEYWORD})#\+.*"),
    Rule("#", COMMENT, rf"{_INDENT}#(?: .*)?$"),
    Rule(":", BREAK, rf"{_INDENT}:(?: .*|[\w-]++:[ \t]*+)?$"),  # Fixed-width lines and drawers.
    Rule(":", BREAK, rf"{_INDENT}(?:{_PLANNING}):.*"),
    Rule(":", BREAK, r"(?<=[ \t]):(?>(?:[\w@#%]++:)+)[ \t]*$"),  # A heading's tags.
    Rule("---", BREAK, rf"{_INDENT}[-+|]++[ \t]*$"),
    Rule("[fn:", BREAK, r"^\[fn:[\w-]++\]"),
    Rule("", BREAK, rf"{_INDENT}(?:[-+]|(?<=[ \t])\*|\d++[.)]) (?:\[[ X-]\])?"),
    # Last, because they take the line end with them.
    Rule("* ", BREAK, rf"^\*++ ++(?:(?:{_STATES}) ++)?(?:\[#\w\])?(.*+)(?:\n(?![ \t]*#))?"),
    Rule("#+", BREAK, rf"{_INDENT}{_TITLE_KEYWORD}([^\n{BREAK}]*+)\n?"),
)

_INLINE = (
    Rule("[[", MARKUP, r"\[\[[^\[\]]++\]\[([^\[\]]++)\]\]"),
    Rule("[[", OPAQUE, r"\[\[[^\[\]]++\]\]"),
    Rule("=", OPAQUE, _marked("=", r"\S(?s:.){0,200}?")),
    Rule("~", OPAQUE, _marked("~", r"\S(?s:.){0,200}?")),
    Rule("{", OPAQUE, r"\bsrc_[\w-]{1,30}+(?:\[[^\[\]]*+\])?\{[^{}]*+\}|\{\{\{[^{}]++\}\}\}"),
    Rule("call_", OPAQUE, r"\bcall_[\w-]{1,30}+\([^()]*+\)"),
    Rule("{", OPAQUE, r"(?<=\w)[_^]\{[^{}]*+\}"),
    Rule("`", OPAQUE, r"`[^`'\s]++'"),
    Rule("@@", MARKUP, r"@@\w++:[^@]*+@@"),
    Rule("$", OPAQUE, r"\$\$[^$]++\$\$|(?<![\w$])\$[^\s$][^$]*+(?<!\s)\$(?!\w)"),
    Rule("\\", OPAQUE, r"\\[(\[](?>(?:[^\\]|\\[^()\[\]])*)\\[)\]]"),
    Rule("\\", OPAQUE, r"\\[a-zA-Z]++(?>(?:\{[^{}]*+\})*)"),
    Rule("\\\\", " ", r"\\\\[ \t]*$"),
    Rule("[fn:", BREAK, r"\[fn:[\w-]*+:([^\[\]]*+)\]"),
    Rule("[", MARKUP, r"\[(?:fn:[\w-]++|\d*+(?:%|/\d*+))\]"),
    Rule("cite", OPAQUE, r"\[cite[/:][^\[\]]*+\]|\bcite[a-z]*+:&?[\w:&,;-]*\w"),
    Rule("-", OPAQUE, r"[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]*+[>\]]"),
    Rule("<<<", OPAQUE, r"<<<[^<>]++>>>"),
    Rule("<<", MARKUP, r"<<[^<>]++>>"),
    *(Rule(mark, MARKUP, _marked(mark, rf"([^\s{mark}][^{mark}]*+)")) for mark in "*/_+"),
    Rule("", BREAK, r"(?<!\S)(?:\||::(?!\S))|\|(?!\S)"),  # Cells, and after a term.
)


_HEADING = re.compile(r"^(?:\*++ |[ \t]*+#\+(?i:title):).*+", re.MULTILINE)
_TABLE_ROW = re.compile(r"^[ \t]*+\|.*+", re.MULTILINE)  # Formulas and source blocks read tables.
_RADIO_TARGET = re.compile(r"<<<([^<>\s][^<>]*+)>>>")


def blocks(text: str, format: Format, options: ReadOptions) -> list[Block]:
    return _splitter.blocks(text)


def _read(text: str) -> Block:
    mask = apply_within_passages(_INLINE, break_paragraphs(apply_rules(_BLOCKS, text)))
    rows = spans(_TABLE_ROW, text) if "|" in text else []
    return Block(
        text,
        without_foreign_columns(text, mask, PIPES) if rows else mask,
        [Region(*span, Role.HEADING) for span in spans(_HEADING, text)],
        pinned=rows,
        link_words=frozenset(_RADIO_TARGET.findall(text)),
    )


_splitter = Splitter(probing(_read), r"\n(?:[ \t]*+\n|(?=\*++ |[ \t]*+- ))")
