import os
import pickle
import sqlite3
from contextlib import closing

import pytest

from meant_lm.cache import QueryCache

QUERY, ANSWER = b"a secret question", b"a secret answer " * 4


@pytest.fixture
def folder(tmp_path):
    cache = QueryCache(tmp_path / "cache")
    cache.put(QUERY, ANSWER)
    cache.flush()
    cache.close()
    return tmp_path / "cache"


def change_rows(folder, statement, *values):
    with closing(sqlite3.connect(folder / "cache.db")) as db, db:
        assert db.execute(statement, values).rowcount == 1


def test_answers_outlive_the_process_and_can_be_cleared(folder):
    cache = QueryCache(folder)
    assert (cache.get(QUERY), cache.get(b"another"), cache.size()[0]) == (ANSWER, None, 1)
    cache.clear()
    assert (cache.get(QUERY), cache.size()[0]) == (None, 0)


def test_it_is_private_and_holds_nothing_readable(folder):
    assert folder.stat().st_mode & 0o077 == 0
    assert not any(b"secret" in path.read_bytes() for path in folder.iterdir())


def test_nothing_is_written_before_a_flush(tmp_path):
    cache = QueryCache(tmp_path)
    cache.put(QUERY, ANSWER)
    assert cache.get(QUERY) == ANSWER
    assert QueryCache(tmp_path).get(QUERY) is None


def test_a_planted_pickle_is_never_loaded(folder, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    change_rows(folder, "UPDATE Cache SET mode = 4, value = ?", pickle.dumps(Payload()))
    assert QueryCache(folder).get(QUERY) is None
    assert not (tmp_path / "ran").exists()


def test_a_file_that_a_row_names_is_left_alone(folder, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("keep")
    change_rows(folder, "UPDATE Cache SET mode = 2, filename = ?", str(precious))
    cache = QueryCache(folder)
    cache.put(QUERY, ANSWER)
    cache.flush()
    assert precious.read_text() == "keep"


def test_a_spoiled_answer_is_a_miss(folder):
    change_rows(folder, "UPDATE Cache SET value = substr(value, 1, length(value) - 1)")
    assert QueryCache(folder).get(QUERY) is None


def test_a_damaged_database_is_started_anew(folder):
    (folder / "cache.db").write_bytes(b"not a database" * 500)
    cache = QueryCache(folder)
    assert cache.get(QUERY) is None
    cache.put(QUERY, ANSWER)
    cache.flush()
    assert QueryCache(folder).get(QUERY) == ANSWER


def test_a_locked_database_is_done_without_until_it_is_free(folder):
    cache = QueryCache(folder)
    with closing(sqlite3.connect(folder / "cache.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.put(b"new", b"lost")
        cache.flush()
        assert cache.get(b"new") is None
    cache.flush()
    assert cache.get(QUERY) == ANSWER


def test_a_folder_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    cache = QueryCache(tmp_path / "file" / "cache")
    cache.put(QUERY, ANSWER)
    cache.flush()
    assert (cache.get(QUERY), cache.size()) == (None, (0, 0))


def test_a_full_disk_loses_only_the_new_answers(folder):
    cache = QueryCache(folder)
    cache.size()
    cache._disk._sql("PRAGMA max_page_count = 1")
    cache.put(b"large", os.urandom(100_000))
    cache.flush()
    cache.flush()
    assert (cache.get(b"large"), cache.get(QUERY)) == (None, ANSWER)


def test_size_is_bounded(tmp_path):
    cache = QueryCache(tmp_path, size_limit=300_000)
    for number in range(400):
        cache.put(b"%d" % number, os.urandom(3000))
    cache.flush()
    entries, size = cache.size()
    assert 0 < entries < 100
    assert size <= 300_000


def test_a_batch_finds_stored_and_waiting_answers(folder):
    cache = QueryCache(folder)
    cache.put(b"waiting", b"")
    assert cache.get_many([b"another", QUERY, b"waiting"]) == [None, ANSWER, b""]


def test_a_long_run_keeps_every_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("meant_lm.cache._MOST_PENDING", 10)
    cache, queries = QueryCache(tmp_path), [b"%d" % number for number in range(35)]
    for query in queries:
        cache.put(query, query)
    cache.flush()
    assert QueryCache(tmp_path).get_many(queries) == queries
