import re

import pytest

from meant.check.checker import Checker
from meant.check.preferences import Preferences
from meant.prose import format_for, read
from meant_lm.cache import QueryCache
from meant_lm.model import Model
from meant_lm.reader.reader import Reader

MARKED = re.compile(r"\[([^]>]*)>([^]]*)\]")


@pytest.fixture(scope="session")
def model():
    return Model.load()


@pytest.fixture(scope="session")
def reader():
    return Reader.load()


@pytest.fixture
def checker(model, reader):
    """As it is by default."""
    checker = Checker(model, QueryCache(None))
    checker.reader = reader
    return checker


@pytest.fixture
def check(checker):
    def findings(text, language="plaintext", **preferences):
        prose = read(text, format_for(language, None))
        checker.read_deeply(prose.passages)
        return checker.check(prose, Preferences(**preferences))

    return findings


@pytest.fixture
def expect(check):
    """Each error is written [typed>meant]. The first fixes must mend just those."""

    def mended(marked, **options):
        text = MARKED.sub(r"\1", marked)
        squiggles = [found for found in check(text, **options) if found.severity != "hint"]
        for found in reversed(squiggles):
            text = text[: found.start] + found.fixes[0].replacement + text[found.end :]
        assert text == MARKED.sub(r"\2", marked)
        return squiggles

    return mended
