"""The reader's and the ranking's training."""

import random

import numpy as np
import torch

from meant.check.checker import judge
from meant.check.ranking import ranking
from meant_lm.model import Model
from meant_lm.reader.reader import Reader
from training import tiny
from training.material import Correction, Mend
from training.reader.casual import contracted, hurried
from training.reader.examples import Action, corrected, sentences_of
from training.reader.planting import Planter
from training.reader.tagger import Tagger
from training.reader.tuning import encoded
from training.reader.vocabulary import Vocabulary


def meant(sentence):
    words = ((word.missing, word.fix if word.action else word.key) for word in sentence)
    return [key for pair in words for key in pair if key]


def test_a_correction_tags_its_words():
    mends = (Mend(9, 15, "sleep", "grammar"), Mend(19, 19, "the ", "grammar"))
    text = "The cats sleeps in garden when it is warm."
    (sentence,) = corrected(Correction("", "plaintext", text, mends))
    wrong = [(w.key, w.action, w.fix, w.missing) for w in sentence if not w.is_right]
    assert wrong == [("sleeps", Action.REPLACE, "sleep", ""), ("garden", Action.KEEP, "", "the")]


def test_the_tags_of_a_planted_slip_undo_it():
    clean = list(sentences_of(tiny.paragraphs(0, 60)))
    planter = Planter([], clean, seed=0)
    planted = [(each, planter.plant(each, is_hurried=n % 2 == 0)) for n, each in enumerate(clean)]
    assert sum(before != after for before, after in planted) > len(clean) / 2
    for before, after in planted:
        # Of two words that were joined, the tag names only the first.
        if len(meant(after)) == len(before):
            assert meant(after) == meant(before)
        else:
            assert len(after) == len(before) - 1


def test_a_pair_is_contracted_only_before_another_word():
    (sentence,) = sentences_of(["It is late, and I do not know where it is."])
    written = "".join(word.text for word in contracted(sentence))
    assert written == " It's late, and I don't know where it is."


def test_hurried_writing_keeps_every_word_apart():
    (sentence,) = sentences_of(['He said, "Wait—it is late," and left.'])
    forms = {"".join(w.text for w in hurried(sentence, random.Random(n))) for n in range(40)}
    assert " he said wait it is late and left" in forms


def test_the_int8_reader_agrees_with_the_tuned_one(out, monkeypatch):
    # Leaving early gives a word no odds, and which words leave varies from one tuning to the next.
    for threshold in ("_SKIMMED_TO_READ_ON", "_SKIMMED_TO_FINISH"):
        monkeypatch.setattr(f"meant_lm.reader.reader.{threshold}", -np.inf)
    tagger = Tagger(tiny.pretrained()[1], Vocabulary(**torch.load(out / "vocabulary.pt")))
    tagger.load_state_dict(torch.load(out / "tagger.pt"))
    reader, (sentence,) = Reader.load(folder=out), sentences_of([tiny.MISTAKES[0][0]])
    pieces, firsts = encoded(reader.pieces, [sentence])
    tags = tagger.tags(tagger(pieces)[1][firsts]).detach().numpy()
    read = reader.read([(0, [word.text for word in sentence])], len(sentence))
    assert np.allclose(read.log_odds[:, 0], tags[:, 1] - tags[:, 0], atol=0.2)


def test_the_checker_runs_on_what_was_built(out, monkeypatch):
    monkeypatch.setattr(ranking, "WEIGHTS", out)
    for name, reader in (("fast", None), ("deep", Reader.load(folder=out))):
        fitted = ranking.Ranking.load(name)
        (verdict,) = judge(Model.load(folder=out), reader, fitted, [tiny.SLIP])
        assert "receive" in [suggestion.text for suggestion in verdict.suggestions]
