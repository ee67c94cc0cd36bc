"""What the features share: the open documents, their projects, and the checkers."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from meant.lsp.document import Document, Snapshot
from meant.lsp.projects import Projects
from meant.lsp.protocol import Protocol
from meant.lsp.text import Text
from meant.project import Project, TooLargeError, load_checker
from meant.project.settings import Settings
from meant.prose import Prose, TooComplexError

if TYPE_CHECKING:
    from meant.check.checker import Checker

log = logging.getLogger(__name__)

_BURST_SECONDS = 0.01
"""Keys that come this close together are one burst, which is checked when it ends."""
_MARKDOWN_CELLS = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithCells([types.NotebookCellLanguage("markdown")], "*")]
)


class MeantServer(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "meant", version("meant"), notebook_document_sync=_MARKDOWN_CELLS, protocol_cls=Protocol
        )
        self.documents: dict[str, Document] = {}
        self.projects = Projects(self, self.warn)
        self.last_busy = time.monotonic()
        self.on_change: list[Callable[[Document], None]] = []
        """Called when a document has opened or closed, or its findings may be different."""
        self.on_checked: list[Callable[[], None]] = []
        self.is_calm = asyncio.Event()
        """Set unless the writer is waiting for an answer, which a check beside it would slow."""
        self.is_calm.set()
        self._urgent = 0
        self._checkers: dict[object, asyncio.Task[Checker]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._said: set[str] = set()

    async def snapshot(self, uri: str) -> Snapshot | None:
        """The document as it is now; None if it is closed, excluded or cannot be read."""
        self.last_busy = time.monotonic()
        document = self.documents.get(uri)
        if document is None:
            return None
        if document.reading is None:
            document.reading = asyncio.create_task(self._read(document, document.text))
        # Others wait for the same reading, so one cancelled request must not end it.
        return await asyncio.shield(document.reading)

    @contextmanager
    def urgently(self) -> Iterator[None]:
        def settle() -> None:
            self._urgent -= 1
            if not self._urgent:
                self.is_calm.set()

        self._urgent += 1
        self.is_calm.clear()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_BURST_SECONDS, settle)

    def open_prose(self) -> list[Prose]:
        """Every open document, as it was last checked."""
        return [document.checked.prose for document in self.documents.values() if document.checked]

    async def checker(self, project: Project) -> "Checker":
        """Projects that use the same models share one checker."""
        settings, key = project.settings, _models(project.settings)
        if key not in self._checkers:
            in_use = {_models(other.settings) for other in self.projects}
            self._checkers = {k: task for k, task in self._checkers.items() if k in in_use}
            self._checkers[key] = asyncio.create_task(self._load_checker(settings))
        return await asyncio.shield(self._checkers[key])

    def loaded_checkers(self) -> list["Checker"]:
        return [t.result() for t in self._checkers.values() if t.done() and not t.exception()]

    def changed(self, document: Document) -> None:
        for listener in self.on_change:
            listener(document)

    def checked(self) -> None:
        for listener in self.on_checked:
            listener()

    async def reload_projects(self) -> None:
        if await self.projects.reload(lambda: (each.path for each in self.documents.values())):
            for document in self.documents.values():
                document.reading = None
                self.changed(document)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background, and logs its failure."""

        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                log.error("A background task failed.", exc_info=task.exception())

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)

    def warn(self, message: str) -> None:
        # The message may quote a project's file, and VS Code makes a link of `[this](command:…)`.
        plain = message.replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, plain))

    def warn_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.warn(message)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Logs it, where pygls would show a pop-up."""
        log.error("A message could not be handled.", exc_info=error.__context__ or error)
        self.protocol.refuse_unreadable(error)

    async def _read(self, document: Document, text: Text) -> Snapshot | None:
        if document.format is None:
            return None
        project = await self.projects.of(document.path)
        if document.path and project.excludes(document.path):
            return None
        try:
            prose = await asyncio.to_thread(project.read, text.source, document.format)
        except (TooLargeError, TooComplexError) as error:
            name = document.path.name if document.path else document.uri
            self.warn_once(f"{name} is not checked: {str(error).rstrip('.')}.")
        except Exception:
            log.exception("The %s reader failed.", document.format.name)
        else:
            return Snapshot(text, project, prose)
        return None

    async def _load_checker(self, settings: Settings) -> "Checker":
        problems: list[str] = []
        try:
            return await asyncio.to_thread(load_checker, settings, problems.append)
        except Exception as error:
            problems.append(f"Nothing can be checked: {error}")
            raise
        finally:
            for problem in problems:
                self.warn_once(problem)


def _models(settings: Settings) -> tuple[Path | None, bool, bool, Path | None]:
    return settings.model, settings.cache, settings.deep == "off", settings.deep_model
