"""A fix is escaped for its place, and --fix leaves a document building and linking as before."""

import re
import tomllib

import docutils.core
import docutils.nodes
import html5lib
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from prose.reading import fix, fixed, read_as


@pytest.mark.parametrize(
    ("language", "source", "words", "written"),
    [
        ("html", "<img alt='Use teh key'>", "Bo's", "Bo&#39;s"),
        ("html", '<img alt="Use teh key">', '"Bo\'s"', "&quot;Bo's&quot;"),
        ("html", "<p>Use teh key", "R&D's", "R&amp;D's"),
        ("markdown", "A <img alt='Use teh key'> b", "Bo's", "Bo&#39;s"),
        ("markdown", "<div title='Use teh key'>", "Bo's", "Bo&#39;s"),
        ("markdown", "Use teh key", "a*b", "a\\*b"),
        ("mdx", "Use teh key", "{a}", "&#123;a&#125;"),
        ("markdown", "---\nsummary: 'Use teh key'\n---\n", "Bo's", "Bo''s"),
        ("markdown", '---\nsummary: "Use teh key"\n---\n', '"a"', '\\"a\\"'),
        ("markdown", "+++\nsummary = 'Use teh key'\n+++\n", "Bo's", "Bo’s"),
        ("quarto", "```{r, fig.cap='Use teh key'}\n```", "Bo's", "Bo\\'s"),
        ("latex", "Use teh key", "R&D_5%", "R\\&D\\_5\\%"),
        ("rd", "Use teh key", "5%", "5\\%"),
        ("rst", "Use teh key", "a_", "a\\_"),
        ("typst", "Use teh key", "C#", "C\\#"),
    ],
)
def test_a_fix_is_escaped_for_its_place(language, source, words, written):
    assert fix(language, source, "teh", words)[0] == source.replace("teh", written)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("markdown", "# On teh top"),
        ("markdown", "<h2>On teh top</h2>"),
        ("markdown", "---\ntitle: On teh top\n---\n"),
        ("markdown", "See [teh page] or [teh page][]."),
        ("markdown", "Use teh key.\n\n*[teh key]: Long form"),
        ("markdown", "Use teh key.\n\n*[the key]: Long form"),
        ("markdown", "On teh top\n: A definition"),
        ("quarto", "```{r}\nkable(x, caption = 'On teh top')\n```"),
        ("rst", "- +------------+\n  | On teh top |\n  +------------+"),
        ("html", "<select><option>On teh top</select>"),
        ("html", "{% blocktrans %}On teh top{% endblocktrans %}"),
        ("latex", "\\section{On teh top}"),
        ("latex", "See \\mylink{teh}."),
        ("latex", "\\begin{claim}{On teh top}\\end{claim}"),
        ("rst", "See :term:`teh key`."),
        ("rst", ".. glossary::\n\n   teh key\n      Opens it."),
        ("rst", ".. contents:: On teh top"),
        ("typst", "= On teh top"),
        ("asciidoc", "== On teh top"),
        ("asciidoc", "On teh top\n~~~~~~~~~~"),
        ("org", "* On teh top"),
        ("org", "Use Teh\nkey.\n\n<<<teh key>>>"),
        ("org", "| On teh top |"),
        ("plaintext", "On teh top\n=========="),
    ],
)
def test_a_name_is_reported_and_left(language, source):
    typed = re.search("[Tt]eh", source)[0]
    assert not fix(language, source, typed, "the")[1]


@pytest.mark.parametrize(
    ("language", "source", "typed", "words"),
    [
        ("markdown", "See [teh page](a) now", "teh", "the"),
        ("markdown", "- See [teh page][a] now\n\n*[key]: Long", "teh", "the"),
        ("markdown", "> in the\n> the end", "the the", "the"),
        ("markdown", "| a |\n|-|\n| alot of it |", "alot", "a lot"),
        ("markdown", "---\nsummary: 'It doesnt go'\n---\n", "doesnt", "doesn't"),
        ("html", "<img alt='It doesnt go'>", "doesnt", "doesn't"),
        ("latex", "\\caption{A \\emph{teh} b}", "teh", "the"),
        ("rst", "See `teh page <a>`__ now", "teh", "the"),
        ("rst", "in the\nthe end", "the the", "the"),
        ("typst", "It is a `x` now", "a", "an"),
        ("asciidoc", "See <<a,teh page>>", "teh", "the"),
        ("org", "See [[a][teh page]]", "teh", "the"),
    ],
)
def test_running_text_is_fixed(language, source, typed, words):
    assert fix(language, source, typed, words)[1]


def test_a_sign_that_the_place_cannot_escape_is_not_written_unseen():
    assert not fix("markdown", "---\nsummary: Use teh key\n---\n", "teh", "a: b")[1]


def markdown_structure(source):
    def shape(tokens):
        return [
            (
                token.type,
                token.tag,
                token.attrs,
                token.content * ("code" in token.type),
                shape(token.children or []),
            )
            for token in tokens
            if token.type not in ("text", "softbreak")
        ]

    tokens = MarkdownIt("commonmark").enable("table").parse(source)
    headings = [tokens[n + 1].content for n, t in enumerate(tokens) if t.type == "heading_open"]
    return shape(tokens), headings


def rst_structure(source):
    quiet = {"warning_stream": False, "halt_level": 5, "report_level": 1}
    tree = docutils.core.publish_doctree(source, settings_overrides=quiet)
    keys = ("ids", "names", "refuri", "refid", "refname", "level")
    return [
        (node.tagname, len(node.children) * (node.tagname == "row"), *map(node.get, keys))
        for node in tree.findall(docutils.nodes.Element)
    ]


def html_structure(source):
    def shape(element):
        prose = ("alt", "title")
        attributes = {key: key in prose or value for key, value in element.items()}
        name = element.tag in ("h1", "option") and "".join(element.itertext())
        return element.tag, attributes, name, [shape(child) for child in element]

    return shape(html5lib.parse(source, namespaceHTMLElements=False))


def front_matter_structure(source):
    opener, _, rest = source.partition("\n")
    parse = tomllib.loads if opener == "+++" else yaml.safe_load
    fields = parse(rest.partition(f"\n{opener}")[0])
    return {key: type(value) if key == "summary" else value for key, value in fields.items()}


INLINE = ["aa", "aa", "bb aa", "\n", "\n", "-", "#", "1.", "*aa*", "**aa bb**", "a.", "=", "aa,"]
# The real parser, inline pieces, and the blocks that hold them.
PARSERS = {
    "markdown": (
        markdown_structure,
        [
            "[aa]",
            "[aa bb][]",
            "[aa](u)",
            "[bb][aa]",
            "`aa`",
            "_aa_",
            ">",
            "![aa](u)",
            "<b title='aa'>",
        ],
        [
            "{}",
            "# {}",
            "{}\n---",
            "- {}",
            "> {}",
            "[aa]: u\n[aa bb]: v\n[cc]: w",
            "a | b\n-|-\n{} | aa",
        ],
    ),
    "rst": (
        rst_structure,
        ["`aa bb`_", "aa_", "`aa <u>`_", "`aa <v>`__", "_`bb`", "|aa|", "``aa``", "[1]_", "`bb`_"],
        [
            *("{}", "- {}", "aa bb\n=====", ".. _aa bb: u", ".. |aa| replace:: bb", ".. [1] {}"),
            *("+-------+\n| aa bb |\n+-------+", "== ==\naa bb\n== ==", ".. note:: {}", ":aa: {}"),
        ],
    ),
    "html": (
        html_structure,
        ["<b>aa</b>", "<img alt='aa bb'>", '<br title="aa">', "&amp;", "<a href=#aa>aa</a>"],
        ["<p>{}</p>", "<h1>{}</h1>", "<ul><li>{}</ul>", "<select><option>aa</select>"],
    ),
}
NEW_WORDS = st.sampled_from(
    ["cc", "longer", "it's", "two words", "", "a-b", "Aa", '"a"', "a<b", "*", "R&D"]
)


def check_safe_fixes(language, source, structure, words):
    """Try `words` for every word and every pair of words, and each pair's first word for it."""
    prose = read_as(language, source)
    before = structure(source)
    changed = set()
    for passage in prose.passages:
        for found in re.finditer(r"\b(?=(([a-z]+)(?: [a-z]+)?))", passage.text):
            for span, new in (
                (found.span(1), words),
                (found.span(2), words),
                (found.span(1), found[2]),
            ):
                after, is_safe = fixed(prose, passage, *span, new)
                changed |= {after} if is_safe else set()
    for after in sorted(changed - {source}):
        assert structure(after) == before, after


@pytest.mark.parametrize("language", PARSERS)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(data=st.data(), words=NEW_WORDS)
def test_a_safe_fix_keeps_structure_and_links(language, data, words):
    structure, inline, blocks = PARSERS[language]
    line = st.lists(st.sampled_from(INLINE + inline), min_size=1, max_size=6).map(" ".join)
    wrapped = line.map(lambda text: re.sub(" *\n *", "\n", text))
    block = st.builds(str.format, st.sampled_from(blocks), wrapped)
    source = "\n\n".join(data.draw(st.lists(block, min_size=1, max_size=4)))
    check_safe_fixes(language, source, structure, words)


@pytest.mark.parametrize(
    "value",
    ["aa bb cc", "'aa bb cc'", '"aa\n  bb cc"', ">\n  aa\n  bb cc", "aa\n  bb cc # c", "aa"],
)
@settings(derandomize=True, deadline=None, max_examples=12)
@given(words=NEW_WORDS | st.just("true"))
def test_a_safe_fix_keeps_front_matter_valid(value, words):
    source = f"---\ntitle: aa\nsummary: {value}\nslug: aa\n---\n"
    check_safe_fixes("markdown", source, front_matter_structure, words)
    if "\n" not in value and value[0] in "'\"":
        check_safe_fixes(
            "markdown", f"+++\nsummary = {value}\n+++\n", front_matter_structure, words
        )
