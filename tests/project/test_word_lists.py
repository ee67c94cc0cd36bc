import os
import subprocess
import sys
import time

import pytest

from meant.project import Project
from project.folders import save, words


@pytest.mark.parametrize(
    "saved",
    [
        "# tools\nquillet\n\nBrüx  # a name\nO’Dwyl\n",
        "\ufeffquillet\r\nBrüx\r\nO'Dwyl",
        " quillet\t\rBrüx\u00a0\r\ufeffO'Dwyl\r",
        "quillet, Brüx O'Dwyl",
        "quillet\nBru\u0308x\nO'Dwyl",
        "quillet\r\nBrüx\r\nO’Dwyl\r\n".encode("utf-16"),
        "quillet\r\nBrüx\r\nO’Dwyl\r\n".encode("cp1252"),
    ],
)
def test_lists_as_people_save_them(tmp_path, saved):
    save(tmp_path, {".meant-words.txt": saved})
    assert words(Project.load(tmp_path)) == {"quillet", "Brüx", "O'Dwyl"}


def test_an_added_word_wins_over_a_ban(tmp_path):
    save(tmp_path, {"cspell.json": '{"flagWords": ["Utilise"]}', ".meant-words.txt": "utilise"})
    assert words(Project.load(tmp_path)) == {"utilise"}


def test_each_unusable_list_is_named_and_the_others_apply(tmp_path):
    save(
        tmp_path,
        {
            "meant.toml": 'word-lists = ["absent.txt", "pipe", "huge.txt", "good.txt"]',
            "cspell.json": '{"words": [',
            "cspell.yaml": "[" * 5_000,
            ".harper-dictionary.txt": b"\x00\x01\x81",
            "huge.txt": "word\n" * 2_000_001,
            "good.txt": "quillet",
        },
    )
    os.mkfifo(tmp_path / "pipe")
    project = Project.load(tmp_path)
    assert words(project) == {"quillet"}
    named = [problem.removeprefix(f"{tmp_path}/").split()[0] for problem in project.problems]
    assert named == [
        *("cspell.json", "cspell.yaml", ".harper-dictionary.txt"),
        *("absent.txt:", "pipe", "huge.txt"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_adding_appends_one_line_in_the_files_own_style(tmp_path, encoding, line_end):
    old = f"# café{line_end}zeta{line_end}alpha"
    save(tmp_path, {".meant-words.txt": old.encode(encoding)})
    for _ in range(2):
        Project.load(tmp_path).add_word("Brüx", "project")
    new = f"{old}{line_end}Brüx{line_end}"
    assert (tmp_path / ".meant-words.txt").read_bytes() == new.encode(encoding)


@pytest.mark.parametrize(
    ("saved", "cause"), [(b"\x00\x01\x81", "not text"), ("café".encode("cp1252"), "UTF-8")]
)
def test_a_list_that_cannot_take_the_word_is_left_alone(tmp_path, saved, cause):
    save(tmp_path, {".meant-words.txt": saved})
    with pytest.raises(ValueError, match=cause):
        Project.load(tmp_path).add_word("Erdős", "project")
    assert (tmp_path / ".meant-words.txt").read_bytes() == saved


@pytest.mark.parametrize("word", ["", "two words", "two\nlines", "#comment", "!ban", "a\x1b"])
def test_only_a_word_can_be_added(tmp_path, word):
    with pytest.raises(ValueError, match="single word"):
        Project.load(tmp_path).add_word(word, "project")


def test_a_projects_link_is_not_written_through_but_the_users_is(tmp_path, home):
    target = home / "target"
    (home / ".config/meant").mkdir(parents=True)
    for link in (".meant-words.txt", ".meant-ignored.txt", home / ".config/meant/words.txt"):
        (tmp_path / link).symlink_to(target)
    project = Project.load(tmp_path)
    for add in (project.add_word, project.add_ignored):
        with pytest.raises(ValueError, match="link"):
            add("quillet", "project")
    assert not target.exists()
    project.add_word("quillet", "user")
    assert target.read_text() == "quillet\n"


_WRITER = """
import itertools, pathlib, sys
from meant.project import Project
project = Project.load(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    project.add_word(f"{sys.argv[2]}{number}", "project")
"""


def test_two_writers_that_are_killed_mid_work_lose_nothing(tmp_path):
    path = tmp_path / ".meant-words.txt"
    path.write_text("# ours\nquillet\n")
    writers = [subprocess.Popen([sys.executable, "-c", _WRITER, tmp_path, name]) for name in "ab"]
    try:
        while not {"a100", "b100"} <= set(path.read_text().split()):
            assert [writer.poll() for writer in writers] == [None, None]
            time.sleep(0.01)
    finally:
        for writer in writers:
            writer.kill()
            writer.wait()
    lines = path.read_text().splitlines()
    assert lines[:2] == ["# ours", "quillet"]
    for name in "ab":
        added = [line for line in lines if line.startswith(name)]
        assert added == [f"{name}{number}" for number in range(len(added))]


def test_a_project_knows_when_a_list_appears_or_changes(tmp_path):
    for text in ("quillet", "quillets"):
        project = Project.load(tmp_path)
        assert not project.is_stale()
        save(tmp_path, {".meant-words.txt": text})
        assert project.is_stale()


def test_many_words_are_added_at_once(tmp_path):
    save(tmp_path, {".meant-words.txt": "beta\n"})
    assert Project.load(tmp_path).add_words(["alpha", "beta", "gamma", "alpha"], "project") == 2
    assert (tmp_path / ".meant-words.txt").read_text() == "beta\nalpha\ngamma\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_removing_undoes_adding(tmp_path, encoding, line_end):
    old = f"# café{line_end}zeta{line_end}".encode(encoding)
    save(tmp_path, {".meant-words.txt": old, ".meant-ignored.txt": old})
    (tmp_path / ".meant-words.txt").chmod(0o640)
    project = Project.load(tmp_path)
    assert project.add_word("Brüx", "project")
    assert project.add_ignored("a.md: a [b] c", "project")
    assert Project.load(tmp_path).scopes_with_word("brüx") == ["project"]
    project.remove_word("brüx", "project")
    project.remove_ignored("a.md: a [b] c", "project")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old, old]
    assert (tmp_path / ".meant-words.txt").stat().st_mode & 0o777 == 0o640


def test_removing_takes_only_that_word(tmp_path):
    save(
        tmp_path, {".meant-words.txt": "alpha, quillet beta # a quillet\n!quillets\nquillet # it\n"}
    )
    Project.load(tmp_path).remove_word("quillet", "project")
    assert (tmp_path / ".meant-words.txt").read_text() == "alpha, beta # a quillet\n!quillets\n"


def test_undoing_the_first_word_leaves_no_file(tmp_path):
    project = Project.load(tmp_path)
    project.add_word("quillet", "project")
    for _ in range(2):
        project.remove_word("quillet", "project")
    assert list(tmp_path.iterdir()) == []


def test_our_own_ban_can_name_its_replacement(tmp_path):
    save(tmp_path, {".meant-words.txt": "GitHub\n!Github -> GitHub\n"})
    project = Project.load(tmp_path)
    assert words(project) == {"GitHub", "!Github"}
    assert project.preferences.replacements == {("Github", "GitHub")}
