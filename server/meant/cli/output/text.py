"""Findings and patches for a person or a script."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator

from meant.check.finding import Severity
from meant.cli.output.places import Place
from meant.cli.terminal import inert, paint, printable

COLOURS = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.INFORMATION: "blue",
    Severity.HINT: "dim",
}
_DIFF_COLOURS = {"-": "red", "+": "green", "@": "blue"}


def with_carets(places: Iterable[Place]) -> Iterator[str]:
    for place in places:
        finding, colour = place.finding, COLOURS[place.finding.severity]
        level, code = paint(f"{finding.severity}:", colour), paint(f"[{finding.kind}]", "dim")
        where = paint(f"{printable(place.where)}:", "bold")
        yield inert(f"{where} {level} {printable(finding.message)} {code}")
        if finding.severity is not Severity.HINT:
            before, marked, after = map(one_line, (place.before.lstrip(), place.text, place.after))
            yield inert(f"    {before}{marked}{after}".rstrip())
            yield f"    {' ' * _width(before)}{paint('^' * max(_width(marked), 1), colour)}"


def json_lines(places: Iterable[Place]) -> Iterator[str]:
    for place in places:
        finding = place.finding
        yield as_json(
            {
                "path": place.input.name,
                "start": finding.start,
                "end": finding.end,
                "line": place.line,
                "column": place.column,
                "text": place.text,
                "kind": finding.kind,
                "severity": finding.severity,
                "score": round(finding.score, 3),
                "message": finding.message,
                "fixes": [fix.replacement for fix in finding.fixes],
            }
        )


def as_json(value: object) -> str:
    """With no "##" in it, which CI services would take for the start of a command."""
    return json.dumps(value).replace("##", r"#\u0023")


def print_patch(lines: Iterable[bytes]) -> None:
    """Exact for a program to apply; harmless and in colour for a person to read."""
    if sys.stdout.isatty():
        for line in lines:
            shown = printable(line.decode(errors="replace").rstrip("\r\n"))
            print(paint(shown, colour) if (colour := _DIFF_COLOURS.get(shown[:1])) else shown)
        return
    patch = b"".join(lines)
    if os.environ.get("GITHUB_ACTIONS") and re.search(rb"(?m)::|##\[", patch):
        # The quoted lines cannot be changed. git passes over what comes before and after a patch.
        token = os.urandom(16).hex().encode()
        patch = b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token)
    sys.stdout.buffer.write(patch)


def one_line(source: str) -> str:
    return printable(re.sub(r"\s*[\r\n]\s*|\t", " ", source))


def _width(shown: str) -> int:
    """How many cells a terminal gives it."""
    if shown.isascii():
        return len(shown)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in shown
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
