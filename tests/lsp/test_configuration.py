from lsprotocol import types

from editor_client import until


async def test_the_editors_settings_apply_from_the_first_push_and_reload(start_editor):
    editor = await start_editor(section={"kinds": {"spelling": False}, "path": "/bin/meant"})
    document = editor.open("We recieve the post.")
    assert await document.marked() == []
    assert document.pushes() == [[]]
    editor.client.set_configuration({}, section="meant")
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))
    await document.comes_to_mark("recieve")
    pushed = {"meant": {"exclude": ["*.md"]}, "other": {"key": 1}}
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(pushed))
    await document.comes_to_mark()
    assert editor.messages == []


async def test_each_workspace_folder_has_its_own_settings_and_words(start_editor, tmp_path):
    folders = [tmp_path / "british", tmp_path / "american"]
    for folder in folders:
        folder.mkdir()
    (folders[0] / "meant.toml").write_text('dialect = "GB"')
    editor = await start_editor(folders=folders)
    editor.client.set_configuration(
        {"dialect": "US"}, section="meant", scope_uri=folders[1].as_uri()
    )
    text = "My neighbor likes the colour of the vorpix."
    british, american = editor.open(text, "british/a.md"), editor.open(text, "american/sub/a.md")
    assert await british.marked() == ["neighbor", "vorpix"]
    await american.choose("vorpix", 'Add "vorpix" to project words')
    await american.comes_to_mark("colour")
    assert (folders[1] / ".meant-words.txt").read_text() == "vorpix\n"
    assert await british.marked() == ["neighbor", "vorpix"]


async def test_a_settings_file_reloads_and_a_wrong_key_is_said_once(editor, tmp_path):
    document = editor.open("My neighbor likes the colour.")
    assert await document.marked() == []
    for dialect, marked in [("US", "colour"), ("GB", "neighbor")]:
        (tmp_path / "meant.toml").write_text(f'"[a](b)" = 1\ndialect = "{dialect}"')
        await document.comes_to_mark(marked)
    assert editor.messages == [f'{tmp_path / "meant.toml"}: "[a] (b)" is not a setting.']


async def test_a_damaged_own_model_is_named_and_the_built_in_one_serves(start_editor, tmp_path):
    (tmp_path / "own").mkdir()
    editor = await start_editor(model="own")
    assert await editor.open("We recieve the post.").marked() == ["recieve"]
    (message,) = editor.messages
    assert str(tmp_path / "own") in message
    assert "built-in" in message
    (status,) = await until(lambda: editor.statuses)
    assert (status.models, status.deep) == (["built-in"], "off")
