"""How long a writer waits for a real `meant serve` with default settings, and what it costs.

    python -m bench.speed.editor DATA [FORMAT...]

Every server starts with an empty cache. Times run from sending a message to reading the answer.
"""

import json
import os
import queue
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from bench.speed.editor_documents import CODE, PROSE, document, sentences_of

Json = dict[str, Any]
Times = defaultdict[str, list[float]]

STARTS = 5
WORDS_TYPED = {1: 20, 10: 10}
"""At the usual size, and at ten times it."""
VERDICTS = 8
IDLE_SECONDS = 10
TYPO = "definately"
SUBTLE = [
    "the new kitchen was larger then the old one.",
    "the dog came in, and it's tail was wet.",
    "the results of the last survey shows a clear trend.",
    "she has been work on the report since the spring.",
    "the files that we sent yesterday was too large.",
    "they could not decide weather to stay or to leave.",
]
"""The first that only the reader marks is used to see when its verdict comes."""


class Server:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process, self.version, self.named = process, 0, {"uri": "untitled:bench"}
        self._inbox: queue.Queue[Json] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, method: str, params: Json, **rest: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method: str, **params: object) -> Any:
        self.send(method, {"textDocument": self.named, **params}, id=1)
        return self._wait(lambda message: "id" in message)["result"]

    def open(self, text: str, language: str) -> None:
        self.version += 1
        item = {**self.named, "languageId": language, "version": self.version, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})

    def insert(self, line: int, column: int, text: str) -> None:
        self.version += 1
        change = {"range": _range(line, column), "text": text}
        named = {**self.named, "version": self.version}
        self.send("textDocument/didChange", {"textDocument": named, "contentChanges": [change]})

    def marks(self, seconds: float = 600) -> list[tuple[int, int]]:
        """Where those of the next push for this version start."""
        push = self._wait(lambda m: m.get("params", {}).get("version") == self.version, seconds)
        starts = (mark["range"]["start"] for mark in push["params"]["diagnostics"])
        return [(start["line"], start["character"]) for start in starts]

    def cpu_seconds(self) -> float:
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))

    def wait_until_idle(self) -> None:
        before = -1.0
        while self.cpu_seconds() - before > 0.011:
            before = self.cpu_seconds()
            time.sleep(1)

    def peak_mb(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 // 1_000_000

    def _wait(self, is_wanted: Callable[[Json], bool], seconds: float = 600) -> Json:
        while not is_wanted(message := self._inbox.get(timeout=seconds)):
            pass
        return message

    def _listen(self) -> None:
        output = self.process.stdout
        while output and (header := output.readline()):
            while output.readline().strip():
                pass
            self._inbox.put(json.loads(output.read(int(header.split()[1]))))


@contextmanager
def started() -> Iterator[Server]:
    command = [Path(sys.executable).with_name("meant"), "serve"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CACHE_HOME": folder, "XDG_CONFIG_HOME": folder}
        process = subprocess.Popen(command, stdin=-1, stdout=-1, env=environment)
        try:
            server = Server(process)
            options = {"completionInCode": True}
            server.ask("initialize", capabilities={}, initializationOptions=options)
            server.send("initialized", {})
            yield server
        finally:
            process.kill()
            process.wait()


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds.append(time.perf_counter() - began)


def type_a_typo(server: Server, line: int, column: int, times: Times) -> None:
    """A key at a time, then its end with a space. The reader then gets a tenth of a second."""
    for count, key in enumerate(TYPO[:4], 1):
        is_completed = count > 2
        with timed(times["completion" if is_completed else "edit"]):
            server.insert(line, column + count - 1, key)
            if is_completed:
                at = _range(line, column + count)["start"]
                assert server.ask("textDocument/completion", position=at)["items"]
            else:
                server.marks()
        if is_completed:
            server.marks()
    with timed(times["edit"]):
        server.insert(line, column + 4, f"{TYPO[4:]} ")
        times["marked"].append((line, column) in server.marks())
    time.sleep(0.1)
    at = _range(line, column + 1)
    with timed(times["hover"]):
        server.ask("textDocument/hover", position=at["start"])
    with timed(times["actions"]):
        server.ask("textDocument/codeAction", range=at, context={"diagnostics": []})


def await_verdict(server: Server, line: int, column: int, sentence: str, times: Times) -> None:
    """Leaves no time where the fast pass marks the sentence, or the reader does not."""

    def is_marked(seconds: float) -> bool:
        marks = server.marks(seconds)
        return any(at == line and 0 <= start - column < len(sentence) for at, start in marks)

    server.insert(line, column, f"{sentence[:-1]}  ")
    server.marks()
    began = time.perf_counter()
    server.insert(line, column + len(sentence) - 1, ".")
    with suppress(queue.Empty):
        if not is_marked(600):
            while not is_marked(2):
                pass
            times["verdict"].append(time.perf_counter() - began)


def subtle_sentence() -> str | None:
    with started() as server:
        server.open("\n\n".join(f"On day 1, {each}" for each in SUBTLE), "markdown")
        fast, deep = {line for line, _ in server.marks()}, set()
        with suppress(queue.Empty):
            while True:
                deep = {line for line, _ in server.marks(3)}
    return next((SUBTLE[line // 2] for line in sorted(deep - fast)), None)


def measure(format: str, text: str, size: int, subtle: str | None, known: set[str]) -> list[str]:
    starts = [
        (line, match.start())
        for line, each in enumerate(text.split("\n"))
        if (match := re.search(r"[A-Z][^.]{40,}\.", each)) and match[0][:40] in known
        # Typed against a number or a path, the letters would be no word.
        if re.match(r"[A-Za-z]+ [a-z]+ ", match[0])
    ]
    places = iter(random.Random(0).sample(starts, WORDS_TYPED[size] + VERDICTS + 1))
    lines = text.split("\n")
    times: Times = defaultdict(list)
    with started() as server:
        with timed(times["opening"]):
            server.open(text, format)
            server.marks()
        # The first word loads the predictor and the reader.
        for kept in [defaultdict(list), *[times] * WORDS_TYPED[size]]:
            line, column = next(places)
            type_a_typo(server, line, lines[line].index(" ", column) + 1, kept)
        for day, (line, column) in enumerate(places if subtle and size == 1 else (), 2):
            await_verdict(server, line, column, f"On day {day}, {subtle}", times)
        return [
            format,
            f"{times['opening'][0]:.1f}",
            *(
                _spread(times[name])
                for name in ("edit", "verdict", "completion", "hover", "actions")
            ),
            f"{sum(times['marked']):.0f}/{len(times['marked'])}, {len(times['verdict'])}",
            str(server.peak_mb()),
        ]


def costs(text: str) -> None:
    first: list[float] = []
    for _ in range(STARTS):
        began = time.perf_counter()
        with started() as server:
            server.open(f"It is {TYPO} time to go.", "markdown")
            while not server.marks():
                pass
            first.append(time.perf_counter() - began)
    with started() as server:
        reading: list[float] = []
        with timed(reading):
            server.open(text, "markdown")
            server.marks()
            server.wait_until_idle()
        server.ask("textDocument/completion", position=_range(2, 2)["start"])
        time.sleep(3)  # It writes its cache.
        server.wait_until_idle()
        before = server.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        idle = server.cpu_seconds() - before
        print("| measure | figure |\n|---|---:|")
        print(f"| start to first squiggle, median of {STARTS} | {statistics.median(first):.2f} s |")
        print(f"| opening 20,000 words until all are read deeply | {reading[0]:.0f} s |")
        print(f"| peak memory then, with the predictor | {server.peak_mb()} MB |")
        print(f"| CPU time in {IDLE_SECONDS} idle seconds | {idle:.2f} s |")


def main(data: Path, formats: Sequence[str] = ()) -> None:
    sentences, subtle = sentences_of(data), subtle_sentence()
    known = {sentence[:40] for sentence in sentences}
    for size, title in [(1, "20,000 words or 5,000 lines"), (10, "Ten times that")]:
        print(f"\n{title}. Milliseconds are the median / the 95th percentile.\n")
        print(
            "| format | opening, s | edit to push | verdict | completion | hover | actions |",
            end="",
        )
        print(" typos marked at once, verdicts timed | peak MB |\n|---|" + "---:|" * 8)
        for format in formats or [*PROSE, *CODE]:
            row = measure(format, document(format, sentences, size), size, subtle, known)
            print(f"| {' | '.join(row)} |", flush=True)
    print()
    costs(document("markdown", sentences, 1))


def _range(line: int, column: int) -> Json:
    at = {"line": line, "character": column}
    return {"start": at, "end": at}


def _spread(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return ""
    slowest = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"{1000 * statistics.median(seconds):.0f} / {1000 * slowest:.0f}"


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
