"""`meant cache clear`."""

from argparse import Namespace

from meant.cli.terminal import CommandError, count, tell
from meant.project.index import store
from meant_lm.cache import QueryCache, default_folder


def run(args: Namespace) -> int:
    folder = default_folder()
    cache = QueryCache(folder)
    before, _ = cache.size()
    cache.clear()
    store.clear()
    after, _ = cache.size()
    if before and after >= before:
        raise CommandError(f"The cache in {folder} is locked or read-only.")
    tell(f"Removed {count(before - after, 'entry', 'entries')} from {folder.parent}.")
    return 0
