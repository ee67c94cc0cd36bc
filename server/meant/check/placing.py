"""Moves findings from their passages into the source, and spells each fix as its place needs."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from meant.check.finding import Finding, Fix, Kind
from meant.prose import Passage, Prose


def place(prose: Prose, found: Iterable[tuple[Passage, list[Finding]]]) -> Iterator[Finding]:
    @cache
    def prefers_curly() -> bool:
        return prose.source.count("’") > prose.source.count("'")

    def fix_in(passage: Passage, finding: Finding, fix: Fix) -> Fix:
        words, typed = fix.words, finding.words
        if "'" in words and ("’" in typed or ("'" not in typed and prefers_curly())):
            words = words.replace("'", "’")
        replacement = passage.rewrite(prose.source, finding.start, finding.end, words)
        return Fix(replacement, words, fix.share)

    for passage, findings in found:
        for finding in findings:
            start, end = passage.span(finding.start, finding.end)
            # Markup between a word and a mark may stand for something that a reader sees.
            is_artefact = (
                finding.kind is Kind.PUNCTUATION and prose.source[start:end] != finding.words
            )
            if is_artefact or is_silenced(prose, start, end):
                continue
            fixes = tuple(fix_in(passage, finding, fix) for fix in finding.fixes)
            certain = finding.certain and prose.is_safe_to_change(
                passage, start, end, fixes[0].replacement
            )
            yield Finding(
                *(start, end, finding.words, finding.kind, finding.severity, finding.score),
                *(fixes, finding.unknown_word, certain, finding.basis),
            )


def is_silenced(prose: Prose, start: int, end: int) -> bool:
    following = bisect_left(prose.silenced, (end,))
    return following > 0 and prose.silenced[following - 1][1] > start
