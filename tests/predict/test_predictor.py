import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant_lm.cache import QueryCache
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.glossary import KEY, Glossary
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.style import Writer
from meant_lm.tokens import tokenize


def request(text, earlier=(), others=(), accepted=(), forbidden=(), dialect="any"):
    cursor = Cursor.at(text, len(text))
    draft = Draft([*earlier, text.removesuffix(cursor.typed)], others=others)
    return Request(draft, cursor, Writer(frozenset(accepted), frozenset(forbidden), dialect))


@pytest.fixture
def offers(predictor):
    return lambda text, **rest: [each.word for each in predictor.predict(request(text, **rest), 5)]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("On the other ", "hand"),
        ("Use this one instead ", "of"),
        ("Use it as soon as p", "possible"),
        ("He was the president of the United ", "States"),
        ("She lives in lond", "London"),
        ("It works. Howe", "However"),
        ("THIS IS VERY IMPORT", "IMPORTANT"),
        ("That is why it doesn'", "doesn't"),
        ("That is why it doesn’", "doesn’t"),
        ("It’s odd that it doesn", "doesn’t"),
    ],
)
def test_the_first_offer(offers, text, word):
    assert offers(text)[0] == word


def test_punctuation_is_context(offers):
    assert offers("It is fast. ")[0][0].isupper()
    assert "but" in offers("It is fast, ")
    assert "but" not in offers("It is the ")


@pytest.mark.parametrize("typed", ["enviorn", "envron", "ennviro", "wnviron"])
def test_one_typo_in_the_prefix_is_forgiven(offers, typed):
    assert offers(f"It depends on the {typed}")[0] == "environment"


def test_the_typed_letters_outweigh_a_typo(offers):
    assert all(word.lower().startswith("con") for word in offers("It is a con"))


def test_the_word_as_typed_is_not_offered_again(offers):
    assert "the" not in offers("It is one of the")


def test_the_phrases_of_the_document_come_first(offers):
    earlier = ["The purple walrus sleeps.", "Nobody feeds the purple walrus."]
    assert "walrus" not in offers("We met the purple ")
    assert offers("We met the purple ", earlier=earlier)[0] == "walrus"


def test_other_open_documents_lend_their_words_and_capitals(offers):
    others = ["We deploy it with ZorbaFlux.", "Then ZorbaFlux takes over."]
    assert offers("Start zorb", others=others)[0] == "ZorbaFlux"
    assert "ZorbaFlux" not in offers("Start zorb")


def test_a_name_that_only_opened_a_sentence_keeps_its_capital(offers):
    assert offers("We then met zelt", earlier=["Zeltrovsky wrote it."])[0] == "Zeltrovsky"


def test_a_heading_does_not_make_a_name(offers):
    assert "started" in offers("It is easy to get st", earlier=["Getting Started"])


def test_listed_words_are_offered_as_listed(offers):
    assert offers("We use quu", accepted=["QuuxDB"])[0] == "QuuxDB"
    assert "hand" not in offers("On the other ", forbidden=["Hand"])


@pytest.mark.parametrize(
    "slip", ["recieve", "recieve's", "receivve", "Recieve", "Receivve", "receivethe"]
)
def test_a_misspelling_in_the_document_is_not_offered(offers, slip):
    earlier = [f"You will {slip} a letter.", f"Then you will {slip} another."]
    for typed in ("", "rec", slip[:-1]):
        assert slip.lower() not in map(str.lower, offers(f"You will {typed}", earlier=earlier))


def test_an_offensive_word_is_offered_only_from_the_writers_list(offers):
    earlier = ["What the fuck is this?"] * 3
    assert "fuck" not in offers("What the fu", earlier=earlier)
    assert "fuck" in offers("What the fu", earlier=earlier, accepted=["fuck"])


@pytest.mark.parametrize(
    ("how", "wanted", "unwanted"),
    [
        ({"dialect": "GB"}, "colour", "color"),
        ({"dialect": "US"}, "color", "colour"),
        ({"earlier": ["My neighbour has an odd sense of humour."]}, "colour", "color"),
        ({"earlier": ["My neighbor has an odd sense of humor."]}, "color", "colour"),
    ],
)
def test_the_dialect_is_the_writers(offers, how, wanted, unwanted):
    words = offers("Change the background c", **how)
    assert words[0] == wanted
    assert unwanted not in words


@pytest.mark.parametrize(
    "text",
    [
        "See https://exa|",
        "See exa|mple.com/page",
        "Open src/ma|",
        "Mail me@ho|",
        "Call snake_ca|",
        "Pass --verb|",
        "It ends.|",
        "First,|",
        "Run `git com|",
        "Let $x + al|",
        "A [link](pa|",
        "\ufffc|",
    ],
)
def test_no_word_goes_here(text):
    assert Cursor.at(text.replace("|", ""), text.index("|")) is None


@pytest.mark.parametrize(
    ("text", "typed"),
    [("A well-kn", "kn"), ('He said "hel', "hel"), ("So 'hel", "hel"), ("It costs $5 a", "a")],
)
def test_the_typed_letters(text, typed):
    assert Cursor.at(text, len(text)).typed == typed


def test_a_phrase_is_offered_only_when_it_is_sure(predictor):
    earlier = ["We report to the Harbour Safety Review Board today."] * 6
    phrase = predictor.phrase(request("We report to the Harbour Safet", earlier))
    assert phrase[:2] == ["Safety", "Review"]
    assert predictor.phrase(request("It is not strictly nece")) == ["necessary"]
    assert predictor.phrase(request("Yesterday the ")) == []


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("She joined the football tea", {}),
        ("She joined the football te", {}),
        ("For more inform", {}),
        ("It is not strictly nece", {"accepted": ["nece"]}),
        ("It is not strictly nece", {"earlier": ["Run nece first."]}),
    ],
)
def test_no_phrase_lengthens_a_whole_word(predictor, text, how):
    assert predictor.phrase(request(text, **how)) == []


def test_what_is_a_whole_word(predictor):
    typed = ["tea", "quite", "a", "I", "London", "topoisomerase", "wh", "nece", "w", "doesn'"]
    assert [each for each in typed if predictor.is_whole(request(f"So {each}"))] == typed[:6]


def test_a_capital_asks_for_a_name(offers):
    assert "Germany" in offers("They moved to G")
    assert "Germany" not in offers("They wanted to g")


def test_the_subject_of_the_text_lifts_its_words(predictor):
    def share(earlier):
        found = predictor.predict(request("Then we looked at the sy", [earlier]), 30)
        return sum(each.share for each in found if each.word == "symphony")

    music = "The composer wrote an opera and a piano concerto for the orchestra in Vienna."
    computing = "The compiler reads a file and writes an object for the linker in memory."
    assert share(music) > 3 * share(computing)


def test_the_terms_of_a_field_are_offered(offers):
    assert offers("It inhibits the topoisom")[0] == "topoisomerase"


def test_cutting_a_long_passage_changes_no_token(built_in):
    text = "It is one of the best. We met Dr. Smith there, e.g. twice. " * 60
    glossary = Glossary(built_in)
    keys = [glossary.strings[each] for each in glossary.stream([text])[:, KEY]]
    assert keys == [token.key for token in tokenize(text)]


def test_the_match_is_the_longest_ngram(predictor):
    asked = request("It is, on the other ")
    assert predictor.match(asked, "hand").ngram == (",", "on", "the", "other", "hand")
    asked = request("We met the purple ", ["See the purple walrus."])
    assert predictor.match(asked, "walrus").source == "text"


def test_the_cache_changes_no_answer_and_waits_for_a_flush(built_in, tmp_path):
    asked = request("It is one of the ")
    cache = QueryCache(tmp_path)
    expected = Predictor(built_in, QueryCache(None)).predict(asked, 5)
    assert Predictor(built_in, cache).predict(asked, 5) == expected
    assert cache.size()[0] == 0
    cache.flush()
    assert cache.size()[0] > 0
    assert Predictor(built_in, QueryCache(tmp_path)).predict(asked, 5) == expected


def test_what_was_typed_before_changes_no_answer(built_in, predictor):
    predictor.predict(request("Those Purple walruses met Walt", ["So we MET the wal"]), 5)
    asked = request("We met the wa", ["A purple walrus met us."])
    used, fresh = (
        {each.word: each.share for each in one.predict(asked, 5)}
        for one in (predictor, Predictor(built_in, QueryCache(None)))
    )
    assert used == pytest.approx(fresh, abs=1e-5)


def test_only_the_text_within_reach_is_read(offers):
    filler = ["An ordinary day at the office went by. " * 50] * 2_000
    assert offers("Ask zorb", earlier=[*filler, "It is ZorbaFlux."])[0] == "ZorbaFlux"
    assert "ZorbaFlux" not in offers("Ask zorb", earlier=["It is ZorbaFlux.", *filler])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"aIé .,'’-(\"\ufffc_1😀ßİﬁ中\ud800", "the ", "x" * 30])).map("".join)
)
def test_any_text_gives_distinct_words_in_order(predictor, text):
    if cursor := Cursor.at(text, len(text)):
        assert text.endswith(cursor.typed)
        found = predictor.predict(request(text), 5)
        assert len({each.word.lower() for each in found}) == len(found)
        assert [each.share for each in found] == sorted((e.share for e in found), reverse=True)
