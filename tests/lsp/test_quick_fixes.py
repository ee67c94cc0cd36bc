import subprocess

from lsprotocol import types

from editor_client import SERVER


async def test_the_best_fix_comes_first_and_the_lists_after_the_fixes(editor):
    document = editor.open("😀 We recieve the post, which has more then ten letters.")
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
    assert document.text == "😀 We receive the post, which has more than ten letters."
    assert await document.marked() == []


async def test_fixing_every_occurrence_keeps_capitals_and_spares_code(editor):
    document = editor.open("We recieve `recieve`.\n\nRecieve the post, then recieve the guests.")
    await document.choose("recieve", 'Change every "recieve" to "receive"')
    assert document.text == "We receive `recieve`.\n\nReceive the post, then receive the guests."


async def test_fixing_every_marked_word_spares_the_right_ones_and_those_that_links_need(editor):
    heading = "# How we recieve it\n\nSee [above](#how-we-recieve-it).\n\n"
    text = "There are more then ten rooms. And then?\n\nWe have more then one dog.\n\n"
    document = editor.open(f"{heading}{text}We recieve one.\n\nWe recieve two.")
    await document.choose("then", 'Change every marked "then" to "than"')
    await document.choose("recieve one", 'Change every "recieve" to "receive"')
    mended = text.replace("more then", "more than")
    assert document.text == f"{heading}{mended}We receive one.\n\nWe receive two."


async def test_fix_all_makes_the_certain_fixes_of_the_latest_text_in_one_edit(editor, tmp_path):
    kinds = editor.initialized.capabilities.code_action_provider.code_action_kinds
    assert "source.fixAll.meant" in kinds
    text = "# We recieve it\n\nSee [it](#we-recieve-it). We recieve the vorpix.\n\n"
    document = editor.open(text, "a.md")
    document.edit(len(text), len(text), "This is definately the end of the longest story.\n")
    (tmp_path / "b.md").write_text(document.text)
    for only in ("source", "source.fixAll", "source.fixAll.meant"):
        (action,) = await document.actions("See", only=[only])
    assert action.kind == "source.fixAll.meant"
    assert await document.actions("See", only=["source.fixAll.other", "quickfix"]) == []
    await document.take(action)
    assert document.text.startswith("# We recieve it\n\nSee [it](#we-recieve-it). We receive the")
    assert "vorpix.\n\nThis is definitely" in document.text
    subprocess.run([SERVER[0], "check", "--deep=off", "--fix", tmp_path / "b.md"])
    assert (tmp_path / "b.md").read_text() == document.text
    assert await document.actions("See", only=["source.fixAll"]) == []


async def test_an_addition_is_taken_back_at_its_word_or_by_undo(editor, tmp_path):
    document = editor.open("We recieve the post, which is definately late.", "a.md")

    async def silence_both():
        await document.choose("recieve", 'Add "recieve" to project words')
        await document.choose("definately", 'Ignore "definately" here')
        await document.comes_to_mark()

    await silence_both()
    assert await document.actions("recieve", trigger=types.CodeActionTriggerKind.Automatic) == []
    await document.choose("recieve", 'Remove "recieve" from project words')
    await document.choose("definately", 'Stop ignoring "definately" here')
    await document.comes_to_mark("recieve", "definately")
    assert (await editor.execute("meant.status", document.uri))["undo"] is None

    await silence_both()
    assert "definately" in (await editor.execute("meant.status", document.uri))["undo"]
    await editor.execute("meant.undo")
    await document.comes_to_mark("definately")
    await editor.execute("meant.undo")
    await document.comes_to_mark("recieve", "definately")
    assert list(tmp_path.iterdir()) == []
    await editor.execute("meant.undo")
    assert editor.messages == ["No word was added, and no finding ignored."]


async def test_a_fix_asked_for_straight_after_an_edit_has_the_new_range(editor):
    document = editor.open("We recieve the post.")
    await document.diagnostics()
    document.edit(0, 0, "# News\n\n")
    best = (await document.actions("recieve"))[0]
    assert best.edit.document_changes[0].edits[0].range == document.range_of("recieve")


async def test_ignoring_one_finding_and_undoing_it(editor, tmp_path):
    text = "There are more then ten rooms.\n\nWe have more then one dog.\n"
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
