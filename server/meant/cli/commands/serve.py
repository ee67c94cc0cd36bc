"""`meant serve`."""

from argparse import Namespace

from meant.lsp import serve


def run(args: Namespace) -> int:
    return serve()
