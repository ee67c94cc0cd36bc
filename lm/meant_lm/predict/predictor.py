"""From the text before the cursor to a short ranked list of words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from meant_lm.cache import QueryCache
from meant_lm.model import BUILT_IN, Model
from meant_lm.predict.backoff import Match
from meant_lm.predict.blend import Blend, shares
from meant_lm.predict.corpus import Corpus
from meant_lm.predict.cursor import Cursor, as_bytes, one_typo_from
from meant_lm.predict.documents import Draft
from meant_lm.predict.evidence import Evidence, as_rows
from meant_lm.predict.glossary import Glossary
from meant_lm.predict.own import OwnExpectation, OwnWords
from meant_lm.predict.style import Speller, Writer, as_typed
from meant_lm.predict.topics import Topics
from meant_lm.table import Array
from meant_lm.tokens import fold

_TYPO_COST = 8.5
_LISTED_BONUS = 4.0
_MOST_STRINGS = 200_000
_MOST_REJECTED = 6
_SURE = 0.75
"""The least chance of all its words together at which a phrase is offered."""
_LONGEST_PHRASE = 6


@dataclass(frozen=True)
class Request:
    draft: Draft
    cursor: Cursor
    writer: Writer

    def after(self, word: str) -> "Request":
        """Once this word and a space are written."""
        *earlier, text = self.draft.before
        draft = replace(self.draft, before=[*earlier, f"{text}{word} "])
        return Request(draft, self.cursor.after(word), self.writer)


@dataclass(frozen=True)
class Prediction:
    word: str
    share: float
    """Its chance, given the letters typed and that a word is being written."""


class Predictor:
    """For one thread at a time."""

    def __init__(self, model: Model, cache: QueryCache, folder: Path = BUILT_IN) -> None:
        self._model = model
        self._corpus = Corpus(model, Topics.load(folder), cache)
        self._glossary = Glossary(model)
        self._own = OwnWords(model.own) if model.own else None
        self._speller = Speller(model)
        self._blend = Blend.load(folder)
        self._last: tuple[object, Evidence, OwnExpectation | None] | None = None

    def predict(self, request: Request, most: int) -> list[Prediction]:
        return list(islice(self._predictions(request), most))

    def phrase(self, request: Request) -> list[str]:
        """The word at the cursor and those after it, for as long as they are likely together.

        A word that is whole is never made longer, nor one that will be at the next letter.
        """
        typed = request.cursor.typed
        if not typed:
            return list(self._likely_words(request))
        words = [] if self.is_whole(request) else list(self._likely_words(request))
        next_letters = words[0][: len(typed) + 1] if words else ""
        is_passed = words and next_letters != words[0] and self._is_whole(next_letters, request)
        return [] if is_passed else words

    def is_whole(self, request: Request) -> bool:
        """Whether the typed letters are a word that people, or these documents, use."""
        return self._is_whole(request.cursor.typed, request)

    def is_finished(self, request: Request) -> bool:
        """Whether the typed letters are likelier a whole word than the start of any other."""
        keys, _ = self._rank(request, is_list=False)
        return keys[:1] == [request.cursor.prefix]

    def match(self, request: Request, word: str) -> Match | None:
        """The longest n-gram that ends with this word, or None if only a word list has it."""
        evidence, own = self._gather(request)
        sources = (evidence.expectation, evidence.recollection, own)
        return Match.strongest(source.match(fold(word)) for source in sources if source)

    def _is_whole(self, typed: str, request: Request) -> bool:
        key, documents = fold(typed), self._gather(request)[0].recollection
        is_theirs = key in request.writer.spellings or documents.has(key)
        return is_theirs or self._speller.is_word(typed)

    def _likely_words(self, request: Request) -> Iterator[str]:
        chance = 1.0
        for _ in range(_LONGEST_PHRASE):
            first = next(self._predictions(request, is_list=False), None)
            typed = request.cursor.typed
            if first is None or not first.word.startswith(typed):
                return
            evidence, _own = self._gather(request)
            chance *= first.share * (1 if typed else evidence.expectation.chance_of_a_word)
            if chance < _SURE:
                return
            yield first.word
            request = request.after(first.word)

    def _predictions(self, request: Request, is_list: bool = True) -> Iterator[Prediction]:
        evidence, _ = self._gather(request)
        cursor, writer = request.cursor, request.writer
        keys, chances = self._rank(request, is_list)
        dialects = writer.dialects(evidence.recollection.dialect_marks())
        offered, rejected = {cursor.prefix}, 0
        entries = self._model.lexicon.find(keys).tolist()
        for key, entry, share in zip(keys, entries, chances.tolist(), strict=True):
            word = self._written(key, entry, share, request, dialects)
            if word and fold(word) not in offered and fold(word) not in writer.forbidden_keys:
                offered.add(fold(word))
                yield Prediction(as_typed(word, cursor, request.draft.apostrophe), share)
            elif (rejected := rejected + 1) > _MOST_REJECTED:
                return

    def _gather(self, request: Request) -> tuple[Evidence, OwnExpectation | None]:
        draft, cursor = request.draft, request.cursor
        if self._last is None or self._last[0] != (draft, cursor.context):
            if len(self._glossary.strings) > _MOST_STRINGS:
                self._glossary = Glossary(self._model)
            evidence = Evidence(self._corpus, self._glossary, draft, cursor)
            own = OwnExpectation(self._own, cursor.context) if self._own else None
            self._last = (draft, cursor.context), evidence, own
        return self._last[1:]

    def _rank(self, request: Request, is_list: bool = True) -> tuple[list[str], Array]:
        """Every candidate's key, best first, and its share."""
        evidence, own = self._gather(request)
        prefix, writer = request.cursor.prefix, request.writer
        searches = [as_bytes(each) for each in ({prefix}, one_typo_from(prefix)) if each]
        proposed = set[str]()
        for prefixes in searches if prefix else [None]:
            proposed.update(evidence.propose(prefixes, request.cursor), writer.propose(prefixes))
            proposed.update(own.propose(prefixes) if own else ())
        keys = sorted(proposed)
        if not keys:
            return [], np.empty(0)
        typo_cost = _TYPO_COST * np.array([not key.startswith(prefix) for key in keys])
        columns = evidence.describe(keys, request.cursor)
        if not is_list:
            # The blend's typist takes an obvious word by its second letter, so it doubts one later.
            columns["typed.letters"] = min(len(prefix), 1)
        is_listed = np.array([key in writer.spellings for key in keys]) * columns["word.is_rare"]
        scores = self._blend.score(as_rows(columns, self._blend.columns, len(keys)))
        chances = shares(scores + _LISTED_BONUS * is_listed - typo_cost)
        if own:
            chances = own.blended(keys, chances, np.exp(columns["mixture"]), np.exp(-typo_cost))
        order = np.argsort(-chances, kind="stable")
        return [keys[place] for place in order], chances[order]

    def _written(
        self, key: str, entry: int, share: float, request: Request, dialects: tuple[str, ...]
    ) -> str | None:
        """As this writer would have it inside a sentence, or None if they would not."""
        speller, listed = self._speller, request.writer.spellings.get(key)
        spellings = self._gather(request)[0].recollection.spellings(key)
        if self._own and not spellings:
            spellings = self._own.spellings(key)
        spelling = speller.spelling(key, entry, spellings)
        if listed:
            return spelling if listed == key else listed
        if not speller.is_sound(spelling, entry, spellings.total()):
            return None
        if (twin := speller.in_dialects(key, dialects)) != key:
            return twin
        if spelling == key and speller.continues_name(key, share, request.cursor, spellings):
            return key.capitalize()
        return spelling
