"""A candidate as a change to the text, with the writer's capitals."""

from typing import NamedTuple

from meant.check.batch import Batch
from meant.check.candidates import Candidates, Edit
from meant.check.finding import Kind
from meant_lm.lexicon import UNLISTED, Relation
from meant_lm.tokens import Case, case_of

_KINDS = {
    Edit.SWAP: Kind.WRONG_WORD,
    Edit.INSERT: Kind.MISSING_WORD,
    Edit.DROP: Kind.EXTRA_WORD,
    Edit.UNDOUBLE: Kind.DOUBLED_WORD,
    Edit.SPLIT: Kind.MISSING_SPACE,
    Edit.JOIN: Kind.EXTRA_SPACE,
    Edit.MOVE_SPACE: Kind.MISPLACED_SPACE,
}


class Rewording(NamedTuple):
    start: int
    end: int
    """Offsets in the piece. A missing or extra word takes in a neighbour, to have a range."""
    text: str
    kind: str


def with_capitals_of(typed: str, fix: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return fix.upper()
    return fix[:1].upper() + fix[1:] if typed[0].isupper() and fix.split()[0].islower() else fix


def rewordings(batch: Batch, candidates: Candidates) -> list[Rewording]:
    columns = (candidates.edit, candidates.place, candidates.removed, candidates.relation)
    rows = zip(candidates.words.tolist(), *(column.tolist() for column in columns), strict=True)
    return [_reword(batch, *row) for row in rows]


def _reword(
    batch: Batch, entries: list[int], edit: Edit, place: int, removed: int, relation: int
) -> Rewording:
    words = [batch.model.lexicon.spelling(entry) for entry in entries if entry != UNLISTED]
    first, last = place, place + removed - 1
    typed = batch.written(first, max(first, last))
    if edit == Edit.UNDOUBLE:
        last, text = last + removed, typed
    elif edit == Edit.INSERT and batch.is_word[place]:
        last, text = place, f"{words[0]} {typed}"
    elif edit == Edit.INSERT:
        first, text = last, f"{batch.written(last, last)} {words[0]}"
    elif edit == Edit.DROP and batch.is_word[place + 1]:
        last, text = place + 1, batch.written(place + 1, place + 1)
        if batch.opens_sentence[place] and typed[0].isupper():
            text = with_capitals_of(typed[0], text)
    elif edit == Edit.DROP:
        first, text = place - 1, batch.written(place - 1, place - 1)
    elif edit == Edit.SPLIT:
        text = _spaced_like(typed, words)
    elif typed == "I" and not batch.opens_sentence[place]:
        text = words[0]
    else:
        text = with_capitals_of(typed, " ".join(words))
    kind = _KINDS.get(edit) or _kind_of_respelling(batch, place, relation)
    return Rewording(batch.tokens[first].start, batch.tokens[last].end, text, kind)


def _spaced_like(typed: str, words: list[str]) -> str:
    if case_of(typed) != Case.MIXED:
        return with_capitals_of(typed, " ".join(words))
    return f"{typed[: len(words[0])]} {typed[len(words[0]) :]}"


def _kind_of_respelling(batch: Batch, place: int, relation: int) -> Kind:
    if not batch.is_known[place] or batch.entry.item(place) == UNLISTED:
        return Kind.SPELLING
    return Kind.WORD_FORM if relation & Relation.INFLECTION else Kind.WRONG_WORD
