"""Turn a mark in a passage into a finding in its document."""

from bisect import bisect_left
from functools import cached_property

from meant.check.finding import Finding, Fix, Severity
from meant.check.marks import Mark
from meant.prose import Passage, Prose


class Placer:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose

    def place(self, passage: Passage, offset: int, mark: Mark) -> Finding | None:
        low, high = offset + mark.start, offset + mark.end
        start, end = passage.span(low, high)
        if self._is_silenced(start, end):
            return None
        typed = passage.text[low:high]
        fixes = []
        for text, share in mark.fixes:
            words = self._with_their_apostrophe(typed, text) if "'" in text else text
            fixes.append(Fix(passage.rewrite(self._prose.source, low, high, words), words, share))
        severity = (Severity.HINT, Severity.WARNING, Severity.ERROR)[min(int(mark.score), 2)]
        return Finding(
            *(start, end, typed, mark.kind, severity, mark.score, tuple(fixes)),
            unknown_word=mark.unknown_word,
            certain=mark.certain
            and self._prose.is_safe_to_change(passage, start, end, fixes[0].replacement),
        )

    def _is_silenced(self, start: int, end: int) -> bool:
        silenced = self._prose.silenced
        following = bisect_left(silenced, (end,))
        return following > 0 and silenced[following - 1][1] > start

    def _with_their_apostrophe(self, typed: str, fix: str) -> str:
        curly = "’" in typed or ("'" not in typed and self._prefers_curly)
        return fix.replace("'", "’") if curly else fix

    @cached_property
    def _prefers_curly(self) -> bool:
        source = self._prose.source
        return source.count("’") > source.count("'")
