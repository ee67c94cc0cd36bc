import asyncio
import shutil

from editor_client import until
from meant_lm.deep import store

SUBTLE = "She put the kettle on and made a cup of tea for her guest, who was board.\n"
"""The built-in model passes this."""


async def state_comes_to(editor, state):
    await until(lambda: editor.statuses and editor.statuses[-1].deep == state)


def cpu_seconds(editor):
    return sum(editor.process.cpu_times()[:2])


async def falls_idle(editor):
    """Waits for a whole second in which the server uses next to no CPU."""
    async with asyncio.timeout(120):
        before = -1
        while cpu_seconds(editor) - before > 0.011:
            before = cpu_seconds(editor)
            await asyncio.sleep(1)


async def test_the_download_is_offered_with_its_size_and_a_no_is_remembered(start_editor, home):
    first = await start_editor(deep="auto")
    first.answer = "No"
    await first.open("One.").diagnostics()
    await until((home / ".config/meant/deep-download-declined").exists)
    second = await start_editor(deep="auto")
    for editor in (first, second):
        await editor.open("Two.").diagnostics()
        await state_comes_to(editor, "not-downloaded")
        await editor.client.shutdown_session()
    (offer,) = first.offers + second.offers
    assert f"{store.DOWNLOAD_MB} MB" in offer.message
    assert not store.default_folder().exists()


async def test_a_yes_starts_the_download_and_a_failure_is_explained(start_editor, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    editor = await start_editor(deep="auto")
    editor.answer = "Download"
    document = editor.open("We recieve the post.")
    (message,) = await until(lambda: editor.messages)
    assert "could not be downloaded" in message
    assert "downloading" in [status.deep for status in editor.statuses]
    await state_comes_to(editor, "not-downloaded")
    assert await document.marked() == ["recieve"]


async def test_a_damaged_model_is_said_once_and_checking_goes_on(
    start_editor, deep_folder, tmp_path
):
    damaged = tmp_path / "model"
    shutil.copytree(deep_folder, damaged, ignore=shutil.ignore_patterns("*.bin"))
    editor = await start_editor(deep="on", deepModel=str(damaged))
    editor.open("One.")
    await state_comes_to(editor, "failed")
    assert await editor.open("We recieve the post.").marked() == ["recieve"]
    await editor.client.shutdown_session()
    (message,) = editor.messages
    assert "damaged" in message
    assert editor.statuses[-1].models == ["built-in"]


async def test_deep_marks_follow_the_built_in_ones_and_do_not_flicker(start_editor, deep_folder):
    editor = await start_editor(deep="auto", deepModel=str(deep_folder))
    document = editor.open(f"{SUBTLE}We recieve many letters about it.")
    await document.comes_to_mark("board", "recieve")
    assert len(document.pushes()[0]) == 1
    assert editor.statuses[-1].models == ["built-in", "deep"]

    keys = " They are kind."
    assert await document.type(keys) == [["board", "recieve"]] * len(keys)
    document.replace("board", "bored")
    assert await document.marked() == ["recieve"]
    await falls_idle(editor)
    assert len(document.pushes()) == 1


async def test_a_long_document_shows_progress_and_the_edited_passage_goes_first(
    start_editor, deep_folder
):
    editor = await start_editor(deep="auto", deepModel=str(deep_folder))
    days = (f"On day {day} we walked along the river to the old mill.\n\n" for day in range(3_000))
    document = editor.open("".join(days))
    (reports,) = await until(editor.client.progress_reports.values)
    await until(lambda: reports)
    document.edit(len(document.text), len(document.text), SUBTLE)
    await document.comes_to_mark("board")
    assert reports[-1].percentage < 50

    document.close()
    await until(lambda: reports[-1].kind == "end")
    await falls_idle(editor)
