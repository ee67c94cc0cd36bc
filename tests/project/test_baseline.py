import re

import pytest

from meant.check.finding import Finding, Kind, Severity
from meant.project import Project, baseline
from meant.project.baseline import BaselineError, Entry
from meant.prose import format_for
from project.folders import run_git, save

OLD = "Open the box. We build the enviroment at night. It is larger then the rest.\n"


def check(root, name, source):
    """Stands for the checker: it marks each `enviroment` and `then`."""
    project = Project.load(root)
    findings = [
        Finding(*match.span(), match[0], Kind.SPELLING, Severity.ERROR, 2, ())
        for match in re.finditer("enviroment|then", source)
    ]
    return project, (findings, project.read(source, format_for(None, name)), root / name)


def record(root, sources):
    save(root, sources)
    checks = {root / name: check(root, name, source) for name, source in sources.items()}
    entries = {path: project.baseline_entries(*found) for path, (project, found) in checks.items()}
    return baseline.write(root, entries)


def new_findings(root, source, name="a.md"):
    """With each in capitals."""
    project, found = check(root, name, source)
    new, old = project.split_by_baseline(*found)
    assert sorted(new + old, key=lambda finding: finding.start) == found[0]
    for finding in new:
        source = source[: finding.start] + finding.words.upper() + source[finding.end :]
    return source


def lines(root):
    return (root / ".meant-baseline.txt").read_text().splitlines()[1:]


def test_the_file_is_sorted_text(tmp_path):
    assert record(tmp_path, {"b/c.md": "# The enviroment", "a.md": OLD}) == 3
    assert lines(tmp_path) == [
        "a.md: build the [enviroment] at night",
        "a.md: is larger [then] the rest",
        "b/c.md: The [enviroment]",
    ]


@pytest.mark.parametrize(
    "marked",
    [
        OLD,
        "# New\n\nIt is larger then the rest.\n\nWe build the enviroment at night.",
        "> We build\r\n> the *enviroment*\r\n> at night.\r\n",
        "We test our enviroment at night. It is larger then all others.",
        f"{OLD}\nWe build the ENVIROMENT at night.",
        f"Your ENVIROMENT is clean.\n\n{OLD}",
        "We build the environment at night. Clean the ENVIROMENT at once.",
    ],
)
def test_old_findings_may_move_and_new_ones_are_reported(tmp_path, marked):
    record(tmp_path, {"a.md": OLD})
    assert new_findings(tmp_path, marked.replace("ENVIROMENT", "enviroment")) == marked


def test_a_sentence_may_move_away_from_its_neighbours(tmp_path):
    record(tmp_path, {"a.md": "Open the box. An enviroment. Shut the lid."})
    assert new_findings(tmp_path, "An enviroment. Open it.") == "An enviroment. Open it."


def test_a_comment_may_be_wrapped_anew(tmp_path):
    record(tmp_path, {"a.py": "# We build the enviroment at night.\n"})
    source = f"if a:\n{' ' * 90}# We build the\n{' ' * 90}# enviroment\n{' ' * 90}# at night.\n"
    assert new_findings(tmp_path, source, "a.py") == source


def test_an_entry_holds_for_its_own_file(tmp_path):
    record(tmp_path, {"a.md": "An enviroment."})
    assert new_findings(tmp_path, "An enviroment.", "b.md") == "An ENVIROMENT."


def test_writing_again_drops_what_is_gone_and_keeps_what_was_not_checked(tmp_path):
    record(tmp_path, dict.fromkeys(["mended.md", "deleted.md", "unchecked.md"], "An enviroment."))
    (tmp_path / "deleted.md").unlink()
    assert record(tmp_path, {"mended.md": "An environment."}) == 1
    assert lines(tmp_path) == ["unchecked.md: An [enviroment]"]


@pytest.mark.parametrize(
    "name", ["a b.md", "a: [b].md", "#a.md", '"a".md', "a\nb.md", "é\udce9.md"]
)
@pytest.mark.parametrize("words", ["a ,b", "a]: [b", "#", ""])
def test_any_name_and_words_are_read_back(tmp_path, name, words):
    entries = [Entry("", words, "c d")] * 2
    baseline.write(tmp_path, {tmp_path / name: entries})
    assert Project.load(tmp_path).baseline.entries == {name: entries}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_as_people_save_it(tmp_path, encoding):
    saved = "\r\n a.md:  Zoë’s [enviroment]\t\r\n".encode(encoding)
    save(tmp_path, {".meant-baseline.txt": saved})
    for source in ("Zoë's enviroment.", "Zoe\u0308’s enviroment."):
        assert new_findings(tmp_path, source) == source


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b"<<<<<<< HEAD\n", "line 2 is a merge conflict"),
        (b"a.md: is larger [th", "line 2 is not like"),
        (b'"\\q": [a]', "line 2 is not like"),
        (b"\0\0\0", "not text"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(tmp_path, damage, cause):
    saved = b"a.md: An [enviroment]\n" + damage
    save(tmp_path, {".meant-baseline.txt": saved})
    project = Project.load(tmp_path)
    assert project.problems == (project.baseline.fault,)
    with pytest.raises(BaselineError, match=rf"meant-baseline\.txt.*{cause}"):
        baseline.write(tmp_path, {})
    assert (tmp_path / ".meant-baseline.txt").read_bytes() == saved


def test_a_link_is_not_written_through(tmp_path, home):
    (tmp_path / ".meant-baseline.txt").symlink_to(home / "target")
    with pytest.raises(BaselineError, match="link"):
        baseline.write(tmp_path, {})
    assert not (home / "target").exists()


def test_two_branches_that_mend_different_files_merge(tmp_path):
    def commit(sources):
        record(tmp_path, sources)
        run_git(tmp_path, "add", ".")
        run_git(tmp_path, "commit", "-m", "Work")

    run_git(tmp_path, "init", "-b", "main")
    commit(dict.fromkeys(["a.md", "b.md", "c.md"], OLD))
    run_git(tmp_path, "branch", "other")
    commit({"a.md": "Mended."})
    run_git(tmp_path, "switch", "other")
    commit({"c.md": "Mended."})
    run_git(tmp_path, "merge", "main")
    assert {line.partition(":")[0] for line in lines(tmp_path)} == {"b.md"}
