from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant_lm.building.counting import count_ngrams
from meant_lm.predict.backoff import ANY, Followers, distribution, following, patterns
from meant_lm.vocabulary import START_ID

SIZE = 6
STREAM = np.random.default_rng(0).integers(1, SIZE, 400)
STREAM[::10] = START_ID
SENTENCES = STREAM.reshape(-1, 10).tolist()
CONTEXTS = st.lists(st.integers(1, SIZE - 1), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def ngrams():
    return count_ngrams([STREAM], SIZE, [10_000] * 4)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(context=CONTEXTS)
def test_every_pattern_counts_what_follows_it_in_the_text(ngrams, context):
    for pattern in filter(None, patterns(context).values()):
        expected = Counter(
            sentence[start + len(pattern)]
            for sentence in SENTENCES
            for start in range(len(sentence) - len(pattern))
            if all(p in (ANY, t) for p, t in zip(pattern, sentence[start:], strict=False))
        )
        found = Followers.from_bytes(following(ngrams, pattern).to_bytes())
        counts = found.count(np.arange(SIZE)).tolist()
        assert counts == pytest.approx([expected[token] for token in range(SIZE)], rel=0.07)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(context=CONTEXTS)
def test_the_distribution_agrees_with_reading_each_token(ngrams, context):
    read = [ngrams.read(np.array([*context, token]))[1][-1] for token in range(1, SIZE)]
    assert np.log(distribution(ngrams, context)[1:]) == pytest.approx(read, abs=1e-4)


def test_patterns_leave_a_gap_or_shift_by_one_place():
    found = patterns([1, 2, 3])
    assert found["exact.5"] == ()
    assert found["wildcard.middle"] == (1, ANY, 3)
    assert found["wildcard.last"] == (2, ANY)
    assert found["shifted.3"] == (1, 2)


def test_running_out_of_room_to_count_is_an_ordinary_error(monkeypatch):
    monkeypatch.setattr("meant_lm.building.counting._MEMORY_LIMIT", "1KB")
    with pytest.raises(OSError, match="Memory"):
        count_ngrams([STREAM], SIZE, [10])
