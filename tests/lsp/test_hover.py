import re

from lsprotocol import types

from meant.check.finding import Finding, Fix, Kind, Severity
from meant.lsp.hover import explanation


async def test_hover_gives_each_share_and_how_common_each_phrase_is(editor):
    document = editor.open("The new kitchen is larger then the old one.")
    await document.diagnostics()
    hover = await document.hover("then")
    assert hover.range == document.range_of("then")
    assert re.search(r'"than": (over )?\d+%', hover.contents.value)
    assert re.search(r'"[^"]*larger than[^"]*": about [\d,]+ times', hover.contents.value)
    assert await document.hover("kitchen") is None


def test_the_writers_text_cannot_become_markup():
    words = "![a](b) <i>*c*"
    finding = Finding(0, 1, words, Kind.SPELLING, Severity.ERROR, 2, (Fix("", words, 0.9),))
    markdown, plain = (
        explanation(finding, [(words, 0)], kind).value
        for kind in (types.MarkupKind.Markdown, types.MarkupKind.PlainText)
    )
    assert markdown.count(r"\!\[a\]\(b\) \<i\>\*c\*") == plain.count(words) == 3
