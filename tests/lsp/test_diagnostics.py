import json
import subprocess

import pytest
from lsprotocol import types

from editor_client import SERVER, until

DRAFT = "There are more then ten rooms in the house, and we recieve guests there.\n"


async def test_marks_come_on_open_follow_edits_and_go_on_close(editor):
    document = editor.open(DRAFT)
    assert await document.marked() == ["then", "recieve"]
    then, recieve = await document.diagnostics()
    assert then.message == '"then" is unlikely here. Did you mean "than"?'
    assert (then.code, recieve.code, recieve.source) == ("wrong-word", "spelling", "meant")
    assert recieve.severity == types.DiagnosticSeverity.Error

    document.replace("recieve", "receive")
    assert await document.marked() == ["then"]
    document.set_text("All is well.\n")
    assert await document.marked() == []
    document.set_text(DRAFT)
    assert await document.marked() == ["then", "recieve"]
    document.close()
    await until(lambda: not editor.published[-1].diagnostics)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 14), ("utf-16", 11), ("utf-32", 10)])
async def test_ranges_are_exact_in_each_encoding(start_editor, encoding, column):
    editor = await start_editor(encoding=encoding)
    assert editor.initialized.capabilities.position_encoding == encoding
    (mark,) = await editor.open("Hello.\r\n\r\nCafé 😀 we recieve it.").diagnostics()
    assert mark.range == types.Range(types.Position(2, column), types.Position(2, column + 7))


async def test_a_form_feed_or_a_line_separator_starts_no_line(editor):
    document = editor.open("Page one.\fPage two.\u2028More.\nWe will the post.\n", language="text")
    start = document.text.index("the post")
    document.edit(start, start, "recieve ")
    (mark,) = await document.diagnostics()
    assert mark.range == types.Range(types.Position(1, 8), types.Position(1, 15))


async def test_the_language_or_else_the_name_decides_how_a_document_is_read(editor):
    assert await editor.open("We recieve `teh` post.", "untitled:1").marked() == ["recieve"]
    assert await editor.open("We recieve $teh$ post.", "a.tex", "").marked() == ["recieve"]
    assert await editor.open("We recieve the post.", "a.unheard", "unheard").marked() == []
    (mark,) = await editor.open("x = 1  # We recieve it.", "b.py", "python").diagnostics()
    assert mark.severity == types.DiagnosticSeverity.Information


async def test_a_burst_of_edits_publishes_only_what_fits_its_version(editor):
    document = editor.open("We recieve the post.")
    for _ in range(200):
        document.edit(0, 0, "\n")
    await document.diagnostics()
    assert all(p.diagnostics[0].range.start.line == p.version - 1 for p in editor.published)


async def test_the_editor_and_the_command_line_agree(editor, tmp_path):
    text = f"{DRAFT}\nThe quillet and the the zorbit are inthe box.\n"
    (tmp_path / "a.md").write_text(text)
    (tmp_path / ".meant-words.txt").write_text("quillet")
    document = editor.open(text, "a.md")
    command = [SERVER[0], "check", "--deep=off", "--format=json", tmp_path / "a.md"]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    reported = [(found["start"], found["kind"]) for found in map(json.loads, lines)]
    marks = await document.diagnostics()
    assert [(document.offset(mark.range.start), mark.code) for mark in marks] == reported != []


async def test_a_notebooks_markdown_cells(editor, tmp_path):
    (tmp_path / ".meant-words.txt").write_text("recieve")
    notebook, client = (tmp_path / "a.ipynb").as_uri(), editor.client
    assert editor.initialized.capabilities.notebook_document_sync.notebook_selector
    first, second = (
        types.TextDocumentItem(f"cell:{n}", "markdown", 1, "We recieve teh post.") for n in (1, 2)
    )

    async def last_push_has(uri, count):
        def counts():
            return [len(push.diagnostics) for push in editor.published if push.uri == uri]

        await until(lambda: counts()[-1:] == [count])

    def change(**cells):
        event = types.NotebookDocumentChangeEvent(cells=types.NotebookDocumentCellChanges(**cells))
        named = types.VersionedNotebookDocumentIdentifier(2, notebook)
        client.notebook_document_did_change(types.DidChangeNotebookDocumentParams(named, event))

    cell = types.NotebookCell(types.NotebookCellKind.Markup, first.uri)
    opened = types.NotebookDocument(notebook, "jupyter-notebook", 1, [cell])
    client.notebook_document_did_open(types.DidOpenNotebookDocumentParams(opened, [first]))
    await last_push_has(first.uri, 1)

    array = types.NotebookCellArrayChange(1, 0)
    change(structure=types.NotebookDocumentCellChangeStructure(array, did_open=[second]))
    await last_push_has(second.uri, 1)

    named = types.VersionedTextDocumentIdentifier(2, first.uri)
    mended = types.TextDocumentContentChangeWholeDocument("We read the post.")
    change(text_content=[types.NotebookDocumentCellContentChanges(named, [mended])])
    await last_push_has(first.uri, 0)

    client.notebook_document_did_close(
        types.DidCloseNotebookDocumentParams(
            types.NotebookDocumentIdentifier(notebook), [types.TextDocumentIdentifier(second.uri)]
        )
    )
    await last_push_has(second.uri, 0)
