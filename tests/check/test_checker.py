"""What is kept, and that keeping it changes nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.check import checker as pipeline
from meant.check.checker import Checker
from meant.check.explain import figures, phrase_counts, reasons
from meant.check.preferences import Preferences
from meant.check.store import LONGEST_SENTENCE, sentences_of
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


def fresh(model, text, folder=None, reader=None):
    checker = Checker(model, QueryCache(folder))
    checker.reader = reader
    checker.read_deeply(prose(text).passages)
    found = checker.check(prose(text), Preferences())
    checker.cache.flush()
    return found


@pytest.fixture
def asked(monkeypatch):
    """The sentences that reach the models."""
    texts, batch = [], pipeline.Batch
    monkeypatch.setattr(pipeline, "Batch", lambda *given: texts.extend(given[2]) or batch(*given))
    return texts


def test_an_edit_rechecks_one_passage_and_equals_a_fresh_check(model, reader, check, asked):
    check(TEXT)
    asked.clear()
    edited = TEXT.replace("All is well", "The zorbquix is wel")
    found = check(edited)
    assert asked == ["The zorbquix is wel."]
    assert found == fresh(model, edited, reader=reader)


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


def test_a_fault_costs_one_sentence(model, monkeypatch):
    batch, faults = pipeline.Batch, []

    def fragile(model, reader, sentences):
        if any("zorbquix" in sentence for sentence in sentences):
            raise KeyError(sentences)
        return batch(model, reader, sentences)

    monkeypatch.setattr(pipeline, "Batch", fragile)
    found = Checker(model, QueryCache(None), faults.append).check(prose(TEXT), Preferences())
    assert [each.words for each in found] == ["recieve"]
    assert list(map(type, faults)) == [KeyError]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=14),
    st.sampled_from(["", " ", " "]),
    st.booleans(),
)
def test_any_text_gives_orderly_findings(model, reader, fragments, gap, is_deep):
    text = gap.join(fragments)
    found = fresh(model, text, reader=reader if is_deep else None)
    edges = [edge for finding in found for edge in (finding.start, finding.end)]
    assert edges == sorted(edges)
    for finding in found:
        assert text[finding.start : finding.end].split() == finding.words.split()
        assert finding.words not in [fix.words for fix in finding.fixes]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Some words. ", "more ", "x" * 700 + " ", "e.g. This "])))
def test_sentences_cover_their_passage(parts):
    text = "".join(parts * 8).strip()
    cut = list(sentences_of(text))
    assert " ".join(sentence for _, sentence in cut) == text
    assert all(text.startswith(sentence, offset) for offset, sentence in cut)
    assert all(len(sentence) <= LONGEST_SENTENCE + 1 for _, sentence in cut)


def test_a_long_stretch_with_no_space_is_passed_over():
    assert [text for _, text in sentences_of(f"Before {'a-' * 5000} after")] == ["Before", "after"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("It is larger then the old one.", 'People write "larger than the" far more often'),
        ("We did not recieve it.", 'Meant does not know "recieve".'),
        ("This is a important change.", "before a vowel sound"),
        ("This has lead to many problems.", 'as a whole reads better with "led"'),
    ],
)
def test_a_finding_has_a_plain_reason(model, check, text, reason):
    (found,) = check(text)
    lines = reasons(model, prose(text), found)
    assert len(lines) <= 2
    assert any(reason in line for line in lines)


def test_the_figures_behind_a_finding(model):
    text = "It is larger then the old one."
    (found,) = fresh(model, text)
    (typed, rare), (meant, common), *_ = phrase_counts(model, prose(text), found)
    assert (typed, meant) == ("larger then the", "larger than the")
    assert common > 20 * (rare + 1)
    as_typed, as_meant, *_ = figures(model, prose(text), found)
    assert as_typed.channel is None
    assert 0 < as_meant.channel < 1
    assert as_meant.left > as_typed.left + 3
