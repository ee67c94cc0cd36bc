"""Findings become protocol. Nothing else imports pygls or knows of position encodings."""

import gc
import sys
from typing import NoReturn

from meant.lsp import actions, completion, deep, diagnostics, hover, lifecycle, logs, sync
from meant.lsp.server import MeantServer

FEATURES = (lifecycle, sync, diagnostics, actions, hover, deep, completion)


def serve() -> NoReturn:
    """Serves one editor over standard input and output, then ends the process."""
    logs.start()
    # A request changes threads several times, and waits this long at each while a check runs.
    sys.setswitchinterval(0.0005)
    # A check makes objects for every passage, and would set off many collections that free nothing.
    gc.set_threshold(100_000)
    # A library that prints must not break the protocol.
    output, sys.stdout = sys.stdout, sys.stderr
    server = MeantServer()
    for feature in FEATURES:
        feature.register(server)
    server.start_io(stdout=output.buffer)
    lifecycle.leave(server)
