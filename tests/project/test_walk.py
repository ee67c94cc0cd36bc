import os

import pytest

from meant.project import git
from meant.project.walk import walk
from project.folders import run_git, save

FILES = ["a.md", "a.py", "build/b.md", "docs/build", "docs/c.md", "docs/d.py", "docs/é x/e.md"]


def names(folder, **options):
    return [file.name for file in walk(folder, **options)]


@pytest.fixture
def repository(tmp_path):
    save(tmp_path, dict.fromkeys(FILES, "text"))
    run_git(tmp_path, "init")
    return tmp_path


@pytest.mark.parametrize(
    "rules",
    [
        "*\n!*/\n!*.md",
        "*\n!*.md",
        "*",
        "build/\n!b.md",
        "/build\n*.py  \n# a.md\n",
        "docs/*\n!docs/c.md\r\n",
        "docs/**\n!docs/*/\n!e.md",
        "**/é x\n[a-c].md\n!/a.md",
        "/*\n!/docs\nd.*\n!\n[",
    ],
)
def test_the_same_files_as_git_with_it_and_without(repository, rules, monkeypatch):
    save(repository, {".gitignore": rules})
    listed = run_git(repository, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    expected = [name for name in FILES if name in listed]
    assert names(repository) == expected
    monkeypatch.setenv("PATH", "")
    assert names(repository) == expected


def test_tracked_files_count_and_the_users_ignore_file_holds(repository, home):
    run_git(repository, "add", "docs/c.md", "a.md")
    (repository / "a.md").unlink()
    save(repository, {".gitignore": "*.md"})
    save(home, {".config/git/ignore": "*.py"})
    assert names(repository) == ["docs/build", "docs/c.md"]
    assert names(repository / "docs") == ["build", "c.md"]


@pytest.mark.parametrize("has_git", [True, False])
def test_an_ignored_folder_is_walked_if_it_is_named(repository, monkeypatch, has_git):
    save(repository, {".gitignore": "docs/\nb.md"})
    if not has_git:
        monkeypatch.setenv("PATH", "")
    assert names(repository / "docs/é x") == ["e.md"]
    assert names(repository / "build") == []


@pytest.mark.parametrize("is_within_another", [True, False])
def test_an_inner_repository_has_its_own_rules(tmp_path, is_within_another):
    save(tmp_path, {"in/a.md": "", "in/b.md": "", "in/.gitignore": "*.md", "c.md": ""})
    run_git(tmp_path / "in", "init")
    run_git(tmp_path / "in", "add", "-f", "a.md")
    if is_within_another:
        run_git(tmp_path, "init")
    assert names(tmp_path) == ["c.md", "in/a.md"]


def test_hidden_generated_and_linked_files_are_left_out(repository, home):
    others = [".a.md", ".venv/a.md", "node_modules/a.md", "a.min.js", ".github/a.md"]
    save(repository, dict.fromkeys(others, ""))
    save(home, {"private.md": ""})
    (repository / "folder").symlink_to(home)
    (repository / "file.md").symlink_to(home / "private.md")
    os.mkfifo(repository / "pipe.md")
    found = names(repository, skips_folder=lambda path: path.name == "docs")
    assert found == [".github/a.md", "a.md", "a.py", "build/b.md"]


@pytest.mark.parametrize(
    "key",
    ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean", "filter.x.process"],
)
def test_a_repositorys_configuration_runs_nothing(repository, home, key):
    run_git(repository, "add", ".")
    run_git(repository, "commit", "-m", "Start")
    save(repository, {".gitattributes": "* diff=x filter=x", "a.md": "changed"})
    proof = home / "ran"
    run_git(repository, "config", key, f"touch {proof}; false")
    run_git(repository, "config", "filter.x.required", "true")
    assert names(repository) == FILES
    assert b"+changed" in git.run(repository, "diff", "HEAD")
    assert not proof.exists()


def test_a_hooks_environment_does_not_mislead_git(repository, monkeypatch):
    monkeypatch.setenv("GIT_DIR", ".git")
    assert git.run(repository / "docs", "rev-parse", "--show-prefix") == b"docs/\n"


def test_gits_failure_comes_with_its_message(repository, monkeypatch):
    with pytest.raises(git.GitError, match="nowhere") as failure:
        git.run(repository, "merge-base", "nowhere", "HEAD")
    assert failure.value.status == 128
    monkeypatch.setenv("PATH", ".")
    with pytest.raises(git.GitError, match="not installed"):
        git.run(repository, "ls-files")
