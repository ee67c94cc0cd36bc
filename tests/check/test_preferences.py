import pytest

from meant.check.preferences import ProjectWords


def words(findings):
    return [found.words for found in findings]


def test_added_words_cover_their_plurals_and_possessives(check):
    text = "The zorbquix is here. Two zorbquixes came. Zorbquix’s menu is short."
    assert len(check(text, every_unknown_word=True)) == 3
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
        ("US", "Leave the [cheque>check] by the [kerb>curb], and [practise>practice] daily."),
        ("GB", "After discretising the [gray>grey] area, check the program."),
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


def test_a_ban_with_capitals_matches_only_as_written(expect):
    bans = {"forbidden": frozenset({"Github"}), "replacements": frozenset({("Github", "GitHub")})}
    expect("GitHub is not spelled [Github>GitHub].", **bans)


@pytest.mark.parametrize("use", ["names", "recurring"])
def test_a_projects_name_is_neither_marked_nor_hinted(check, use):
    text = "Each rendr object keeps its own settings."
    assert words(check(text)) == ["rendr"]
    assert check(text, project_words=ProjectWords(**{use: frozenset({"rendr"})})) == []


@pytest.mark.parametrize("typo", ["enviroment", "environmnet"])
def test_a_typo_that_a_project_copied_around_is_still_marked(expect, typo):
    everywhere = ProjectWords(names=frozenset({typo}), recurring=frozenset({typo}))
    expect(f"We build the [{typo}>environment] at night.", project_words=everywhere)


def test_names_and_habitual_words_get_no_hint_unless_asked_for(check):
    text = "We met Qwyzzle there. The zorbquix is here, and the zorbquix is red."
    assert check(text) == []
    assert words(check(text, every_unknown_word=True)) == ["Qwyzzle", "zorbquix", "zorbquix"]


def test_a_copied_typo_need_not_be_on_any_list(expect, model):
    assert model.lexicon.find(["configurafion"]).tolist() == [-1]
    copied = ProjectWords(recurring=frozenset({"configurafion"}))
    expect("Edit the [configurafion>configuration] file first.", project_words=copied)
