from lsprotocol import types

from meant.lsp.features.hover import paragraphs


async def test_hover_gives_the_fault_the_fix_and_a_line_or_two_of_why(editor):
    document = editor.open("We recieve the post in the kitchen.")
    await document.diagnostics()
    hover = await document.hover("recieve")
    assert hover.range == document.range_of("recieve")
    message, *why = hover.contents.value.split("\n\n")
    assert message == '"recieve" looks misspelled. Did you mean "receive"?'
    assert 1 <= len(why) <= 2
    assert "%" not in hover.contents.value
    assert await document.hover("kitchen") is None


def test_the_writers_text_cannot_become_markup():
    words = "![a](b) <i>*c* www.d.org."
    markdown, plain = (
        paragraphs([words], kind).value
        for kind in (types.MarkupKind.Markdown, types.MarkupKind.PlainText)
    )
    assert markdown == r"\!\[a\]\(b\) \<i\>\*c\* www\.d\.org."
    assert plain == words
