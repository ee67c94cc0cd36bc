import pytest

from meant.project import Project, expressions
from meant.prose import TooComplexError, format_for


def passages(patterns, source, language="markdown"):
    project = Project.load(None, {"ignorePatterns": patterns})
    assert project.problems == ()
    return [passage.text for passage in project.read(source, format_for(language, None)).passages]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_match_is_one_opaque_word_wherever_it_stands(line_end):
    source = "Zoë 😀 saw\nquil-12 and\nRef: vorpix\nquil-3 too.".replace("\n", line_end)
    found = passages([r"quil-\d+", r"^Ref: \w+$", "z*"], source)
    assert found == ["Zoë 😀 saw \ufffc and \ufffc \ufffc too."]


def test_patterns_hold_in_comments():
    assert passages([r"quil-\d+"], "a = 1  # See quil-12 first.", "python") == ["See \ufffc first."]


def test_a_pattern_that_would_backtrack_for_ever_just_works():
    assert passages(["(a+)+$"], f"Say {'a' * 60}h and {'a' * 60}") == [
        f"Say {'a' * 60}h and \ufffc"
    ]


def test_a_pattern_whose_every_search_reads_to_the_end_is_stopped(monkeypatch):
    monkeypatch.setattr(expressions, "_SECONDS", 0)
    with pytest.raises(TooComplexError, match="ignore-patterns takes too long"):
        passages([".*b|a"], "a " * 200_000, "text")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("(a", "missing )"),
        ("[z-a]", "invalid character class range"),
        ("(?<=a)b", "look-arounds and back-references are not supported"),
        (r"(a)\1", "look-arounds and back-references are not supported"),
        ("(a{1000}){1000}", "invalid repetition size"),
        ("*.md", "no argument for repetition operator"),
        ("\ud800", "it is not valid Unicode"),
    ],
)
def test_a_bad_pattern_is_named_and_the_others_apply(expression, cause, capfd):
    project = Project.load(None, {"ignorePatterns": [expression, "good"]})
    (problem,) = project.problems
    assert "ignorePatterns takes regular expressions" in problem
    assert problem.endswith(f"({cause}).")
    assert project.settings.ignore_patterns == ("good",)
    assert capfd.readouterr().err == ""
