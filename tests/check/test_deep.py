"""With the real deep model."""

import shutil

import pytest

from meant.check.batch import Batch
from meant.check.checker import Checker
from meant.check.deep.masking import log_probabilities
from meant.check.deep.reading import Reading
from meant.check.preferences import Preferences
from meant.prose import format_for, read
from meant_lm.cache import QueryCache
from meant_lm.deep import store


@pytest.fixture(scope="session")
def deep(deep_folder):
    return store.load(deep_folder)


@pytest.fixture
def checker(model, deep):
    return Checker(model, QueryCache(None), deep)


@pytest.mark.parametrize(
    "text",
    [
        "The nurse checked [weather>whether] the patient was awake.",
        "Think of a stateless [clients>client] receiving the same reply twice.",
        "The company lost most of [it's>its] customers.",
        "I am not sure that [its>it's] worth the trouble.",
        "We would like [thank>to thank] everyone who helped.",
        "We did not [recieve>receive] the parcel.",
        "Nothing is wrong with this sentence, and it's easy to read.",
    ],
)
def test_errors_are_fixed(expect, text):
    expect(text)


@pytest.mark.parametrize(
    "text", ["x" * 5000, "word " * 900, "<mask> </s> <s>", "\ud800 😀 teh", ".", "é" * 30 + " a"]
)
def test_odd_text_is_read_without_a_fault(check, caplog, text):
    check(text)
    assert not caplog.records


def test_a_word_of_several_tokens_can_beat_a_word_of_one(model, deep):
    reading = Reading(Batch(model, ["I think that its going to rain."]), deep)
    one, two = deep.pieces(" its"), deep.pieces(" it's")
    assert (len(one), len(two)) == (1, 2)
    its, it_is = log_probabilities(reading, [(4, 1, one), (4, 1, two)])
    assert its < it_is < 0


def test_sentences_that_were_read_need_no_inference_again(model, deep, tmp_path, monkeypatch):
    def checked(text):
        checker, prose = Checker(model, QueryCache(tmp_path), deep), read(text, plain)
        assert checker.unread(prose) == list(prose.passages)
        checker.read_deeply(prose.passages)
        assert checker.unread(prose) == []
        checker.cache.flush()
        return [found.words for found in checker.check(prose, Preferences())]

    plain = format_for("plaintext", None)
    first, second = (
        "Think of a stateless clients receiving the same reply twice.",
        "We solved them quickly.",
    )
    assert checked(f"{first} {second}") == ["clients"]
    monkeypatch.setattr(deep, "read", None)
    assert checked(f"{second}\n\n{first}") == ["clients"]


def test_a_damaged_model_is_refused(deep_folder, tmp_path):
    shutil.copytree(deep_folder, tmp_path / "copy")
    with next(tmp_path.rglob("model.bin")).open("r+b") as file:
        file.seek(40_000_000)
        file.write(b"damage")
    with pytest.raises(store.DeepError, match="damaged"):
        store.load(tmp_path / "copy")


def test_files_of_another_revision_are_refused(tmp_path):
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(store.DeepError, match="is not the file of"):
        store.load(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
