import asyncio

from editor_client import until

TWO_TOOLS = "We use the vorpix and the quelbit every day.\n"


async def test_an_added_word_clears_everywhere_and_outlives_a_killed_server(start_editor, tmp_path):
    path = tmp_path / ".meant-words.txt"
    path.write_bytes(b"\xef\xbb\xbf# tools\r\nzed\r\nquelbit")
    editor = await start_editor()
    first, second = editor.open(TWO_TOOLS), editor.open(TWO_TOOLS, "untitled:1")
    assert await first.marked() == await second.marked() == ["vorpix"]
    await first.choose("vorpix", 'Add "vorpix" to project words')
    await first.comes_to_mark()
    await second.comes_to_mark()
    editor.process.kill()
    assert path.read_bytes() == b"\xef\xbb\xbf# tools\r\nzed\r\nquelbit\r\nvorpix\r\n"
    assert await (await start_editor()).open(TWO_TOOLS).marked() == []


async def test_two_servers_share_the_users_list(start_editor, home):
    editors = await asyncio.gather(start_editor(), start_editor(folders=[]))
    documents = [editor.open(TWO_TOOLS, "untitled:1") for editor in editors]
    await asyncio.gather(
        documents[0].choose("vorpix", 'Add "vorpix" to user words'),
        documents[1].choose("quelbit", 'Add "quelbit" to user words'),
    )
    path = home / ".config/meant/words.txt"
    assert sorted(path.read_text().split()) == ["quelbit", "vorpix"]
    for document in documents:
        await document.comes_to_mark()
    assert await editors[1].execute("meant.wordListPath", "user", None) == str(path)
    assert await editors[1].execute("meant.wordListPath", "project", None) is None


async def test_added_words_win_have_their_forms_and_are_offered(start_editor, tmp_path):
    (tmp_path / ".meant-words.txt").write_text("Vorpix\nquelbit\ncolour\n")
    editor = await start_editor(dialect="US")
    text = "Vorpix's menu and Vorpix’s quelbits have a colour, as does my neighbour's quelbti."
    document = editor.open(text)
    assert await document.marked() == ["neighbour's", "quelbti"]
    assert (await document.actions("quelbti"))[0].title == 'Change to "quelbit"'


async def test_a_vim_list_is_read_and_never_written(start_editor, tmp_path):
    listed = "vorpix\nquelbit/!\n#lurbic\n"
    (tmp_path / "en.utf-8.add").write_text(listed)
    editor = await start_editor(wordLists=["en.utf-8.add"])
    document = editor.open("We use the vorpix, the quelbit and the slurbic every day.")
    assert await document.marked() == ["quelbit", "slurbic"]
    await document.choose("quelbit", 'Add "quelbit" to project words')
    await document.comes_to_mark("slurbic")
    assert (tmp_path / "en.utf-8.add").read_text() == listed


async def test_an_unreadable_list_is_reported_and_left_alone_until_it_is_mended(editor, tmp_path):
    path = tmp_path / ".meant-words.txt"
    path.write_bytes(b"\x00\x81")
    document = editor.open(TWO_TOOLS)
    await document.choose("vorpix", 'Add "vorpix" to project words')
    await until(lambda: len(editor.messages) == 2)
    assert editor.messages[0].startswith(f"{path} cannot be read")
    assert editor.messages[1].startswith(f"{path} was not changed")
    assert path.read_bytes() == b"\x00\x81"
    path.write_text("vorpix")
    await document.comes_to_mark("quelbit")
