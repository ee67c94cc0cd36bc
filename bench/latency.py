"""How long a writer waits for a real `meant serve`, and how much memory it takes.

    python bench/latency.py FOLDER [--deep]

The documents are made of the folder's Markdown files. Every server starts with an empty cache.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from meant_lm.deep import store

STARTS = 5
EDITS = 200
DEEP_EDITS = 20
URI = "untitled:bench"
PLAIN_LINE = re.compile(r"[A-Z][\w ,.']+ the ", re.ASCII)

Json = dict[str, Any]


class Server:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.version = 1

    def send(self, method: str, params: Json, **rest: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        output = self.process.stdout
        while True:
            length = int(output.readline().split()[1])
            while output.readline().strip():
                pass
            if is_wanted(message := json.loads(output.read(length))):
                return message

    def marks(self) -> list[Json]:
        message = self.wait(
            lambda message: message.get("params", {}).get("version") == self.version
        )
        return message["params"]["diagnostics"]

    def open(self, text: str) -> list[Json]:
        item = {"uri": URI, "languageId": "markdown", "version": self.version, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        return self.marks()

    def insert(self, line: int, column: int, text: str) -> list[Json]:
        self.version += 1
        at = {"line": line, "character": column}
        change = {"range": {"start": at, "end": at}, "text": text}
        named = {"uri": URI, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": named, "contentChanges": [change]})
        return self.marks()

    def peak_mb(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1000

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> float:
        """When it was last seen to work."""
        last_work, used = time.perf_counter(), self.cpu_seconds()
        while time.perf_counter() - last_work < 0.5:
            time.sleep(0.02)
            before, used = used, self.cpu_seconds()
            if used > before:
                last_work = time.perf_counter()
        return last_work


@contextmanager
def started(**options: str) -> Iterator[Server]:
    command = [Path(sys.executable).with_name("meant"), "serve"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CACHE_HOME": folder, "XDG_CONFIG_HOME": folder}
        with subprocess.Popen(command, stdin=-1, stdout=-1, env=environment) as process:
            server = Server(process)
            params = {"processId": None, "capabilities": {}, "initializationOptions": options}
            server.send("initialize", params, id=1)
            server.wait(lambda message: "result" in message)
            server.send("initialized", {})
            try:
                yield server
            finally:
                process.kill()


def document(folder: Path, words: int) -> str:
    lines: list[str] = []
    texts = [path.read_text("utf-8") for path in sorted(folder.rglob("*.md"))]
    for line in cycle("\n\n".join(texts).split("\n")):
        if words <= 0:
            break
        lines.append(line)
        words -= len(line.split())
    return "\n".join(lines)


def places(text: str, count: int) -> list[tuple[int, int]]:
    """Lines and columns in running prose."""
    lines = enumerate(map(PLAIN_LINE.match, text.split("\n")))
    return random.Random(0).choices([(n, match.end()) for n, match in lines if match], k=count)


def first_squiggle() -> float:
    began = time.perf_counter()
    with started(deep="off") as server:
        assert server.open("We recieve the post.")
        return time.perf_counter() - began


def editing(text: str) -> Json:
    with started(deep="off") as server:
        began = time.perf_counter()
        server.open(text)
        opening = time.perf_counter() - began
        seconds, squiggles = [], 0
        for line, column in places(text, EDITS):
            began = time.perf_counter()
            marks = server.insert(line, column, "recieved ")
            seconds.append(time.perf_counter() - began)
            squiggles += {"line": line, "character": column} in (m["range"]["start"] for m in marks)
        return {
            "first_check_s": round(opening, 2),
            **percentiles(seconds),
            "edits_marked": f"{squiggles}/{EDITS}",
            "peak_mb": server.peak_mb(),
        }


def deep_editing(text: str) -> Json:
    """An edit's deep reading has ended when the server falls idle."""
    with started(deep="on", deepModel=str(store.default_folder())) as server:
        server.open(text)
        server.wait(lambda message: message.get("params", {}).get("deep") == "ready")
        server.wait_until_idle()
        seconds = []
        for line, column in places(text, DEEP_EDITS):
            began = time.perf_counter()
            server.insert(line, column, "recieved ")
            seconds.append(server.wait_until_idle() - began)
        return {**percentiles(seconds), "peak_mb": server.peak_mb()}


def percentiles(seconds: list[float]) -> Json:
    return {
        "edit_median_ms": round(1000 * statistics.median(seconds), 1),
        "edit_p95_ms": round(1000 * statistics.quantiles(seconds, n=20, method="inclusive")[-1], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--deep", action="store_true", help="also measure deep reading")
    args = parser.parse_args()
    print(f"first squiggle: {statistics.median(first_squiggle() for _ in range(STARTS)):.2f} s")
    for words in (20_000, 200_000):
        print(f"{words:,} words:", json.dumps(editing(document(args.folder, words))))
    if args.deep:
        print("deep, 3,000 words:", json.dumps(deep_editing(document(args.folder, 3_000))))


if __name__ == "__main__":
    main()
