"""Findings become protocol. Nothing else imports pygls or knows of position encodings."""

import gc
from typing import NoReturn


def serve() -> NoReturn:
    """Serves one editor over standard input and output, then ends the process."""
    # Importing makes many lasting objects, and collections among them took a tenth of the start.
    gc.disable()
    from meant.lsp import main

    gc.freeze()
    # A check makes objects for every passage, and would set off many collections that free nothing.
    gc.set_threshold(100_000)
    gc.enable()
    main.run()
