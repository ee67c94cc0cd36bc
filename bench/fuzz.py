"""Fuzz one reader with atheris: python bench/fuzz.py FORMAT [libFuzzer's options]

A fault is an exception, a broken invariant, or a source that takes more than ten seconds.
libFuzzer saves the source in the current folder; pass that file as an option to repeat it.
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["meant.prose"]):
    from meant.prose import TooComplexError, bib_names
    from prose.reading import FRAGMENTS, check_invariants, read_as

    language = sys.argv[1]
    if language != "bib":
        read_as(language, "")  # Imports the reader while imports are instrumented.

_ASCII = 128


def source_of(data: bytes) -> str:
    """ASCII stands for itself, and any other byte for a piece of syntax.

    Coverage does not reach into regular expressions, so the fuzzer cannot find those by itself.
    """
    return "".join(
        chr(byte) if byte < _ASCII else FRAGMENTS[(byte - _ASCII) % len(FRAGMENTS)] for byte in data
    )


def read_one(data: bytes) -> None:
    source = source_of(data)
    if language == "bib":
        bib_names("author = {" + source)
        return
    try:
        prose = read_as(language, source)
    except TooComplexError:
        return
    check_invariants(prose)


def main() -> None:
    defaults = ["-max_total_time=600", "-max_len=400", "-len_control=20", "-timeout=10"]
    atheris.Setup([sys.argv[0], *defaults, *sys.argv[2:]], read_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
