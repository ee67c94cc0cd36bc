"""pygls's protocol, with its faults mended."""

import json
import logging
import time
from asyncio import Event
from concurrent.futures import Future
from enum import Enum, EnumType
from typing import Any, TypeVar

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, default_converter
from pygls.protocol.json_rpc import JsonRPCNotification, MsgId, RPCMessage

from meant.project.files import table

T = TypeVar("T")

log = logging.getLogger(__name__)

# pygls's own copy of a document is corrupted by a form feed, so we keep the only one.
_OURS = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.NOTEBOOK_DOCUMENT_DID_OPEN,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE,
    types.EXIT,
)
_DROPPED = JsonRPCNotification("$/dropped", LanguageServerProtocol.VERSION, None)


def converter() -> Converter:
    """The protocol lets an editor send values that are newer than our enumerations."""

    def member_or_value(value: object, kind: type[Enum]) -> object:
        return next((member for member in kind if member.value == value), value)

    lenient: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, EnumType):
            lenient.register_structure_hook(kind, member_or_value)
    return lenient


class Protocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for method in _OURS:
            del self.fm.builtin_features[method]
        # pygls's own cancels requests while it goes through them, and fails.
        self.fm.builtin_features[types.SHUTDOWN] = lambda _: setattr(self, "_shutdown", True)
        self.last_message = time.monotonic()
        self.has_spoken = Event()
        """Set by every message from the editor."""

    @property
    def was_shut_down(self) -> bool:
        return self._shutdown

    def notify_plainly(self, method: str, params: dict[str, Any]) -> None:
        """Sends ready JSON data, several times faster than typed objects are converted."""
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def structure(self, data: dict[str, Any], kind: type[T]) -> T:
        return self._converter.structure(data, kind)

    def refuse(self, request_id: MsgId | None, code: types.ErrorCodes, message: str) -> None:
        error = {"code": code.value, "message": message}
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": error})

    def refuse_unreadable(self, error: Exception) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeError | RecursionError):
            self.refuse(None, types.ErrorCodes.ParseError, "The message is not JSON in UTF-8.")

    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a malformed request unanswered."""
        if data.get("method") == types.WORKSPACE_EXECUTE_COMMAND and "jsonrpc" in data:
            # It counts a command's arguments only if there is a list of them.
            data["params"] = table(data, "params")
            data["params"]["arguments"] = data["params"].get("arguments") or []
        try:
            return super().structure_message(data)
        except JsonRpcException:
            log.warning("Dropped a malformed message.")
            if "id" in data and "method" in data:
                self.refuse(data["id"], types.ErrorCodes.InvalidParams, "Malformed parameters.")
            elif waiting := self._request_futures.pop(str(data.get("id")), None):
                waiting.set_exception(JsonRpcException("Malformed answer.", code=0))
            return _DROPPED

    def handle_message(self, message: RPCMessage) -> None:
        """pygls would answer nothing, or an internal error, to a request at the wrong time."""
        self.last_message = time.monotonic()
        self.has_spoken.set()
        method, request_id = getattr(message, "method", None), getattr(message, "id", None)
        is_request = method is not None and request_id is not None
        if getattr(message, "jsonrpc", None) != self.VERSION:
            request_id = message.get("id") if isinstance(message, dict) else request_id
            self.refuse(request_id, types.ErrorCodes.InvalidRequest, "Not JSON-RPC 2.0.")
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            if is_request:
                self.refuse(request_id, types.ErrorCodes.ServerNotInitialized, "Not initialized.")
        elif self._shutdown and is_request:
            self.refuse(request_id, types.ErrorCodes.InvalidRequest, "The server has shut down.")
        else:
            super().handle_message(message)

    def _execute_handler(
        self, msg_id: MsgId, handler: Any, callback: Any, *args: Any, **kwargs: Any
    ) -> None:
        """pygls would keep the future of every notification for ever."""

        def forget(future: Future[Any]) -> None:
            self._request_futures.pop(msg_id, None)
            callback(future)

        super()._execute_handler(msg_id, handler, forget, *args, **kwargs)

    def _send_response(
        self, msg_id: MsgId, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        """An exception's message may quote the writer's text, and editors log our errors."""
        if error and error.code == types.ErrorCodes.InternalError:
            error = types.ResponseError(error.code, "Meant failed; its log says where.")
        super()._send_response(msg_id, result, error)
