"""The built-in model itself."""

import json

import numpy as np
import pytest

from meant_lm.collocations import collocations
from meant_lm.lexicon import Trait
from meant_lm.model import BUILT_IN, Model
from meant_lm.tokens import tokenize

model = Model.load()
lexicon = model.lexicon


def has(words, trait):
    return lexicon.has(lexicon.find(words.split()), trait)


def test_words_of_every_dialect_and_field_are_accepted():
    words = "colour color organise organize cheque mutex eigenvector idempotent nairobi isn't"
    assert has(words, Trait.ACCEPTED).all()


def test_common_misspellings_are_not():
    assert not has("teh recieve definately alot seperate occured dont thier", Trait.ACCEPTED).any()


def test_more_is_accepted_than_suggested():
    accepted, suggested = (lexicon.has(slice(None), t) for t in (Trait.ACCEPTED, Trait.SUGGESTED))
    assert accepted[suggested].all()
    assert accepted.sum() > 2 * suggested.sum()
    assert not lexicon.has(lexicon.suggestion, Trait.OFFENSIVE | Trait.MISSPELLING).any()


def test_names_keep_their_capitals():
    spelled = map(lexicon.spelling, lexicon.find(["london", "javascript", "html", "i", "table"]))
    assert list(spelled) == ["London", "JavaScript", "HTML", "I", "table"]


@pytest.mark.parametrize(
    ("typed", "likely", "unlikely"),
    [("ocur", "occur", "oscur"), ("seperate", "separate", "sepzrate"), ("fone", "phone", "drone")],
)
def test_the_channel_knows_which_slips_people_make(typed, likely, unlikely):
    assert model.channel.cost(typed, likely) < model.channel.cost(typed, unlikely)


@pytest.mark.parametrize(
    ("typed", "meant"), [("fizix", "physics"), ("nessisary", "necessary"), ("sooooo", "so")]
)
def test_sound_alikes_are_found(typed, meant):
    assert meant in [near.key for near in model.nearby.search(typed, 8)]


def test_character_models_agree_on_where_a_space_goes():
    for reading in model.characters.read(["examining the", "examiningthe", "exami ningthe"]):
        assert reading.total.argmax() == 0


@pytest.mark.parametrize("ngrams", [model.ngrams, model.general])
def test_ngrams_prefer_real_phrases(ngrams):
    def total(text):
        return ngrams.read(lexicon.encode(tokenize(text)))[1].sum()

    assert total("It is larger than that") > total("It is larger then that") + 3


def test_collocations_are_ranked_by_association():
    found = collocations(model, "rain")
    assert "heavy rain" in [pair.phrase for pair in found[:6]]
    assert (np.diff([pair.association for pair in found]) <= 0).all()
    assert found[0].count_in_corpus < model.ngrams.counts(
        model.ngrams.node(lexicon.encode(tokenize("the rain"))[1:].tolist())
    )


def test_the_manifest_accounts_for_the_corpus():
    text = json.loads((BUILT_IN / "manifest.json").read_text())["text"]
    assert all(row["licence"] and row["version"] for row in text)
    counted = sum(row["words"] for row in text if not row["held_out"])
    assert counted == model.tables["ngrams"].about["words"] >= 12_000_000
    assert all(path.stat().st_size < 50_000_000 for path in BUILT_IN.iterdir())
