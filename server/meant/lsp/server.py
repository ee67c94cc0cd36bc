"""What the features share: the open documents, their projects, and the models."""

import asyncio
import logging
from collections.abc import Coroutine
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from meant.lsp.checkers import Checkers
from meant.lsp.documents.document import Document, Setup
from meant.lsp.pace import Pace
from meant.lsp.predictions import Predictions
from meant.lsp.projects import Projects
from meant.lsp.protocol import Protocol, converter

log = logging.getLogger(__name__)

_EVERY_CELL = types.NotebookDocumentSyncOptions([types.NotebookDocumentFilterWithNotebook("*")])


class MeantServer(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "meant",
            version("meant"),
            notebook_document_sync=_EVERY_CELL,
            protocol_cls=Protocol,
            converter_factory=converter,
        )
        self.documents: dict[str, Document] = {}
        self.projects = Projects(self, self.warn, self.set_up_again)
        self.checkers = Checkers(self.warn_once, self.protocol.notify_plainly)
        self.predictions = Predictions(self.documents)
        self.pace = Pace()
        self.client_name: str | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._said: set[str] = set()

    async def setup_of(self, document: Document) -> Setup | None:
        if document.format is None:
            return None
        project = await self.projects.of(document.path)
        if document.path and project.excludes(document.path):
            return None
        checker = await self.checkers.of(project.settings)
        return Setup(document.format, project.at(document.path), checker)

    def set_up_again(self) -> None:
        """Every document is checked anew, since a project or a model has changed."""
        for document in self.documents.values():
            document.set_up(self.setup_of(document))

    async def reload(self) -> None:
        await self.projects.reload(lambda: (each.path for each in self.documents.values()))
        if self.checkers.keep_only(project.settings for project in self.projects):
            self.set_up_again()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background, and logs its failure."""

        def finish(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                log.error("A background task failed.", exc_info=task.exception())

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)

    def warn(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        # The message may quote a project's file, and VS Code makes a link of `[this](command:…)`.
        self.window_show_message(types.ShowMessageParams(kind, message.replace("](", "] (")))

    def warn_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.warn(message)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Logs it, where pygls would show a pop-up."""
        log.error("A message could not be handled.", exc_info=error.__context__ or error)
        self.protocol.refuse_unreadable(error)
