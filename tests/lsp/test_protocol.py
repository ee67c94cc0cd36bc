"""An editor that misbehaves or dies. These tests write the bytes themselves."""

import json
import logging
import subprocess
import sys

import pytest

from editor_client import PATIENCE, SERVER
from meant.lsp.documents import sync
from meant.lsp.logs import TextlessFormatter
from meant.lsp.server import MeantServer

START = {"line": 0, "character": 0}
CLOSED = {"textDocument": {"uri": "untitled:closed"}}


class Wire:
    def __init__(self):
        self.process = subprocess.Popen(SERVER, stdin=-1, stdout=-1, stderr=-1)

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read(self):
        length = int(self.process.stdout.readline().split()[1])
        while self.process.stdout.readline().strip():
            pass
        return json.loads(self.process.stdout.read(length))

    def notify(self, method, params, **rest):
        self.write(
            json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        )

    def answer(self):
        """The result, or the error's code. A pop-up is never the right answer."""
        while "id" not in (message := self.read()):
            assert message["method"] != "window/showMessage"
        return message["error"]["code"] if "error" in message else message["result"]

    def diagnostics(self):
        while (message := self.read()).get("method") != "textDocument/publishDiagnostics":
            pass
        return message["params"]["diagnostics"]

    def ask(self, method, params):
        self.notify(method, params, id=1)
        return self.answer()

    def initialize(self, **params):
        options = {"capabilities": {}, "initializationOptions": {"deep": "off"}}
        return self.ask("initialize", {"processId": None, **options, **params})

    def open(self, text, uri="untitled:1"):
        item = {"uri": uri, "languageId": "markdown", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})


@pytest.fixture
def wire():
    wire = Wire()
    with wire.process:
        yield wire
        wire.process.kill()


def test_every_wrong_request_gets_its_answer_and_no_text_is_logged(wire):
    assert wire.ask("textDocument/hover", {**CLOSED, "position": START}) == -32002
    assert "capabilities" in wire.initialize()
    for body, code in [(b'{"secret', -32700), (b'["secret"]', -32600), (b'{"id": 1}', -32600)]:
        wire.write(body)
        assert wire.answer() == code
    assert wire.ask("no/such", {}) == -32601
    for method, params in [
        ("textDocument/hover", {**CLOSED, "position": {"line": "secret", "character": 0}}),
        ("textDocument/hover", {**CLOSED, "position": {"line": -1, "character": 0}}),
        ("textDocument/codeAction", None),
        ("workspace/executeCommand", {"command": "no.such"}),
        ("workspace/executeCommand", {"command": "meant.addWord"}),
        ("workspace/executeCommand", {"command": "meant.addWord", "arguments": ["a", "secret"]}),
        ("workspace/executeCommand", {"command": "meant.addWord", "arguments": ["a", "b", "c"]}),
    ]:
        assert wire.ask(method, params) == -32602, params

    wire.notify("textDocument/didOpen", {"textDocument": {"text": "secret"}})
    wire.notify("$/cancelRequest", {"id": 99})
    named = {"uri": "untitled:closed", "version": 2}
    wire.notify("textDocument/didChange", {"textDocument": named, "contentChanges": [{"text": ""}]})
    wire.notify("textDocument/didClose", CLOSED)
    assert wire.ask("textDocument/hover", {**CLOSED, "position": START}) is None
    asked = {**CLOSED, "range": {"start": START, "end": START}, "context": {"diagnostics": []}}
    assert wire.ask("textDocument/codeAction", asked) == []

    assert wire.ask("shutdown", None) is None
    assert wire.ask("textDocument/codeAction", asked) == -32600
    wire.notify("exit", None)
    assert wire.process.wait(PATIENCE) == 0
    assert b"secret" not in wire.process.stderr.read()


def test_values_that_are_newer_than_our_protocol_are_passed_over(wire):
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "workspace": {
            "symbol": {"symbolKind": {"valueSet": [1, 99]}},
            "workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"},
        },
        "textDocument": {
            "hover": {"contentFormat": ["html", "markdown"]},
            "publishDiagnostics": {"tagSupport": {"valueSet": [7]}},
            "completion": {"insertTextMode": 9, "completionItemKind": {"valueSet": [0, 99]}},
            "semanticTokens": {
                "requests": {},
                "tokenTypes": [],
                "tokenModifiers": [],
                "formats": ["x"],
            },
        },
    }
    answer = wire.initialize(capabilities=capabilities, trace="compact")
    assert answer["capabilities"]["positionEncoding"] == "utf-8"
    wire.open("We recieve the post.")
    (mark,) = wire.diagnostics()
    context = {"diagnostics": [mark | {"severity": 9, "tags": [9]}], "triggerKind": 9}
    asked = {"textDocument": {"uri": "untitled:1"}, "range": mark["range"], "context": context}
    assert wire.ask("textDocument/codeAction", asked)[0]["title"] == 'Change to "receive"'


def test_shutting_down_with_a_request_under_way_logs_nothing(wire):
    wire.initialize()
    wire.open("We recieve the post.")
    asked = {"textDocument": {"uri": "untitled:1"}, "position": START}
    wire.notify("textDocument/completion", asked, id=7)
    wire.notify("shutdown", None, id=8)
    while (message := wire.read()).get("id") != 8:
        pass
    assert message["result"] is None
    wire.notify("exit", None)
    assert wire.process.wait(PATIENCE) == 0
    assert wire.process.stderr.read() == b""


def test_only_a_string_is_added_to_a_list(wire, home):
    wire.initialize()
    for command in ("meant.addWord", "meant.ignoreFinding"):
        for word in (None, 7, ["a"]):
            asked = {"command": command, "arguments": ["untitled:1", word, "user"]}
            assert wire.ask("workspace/executeCommand", asked) == -32602
    assert not (home / ".config").exists()


@pytest.mark.parametrize(("client", "marks"), [(None, 0), ("Eglot", 0), ("Neovim", 1)])
def test_eglots_later_files_are_known_by_their_names(wire, tmp_path, client, marks):
    wire.initialize(clientInfo=client and {"name": client})
    wire.open("All is well.", (tmp_path / "a.md").as_uri())
    wire.diagnostics()
    wire.open("# All is well.\nWe recieve the post\n", (tmp_path / "b.py").as_uri())
    assert len(wire.diagnostics()) == marks


def test_a_cancelled_request_is_answered_and_the_check_goes_on(wire):
    wire.initialize()
    wire.open("A plain line of text.\n\n" * 5_000 + "We recieve the post.")
    asked = {"textDocument": {"uri": "untitled:1"}, "position": START}
    wire.notify("textDocument/completion", asked, id=7)
    wire.notify("$/cancelRequest", {"id": 7})
    assert wire.answer() == -32800
    assert len(wire.diagnostics()) == 1


def test_the_server_ends_with_its_input_even_in_the_middle_of_work(wire):
    wire.initialize()
    wire.open("".join(f"Line {number} is here.\n\n" for number in range(100_000)))
    wire.process.stdin.close()
    assert wire.process.wait(PATIENCE) == 1


def test_the_server_ends_when_its_editor_dies_and_leaves_the_input_open(wire):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        wire.initialize(processId=editor.pid)
        editor.kill()
    assert wire.process.wait(PATIENCE) == 1


def test_no_future_is_kept_for_a_notification():
    server = MeantServer()
    sync.register(server)
    named = {"uri": "untitled:1", "version": 2}
    for message in [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "initialized", "params": {}},
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": named, "contentChanges": []},
        },
    ]:
        server.protocol.handle_message(
            server.protocol.structure_message({"jsonrpc": "2.0", **message})
        )
    assert server.server_capabilities.text_document_sync
    assert server.protocol._request_futures == {}


def test_a_fault_is_logged_with_its_place_but_not_its_message():
    words = "secret"
    with pytest.raises(KeyError) as fault:
        {}[words]
    record = logging.makeLogRecord({"exc_info": (fault.type, fault.value, fault.tb)})
    logged = TextlessFormatter().format(record)
    assert "KeyError" in logged
    assert __file__ in logged
    assert words not in logged
