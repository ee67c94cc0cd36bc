"""What the checker reports, and how it is put to a writer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Kind(StrEnum):
    """The values are the stable codes of diagnostics, reports and settings."""

    SPELLING = "spelling"
    UNKNOWN_WORD = "unknown-word"
    WRONG_WORD = "wrong-word"
    WORD_FORM = "word-form"
    MISSING_WORD = "missing-word"
    EXTRA_WORD = "extra-word"
    DOUBLED_WORD = "doubled-word"
    MISSING_SPACE = "missing-space"
    EXTRA_SPACE = "extra-space"
    MISPLACED_SPACE = "misplaced-space"
    MISSING_HYPHEN = "missing-hyphen"
    COMPOUND = "compound"
    CAPITAL = "capital"
    PUNCTUATION = "punctuation"
    IDENTIFIER = "identifier"
    DIALECT = "dialect"
    FORBIDDEN_WORD = "forbidden-word"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


class Basis(IntEnum):
    """What speaks most plainly for a finding's first fix."""

    SLIP = 0
    """Only that the two are spelled alike."""
    NEIGHBOURS = 1
    READER = 2
    CONVENTION = 3


def severity_of(score: float) -> Severity:
    return (Severity.HINT, Severity.WARNING, Severity.ERROR)[min(int(score), 2)]


@dataclass(frozen=True, slots=True)
class Fix:
    replacement: str
    """Source text that replaces the finding's range, with any markup inside it kept."""
    words: str
    """The same as a reader sees it."""
    share: float
    """Its probability, among the candidates and leaving the text alone."""


@dataclass(frozen=True, slots=True)
class Finding:
    start: int
    end: int
    """Code-point offsets into the source, once it is placed. Until then, into its text."""
    words: str
    """The marked text as a reader sees it: no markup, and on one line."""
    kind: Kind
    severity: Severity
    score: float
    fixes: tuple[Fix, ...]
    """Best first."""
    unknown_word: str | None = None
    """The word to add to a list, if the finding is on one that the lexicon lacks."""
    certain: bool = False
    """Whether the first fix is safe to apply unseen."""
    basis: Basis = Basis.SLIP

    @classmethod
    def of(
        cls,
        text: str,
        start: int,
        end: int,
        kind: Kind,
        score: float,
        fixes: Iterable[tuple[str, float]],
        basis: Basis,
    ) -> "Finding":
        """Each fix comes with its share."""
        score = math.floor(100 * score) / 100
        offered = tuple(Fix(words, words, share) for words, share in fixes)
        return cls(
            start, end, text[start:end], kind, severity_of(score), score, offered, basis=basis
        )

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    @property
    def message(self) -> str:
        problem = _PROBLEMS[self.kind].format(self.words)
        return f'{problem} Did you mean "{self.fixes[0].words}"?' if self.fixes else problem


_PROBLEMS = {
    Kind.SPELLING: '"{}" looks misspelled.',
    Kind.UNKNOWN_WORD: '"{}" is not a known word.',
    Kind.WRONG_WORD: '"{}" is unlikely here.',
    Kind.WORD_FORM: '"{}" may be the wrong form here.',
    Kind.MISSING_WORD: 'A word may be missing beside "{}".',
    Kind.EXTRA_WORD: '"{}" may have a word too many.',
    Kind.DOUBLED_WORD: '"{}" repeats itself.',
    Kind.MISSING_SPACE: '"{}" may be missing a space.',
    Kind.EXTRA_SPACE: '"{}" may be one word.',
    Kind.MISPLACED_SPACE: '"{}" may have its space in the wrong place.',
    Kind.MISSING_HYPHEN: '"{}" may need a hyphen.',
    Kind.COMPOUND: '"{}" is a noun; the verb is two words.',
    Kind.CAPITAL: '"{}" needs a capital.',
    Kind.PUNCTUATION: '"{}" has a stray or missing space or mark.',
    Kind.IDENTIFIER: 'The name "{}" looks misspelled.',
    Kind.DIALECT: '"{}" is the spelling of another dialect.',
    Kind.FORBIDDEN_WORD: '"{}" is forbidden by a word list.',
}
