"""Asks the predictor about a place in a document, on a thread that no check can keep waiting."""

import asyncio
from bisect import bisect_right
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from typing import TypeVar
from weakref import WeakKeyDictionary

from meant.check.checker import Checker
from meant.check.preferences import Preferences
from meant.lsp.documents.document import Document, Snapshot
from meant.project import Settings, TooLargeError
from meant.prose import Prose, UnreadableError
from meant_lm.predict.cursor import Cursor
from meant_lm.predict.documents import Draft
from meant_lm.predict.predictor import Predictor, Request
from meant_lm.predict.style import Writer

T = TypeVar("T")

_REACH = 2_000
"""The predictor looks at no more passages than this: before the cursor, after it, and elsewhere."""
_text = attrgetter("text")


class Predictions:
    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._thread = ThreadPoolExecutor(1, "predict")
        self._predictors: WeakKeyDictionary[Checker, Predictor] = WeakKeyDictionary()

    async def ask(
        self,
        document: Document,
        offset: int,
        is_wanted: Callable[[Settings], bool],
        answer: Callable[[Predictor, Request], T],
    ) -> T | None:
        """None where no word of prose is being written, or the settings want no answer."""
        try:
            snapshot = await document.snapshot()
        except (TooLargeError, UnreadableError):
            return None
        if snapshot is None or not is_wanted(snapshot.setup.project.settings):
            return None
        checker = snapshot.setup.checker
        checked = (each.checked for each in self._documents.values() if each is not document)
        others = [each.prose for each in checked if each]

        def work() -> T | None:
            if not (request := _request(document, snapshot, offset, others)):
                return None
            if checker not in self._predictors:
                self._predictors[checker] = Predictor(checker.model, checker.cache)
            return answer(self._predictors[checker], request)

        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def is_half_typed(self, document: Document) -> bool:
        """Whether the letters just typed are most likely the start of a longer word."""

        def goes_on(predictor: Predictor, request: Request) -> bool:
            typed = request.cursor.typed.lower()
            if not typed or predictor.is_finished(request):
                return False
            return any(
                each.word.lower().startswith(typed) for each in predictor.predict(request, 1)
            )

        cursor = document.cursor
        is_at_end = document.is_writing and not document.text.source[cursor : cursor + 1].isalnum()
        return is_at_end and bool(await self.ask(document, cursor, lambda _: True, goes_on))


def suggests_in(document: Document, settings: Settings) -> bool:
    return settings.completion_in_code or not (document.format and document.format.is_source_code)


def _request(
    document: Document, snapshot: Snapshot, offset: int, others: list[Prose]
) -> Request | None:
    (format, project, _), prose = snapshot.setup, snapshot.prose
    source = prose.source
    if not prose.locate(offset) and not source[offset - 1 : offset].isalnum():
        # A new line is not prose until it has a letter, so see what one would make of it.
        prose = project.read(f"{source[:offset]}a{source[offset:]}", format, document.path)
    if not (found := prose.locate(offset)):
        return None
    passage, index = found
    cursor = Cursor.at(passage.text, index)
    if cursor is None or not source.endswith(cursor.typed, 0, offset):
        return None
    number = bisect_right(prose.passages, offset, key=attrgetter("start")) - 1
    before = prose.passages[max(number - _REACH, 0) : number]
    after = prose.passages[number + 1 : number + _REACH]
    elsewhere = islice(chain.from_iterable(other.passages for other in others), _REACH)
    draft = Draft(
        before=[*map(_text, before), passage.text[: index - len(cursor.typed)]],
        after=[passage.text[index:].partition(" ")[2], *map(_text, after)],
        others=[*map(_text, elsewhere)],
    )
    return Request(draft, cursor, _writer(project.preferences, prose.words))


@lru_cache(maxsize=4)
def _writer(preferences: Preferences, directed: frozenset[str]) -> Writer:
    return Writer(preferences.accepted | directed, preferences.forbidden, preferences.dialect)
