"""Spreading batches over the cores."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from meant.cli.running.job import Job, Outcome, check_batch
from meant.cli.terminal import CommandError, byte_progress

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

MOST_WORKERS = 8
"""Each holds its own copy of the deep model."""

_bytes_done: "Synchronized[int]"


def check_batches(batches: Sequence[Job]) -> Iterator[Outcome]:
    """The outcomes in order. The progress bar is off the screen whenever one is handed over."""
    workers = min(_cores(), len(batches), MOST_WORKERS)
    return _in_processes(batches, workers) if workers > 1 else _in_this_process(batches)


def _in_this_process(batches: Sequence[Job]) -> Iterator[Outcome]:
    with byte_progress("Checking", sum(batch.size for batch in batches)) as bar:
        for batch in batches:
            outcome = check_batch(batch, bar.update)
            bar.clear()
            yield outcome


def _in_processes(batches: Sequence[Job], workers: int) -> Iterator[Outcome]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
    from multiprocessing import Value

    bytes_done = Value("q")
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(bytes_done,))
    try:
        # A long document that came last would leave the other cores idle.
        longest_first = sorted(range(len(batches)), key=lambda index: -batches[index].size)
        futures = {index: pool.submit(_work, batches[index]) for index in longest_first}
        with byte_progress("Checking", sum(batch.size for batch in batches)) as bar:
            for index in range(len(batches)):
                future = futures.pop(index)
                while not wait([future], timeout=0.2).done:
                    bar.update(bytes_done.value - bar.n)
                bar.update(bytes_done.value - bar.n)
                bar.clear()
                yield future.result()
    except BrokenExecutor:
        raise CommandError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(bytes_done: "Synchronized[int]") -> None:
    global _bytes_done
    _bytes_done = bytes_done
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Job) -> Outcome:
    return check_batch(batch, _advance)


def _advance(size: int) -> None:
    with _bytes_done.get_lock():
        _bytes_done.value += size


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
