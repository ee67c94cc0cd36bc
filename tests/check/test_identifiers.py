import pytest

from meant.check.finding import Kind
from meant.check.identifiers import misspelled_names
from meant.check.preferences import Preferences, ProjectWords
from meant.prose import format_for, read
from meant_lm.model import Model

MODEL = Model.load()


def found(source, **preferences):
    prose = read(source, format_for("python", None))
    return misspelled_names(MODEL, prose, Preferences(**preferences))


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("recieveMessage", "receiveMessage"),
        ("MAX_LENGHT", "MAX_LENGTH"),
        ("HTTPRequst2", "HTTPRequest2"),
        ("_seperate_paramters", "_separate_parameters"),
        ("treshold", "threshold"),
        ("splitted_line", "split_line"),
        ("temperqture", "temperature"),  # In no list of misspellings.
    ],
)
def test_a_misspelled_name_is_marked_once_where_it_is_defined(name, fix):
    (finding,) = found(f"print({name})\n{name} = 1\n{name} = 2\n")
    assert (finding.start, finding.words) == (len(name) + 8, name)
    assert (finding.kind, finding.fixes[0].replacement) == (Kind.IDENTIFIER, fix)
    assert not finding.certain


@pytest.mark.parametrize(
    "name",
    [
        "nvalues",
        "addopt",
        "parms",
        "configurables",
        "offsety",
        "numer",
        "propfile",
        "getters",
        "unstale",
        "doesnt_fit",
        "colour",
    ],
)
def test_names_that_are_coined_on_purpose_are_left(name):
    assert not found(f"{name} = 1")


def test_a_name_from_elsewhere_is_left():
    assert not found("from library import recieve\nrecieve(lenght=1).seperate()")


def test_accepted_words_and_directives_count():
    assert not found("max_lenghts = max_lenght = 1", accepted=frozenset({"Lenght"}))
    assert not found("maxLenght = 1", accepted=frozenset({"maxLenght"}))
    assert not found("max_lenght = 1  # meant: words lenght")
    assert not found("max_lenght = 1  # meant: ignore-line")


def test_a_spelling_that_a_project_prefers_is_left_but_a_plain_typo_is_not():
    source, words = "is_cachable = recieved = 1", frozenset({"cachable", "recieved"})
    assert len(found(source)) == 2
    assert [one.words for one in found(source, project_words=ProjectWords(recurring=words))] == [
        "recieved"
    ]
