"""Reports for code-hosting services. Each finding takes somebody's attention, so hints stay out."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from meant.check.finding import Kind, Severity
from meant.cli.output.places import Place, top_for
from meant.cli.output.text import as_json
from meant.cli.terminal import inert, printable


class _Level(NamedTuple):
    github: str
    gitlab: str
    sarif: str


_LEVELS = {
    Severity.ERROR: _Level("error", "major", "error"),
    Severity.WARNING: _Level("warning", "minor", "warning"),
    Severity.INFORMATION: _Level("notice", "info", "note"),
}
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_RULES = {
    Kind.SPELLING: "A word is not known, and a known one was probably meant.",
    Kind.UNKNOWN_WORD: "A word is not known, and has no convincing fix.",
    Kind.WRONG_WORD: 'A real word stands where another was probably meant: "larger then".',
    Kind.WORD_FORM: 'A word has the wrong ending or form: "the results shows".',
    Kind.MISSING_WORD: "A small word, such as an article, seems to be missing.",
    Kind.EXTRA_WORD: "A word seems to be left over from another wording.",
    Kind.DOUBLED_WORD: "A word is written twice in a row.",
    Kind.MISSING_SPACE: "Two words have run together.",
    Kind.EXTRA_SPACE: "A space divides one word.",
    Kind.MISPLACED_SPACE: "The space between two words is a letter early or late.",
    Kind.MISSING_HYPHEN: "Words that take a hyphen have none.",
    Kind.COMPOUND: 'A compound noun stands where the verb is two words: "to setup".',
    Kind.CAPITAL: "A name or the first word of a sentence lacks its capital.",
    Kind.PUNCTUATION: "A punctuation mark, or a space beside one, is stray or missing.",
    Kind.IDENTIFIER: "A name that the source file defines holds a misspelled word.",
    Kind.DIALECT: "A spelling belongs to another dialect than the one in the settings.",
    Kind.FORBIDDEN_WORD: "One of the project's word lists forbids this word.",
}
_HELP = (
    "Take one of the fixes, or run `meant review`, which can also add a word to the project's "
    "list or ignore the finding. `{} = false` under `[kinds]` in meant.toml turns this rule off."
)


def github(places: Iterable[Place]) -> Iterator[str]:
    """Workflow commands, which GitHub Actions shows as annotations."""
    for place, path, level in _shown(places):
        properties = {"file": path, "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column - 1}
        properties["title"] = f"Meant ({place.finding.kind})"
        listed = ",".join(f"{key}={_escape(str(v), '%:,')}" for key, v in properties.items())
        yield f"::{level.github} {listed}::{_escape(inert(place.finding.message), '%')}"


def gitlab(places: Iterable[Place]) -> Iterator[str]:
    """A Code Quality report. No line number is in a fingerprint, so moved text keeps its own."""
    seen: Counter[tuple[str, ...]] = Counter()
    issues = []
    for place, path, level in _shown(places):
        finding = place.finding
        identity = path, finding.kind, finding.words
        seen[identity] += 1
        fingerprint = hashlib.sha256(json.dumps([*identity, seen[identity]]).encode())
        issues.append(
            {
                "description": finding.message,
                "check_name": finding.kind,
                "fingerprint": fingerprint.hexdigest(),
                "severity": level.gitlab,
                "location": {"path": path, "lines": {"begin": place.line, "end": place.end_line}},
            }
        )
    yield as_json(issues)


def sarif(places: Iterable[Place]) -> Iterator[str]:
    """A SARIF 2.1.0 log."""
    from importlib.metadata import version

    rules = [
        {
            "id": kind,
            "name": kind.title().replace("-", ""),
            "shortDescription": {"text": kind.replace("-", " ").capitalize()},
            "fullDescription": {"text": _RULES[kind]},
            "help": {"text": f"{_RULES[kind]} {_HELP.format(kind)}"},
        }
        for kind in Kind
    ]
    run = {
        "tool": {"driver": {"name": "Meant", "version": version("meant"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(*shown) for shown in _shown(places)],
    }
    yield as_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _shown(places: Iterable[Place]) -> Iterator[tuple[Place, str, _Level]]:
    """With the path from the repository's root, which is how a service finds the file."""
    for place in places:
        if level := _LEVELS.get(place.finding.severity):
            path = place.input.path and place.input.path.resolve()
            name = path.relative_to(top_for(path)).as_posix() if path else place.input.name
            yield place, name, level


def _result(place: Place, path: str, level: _Level) -> dict[str, object]:
    finding = place.finding
    artifact = {"uri": quote(path, errors="surrogateescape")}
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
        "level": level.sarif,
        "message": {"text": _literal(finding.message)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "fixes": fixes,
    }


def _escape(value: str, reserved: str) -> str:
    return re.sub(f"[{reserved}]", lambda match: f"%{ord(match[0]):02X}", printable(value))


def _literal(message: str) -> str:
    """Even in a plain-text message, brackets make links and braces make placeholders."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\[\]\\]", r"\\\g<0>", message))
