"""A change to a program's prose leaves the program as it was, by the word of real parsers."""

import ast
import html
import json
import re
import shlex
import tomllib

import pytest
import tree_sitter_typescript
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_sitter import Language, Parser

from prose.reading import check, read_as

quick = settings(derandomize=True, deadline=None, max_examples=60)
fixes = st.sampled_from(["the", "don't", "users'", "a lot", "café"])


def changed(language, source, new, only_if_safe):
    """With a fix for each "teh" that is read."""
    prose = read_as(language, source)
    for passage in reversed(prose.passages):
        for typo in reversed(list(re.finditer("teh", passage.text))):
            start, end = passage.span(*typo.span())
            written = passage.rewrite(prose.source, *typo.span(), new)
            if not only_if_safe or prose.is_safe_to_change(passage, start, end, written):
                source = source[:start] + written + source[end:]
    return source


def without_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0].value.value = ""
    return ast.dump(tree)


QUOTES = ["'{}'", '"{}"', "'''{}'''", '"""{}\n"""', "r'{}'", "r'''{}'''", "f'{}'", "'{}' 'On it'"]
PLACES = ["{}", "def f():\n    {}", "def f():\n    f()\n    {}", "x = \\\n    {}", "f(\n    {}\n)"]
PLACES += ["if x:\n    {}", "x = [\n    1,\n    {},\n]", "x = 1  # On teh\n{}", "# On teh\n{}"]
programs = st.lists(
    st.builds(
        lambda place, quotes, text: place.format(quotes.format(text)),
        st.sampled_from(PLACES),
        st.sampled_from(QUOTES),
        st.sampled_from(["It is teh", "It is teh end.", "# It is teh"]),
    ),
    min_size=1,
    max_size=6,
).map("\n".join)


@quick
@given(programs, fixes)
def test_python_changes_only_in_its_docstrings(source, new):
    assert without_docstrings(changed("python", source, new, True)) == without_docstrings(source)


@quick
@given(programs, fixes)
def test_a_quick_fix_in_python_changes_only_its_word(source, new):
    def values(program):
        nodes = ast.walk(ast.parse(program))
        return [str(node.value) if isinstance(node, ast.Constant) else "" for node in nodes]

    pairs = zip(values(source), values(changed("python", source, new, False)), strict=True)
    for before, after in pairs:
        assert after.replace("’", "'") in (before, before.replace("teh", new))


@pytest.mark.parametrize("quotes", QUOTES[:6])
def test_a_docstring_is_fixed_whatever_its_quotes(quotes):
    source = f"def f():\n    {quotes.format('It is teh')}\n"
    fixed = ast.parse(changed("python", source, "users'", True)).body[0]
    assert ast.get_docstring(fixed).strip().replace("’", "'") == "It is users'"


TSX = Parser(Language(tree_sitter_typescript.language_tsx()))
STATEMENTS = ["// On teh", "/* On teh */", "f('On teh')", "f(`\n// On teh\n`)", "f(/[/*] teh/)"]
STATEMENTS += ["f(<p title='On teh'>// On teh</p>)", 'f("http://teh")', "f(`${a /* On teh */}`)"]


def tokens(source, sort_only):
    def leaves(node):
        if node.type in ("string", "jsx_text", "comment", "string_fragment"):
            return [node.type if sort_only or node.type == "comment" else node.text]
        return [leaf for child in node.children for leaf in leaves(child)] or [node.text]

    tree = TSX.parse(source.encode())
    assert not tree.root_node.has_error
    return leaves(tree.root_node)


@quick
@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=6).map("\n".join), fixes)
def test_typescript_keeps_its_tokens(source, new):
    assert tokens(changed("tsx", source, new, True), False) == tokens(source, False)
    assert tokens(changed("tsx", source, new, False), True) == tokens(source, True)


VALUES = ["On teh", "'On teh'", '"On teh"', "|\n  # On teh", ">\n  On\n  teh", "x # On teh"]
pairs = st.tuples(st.sampled_from(["description", "run"]), st.sampled_from(VALUES))


@quick
@given(st.lists(pairs, min_size=1, max_size=5), fixes)
def test_yaml_keeps_its_values(some, new):
    source = "".join(f"- {key}: {value}\n".replace("\n  ", "\n    ") for key, value in some)
    assert yaml.safe_load(changed("yaml", source, new, True)) == yaml.safe_load(source)
    fixed = yaml.safe_load(changed("yaml", source, new, False))
    for before, after in zip(yaml.safe_load(source), fixed, strict=True):
        assert after == {
            key: value.replace("teh", new) if key == "description" else value
            for key, value in before.items()
        }


@pytest.mark.parametrize("new", ["don't", 'a "b"'])
@pytest.mark.parametrize(
    ("language", "source", "value_of"),
    [
        ("json", '{"$schema": 1, "title": "On teh"}', lambda text: json.loads(text)["title"]),
        ("toml", "a = 'On teh'", lambda text: tomllib.loads(text)["a"]),
        ("toml", 'a = "On teh"', lambda text: tomllib.loads(text)["a"]),
        ("bash", "echo 'On teh'", lambda text: shlex.split(text)[1]),
        ("bash", 'echo "On teh"', lambda text: shlex.split(text)[1]),
    ],
)
def test_a_quick_fix_escapes_what_its_place_needs(language, source, value_of, new):
    assert value_of(changed(language, source, new, False)).replace("’", "'") == f"On {new}"


def test_a_quick_fix_in_a_template_escapes_its_attribute():
    fixed = changed("vue", "<template><img alt='On teh'></template>", "don't", False)
    assert html.unescape(fixed.split("'")[1]) == "On don't"


DATA = {
    "bash": "cat <<EOF\n# Zq zq\nEOF\ncat <<-'A'\n\t# Zq's\n\tA\n# teh",
    "cmake": "set(a [=[\n# Zq zq\n]=])\n# teh",
    "cpp": 'auto a = R"x(\n// Zq zq )"\n)x";\n// teh',
    "csharp": 'var a = @"\n// zq";\nvar b = """\n// zq\n""";\n// teh',
    "dart": "var a = '''\n// zq\n''';\n// teh",
    "dockerfile": 'COPY <<A <<"B" /\n# Zq zq\nA\n# Zq\'s\nB\n# teh',
    "elixir": 'a = ~S"""\n# zq\n"""\n# teh',
    "go": 'package a\n\n// int zq zq\nimport "C"\n\nvar a = `\n// zq\n`\n// teh',
    "groovy": "a = '''\n// zq\n'''\n// teh",
    "java": 'class A { String a = """\n// zq\n"""; }\n// teh',
    "julia": 'a = """\n# zq\n"""\n# teh',
    "kotlin": 'val a = """\n// zq\n"""\n// teh',
    "lua": "a = [==[\n-- zq\n]==]\n-- teh",
    "makefile": "define A\n# Zq zq\nendef\n# teh",
    "nix": "{ a = ''\n# zq\n''; }\n# teh",
    "perl": 'print <<~"A";\n  # Zq zq\n  A\n# teh\n__DATA__\n# Zq zq\n',
    "php": "<?php\n$a = <<<A\n// Zq zq\nA;\n// teh",
    "powershell": '$a = @"\n# zq\n"@\n# teh',
    "r": 'a <- r"(\n"\n# zq\n)"\n# teh',
    "ruby": "a = <<~A\n  # Zq zq\nA\n# teh\n__END__\n# Zq zq\n",
    "rust": 'const A: &str = r#"\n// zq"\n"#;\n// teh',
    "scala": 'val a = """\n// zq\n"""\n// teh',
    "sql": "SELECT $$\n-- Zq's\n$$, $a$ $$\n-- Zq zq\n$a$, '\n-- zq';\n-- teh",
    "swift": 'let a = #"""\n// zq"\n"""#\n// teh',
    "terraform": "a = <<-A\n  # Zq zq\n  A\n# teh",
    "toml": "a = '''\n# zq\n'''\n# teh",
    "yaml": "a: |\n  # Zq zq\n# teh",
    "zig": "const a =\n  \\\\ // zq\n;\n// teh",
}


@pytest.mark.parametrize("language", DATA)
def test_data_is_not_taken_for_a_comment(language):
    check(language, DATA[language], "teh")


@pytest.mark.parametrize("lines", [700, 8000])
@pytest.mark.parametrize("language", DATA)
def test_data_longer_than_a_chunk_is_never_changed(language, lines):
    source = re.sub(
        r"(?m)^[ \t\\]*(?:#|//|--) [Zz]q.*\n",
        lambda line: f"{re.sub('[Zz]q.*', 'zq teh', line[0])}\n" * lines + line[0],
        DATA[language],
        count=1,
    )
    data_end = source.rindex("zq teh")
    assert changed(language, source, "the", True)[: data_end + 6] == source[: data_end + 6]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("go", "func Example() {\n\tf()\n\t// Output:\n\t// On teh\n}\n"),
        ("python", '"""On teh.\n\nUsage: zq [options]\n"""\n'),
        ("python", 'def p_sum(p):\n    "sum : teh PLUS term"\n'),
        ("python", '# /// script\n# description = "On teh"\n# ///\n'),
        ("python", 'def f():\n    """\n    >>> f()\n    On teh\n    """\n'),
        ("python", '"""See `teh guide`_.\n\n.. _teh guide: https://example.org\n"""\n'),
        ("cpp", "// CHECK: on teh\n"),
        ("rust", "fn f() {} //~ ERROR on teh\n"),
        ("sql", "SELECT /*+ on teh */ 1;\n"),
        ("php", "<?php\n/** @expectedExceptionMessage On teh */\n"),
        ("javascript", "const a = `\n// On teh\n"),
    ],
)
def test_comments_that_tools_read_are_never_changed(language, source):
    assert changed(language, source, "the", True) == source
