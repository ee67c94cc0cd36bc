"""Getting the deep model, with the writer's consent, and telling the editor which models run."""

import asyncio
import logging
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from meant.lsp.progress import Progress
from meant.lsp.server import MeantServer
from meant.project import deep_folder
from meant.project.files import user_folder
from meant.project.settings import Settings
from meant_lm.deep import store

if TYPE_CHECKING:
    from meant_lm.deep.model import DeepModel

State = Literal[
    "off", "not-installed", "not-downloaded", "downloading", "loading", "ready", "failed"
]

log = logging.getLogger(__name__)

_YES, _NO = "Download", "No"
_NOT_INSTALLED = "Deep reading needs Meant to be installed with its `deep` extra."


class DeepModels:
    def __init__(self, server: MeantServer) -> None:
        self._server = server
        self._loaded: dict[Path, DeepModel] = {}
        self._states: dict[Path, State] = {}
        self._has_offered = False

    @cached_property
    def _is_installed(self) -> bool:
        return store.is_installed()

    def state(self, settings: Settings) -> State:
        if settings.deep == "off":
            return "off"
        folder = deep_folder(settings)
        if folder in self._states:
            return self._states[folder]
        if not self._is_installed:
            return "not-installed"
        return "loading" if settings.deep_model or store.is_ready(folder) else "not-downloaded"

    async def get(self, settings: Settings) -> "DeepModel | None":
        """The model, if these settings want it and it can be had without a download."""
        folder, state = deep_folder(settings), self.state(settings)
        if state == "loading":
            try:
                self._loaded[folder] = await asyncio.to_thread(store.load, folder)
                self._states[folder] = "ready"
            except Exception as error:
                self.give_up(settings, error)
        elif state == "not-downloaded" and not self._has_offered:
            self._has_offered = True
            if settings.deep == "on" or not _refusal().exists():
                self._server.spawn(self._offer())
        elif state == "not-installed" and settings.deep == "on":
            self._server.warn_once(_NOT_INSTALLED)
        return None if state == "off" else self._loaded.get(folder)

    def give_up(self, settings: Settings, error: Exception) -> None:
        folder = deep_folder(settings)
        self._states[folder] = "failed"
        self._loaded.pop(folder, None)
        log.error("Deep reading failed.", exc_info=error)
        cause = error if isinstance(error, store.DeepError) else "Deep reading failed."
        self._server.warn_once(f"{cause} Meant carries on with the built-in model.")

    async def download(self) -> None:
        """Always to our own folder, never to one that a setting names."""
        folder, loop = store.default_folder(), asyncio.get_running_loop()
        if not self._is_installed:
            self._server.warn(_NOT_INSTALLED)
            return
        if self._states.get(folder) in ("downloading", "ready"):
            return
        progress = Progress(self._server, "Meant: downloading the deep model")

        def report(done: int, total: int) -> None:
            loop.call_soon_threadsafe(progress.report, done, total)

        self._states[folder] = "downloading"
        self._server.checked()
        try:
            await asyncio.to_thread(store.download, folder, report)
        except store.DeepError as error:
            self._server.warn(str(error))
        finally:
            progress.end()
            del self._states[folder]
            self._server.checked()

    async def _offer(self) -> None:
        offer = types.ShowMessageRequestParams(
            types.MessageType.Info,
            "Meant catches more errors with a neural model that runs on this computer. "
            f"Download it from huggingface.co ({store.DOWNLOAD_MB} MB)?",
            [types.MessageActionItem(_YES), types.MessageActionItem(_NO)],
        )
        try:
            answer = await self._server.window_show_message_request_async(offer)
        except JsonRpcException:
            return  # This editor cannot ask.
        if answer and answer.title == _YES:
            await self.download()
            return
        with suppress(OSError):
            _refusal().parent.mkdir(parents=True, exist_ok=True)
            _refusal().touch()


def _refusal() -> Path:
    return user_folder() / "deep-download-declined"
