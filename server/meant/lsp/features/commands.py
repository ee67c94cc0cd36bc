"""The commands. The server writes the lists of words and ignored findings, so every editor can."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from meant.lsp.projects import path_of
from meant.lsp.server import MeantServer
from meant.project import Project, Scope

ADD_WORD, REMOVE_WORD = "meant.addWord", "meant.removeWord"
IGNORE, STOP_IGNORING = "meant.ignoreFinding", "meant.stopIgnoring"

_Change = Callable[[Project, str, Scope], object]


class _Addition(NamedTuple):
    title: str
    remove: _Change
    uri: str | None
    line: str
    scope: Scope


def register(server: MeantServer) -> None:
    additions: list[_Addition] = []

    async def project_of(uri: str | None) -> Project:
        document = server.documents.get(uri or "")
        return await server.projects.of(document.path if document else path_of(uri or ""))

    async def write(change: _Change, uri: str | None, line: object, scope: Scope) -> bool:
        """Whether it reported a change."""
        if not isinstance(line, str):
            raise JsonRpcInvalidParams("The second argument must be a string.")
        try:
            return bool(await asyncio.to_thread(change, await project_of(uri), line, scope))
        except ValueError as error:
            server.warn(str(error))
            return False
        finally:
            await server.reload()

    # pygls fails on a first parameter whose type is not a class, and makes a `str` of anything.
    @server.command(ADD_WORD)
    async def add_word(_: MeantServer, uri: str | None, word: Any, scope: Scope) -> None:
        if await write(Project.add_word, uri, word, scope):
            title = f'adding "{word}" to {scope} words'
            additions.append(_Addition(title, Project.remove_word, uri, word, scope))

    @server.command(IGNORE)
    async def ignore(_: MeantServer, uri: str | None, entry: Any, scope: Scope) -> None:
        if await write(Project.add_ignored, uri, entry, scope):
            title = f'ignoring "{entry}"'
            additions.append(_Addition(title, Project.remove_ignored, uri, entry, scope))

    @server.command(REMOVE_WORD)
    async def remove_word(_: MeantServer, uri: str | None, word: Any, scope: Scope) -> None:
        await write(Project.remove_word, uri, word, scope)
        additions[:] = [each for each in additions if (each.line, each.scope) != (word, scope)]

    @server.command(STOP_IGNORING)
    async def stop_ignoring(_: MeantServer, uri: str | None, entry: Any, scope: Scope) -> None:
        await write(Project.remove_ignored, uri, entry, scope)
        additions[:] = [each for each in additions if (each.line, each.scope) != (entry, scope)]

    @server.command("meant.undo")
    async def undo() -> None:
        if not additions:
            server.warn("No word was added, and no finding ignored.", types.MessageType.Info)
            return
        _, remove, uri, line, scope = additions.pop()
        await write(remove, uri, line, scope)

    @server.command("meant.wordListPath")
    async def word_list_path(_: MeantServer, scope: Scope, uri: str | None) -> str | None:
        project = await project_of(uri)
        return str(project.word_list(scope)) if project.root or scope == "user" else None

    @server.command("meant.status")
    async def status(_: MeantServer, uri: str | None) -> dict[str, Any]:
        """What is in force for a document. Its project's files overrule the editor."""
        document = server.documents.get(uri or "")
        settings = (await project_of(uri)).at(document.path if document else None).settings
        return {
            **server.checkers.status(await server.checkers.of(settings), settings),
            "format": document.checked.setup.format.name if document and document.checked else None,
            "dialect": settings.dialect,
            "inlineCompletion": settings.inline_completion,
            "undo": additions[-1].title if additions else None,
        }
