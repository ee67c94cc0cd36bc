"""Fuzz the readers with atheris, one after another, and count the executions.

A fault is an exception, a broken invariant, a read after an edit that differs from a fresh one, or
a source that takes more than ten seconds. libFuzzer saves the source in the current folder; pass
that file to --repeat.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

_ASCII = 128
_LIBFUZZER = ["-max_len=400", "-len_control=20", "-timeout=10", "-print_final_stats=1"]


def every_reader() -> list[str]:
    """One format for each reader, for each grammar, and for Pygments' lexers."""
    from meant.prose import FORMATS
    from meant.prose.formats.code.parsing import GRAMMARS

    own = {*GRAMMARS, "gettext"}
    first = {}
    for row in FORMATS:
        first.setdefault((row.reader, row.lexer if row.lexer in own else None), row.name)
    return [*first.values(), "bib"]


def fuzz(language: str, options: list[str]) -> None:
    """Never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["meant.prose"]):
        from meant.prose import UnreadableError, bib_names
        from prose.reading import FRAGMENTS, check_invariants, read_afresh, read_as, saved_as

        if language != "bib":
            read_as(language, saved_as(language, "a"))  # Imports the reader.

    def read_one(data: bytes) -> None:
        # Coverage does not reach into regular expressions, so the fuzzer cannot find their syntax
        # by itself. Any byte outside ASCII stands for a piece of it.
        source = "".join(
            chr(byte) if byte < _ASCII else FRAGMENTS[(byte - _ASCII) % len(FRAGMENTS)]
            for byte in data
        )
        if language == "bib":
            bib_names("author = {" + source)
            return
        middle = len(source) // 2
        edited = saved_as(language, source[:middle] + source[middle + 1 :])
        try:
            check_invariants(read_as(language, saved_as(language, source)))
            assert read_as(language, edited) == read_afresh(language, edited)
        except UnreadableError:
            pass

    atheris.Setup([sys.argv[0], *_LIBFUZZER, *options], read_one)
    atheris.Fuzz()


def report(language: str, seconds: int) -> bool:
    command = [sys.executable, __file__, "--child", "--seconds", str(seconds), language]
    run = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    executions = re.search(r"number_of_executed_units: (\d+)", run.stdout)
    count, verdict = int(executions[1]) if executions else 0, "FAULT" if run.returncode else "ok"
    print(f"{language:18}{seconds:6} s{count:12,} executions  {verdict}", flush=True)
    if run.returncode:
        print(run.stdout[-2000:], file=sys.stderr)
    return run.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", help="language ids, or bib; by default every reader")
    parser.add_argument("--seconds", type=int, default=60, help="for each reader")
    parser.add_argument("--repeat", metavar="FILE", help="run one saved source in one format")
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child or arguments.repeat:
        fuzz(arguments.formats[0], [arguments.repeat or f"-max_total_time={arguments.seconds}"])
    results = [report(name, arguments.seconds) for name in arguments.formats or every_reader()]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
