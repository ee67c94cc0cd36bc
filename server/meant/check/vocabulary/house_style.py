"""Findings that follow from a writer's own choices: a dialect, and forbidden words."""

from collections.abc import Iterator
from dataclasses import replace

from meant.check.finding import Basis, Finding, Kind
from meant.check.preferences import Preferences
from meant.check.vocabulary.accepted import Accepted
from meant_lm.tokens import START, Case, tokenize, with_capitals_of

_SCORE = 1.5


def house_style(text: str, preferences: Preferences, accepted: Accepted) -> Iterator[Finding]:
    if preferences.dialect == "any" and not preferences.forbidden:
        return
    tokens = tokenize(text)
    for place, (start, end, key, case) in enumerate(tokens):
        if case == Case.NOT_A_WORD:
            continue
        typed = text[start:end].replace("’", "'")
        # "Pearl Harbor" and "the Labour Party" keep their spelling everywhere.
        is_name = case != Case.LOWER and tokens[place - 1].key != START
        if bans := preferences.forbidden & {typed, key}:
            kind = Kind.FORBIDDEN_WORD
            fixes = sorted(fix for banned, fix in preferences.replacements if banned in bans)
            if typed in fixes:
                continue
        elif preferences.dialect == "any" or is_name or accepted.is_listed(key):
            continue
        elif twin := accepted.model.variants.in_dialect(key, preferences.dialect):
            kind, fixes = Kind.DIALECT, [twin]
        else:
            continue
        shared = [(with_capitals_of(typed, fix), 1 / len(fixes)) for fix in fixes]
        finding = Finding.of(text, start, end, kind, _SCORE, shared, Basis.CONVENTION)
        yield replace(finding, unknown_word=typed)
