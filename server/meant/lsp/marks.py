"""Which findings to show after an edit, so that marks neither nag nor flicker."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter, itemgetter

from meant.check.finding import Finding, Kind
from meant.lsp.text import Edit
from meant.prose import Passage

Span = tuple[int, int]

_REACH = 400
"""How many characters from the cursor a word or a sentence is followed."""
_EVERYWHERE = ((0, 2**62),)
_WORD = re.compile(r"[\w'’-]*")
_TWO_WORDS = re.compile(r"\S*(?:\s+\S+){0,2}")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)*_]*(?:\s|$)|\n\W*\n")
_REST_IS_BLANK = re.compile(r"[^\w\r\n.!?]*(?:[\r\n]|$)")
_NEED_NO_CONTEXT = {Kind.DOUBLED_WORD, Kind.DIALECT, Kind.FORBIDDEN_WORD}


@dataclass(frozen=True, slots=True)
class Marks:
    shown: Sequence[Finding] = ()
    found: Sequence[Finding] = ()
    """These include what is held back while the writer types."""
    unread: Sequence[Passage] = ()
    """The passages that await deep reading."""
    provisional: Sequence[Span] = _EVERYWHERE
    """The parts of those for which no earlier deep reading stands."""

    def updated(
        self,
        findings: Sequence[Finding],
        unread: Sequence[Passage],
        source: str,
        edit: Edit | None,
        typing_at: int | None,
    ) -> "Marks":
        """The marks once `edit` has led to `source`, in which a check gave `findings`."""
        provisional: Sequence[Span] = ()
        if unread:
            awaited = [(passage.start, passage.end) for passage in unread]
            provisional = _within(_widened(self.provisional, edit, source), awaited)

            def stands(finding: Finding) -> bool:
                return _meets(finding, awaited) and not _meets(finding, provisional)

            earlier = filter(stands, _all_carried(self.found, edit, source))
            findings = _in_order([*earlier, *(f for f in findings if not stands(f))])
        shown = findings
        if typing_at is not None:
            shown = _while_typing(findings, self.shown, source, edit, typing_at)
        return Marks(shown, findings, unread, provisional)


def carried(finding: Finding, edit: Edit | None, source: str) -> Finding | None:
    """The finding after the edit that led to `source`; None if its words were touched."""
    if edit is None or finding.end < edit.start:
        return finding
    if finding.end == edit.start:
        return None if source[finding.end : finding.end + 1].isalnum() else finding
    start, end = finding.start + edit.growth, finding.end + edit.growth
    if start < edit.new_end or (start == edit.new_end and source[start - 1 : start].isalnum()):
        return None
    return replace(finding, start=start, end=end)


def _while_typing(
    findings: Sequence[Finding],
    earlier: Sequence[Finding],
    source: str,
    edit: Edit | None,
    cursor: int,
) -> Sequence[Finding]:
    """The word at the cursor is not judged, nor is its sentence on the strength of half of it."""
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

    growth = abs(edit.growth) if edit else 0
    nearby = (mark for mark in earlier if start - growth <= mark.end and mark.start <= end + growth)
    old = [
        mark
        for mark in _all_carried(nearby, edit, source)
        if _meets(mark, sentence) and not is_at_cursor(mark)
    ]
    old_spans = [(mark.start, mark.end) for mark in old]
    if is_open_ended:
        # Writing on cannot have mended what came before, so those marks stay as they are.
        findings = _in_order([*old, *(f for f in findings if not _meets(f, old_spans))])

    def is_fair(finding: Finding) -> bool:
        is_sure = finding.unknown_word is not None or finding.kind in _NEED_NO_CONTEXT
        return not is_at_cursor(finding) and (is_sure or _meets(finding, old_spans))

    return [finding for finding in findings if not _meets(finding, sentence) or is_fair(finding)]


def _widened(spans: Sequence[Span], edit: Edit | None, source: str) -> Sequence[Span]:
    """The spans after the edit, together with the edit and the words beside it."""
    if edit is None:
        return spans
    start, end = _around(_TWO_WORDS, source, edit.start, edit.new_end)
    before = [(a, min(b, start)) for a, b in spans if a < start]
    moved = ((a + edit.growth, b + edit.growth) for a, b in spans)
    return [*before, (start, end), *((max(a, end), b) for a, b in moved if b > end)]


def _within(spans: Sequence[Span], bounds: Sequence[Span]) -> list[Span]:
    """The parts that two ordered lists of spans have in common."""
    common = []
    for low, high in bounds:
        index = bisect_right(spans, low, key=itemgetter(1))
        while index < len(spans) and spans[index][0] < high:
            common.append((max(spans[index][0], low), min(spans[index][1], high)))
            index += 1
    return common


def _around(pattern: re.Pattern[str], source: str, start: int, end: int) -> Span:
    """The span, grown on each side by what the pattern matches there, reading outwards."""
    sides = source[max(start - _REACH, 0) : start][::-1], source[end : end + _REACH]
    left, right = (match.end() if (match := pattern.match(side)) else 0 for side in sides)
    return start - left, end + right


def _meets(finding: Finding, spans: Sequence[Span]) -> bool:
    index = bisect_right(spans, finding.start, key=itemgetter(1))
    return index < len(spans) and spans[index][0] < finding.end


def _all_carried(findings: Iterable[Finding], edit: Edit | None, source: str) -> Iterable[Finding]:
    return filter(None, (carried(finding, edit, source) for finding in findings))


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=attrgetter("start"))
