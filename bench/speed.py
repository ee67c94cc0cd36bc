"""Time whole processes on the evaluation's test set, beside the peers: python bench/speed.py DATA

DATA holds `score.py` and `test`, with `peers` beside it.
"""

import argparse
import importlib
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def timed(command: Sequence[object], stdin: bytes = b"", **environment: str) -> tuple[float, float]:
    """Seconds on the clock, and seconds of CPU."""
    began, used = time.perf_counter(), _children_cpu()
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return time.perf_counter() - began, _children_cpu() - used


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--deep", action="store_true", help="time deep reading, on every fifth file"
    )
    args = parser.parse_args()
    sys.path.append(str(args.data))
    scoring = importlib.import_module("score")
    rows = scoring.load(args.data / "test")[:: 5 if args.deep else 1]
    words = sum(len(row["text"].split()) for row in rows)
    batch = "".join(json.dumps(row | {"id": n}) + "\n" for n, row in enumerate(rows)).encode()

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        for number, row in enumerate(rows):
            Path(folder, f"{number}{scoring.SUFFIX[row['language']]}").write_bytes(
                row["text"].encode()
            )

        def meant(deep: str, warm: bool) -> tuple[float, float]:
            if not warm:
                shutil.rmtree(Path(cache, "meant"), ignore_errors=True)
            command = [
                sys.executable,
                "-m",
                "meant",
                "check",
                "--format",
                "json",
                "--deep",
                deep,
                folder,
            ]
            return timed(command, XDG_CACHE_HOME=cache)

        def peer(name: str) -> tuple[float, float]:
            return timed([sys.executable, args.data / "../peers/run.py", name], batch)

        runs: dict[str, tuple[int, Callable[[], tuple[float, float]]]] = {
            "Meant, empty cache": (5, lambda: meant("off", warm=False)),
            "Meant, warm cache": (5, lambda: meant("off", warm=True)),
            "Aspell": (5, lambda: peer("aspell")),
            "harper.js": (1, lambda: peer("harper")),
        }
        if args.deep:
            runs = {
                "Meant, deep, empty cache": (1, lambda: meant("on", warm=False)),
                "Meant, deep, warm cache": (3, lambda: meant("on", warm=True)),
            }
        print(f"{words:,} words in {len(rows):,} files")
        print("| | seconds | CPU seconds | words a CPU-second |")
        for name, (times, run) in runs.items():
            clock, cpu = map(statistics.median, zip(*(run() for _ in range(times)), strict=True))
            print(f"| {name} | {clock:.1f} | {cpu:.1f} | {words / cpu:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
