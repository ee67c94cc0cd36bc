"""Puts the server together, and runs it."""

import asyncio
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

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
from meant.lsp.streams import converse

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
    with suppress(KeyboardInterrupt):
        asyncio.run(converse(server))
    lifecycle.leave(server)
