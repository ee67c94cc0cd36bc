import pytest

from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.predict.predictor import Predictor


@pytest.fixture(scope="session")
def built_in():
    return Model.load()


@pytest.fixture(scope="session")
def predictor(built_in):
    return Predictor(built_in, QueryCache(None))
