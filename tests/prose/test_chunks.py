"""A source file is read in chunks, which must not show."""

import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meant.prose.formats.code import source as source_code
from meant.prose.memo import Memo
from prose.reading import FRAGMENTS, check_invariants, read_as

FILES = {
    "python": (
        "class A:\n",
        '    def fN(self):\n        """On N.\n\nTwo.\n"""\n        # Three\n\n',
        "",
    ),
    "java": (
        "class A\n{\n",
        '    /** On N.\n\n    Two. */\n    int getN(int size) { f("It is"); }\n\n',
        "}",
    ),
    "tsx": (
        "const a = (\n  <div>\n",
        "    <p>It's N, {a}.</p>\n    {/* Two */}\n",
        "  </div>\n)\n",
    ),
    "ruby": ("module A\n", "  # On N\n  def getN\n    <<~A\n\n# Zq\n    A\n  end\n\n", "end\n"),
    "php": ("<?php\n", "// On N\nfunction getN() { ?>\n\n// Zq\n<?php }\n\n", ""),
    "yaml": ("paths:\n", "  /N:\n    summary: On N\n    run: |\n      # Zq\n\n      zq\n", ""),
    "json": ('{"openapi": 3, "paths": {\n', '  "/N": {\n    "summary": "On N"\n  },\n', '"a": 1}}'),
    "kotlin": ("", '/* On N\n\nTwo */\nval sizeN = """\n\n// zq\n"""\n', ""),
    "svelte": ("<div>\n", "  <p a={() =>\n\nb}>On N</p>\n<pre>\n\nZq\n</pre>\n", "</div>"),
}


def long_file(language, count=160):
    start, unit, end = FILES[language]
    return start + "".join(unit.replace("N", str(number)) for number in range(count)) + end


def defined(prose):
    return {prose.source[start:end] for start, end in prose.definitions}


@pytest.mark.parametrize("language", FILES)
def test_reading_in_chunks_equals_reading_the_whole(language):
    source = long_file(language, 400)
    in_chunks = read_as(language, source)
    with mock.patch.object(source_code, "_cuts", Memo(lambda window: 0)):
        whole = read_as(language, source)
    assert len(whole.passages) >= 400
    assert in_chunks.passages == whole.passages
    assert defined(in_chunks) == defined(whole)


edits = st.tuples(st.integers(0, 12_000), st.integers(0, 3), st.sampled_from(FRAGMENTS))


@pytest.mark.parametrize("language", FILES)
@settings(derandomize=True, deadline=None, max_examples=5)
@given(edits=st.lists(edits, min_size=1, max_size=4))
def test_reading_after_edits_equals_a_fresh_read(language, edits):
    source = long_file(language)
    for start, length, inserted in edits:
        read_as(language, source)
        source = source[:start] + inserted + source[start + length :]
    remembered = read_as(language, source)
    with (
        mock.patch.object(source_code, "_cuts", Memo(source_code.best_cut)),
        mock.patch.object(source_code, "_chunks", Memo(source_code._Chunk)),
    ):
        assert remembered == read_as(language, source)


@pytest.mark.parametrize("language", ["python", "java", "yaml", "kotlin"])
def test_an_edit_scans_only_the_text_near_it(language):
    source = long_file(language, 1000)
    scanned = []

    def scan(key, *settings):
        scanned.append(len(key))
        return source_code._Chunk(key, *settings)

    with mock.patch.object(source_code, "_chunks", Memo(scan)):
        read_as(language, source)
        scanned.clear()
        read_as(language, source.replace("On 300", "On the 300"))
    assert 0 < sum(scanned) < len(source) / 4


@pytest.mark.parametrize(
    "language", ["tsx", "ruby", "yaml", "bash", "sql", "astro", "svelte", "po"]
)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(source=st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_passages_always_map_back_to_the_source(language, source):
    check_invariants(read_as(language, source))


NONSENSE = """
import resource, sys
from meant.prose import format_for, read

resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
for language, unit in zip(sys.argv[1::2], sys.argv[2::2]):
    read(unit * (200_000 // len(unit)) + "x", format_for(language, None))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
def test_nonsense_fits_under_a_cap_on_time_and_memory():
    cases = ["cpp", " ", "cpp", "\n", "java", "a<", "yaml", "- ", "tsx", "(a,", "python", "word "]
    cases += ["objective-c", " ", "kotlin", "\n", "svelte", "{", "vue", "{{ ", "sql", "$a"]
    cases += ["go", f'f("{"a" * 60_000}")\n']
    assert subprocess.run([sys.executable, "-c", NONSENSE, *cases]).returncode == 0
