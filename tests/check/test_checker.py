"""What is kept, and that keeping it changes nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.check import gathering
from meant.check.checker import Checker
from meant.check.explain import phrase_counts, wordings
from meant.check.pieces import LONGEST, pieces, sentences
from meant.check.preferences import Preferences
from meant.prose import format_for, read
from meant_lm.cache import QueryCache

TEXT = "We did not recieve it.\n\nThe zorbquix is larger then the the old one.\n\nAll is well."
FRAGMENTS = [
    *TEXT.split(),
    "a",
    "I",
    "it’s",
    "ofthe",
    "Éé",
    "İ",
    "ß",
    "\ud800",
    "😀",
    ".",
    "-",
    "\n\n",
]


def prose(text):
    return read(text, format_for("plaintext", None))


def fresh(model, text, folder=None):
    checker = Checker(model, QueryCache(folder))
    found = checker.check(prose(text), Preferences())
    checker.cache.flush()
    return found


@pytest.fixture
def asked(monkeypatch):
    """The texts that reach the models."""
    texts, batch = [], gathering.Batch
    monkeypatch.setattr(gathering, "Batch", lambda m, some: texts.extend(some) or batch(m, some))
    return texts


def test_an_edit_rechecks_one_passage_and_equals_a_fresh_check(model, check, asked):
    check(TEXT)
    asked.clear()
    edited = TEXT.replace("All is well", "The zorbquix is wel")
    found = check(edited)
    assert asked == ["The zorbquix is wel."]
    assert found == fresh(model, edited)


def test_an_edit_in_a_long_passage_rechecks_one_sentence(check, asked):
    text = " ".join(f"Line {n} describes an ordinary morning." for n in range(200))
    check(text)
    asked.clear()
    check(text.replace("Line 100 ", "Line 100 also "))
    assert asked == ["Line 100 also describes an ordinary morning."]


def test_a_warm_cache_gives_the_same_without_the_models(model, tmp_path, asked):
    cold = fresh(model, TEXT, tmp_path)
    asked.clear()
    assert fresh(model, TEXT, tmp_path) == cold != []
    assert asked == []


def test_a_fault_costs_one_passage_and_logs_no_text(check, monkeypatch, caplog):
    batch = gathering.Batch

    def fragile(model, texts):
        if any("zorbquix" in text for text in texts):
            raise KeyError(texts)
        return batch(model, texts)

    monkeypatch.setattr(gathering, "Batch", fragile)
    assert [found.words for found in check(TEXT)] == ["recieve"]
    assert "KeyError" in caplog.text
    assert "recieve" not in caplog.text


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14), st.sampled_from(["", " ", " "]))
def test_any_text_gives_orderly_findings(model, fragments, gap):
    text, faults = gap.join(fragments), []
    gathering.log.addFilter(note := lambda record: faults.append(record))
    found = fresh(model, text)
    gathering.log.removeFilter(note)
    assert not faults
    edges = [edge for finding in found for edge in (finding.start, finding.end)]
    assert edges == sorted(edges)
    for finding in found:
        assert text[finding.start : finding.end].split() == finding.words.split()
        assert finding.words not in [fix.words for fix in finding.fixes]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Some words. ", "more ", "x" * 700 + " ", "e.g. This "])))
def test_pieces_cover_their_passage(parts):
    text = "".join(parts * 8).strip()
    for cut in (pieces(text), sentences(text)):
        assert " ".join(piece for _, piece in cut) == text
        assert all(text.startswith(piece, offset) for offset, piece in cut)
        assert all(len(piece) <= LONGEST + 1 for _, piece in cut)


def test_a_long_stretch_with_no_space_is_passed_over():
    assert [text for _, text in pieces(f"Before {'a-' * 5000} after")] == ["Before", "after"]


def test_the_figures_behind_a_finding(model):
    text = "It is larger then the old one."
    (found,) = fresh(model, text)
    (typed, rare), (meant, common), *_ = phrase_counts(model, prose(text), found)
    assert (typed, meant) == ("larger then the", "larger than the")
    assert common > 20 * (rare + 1)
    as_typed, as_meant, *_ = wordings(model, prose(text), found)
    assert as_typed.channel is None
    assert 0 < as_meant.channel < 1
    assert as_meant.left > as_typed.left + 3
