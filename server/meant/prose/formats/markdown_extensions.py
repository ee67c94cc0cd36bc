"""What site generators, Pandoc, Quarto, MyST and note-taking tools add to Markdown.

BLOCKS and INLINE are painted before parsing. They match no backtick, so that they cannot undo a
code span or a fence. TEXT is painted on what the parser leaves as text.
"""

from meant.prose.formats.html import TEMPLATES
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE
from meant.prose.rules import Rule

BLOCKS = (
    Rule("$$", OPAQUE, r"\$\$(?=[ \t]*\n)[^$`]++\$\$"),
    Rule(
        "\\begin{",
        OPAQUE,
        r"\\begin\{(?:eq|al|ga|mu)(?:[^\\`]|\\(?!(?:begin|end)\{(?:eq|al|ga|mu)))*+\\end\{[a-z*]+\}",
    ),
    Rule("]:", COMMENT, r"^\[(?://|comment|_?)\]:[ \t]*(?:#|<>)[^`\n]*$"),
    Rule(":::", BREAK, r"^[ \t]*+:::++[ \t]*+(?:\{[^{}`\n]*+\}|[\w-]*+)"),
    Rule("[!", BREAK, r"(?<=>)[ \t]?\[![\w-]++\][+-]?"),
)

INLINE = (
    *TEMPLATES,
    Rule("[[", MARKUP, r"(?<!!)\[\[[^\[\]|`\n]++\|([^\[\]`\n]++)\]\]"),
    Rule("[[", OPAQUE, r"!?\[\[[^\[\]`\n]++\]\](?![(\[])"),
    Rule("\\(", OPAQUE, r"\\\\?\((?:[^\\`]|\\\\?[^()\\`])*+\\\\?\)"),
)

TEXT = (
    Rule("{", MARKUP, rf"\{{[\w:-]++\}}(?={OPAQUE})"),  # A MyST role.
    Rule("{", MARKUP, r"\{(?:[#.:]|[\w-]++=)[^{}]*+\}"),  # Attributes.
    Rule("[^", MARKUP, r"\[\^[^\[\]\s]++\]:?"),
    Rule("@", OPAQUE, r"\[(?=[^\[\]@]*+@)[^\[\]]*+\](?!\[)"),  # Citations and mentions.
    Rule("@", OPAQUE, r"(?<![\w.])@\w++(?:[-:./]\w++)*+"),
    Rule("[", MARKUP, r"(?<!\w)\[([^\[\]]++)\]\[[^\[\]]*+\]"),  # Defined in another block.
    Rule("[", MARKUP, rf"(?<![\w\]])\[((?:{OPAQUE}|[^\W\d])[^\[\]]*+)\](?![\w\[])"),
    Rule(":", OPAQUE, r"(?<![\w:]):[a-z][a-z0-9_+-]*+:(?!\w)"),  # Emoji.
    Rule("==", MARKUP, r"(?<![\w=])==(\w[^=]*+)(?<!\s)==(?![\w=])"),
    Rule("%%", COMMENT, r"%%[^%]*+%%"),
)
