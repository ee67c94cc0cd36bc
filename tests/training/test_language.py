"""All of the language models' and the predictor's training, on a tiny corpus."""

import numpy as np
import pytest

from meant_lm.cache import QueryCache
from meant_lm.lexicon import Relation, Trait
from meant_lm.model import Model
from meant_lm.network import windows
from meant_lm.predict.backoff import distribution
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.style import Writer
from meant_lm.tokens import tokenize
from training.language.variants import read_varcon


@pytest.fixture(scope="module")
def model(out):
    return Model.load(folder=out)


def test_use_makes_a_word_but_not_of_a_slip(model):
    entries = model.lexicon.find(["mutex", "recieve", "gardin"])
    assert model.lexicon.has(entries, Trait.ACCEPTED).tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("word", "other", "relation"),
    [
        ("see", "sea", Relation.HOMOPHONE),
        ("cat", "cats", Relation.INFLECTION),
        ("recieve", "receive", Relation.LISTED),
    ],
)
def test_neighbours(model, word, other, relation):
    lexicon = model.lexicon
    _, rows = lexicon.neighbours(lexicon.find([word]))
    related = rows[lexicon.relation[rows] & relation != 0]
    assert lexicon.keys(lexicon.neighbour[related]) == [other]


def test_the_channel_learns_from_the_pairs(model):
    assert model.channel.cost("decieve", "deceive") < model.channel.cost("deceiev", "deceive")


def test_ngrams_and_network_learn_agreement(model):
    right, wrong = (model.lexicon.encode(tokenize(f"The cats {v} in")) for v in ("sleep", "sleeps"))
    for ngrams in (model.ngrams, model.general):
        assert ngrams.read(right)[1].sum() > ngrams.read(wrong)[1].sum()
    before, after = model.network.sides(*windows(right))
    fits = model.network.fit_all(model.network.slots(before[3:4], after[4:5]), slice(None))
    assert np.argmax(fits) == right[3]


@pytest.mark.parametrize("context", ["", "The", "The cats sleep", "We garden the"])
def test_the_general_probabilities_sum_to_one(model, context):
    tokens = model.lexicon.encode(tokenize(context)).tolist()
    assert distribution(model.general, tokens).sum() == pytest.approx(1, abs=0.1)


def test_terms_and_variants(model):
    assert model.terms.key.tolist() == [b"topoisomerase"]
    assert (model.terms.sources[0], model.terms.documents[0]) == (2, 6)
    assert model.variants.in_dialect("color", "GB") == "colour"
    assert model.variants.is_regular("organising")


def test_varcon_is_read_without_rare_senses_and_unchecked_guesses():
    def cluster(verified, archaic, *words):
        tag = "Type {category: Category::American, tag: Some(Tag::Seldom), num: None,}"
        variants = "".join(f'Variant {{ word: "{word}", types: &[{tag}] }}' for word in words)
        return (
            f"\nCluster {{ verified: {verified}, level: 60, Entry {{{variants} archaic: {archaic}"
        )

    text = cluster("true", "false", "kerb", "curb") + cluster("true", "true", "gray")
    text += cluster("false", "false", "prev", "perv") + cluster("false", "false", "vigor", "vigour")
    lines = list(read_varcon(text))
    assert [list(line) for line in lines] == [["kerb", "curb"], ["vigor", "vigour"]]
    assert lines[0]["kerb"] == {"American": "Seldom"}


def test_the_fitted_blend_predicts(model, out):
    text = "We receive the "
    request = Request(Draft([text]), Cursor.at(text, len(text)), Writer())
    assert Predictor(model, QueryCache(None), out).predict(request, 1)[0].word == "cat"
