"""What site generators, Pandoc, Quarto, MyST and note-taking tools add to Markdown.

Some of it is painted before parsing. Those patterns match no backtick, so that they cannot undo a
code span or a fence. TEXT is painted on what the parser leaves as text.
"""

import re

from meant.prose.formats.html import TEMPLATES
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE
from meant.prose.rules import Rule, apply_rules, emphasis

# MyST writes admonitions as fences. The match ends where the prose starts.
PROSE_FENCE = re.compile(
    r"[`~]++\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    r"|dropdown|margin|sidebar|topic|epigraph)\}(?:[ \t]*+(?>(?:\n:[\w-]++:.*+)+))?"
)
_ADMONITION = re.compile(
    r'^( *+)((?:!!!|\?\?\?\+?|===(?= ")) ++[\w -]*+"?)([^"`\n]*+)("?[ \t]*+)$', re.MULTILINE
)

_DISPLAY = r"\{(?:equation|eqnarray|align|gather|multline)\*?\}"
_BEFORE_PARSING = (
    Rule("$$", OPAQUE, r"\$\$[^$`]++\$\$"),
    Rule(
        "\\begin",
        OPAQUE,
        rf"\\begin{_DISPLAY}(?>(?:[^\\`]|\\(?![a-z]+{_DISPLAY}))*)\\end{_DISPLAY}",
    ),
    Rule("]:", COMMENT, r"^\[(?://|comment|_?)\]:[ \t]*(?:#|<>)[^`\n]*$"),
    Rule(":::", BREAK, r"^:::\w++ \w++=[^`\n]*+"),  # A component with attributes.
    # Retype's panels, tabs, columns, steps and alerts; not an underline, or a table's empty header.
    Rule(
        "",
        BREAK,
        r"^(?:==[=-] |\|{3}(?!.*+\n[ |:]*+-[-: ]*+\|)|\+{3}|>>>(?: |$)|!!!(?:\w++| *+$))"
        r"(.*+)(?:\n(?=\w))?",
    ),
    Rule(
        "[!", OPAQUE, r"\[!(?:badge|button|file|ref|embed)[ \]][^\[\]`\n]*+\]?(?:\([^()`\n]*+\))?"
    ),
    Rule("[#", MARKUP, r"\[#[\w-]++\](?= *+$)"),  # A heading's id.
    Rule("@ref(", OPAQUE, r"\\{1,2}@ref\([^()`\n]*+\)"),  # Bookdown's references.
    Rule("(ref:", BREAK, r"^\(ref:[^()`\s]++\)"),
    Rule("(ref:", OPAQUE, r"\(ref:[^()`\s]++\)"),
    Rule(":::", BREAK, r"^[ \t]*+:::++[ \t]*+(?:\{[^{}`\n]*+\}|[\w-]*+)(.*+)(?:\n(?=\w))?"),
    Rule("[!", BREAK, r"(?<=>)[ \t]?\[![\w-]++\][+-]?(.*+)(?:\n>(?= ?\w))?"),
    Rule("*[", BREAK, r"^\*\[[^\[\]`\n]++\]:"),  # An abbreviation.
    Rule(": ", BREAK, r"^:(?=[ \t])"),  # A definition.
    Rule("highlight", BREAK, r"\{% highlight(?>(?:[^{`]|\{(?!%))*)\{% endhighlight %\}"),
    Rule("highlight", BREAK, r"\{\{< highlight(?>(?:[^{`]|\{(?!\{<))*)\{\{< /highlight >\}\}"),
    Rule("{{", BREAK, r"^\{\{[<%][^{}`]*+\}\}(?=[ \t]*$)"),  # A shortcode on its own line.
    Rule(")=", BREAK, r"^\([\w:.-]++\)="),  # A MyST label.
    Rule("--8<--", BREAK, r"--8<--[^`\n]*+"),  # A snippet.
    *TEMPLATES,
    Rule("[[", MARKUP, r"(?<!!)\[\[[^\[\]|`\n]++\|([^\[\]`\n]++)\]\]"),
    Rule("[[", OPAQUE, r"!?\[\[[^\[\]`\n]++\]\](?![(\[])"),
    Rule("\\(", OPAQUE, r"\\\\?\((?>(?:[^\\`]|\\\\?[^()\\`])*)\\\\?\)"),
    # Brackets are also escaped for their own sake, so these must hold a sign of maths.
    Rule("\\[", OPAQUE, r"\\\\?\[(?=[^\[\]`]*?[=^{])(?>(?:[^\\`]|\\\\?[^\[\]\\`])*)\\\\?\]"),
)

# Inside an HTML block the parser sees no Markdown, but people write it there all the same.
IN_HTML = (
    Rule(">", " ", r"^[ \t]*+(?>(?:> )+)"),
    Rule("```", BREAK, r"```(?s:.*?)(?:```|\Z)"),
    Rule("`", OPAQUE, r"`[^`<>\n]++`"),
    Rule("](", MARKUP, r"!?\[([^\[\]]*+)\]\([^()]*+\)"),
    emphasis("**", MARKUP),
)

TEXT = (
    # Raw TeX.
    Rule("\\", MARKUP, r"\\(?:emph|text(?:bf|it|sc)|underline)\{([^{}]*+)\}"),
    Rule(
        "\\", MARKUP, r"\\(?:noindent|(?:new|clear)page|(?:line|page)break|(?:big|med|small)skip)\b"
    ),
    Rule(
        "\\",
        OPAQUE,
        r"(?<![\w:.])\\[a-zA-Z]++(?>(?:\*?\{(?>(?:[^{}]|\{[^{}]*+\})*)\})*)(?:\\(?=\s))?",
    ),
    Rule("#", OPAQUE, r"(?<!\S)#[^\W\d][\w/-]*+"),  # A tag or a channel.
    Rule("++", OPAQUE, r"(?<![\w+])\+\+\w++(?>(?:[+-]\w++)*)\+\+"),  # Keys.
    Rule("{", MARKUP, rf"\{{[\w:-]++\}}(?={OPAQUE})"),  # A MyST role.
    Rule("{", MARKUP, r"\{(?:[#.:]|[\w-]++=)[^{}]*+\}"),  # Attributes.
    Rule("{", OPAQUE, r"\{[^{}\s]++\}"),  # A type, or a template's variable.
    Rule("![", BREAK, r"\[?!\[([^\[\]]*+)\](?:\[[^\[\]]*+\])?(?:\]\[[^\[\]]*+\])?"),
    Rule("^[", BREAK, r"\^\[([^\[\]]++)\]"),  # An inline note.
    Rule("^", MARKUP, r"\^\w++\^| \^[\w-]++\Z"),  # A superscript, or a block's id.
    Rule("~", OPAQUE, r"~\w++~"),
    Rule("[^", MARKUP, r"\[\^[^\[\]\s]++\]:?"),
    Rule("@", OPAQUE, r"\[(?=[^\[\]@]*+@)[^\[\]]*+\](?!\[)"),  # Citations and mentions.
    Rule("@", OPAQUE, r"(?<![\w.])@\w++(?>(?:[-:./]\w++)*)"),
    Rule("[", BREAK, r"\A\s*+\[\d++\](?= )"),  # Numbered references.
    Rule("[", OPAQUE, r"(?<![\w\]])\[\d++(?>(?:[,–-] ?\d++)*)\](?!\[)"),
    Rule("[", MARKUP, r"(?<!\w)\[([^\[\]]++)\]\[[^\[\]]*+\]"),  # Defined in another block.
    Rule("[", MARKUP, rf"(?<![\w\]])\[((?:{OPAQUE}|[^\W\d])[^\[\]]*+)\](?![\w\[])"),
    Rule(":", BREAK, rf"\A[\s{MARKUP}]*+:[a-z][a-z0-9_+-]*+:(?=\s)"),  # An emoji as a bullet.
    Rule(":", OPAQUE, r"(?<![\w:]):[a-z][a-z0-9_+-]*+:(?!\w)"),  # Emoji.
    Rule("==", MARKUP, r"(?<![\w=])==(\w[^=]*+)(?<!\s)==(?![\w=])"),
    Rule("%%", COMMENT, r"%%[^%]*+%%"),
)


def mask_before_parsing(text: str) -> str:
    if any(opener in text for opener in ("!!! ", "???", '=== "')):
        text = _ADMONITION.sub(_as_list_item, text)
    return apply_rules(_BEFORE_PARSING, text)


def _as_list_item(admonition: re.Match[str]) -> str:
    """MkDocs indents an admonition's body, which the parser takes for code except in a list."""
    indent, opener, title, closer = admonition.groups()
    return f"{indent}{'-  #'.ljust(len(opener))}{title}{' ' * len(closer)}"
