"""Reading in blocks gives what reading the whole does, and an edit costs one block."""

import re
from importlib import import_module
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.prose import format_for, splitter
from prose.reading import FRAGMENTS, read_afresh, read_as

# Lines of each format, many of which open something that a blank line does not close.
LINES = {
    "markdown": "- item¦  more¦> quote¦```¦~~~¦<!--¦-->¦<pre>¦</pre>¦# Top¦    code¦1. a¦|a|\n|-|",
    "mdx": "<Tab>¦</Tab>¦  inside¦```¦{a({¦})}¦- item¦# Top",
    "latex": "\\item a¦\\begin{verbatim}¦\\end{verbatim}¦\\iffalse¦\\fi¦% a¦\\section{Top}"
    "¦\\def\\a{b\n\nc}¦<<a>>=¦@",
    "rst": "- item¦  more¦See::¦$ quoted¦.. code::¦.. note::¦=====¦..¦== ==\na  b\n\nc  d\n== ==\n",
    "html": "<p>a¦</p>¦<pre>¦</pre>¦<!--¦-->¦<div lang=de>¦</div>¦<li>b¦<script>¦{% a\n<p> %}",
    "typst": "- item¦= Top¦```¦/*¦*/¦#let a = (¦)¦#f[a\n\nb]¦$ x¦y $",
    "asciidoc": "* item¦----¦....¦////¦[source]¦== Top¦ literal¦|===\n|a\n\nb|c\n|===",
    "org": "* Top¦- item¦#+begin_src¦#+end_src¦:PROPERTIES:¦:END:¦# a¦| a |",
    "plaintext": "- item¦  more¦Top\n===¦> quote",
    "git-commit": "# a¦    pasted¦```¦Fixes: a¦- item",
    "rd": "\\item{a}{b}¦\\examples{\na\n\nb}¦\\details{¦}¦% a",
}
LINES = {language: lines.split("¦") for language, lines in LINES.items()}
quick = settings(derandomize=True, deadline=None, max_examples=50)


def splitter_of(language):
    return import_module(f"meant.prose.formats.{format_for(language, None).reader}")._splitter


def documents(language):
    lines = st.sampled_from([*LINES[language], "One two.", "three", "", "", "", ""])
    return st.lists(lines, min_size=5, max_size=30).map("\n".join)


@pytest.mark.parametrize("language", LINES)
@quick
@given(data=st.data())
def test_reading_after_edits_equals_a_fresh_read(language, data):
    source = data.draw(documents(language))
    inserts = st.sampled_from([*FRAGMENTS, *LINES[language]]) | st.sampled_from(["", "\n", "x"])
    edits = st.tuples(st.integers(0, len(source)), st.integers(0, 3), inserts)
    with mock.patch.object(splitter_of(language), "_splits", []):
        read_as(language, source)
        for start, length, inserted in data.draw(st.lists(edits, min_size=1, max_size=4)):
            source = source[:start] + inserted + source[start + length :]
            remembered = read_as(language, source)
    assert remembered == read_afresh(language, source)


@pytest.mark.parametrize("language", LINES)
@quick
@given(data=st.data())
def test_reading_in_blocks_equals_reading_the_whole(language, data):
    def words(prose):
        return [(passage.text, passage.start) for passage in prose.passages]

    source = data.draw(documents(language))
    in_blocks = read_as(language, source)
    with mock.patch.multiple(splitter_of(language), _splits=[], _cuts=re.compile("(?!)")):
        assert words(in_blocks) == words(read_as(language, source))


@pytest.mark.parametrize("language", LINES)
def test_an_edit_reads_only_the_blocks_beside_it(language):
    opener = "<p>" if language == "html" else ""
    source = "".join(f"{opener}Paragraph {number} ends here.\n\n" for number in range(500))
    read_as(language, source)
    reader = splitter_of(language)
    with mock.patch.object(reader, "_read", wraps=reader._read) as read:
        prose = read_as(language, source.replace("250 ends", "250 now ends"))
    assert 1 <= read.call_count <= 3
    assert prose.passages[250].text == "Paragraph 250 now ends here."


def test_an_unclosed_brace_is_closed_by_a_brace_typed_far_below():
    paragraphs = "zq zq\n\n" * (splitter.NEAR // 20)
    assert len(read_as("latex", f"\\def\\a{{{paragraphs}After").passages) > 1
    assert len(read_as("latex", f"\\def\\a{{{paragraphs}}}After").passages) == 1


def test_many_unclosed_constructs_are_not_searched_again_and_again():
    source = "\\begin{tabular}\n\n" * 1500
    reader = splitter_of("latex")
    with mock.patch.object(reader, "_read", wraps=reader._read) as read:
        read_as("latex", source)
    assert sum(len(call.args[0]) for call in read.call_args_list) < 20 * len(source)
