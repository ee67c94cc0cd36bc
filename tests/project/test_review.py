import pytest

from meant.check.finding import Finding, Kind, Severity
from meant.project import Project, TooLargeError
from meant.prose import format_for

MARKDOWN, PYTHON, LATEX = (format_for(name, None) for name in ("markdown", "python", "latex"))


def finding(source, words, kind=Kind.SPELLING, severity=Severity.ERROR, after=0):
    start = source.index(words, after)
    return Finding(start, start + len(words), words, kind, severity, 2, (), unknown_word=words)


@pytest.mark.parametrize(
    ("settings", "format", "expected"),
    [
        ({}, MARKDOWN, ["error", "hint"]),
        ({}, PYTHON, ["information", "hint"]),
        ({"maxSeverityInCode": "warning"}, PYTHON, ["warning", "hint"]),
        ({"maxSeverity": "hint"}, MARKDOWN, ["hint", "hint"]),
        ({"unknownWords": "warning"}, MARKDOWN, ["error", "warning"]),
        ({"unknownWords": "off"}, MARKDOWN, ["error"]),
        ({"kinds": {"spelling": False}}, MARKDOWN, ["hint"]),
        ({"severities": {"spelling": "information"}}, MARKDOWN, ["information", "hint"]),
    ],
)
def test_kinds_and_severities(settings, format, expected):
    source = "# A smal quillet"
    project = Project.load(None, settings)
    found = [finding(source, "smal"), finding(source, "quillet", Kind.UNKNOWN_WORD, Severity.HINT)]
    reviewed = project.review(found, project.read(source, format), None)
    assert [finding.severity for finding in reviewed] == expected


def test_an_ignored_finding_follows_its_words_and_silences_no_other(tmp_path):
    path, source = tmp_path / "docs/a.md", "It is larger then the rest."
    project = Project.load(tmp_path)
    entry = project.ignore_entry(finding(source, "then"), project.read(source, MARKDOWN), path)
    project.add_ignored(entry, project.scope_of(path))
    assert (tmp_path / ".meant-ignored.txt").read_text() == "docs/a.md: is larger [then] the rest\n"

    source = "# Sizes\n\nNow it is *larger*\nthen the rest, and smaller then some."
    project = Project.load(tmp_path)
    found = [finding(source, "then"), finding(source, "then", after=source.index("smaller"))]
    prose = project.read(source, MARKDOWN)
    assert project.review(found, prose, path) == found[1:]
    assert project.review(found, prose, tmp_path / "b.md") == found


@pytest.mark.parametrize("comment", ["", "# Some words.\n"])
def test_a_name_in_a_program_can_be_ignored_or_put_off(tmp_path, comment):
    path, source = tmp_path / "[id].py", f"{comment}def calcualte(): pass\n{comment}"
    project = Project.load(tmp_path)
    found, prose = [finding(source, "calcualte", Kind.IDENTIFIER)], project.read(source, PYTHON)
    assert project.baseline_entries(found, prose, path) == [("", "calcualte", "")]
    project.add_ignored(project.ignore_entry(found[0], prose, path), "project")
    assert (tmp_path / ".meant-ignored.txt").read_text() == "[id].py: [calcualte]\n"
    assert Project.load(tmp_path).review(found, prose, path) == []


def test_names_in_the_bibliography_count_as_written(tmp_path):
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/refs.bib").write_text("@article{a, author = {Teh, Yee and Vra\u0301bec}}")
    project, source = Project.load(tmp_path), "Teh and Vrábec's proof of teh lemma"
    found = [finding(source, word) for word in ("Teh", "Vrábec's", "teh")]
    assert project.review(found, project.read(source, LATEX), None) == found[2:]


def test_the_authors_macros_and_environments_hold_no_prose():
    project = Project.load(None, {"latexMacros": ["\\gene"], "latexEnvironments": ["spec"]})
    prose = project.read("One \\gene{abcd} two.\n\n\\begin{spec}efgh\\end{spec}", LATEX)
    assert [passage.text for passage in prose.passages] == ["One \ufffc two."]


def test_the_size_limit_counts_bytes():
    project = Project.load(None, {"maxFileMb": 1})
    with pytest.raises(TooLargeError, match="1 MB"):
        project.read("é" * 500_001, MARKDOWN)


PROGRAM = (
    'def calcualte(): raise ValueError("The file could not be found.")\nA = "It is a new day."'
)


@pytest.mark.parametrize("setting", ["strings", "identifiers"])
def test_strings_and_identifiers_can_be_turned_off_for_some_paths(tmp_path, setting):
    project = Project.load(tmp_path, {"overrides": [{"paths": "off.py", setting: False}]})
    on, off = (project.read(PROGRAM, PYTHON, tmp_path / name) for name in ("on.py", "off.py"))
    assert on.passages
    assert on.definitions
    assert bool(off.passages) == (setting != "strings")
    assert bool(off.definitions) == (setting != "identifiers")


def test_a_file_is_a_test_by_its_path_within_the_project(tmp_path):
    root = tmp_path / "tests"
    project = Project.load(root)
    source, test = (project.read(PROGRAM, PYTHON, root / name) for name in ("a.py", "tests/a.py"))
    assert len(test.passages) < len(source.passages) == 2


def test_findings_are_reviewed_by_the_settings_for_their_path(tmp_path):
    project = Project.load(tmp_path, {"overrides": [{"paths": "old/", "maxSeverity": "hint"}]})
    found, prose = [finding("A smal", "smal")], project.read("A smal", MARKDOWN)
    reviewed = (project.review(found, prose, tmp_path / name) for name in ("a.md", "old/a.md"))
    assert [each.severity for (each,) in reviewed] == ["error", "hint"]
