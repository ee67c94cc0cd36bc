from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant_lm.building.counting import count_ngrams
from meant_lm.ngrams import ABSENT, Offsets
from meant_lm.vocabulary import START_ID

SIZE = 12
RANDOM = np.random.default_rng(0)
SENTENCES = [
    [START_ID, *RANDOM.zipf(1.6, RANDOM.integers(1, 8)).clip(max=SIZE - 1)] for _ in range(300)
]
STREAM = np.concatenate(SENTENCES)


@pytest.fixture(scope="module")
def whole():
    return count_ngrams([STREAM], SIZE, [10_000] * 3)


@pytest.fixture(scope="module")
def pruned():
    return count_ngrams([STREAM], SIZE, [60, 60, 30])


@pytest.mark.parametrize("n", [2, 3, 4])
def test_counts_are_those_of_the_text(whole, n):
    expected = Counter(tuple(s[at : at + n]) for s in SENTENCES for at in range(len(s) - n + 1))
    assert np.diff(whole.levels)[n - 1] == len(expected)
    for gram, count in expected.items():
        assert whole.counts(whole.node(gram)) == pytest.approx(count, rel=0.06)


def test_pruning_keeps_to_the_budgets(pruned):
    assert (np.diff(pruned.levels)[1:] <= [60, 60, 30]).all()


@pytest.mark.parametrize("model", ["whole", "pruned"])
@pytest.mark.parametrize("context", [[], [1], [1, 1, 1], [2, 1], [9, 8, 7]])
def test_each_context_sums_to_one(request, model, context):
    ngrams = request.getfixturevalue(model)
    each = [ngrams.read(np.array([START_ID, *context, token]))[1][-1] for token in range(1, SIZE)]
    assert np.exp(each).sum() == pytest.approx(1, abs=0.1)


def test_stepping_equals_reading(pruned):
    nodes, log_probability = pruned.read(STREAM)
    stepped, again = pruned.read_on(nodes[:, :-1], STREAM[1:], slice(len(STREAM) - 1))
    assert (stepped == nodes[:, 1:]).all()
    assert (again == log_probability[1:]).all()


def test_a_batch_finds_what_single_look_ups_find(pruned):
    firsts, seconds = np.indices((SIZE, SIZE)).reshape(2, -1)
    found = pruned.children(firsts, seconds).tolist()
    assert found == [pruned.node(pair) for pair in zip(firsts, seconds, strict=True)]
    assert ABSENT in found


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 65_535), min_size=1))
def test_offsets_survive_their_two_bytes(steps):
    values = np.cumsum(steps)
    assert (Offsets.of(values)[:] == values).all()
