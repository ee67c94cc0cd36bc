"""Starting, noticing changes outside the documents, and leaving."""

import asyncio
import os
import time
from contextlib import suppress
from typing import NoReturn

from lsprotocol import types

from meant.lsp.protocol import Protocol
from meant.lsp.server import MeantServer

# Few editors watch files for a server, and none watches the user's lists. A look costs some
# dozens of `stat` calls.
_LOOK_SECONDS = 1
_FLUSH_SECONDS = 2
_AWAY_SECONDS = 30
"""After this long without a message, the next look waits for one, or for as long again."""


def register(server: MeantServer) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.projects.set_initial_options(params.initialization_options)
        server.client_name = params.client_info.name if params.client_info else None
        # An editor outside our container gives an id that means nothing here.
        editor_id = params.process_id if _is_running(params.process_id) else None
        server.spawn(_watch(server, editor_id))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        server.projects.set_editor_settings(params.settings)
        await server.reload()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    async def did_change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
        await server.reload()

    @server.feature(types.EXIT)
    def exit_now(_: None) -> None:
        leave(server)


def leave(server: MeantServer) -> NoReturn:
    """Ends the process at once: an ordinary exit would wait for each thread's work."""
    try:
        server.checkers.flush()
    finally:
        os._exit(0 if server.protocol.was_shut_down else 1)


async def _watch(server: MeantServer, editor_id: int | None) -> None:
    while True:
        try:
            await _time_to_look(server.protocol)
        except asyncio.CancelledError:  # The input has ended.
            leave(server)
        if editor_id and not _is_running(editor_id):
            leave(server)
        if server.projects.are_stale() or server.checkers.are_stale():
            await server.reload()
        if server.pace.has_worked and not server.pace.seconds_to_pause(_FLUSH_SECONDS):
            server.pace.has_worked = False
            await asyncio.to_thread(server.checkers.flush)


async def _time_to_look(protocol: Protocol) -> None:
    await asyncio.sleep(_LOOK_SECONDS)
    if time.monotonic() > protocol.last_message + _AWAY_SECONDS:
        protocol.has_spoken.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(protocol.has_spoken.wait(), _AWAY_SECONDS)


def _is_running(process_id: int | None) -> bool:
    # On Windows `kill` would interrupt the editor. There, the end of our input is the only sign.
    if os.name != "posix" or process_id is None or process_id <= 0:
        return False
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True
