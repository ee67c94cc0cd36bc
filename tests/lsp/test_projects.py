"""What a project's own files do to the marks."""

import asyncio
import json
import subprocess

from lsprotocol import types

from editor_client import PATIENCE, SERVER

NAMED = "We page the results with vorpix, and recieve them later.\n"


def meant(folder, *arguments):
    command = [SERVER[0], *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


async def test_the_projects_words_follow_its_saved_files(editor, tmp_path):
    (tmp_path / "a.md").write_text(NAMED)
    document = editor.open(NAMED, "a.md")
    assert await document.marked() == ["vorpix", "recieve"]
    (tmp_path / "package.json").write_text('{"name": "vorpix"}')
    document.save()
    await document.comes_to_mark("recieve")
    found = meant(tmp_path, "check", "--deep=off", "--format=json", "a.md").splitlines()
    assert [json.loads(line)["text"] for line in found] == ["recieve"]


async def test_old_findings_are_hints_and_settings_go_by_path(editor, tmp_path):
    (tmp_path / "meant.toml").write_text('[[overrides]]\npaths = ["uk/"]\ndialect = "GB"\n')
    old = "We recieve the post from my neighbor.\n"
    (tmp_path / "a.md").write_text(old)
    meant(tmp_path, "check", "--deep=off", "--write-baseline")
    document = editor.open(f"{old}\nThey recieve none.\n", "a.md")
    severities = [mark.severity for mark in await document.diagnostics()]
    assert severities == [types.DiagnosticSeverity.Hint, types.DiagnosticSeverity.Error]
    assert await editor.open(old, "uk/a.md").marked() == ["recieve", "neighbor"]
    assert await editor.open("recieve\n", ".meant-words.txt", "plaintext").marked() == []


async def test_a_model_that_is_built_again_is_picked_up(start_editor, tmp_path_factory):
    writing = tmp_path_factory.mktemp("writing")

    async def next_word():
        asked = types.CompletionParams(document.id, document.position(len(document.text)))
        return (await editor.client.text_document_completion_async(asked)).items[0].label

    def build(place):
        lines = (
            f"On day {day} we moored the boat at {place} for the night.\n\n" for day in range(60)
        )
        (writing / "log.md").write_text("".join(lines))
        meant(writing, "model", "build", "log.md", "--out", "own")

    build("Zorbham")
    editor = await start_editor(model=str(writing / "own"))
    document = editor.open("Then we moored the boat at ")
    assert await next_word() == "Zorbham"
    build("Quelbury")
    async with asyncio.timeout(PATIENCE):
        while await next_word() != "Quelbury":
            await asyncio.sleep(0.1)
