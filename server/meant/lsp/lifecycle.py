"""Starting, noticing changes outside the documents, and leaving."""

import asyncio
import os
import time
from typing import NoReturn

from lsprotocol import types

from meant.lsp.server import MeantServer

# Few editors watch files for a server, and none watches the user's lists. A look costs some
# dozens of `stat` calls.
_LOOK_SECONDS = 1
_IDLE_SECONDS = 2


def register(server: MeantServer) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.projects.set_initial_options(params.initialization_options)
        # An editor outside our container gives an id that means nothing here.
        editor_id = params.process_id if _is_running(params.process_id) else None
        server.spawn(_watch(server, editor_id))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        server.projects.set_editor_settings(params.settings)
        await server.reload_projects()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    async def did_change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
        await server.reload_projects()

    @server.feature(types.EXIT)
    def exit_now(_: None) -> None:
        leave(server)


def leave(server: MeantServer) -> NoReturn:
    """Ends the process at once: an ordinary exit would wait for each thread's work."""
    try:
        _flush(server)
    finally:
        os._exit(0 if server.protocol.was_shut_down else 1)


async def _watch(server: MeantServer, editor_id: int | None) -> None:
    flushed = server.last_busy
    while True:
        try:
            await asyncio.sleep(_LOOK_SECONDS)
        except asyncio.CancelledError:  # The input has ended.
            leave(server)
        if editor_id and not _is_running(editor_id):
            leave(server)
        if server.projects.are_stale():
            await server.reload_projects()
        if flushed != server.last_busy and time.monotonic() > server.last_busy + _IDLE_SECONDS:
            flushed = server.last_busy
            await asyncio.to_thread(_flush, server)


def _flush(server: MeantServer) -> None:
    for checker in server.loaded_checkers():
        checker.cache.flush()


def _is_running(process_id: int | None) -> bool:
    # On Windows `kill` would interrupt the editor. There, the end of our input is the only sign.
    if os.name != "posix" or process_id is None or process_id <= 0:
        return False
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True
