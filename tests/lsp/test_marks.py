"""The rules for holding marks back and keeping them, whatever the model says."""

import re

import pytest

from meant.check.finding import Finding, Kind, Severity
from meant.lsp.marks import Marks
from meant.lsp.text import Edit
from meant.prose import format_for, read


def found(source, *words):
    """A word in capitals stands for one that the lexicon lacks."""
    unknown = {word: word for word in words if word.isupper()}
    return [
        Finding(*at.span(), at[0], Kind.WRONG_WORD, Severity.WARNING, 1, (), unknown.get(at[0]))
        for at in re.finditer(r"\w+", source)
        if at[0] in words
    ]


def words(source, marks):
    return " ".join(source[mark.start : mark.end] for mark in marks.shown)


@pytest.mark.parametrize(
    ("text", "before", "findings", "shown"),
    [
        ("One two. Three FOUR|", "", "two Three FOUR", "two"),
        ("One two. Three FOUR |", "", "two Three FOUR", "two FOUR"),
        ("One two. Three FOUR.|", "", "two Three FOUR", "two Three FOUR"),
        ("One two\n\nThree four |", "", "two four", "two"),
        ("One two three f|", "two", "three", "two"),
        ("One t|hree FOUR five six seven.", "", "One three FOUR five seven", "FOUR seven"),
        ("One two |three four.", "", "two three", "two three"),
        ("One twos| three four.", "One", "", ""),
    ],
)
def test_what_is_shown_after_a_key(text, before, findings, shown):
    cursor, source = text.index("|"), text.replace("|", "")
    earlier = Marks(shown=found(source[: cursor - 1] + source[cursor:], *before.split()))
    key = Edit(cursor - 1, cursor - 1, cursor)
    marks = earlier.updated(found(source, *findings.split()), [], source, key, typing_at=cursor)
    assert words(source, marks) == shown


def test_deep_results_stand_away_from_the_edit_until_the_passage_is_read_again():
    source = "One two three four five six seven eight nine ten."
    marks = Marks().updated(found(source, "two", "ten"), [], source, None, None)
    for added, shown in [("new", "two new ten"), ("old", "two new old ten")]:
        start = source.index("six")
        source = f"{source[:start]}{added} {source[start:]}"
        unread = read(source, format_for("plaintext", None)).passages
        built_in = found(source, "One", "new", "old", "nine")
        marks = marks.updated(built_in, unread, source, Edit(start, start, start + 4), None)
        assert words(source, marks) == shown
    assert words(source, marks.updated(found(source, "ten"), [], source, None, None)) == "ten"


def test_a_passage_that_was_never_read_deeply_shows_the_built_in_results():
    source = "One two three."
    unread = read(source, format_for("plaintext", None)).passages
    marks = Marks().updated(found(source, "two"), unread, source, None, None)
    assert words(source, marks.updated(found(source, "One"), unread, source, None, None)) == "One"
