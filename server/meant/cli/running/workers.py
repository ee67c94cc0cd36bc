"""Spreading files over the cores."""

import gc
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from meant.cli.inputs.search import Input
from meant.cli.running.job import Job, Outcome, Task
from meant.cli.running.proofreader import ProofreaderAt
from meant.cli.terminal import CommandError, Progress

_MOST_CORES = 8
"""Each process holds its own copy of the reader."""
_WORTH_PROCESSES = 64_000
_LARGEST_JOB, _SMALLEST_JOB = 200_000, 16_000
"""In bytes, unless one file is larger."""

_task: Task
_proofreader_at: ProofreaderAt


def run_on_all(
    inputs: Sequence[Input], task: Task, proofreader_at: ProofreaderAt
) -> Iterator[Outcome]:
    """The outcomes in order. The progress bar is off the screen whenever one is handed over."""
    cores, total = min(_cores(), _MOST_CORES), sum(input.size for input in inputs)
    jobs = list(_jobs(inputs, total, cores))
    # What has been loaded stays to the end. Collecting it would only unshare forked pages.
    gc.freeze()
    gc.set_threshold(50_000)
    with Progress("Checking", total) as progress:
        if min(cores, len(jobs)) > 1 and total > _WORTH_PROCESSES:
            yield from _in_processes(jobs, cores, progress, task, proofreader_at)
            return
        for job in jobs:
            outcome = job.run(task, proofreader_at(job.inputs[0].root), progress.advance)
            with progress.hidden():
                yield outcome


def _jobs(inputs: Sequence[Input], total: int, cores: int) -> Iterator[Job]:
    """The models are fastest in bulk, but the last jobs are small so that all cores end together.

    A job that is much of the whole, such as one large file, takes several cores by itself.
    """
    left = total
    for _, of_one_project in groupby(inputs, key=lambda input: input.root):
        waiting = list(of_one_project)[::-1]
        while waiting:
            share = left // (2 * cores) if cores > 1 and total > _WORTH_PROCESSES else left
            limit = min(max(share, _SMALLEST_JOB), _LARGEST_JOB)
            taken = [waiting.pop()]
            size = taken[0].size
            while waiting and size + waiting[-1].size <= limit:
                size += waiting[-1].size
                taken.append(waiting.pop())
            left -= size
            yield Job(taken, size, threads=min(cores, ceil(2 * cores * size / (total or 1))) or 1)


def _in_processes(
    jobs: Sequence[Job], cores: int, progress: Progress, task: Task, proofreader_at: ProofreaderAt
) -> Iterator[Outcome]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    workers = min(cores, len(jobs))
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(task, proofreader_at))
    try:
        largest_first = sorted(enumerate(jobs), key=lambda pair: -pair[1].size)
        numbers = {pool.submit(_work, job): number for number, job in largest_first}
        ready: dict[int, Outcome] = {}
        due = 0
        for future in as_completed(numbers):
            number = numbers.pop(future)
            ready[number] = future.result()
            progress.advance(jobs[number].size)
            while due in ready:
                with progress.hidden():
                    yield ready.pop(due)
                due += 1
    except BrokenExecutor:
        raise CommandError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(task: Task, proofreader_at: ProofreaderAt) -> None:
    global _task, _proofreader_at
    _task, _proofreader_at = task, proofreader_at
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(job: Job) -> Outcome:
    return job.run(_task, _proofreader_at(job.inputs[0].root), lambda size: None)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
