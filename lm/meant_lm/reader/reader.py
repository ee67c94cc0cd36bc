"""Runs the reader, in int8 under ONNX Runtime."""

import threading
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from meant_lm.model import BUILT_IN
from meant_lm.reader.pieces import Pieces
from meant_lm.table import Array, ModelError, Table, read_table

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

TABLE = "reader.table"
GRAPHS = ("reader-lower.onnx", "reader-upper.onnx", "reader-fixes.onnx")
REPLACE, DELETE, INSERT = range(3)
"""What the reader may want at a word. To insert is to put another word before it."""
NO_DOUBT = -12.0
LEAST_DOUBT = -3.7
"""In log odds. The reader names fixes only for the words that it doubts at least this much."""
_SKIMMED_TO_READ_ON, _SKIMMED_TO_FINISH = -2.25, -5.0
"""How much the lower layers must doubt some word for its sentence to be read on, and a word for
it to get the whole of the last layer."""
_GUESSES = 3
_PIECES_AT_ONCE = 512


class ReaderError(ModelError):
    """The reader cannot run. The message says why, to a user."""


@dataclass(frozen=True)
class Doubts:
    """What the reader made of a stream of words."""

    log_odds: Array
    """A row for each word, and a column for REPLACE, DELETE and INSERT."""
    doubted: Array
    """The places of the doubted words. The other arrays have a row for each of these."""
    wishes: Array
    """For a replacement and for an insertion, a vector that points at the likely pieces."""
    normalisers: Array
    guesses: Array
    """The likeliest pieces."""
    endings: Array


class Reader:
    def __init__(self, folder: Path, table: Table, threads: int) -> None:
        self._folder, self._table, self._threads = folder, table, threads
        self.fingerprint = str(table.checksum)
        self._loading = threading.Lock()

    @classmethod
    def load(cls, threads: int = 1, folder: Path = BUILT_IN) -> "Reader":
        """Cheap: the network is loaded when it is first needed."""
        if missing := [name for name in ("onnxruntime", "tokenizers") if not find_spec(name)]:
            raise ReaderError(f"Deep reading needs {missing[0]}, which is not installed here.")
        try:
            return cls(folder, read_table(folder / TABLE), threads)
        except ModelError as error:
            raise ReaderError(str(error)) from None

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(self._table.arrays["definition"].tobytes().decode())

    def read(self, sentences: Sequence[tuple[int, list[str]]], places: int) -> Doubts:
        """Each sentence comes with the place of its first word in a stream of so many `places`."""
        with self._loading:
            lower, upper, fixes = self._sessions
        positions = self._table.arrays["positions"]
        log_odds = np.full((places, 3), NO_DOUBT, np.float32)
        doubted, kept = [np.empty(0, int)], [positions[:0]]
        for pieces, place in self._of_equal_length(sentences, len(positions)):
            states = self._vectors(pieces) + positions[: pieces.shape[1]]
            states, skimmed = lower.run(None, {"states": states})
            skimmed = np.where(place >= 0, skimmed[..., 0], -np.inf)
            read_on = skimmed.max(1) > _SKIMMED_TO_READ_ON
            if not read_on.any():
                continue
            only = skimmed[read_on] > _SKIMMED_TO_FINISH
            given = {"states": states[read_on], "only": np.argwhere(only)[None].astype(np.int64)}
            (states,), (tags,) = upper.run(None, given)
            place = place[read_on][only]
            tags[:, 1:3] -= tags[:, :1]
            log_odds[place] = tags[:, 1:].clip(min=NO_DOUBT)
            is_doubted = tags[:, 1:].max(1) > LEAST_DOUBT
            doubted.append(place[is_doubted])
            kept.append(states[is_doubted])
        order = np.concatenate(doubted).argsort()
        named = [_name_fixes(fixes, some) for some in _in_parts(np.concatenate(kept)[order])]
        columns = map(np.concatenate, zip(*named, strict=True))
        return Doubts(log_odds, np.concatenate(doubted)[order], *columns)

    def fit(self, doubts: Doubts, rows: Array, inserts: Array, keys: Sequence[str]) -> Array:
        """log P(the fix is this key), at each of these rows of `doubts`."""
        named = np.array(list(map(self.pieces.name, keys)), int).reshape(-1, 3)
        pieces, endings, is_long = named.T
        head = inserts.astype(int)
        score = np.vecdot(doubts.wishes[rows, head], self._vectors(pieces))
        fit = score + self._table.arrays["prior"][pieces] - doubts.normalisers[rows, head]
        ending = doubts.endings[rows, endings] * is_long * ~inserts
        # A piece outside the answers is outside the normaliser too, and may outweigh it.
        return np.asarray(fit - np.logaddexp(0, 4 * fit - 4) / 4 + ending)

    def _vectors(self, pieces: Array) -> Array:
        arrays = self._table.arrays
        return np.asarray(arrays["steps"][pieces] * arrays["scale"][pieces][..., None])

    def _of_equal_length(
        self, sentences: Sequence[tuple[int, list[str]]], longest: int
    ) -> Iterator[tuple[Array, Array]]:
        """Pieces, and the place of the word that each starts or -1. Nothing is ever padded."""
        groups: defaultdict[int, list[tuple[list[int], list[int]]]] = defaultdict(list)
        waiting = list(sentences)
        while waiting:
            first, words = waiting.pop()
            pieces, starts = self.pieces.encode(words)
            if len(pieces) <= longest:
                places = [-1] * len(pieces)
                for place, start in enumerate(starts, first):
                    places[start] = place
                groups[len(pieces)].append((pieces, places))
            elif half := len(words) // 2:
                waiting += [(first, words[:half]), (first + half, words[half:])]
        for length, group in groups.items():
            for some in _in_parts(np.array(group), _PIECES_AT_ONCE // length):
                yield some[:, 0], some[:, 1]

    @cached_property
    def _sessions(self) -> list["InferenceSession"]:
        try:
            import onnxruntime
        except ImportError as error:
            raise ReaderError(f"Deep reading cannot load onnxruntime: {error}") from None
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.enable_mem_pattern = False
        # The graphs are fused already, and the runtime's own fusions are slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Threads that spin between runs would keep an idle server busy.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        paths = [self._folder / name for name in GRAPHS]
        for path, checksum in zip(paths, self._table.about["graphs"], strict=True):
            if not path.is_file() or _checksum(path) != checksum:
                raise ReaderError(f"{path} is damaged. Install Meant again.")
        return [onnxruntime.InferenceSession(p, options, ["CPUExecutionProvider"]) for p in paths]


def _checksum(path: Path) -> int:
    """Mapped, since freeing so large a copy would make the allocator hoard what comes after."""
    return zlib.crc32(np.memmap(path, mode="r").data) if path.stat().st_size else 0


def _in_parts(rows: Array, most: int = 128) -> list[Array]:
    return np.array_split(rows, max(1, -(-len(rows) // most)))


def _name_fixes(session: "InferenceSession", states: Array) -> tuple[Array, Array, Array, Array]:
    # The graph cannot take an empty batch, so it gets a spare row.
    spare = np.zeros((1, states.shape[1]), np.float32)
    results = session.run(None, {"states": np.concatenate([states, spare])[None]})
    wishes, scores, endings = (result[:, :-1].swapaxes(0, 1) for result in results)
    best = scores.max(2, keepdims=True)
    normalisers = best[..., 0] + np.log(np.exp(scores - best).sum(2))
    guesses = np.empty((len(states), 2, _GUESSES), int)
    for rank in range(_GUESSES):
        guesses[..., rank] = scores.argmax(2)
        np.put_along_axis(scores, guesses[..., rank, None], -np.inf, 2)
    return wishes, normalisers, guesses, endings[:, 0]
