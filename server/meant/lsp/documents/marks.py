"""Which findings to show after an edit, so that marks neither nag nor flicker."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from operator import attrgetter, itemgetter

from meant.check.finding import Finding, Kind
from meant.lsp.documents.text import SourceEdit
from meant.prose import Passage

Span = tuple[int, int]

_REACH = 400
"""How many characters from the cursor a word or a sentence is followed."""
_start = attrgetter("start")
_WORD = re.compile(r"[\w'’-]*")
_TWO_WORDS = re.compile(r"\S*(?:\s+\S+){0,2}")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)*_]*(?:\s|$)|\n\W*\n")
_REST_IS_BLANK = re.compile(r"[^\w\r\n.!?]*(?:[\r\n]|$)")
_OF_SPACING = {Kind.PUNCTUATION, Kind.MISSING_SPACE}
_NEED_NO_CONTEXT = {Kind.DOUBLED_WORD, Kind.DIALECT, Kind.FORBIDDEN_WORD, Kind.IDENTIFIER}


@dataclass(frozen=True, slots=True)
class Marks:
    shown: Sequence[Finding] = ()
    found: Sequence[Finding] = ()
    """These include what is held back while the writer types."""
    awaited: Sequence[Passage] = ()
    """The edited passages that the reader has yet to read again."""

    def edited(self, edit: SourceEdit | None) -> list[Span]:
        """The parts of the text, once `edit` is made, that have changed since they were read."""
        spans = [(passage.start, passage.end) for passage in self.awaited]
        if edit is None:
            return spans
        before, after = (
            (s for s in spans if s[1] < edit.start),
            (s for s in spans if s[0] > edit.old_end),
        )
        moved = ((start + edit.growth, end + edit.growth) for start, end in after)
        return [*before, (edit.start, edit.new_end), *moved]

    def updated(
        self,
        findings: Sequence[Finding],
        awaited: Sequence[Passage],
        source: str,
        edit: SourceEdit | None,
        typing_at: int | None,
    ) -> "Marks":
        """The marks once `edit` has led to `source`, in which a check gave `findings`."""
        if awaited:
            findings = _with(_standing(self.found, awaited, source, edit), findings)
        shown = findings
        if typing_at is not None:
            shown = _while_typing(findings, self.shown, source, edit, typing_at)
        return Marks(shown, findings, awaited)


def carried_near(
    findings: Sequence[Finding], span: Span, edit: SourceEdit | None, source: str
) -> Iterator[tuple[Finding, Finding]]:
    """Those that may lie in the span after the edit: each as it was, and as it then is."""
    for finding in findings[_near(findings, span, abs(edit.growth) if edit else 0)]:
        if moved := _carried(finding, edit, source):
            yield finding, moved


def _carried(finding: Finding, edit: SourceEdit | None, source: str) -> Finding | None:
    """The finding after the edit that led to `source`; None if its words were touched."""
    if edit is None or finding.end < edit.start:
        return finding
    if finding.end == edit.start:
        return None if source[finding.end : finding.end + 1].isalnum() else finding
    start, end = finding.start + edit.growth, finding.end + edit.growth
    if start < edit.new_end or (start == edit.new_end and source[start - 1 : start].isalnum()):
        return None
    return replace(finding, start=start, end=end)


def _standing(
    earlier: Sequence[Finding], awaited: Sequence[Passage], source: str, edit: SourceEdit | None
) -> list[Finding]:
    """What was found in these passages stands until the reader has read them again."""
    spans = [(passage.start, passage.end) for passage in awaited]
    # A fix may only add a word beside its mark.
    mended = [(edit.start - 1, edit.new_end + 1)] if edit and not edit.is_one_key else []
    return [
        replace(finding, certain=False)
        for _, finding in carried_near(earlier, (spans[0][0], spans[-1][1]), edit, source)
        if _meets(finding, spans) and not _meets(finding, mended)
    ]


def _while_typing(
    findings: Sequence[Finding],
    earlier: Sequence[Finding],
    source: str,
    edit: SourceEdit | None,
    cursor: int,
) -> Sequence[Finding]:
    """The word at the cursor is not judged, nor is its sentence on the strength of half of it."""
    # A space may be the very next key.
    findings = _without(
        findings, (cursor, cursor), lambda f: f.kind in _OF_SPACING and f.start < cursor < f.end
    )
    word = _around(_WORD, source, cursor, cursor)
    is_in_word = word[0] < cursor
    is_open_ended = bool(_REST_IS_BLANK.match(source, word[1], word[1] + _REACH))
    if not is_in_word and not is_open_ended:
        return findings
    first = max(word[0] - _REACH, 0)
    start = max((end.end() for end in _SENTENCE_END.finditer(source, first, cursor)), default=first)
    end = word[1] if is_open_ended else _around(_TWO_WORDS, source, *word)[1]
    sentence = [(start, max(start, end))]

    def is_at_cursor(finding: Finding) -> bool:
        return is_in_word and _meets(finding, [word])

    old = [
        mark
        for _, mark in carried_near(earlier, sentence[0], edit, source)
        if _meets(mark, sentence) and not is_at_cursor(mark)
    ]
    old_spans = [(mark.start, mark.end) for mark in old]
    if is_open_ended:
        # Writing on cannot have mended what came before, so those marks stay as they are.
        findings = _with(old, findings)

    def is_fair(finding: Finding) -> bool:
        is_sure = finding.unknown_word is not None or finding.kind in _NEED_NO_CONTEXT
        return not is_at_cursor(finding) and (is_sure or _meets(finding, old_spans))

    return _without(findings, sentence[0], lambda f: _meets(f, sentence) and not is_fair(f))


def _around(pattern: re.Pattern[str], source: str, start: int, end: int) -> Span:
    """The span, grown on each side by what the pattern matches there, reading outwards."""
    sides = source[max(start - _REACH, 0) : start][::-1], source[end : end + _REACH]
    left, right = (match.end() if (match := pattern.match(side)) else 0 for side in sides)
    return start - left, end + right


def _meets(finding: Finding, spans: Sequence[Span]) -> bool:
    index = bisect_right(spans, finding.start, key=itemgetter(1))
    return index < len(spans) and spans[index][0] < finding.end


def _near(findings: Sequence[Finding], span: Span, margin: int = 0) -> slice:
    """Those that may meet the span, of findings that are in order."""
    first = bisect_right(findings, span[0] - margin - _REACH, key=_start)
    return slice(first, bisect_right(findings, span[1] + margin, key=_start))


def _without(
    findings: Sequence[Finding], span: Span, is_unwanted: Callable[[Finding], bool]
) -> Sequence[Finding]:
    near = _near(findings, span)
    kept = filterfalse(is_unwanted, findings[near])
    return [*findings[: near.start], *kept, *findings[near.stop :]]


def _with(kept: Sequence[Finding], findings: Sequence[Finding]) -> Sequence[Finding]:
    """The findings, with the kept ones in place of any that they meet."""
    if not kept:
        return findings
    spans = [(finding.start, finding.end) for finding in kept]
    near = _near(findings, (spans[0][0], spans[-1][1]))
    merged = sorted([*kept, *(f for f in findings[near] if not _meets(f, spans))], key=_start)
    return [*findings[: near.start], *merged, *findings[near.stop :]]
