"""Whatever state the disk cache is in, the server gives the same marks."""

import asyncio
import pickle
import sqlite3
from contextlib import closing

import psutil
import pytest

DRAFT = "There are more then ten rooms in the house, and we recieve guests there.\n"
MARKED = ["then", "recieve"]


async def marks_of(editor):
    marked = await editor.open(DRAFT).marked()
    await editor.client.shutdown_session()
    assert editor.messages == []
    return marked


@pytest.fixture
async def database(editor, home):
    assert await marks_of(editor) == MARKED
    (path,) = (home / ".cache").rglob("*.db")
    return path


async def test_a_locked_or_damaged_cache(start_editor, database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("DELETE FROM Cache")
        other.commit()
        other.execute("BEGIN EXCLUSIVE")
        assert await marks_of(await start_editor()) == MARKED
    database.write_bytes(b"damaged" * 1_000)
    assert await marks_of(await start_editor()) == MARKED


async def test_a_planted_pickle_is_never_loaded(start_editor, database, tmp_path):
    proof = tmp_path / "ran"

    class Planted:
        def __reduce__(self):
            return open, (str(proof), "w")

    with closing(sqlite3.connect(database)) as other, other:
        planted = other.execute("UPDATE Cache SET mode = 4, value = ?", [pickle.dumps(Planted())])
        assert planted.rowcount
    assert await marks_of(await start_editor()) == MARKED
    assert not proof.exists()


async def test_a_cache_that_cannot_be_made_or_cannot_grow(start_editor, home):
    (home / ".cache").touch()
    assert await marks_of(await start_editor()) == MARKED
    (home / ".cache").unlink()
    editor = await start_editor()
    editor.process.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
    assert await marks_of(editor) == MARKED


async def test_servers_share_a_cache(start_editor):
    editors = await asyncio.gather(start_editor(), start_editor())
    assert await asyncio.gather(*map(marks_of, editors)) == [MARKED, MARKED]


async def test_with_the_cache_off_nothing_is_written(start_editor, home):
    assert await marks_of(await start_editor(cache=False)) == MARKED
    assert list(home.iterdir()) == []
