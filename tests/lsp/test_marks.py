"""The rules for holding marks back and keeping them, whatever the model says."""

import re

import pytest

from meant.check.finding import Finding, Kind, Severity
from meant.lsp.documents.marks import Marks
from meant.lsp.documents.text import SourceEdit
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
    key = SourceEdit(cursor - 1, cursor - 1, cursor)
    marks = earlier.updated(found(source, *findings.split()), [], source, key, typing_at=cursor)
    assert words(source, marks) == shown


def test_marks_stand_in_an_edited_passage_until_it_is_read_again():
    source = "One two three four five six seven eight nine ten."
    marks = Marks().updated(found(source, "two", "five", "ten"), [], source, None, None)
    for added, shown in [("new", "two five new ten"), ("old", "two five new old ten")]:
        start = source.index("seven")
        source = f"{source[:start]}{added} {source[start:]}"
        edit = SourceEdit(start, start, start + 4)
        awaited = read(source, format_for("plaintext", None)).passages
        marks = marks.updated(found(source, "new", "old"), awaited, source, edit, None)
        assert words(source, marks) == shown
        assert marks.edited(None) == [(0, len(source))]
    marks = marks.updated(found(source, "ten"), [], source, None, None)
    assert (words(source, marks), marks.edited(None)) == ("ten", [])


def test_a_fix_that_only_adds_a_word_takes_its_mark_away_before_the_passage_is_read():
    before, source = "It is in box now.", "It is in the box now."
    marks = Marks().updated(found(before, "It", "box"), [], before, None, None)
    awaited = read(source, format_for("plaintext", None)).passages
    assert words(source, marks.updated([], awaited, source, SourceEdit(9, 9, 13), None)) == "It"


def test_the_text_between_two_edits_is_not_taken_for_edited():
    source = "One here.\n\nTwo there.\n\nThree more."
    first, _, last = read(source, format_for("plaintext", None)).passages
    assert Marks(awaited=[first]).edited(SourceEdit(25, 25, 27)) == [(0, 9), (25, 27)]
    assert Marks(awaited=[last]).edited(SourceEdit(2, 2, 4)) == [(2, 4), (25, 36)]
    assert Marks(awaited=[first]).edited(SourceEdit(2, 2, 4)) == [(2, 4)]
