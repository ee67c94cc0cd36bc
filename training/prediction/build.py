"""Build what ranks predictions, on top of the language models."""

from pathlib import Path

from tqdm import tqdm

from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.topics import Topics
from training.language.prose import Tokenized
from training.prediction.blend import Questions, ask, fit
from training.prediction.exercises import exercises
from training.prediction.topics import train_topics
from training.scale import FULL, Scale


def build_topics(train: Path, out: Path, scale: Scale = FULL) -> None:
    """`out` holds the language models."""
    lexicon = Model.load(folder=out).lexicon
    train_topics(Tokenized.read(train), lexicon, scale.topic_steps).save(out)


def build_blend(train: Path, tune: Path, out: Path, scale: Scale = FULL) -> None:
    """`out` holds the language models and the topics."""
    asked = questions(train, tune, out, scale)
    fit(asked, asked.columns).save(out)


def questions(train: Path, tune: Path, folder: Path, scale: Scale = FULL) -> Questions:
    corpus = Corpus(Model.load(folder=folder), Topics.load(folder), QueryCache(None))
    chosen = exercises(train, tune, scale.exercises_of_a_source)
    return ask(corpus, tqdm(chosen, "typing", mininterval=30))
