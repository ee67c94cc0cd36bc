"""Checks that the readers' tests and the fuzzer share."""

import json
import re
from unittest import mock

from meant.prose import PLACEHOLDER, ReadOptions, format_for, read
from meant.prose.memo import Memo
from meant.prose.splitter import Splitter, _Split

TYPO = "teh"
DEFAULTS = ReadOptions()

# Pieces of every syntax, from which random sources are made.
FRAGMENTS = [
    *"{}[]()<>$`*_~=+#%@\\|&:;\"'-./!^ \t\r\n\f\0\1\x1d\u00ad\u0301\u2028\ud800\ufeffé🚀ﬁ",
    *("word", "Two words ", "\n\n", "\r\n", "\n    ", "> ", "- ", "1. ", "# ", "= ", "* ", "// "),
    *("```", "``", "$$", "----\n", "---\n", "<!--", "-->", "/*", "*/", '"""', "[[", "]]", "{{"),
    *("<p>", "<code>", "</code>", '<a title="', "&amp;", "&#1;", "&fjlig;", "!!! a", "{note}"),
    *("\\emph", "\\item", "\\begin{", "\\end{", "\\'", "\\verb", "\\enquote", "\\u{", "align}"),
    *(".. ", "note::", "::", ":ref:", ">>> ", "=== ===", "#let ", "#if ", "#f(", "#+begin_src"),
    *("link:", "@param ", "meant: off", "meant: ignore-next-line", "cspell:ignore "),
    *("title: ", "+++\n", "#| fig-cap: ", "```{r}\n", "<<a>>=\n", "\\@ref(", "[sic]", "co-\nop"),
    *("| German ", "|===\n", "<table><tr><th>", "\\begin{tabular}", "\\code{", "\\examples{"),
]


def read_as(language, source, options=DEFAULTS):
    return read(source, format_for(language, None), options)


def read_afresh(language, source):
    """With nothing remembered from earlier reads."""

    def start_read(memo, *settings):
        return lambda text: memo._compute(text, *settings)

    nothing_alike = _Split("", (), [], [], []), 0, 0
    with (
        mock.patch.object(Memo, "start_read", start_read),
        mock.patch.object(Splitter, "_most_alike", lambda *_: nothing_alike),
    ):
        return read_as(language, source)


def notebook(*cells, **saving):
    """Cells are pairs of a type and a source."""
    cells = [{"cell_type": kind, "source": text.splitlines(keepends=True)} for kind, text in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, **({"indent": 1} | saving))


def saved_as(language, source):
    """Any text can be a document, but a notebook holds it in JSON."""
    return notebook(("markdown", source), ("code", source)) if language == "jupyter" else source


def fixed(prose, passage, start, end, words):
    """The source with `words` for `passage.text[start:end]`, and whether --fix would do that."""
    low, high = passage.span(start, end)
    new = passage.rewrite(prose.source, start, end, words)
    is_safe = prose.is_safe_to_change(passage, low, high, new)
    return prose.source[:low] + new + prose.source[high:], is_safe


def fix(language, source, typed, words):
    prose = read_as(language, source)
    passage = next(passage for passage in prose.passages if typed in passage.text)
    start = passage.text.index(typed)
    return fixed(prose, passage, start, start + len(typed), words)


def texts(prose):
    """The passages, with "□" for the placeholder and "¶" between them."""
    return " ¶ ".join(passage.text.replace(PLACEHOLDER, "□") for passage in prose.passages)


def check(language, source, expected, options=DEFAULTS):
    """The source reads as expected however it is saved, and each planted typo has its range."""
    assert TYPO in source, "plant a typo beside the construct"
    for saved in (source, "\ufeff" + source.replace("\n", "\r\n"), source.replace("\n", "\r")):
        prose = read_as(language, saved, options)
        assert texts(prose) == expected
        found = [
            passage.span(*typo.span())
            for passage in prose.passages
            for typo in re.finditer(TYPO, passage.text)
        ]
        assert found == [typo.span() for typo in re.finditer(TYPO, saved)]
        check_invariants(prose)


def check_invariants(prose):
    """What holds for every source, however broken."""
    source, reached = prose.source, 0
    for passage in prose.passages:
        text = passage.text
        assert reached <= passage.start < passage.end <= len(source)
        assert text == " ".join(text.split()) != ""
        assert not re.search("[\0-\4]", text)
        spans = [passage.span(index, index + 1) for index in range(len(text))]
        assert spans == sorted(spans)
        assert passage.start <= spans[0][0] and spans[-1][1] <= passage.end
        for word in re.finditer("[a-z]{2,}", text):
            start, end = passage.span(*word.span())
            written = source[start:end]
            if written.isascii() and written.isalpha():
                assert written == word[0]
            if written.isascii() and "\\ufb" not in written:  # A fix spells a ligature out.
                assert passage.rewrite(source, *word.span(), word[0]) == written
            assert prose.locate(end)[0] == passage
        reached = passage.end
    assert all(0 <= start <= end <= len(source) for start, end in prose.silenced)
