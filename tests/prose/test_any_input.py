"""Sources that nobody would write: random, extreme, or found by bench/fuzz.py."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.prose import FORMATS, TooComplexError
from meant.prose.memo import Memo
from prose.reading import FRAGMENTS, check_invariants, read_as, saved_as, texts

LANGUAGES = [
    row.name for row in FORMATS if row.name not in ("quarto", "sweave") and not row.is_source_code
]
LANGUAGES += ["python", "go"]

sources = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.mark.parametrize("language", LANGUAGES)
@quick
@given(source=sources)
def test_passages_always_map_back_to_the_source(language, source):
    check_invariants(read_as(language, saved_as(language, source)))


def test_a_memo_forgets_old_reads():
    computed = []
    memo = Memo(computed.append)
    for number in range(100):
        recall = memo.start_read()
        recall("unchanged")
        recall(f"edit {number}")
    memo.start_read()("edit 0")
    assert computed.count("unchanged") == 1
    assert computed.count("edit 0") == 2


@pytest.mark.parametrize(
    ("language", "opener"),
    [
        ("markdown", ">"),
        ("markdown", "- "),
        ("mdx", "{"),
        ("latex", "\\emph{"),
        ("typst", "#emph["),
        ("typst", "#(("),
    ],
)
def test_deep_nesting_is_refused_with_its_limit(language, opener):
    read_as(language, opener * 40 + " word")
    with pytest.raises(TooComplexError, match="100 levels"):
        read_as(language, opener * 20_000 + " word")


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("latex", r"l\'f", "lf"),
        ("html", "[sic] a", "[sic] a"),
        ("html", "&shy; a", "a"),
        ("jupyter", saved_as("jupyter", "\xad\0\0\0\0\xadz"), "z"),
    ],
)
def test_faults_that_fuzzing_found(language, source, expected):
    prose = read_as(language, source)
    assert texts(prose) == expected
    check_invariants(prose)


EXTREMES = """
import resource, sys
from meant.prose import TooComplexError, format_for, read
from prose.reading import saved_as

resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
format = format_for(sys.argv[1], None)
openers = ['"', ">", "{", "[", "<a ", "$a ", "*a ", "`a ", "\\\\(", "<!-- ", "a-\\n", "| de "]
blocks = ["{\\n\\n", "```\\n\\n", "<table>\\n<p>", "sic) ", "=== ===\\n\\na\\n\\n", "<<a>>=\\n"]
sources = ["word " * 100_000, "a" * 1_000_000, "/* " * 200_000, "---\\n" + " " * 500_000]
for source in sources + [o * 20_000 for o in openers] + [o * 1000 for o in blocks]:
    try:
        read("/* # " + source if format.is_source_code else saved_as(format.name, source), format)
    except TooComplexError:
        pass
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
@pytest.mark.parametrize("language", LANGUAGES)
def test_extreme_sources_fit_under_a_cap_on_time_and_memory(language):
    assert (
        subprocess.run(
            [sys.executable, "-c", EXTREMES, language], cwd=Path(__file__).parent.parent
        ).returncode
        == 0
    )
