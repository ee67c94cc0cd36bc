"""The conventions of comments: Javadoc, JSDoc, Doxygen, rustdoc, Sphinx, NumPy, POD and linters."""

import re

from meant.prose.directives import DIRECTIVE
from meant.prose.formats import rst
from meant.prose.formats.plain import UNDERSCORES
from meant.prose.mask import BREAK, COMMENT, MARKUP, OPAQUE
from meant.prose.rules import Rule, emphasis, names

# No sentence ends in one, and few lack them all.
SMALL_WORDS = names(
    "a an the to of in on for with from by at as is are was be been has have not no and or but"
    " that this it must should can cannot could will when if"
)
SENTENCE_OPENERS = names(
    "A An The This That These It We You If When For In Note See Use Return Returns Raises Otherwise"
)

# Painted as spaces, so that the lines around them keep their places.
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
    r"(?:[-:(\[]|[ \t]*+$| (?:disable|enable|ignore|source|shell|pragma)"
    r"| [\w/@-]++: ?[\d\"'\[]| [A-Z]\w*+[ \t]*+$)"
)
PRAGMA = re.compile(
    rf"{DIRECTIVE}|{_SETTING}|NOLINT"
    r"|(?:type|fmt|pragma|vim?|coding|frozen_string_literal|typed|cython): "
    r"|[a-z][\w-]*+:[a-z](?!/)|-\*-|\+[a-z][\w-]*+[ :=]|SPDX-|SBATCH |PBS -|DEPS |name: \w++ :"
    r"|@(?:ts-|flow|jsx|format|generated)"
    r"|<reference |#?(?:end)?region(?: \S++)?$|[#@]__|webpack[A-Z]"
    r"|(?:syntax|sourceMappingURL)=|globals? [\w$]++(?:[,:]|$)"
)

# Prose that a test compares or a parser reads: Go's examples, LLVM's and rustc's tests, docopt.
READ_BY_TOOLS = re.compile(
    r"(?:Unordered o|O)utput:|\b(?:CHECK[\w-]*+|RUN|[uU]sage):|expected-\w++|@expect|//~|/\*[+!] "
    r"|\bwant [\"`]|\$Expect"
)

_NAME_TAGS = (
    "authors?|copyright|license|version|since|sa|link|module|package|namespace|name|class|extends"
    "|implements|memberof|import|importFrom|export|ingroup|addtogroup|fn|category|alias|method"
    r"|function|requires|rdname|spec|covers|dataProvider|date|r?type(?! \{)|aliases|family|keywords"
    r"|docType|usage|inherit\w*+|include|useDynLib|export\w++|eval\w*+|rawNamespace|concept"
)
NO_PROSE = re.compile(
    rf"[@\\](?:{_NAME_TAGS})\b|@\w++(?>(?:\.\w++)*)(?:\(.*\))?$"
    r"|Copyright (?:\([cC]\)|©|\d)|(?:\([cC]\)|©) \d|Authors?:|~ "
    r"|\[[^\[\]]++\]:(?: \S++)?$|\.[A-Z]{4,}+(?: \w++)?$|[\W_]++$|\.\. _"
)
EXAMPLE_TAG = re.compile(r"@example(?:s|sIf)?\b|@usage\b")

_BRACES = r"\{(?>(?:[^{}]|\{[^{}]*+\})*)\}"
_TYPE = rf"(?:{_BRACES}|\[[^\[\]]*+\])"
_NAMING_TAGS = (
    "t?param|arg|argument|prop|property|field|var|option|throws?|raises?|exception|retval|see"
    "|typedef|callback|template|slot|describeIn"
)
_OPTIONAL_TYPE = rf"(?:{_TYPE}\s*+)?"
_PHP_TYPE = r"(?:\S++\s++(?=[&.]*+\$))?"
MARKER = re.compile(
    rf"[@\\](?:{_NAMING_TAGS})\b\s*+{_OPTIONAL_TYPE}{_PHP_TYPE}\S*+\s*+{_OPTIONAL_TYPE}(?:- )?"
    r"|(?:@\w++:?|\\(?:brief|returns?|note|warning|details))(?:\[\w++\])?(?:\s++|$)"
    rf"(?:{_TYPE}\s*+|\w++[|<\[]\S++\s*+)?(?:- )?"
    r"|:[^:\s`][^:`]*+:(?:\s++|$)|[-*+] ++(?:[a-z][\w.]*+|[`*]++\w++[`*]++) [-=] "
    r"|(?:[-*+•]|[#=-]{1,6}+|\(?\d{1,2}[.)])\s++"
    r"|(?:TODO|FIXME|XXX|HACK|NOTE|BUG|SAFETY|MARK)\b(?:\([^()]*+\))?[:\s-]*+"
)

_LISTS_NAMES = (
    r"(?:Keyword |Other )?(?:Arg(?:ument)?s|Parameters)|Attributes|Raises|Methods|See Also"
)
SECTION = re.compile(r"[A-Z][a-z]++(?: [A-Z][a-z]++)?:$")
SECTION_OF_NAMES = re.compile(rf"(?:{_LISTS_NAMES}|Returns?|Yields?):?$")
NAME_AND_TYPE = re.compile(
    r"[*\w., \\]{1,80}?(?<! ) :(?: .*)?$|[*\w.]++(?: ?\([^()]*+\)|\[.*\])?:(?:\s++|$)|[\w.]++$"
)

_NAME = r"[\w$@.:*&>\[\]'\"-]++"
_DECLARATION = r"(?:(?:let|var|val|const|local|my|export|set|int|auto|mut) ){0,2}"
_COMMANDS = "cd|echo|curl|docker|git|npm|pip|make|rm|cp|mv|ls|cat"
_STATEMENTS = (
    rf"{_DECLARATION}{_NAME}(?>(?:, {_NAME})*) ?(?:[-+*/|&:]?=|<-) ?"
    r"(?:\S++(?>(?: [^a-z\s]\S*+)*)$|.*[;(\[{,]$)",
    r"(?>(?:[a-z]\w*+ ){1,2})[\w*]++;$|(?:[a-z]\w*+ ){1,4}[\w*]++ ?= .*;$",
    r"import \S++$|(?:return|raise|throw|del|goto|assert|export|puts) (?![a-z]{6,}+\.?$)\S++$",
    r"(?:use|using|package|require|include|print) \w*+[^\w\s]\S++$",
    r"[a-z-]++: [^;:]++;(?:$| [a-z-]++: )",
    r"from \S++ import |import \S++ (?:as|from) |#\s?(?:include|define|if|endif)",
    r"(?:def|fn|func|function|sub) [\w.]*+ ?\(|class \w++(?:\(.*\))?:$",
    r"(?:for \S++(?: \S++)? in|if|elif|while|except|with) (?:not \S+|\S*[(.\[_].*):$",
    r".*(?:\{|\S\(.*\);)$|(?:[\w*]++ ){2,3}\(.*\);$|(?:else|try|finally):$",
    rf"sudo |(?:{_COMMANDS})(?: \S++){{0,2}} [-/$~\"]\S",
    r"(?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER) .*(?:[A-Z]{3}|;$)",
)
# Unlike a statement, this can also be the end of a wrapped sentence.
KEY_AND_VALUE = re.compile(r"\"?[a-z][\w.-]*+\"?:(?: \S++)?$")
STATEMENT = re.compile("|".join(_STATEMENTS))

INLINE = (
    Rule(":", COMMENT, rf"(?=[#/mcsS])(?:(?:#|//)[ \t]*+)?{DIRECTIVE}.*"),
    Rule("", COMMENT, rf"(?:#|//)[ \t]*+(?:{_SETTING}|type: |pragma: |fmt: ).*"),
    Rule("pylint: ", COMMENT, r"\bpylint: (?:dis|en)able.*"),
    Rule("@", OPAQUE, r"(?:\{@|@\{)\w++(?>(?:[^{}]|\{[^{}]*+\})*)\}"),
    Rule("](", MARKUP, r"\[([^\[\]]++)\]\((?>(?:[^()\s]|\(\))+)\)"),
    Rule("][", MARKUP, r"(?<!\w)\[([^\[\]]++)\]\[[^\[\]]*+\]"),
    Rule("'", OPAQUE, r"(?<!\S)`[^`'\s]++'(?!\S*`)"),
    Rule("$", OPAQUE, r"(?<![\w$])\$[^\s$`][^$`]*+(?<!\s)\$(?!\w)"),
    Rule("\\", BREAK, r"\\(?:describe|itemize|enumerate)\{|\\item(?:\{[^{}]*+\}\{|\b)"),  # Rd.
    Rule("\\", MARKUP, r"\\(?:emph|strong|bold|[sd]Quote|href\{[^{}]*+\})\{([^{}]*+)\}"),
    Rule("\\", OPAQUE, rf"\\(?:[acp] |ref )?[a-zA-Z]\w*+(?:\[[^\[\]]*+\])?(?:{_BRACES})?"),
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
