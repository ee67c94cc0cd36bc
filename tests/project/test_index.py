import base64
import random

import pytest

from meant.check.preferences import ProjectWords
from meant.project import Project, index
from meant.project.index import choosing, store
from meant.project.index.words import Sieve
from project.folders import run_git, save

THRICE = dict.fromkeys(["a.md", "b.md", "docs/c.md"], "Install vorpix with care.")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def files_read(monkeypatch):
    names, read = [], Sieve.read
    monkeypatch.setattr(Sieve, "read", lambda *it: names.append(it[1].name) or read(*it))
    return names


def words_of(root, files=None, **settings):
    save(root, files or {})
    return Project.load(root, settings).with_words().preferences.project_words


def test_a_word_recurs_in_three_files_however_they_are_saved(root):
    files = {
        "a.md": "Vorpix’s quillet, quillet and quillet are Brüxen.".encode("cp1252"),
        "b.rst": "A quillet is in VORPIX. Bru\u0308xen".encode("utf-16"),
        "c.py": "\ufeff# Run vorpix with Brüxen.\r\n",
    }
    assert words_of(root, files) == ProjectWords(recurring={"vorpix", "brüxen"})


@pytest.mark.parametrize(
    "files",
    [
        {"vorpix/logo.png": "", "a.md": ""},
        {"package.json": '{"dependencies": {"vorpix": "1"}}'},
        {"requirements-test.txt": "vorpix>=2"},
        {"AUTHORS": "Ann Vorpix"},
        {"a.py": "import vorpix\n"},
        {"a.py": "vorpix = 3\n"},
        {"a.js": "const size = readVorpixFile;"},
        {"a.rb": "Vorpix::Reader"},
        {"a.c": "int size = read_vorpix;"},
        {"a.md": "Call `vorpix` first."},
        {"a.md": "```\nvorpix(3)\n```"},
    ],
    ids=str,
)
def test_where_names_come_from(root, files):
    assert words_of(root, files).names == {"vorpix"}


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": '# Use vorpix (or vorpix/this), one vorpix(s).Then\n"""\nuse vorpix to go\n"""'},
        {"a.md": "An _vorpix_, a *vorpix*, theVorpix and [it](#vorpix-steps). End.Vorpix"},
        {"a.rst": "See `vorpix`_."},
        {"a.md": base64.encodebytes(random.Random(1).randbytes(57 * 200))},
    ],
    ids=["comment", "markdown", "link", "data"],
)
def test_a_slip_in_a_sentence_is_no_name(root, files):
    assert words_of(root, files) == ProjectWords()


def test_a_bibliography_gives_its_authors_and_its_terms(root):
    files = {"paper.bib": "@book{a, author = {Vorpix, Ann}, title = {On quillets}}"}
    assert words_of(root, files).names >= {"vorpix", "quillets"}


def test_ignored_and_excluded_files_have_no_say_but_a_manifest_has(root):
    files = THRICE | {"package.json": '{"name": "quillet"}'}
    assert words_of(root, files, exclude=["docs/", "*.json"]) == ProjectWords({"quillet"})
    assert words_of(root, {".gitignore": "a.md"}).recurring == set()


def test_a_loose_file_in_the_home_folder_has_no_project(home):
    assert words_of(home, THRICE) == ProjectWords()


def test_only_changed_files_are_read_again_and_the_result_is_as_if_all_were(root, files_read):
    assert words_of(root, THRICE).recurring == {"vorpix"}
    files_read.clear()
    assert words_of(root).recurring == {"vorpix"}
    assert words_of(root, {"a.md": "Install `quillet`."}) == ProjectWords({"quillet"})
    assert words_of(root, {"d.md": "vorpix"}) == ProjectWords({"quillet"}, {"vorpix"})
    (root / "a.md").unlink()
    assert words_of(root) == ProjectWords(recurring={"vorpix"})
    assert files_read == ["a.md", "d.md"]


def test_the_cache_is_private_and_disposable(root):
    expected = words_of(root, THRICE)
    (path,) = store.folder().iterdir()
    assert [each.stat().st_mode & 0o077 for each in (path, path.parent)] == [0, 0]
    path.write_bytes(path.read_bytes()[:-9])
    assert words_of(root) == expected
    store.clear()
    store.folder().rmdir()
    store.folder().touch()
    assert words_of(root) == expected


def test_without_the_cache_nothing_is_written(root, home):
    assert words_of(root, THRICE, cache=False).recurring == {"vorpix"}
    assert list(home.iterdir()) == []


def test_only_the_latest_projects_stay_cached(root, monkeypatch):
    monkeypatch.setattr(store, "MOST_PROJECTS", 2)
    for name in "abc":
        words_of(root / name, THRICE)
    assert len(list(store.folder().iterdir())) == 2


@pytest.mark.parametrize(
    ("module", "bound", "value"),
    [
        (choosing, "MOST_FILES", 2),
        (choosing, "MOST_PATHS", 2),
        (choosing, "MOST_BYTES", 60),
        (index, "MOST_WORDS", 1),
    ],
)
def test_past_a_bound_the_nearest_files_count(root, monkeypatch, files_read, module, bound, value):
    save(root, dict.fromkeys(["a/deep.md", "b.md", "c.md"], "Install vorpix or quillet."))
    run_git(root, "init")
    run_git(root, "add", ".")
    monkeypatch.setattr(module, bound, value)
    assert words_of(root) == ProjectWords()
    assert files_read == ["b.md", "c.md"]


def test_a_project_with_the_same_words_is_equal(root):
    save(root, THRICE | {"meant.toml": "[[overrides]]\npaths = 'a.md'\ndialect = 'GB'"})
    project = Project.load(root).with_words()
    assert project == project.with_words() == Project.load(root).with_words() != Project.load(root)
    assert project.at(root / "a.md").preferences.project_words.recurring == {"vorpix"}
