"""The snippets in the docs attach to what Meant reads. tests/editors runs them for real."""

import re
import tomllib
from pathlib import Path

from meant.prose import FORMATS, format_for

DOCS = (Path(__file__).parents[2] / "docs/editors.md").read_text("utf-8")
CODE_WITH_TEXT = {"vue", "svelte", "astro", "javascriptreact", "typescriptreact", "gettext"}
# An editor shows a notebook as cells, or as plain JSON.
WANTED = {each.name for each in FORMATS if not each.is_source_code} - {"jupyter"} | CODE_WITH_TEXT


def formats_of(language_ids):
    return {format_for(each, None).name for each in language_ids}


def test_neovim_attaches_to_every_format_of_prose():
    listed = re.search(r"filetypes = \{(.*?)\}", DOCS, re.DOTALL)[1]
    assert WANTED - formats_of(re.findall(r"'(.*?)'", listed)) == set()


def test_helix_attaches_to_all_that_it_has_a_language_for():
    rows = tomllib.loads(re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1])["language"]
    assert all("meant" in row["language-servers"] for row in rows)
    unknown_to_helix = {"mdx", "asciidoc", "sweave", "rd", "plaintext"}
    assert WANTED - formats_of(row["name"] for row in rows) <= unknown_to_helix
