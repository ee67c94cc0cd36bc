"""Findings as a SARIF 2.1.0 log, for code-scanning services."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from meant.check.finding import Kind, Severity
from meant.cli.output.places import Place

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note"}


def sarif(places: Iterable[Place]) -> Iterator[str]:
    """Hints are left out: each result becomes an alert that somebody has to close."""
    from importlib.metadata import version

    rules = [
        {"id": kind, "shortDescription": {"text": kind.replace("-", " ").capitalize()}}
        for kind in Kind
    ]
    run = {
        "tool": {"driver": {"name": "Meant", "version": version("meant"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(place) for place in places if place.finding.severity in _LEVELS],
    }
    yield json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})


def _result(place: Place) -> dict[str, object]:
    finding = place.finding
    artifact = {"uri": _uri(Path(place.path))}
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    fixes = [
        {
            "artifactChanges": [
                {
                    "artifactLocation": artifact,
                    "replacements": [{"deletedRegion": region, "insertedContent": {"text": text}}],
                }
            ]
        }
        for text in dict.fromkeys(fix.replacement for fix in finding.fixes)
    ]
    return {
        "ruleId": finding.kind,
        "level": _LEVELS[finding.severity],
        "message": {"text": _literal(finding.message)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "fixes": fixes,
    }


def _uri(path: Path) -> str:
    """Relative where it can be, which is how a service finds the file in a repository."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")


def _literal(message: str) -> str:
    """Even in a plain-text message, brackets make links and braces make placeholders."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]\\]", r"\\\g<0>", message))
