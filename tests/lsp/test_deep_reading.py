import asyncio
import json
import random
import subprocess
import sys

import pytest

from editor_client import SERVER, until
from meant.project import Project, load_checker, load_reader
from meant.prose import format_for

SUBTLE = [
    "The new kitchen is larger then the old one.",
    "The new kitchen has been empty for a year, and it's door is locked.",
    "The new kitchen has lead to many problems.",
    "The new kitchen that all of the workers share need a door.",
]
TYPO = "We recieve many letters about it."
FAULTS = {
    "hangs": "threading.Event().wait()",
    "fails": "raise RuntimeError('secret')",
    "runs out of memory": "raise MemoryError",
}


@pytest.fixture(scope="module")
def subtle():
    """A sentence, and the finding in it that only the reader makes."""
    project = Project.load(None, flags={"cache": False, "deep": "on"})
    checker = load_checker(project.settings, pytest.fail)
    checker.reader = load_reader(project.settings, pytest.fail)
    for sentence in SUBTLE:
        prose = project.read(sentence, format_for("markdown", None), None)
        # A typo nearby makes the fast pass bolder.
        beside_a_typo = project.read(f"{sentence} {TYPO}", format_for("markdown", None), None)
        fast = checker.check(beside_a_typo, project.preferences)
        checker.read_deeply(prose.passages)
        if len(fast) == 1 and len(deep := checker.check(prose, project.preferences)) == 1:
            return sentence, deep[0]
    pytest.fail("The reader adds nothing.")


def server_whose_reader(fault):
    script = f"""
import threading
from meant.check.checker import Checker
from meant.lsp import serve
def read_deeply(checker, passages):
    {FAULTS[fault]}
Checker.read_deeply = read_deeply
serve()
"""
    return [sys.executable, "-c", script]


def command_line_marks(path):
    command = [SERVER[0], "check", "--format=json", path]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return tuple(json.loads(line)["text"] for line in lines)


async def test_the_readers_marks_follow_the_fast_ones_and_never_blink(start_editor, subtle):
    (sentence, finding), editor = subtle, await start_editor(deep="auto")
    both = finding.words, "recieve"
    document = editor.open(f"{sentence} {TYPO}")
    await document.comes_to_mark(*both)
    assert [document.words(push) for push in document.pushes()] == [("recieve",), both]
    assert editor.statuses[-1].models == ["built-in", "deep"]

    seen = len(editor.published)
    await document.type(" They are kind.")
    await document.type(" shared", at=len("The new"))
    document.edit(0, 0, f"{sentence.replace('new', 'second')}\n\n")
    await document.comes_to_mark(finding.words, *both)
    assert min(len(push.diagnostics) for push in editor.published[seen:]) == 2

    await document.choose(finding.words, f'Change to "{finding.fixes[0].words}"')
    await document.diagnostics()
    assert document.words(document.pushes()[0]) == both


async def test_a_long_document_shows_progress_and_the_edited_passage_goes_first(
    start_editor, subtle
):
    sentence, finding = subtle
    editor = await start_editor(deep="auto")
    days = (f"On day {day} we walked along the river to the old mill.\n\n" for day in range(3_000))
    document = editor.open("".join(days))
    (reports,) = await until(editor.client.progress_reports.values)
    await until(lambda: reports)
    document.edit(len(document.text), len(document.text), sentence)
    await document.comes_to_mark(finding.words)
    assert reports[-1].percentage < 50
    document.close()
    await until(lambda: reports[-1].kind == "end")


async def test_random_edits_end_equal_to_a_fresh_check(start_editor, tmp_path):
    editor, chance = await start_editor(deep="auto", cache=False), random.Random(0)
    document = editor.open(f"{TYPO}\n\n".join(f"{each} " for each in SUBTLE * 2))
    pieces = [" ", " ", ".", "\n\n", "e", "s", "`", " the ", "", "", *SUBTLE]
    for round in range(3):
        for _ in range(15):
            start = chance.randrange(len(document.text))
            document.edit(start, start + chance.choice([0, 0, 1, 9]), chance.choice(pieces))
            # Some edits meet a check, some the reader, and some neither.
            await asyncio.sleep(chance.choice([0, 0.01, 0.05]))
        document.save()
        path = tmp_path / str(round) / "fresh.md"
        path.parent.mkdir()
        path.write_text(document.text)
        expected = command_line_marks(path)
        assert expected
        await document.comes_to_mark(*expected)


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_broken_reader_neither_blocks_typing_nor_loses_the_fast_marks(start_editor, fault):
    editor = await start_editor(deep="auto", command=server_whose_reader(fault))
    document = editor.open(TYPO)
    assert await document.marked() == ["recieve"]
    if fault != "hangs":
        await until(lambda: editor.statuses[-1].deep == "failed")
    assert (await document.type(" It is definately late."))[-1] == ["recieve", "definately"]
    assert (await document.actions("definately"))[0].title == 'Change to "definitely"'
    await editor.client.shutdown_session()
    said = [] if fault == "hangs" else ["Deep reading failed. Meant carries on without it."]
    assert editor.messages == said
