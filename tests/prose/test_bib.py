import pytest

from meant.prose import bib_names


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (r"@book{k, author = {Erd{\H o}s, P. and {van Zq}, Jo}, title={No}}", "Erdős van Zq Jo"),
        (r'@book{k, EDITOR="M{\"u}ller and others", note="No"}', "Müller"),
        ("@book{k, author = {O'Zq-Smith,\r\n  Zoë}}", "O'Zq Smith Zoë"),
        ("@book{k, author = {Unclosed\n@book{no, author = {Next}}", "Unclosed Next"),
        ("@book{k, author = macro, title = {No}}", ""),
    ],
)
def test_finds_the_names(source, names):
    assert bib_names(source) == set(names.split())
