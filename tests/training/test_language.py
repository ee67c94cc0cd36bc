"""The built-in model's builder, on a tiny corpus."""

import random

import numpy as np
import pytest

from meant_lm.building.usage import Usage
from meant_lm.lexicon import EVERY_DIALECT, Relation, Trait
from meant_lm.model import Model
from meant_lm.network import windows
from meant_lm.table import write_table
from meant_lm.tokens import tokenize
from training.language import built_in
from training.language.lexicon import choose_vocabulary
from training.language.wordlists import WordLists

SENTENCES = [
    *("The cat sleeps in London.", "The cats sleep in the garden.", "A dog sees the sea."),
    *("The dogs see a mutex.", "We receive the cat.", "We recieve the gardin."),
]
WORDS = "the a in we cat cats dog dogs sleep sleeps see sees sea garden receive London"
LISTS = WordLists(
    scowl={word.lower(): [(10, EVERY_DIALECT, word)] for word in WORDS.split()},
    terms={},
    web_zipf={"garden": 9.0, "recieve": 3.0},
    foreign=set(),
    misspellings={"recieve": ["receive"]},
    confusables={},
    pronunciations={"see": ["S IY"], "sea": ["S IY"]},
    inflections={"cat": {"cats"}, "cats": {"cat"}},
    offensive=set(),
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    out, usage = tmp_path_factory.mktemp("model"), Usage()
    sources = [random.Random(n).choices(SENTENCES, [9, 9, 9, 9, 9, 0.1], k=600) for n in range(3)]
    for source in sources:
        usage.add_source(source)
    vocabulary = choose_vocabulary(LISTS, usage, 100)
    lexicon = built_in.write_words(out, LISTS, usage, vocabulary)
    stream = built_in.encode((text for source in sources for text in source), lexicon)
    built_in.write_ngrams(out, stream, len(vocabulary), words=9000)
    built_in.write_network(out, stream, len(vocabulary), epochs=8)
    for part in ("general", "terms", "variants"):
        write_table(out / f"{part}.table", {})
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
    assert model.ngrams.read(right)[1].sum() > model.ngrams.read(wrong)[1].sum()
    before, after = model.network.sides(*windows(right))
    fits = model.network.fit_all(model.network.slots(before[3:4], after[4:5]), slice(None))
    assert np.argmax(fits) == right[3]
