"""Each kind of error is fixed, and its correct twin is left alone."""

import pytest

ERRORS = {
    "spelling": [
        "We did not [recieve>receive] the parcel.",
        "[Unfortunatly>Unfortunately] the train was late.",
        "THIS IS [IMPORTENT>IMPORTANT] TO KNOW",
        "It is not [nessisary>necessary] to restart.",
        "The meeting is on [wendesday>Wednesday] at noon.",
        "He swam [acress>across] the river.",
        "You need [acress>access] to the server.",
        "I [dont>don't] know.",
        "It’s late and I [dont>don’t] know.",
        "This is a well-[knwon>known] problem.",
        "It has a client/[servre>server] design.",
    ],
    "wrong-word": [
        "This file is larger [then>than] the other one.",
        "Read the values [form>from] the file.",
        "The library and all of [it's>its] dependencies are free.",
        "The library and all of [it’s>its] dependencies are free.",
        "I think [your>you're] going to like it.",
        "Most [IDE's>IDEs] can do this for you.",
        "There are [to>too] many files.",
        "The nurse checked [weather>whether] the patient was awake.",
        "I am not sure that [its>it's] worth the trouble.",
    ],
    "word-form": [
        "This option can be [use>used] to change the default.",
        "This has [lead>led] to many problems.",
        "There are several [reason>reasons] for this.",
        "The results [shows>show] that the method works.",
        "Both programs [reads>read] their settings from the same file.",
        "Think of a stateless [clients>client] receiving the same reply twice.",
    ],
    "missing-word": [
        "We would like [thank>to thank] everyone who helped.",
        "This is [very>a very] common mistake among beginners.",
        "The value must [set>be set] before the call.",
    ],
    "missing-hyphen": ["Use the [built in>built-in] function for that."],
    "extra-word": ["This is [the a>a] good example of the problem."],
    "doubled-word": [
        "Open [the the>the] door.",
        "[The the>The] door is open.",
        "Run it once [for each for each>for each] file.",
    ],
    "missing-space": [
        "We are [checkingthe>checking the] results.",
        "It is [partofthe>part of the] plan.",
        "We use it [alot>a lot].",
        "She was born [inLondon>in London] last year.",
    ],
    "extra-space": ["You can do this [with out>without] any help."],
    "misplaced-space": ["Put it on [thet able>the table] by the window."],
}


@pytest.mark.parametrize(("kind", "text"), [(k, t) for k, texts in ERRORS.items() for t in texts])
def test_errors_are_fixed(expect, kind, text):
    assert [found.kind for found in expect(text)] == [kind]


JUST_MISSED = pytest.mark.xfail(
    reason="under the threshold, by so little that another processor's rounding may pass it",
    strict=False,
)


@pytest.mark.parametrize("sensitivity", ["high", pytest.param("normal", marks=JUST_MISSED)])
@pytest.mark.parametrize(
    "text",
    [
        "The list of open files that the workers share [grow>grows] quickly.",
        "This is the [so called>so-called] halting problem.",
    ],
)
def test_errors_at_the_threshold(expect, text, sensitivity):
    expect(text, sensitivity=sensitivity)


@pytest.mark.xfail(reason="the right fix leads, but stays under the threshold", strict=True)
@pytest.mark.parametrize(
    "text",
    [
        "She studied [fizix>physics] and chemistry at school.",
        "He [have>has] three children.",
    ],
)
def test_errors_that_are_missed(expect, text):
    expect(text)


@pytest.mark.parametrize(
    "text",
    [
        "If it is any larger, then we need a new form.",
        "She knew that that bridge was closed.",
        "The ageostrophic flow is weak near the equator.",
        "Cells were grown in vitro and sequenced de novo.",
        "Choose [y]es or [n]ever, and (de)serialise the answer.",
        'The French menu says "Enregistrer le fichier", which is longer.',
        "Opens the file.",
        "To prevent TRE outliers from skewing the averages, we took the median.",
        'The label is "Fenster schliessen" in that version.',
        "If they had had a map, they would know that that path is shut.",
        "He said that he had had enough.",
        "The cliffhanger kept CloudBolt's customers awake.",
        "Call getValue and isEmpty on the result.",
        "She met Oluwaseun Przybylski in Ouagadougou.",
        "He is a practising lawyer who optimised the colour and the flavor.",
        "The reindexing step is idempotent.",
        "Der schnelle braune Fuchs springt über den faulen Hund und läuft davon.",
        "Il faut que nous allions à la gare avant le départ du train.",
        "Esto es una frase en español que no debería marcarse.",
        "The page's title and each word's length are stored.",
        "The results of the",
        "We wanted to ask whether it is a",
    ],
)
def test_correct_text_gets_no_squiggle(expect, text):
    assert expect(text) == []


def test_a_sentence_full_of_typos_is_not_taken_for_another_language(check):
    assert len(check("Teh quik brwn fox jumsp ovr teh lazzy dog.")) == 7


def test_a_repeated_misspelling_is_still_marked(expect):
    assert len(expect("Keep them in a [seperate>separate] folder.\n\n" * 5)) == 5


def test_an_unknown_word_with_no_good_fix_is_a_hint(check):
    (found,) = check("The zorbquix tool is fast.")
    assert (found.severity, found.kind, found.unknown_word) == ("hint", "unknown-word", "zorbquix")
    assert 0 < found.score < 1


def test_a_plain_misspelling_is_an_error_and_safe_to_fix_unseen(check):
    (found,) = check("We did not recieve the parcel.")
    assert (found.severity, found.certain) == ("error", True)
    assert found.message == '"recieve" looks misspelled. Did you mean "receive"?'


def test_a_real_word_is_never_fixed_unseen(check):
    assert [found.certain for found in check("It is larger then the other one.")] == [False]


def test_a_fix_keeps_the_markup_around_it(expect):
    expect("Read the **[instalation>installation]** guide for `x`.", language="markdown")


@pytest.mark.parametrize(
    "text",
    ["Call toUnicode on the name first.", "Configuracion del servidor", "Documentacion"],
)
def test_names_and_scraps_of_other_languages_are_never_fixed_unseen(check, text):
    assert not any(found.certain for found in check(text))


def test_a_string_is_held_only_to_its_spelling(check):
    source = 'print("Could not open file because it do not exist in the directroy.")\n'
    assert [(found.words, found.certain) for found in check(source, "python")] == [
        ("directroy", False)
    ]


def test_a_string_of_names_is_not_a_message(check):
    source = 'SIZES = "tiny small scriptsize footnotesize normalsize large huge".split()\n'
    assert check(source, "python") == []
    keywords = "begin break case class const do else end for if in let new not null or return"
    assert check(f'WORDS = "{keywords} setof then try type when while with"\n', "python") == []
