"""A candidate as a change to its sentence, with the writer's capitals."""

from typing import NamedTuple

from meant.check.batch import Batch
from meant.check.candidates.candidates import Candidates, Edit
from meant.check.conventions import PARTICLES
from meant.check.finding import Kind
from meant_lm.lexicon import UNLISTED, Relation
from meant_lm.tokens import Case, case_of, with_capitals_of

_KINDS = {
    Edit.INSERT: Kind.MISSING_WORD,
    Edit.HYPHENATE: Kind.MISSING_HYPHEN,
    Edit.DROP: Kind.EXTRA_WORD,
    Edit.UNDOUBLE: Kind.DOUBLED_WORD,
    Edit.SPLIT: Kind.MISSING_SPACE,
    Edit.JOIN: Kind.EXTRA_SPACE,
    Edit.MOVE_SPACE: Kind.MISPLACED_SPACE,
}


class Wording(NamedTuple):
    start: int
    end: int
    """A missing or extra word takes in a neighbour, to have a range."""
    text: str
    kind: Kind


def wordings(batch: Batch, candidates: Candidates) -> list[Wording]:
    columns = (candidates.edit, candidates.place, candidates.removed, candidates.relation)
    rows = zip(candidates.words.tolist(), *(column.tolist() for column in columns), strict=True)
    return [_wording(batch, *row) for row in rows]


def _wording(
    batch: Batch, entries: list[int], edit: Edit, place: int, removed: int, relation: int
) -> Wording:
    words = [batch.model.lexicon.spelling(entry) for entry in entries if entry != UNLISTED]
    first, last = place, place + removed - 1
    typed = batch.written(first, max(first, last))
    kind = _KINDS.get(edit) or _kind_of_respelling(batch, place, relation)

    def word(at: int) -> str:
        return batch.written(at, at)

    if edit == Edit.UNDOUBLE:
        last, text = last + removed, typed
    elif edit == Edit.HYPHENATE:
        first, last, text = place - 1, place, f"{word(place - 1)}-{typed}"
    elif edit == Edit.INSERT and batch.is_word[place]:
        last, text = place, _put_before(batch, words[0], place)
    elif edit == Edit.INSERT:
        first, text = last, f"{word(last)} {words[0]}"
    elif edit == Edit.DROP and not batch.is_word[place]:
        first, last, text = place - 1, place + 1, f"{word(place - 1)} {word(place + 1)}"
        kind = Kind.COMPOUND if batch.keys[last] in PARTICLES else Kind.PUNCTUATION
    elif edit == Edit.DROP and batch.is_word[place + 1]:
        last, text = place + 1, word(place + 1)
        text = with_capitals_of(typed[0], text) if batch.opens_sentence[place] else text
    elif edit == Edit.DROP:
        first, text = place - 1, word(place - 1)
    elif edit == Edit.SPLIT:
        text = _spaced_like(typed, words)
        kind = Kind.COMPOUND if batch.is_known[place] and words[-1] in PARTICLES else kind
    elif relation & Relation.APOSTROPHE and case_of(typed) == Case.MIXED:
        text = typed[:-2] + typed[-1]
    elif typed == "I" and not batch.opens_sentence[place]:
        text = words[0]
    else:
        text = with_capitals_of(typed, " ".join(words))
    return Wording(batch.tokens[first].start, batch.tokens[last].end, text, kind)


def _put_before(batch: Batch, missing: str, place: int) -> str:
    typed = batch.written(place, place)
    if not batch.opens_sentence[place] or typed.islower():
        return f"{missing} {typed}"
    is_common = batch.model.lexicon.case[batch.entry[place]] == Case.LOWER and batch.is_known[place]
    return f"{missing.capitalize()} {typed.lower() if is_common and typed.istitle() else typed}"


def _spaced_like(typed: str, words: list[str]) -> str:
    if case_of(typed) != Case.MIXED:
        return with_capitals_of(typed, " ".join(words))
    return f"{typed[: len(words[0])]} {typed[len(words[0]) :]}"


def _kind_of_respelling(batch: Batch, place: int, relation: int) -> Kind:
    if not batch.is_known[place]:
        return Kind.SPELLING
    is_listed = batch.entry[place] != UNLISTED
    if relation & Relation.INFLECTION or (relation & Relation.APOSTROPHE and not is_listed):
        return Kind.WORD_FORM
    return Kind.WRONG_WORD if is_listed else Kind.SPELLING
