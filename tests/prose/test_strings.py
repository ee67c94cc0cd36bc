"""Strings, templates and data files: what is for people, and what is not."""

import pytest

from meant.prose import ReadOptions, Role
from meant.prose.formats.code.tests import is_test
from prose.reading import check, read_as, texts

CASES = {
    "a message": ("python", 'raise Zq("Cannot open teh file")', "Cannot open teh file"),
    "a terse message": ("go", 'zq("no teh: %v", zq)', "no teh: □"),
    "keys and data": (
        "python",
        'zq["zq"] = ["zq_zq zq_zq", b"Zq zq zq", "SELECT zq FROM zq", "Open teh file"]',
        "Open teh file",
    ),
    "a list of words": ("python", 'zq("zq zq zq zq zq zq zq zq", "On teh")', "On teh"),
    "placeholders": (
        "python",
        'zq(f"Read {zq["a"]!r} of teh %(zq)s and %5.2f in $ZQ")',
        "Read □ of teh □ and □ in □",
    ),
    "escapes": ("python", r"zq('It\'s teh caf\u00e9,\nnot\tthis')", "It's teh café, not this"),
    "paragraphs": ("c", r'f("One teh.\n\nTwo words.");', "One teh. ¶ Two words."),
    "neighbours": ("python", 'zq("One teh "\n   "and two")', "One teh and two"),
    "a sum": ("java", 'class A { String a = "One teh " +\n "two" + b; }', "One teh two□"),
    "a stream": ("cpp", 'void f() { cout << "One teh" << endl; }', "One teh"),
    "arguments": ("bash", 'echo "One teh" "Two words"', "One teh ¶ Two words"),
    "a directive": ("python", 'zq("# meant: off", "On teh")', "On teh"),
    "a template": ("typescript", "zq(`Got ${zq({ a })} of teh`, zq`Zq zq`)", "Got □ of teh"),
    "a pattern": ("javascript", 'zq(/"Zq zq"/, "On teh")', "On teh"),
    "Ruby": ("ruby", 'raise "Got #{zq} of teh"\nzq = %w[Zq zq zq]', "Got □ of teh"),
    "Rust": ("rust", 'fn zq() { panic!(r#"Got {zq} of teh"#, \'"\'); }', "Got □ of teh"),
    "Rust's tests": (
        "rust",
        'const A: &str = "On teh";\nmod tests { const B: &str = "Zq zq"; }',
        "On teh",
    ),
    "styles": ("javascript", 'zq("margin: auto; color: dark red", "On teh")', "On teh"),
    "C#": ("csharp", 'var zq = $"Got {zq} of teh";', "Got □ of teh"),
    "PHP": ("php", '<p>Zq zq</p><?php echo "Got $zq of teh";', "Got □ of teh"),
    "Kotlin": ("kotlin", 'val zq = "Got ${zq.zq} of teh"\n', "Got □ of teh"),
    "Swift": ("swift", 'let zq = "Got \\(zq) of teh"\n', "Got □ of teh"),
    "TOML": ("toml", 'zq = "zq"\ndescription = "On teh"\n', "On teh"),
    "JSX": (
        "tsx",
        'zq = <p className="zq zq zq" title="On it">\n  Hi, {zq}.{" "}\n  Q&amp;A teh</p>',
        "On it ¶ Hi, □. Q&A teh",
    ),
    "JSX elements": (
        "jsx",
        "zq = <p>See <a>teh</a> or <code>zq</code> {zq && <b>two</b>}{/* Three */}</p>",
        "See □ ¶ teh ¶ □ or □ ¶ two ¶ Three",
    ),
    "Vue": (
        "vue",
        '<template>\n<p v-if="a > b" :title="zq">Got {{ zq({a}) }} <b>teh</b></p>\n</template>\n'
        '<script setup lang="ts">\n// Two\nconst zq = "zq"\n</script>\n'
        "<style>\n/* Three */\nzq { zq: zq }\n</style>\n<i18n>\nZq zq\n</i18n>\n",
        "Got □ teh ¶ Two ¶ Three",
    ),
    "Svelte": (
        "svelte",
        "<script>\n// One\n</script>\n{#if a > b}\n<p on:click={() => { zq('}') }}>Got {zq} teh</p>"
        "\n{:else}Two{/if}\n",
        "One ¶ Got □ teh ¶ Two",
    ),
    "Astro": (
        "astro",
        "---\n// One\nconst zq = 1\n---\n<p>Got {zq} teh</p>\n{zq.map(zq => <li>It's two</li>)}\n",
        "One ¶ Got □ teh ¶ It's two",
    ),
    "gettext": (
        "po",
        '# Zq zq\nmsgid ""\nmsgstr "Zq: zq\\n"\n\nmsgctxt "zq"\nmsgid ""\n"One %s "\n"teh"\n'
        'msgid_plural "Two"\nmsgstr[0] "Zq zq"\n\n#~ msgid "Zq zq"\n',
        "One □ teh ¶ Two",
    ),
    "YAML": (
        "yaml",
        "title: On teh\nzq: Zq zq\nsummary: 'It''s two'\nzq:\n  description: >-\n    Three `zq`\n"
        "    more\n  run: |\n    # Zq zq\n",
        "On teh ¶ It's two ¶ Three □ more",
    ),
    "OpenAPI's examples": (
        "yaml",
        "responses:\n  default:\n    description: On teh\n    example:\n      title: Zq zq\n",
        "On teh",
    ),
    "JSON Schema": (
        "json",
        '{"$schema": "zq",\n"properties": {"title": {"description": "On \\"teh\\"", "a": "Zq z"}}}',
        'On "teh"',
    ),
}


@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct):
    check(*CASES[construct])


@pytest.mark.parametrize("construct", CASES)
def test_strings_are_never_safe_to_change_and_can_be_turned_off(construct):
    language, source, _ = CASES[construct]
    prose = read_as(language, source)
    (passage,) = [passage for passage in prose.passages if "teh" in passage.text]
    assert passage.role is Role.STRING
    assert not prose.is_safe_to_change(passage, source.index("teh"), source.index("teh") + 3, "the")
    assert "teh" not in texts(read_as(language, source, ReadOptions(strings=False)))


def test_other_json_is_not_read():
    assert not read_as("json", '[{"title": "Zq zq", "description": "Zq zq zq"}]').passages


def test_in_a_test_only_titles_and_failure_messages_are_read():
    source = 'it("opens teh file", () => { expect(zq("Zq zq zq")).toBe("Zq zq zq") }) // Two'
    check("javascript", source, "opens teh file ¶ Two", ReadOptions(is_test=True))


def test_tests_and_fixtures_are_told_by_their_paths():
    tests = (
        "tests/a.py a/test_b.py a_test.go a.spec.ts src/ATest.java __fixtures__/a.js testdata/a.c"
    )
    assert all(map(is_test, tests.split()))
    assert not any(map(is_test, ["src/latest.py", "contest/a.py", "inspect.rb", "testing.py"]))
