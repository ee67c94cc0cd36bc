import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.prose import Role, UnreadableError
from prose.reading import check, fix, fixed, notebook, read_as, texts

CASES = {
    "Markdown": ([("markdown", "# On teh\n\nOne `zq`\nteh")], "On teh ¶ One □ teh"),
    "escapes": ([("markdown", 'A "café" 🚀\tis a\\_b teh')], 'A "café" 🚀 is a_b teh'),
    "cells": ([("markdown", "One teh"), ("markdown", ""), ("markdown", "two")], "One teh ¶ two"),
    "an unclosed fence": ([("markdown", "```\nzq"), ("markdown", "teh")], "teh"),
    "comments": ([("code", "%zq zq\n# Read teh\n# data\nzq = zq")], "Read teh data"),
    "another language": ([("code", "%%zq\n# zq zq"), ("raw", "zq"), ("markdown", "teh")], "teh"),
    "Windows line ends": ([("markdown", "One\r\nteh\r\n\r\nTwo")], "One teh ¶ Two"),
}


@pytest.mark.parametrize("saving", [{}, {"indent": None, "ensure_ascii": False}])
@pytest.mark.parametrize("construct", CASES)
def test_reads_the_prose_beside(construct, saving):
    cells, expected = CASES[construct]
    check("jupyter", notebook(*cells, **saving), expected)


def test_only_the_cells_own_sources_are_read():
    decoy = {"cell_type": "markdown", "source": "zq"}
    cells = [
        {"metadata": decoy, "source": "// In teh code", "cell_type": "code", "outputs": [decoy]},
        {"cell_type": "markdown", "source": ["A split w", "ord, teh"]},
    ]
    source = json.dumps({"metadata": {"kernelspec": {"language": "Rust"}}, "cells": cells})
    check("jupyter", source, "In teh code ¶ A split word, teh")


def test_roles_and_directives_hold_in_cells():
    cell = "# Top\n\nSome text.\n\n<!-- meant: words zorbix -->\n"
    prose = read_as("jupyter", notebook(("markdown", cell), ("code", "# A remark\n")))
    assert [passage.role for passage in prose.passages] == [
        Role.HEADING,
        Role.PARAGRAPH,
        Role.COMMENT,
    ]
    assert prose.words == {"zorbix"}


def test_a_fix_is_escaped_for_the_cell_and_for_the_json():
    source, _ = fix("jupyter", notebook(("markdown", "Use teh key")), "teh", '"*"')
    assert source == notebook(("markdown", 'Use "\\*" key'))


@pytest.mark.parametrize("source", ['{"cells": [\n{"source": "a', "text", '{"cells": 1}', "[1]"])
def test_broken_json_is_refused(source):
    with pytest.raises(UnreadableError, match="JSON is broken"):
        read_as("jupyter", source)


GAPS = st.lists(st.sampled_from([" ", "\n", "  \n", ' "', " é ", " 🚀 "]), min_size=3, max_size=3)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    GAPS, st.sampled_from(["one", "o'ne", "one two three", "onetwo", 'one "two"']), st.booleans()
)
def test_a_fix_changes_nothing_else_in_the_json(gaps, words, is_compact):
    cell = "Take{}one{}two{}end".format(*gaps)
    source = notebook(("markdown", cell), ("raw", cell), indent=None if is_compact else 1)
    prose = read_as("jupyter", source)
    (passage,) = prose.passages
    start, end = re.search("one.*two", passage.text).span()
    after, _ = fixed(prose, passage, start, end, words)
    assert texts(read_as("jupyter", after)) == passage.text[:start] + words + passage.text[end:]
    before, after = json.loads(source), json.loads(after)
    del before["cells"][0]["source"], after["cells"][0]["source"]
    assert after == before
