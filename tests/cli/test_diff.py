import re

from hypothesis import given, settings
from hypothesis import strategies as st

from meant.cli.fixing.diff import Splice, apply, hunks


@st.composite
def edited_texts(draw):
    text = draw(st.text("ab\n\n\r\f", min_size=2, max_size=80))
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), min_size=2, max_size=8)))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    return text, [Splice(*span, draw(st.text("X\n", min_size=1, max_size=3))) for span in spans]


def patched(text, diff):
    """Applies a diff as strictly as git does: every count and every quoted line must be right."""
    old, new, done = re.findall(r"[^\n]*\n|[^\n]+", text), [], 0
    for hunk in re.split(r"(?m)^(?=@@)", diff)[1:]:
        header, body = hunk.split("\n", 1)
        old_start, old_count, new_start, new_count = map(int, re.findall(r"\d+", header))
        marked = re.findall(r"(?m)^([-+ ])([^\n]*)(\n\\ No newline at end of file)?", body)
        lines = [(mark, line if is_last else f"{line}\n") for mark, line, is_last in marked]
        before = [line for mark, line in lines if mark != "+"]
        after = [line for mark, line in lines if mark != "-"]
        assert old_start - 1 >= done
        new += old[done : old_start - 1]
        done = old_start - 1 + old_count
        assert old[old_start - 1 : done] == before
        assert (len(new) + 1, len(after)) == (new_start, new_count)
        new += after
    return "".join(new + old[done:])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(edited_texts())
def test_the_diff_makes_the_same_change_as_the_edits(case):
    text, edits = case
    assert patched(text, "".join(hunks(text, edits))) == apply(text, edits)


def test_edits_keep_the_text_between_them():
    assert apply("one two three", [Splice(0, 3, "1"), Splice(8, 13, "3")]) == "1 two 3"
