"""`meant cache info`."""

from argparse import Namespace

from meant.cli.terminal import print_facts
from meant.project.index import store
from meant_lm.cache import QueryCache, default_folder


def run(args: Namespace) -> int:
    folder = default_folder()
    entries, size = QueryCache(folder).size()
    size += sum(path.stat().st_size for path in store.folder().glob("*"))
    print_facts(
        {"folder": str(folder.parent), "entries": f"{entries:,}", "size": f"{size / 1e6:.1f} MB"}
    )
    return 0
