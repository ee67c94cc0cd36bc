"""Get the evidence for pieces of text: from memory, from the cache, or from the models."""

import logging
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import meant_lm
from meant.check.batch import Batch
from meant.check.evidence import NO_EVIDENCE, Evidence, by_piece, describe
from meant.check.memory import Memory
from meant.check.proposals import propose
from meant_lm.cache import QueryCache
from meant_lm.deep.store import DeepError
from meant_lm.model import Model

_CHARACTERS_PER_BATCH = 40_000

log = logging.getLogger(__name__)


def gather(model: Model, texts: Sequence[str]) -> list[Evidence]:
    batch = Batch(model, texts)
    candidates = propose(batch)
    return by_piece(batch, candidates, describe(batch, candidates))


class Gatherer:
    def __init__(
        self, ask: Callable[[Sequence[str]], list[Evidence]], fingerprint: str, cache: QueryCache
    ) -> None:
        self._ask, self._cache = ask, cache
        self._prefix = f"evidence {_code_checksum()} {fingerprint} "
        self._memory: Memory[str, Evidence] = Memory()
        self.recall, self.make_room = self._memory.get, self._memory.make_room

    def get(self, texts: Sequence[str]) -> list[Evidence]:
        self.make_room(len(texts))
        found = {text: self.recall(text) or self._stored(text) for text in texts}
        for batch in _batches(text for text, evidence in found.items() if evidence is None):
            for text, evidence in zip(batch, self._ask_forgivingly(batch), strict=True):
                found[text] = self._memory[text] = evidence
                if evidence is not NO_EVIDENCE:
                    self._cache.put(self._query(text), evidence.to_bytes())
        return [found[text] or NO_EVIDENCE for text in texts]

    def _query(self, text: str) -> bytes:
        return (self._prefix + text).encode(errors="surrogatepass")

    def _stored(self, text: str) -> Evidence | None:
        if (stored := self._cache.get(self._query(text))) is None:
            return None
        evidence = self._memory[text] = Evidence.from_bytes(stored)
        return evidence

    def _ask_forgivingly(self, texts: list[str]) -> list[Evidence]:
        """A fault costs only the piece that causes it."""
        try:
            return self._ask(texts)
        except DeepError:
            raise
        except Exception as fault:
            if len(texts) > 1:
                return [evidence for text in texts for evidence in self._ask_forgivingly([text])]
            # Its message could quote the text.
            nameless = RuntimeError(type(fault).__name__).with_traceback(fault.__traceback__)
            log.error("A passage could not be checked.", exc_info=nameless)
            return [NO_EVIDENCE]


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def _code_checksum() -> int:
    """Part of every query, so that an upgrade never meets an old answer."""
    packages = Path(__file__).parent, Path(meant_lm.__file__).parent
    files = [
        path
        for folder in packages
        for kind in ("py", "table")
        for path in folder.rglob(f"*.{kind}")
    ]
    small = sorted(path for path in files if path.parent.name not in ("data", "train", "corpus"))
    return zlib.crc32(b"".join(map(Path.read_bytes, small)))
