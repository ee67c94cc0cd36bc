"""`meant serve`."""

from argparse import Namespace

from meant.lsp.main import serve


def run(args: Namespace) -> int:
    return serve()
