"""An editor for tests, which drives a real `meant serve` through pytest-lsp."""

import asyncio
import re
import sys
from pathlib import Path

import psutil
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = [str(Path(sys.executable).with_name("meant")), "serve"]
PATIENCE = 60
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


class Editor:
    def __init__(self, client, root, encoding):
        self.client = client
        self.root = root
        self.encoding = encoding
        self.process = psutil.Process(client._server.pid)
        self.published = []
        self.statuses = []
        self._opened = 0
        # lsprotocol takes any action that has a command for a bare command.
        converter = client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction,
            lambda data, _: converter.structure(data, types.CodeAction),
        )
        features = client.protocol.fm.features
        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self.published.append
        features["meant/status"] = self.statuses.append

    @classmethod
    async def start(
        cls, root, encoding="utf-16", folders=None, section=None, command=SERVER, **options
    ):
        """`options` are initialization options; `section` is the editor's `meant` section."""
        client = await ClientServerConfig(command).start()
        client.set_configuration(section, section="meant")
        editor = cls(client, root, encoding)
        capabilities = client_capabilities("visual-studio-code")
        capabilities.general.position_encodings = [encoding]
        capabilities.notebook_document = types.NotebookDocumentClientCapabilities(
            types.NotebookDocumentSyncClientCapabilities()
        )
        folders = [root] if folders is None else folders
        editor.initialized = await client.initialize_session(
            types.InitializeParams(
                capabilities,
                client_info=types.ClientInfo("Tests"),
                initialization_options={"deep": "off", **options},
                workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders],
            )
        )
        return editor

    async def stop(self):
        if self.client._server.returncode is None:
            self.process.kill()
        await self.client.stop()

    @property
    def messages(self):
        return [params.message for params in self.client.messages]

    def open(self, text, name=None, language="markdown"):
        """`name` is a path in the project, or a URI."""
        self._opened += 1
        name = name or f"draft-{self._opened}.md"
        document = Document(self, name if ":" in name else (self.root / name).as_uri(), text)
        item = types.TextDocumentItem(document.uri, language, document.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return document

    async def execute(self, command, *arguments):
        params = types.ExecuteCommandParams(command=command, arguments=list(arguments))
        return await self.client.workspace_execute_command_async(params)


class Document:
    """Counts positions in its own, plain way, so that the server's are checked."""

    def __init__(self, editor, uri, text):
        self.editor = editor
        self.client = editor.client
        self.uri = uri
        self.id = types.TextDocumentIdentifier(uri)
        self.text = text
        self.version = 1

    def position(self, offset):
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        codec, unit = _CODECS[self.editor.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec, "surrogatepass")) // unit)

    def offset(self, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))][position.line]
        codec, unit = _CODECS[self.editor.encoding]
        rest = self.text[start : start + position.character].encode(codec, "surrogatepass")
        return start + len(rest[: unit * position.character].decode(codec, "surrogatepass"))

    def range_of(self, words):
        start = self.text.index(words)
        return types.Range(self.position(start), self.position(start + len(words)))

    def text_at(self, place):
        return self.text[self.offset(place.start) : self.offset(place.end)]

    def edit(self, start, end, new):
        self.send(self.change(start, end, new))

    def change(self, start, end, new):
        """Makes the change here, and leaves it to be sent."""
        place = types.Range(self.position(start), self.position(end))
        self.text = self.text[:start] + new + self.text[end:]
        return types.TextDocumentContentChangePartial(place, new)

    def set_text(self, text):
        self.text = text
        self.send(types.TextDocumentContentChangeWholeDocument(text))

    def replace(self, old, new):
        start = self.text.index(old)
        self.edit(start, start + len(old), new)

    async def type(self, keys, at=None):
        """What is marked straight after each key."""
        seen = []
        for offset, key in enumerate(keys, len(self.text) if at is None else at):
            self.edit(offset, offset, key)
            await self.diagnostics()
            seen.append([self.text_at(mark.range) for mark in self.pushes()[0]])
        return seen

    def save(self, reason=types.TextDocumentSaveReason.Manual):
        self.client.text_document_will_save(types.WillSaveTextDocumentParams(self.id, reason))
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def pushes(self):
        """Each list of diagnostics that was published for the current version."""
        current = self.uri, self.version
        return [list(p.diagnostics) for p in self.editor.published if (p.uri, p.version) == current]

    async def diagnostics(self):
        return (await until(self.pushes))[-1]

    async def marked(self):
        return [self.text_at(mark.range) for mark in await self.diagnostics()]

    async def comes_to_mark(self, *words):
        """Waits for exactly these marks."""
        try:
            await until(lambda: self.pushes() and self.words(self.pushes()[-1]) == words)
        except TimeoutError:
            raise AssertionError(f"{await self.marked()} are marked, not {words}") from None

    async def actions(self, words, only=None, trigger=None):
        context = types.CodeActionContext([], only, trigger)
        params = types.CodeActionParams(self.id, self.range_of(words), context)
        return list(await self.client.text_document_code_action_async(params))

    async def choose(self, words, title):
        await self.diagnostics()
        (action,) = (action for action in await self.actions(words) if action.title == title)
        await self.take(action)

    async def take(self, action):
        if action.command:
            await self.editor.execute(action.command.command, *action.command.arguments)
            return
        (changes,) = action.edit.document_changes
        assert changes.text_document.version == self.version
        for edit in reversed(changes.edits):
            self.edit(self.offset(edit.range.start), self.offset(edit.range.end), edit.new_text)

    async def hover(self, words):
        params = types.HoverParams(self.id, self.range_of(words).start)
        return await self.client.text_document_hover_async(params)

    def words(self, diagnostics):
        return tuple(self.text_at(mark.range) for mark in diagnostics)

    def send(self, *changes):
        self.version += 1
        named = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(named, changes))
