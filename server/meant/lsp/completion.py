"""The next word as a short list, and the next few as ghost text."""

import asyncio
from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from lsprotocol import types

from meant.check.preferences import Preferences
from meant.lsp.document import Snapshot
from meant.lsp.server import MeantServer
from meant.prose import Format, Prose

# The predictor brings numpy, which must not delay the answer to `initialize`.
if TYPE_CHECKING:
    from meant.check.checker import Checker
    from meant_lm.predict.predictor import Predictor, Request
    from meant_lm.predict.style import Writer

T = TypeVar("T")

LIST_LENGTH = 5
_SHORTEST_PHRASE = 2


@dataclass(frozen=True)
class _Place:
    snapshot: Snapshot
    format: Format
    offset: int
    others: list[Prose]


def register(server: MeantServer) -> None:
    oracle = _Oracle(server)

    # With no trigger characters, a space opens no list, and Enter still starts a new line.
    @server.feature(types.TEXT_DOCUMENT_COMPLETION)
    async def complete(params: types.CompletionParams) -> types.CompletionList:
        trigger = params.context and params.context.trigger_kind
        is_invited = trigger in (None, types.CompletionTriggerKind.Invoked)
        items = None
        with server.urgently():
            place = await _place(server, params.text_document.uri, params.position)
            if place and place.snapshot.project.settings.completion:
                items = await oracle.ask(place, partial(_items, is_invited=is_invited))
        # Incomplete, so that the editor asks again at each letter and does not filter by itself.
        return types.CompletionList(is_incomplete=items is not None, items=items or [])

    @server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    async def complete_inline(params: types.InlineCompletionParams) -> types.InlineCompletionList:
        items = None
        place = await _place(server, params.text_document.uri, params.position)
        if place and place.snapshot.project.settings.inline_completion:
            items = await oracle.ask(place, _ghost_text)
        return types.InlineCompletionList(items or [])


class _Oracle:
    """Runs the predictors on a thread of their own, so that a list never waits for a check."""

    def __init__(self, server: MeantServer) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1, "predict")
        self._predictors: WeakKeyDictionary[Checker, Predictor] = WeakKeyDictionary()

    async def ask(
        self, place: _Place, answer: Callable[["Predictor", "Request", _Place], T]
    ) -> T | None:
        checker = await self._server.checker(place.snapshot.project)

        def work() -> T | None:
            request = _request(place)
            return answer(self._predictor(checker), request, place) if request else None

        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _predictor(self, checker: "Checker") -> "Predictor":
        from meant_lm.predict.predictor import Predictor

        if checker not in self._predictors:
            self._predictors[checker] = Predictor(checker.model, checker.cache)
        return self._predictors[checker]


async def _place(server: MeantServer, uri: str, position: types.Position) -> _Place | None:
    document = server.documents.get(uri)
    snapshot = await server.snapshot(uri)
    if not (document and document.format and snapshot):
        return None
    if snapshot.prose.is_source_code and not snapshot.project.settings.completion_in_code:
        return None
    checked = (each.checked for each in server.documents.values() if each is not document)
    others = [each.prose for each in checked if each]
    return _Place(snapshot, document.format, snapshot.text.offset(position), others)


def _request(place: _Place) -> "Request | None":
    """None where no word of prose is being written."""
    from meant_lm.predict.cursor import Cursor
    from meant_lm.predict.documents import Draft
    from meant_lm.predict.predictor import Request

    project, prose, offset = place.snapshot.project, place.snapshot.prose, place.offset
    source = prose.source
    if not prose.locate(offset) and not source[offset - 1 : offset].isalnum():
        # A new line is not prose until it has a letter, so see what one would make of it.
        prose = project.read(f"{source[:offset]}a{source[offset:]}", place.format)
    if not (found := prose.locate(offset)):
        return None
    passage, index = found
    cursor = Cursor.at(passage.text, index)
    if cursor is None or not source.endswith(cursor.typed, 0, offset):
        return None
    texts = [each.text for each in prose.passages]
    number = bisect_right(prose.passages, offset, key=lambda each: each.start) - 1
    draft = Draft(
        before=[*texts[:number], passage.text[: index - len(cursor.typed)]],
        after=[passage.text[index:].partition(" ")[2], *texts[number + 1 :]],
        others=[each.text for other in place.others for each in other.passages],
    )
    return Request(draft, cursor, _writer(project.preferences, prose.words))


@lru_cache(maxsize=4)
def _writer(preferences: Preferences, directed: frozenset[str]) -> "Writer":
    from meant_lm.predict.style import Writer

    return Writer(preferences.accepted | directed, preferences.forbidden, preferences.dialect)


def _items(
    predictor: "Predictor", request: "Request", place: _Place, is_invited: bool
) -> list[types.CompletionItem]:
    typed = request.cursor.typed
    if not (typed or is_invited):
        return []
    words = [each.word for each in predictor.predict(request, LIST_LENGTH)]
    replaced = place.snapshot.text.range(place.offset - len(typed), place.offset)
    return [
        types.CompletionItem(
            word,
            kind=types.CompletionItemKind.Text,
            # Every item matches the typed letters equally well, which leaves the order to us.
            # The rest of the word lets it outlive the letters typed while we were answering.
            filter_text=typed + word[len(typed) :],
            sort_text=str(rank),
            text_edit=types.TextEdit(replaced, word),
        )
        for rank, word in enumerate(words)
    ]


def _ghost_text(
    predictor: "Predictor", request: "Request", place: _Place
) -> list[types.InlineCompletionItem]:
    text, offset = place.snapshot.text, place.offset
    if text.source[offset : offset + 1].isalnum():
        return []
    words = predictor.phrase(request)
    if len(words) < _SHORTEST_PHRASE:
        return []
    replaced = text.range(offset - len(request.cursor.typed), offset)
    return [types.InlineCompletionItem(" ".join(words), range=replaced)]
