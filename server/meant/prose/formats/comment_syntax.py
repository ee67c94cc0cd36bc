"""The conventions of comments: Javadoc, JSDoc, Doxygen, rustdoc, Sphinx, NumPy, POD and linters."""

import re

from meant.prose.directives import DIRECTIVE
from meant.prose.formats import rst
from meant.prose.formats.plain import UNDERSCORES
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE
from meant.prose.rules import Rule, emphasis

EXAMPLES = (
    Rule("```", " ", r"^[ \t]*+```(?s:.*?)(?:```|\Z)"),
    Rule("~~~", " ", r"^[ \t]*+~~~\w*+[ \t]*+$(?s:.*?)(?:~~~|\Z)"),
    Rule("<pre", " ", r"<pre\b(?s:.*?)(?:</pre>|\Z)"),
    Rule("<code", " ", r"<code\b[^<>]*+>[ \t]*+$(?s:.*?)(?:</code>|\Z)"),
    Rule("end", " ", r"^[ \t]*+[@\\](?:code|verbatim|dot)\b(?s:.*?)(?:[@\\]end[a-z]++|\Z)"),
)

_TOOLS = (
    "noqa|nosec|nolint|nosonar|pylint|pyright|pyre|mypy|ruff|flake8|isort|yapf|eslint|tslint|jshint"
    "|biome|deno|prettier|stylelint|istanbul|c8|rubocop|shellcheck|hadolint|yamllint|swiftlint"
    "|clang|cppcheck|luacheck|phpcs|phpstan|psalm|checkstyle|noinspection|codespell|lgtm|iwyu"
)
_SETTING = (
    rf"(?i:{_TOOLS})"
    r"(?:[-:(\[]|[ \t]*+$| (?:disable|enable|ignore|source|shell|pragma)| [A-Z]\w*+[ \t]*+$)"
)
PRAGMA = re.compile(
    rf"{DIRECTIVE}|{_SETTING}|NOLINT"
    r"|(?:type|fmt|pragma|vim?|coding|frozen_string_literal|typed|cython): "
    r"|[a-z][\w-]*+:[a-z](?!/)|-\*-|\+build |SPDX-"
    r"|@(?:ts-|flow|jsx|format|generated)"
    r"|<reference |(?:end)?region(?: \S++)?$"
    r"|(?:syntax|sourceMappingURL)=|globals? [\w$]++(?:[,:]|$)"
)

_NAME_TAGS = (
    "authors?|copyright|license|version|since|see|sa|link|type|module|package|namespace|name|class"
    "|extends|implements|memberof|typedef|callback|template|import|importFrom|export|file|ingroup"
    "|addtogroup|fn|category|alias|method|function|requires|rdname|spec|covers|dataProvider|date"
)
NO_PROSE = re.compile(
    rf"[@\\](?:{_NAME_TAGS})\b|Copyright (?:\([cC]\)|©|\d)|Authors?:|\[[^\[\]]++\]:(?: \S++)?$"
    r"|\.[A-Z]{4,}+(?: \w++)?$|[\W_]++$|\.\. _"
)
EXAMPLE_TAG = re.compile(r"@examples?\b")

_TYPE = r"(?:\{(?:[^{}]|\{[^{}]*+\})*+\}|\[[^\[\]]*+\])"
_NAMING_TAGS = (
    "t?param|arg|argument|prop|property|field|var|option|throws?|raises?|exception|retval"
)
_OPTIONAL_TYPE = rf"(?:{_TYPE}\s*+)?"
_PHP_TYPE = r"(?:\S++\s++(?=[&.]*+\$))?"
MARKER = re.compile(
    rf"[@\\](?:{_NAMING_TAGS})\b\s*+{_OPTIONAL_TYPE}{_PHP_TYPE}\S*+\s*+{_OPTIONAL_TYPE}(?:- )?"
    r"|(?:@\w++:?|\\(?:brief|returns?|note|warning|details))(?:\[\w++\])?(?:\s++|$)"
    rf"(?:{_TYPE}\s*+|\w++[|<\[]\S++\s*+)?(?:- )?"
    r"|:[^:\s`][^:`]*+:(?:\s++|$)|(?:[-*+•]|[#=]{1,6}+|\(?\d{1,2}[.)])\s++"
    r"|(?:TODO|FIXME|XXX|HACK|NOTE|BUG|SAFETY|MARK)\b(?:\([^()]*+\))?[:\s-]*+"
)

_LISTS_NAMES = (
    r"(?:Keyword |Other )?(?:Arg(?:ument)?s|Parameters)|Attributes|Raises|Methods|See Also"
)
SECTION = re.compile(rf"(?:{_LISTS_NAMES}|Returns?|Yields?|Examples?|Notes?):$")
SECTION_OF_NAMES = re.compile(rf"(?:{_LISTS_NAMES}|Returns?|Yields?):?$")
NAME_AND_TYPE = re.compile(
    r"[*\w., \\]{1,80}?(?<! ) :(?: .*)?$|[*\w.]++(?: ?\([^()]*+\)|\[.*\])?:(?:\s++|$)|[\w.]++$"
)

_NAME = r"[\w$@.:*&>\[\]'\"-]++"
STATEMENT = re.compile(
    rf"(?:(?:let|var|val|const|local|my|export|set|int|auto|mut) ){{0,2}}{_NAME}(?:, {_NAME})*+"
    r" ?(?:[-+*/|&:]?=|<-) ?(?:\S++(?: [^a-z\s]\S*+)*+$|.*[;(\[{,]$)"
    r"|(?:return|import|raise|throw|use|using|package|require|include|del|goto|echo|print) \S++$"
    r"|from \S++ import |import \S++ (?:as|from) |#\s?(?:include|define|if|endif)"
    r"|(?:def|fn|func|function|sub) [\w.]*+ ?\(|class \w++(?:\(.*\))?:$|(?:else|try|finally):$"
    r"|(?:for \S++(?: \S++)? in|if|if not|elif|while|except|with \S++ as) \S++:$"
    r"|.*(?:\{|\S\(.*\);)$|(?:[a-z]\w*+ ){1,2}+[\w*]++;$"
)

INLINE = (
    Rule(":", COMMENT, rf"(?=[#/mcsS])(?:(?:#|//)[ \t]*+)?{DIRECTIVE}.*"),
    Rule("", COMMENT, rf"(?:#|//)[ \t]*+(?:{_SETTING}|type: |pragma: |fmt: ).*"),
    Rule("@", OPAQUE, r"(?:\{@|@\{)\w++(?:[^{}]|\{[^{}]*+\})*+\}"),
    Rule("](", MARKUP, r"\[([^\[\]]++)\]\((?:[^()\s]|\(\))++\)"),
    Rule("][", MARKUP, r"(?<!\w)\[([^\[\]]++)\]\[[^\[\]]*+\]"),
    Rule("'", OPAQUE, r"(?<!\S)`[^`'\s]++'(?!\S*`)"),
    Rule("$", OPAQUE, r"(?<![\w$])\$[^\s$`][^$`]*+(?<!\s)\$(?!\w)"),
    Rule("\\", OPAQUE, r"\\(?:[acp] |ref )?[a-zA-Z]\w*+(?:\{[^{}]*+\})?"),
    *rst.INLINE,
    UNDERSCORES,
    emphasis("+", OPAQUE, keep_text=False),  # RDoc.
    Rule("[", OPAQUE, rf"(?<![\w\]])\[[\w.:*#(){OPAQUE}]++\]"),
    Rule("[", MARKUP, r"(?<![\w\]])\[([^\W\d][^\[\]]*+)\](?![\w\[])"),
    Rule("</", OPAQUE, r"<(?:c|code|tt|var|kbd|samp)>[^<]*+</\w++>"),
    Rule("/>", OPAQUE, r"<(?:see|(?:type)?paramref) [^<>]*+(?<=/)>"),
    Rule("<", MARKUP, r"</?(?:a|b|i|u|em|strong|span|see|sup|sub)(?: [^<>]*+)?>"),
    Rule("<", OPAQUE, r"\b[A-Z]<[^<>]++>"),  # POD.
    Rule(
        "<",
        BREAK,
        r"(?<!\w)<(?:p|br|li|[uod]l|d[td]|h\d|t[dhr]|para|summary|remarks|returns|value)/?>|</\w++>|<\w++\s++\w++=[^<>]*+>",
    ),
    Rule("<", OPAQUE, r"(?<!\w)<[\w.:/-]++>"),
    Rule("&", OPAQUE, r"&#?\w{2,8};"),
    Rule("@", OPAQUE, r"(?<![\w.])@(?:[acp] |ref )?\w++"),
    Rule("$", OPAQUE, r"\$\{[^{}]*+\}|\$\w++"),
    Rule("|", BREAK, r"(?<!\S)\|(?!\S)"),
    Rule("   ", BREAK, r"(?<=\w) {4,}+(?=\w)"),
)
