"""The output formats, each of which turns findings into lines."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator

from meant.check.finding import Severity
from meant.cli.output.places import Place
from meant.cli.terminal import paint, printable

_COLOURS = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.INFORMATION: "blue",
    Severity.HINT: "dim",
}
_ANNOTATIONS = {
    Severity.ERROR: "error",
    Severity.WARNING: "warning",
    Severity.INFORMATION: "notice",
}
_DIFF_COLOURS = {"-": "red", "+": "green", "@": "blue"}


def text(places: Iterable[Place]) -> Iterator[str]:
    for place in places:
        finding, colour = place.finding, _COLOURS[place.finding.severity]
        where = paint(f"{printable(place.path)}:{place.line}:{place.column}:", "bold")
        level, code = paint(f"{finding.severity}:", colour), paint(f"[{finding.kind}]", "dim")
        yield f"{where} {level} {printable(finding.message)} {code}"
        if finding.severity is not Severity.HINT:
            before, marked, after = map(_one_line, (place.before.lstrip(), place.text, place.after))
            yield f"    {before}{marked}{after}".rstrip()
            yield f"    {' ' * _width(before)}{paint('^' * max(_width(marked), 1), colour)}"


def json_lines(places: Iterable[Place]) -> Iterator[str]:
    for place in places:
        finding = place.finding
        yield json.dumps(
            {
                "path": place.path,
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


def github(places: Iterable[Place]) -> Iterator[str]:
    """Workflow commands, which GitHub Actions shows as annotations. It shows few, so no hints."""
    for place in places:
        finding = place.finding
        if finding.severity is Severity.HINT:
            continue
        properties = {"file": place.path, "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column - 1}
        properties["title"] = f"Meant ({finding.kind})"
        listed = ",".join(f"{key}={_escape(str(v), '%:,')}" for key, v in properties.items())
        yield f"::{_ANNOTATIONS[finding.severity]} {listed}::{_escape(finding.message, '%')}"


def patch(lines: Iterable[str]) -> Iterator[str]:
    """Exact for a program to apply; harmless and in colour for a person to read."""
    if not sys.stdout.isatty():
        yield from lines
        return
    for line in lines:
        shown, colour = printable(line.rstrip("\r\n")), _DIFF_COLOURS.get(line[0])
        yield f"{paint(shown, colour) if colour else shown}\n"


def _escape(value: str, reserved: str) -> str:
    return re.sub(f"[{reserved}]", lambda match: f"%{ord(match[0]):02X}", printable(value))


def _one_line(source: str) -> str:
    return printable(re.sub(r"\s*[\r\n]\s*|\t", " ", source))


def _width(shown: str) -> int:
    """How many cells a terminal gives it."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in shown
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
