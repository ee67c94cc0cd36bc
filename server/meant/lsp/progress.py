"""A progress bar, in the editors that can show one."""

import uuid
from concurrent.futures import Future

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class ProgressBar:
    """Appears at the first report, and can be used again after it ends."""

    def __init__(self, server: LanguageServer, title: str) -> None:
        self._server = server
        self._title = title
        self._token: str | None = None
        self._is_shown = False
        self._percent = 0

    def report(self, done: int, total: int) -> None:
        window = self._server.client_capabilities.window
        if not (window and window.work_done_progress):
            return
        earlier, self._percent = self._percent, min(100 * done // max(total, 1), 100)
        if self._token is None:
            token = self._token = str(uuid.uuid4())
            asking = self._server.window_work_done_progress_create(
                types.WorkDoneProgressCreateParams(token)
            )
            asking.add_done_callback(lambda answer: self._begin(token, answer))
        elif self._is_shown and self._percent != earlier:
            self._send(self._token, types.WorkDoneProgressReport(percentage=self._percent))

    def end(self) -> None:
        if self._token and self._is_shown:
            self._send(self._token, types.WorkDoneProgressEnd())
        self._token, self._is_shown = None, False

    def _begin(self, token: str, answer: Future[None]) -> None:
        if token == self._token and not answer.cancelled() and not answer.exception():
            self._is_shown = True
            self._send(token, types.WorkDoneProgressBegin(self._title, percentage=self._percent))

    def _send(self, token: str, value: object) -> None:
        self._server.progress(types.ProgressParams(token, value))
