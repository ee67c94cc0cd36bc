"""Quick fixes, and the commands behind them. The server writes the lists, so every editor can."""

import asyncio
from collections.abc import Callable, Iterator

from lsprotocol import types

from meant.check.finding import Finding, Fix
from meant.lsp.diagnostics import as_json
from meant.lsp.document import Document, Snapshot
from meant.lsp.projects import path_of
from meant.lsp.server import MeantServer
from meant.project import Project, Scope

_ADD_WORD = "meant.addWord"
_IGNORE = "meant.ignoreFinding"
_WORD_LIST_PATH = "meant.wordListPath"
_MAX_FINDINGS = 10
"""A selection of the whole document does not want a menu of every fix in it."""

_Offer = tuple[str, types.WorkspaceEdit | types.Command]


def register(server: MeantServer) -> None:
    quick_fix = types.CodeActionKind.QuickFix

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([quick_fix]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        document = server.documents.get(params.text_document.uri)
        if (
            not document
            or not document.checked
            or quick_fix not in (params.context.only or [quick_fix])
        ):
            return []
        return _Menu(server, document, document.checked).actions(params)

    async def project_of(uri: str | None) -> Project:
        document = server.documents.get(uri or "")
        return await server.projects.of(document.path if document else path_of(uri or ""))

    async def write(uri: str, add: Callable[[Project], None]) -> None:
        try:
            await asyncio.to_thread(add, await project_of(uri))
        except ValueError as error:
            server.warn(str(error))
        await server.reload_projects()

    @server.command(_ADD_WORD)
    async def add_word(uri: str, word: str, scope: Scope) -> None:
        await write(uri, lambda project: project.add_word(word, scope))

    @server.command(_IGNORE)
    async def ignore(uri: str, entry: str, scope: Scope) -> None:
        await write(uri, lambda project: project.add_ignored(entry, scope))

    # pygls fails on a first parameter whose type is not a class.
    @server.command(_WORD_LIST_PATH)
    async def word_list_path(_: MeantServer, scope: Scope, uri: str | None) -> str | None:
        project = await project_of(uri)
        return str(project.word_list(scope)) if project.root or scope == "user" else None


class _Menu:
    """Works from the marks that the editor shows, so it never waits for a check."""

    def __init__(self, server: MeantServer, document: Document, checked: Snapshot) -> None:
        self._server = server
        self._document = document
        self._checked = checked
        self._shown = document.shown()

    def actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        # Some editors send the diagnostics of the whole line, wherever the cursor is.
        places = [params.range, *(mark.range for mark in params.context.diagnostics)]
        chosen = next(filter(None, map(self._at, places[: _MAX_FINDINGS + 1])), [])
        actions = []
        for then, now in chosen[:_MAX_FINDINGS]:
            (data,) = as_json([now], self._document.text)
            diagnostic = self._server.protocol.structure(data, types.Diagnostic)
            for rank, (title, effect) in enumerate([*self._fixes(now), *self._commands(then)]):
                action = types.CodeAction(title, types.CodeActionKind.QuickFix, [diagnostic])
                if isinstance(effect, types.Command):
                    action.command = effect
                else:
                    action.edit, action.is_preferred = effect, rank == 0
                actions.append(action)
        return actions

    def _at(self, place: types.Range) -> list[tuple[Finding, Finding]]:
        start, end = map(self._document.text.offset, (place.start, place.end))
        return [(then, now) for then, now in self._shown if now.start <= end and start <= now.end]

    def _fixes(self, finding: Finding) -> Iterator[_Offer]:
        for fix in finding.fixes:
            yield f'Change to "{fix.words}"', self._edit([(finding, fix)])
        if finding.unknown_word and finding.fixes:
            typed, meant = finding.words.casefold(), finding.fixes[0].words
            everywhere = [
                (other, same)
                for _, other in self._shown
                if other.words.casefold() == typed and (same := _fix_to(meant, other))
            ]
            if len(everywhere) > 1:
                yield f'Change every "{finding.words}" to "{meant}"', self._edit(everywhere)

    def _commands(self, finding: Finding) -> Iterator[_Offer]:
        uri, path, project = self._document.uri, self._document.path, self._checked.project
        if word := finding.unknown_word:
            for scope in ("project", "user") if project.root else ("user",):
                title = f'Add "{word}" to {scope} words'
                yield (
                    title,
                    types.Command(title=title, command=_ADD_WORD, arguments=[uri, word, scope]),
                )
        title = f'Ignore "{finding.words}" here'
        arguments = [
            uri,
            project.ignore_entry(finding, self._checked.prose, path),
            project.scope_of(path),
        ]
        yield title, types.Command(title=title, command=_IGNORE, arguments=arguments)

    def _edit(self, fixes: list[tuple[Finding, Fix]]) -> types.WorkspaceEdit:
        document = self._document
        ranges = document.text.ranges([(finding.start, finding.end) for finding, _ in fixes])
        edits = [
            types.TextEdit(at, fix.replacement) for at, (_, fix) in zip(ranges, fixes, strict=True)
        ]
        workspace = self._server.client_capabilities.workspace
        if workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes:
            # With the version, an editor can refuse the fix if the text has moved on.
            named = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
            return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(named, edits)])
        return types.WorkspaceEdit({document.uri: edits})


def _fix_to(words: str, finding: Finding) -> Fix | None:
    """The finding's own fix, which keeps its capitals and markup."""
    return next((fix for fix in finding.fixes if fix.words.casefold() == words.casefold()), None)
