"""String literals: what they show, whether that is a sentence, and how to write into them."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from meant.prose.formats.code.comment import mask_comment, share_of_words
from meant.prose.formats.code.comment_syntax import SMALL_WORDS
from meant.prose.formats.html import spell_entities
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE, TAIL, spelled
from meant.prose.rules import Rule, apply_rules, names

Escape = Callable[[str], str]

_QUOTED = re.compile(
    r"(?P<prefix>(?:[A-Za-z@$8~]{1,3}#*+)?)(?P<quote>\"\"\"|'''|[\"'`])"
    r"(?P<text>(?s:.*?))(?:(?P=quote)#*+\s*+)?\Z"
)
_BLOCK_SCALAR = re.compile(r"[|>][-+\d]*+.*")
_ESCAPE = re.compile(
    r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[Nu]\{[^{}]*+\}|033\[[\d;]*+m|\n\s*+|.)"
)
_LINE_END = re.compile(r"(?:(?:\\r)?\\n)+(?:\\t| )*")
_BRACES = r"\{(?>(?:[^{}]|\{(?>(?:[^{}]|\{[^{}]*+\})*)\})*)\}"
_PLACEHOLDERS = (
    Rule("{", OPAQUE, rf"[$#%]?{_BRACES}"),
    Rule("%", OPAQUE, r"%(?:\(\w++\)|\d++\$|<\w++>|\[\d\])?[-+#0-9.*]*+(?:[lhz]{0,2}[a-zA-Z@])?"),
    Rule("$", OPAQUE, r"\$\([^()]*+\)|\$\w++(?:->\w++)?"),
)
_INTERPOLATION = Rule("\\(", OPAQUE, r"\\\((?>(?:[^()]|\([^()]*+\))*)\)")  # Swift's.
_EXPRESSIONS = (Rule("{", " ", r"""\{["'] ["']\}"""), Rule("{", OPAQUE, _BRACES))
_PASSAGE = re.compile(rf"[^\s][^{BREAK}]*")
_INVISIBLE = str.maketrans("", "", MARKUP + TAIL)
_LONGEST_TERSE_MESSAGE = 6

_NO_ESCAPES = {"bash": "'", "go": "`", "powershell": "'\"", "toml": "'", "yaml": "'"}
_DOUBLE_THEIR_QUOTES = names("fortran matlab powershell vim yaml")


class Content(NamedTuple):
    """A literal's mask, with its delimiters painted as markup."""

    mask: str
    escape: Escape


def content(written: str, language: str) -> Content | None:
    """None for bytes, and for a form of literal that we do not know."""
    if language == "html":
        return Content(MARKUP + spell_entities(written[1:-1]) + MARKUP, escape_quotes)
    if language == "yaml" and not written.startswith(("'", '"')):
        header = _BLOCK_SCALAR.match(written)
        width = header.end() if header else 0
        return Content(BREAK * width + written[width:], str)
    if not (string := _QUOTED.match(written)) or "b" in string["prefix"].lower():
        return None
    quote, text = string["quote"], string["text"]
    is_raw = "r" in string["prefix"].lower() or quote[0] in _NO_ESCAPES.get(language, "")
    doubles = language in _DOUBLE_THEIR_QUOTES and quote == "'"
    if doubles or (language == "csharp" and "@" in string["prefix"]):
        text, writing = text.replace(quote * 2, spelled(quote, 2)), quote * 2
    elif is_raw:
        writing = curl_quotes(quote[0])
    else:
        text, writing = _unescaped(text), f"\\{quote[0]}"
    mask = (MARKUP * string.start("text") + text).ljust(len(written), MARKUP)
    return Content(mask, _escaper(quote, writing))


@cache
def _escaper(quote: str, writing: str) -> Escape:
    """A lone quote ends a triple-quoted string only beside the other three."""
    ends_string = re.compile(re.escape(quote[0]) + (r"(?!\w)" if len(quote) == 3 else ""))
    return partial(ends_string.sub, lambda _: writing)


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    text = apply_rules([_INTERPOLATION], text.replace("\\\\", OPAQUE * 2))
    return _ESCAPE.sub(_shown, _LINE_END.sub(_line_end, text))


def _line_end(ends: re.Match[str]) -> str:
    """The same width, with as many real line ends as it spells."""
    return ("\n" * ends[0].count("\\n")).rjust(len(ends[0]))


def _shown(escape: re.Match[str]) -> str:
    written, sign = escape[0], escape[0][1]
    if sign in "\"'`/":
        return spelled(sign, len(written))
    is_numbered = written[2:].isalnum() and (sign == "u" or (sign == "x" and written[2] < "8"))
    if is_numbered and (shown := chr(int(written[2:], 16))).isprintable():
        return spelled(shown, len(written))
    return {"\n": MARKUP, "t": " ", "r": " "}.get(sign, OPAQUE) * len(written)


def escape_quotes(new: str) -> str:
    return new.replace("'", "&apos;").replace('"', "&quot;")


def curl_quotes(new: str) -> str:
    """Curly quotes end no string."""
    return new.replace("'", "’").replace('"', "”")


def mask_description(mask: str) -> str:
    """A string holds no directives, however much it looks like a comment."""
    return mask_comment(apply_rules(_PLACEHOLDERS, mask)).replace(COMMENT, BREAK)


def mask_message(mask: str) -> str:
    """Only what is plainly a sentence for people stays."""
    return _PASSAGE.sub(_if_sentence, mask_description(mask))


def mask_text(written: str) -> str:
    """The text of JSX."""
    return spell_entities(apply_rules(_EXPRESSIONS, written))


def _if_sentence(passage: re.Match[str]) -> str:
    tokens = [token for token in passage[0].translate(_INVISIBLE).split() if token.strip(OPAQUE)]
    words = [token for token in (token.strip(".,:;!?") for token in tokens) if token.isalpha()]
    lower = sum(word.islower() and len(word) > 1 for word in words)
    if lower and words[0].istitle():
        is_sentence = len(words) > 1
    else:
        is_terse = len(tokens) <= _LONGEST_TERSE_MESSAGE
        is_sentence = lower + (OPAQUE in passage[0]) > 2 and (
            is_terse or not SMALL_WORDS.isdisjoint(words)
        )
    if is_sentence and len(words) * 2 >= len(tokens) and share_of_words(" ".join(tokens)) > 0.5:
        return passage[0]
    return BREAK * len(passage[0])
