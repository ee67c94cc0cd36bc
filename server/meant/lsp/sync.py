"""Keeps our copy of each document, and of each Markdown cell, equal to the editor's."""

from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from meant.lsp.document import Document
from meant.lsp.projects import path_of
from meant.lsp.server import MeantServer
from meant.lsp.text import Text
from meant.prose import format_for


def register(server: MeantServer) -> None:
    def open_document(item: types.TextDocumentItem, path: Path | None) -> None:
        name = item.uri.rpartition("/")[2] if path is None else path.name
        encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        text = Text.of(item.text, encoding)
        document = Document(item.uri, path, format_for(item.language_id, name), item.version, text)
        close_document(types.TextDocumentIdentifier(item.uri))
        server.documents[item.uri] = document
        server.changed(document)

    def change_document(
        named: types.VersionedTextDocumentIdentifier,
        changes: Iterable[types.TextDocumentContentChangeEvent],
    ) -> None:
        if document := server.documents.get(named.uri):
            for change in changes:
                document.change(change)
            document.version = named.version
            server.changed(document)

    def close_document(named: types.TextDocumentIdentifier) -> None:
        if document := server.documents.pop(named.uri, None):
            server.changed(document)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        open_document(params.text_document, path_of(params.text_document.uri))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        change_document(params.text_document, params.content_changes)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if document := server.documents.get(params.text_document.uri):
            document.is_typing = False
            server.changed(document)
        # No file that we watch changes when a new `.bib` file or a nearer project appears.
        server.spawn(server.reload_projects())

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        close_document(params.text_document)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_OPEN)
    def did_open_notebook(params: types.DidOpenNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            open_document(cell, path_of(params.notebook_document.uri))

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def did_change_notebook(params: types.DidChangeNotebookDocumentParams) -> None:
        cells = params.change.cells
        if cells is None:
            return
        if cells.structure:
            for closed in cells.structure.did_close or ():
                close_document(closed)
            for opened in cells.structure.did_open or ():
                open_document(opened, path_of(params.notebook_document.uri))
        for cell in cells.text_content or ():
            change_document(cell.document, cell.changes)

    @server.feature(types.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def did_close_notebook(params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in params.cell_text_documents:
            close_document(cell)
