"""`--diff` and `--fix`."""

import json
import os
import signal
import stat
import subprocess
import sys

import pytest

from meant.cli.fixing.overwrite import NotWrittenError, overwrite

TYPO = "We did not recieve the letter."
OTHER = "We will definately send the letter."
CLEAN = "We did not receive the letter."


def test_diff_shows_the_fix_and_writes_nothing(meant, write, tmp_path):
    write({"a.md": f"# Post\n\n{TYPO}\n"})
    run = meant("check", "--diff")
    assert run.out == f"--- a/a.md\n+++ b/a.md\n@@ -1,3 +1,3 @@\n # Post\n \n-{TYPO}\n+{CLEAN}\n"
    assert run.status == 1
    assert TYPO in (tmp_path / "a.md").read_text()


def test_git_applies_the_diff_and_gives_what_fix_gives(meant, write, git, tmp_path):
    text = f"“Café” time.\n\n{TYPO}"
    files = {
        "docs/a b.md": f"\ufeff{TYPO}\r\n\r\nThe end.\r\n".encode(),
        'docs/é\t"b".md': text.encode(),
        "docs/windows.txt": text.encode("cp1252"),
        "target.md": text.encode(),
    }
    write(files)
    (tmp_path / "docs/link.md").symlink_to("../target.md")
    fixed = {name: data.replace(b"recieve", b"receive") for name, data in files.items()}

    def apply(folder, *paths, at):
        write(files)
        git("apply", stdin=meant("check", "--diff", *paths, cwd=folder).raw, cwd=at)
        return {name: (tmp_path / name).read_bytes() for name in files}

    docs = tmp_path / "docs"
    assert apply(tmp_path, docs, "./docs/../target.md", at=tmp_path) == fixed
    assert apply(docs, ".", "link.md", at=tmp_path) == fixed
    assert apply(docs, at=docs) == fixed | {"target.md": files["target.md"]}


def test_diff_says_where_no_patch_can_do_it(meant, write):
    write({"a.txt": TYPO.encode("utf-16")})
    run = meant("check", "--diff")
    assert (run.status, run.out) == (1, "")
    assert "a.txt: left out, as no text patch can be UTF-16. Use --fix." in run.err


def test_fix_keeps_encoding_mark_and_line_ends(meant, write, tmp_path):
    text = f"“Café” time.\r\n\r\n{TYPO}\r\rThe end.\n"
    forms = {
        "plain.txt": lambda text: text.encode(),
        "marked.txt": lambda text: text.encode("utf-8-sig"),
        "windows.txt": lambda text: text.encode("cp1252"),
        "little.txt": lambda text: f"\ufeff{text}".encode("utf-16-le"),
        "big.txt": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    }
    write({name: save(text) for name, save in forms.items()})
    run = meant("check", "--fix")
    assert (run.status, run.out) == (0, "")
    assert "5 fixes written" in run.err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        name: save(text.replace(TYPO, CLEAN)) for name, save in forms.items()
    }


def test_a_notebook_is_fixed_in_its_prose_only(meant, write, tmp_path):
    def notebook(text):
        cells = [
            {"cell_type": "markdown", "metadata": {}, "source": ['"Café"\n', "\n", text]},
            {"cell_type": "code", "metadata": {}, "source": [f"x = {OTHER!r}"], "outputs": []},
        ]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)

    write({"a.ipynb": notebook(TYPO)})
    assert "1 fix written" in meant("check", "--fix").err
    assert (tmp_path / "a.ipynb").read_text() == notebook(CLEAN)


def test_strings_and_names_are_never_fixed(meant, write, tmp_path):
    code = f"def seperate_letters():\n    raise ValueError({OTHER!r})\n"
    write({"a.py": f"# {TYPO}\n{code}"})
    assert meant("check", "--fix").status == 1
    assert (tmp_path / "a.py").read_text() == f"# {CLEAN}\n{code}"


def test_what_is_left_is_reported_where_it_now_is(meant, write, tmp_path):
    write(
        {
            "meant.toml": 'unknown-words = "warning"',
            "a.md": "An error occured while the zxqvrth team was reading the file.",
        }
    )
    run = meant("check", "--fix", "--format", "json", "a.md")
    fixed = (tmp_path / "a.md").read_text()
    assert fixed == "An error occurred while the zxqvrth team was reading the file."
    assert [fixed[finding["start"] : finding["end"]] for finding in run.findings] == ["zxqvrth"]
    assert run.status == 1


@pytest.mark.parametrize(
    ("piped", "expected"), [(TYPO, CLEAN), (CLEAN, CLEAN), ("not\0text", "not\0text")]
)
def test_fix_on_standard_input_is_a_filter_that_loses_nothing(meant, piped, expected):
    assert meant("check", "--fix", "-", stdin=piped.encode()).out == expected


def test_a_link_found_in_a_folder_is_not_followed(meant, write, tmp_path):
    write({"outside.md": TYPO, "project/a.md": CLEAN})
    (tmp_path / "project/link.md").symlink_to("../outside.md")
    assert meant("check", "--fix", "project").status == 0
    assert (tmp_path / "outside.md").read_text() == TYPO


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.md"
    path.write_bytes(b"the old text")
    return path


def test_writing_keeps_permissions_and_symbolic_links(file):
    file.chmod(0o751)
    link = file.with_name("link.md")
    link.symlink_to(file.name)
    overwrite(link, b"the old text", b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o751)


def test_writing_keeps_hard_links(file):
    twin = file.with_name("twin.md")
    twin.hardlink_to(file)
    overwrite(file, b"the old text", b"new")
    assert twin.read_bytes() == file.read_bytes() == b"new"
    assert set(file.parent.iterdir()) == {file, twin}


def test_a_file_that_changed_meanwhile_is_left_alone(file):
    with pytest.raises(NotWrittenError, match="changed"):
        overwrite(file, b"what was checked", b"new")
    assert file.read_bytes() == b"the old text"
    assert list(file.parent.iterdir()) == [file]


def test_a_full_disk_leaves_the_file_alone(file, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        overwrite(file, b"the old text", b"new")
    assert file.read_bytes() == b"the old text"
    assert list(file.parent.iterdir()) == [file]


def test_being_killed_while_writing_loses_nothing(file):
    """The limit on file size makes the kernel kill the writer in the middle of its write."""
    writer = """
import resource, signal, sys
from pathlib import Path
from meant.cli.fixing.overwrite import overwrite
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4, 4))
overwrite(Path(sys.argv[1]), b"the old text", b"THE NEW TEXT")
"""
    assert subprocess.run([sys.executable, "-c", writer, file]).returncode == -signal.SIGXFSZ
    assert file.read_bytes() == b"the old text"
