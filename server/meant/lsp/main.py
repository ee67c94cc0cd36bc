"""Puts the server together, and runs it."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO, NoReturn

from meant.lsp import logs
from meant.lsp.documents import sync
from meant.lsp.features import (
    code_action,
    commands,
    completion,
    hover,
    inline_completion,
    lifecycle,
)
from meant.lsp.server import MeantServer

FEATURES = (lifecycle, sync, code_action, commands, hover, completion, inline_completion)


def run() -> NoReturn:
    logs.start()
    # A request changes threads several times, and waits this long at each while a check runs.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        # Loading a library can hang there once a thread waits for input. numpy is in already.
        with suppress(ImportError):
            import_module("onnxruntime")
    server = MeantServer()
    for feature in FEATURES:
        feature.register(server)
    server.start_io(*_take_standard_streams())
    lifecycle.leave(server)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol to descriptors that no library or child process will use."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams
