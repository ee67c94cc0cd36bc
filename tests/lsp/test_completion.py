import pytest
from lsprotocol import types

INVOKED = types.CompletionTriggerKind.Invoked
STILL_OPEN = types.CompletionTriggerKind.TriggerForIncompleteCompletions
BOARD = "We report to the Harbour Safety Review Board today.\n\n" * 6


def open_at_cursor(editor, text, **how):
    document = editor.open(text.replace("|", ""), **how)
    return document, document.position(text.index("|"))


async def complete(editor, text, trigger=INVOKED, **how):
    document, position = open_at_cursor(editor, text, **how)
    params = types.CompletionParams(document.id, position, types.CompletionContext(trigger))
    found = await editor.client.text_document_completion_async(params)
    document.close()
    return document, found


async def labels(editor, text, **how):
    _, found = await complete(editor, text, **how)
    return [item.label for item in found.items]


async def ghost_text(editor, text):
    document, position = open_at_cursor(editor, text)
    context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
    params = types.InlineCompletionParams(context, document.id, position)
    found = await editor.client.text_document_inline_completion_async(params)
    document.close()
    return [(document.text_at(item.range), item.insert_text) for item in found.items]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_a_short_list_replaces_the_typed_letters_and_keeps_its_order(start_editor, encoding):
    editor = await start_editor(encoding=encoding)
    document, found = await complete(
        editor, "# Notes\r\n\r\n😀 It depends on the **enviorn|** a lot."
    )
    assert found.is_incomplete
    assert 1 < len(found.items) <= 5
    assert found.items[0].text_edit.new_text == "environment"
    assert list(found.items) == sorted(found.items, key=lambda item: item.sort_text)
    for item in found.items:
        assert document.text_at(item.text_edit.range) == item.filter_text[:7] == "enviorn"
    assert found.items[0].filter_text == "enviornment"


async def test_a_space_opens_no_list_unless_one_is_asked_for(editor):
    assert not editor.initialized.capabilities.completion_provider.trigger_characters
    assert await labels(editor, "On the other |", trigger=STILL_OPEN) == []
    assert (await labels(editor, "On the other h|", trigger=STILL_OPEN))[0] == "hand"
    assert (await labels(editor, "On the other |"))[0] == "hand"


async def test_a_new_line_is_prose_before_it_has_a_letter(editor):
    assert (await labels(editor, "On the other\n|"))[0] == "hand"
    assert "The" in await labels(editor, "|")
    assert "The" in await labels(editor, "It works.\n\n|\n")


async def test_nothing_is_offered_outside_prose(editor):
    outside = [
        ("markdown", "```\nthe fi|\n```\n"),
        ("markdown", "```\n|\n```\n"),
        ("markdown", "Run `the fi|` now."),
        ("markdown", "Let $a + be|$ be it."),
        ("markdown", "See [this](doc|) page."),
        ("markdown", "See https://example.com/doc|"),
        ("markdown", "It is **bold**|"),
        ("latex", "It is \\emp|"),
        ("latex", "See \\ref{the|} here."),
        ("html", '<p class="the fi|">Some text.</p>'),
        ("python", "# Open the fi|\n"),
    ]
    offered = [
        text
        for name, text in outside
        if await labels(editor, text, language=name, name="untitled:a")
    ]
    assert offered == []


async def test_the_switches(start_editor):
    editor = await start_editor(**{"completion-in-code": True})
    python = {"language": "python", "name": "a.py"}
    assert "file" in await labels(editor, "# Open the fi|\n", **python)
    assert await labels(editor, "# Open it.\nthe = fi|\n", **python) == []
    editor = await start_editor(completion=False, inlineCompletion=False)
    assert await ghost_text(editor, f"{BOARD}We report to the Harb|") == []
    assert await labels(editor, "Open the fi|") == []


async def test_words_come_from_the_project_and_the_other_open_documents(start_editor, tmp_path):
    (tmp_path / ".meant-words.txt").write_text("QuuxDB\n")
    editor = await start_editor()
    assert (await labels(editor, "We use quu|"))[0] == "QuuxDB"
    await editor.open("We deploy it with ZorbaFlux.").diagnostics()
    assert (await labels(editor, "Start zorb|"))[0] == "ZorbaFlux"


async def test_ghost_text_only_adds_and_keeps_away_from_whole_words_and_indents(editor):
    [(replaced, phrase)] = await ghost_text(editor, f"{BOARD}We report to the Harb|")
    assert replaced == "Harb"
    assert phrase.startswith("Harbour")
    [(replaced, phrase)] = await ghost_text(editor, f"{BOARD}We report to the Harbour Safety |")
    assert (replaced, phrase.split()[0]) == ("", "Review")
    quiet = [
        "Ask the Harbou|r",
        "Ask the Harbour|",
        "Ask the harbuo|",
        "We had tea|",
        "It is quite|",
    ]
    quiet += ["Yesterday the |", "We report to the Harbour Safety\n|", "- |", "1. |", "a) |"]
    assert [text for text in quiet if await ghost_text(editor, BOARD + text)] == []
