import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from meant.lsp.documents.text import SourceEdit, Text

WIDTHS = {
    "utf-8": lambda text: len(text.encode("utf-8", "surrogatepass")),
    "utf-16": lambda text: sum(1 + (character > "\uffff") for character in text),
    "utf-32": len,
}
pieces = st.lists(st.sampled_from("ab é😀\r\n\f\u2028\ud83d"), max_size=8).map("".join)
edits = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 4), pieces), min_size=1, max_size=6)
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@quick
@given(pieces, edits, st.sampled_from(list(WIDTHS)))
def test_positions_after_edits_are_those_of_a_plain_count(source, edits, encoding):
    text = Text.of(source, encoding)
    for start, length, new in edits:
        start = min(start, len(source))
        end = min(start + length, len(source))
        text, source = text.replace(start, end, new), source[:start] + new + source[end:]
    assert text.source == source
    offsets = [n for n in range(len(source) + 1) if source[n - 1 : n + 1] != "\r\n"]
    for offset, place in text.positions(offsets).items():
        lines = re.split(r"\r\n|\r|\n", source[:offset])
        assert place == (len(lines) - 1, WIDTHS[encoding](lines[-1]))
        assert text.offset(types.Position(*place)) == offset


@quick
@given(edits)
def test_a_merged_edit_covers_all_that_changed(edits):
    source = original = "0123456789" * 6
    merged = None
    for start, length, new in edits:
        source = source[:start] + new + source[start + length :]
        edit = SourceEdit(start, start + length, start + len(new))
        merged = merged.then(edit) if merged else edit
    assert source[: merged.start] == original[: merged.start]
    assert source[merged.new_end :] == original[merged.old_end :]


@pytest.mark.parametrize(
    ("line", "character", "offset"), [(0, 2, 1), (0, 99, 3), (1, 99, 7), (9, 0, 7)]
)
def test_a_position_that_does_not_exist_means_the_nearest_before_it(line, character, offset):
    assert Text.of("a😀b\r\ncd", "utf-16").offset(types.Position(line, character)) == offset
