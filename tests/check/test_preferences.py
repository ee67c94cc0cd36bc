import pytest


def words(findings):
    return [found.words for found in findings]


def test_added_words_cover_their_plurals_and_possessives(check):
    text = "The zorbquix is here. Two zorbquixes came. Zorbquix’s menu is short."
    assert len(check(text)) == 3
    assert check(text, accepted=frozenset({"Zorbquix"})) == []


@pytest.mark.parametrize(
    ("text", "word"), [("We did not recieve it.", "recieve"), ("It is larger then that.", "then")]
)
def test_added_words_always_win(check, text, word):
    assert words(check(text)) == [word]
    assert check(text, accepted=frozenset({word})) == []


def test_added_words_are_offered_as_fixes(expect):
    expect("We use [zorbqiux>Zorbquix] daily.", accepted=frozenset({"Zorbquix"}))


def test_an_added_word_does_not_hide_the_typo_beside_it(expect):
    expect("We [recieve>receive] zorbquix daily.", accepted=frozenset({"zorbquix"}))


def test_forbidden_words(check):
    (found,) = check("Simply press the key.", forbidden=frozenset({"simply"}))
    assert (found.words, found.kind, found.severity) == ("Simply", "forbidden-word", "warning")


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("US", "The [colour>color] of the [centre>center] is like Sydney Harbour."),
        ("GB", "[Color>Colour] helps us organize and organise."),
        ("AU", "We [analyzed>analysed] it."),
        ("any", "The colour and the color."),
    ],
)
def test_dialects(expect, dialect, text):
    expect(text, dialect=dialect)


def test_sensitivity_moves_the_score(check):
    text = "It is larger then that."
    low, normal, high = (check(text, sensitivity=s)[0].score for s in ("low", "normal", "high"))
    assert low < normal < high


def test_identifiers_count_as_words(check):
    comment = "# The zorbquix is set first.\n"
    assert words(check(comment, "python")) == ["zorbquix"]
    assert check(f"{comment}zorbquix = 1\n", "python") == []
