"""The reader, and what the checker shows before and without it."""

import shutil

import numpy as np
import pytest

from meant.check.checker import Checker
from meant.check.preferences import Preferences
from meant.check.ranking import referee
from meant.prose import format_for, read
from meant_lm.cache import QueryCache
from meant_lm.model import BUILT_IN
from meant_lm.reader import reader as reader_module
from meant_lm.reader.reader import GRAPHS, TABLE, Reader, ReaderError

WRONG = "This has lead to many problems."


def prose(text):
    return read(text, format_for("plaintext", None))


@pytest.mark.parametrize(
    "text",
    [
        "x" * 5000,
        "word " * 900,
        "<mask> </s> <s>",
        "\ud800 😀 teh",
        ".",
        "é" * 30 + " a",
        "a" + "!" * 999,
    ],
)
def test_odd_text_is_read_without_a_fault(checker, check, text):
    check(text)
    assert checker.unread(prose(text)) == []


def test_a_sentence_is_read_the_same_in_any_company(reader):
    words = [f" {word}" for word in WRONG.split()]
    others = [(len(words) * n, [*words[n:], *words[:n]]) for n in range(9)]
    alone, together = reader.read(others[:1], 99), reader.read(others, 99)
    assert np.array_equal(alone.log_odds[: len(words)], together.log_odds[: len(words)])
    assert alone.log_odds[: len(words), 0].argmax() == words.index(" lead")


def test_what_was_read_needs_no_inference_again(model, reader, tmp_path, monkeypatch):
    def checked(text):
        checker, passages = Checker(model, QueryCache(tmp_path)), prose(text).passages
        checker.reader = reader
        assert checker.unread(prose(text)) == list(passages)
        checker.read_deeply(passages)
        assert checker.unread(prose(text)) == []
        checker.cache.flush()
        return [found.words for found in checker.check(prose(text), Preferences())]

    assert checked(f"{WRONG}\n\nWe solved them quickly.") == ["lead"]
    monkeypatch.setattr(reader, "read", None)
    assert checked(f"We solved them quickly.\n\n{WRONG}") == ["lead"]


def test_an_edit_leaves_the_readers_findings_in_other_sentences(checker, check):
    check(f"{WRONG} We solved them quickly.")
    edited = prose(f"{WRONG} We solved them all quickly.")
    assert checker.unread(edited)
    assert [found.words for found in checker.check(edited, Preferences())] == ["lead"]


def test_the_fast_pass_shows_a_plain_typo_at_once(checker):
    found = checker.check(prose("We did not recieve the parcel."), Preferences())
    assert [(each.words, each.severity) for each in found] == [("recieve", "error")]


@pytest.mark.parametrize(
    "text",
    [
        "We did not [recieve>receive] the parcel.",
        "This file is larger [then>than] the other one.",
        "Open [the the>the] door.",
        "This is [a>an] important change.",
        "We are [checkingthe>checking the] results.",
        "Nothing is wrong with this sentence, and it's easy to read.",
    ],
)
def test_plain_errors_need_no_reader(checker, expect, text):
    checker.reader = None
    expect(text)


def test_a_damaged_reader_is_refused(tmp_path):
    for name in (TABLE, *GRAPHS):
        shutil.copy(BUILT_IN / name, tmp_path)
    with (tmp_path / GRAPHS[0]).open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"damage")
    with pytest.raises(ReaderError, match="damaged"):
        Reader.load(folder=tmp_path).read([(0, [" Hello"])], 1)


def test_a_missing_runtime_is_named(monkeypatch):
    monkeypatch.setattr(reader_module, "find_spec", lambda name: None)
    with pytest.raises(ReaderError, match="needs onnxruntime"):
        Reader.load()


def test_a_partly_read_passage_is_decided_once(checker, check, monkeypatch):
    check(WRONG)
    partly_read = prose(f"{WRONG} We solved them quickly.")
    first = checker.check(partly_read, Preferences())
    monkeypatch.setattr(referee, "breaches", None)
    assert checker.check(partly_read, Preferences()) == first
