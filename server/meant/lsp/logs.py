"""The server's log, on standard error. It never holds the writer's text."""

import logging
import sys
import traceback
from typing import Any


class TextlessFormatter(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it happened and its type, without a message that might quote a document."""
        kind, _, frames = exc_info
        return "".join([*traceback.format_tb(frames), kind.__name__])


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(TextlessFormatter("%(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    sys.excepthook = lambda *fault: logging.error("Meant failed.", exc_info=fault)
    # These two quote the messages and the results that they handle.
    for name in ("pygls", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
