"""Keeps our copy of each document, and of each cell of a notebook, equal to the editor's."""

import time
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from meant.lsp.documents.document import Document
from meant.lsp.documents.text import Text
from meant.lsp.features.diagnostics import Diagnostics
from meant.lsp.projects import path_of
from meant.lsp.server import MeantServer
from meant.prose import Format, format_for


def register(server: MeantServer) -> None:
    language_ids: list[str] = []
    saved_by_timer: set[str] = set()

    def change_document(
        named: types.VersionedTextDocumentIdentifier,
        changes: Iterable[types.TextDocumentContentChangeEvent],
    ) -> None:
        if document := server.documents.get(named.uri):
            for change in changes:
                document.change(change)
            document.version = named.version
            document.is_outdated.set()
            server.pace.last_key = time.monotonic()

    def open_document(
        item: types.TextDocumentItem, path: Path | None, format: Format | None
    ) -> None:
        close_document(types.TextDocumentIdentifier(item.uri))
        encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        text = Text.of(item.text, encoding)
        document = Document(item.uri, path, format, item.version, text)
        server.documents[item.uri] = document
        document.set_up(server.setup_of(document))
        server.spawn(Diagnostics(server, document).follow())

    def open_cell(cell: types.TextDocumentItem, notebook: str) -> None:
        open_document(cell, path_of(notebook), format_for(cell.language_id, None))

    def close_document(named: types.TextDocumentIdentifier) -> None:
        if document := server.documents.pop(named.uri, None):
            document.close()
            params = {"uri": document.uri, "diagnostics": []}
            server.protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def format_of(item: types.TextDocumentItem, path: Path | None) -> Format | None:
        name = item.uri.rpartition("/")[2] if path is None else path.name
        # Eglot gives every file the language of its first, and long did not say who it is.
        is_inherited = server.client_name in (None, "Eglot") and [item.language_id] == language_ids
        language_ids[:] = language_ids or [item.language_id]
        return (is_inherited and format_for(None, name)) or format_for(item.language_id, name)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item, path = params.text_document, path_of(params.text_document.uri)
        open_document(item, path, format_of(item, path))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        change_document(params.text_document, params.content_changes)

    @server.feature(types.TEXT_DOCUMENT_WILL_SAVE)
    def will_save(params: types.WillSaveTextDocumentParams) -> None:
        saved_by_timer.discard(params.text_document.uri)
        if params.reason == types.TextDocumentSaveReason.AfterDelay:
            saved_by_timer.add(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if document := server.documents.get(params.text_document.uri):
            # A timer can save in the middle of a word.
            document.is_typing &= document.uri in saved_by_timer
            document.is_outdated.set()
        server.spawn(server.reload())
        server.projects.index_again()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        close_document(params.text_document)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def did_open_notebook(params: types.DidOpenNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            open_cell(cell, params.notebook_document.uri)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def did_change_notebook(params: types.DidChangeNotebookDocumentParams) -> None:
        cells = params.change.cells
        if cells is None:
            return
        if cells.structure:
            for closed in cells.structure.did_close or ():
                close_document(closed)
            for opened in cells.structure.did_open or ():
                open_cell(opened, params.notebook_document.uri)
        for cell in cells.text_content or ():
            change_document(cell.document, cell.changes)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def did_close_notebook(params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            close_document(cell)
