import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.prose import PLACEHOLDER
from prose.reading import fix, read_as, texts


@pytest.mark.parametrize(
    ("language", "source", "word", "written"),
    [
        ("html", "a caf&eacute; b", "café", "caf&eacute;"),
        ("markdown", "a un*believ*able b", "unbelievable", "un*believ*able"),
        ("markdown", "🚀 **bold** b", "bold", "bold"),
        ("markdown", "a `code` b", PLACEHOLDER, "`code`"),
        ("latex", r"a \'{e}t\'e b", "été", r"\'{e}t\'e"),
        ("plaintext", "a ﬁne co\u00adop b", "fine coop", "ﬁne co\u00adop"),
        ("python", "# a one\r\n# two b", "one two", "one\r\n# two"),
    ],
)
def test_a_span_covers_what_was_written(language, source, word, written):
    (passage,) = read_as(language, source).passages
    index = passage.text.index(word)
    assert source[slice(*passage.span(index, index + len(word)))] == written


def test_an_empty_span_stays_with_its_word():
    (passage,) = read_as("markdown", "*one* `x` *two*").passages
    assert [passage.span(index, index)[0] for index in (0, 3, 6, 9)] == [1, 4, 11, 14]


@pytest.mark.parametrize(
    ("language", "source", "typed", "replacement", "fixed"),
    [
        ("markdown", "un*beleiv*able", "unbeleivable", "unbelievable", "un*believ*able"),
        ("html", "r&eacute;sumee", "résumee", "résume", "r&eacute;sume"),
        ("plaintext", "deﬁnate", "definate", "definite", "definite"),
        ("plaintext", "deﬁne", "def", "rel", "reline"),
        ("markdown", "a `x` is", f"a {PLACEHOLDER}", f"an {PLACEHOLDER}", "an `x` is"),
        ("markdown", "in the *the* end", "the the", "the", "in *the* end"),
        ("markdown", "in *the* the end", "the the", "the", "in *the* end"),
        ("markdown", "in the [the end](x)", "the the", "the", "in [the end](x)"),
        ("markdown", "> larger\n> then", "larger then", "larger than", "> larger\n> than"),
        ("python", "# in the\n# the end", "the the", "the", "# in the\n# end"),
        ("python", "# a some\r\n# thing b", "some thing", "something", "# a something\r\n# b"),
        ("python", "# in th\n# eend", "th eend", "the end", "# in the\n# end"),
        ("rst", "in the\nthe end", "the the", "the", "in \nthe end"),
        ("rst", "The\nthe end", "The the", "The", "The end"),
        ("latex", "in the % why\nthe end", "the the", "the", "in % why\nthe end"),
    ],
)
def test_a_fix_keeps_markup_and_line_ends(language, source, typed, replacement, fixed):
    assert fix(language, source, typed, replacement)[0] == fixed


WORDS = st.lists(st.sampled_from(["the", "then", "a", "cat", "at"]), min_size=1, max_size=3)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(WORDS, WORDS, st.lists(st.sampled_from([" ", "  ", "\n> ", "\r\n> "]), min_size=3))
def test_a_fixed_source_reads_as_the_fix(old, new, gaps):
    written = "".join(f"{gap}{word}" for gap, word in zip([" ", *gaps], old, strict=False))
    fixed, _ = fix("markdown", f"> Fix{written} now", " ".join(old), " ".join(new))
    assert texts(read_as("markdown", fixed)) == f"Fix {' '.join(new)} now"
    assert fixed.count("\n") == fixed.count("\n>") >= min(written.count("\n"), 1)


@pytest.mark.parametrize(
    ("language", "source", "before"),
    [
        ("markdown", "One tw‸o", "One tw"),
        ("markdown", "One two  ‸", "One two "),
        ("markdown", "One ‸\ntwo", "One "),
        ("markdown", "One [two](x) ‸\n\nThree", "One two "),
        ("markdown", "> One\n> ‸two", "One "),
        ("markdown", "One `x` ‸", f"One {PLACEHOLDER} "),
        ("latex", "One \\emph{tw‸}", "One tw"),
        ("python", "x  # One ‸\n", "One "),
        ("markdown", "One `tw‸o` three", None),
        ("markdown", "One [two](x‸y) three", None),
        ("markdown", "One\n\n```\ntw‸\n```", None),
        ("latex", "One $x ‸y$", None),
        ("python", "# One\nx = ‸", None),
        ("python", "x‸  # One", None),
    ],
)
def test_a_cursor_is_found_only_in_prose(language, source, before):
    place = read_as(language, source.replace("‸", "")).locate(source.index("‸"))
    assert (place and place[0].text[: place[1]]) == before
