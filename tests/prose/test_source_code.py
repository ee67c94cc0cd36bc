import pytest

from meant.prose import ReadOptions
from prose.reading import check, read_as

LEADERS = {
    "//": "c cpp csharp dart fsharp go groovy java javascript javascriptreact kotlin objective-c"
    " php protobuf rust scala scss solidity swift typescript typescriptreact zig",
    "#": "cmake cython dockerfile elixir julia makefile nim nix perl powershell python r ruby"
    " shellscript terraform toml yaml",
    "--": "elm haskell lua sql",
    ";;": "clojure elisp lisp scheme",
    "%": "erlang matlab",
    "!": "fortran",
    '"': "vim",
}
COMMENTS = {
    language: f"{leader} One teh\n{leader} two.\n"
    for leader, languages in LEADERS.items()
    for language in languages.split()
} | {"css": "/* One teh\n * two. */", "ocaml": "(* One teh\n   two. *)"}


@pytest.mark.parametrize("language", COMMENTS)
def test_neighbouring_comment_lines_are_one_passage(language):
    opening = "<?php\n" if language == "php" else ""
    check(language, f'{opening}{COMMENTS[language]}\nzq = "zq zq"\n', "One teh two.")


def docstring(*lines):
    return 'def zq():\n    """' + "\n    ".join(lines) + '\n    """\n'


def block(*lines):
    return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"


CASES = {
    "strings": ("python", 'zq("# zq",\n   """zq zq""")  # teh', "teh"),
    "trailing comments": (
        "python",
        "a  # one\nb  # teh\n   # two\n# three",
        "one ¶ teh two ¶ three",
    ),
    "paragraphs": ("python", "# One\n#\n# Two teh\n\n# Three", "One ¶ Two teh ¶ Three"),
    "shebang": ("python", "#!/bin/zq\n# -*- coding: zq -*-\n# teh", "teh"),
    "pragmas": ("python", "# fmt: off\nzq  # type: ignore[zq]\n# On teh  # noqa: ZQ1", "On teh"),
    "old code": (
        "python",
        "# zq = zq(1)\n# import zq\n# if zq > 1:\n# Call zq() teh",
        "Call zq() teh",
    ),
    "a wrapped formula": (
        "python",
        "# This line is long enough to have been wrapped, in teh\n# f(x) + g(x).",
        "This line is long enough to have been wrapped, in teh f(x) + g(x).",
    ),
    "old loops": ("python", "# for zq in zq(1):\n# @zq.zq\n# print teh", "print teh"),
    "old declarations": ("c", "x; // On teh\n// unsigned int zq = 0;\n// Two", "On teh ¶ Two"),
    "old commands": ("bash", "# sudo zq\n# git zq --zq\n# git is teh", "git is teh"),
    "old settings": ("yaml", "# zq: true\n# - zq: zq\n# On teh", "On teh"),
    "old queries": ("sql", "-- SELECT zq FROM zq\n-- On teh", "On teh"),
    "banner": ("c", "/*******\n * On teh *\n *******/", "On teh"),
    "types": ("javascript", block("@typedef {Zq} Zq - On teh", "@type {Zq}"), "On teh"),
    "unclosed comment": ("go", "zq()\n/* On teh", "On teh"),
    "tasks": ("python", "# TODO(zq): mend teh\n# - one\n# - two", "mend teh ¶ one ¶ two"),
    "module docstring": ("python", '# One\n\nr"""On teh."""', "One ¶ On teh."),
    "short docstring": ("python", 'def zq():\n    "On teh."', "On teh."),
    "doctest": ("python", docstring("One", "", ">>> zq", "zq", "", "Two teh"), "One ¶ Two teh"),
    "literal block": ("python", docstring("See teh::", "", "    Zq zq zq"), "See teh:"),
    "Sphinx": (
        "python",
        docstring("See :func:`zq`.", "", ":param int zq: In teh", "    field", ":rtype: zq"),
        "See □. ¶ In teh field",
    ),
    "Google": (
        "python",
        docstring("One", "", "Args:", "    zq (zq): In teh", "        list", "    zq: two"),
        "One ¶ In teh list ¶ two",
    ),
    "NumPy": (
        "python",
        docstring("One", "", "Parameters", "-----", "zq, zq : zq", "    in teh", "    list"),
        "One ¶ in teh list",
    ),
    "JSDoc": (
        "javascript",
        block("@param {{zq: Zq}} [zq] - In teh", "  tag", "@example", "Zq zq", "@returns {Zq} Two"),
        "In teh tag ¶ Two",
    ),
    "linters": ("typescript", "// eslint-disable-next-line zq\n// @ts-ignore\n// teh", "teh"),
    "Javadoc": (
        "java",
        block("A {@code zq{}} <b>teh</b>", "<pre>", "Zq zq", "</pre>", "<p>Two", "@author Zq"),
        "A □ teh ¶ Two",
    ),
    "PHPDoc": ("php", "<?php\n" + block("@param zq|zq $zq In teh tag"), "In teh tag"),
    "Doxygen": ("cpp", "//! \\brief Uses \\p zq teh\n//! \\param[in] zq Two", "Uses □ teh ¶ Two"),
    "preprocessor": ("c", "#include <zq.h>\n#if 0\nzq zq\n#endif\n// zq(zq);\n/* teh */", "teh"),
    "XML": ("csharp", '/// <summary>A <see cref="Zq"/> <c>zq</c> teh</summary>', "A □ □ teh"),
    "rustdoc": (
        "rust",
        "/// # Errors\n/// See [`Zq`] or [teh](zq).\n/// ```\n/// Zq zq\n/// ```\n#[zq]",
        "Errors ¶ See □ or teh.",
    ),
    "Go": ("go", "//go:build zq\n\n// Run teh:\n//\n//\tzq zq\n//\n// Two", "Run teh: ¶ Two"),
    "Haskell": ("haskell", "{-# LANGUAGE Zq #-}\n-- | One teh\nzq {- Two -}", "One teh ¶ Two"),
    "Elixir": ("elixir", '@doc """\nOn teh.\n"""\nzq = """\nzq\n"""', "On teh."),
    "Julia": ("julia", '"""\n    zq(zq)\n\nOn teh.\n"""\nzq() = 1', "On teh."),
    "Lua": ("lua", "--[[ One\n  teh ]]\nzq()", "One teh"),
    "POD": ("perl", "zq;\n\n=pod\n\nUse C<zq> teh\n\n=cut\n", "Use □ teh"),
    "roxygen": (
        "r",
        "#' On \\code{zq} \\emph{teh} [zq()]\n#' @param zq,zq Two\n#' @inheritParams zq zq\n"
        "#' @examplesIf zq\n#' Zq zq\n#' @export\nzq <- 1",
        "On □ teh □ ¶ Two",
    ),
    "a comment in a macro": ("c", '#define ZQ "//zq" // On teh\n', "On teh"),
    "a keyword before a word": (
        "c",
        "// return teh immediately\n// return quickly\n// return zq;",
        "return teh immediately return quickly",
    ),
    "options": ("javascript", block("* **zq** - On teh", "* zqZq - two"), "On teh ¶ two"),
    "a summary with no stop": (
        "python",
        docstring("On teh area", "Two more."),
        "On teh area ¶ Two more.",
    ),
    "a wrapped name": ("python", docstring("On teh way to", "Paris."), "On teh way to Paris."),
    "RDoc": ("ruby", "=begin\nUse +zq+ teh\n=end\n", "Use □ teh"),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check(*CASES[construct])


def test_identifiers_come_from_code_alone():
    prose = read_as("python", 'import numpy\nbufsz = "quoted"  # commented')
    assert prose.identifiers == {"import", "numpy", "bufsz"}
    assert prose.is_source_code


DEFINITIONS = {
    "python": "class Aaaa:\n    def bbbb(é, cccc=used):\n        self.dddd = used.used()\n",
    "typescript": "class Aaaa { bbbb(cccc: Used) { const dddd = used({ used: 1 }) } }",
    "javascript": "function Aaaa(bbbb) { this.cccc = dddd => used.used }",
    "go": "type Aaaa struct{ bbbb used }\nfunc cccc() { dddd := used() }",
    "rust": "struct Aaaa { bbbb: Used }\nfn cccc() { let dddd = used(); }",
    "java": "class Aaaa { Used bbbb(Used cccc) { Used dddd = used(); } }",
    "csharp": "class Aaaa { Used bbbb(Used cccc) { var dddd = used(); } }",
    "c": "#define Aaaa used\nint bbbb(char *cccc) { int dddd = used(); }",
    "ruby": "class Aaaa\n  def bbbb(cccc)\n    dddd = used\n  end\nend",
    "php": "<?php class Aaaa { function bbbb($cccc) { $dddd = used(); } }",
    "bash": "Aaaa=1\nbbbb() { cccc=$used; dddd=1; used; }",
    "kotlin": "class Aaaa { fun bbbb() { val cccc = used(); var dddd = 1 } }",
}


@pytest.mark.parametrize("language", DEFINITIONS)
def test_definitions_are_the_names_that_a_file_gives(language):
    source = "\ufeff" + DEFINITIONS[language].replace("\n", "\r\n")
    names = [source[start:end] for start, end in read_as(language, source).definitions]
    assert names == ["Aaaa", "bbbb", "cccc", "dddd"]
    assert not read_as(language, source, ReadOptions(identifiers=False)).definitions
