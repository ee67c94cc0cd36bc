import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant_lm.tokens import CODE, NUMBER, START, tokenize


def keys(text):
    return [token.key for token in tokenize(text)[1:]]


@pytest.mark.parametrize(
    "text",
    [
        *("https://example.org/a-b?c=d", "www.example.org", "someone@example.org", "@somebody"),
        *("src/main.py", "~/notes/to-do.txt", "C:\\Users\\someone", "./configure", "docs/"),
        *("my-notes.txt", "snake_case", "call()", "std::vector", "--dry-run", "$HOME", "C++"),
        *("4fe1bca", "v1.2.3", "20kg", "Добро", "欢迎", "\ufffc", "\ufffc's", "x" * 41),
    ],
)
def test_what_is_not_language_is_one_placeholder(text):
    assert keys(f"See {text} here") == ["see", CODE, "here"]


@pytest.mark.parametrize("text", ["3", "3,000", "1.5", "21st", "1990s", "10:30"])
def test_numbers(text):
    assert keys(f"at {text},") == ["at", NUMBER, ","]


def test_typography_is_folded():
    assert keys("“It’s” a ﬁne cafe\u0301 -- low-cost") == [
        *('"', "it's", '"', "a", "fine", "café", "—", "low", "-", "cost")
    ]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It works. So does this!  Really?", 3),
        ('He said "stop." Then he left.', 2),
        ("Ask Dr. Who, e.g. Tom or J. Smith.", 1),
        ("Use pears, plums etc. in the pie.", 1),
    ],
)
def test_sentence_starts(text, sentences):
    assert 1 + keys(text).count(START) == sentences


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aB .-/'’:_1\ufffc"))
def test_tokens_cover_all_but_white_space_in_order(text):
    assert "".join(text[t.start : t.end] for t in tokenize(text)) == "".join(text.split())
