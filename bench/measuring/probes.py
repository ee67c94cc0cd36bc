"""Single abilities, measured apart: lone misspellings, lost spaces and unattended fixes."""

import random
import re
import subprocess
from argparse import Namespace
from pathlib import Path

from meant.check.checker import Checker
from meant.check.finding import Finding
from meant.check.preferences import Preferences
from meant.prose import format_for, read
from meant_lm.lexicon import Trait
from meant_lm.tokens import fold

_ONE_SPACE_IN = 50


def check(checker: Checker, text: str, language: str = "plaintext") -> list[Finding]:
    prose = read(text, format_for(language, None))
    checker.read_deeply(prose.passages)
    return checker.check(prose, Preferences(every_unknown_word=True))


def first_suggestions(checker: Checker, pairs: Path) -> dict[str, float]:
    """Per cent of misspellings, shown with no context, whose first suggestion is right."""
    rows = [line.lower().split("\t") for line in pairs.read_text("utf-8").splitlines()]
    typed = sorted({word for word, _ in rows})
    checker.read_deeply(read("\n\n".join(typed), format_for("plaintext", None)).passages)
    ours = {word: fix.words for word in typed for f in check(checker, word) for fix in f.fixes[:1]}
    piped = "".join(f"^{word}\n" for word in typed)
    answer = subprocess.check_output(["aspell", "-a", "-l", "en_US"], input=piped, text=True)
    aspell = dict(re.findall(r"^& (\S+) \d+ \d+: ([^,\n]+)", answer, re.MULTILINE))
    return {
        name: 100 * sum(first.get(word, "").lower() == meant for word, meant in rows) / len(rows)
        for name, first in (("Meant", ours), ("Aspell", aspell))
    }


def restored_spaces(checker: Checker, folder: Path) -> dict[str, tuple[int, float]]:
    """Delete spaces between words of clean prose. How many non-words result, and the % restored."""
    chance, lexicon = random.Random(0), checker.model.lexicon
    results = []
    for path in sorted(folder.iterdir()):
        passages = read(path.read_text("utf-8"), format_for(None, path.name)).passages
        text, source, done, planted = "\n\n".join(p.text for p in passages), "", 0, []
        for pair in re.finditer(r"(?<!\S)(?=([^\W\d_][\w'’]*) ([^\W\d_][\w'’]*))", text):
            if pair.start() >= done and chance.randrange(_ONE_SPACE_IN) == 0:
                source += text[done : pair.start()]
                planted.append((len(source), pair[1], pair[2]))
                source, done = source + pair[1] + pair[2], pair.end(2)
        found = {
            f.start: f for f in check(checker, source + text[done:]) if f.score >= 1 and f.fixes
        }
        for start, left, right in planted:
            if not lexicon.has(lexicon.find([fold(left + right)]), Trait.ACCEPTED)[0]:
                restored = start in found and found[start].fixes[0].words == f"{left} {right}"
                results.append((right.islower(), restored))
    groups = {
        "all": [restored for _, restored in results],
        "no capital inside": [restored for plain, restored in results if plain],
    }
    return {name: (len(some), 100 * sum(some) / len(some)) for name, some in groups.items()}


def unattended_fixes(
    checker: Checker, scoring: Namespace, folder: Path
) -> tuple[int, int, list[str]]:
    """Of what `--fix` would write: on labelled errors, wrong among those, and in clean files."""
    applied, wrong, in_clean = 0, 0, []
    for row in scoring.load(folder):
        for found in (f for f in check(checker, row["text"], row["language"]) if f.certain):
            span, fix = {"start": found.start, "end": found.end}, found.fixes[0]
            if row["set"] == "clean":
                in_clean.append(f"{found.words} → {fix.words}")
            for edit in (edit for edit in row.get("edits", ()) if scoring.points_at(span, edit)):
                ours = scoring.applied(row["text"], span, fix.replacement)
                applied += 1
                wrong += ours != scoring.applied(row["text"], edit, edit["fix"])
    return applied, wrong, in_clean
