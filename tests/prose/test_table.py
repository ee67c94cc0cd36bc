import subprocess
import sys

import pytest

from meant.prose import FORMATS, format_for


@pytest.mark.parametrize(
    ("language_id", "file_name", "name"),
    [
        ("restructuredtext", None, "restructuredtext"),
        ("gitcommit", None, "git-commit"),
        ("tex", "paper.txt", "latex"),
        ("c-sharp", None, "csharp"),
        ("markdown", "page.mdx", "mdx"),
        ("plaintext", "notes.typ", "typst"),
        ("plaintext", "notes", "plaintext"),
        ("unheard-of", "notes.org", "org"),
        (None, "C:\\Docs\\README.MD", "markdown"),
        (None, ".git/COMMIT_EDITMSG", "git-commit"),
        (None, "src/CMakeLists.txt", "cmake"),
        (None, "photo.png", None),
        ("plaintext", "requirements-dev.txt", None),
        ("csv", None, None),
    ],
)
def test_finds_the_format(language_id, file_name, name):
    found = format_for(language_id, file_name)
    assert (found and found.name) == name


def test_no_two_formats_claim_one_name():
    for keys in (
        [key for row in FORMATS for key in (row.name, *row.language_ids.split())],
        [key for row in FORMATS for key in row.files.split()],
    ):
        assert len(keys) == len(set(keys))


def test_reading_one_format_imports_no_other():
    script = (
        "import sys; from meant.prose import format_for, read;"
        "read('Text', format_for('rst', None)); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    readers = [name for name in modules if name.startswith(("meant.prose.formats.", "pyg", "pyro"))]
    assert readers == ["meant.prose.formats.rst"]
