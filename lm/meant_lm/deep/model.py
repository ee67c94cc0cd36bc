"""distilroberta: what it makes of each token of a sentence, and what it would put in a gap."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from meant_lm.deep.files import ENCODER_FILES, HEAD, DeepError, checksum
from meant_lm.table import Array, read_table

BEGIN, END, MASK = 0, 2, 50264
_TOKENS_PER_BATCH = 512
_VOCABULARY_BLOCK = 2048


class DeepModel:
    WIDTH = 768

    def __init__(self, folder: Path) -> None:
        head = read_table(folder / HEAD, verify=True)
        if [checksum(folder / name) for name in ENCODER_FILES] != head.about["checksums"]:
            raise ValueError("wrong checksum")
        self.fingerprint = str(head.checksum)
        # Mapped afresh, so that only the rows in use stay in memory.
        self._head = read_table(folder / HEAD).arrays
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)
        self.pieces = lru_cache(1 << 14)(self._pieces)

    def read(self, sequences: Sequence[Sequence[int]]) -> list[Array]:
        """The last layer's state at each token. No sequence may pass 510 tokens."""
        states: list[Array] = [np.empty(0)] * len(sequences)
        by_length: dict[int, list[int]] = {}
        for number, sequence in enumerate(sequences):
            by_length.setdefault(len(sequence), []).append(number)
        for length, numbers in by_length.items():
            size = max(1, _TOKENS_PER_BATCH // (length + 2))
            for some in (numbers[low : low + size] for low in range(0, len(numbers), size)):
                for number, state in zip(
                    some, self._forward([sequences[n] for n in some]), strict=True
                ):
                    states[number] = state[1:-1]
        return states

    def expectations(self, states: Array) -> Array:
        """What the model expects in each state's place, as a vector."""
        head = self._head
        dense = states @ head["dense"] + head["dense_bias"]
        dense *= 0.5 + 0.5 * np.tanh(0.7978846 * dense * (1 + 0.044715 * dense * dense))
        dense -= dense.mean(1, keepdims=True)
        dense /= np.sqrt((dense * dense).mean(1, keepdims=True) + 1e-5)
        return np.asarray(dense * head["gain"] + head["shift"])

    def logits(self, expectations: Array, tokens: Array) -> Array:
        vectors, scale, bias = (self._head[name][tokens] for name in ("vectors", "scale", "bias"))
        return np.asarray(np.vecdot(expectations, vectors.astype(np.float32)) * scale + bias)

    def normalisers(self, expectations: Array) -> Array:
        """What to take from a logit to have a log probability."""
        total = np.zeros(len(expectations))
        for low in range(0, MASK if len(total) else 0, _VOCABULARY_BLOCK):
            block = slice(low, low + _VOCABULARY_BLOCK)
            vectors, scale, bias = (
                self._head[name][block] for name in ("vectors", "scale", "bias")
            )
            logits = expectations @ vectors.astype(np.float32).T * scale + bias
            total += np.exp(logits, dtype=float).sum(1)
        return np.log(total)

    def _pieces(self, text: str) -> tuple[int, ...]:
        """A writer's own "<mask>" is only text."""
        encode = self._tokenizer.encode
        return tuple(encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def _forward(self, sequences: Sequence[Sequence[int]]) -> Array:
        try:
            output = self._encoder.forward_batch([[BEGIN, *ids, END] for ids in sequences])
        except (RuntimeError, MemoryError) as error:
            raise DeepError(f"The deep model failed ({type(error).__name__}).") from error
        return np.array(output.last_hidden_state)
