from lsprotocol import types


async def test_the_best_fix_comes_first_and_the_lists_after_the_fixes(editor):
    document = editor.open("😀 We recieve the post, which is larger then the box.")
    assert await document.marked() == ["recieve", "then"]
    best, *others = await document.actions("recieve")
    assert (best.title, best.is_preferred) == ('Change to "receive"', True)
    assert not any(action.is_preferred for action in others)
    assert [action.title for action in others if action.command] == [
        'Add "recieve" to project words',
        'Add "recieve" to user words',
        'Ignore "recieve" here',
    ]
    assert [a.title for a in await document.actions("then") if a.command] == ['Ignore "then" here']
    assert await document.actions("post") == []
    assert await document.actions("then", only=[types.CodeActionKind.Refactor]) == []

    await document.choose("recieve", 'Change to "receive"')
    await document.choose("then", 'Change to "than"')
    assert document.text == "😀 We receive the post, which is larger than the box."
    assert await document.marked() == []


async def test_fixing_every_occurrence_keeps_capitals_and_spares_code(editor):
    document = editor.open("We recieve `recieve`.\n\nRecieve the post, then recieve the guests.")
    await document.choose("recieve", 'Change every "recieve" to "receive"')
    assert document.text == "We receive `recieve`.\n\nReceive the post, then receive the guests."


async def test_a_fix_asked_for_straight_after_an_edit_has_the_new_range(editor):
    document = editor.open("We recieve the post.")
    await document.diagnostics()
    document.edit(0, 0, "# News\n\n")
    best = (await document.actions("recieve"))[0]
    assert best.edit.document_changes[0].edits[0].range == document.range_of("recieve")


async def test_ignoring_one_finding_and_undoing_it(editor, tmp_path):
    text = "The kitchen is larger then the hall.\n\nA horse is bigger then a dog.\n"
    document = editor.open(text, "a.md")
    assert await document.marked() == ["then", "then"]
    await document.choose("then", 'Ignore "then" here')
    await document.comes_to_mark("then")
    assert (await document.diagnostics())[0].range.start.line == 2
    (tmp_path / ".meant-ignored.txt").write_text("")
    await document.comes_to_mark("then", "then")


async def test_what_is_ignored_in_an_untitled_document_stays_out_of_the_project(editor, tmp_path):
    document = editor.open("We recieve the post.", "untitled:1")
    await document.choose("recieve", 'Ignore "recieve" here')
    await document.comes_to_mark()
    assert list(tmp_path.iterdir()) == []
