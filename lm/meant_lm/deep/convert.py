"""Convert a RoBERTa checkpoint to CTranslate2's int8 encoder, with no PyTorch."""

import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from meant_lm.deep.files import ENCODER_FILES, HEAD, checksum
from meant_lm.table import Array, write_table

_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-5
_FIRST_POSITION = 2


def convert(source: Path, out: Path) -> None:
    weights = load_file(source / "model.safetensors")
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json")).compile()
    model = transformer_spec.TransformerEncoderModelSpec(_encoder(weights))
    model.register_vocabulary([tokenizer.id_to_token(i) for i in range(tokenizer.get_vocab_size())])
    model.config.unk_token, model.config.layer_norm_epsilon = "<unk>", _EPSILON
    model.validate()
    model.optimize("int8")
    model.save(str(out))
    shutil.copy(source / "tokenizer.json", out)
    vectors = weights["roberta.embeddings.word_embeddings.weight"]
    scale = np.abs(vectors).max(1) / 127
    head = {
        "vectors": (vectors / scale[:, None]).round().astype(np.int8),
        "scale": scale,
        "bias": weights["lm_head.bias"],
        "dense": weights["lm_head.dense.weight"].T,
        "dense_bias": weights["lm_head.dense.bias"],
        "gain": weights["lm_head.layer_norm.weight"],
        "shift": weights["lm_head.layer_norm.bias"],
    }
    write_table(out / HEAD, head, checksums=[checksum(out / name) for name in ENCODER_FILES])


def _encoder(weights: dict[str, Array]) -> Any:
    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    def linear(spec: Any, *names: str) -> None:
        for part in ("weight", "bias"):
            setattr(spec, part, np.concatenate([weights[f"{name}.{part}"] for name in names]))

    encoder = transformer_spec.TransformerEncoderSpec(
        _LAYERS,
        _HEADS,
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    words, positions, types = (
        weights[f"roberta.embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words.copy()  # Quantising scales it in place.
    encoder.position_encodings.encodings = positions[_FIRST_POSITION:] + types[0]
    norm(encoder.layernorm_embedding, "roberta.embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"roberta.encoder.layer.{number}"
        attention, feed_forward = layer.self_attention, layer.ffn
        linear(
            attention.linear[0], *(f"{name}.attention.self.{p}" for p in ("query", "key", "value"))
        )
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output")
        linear(feed_forward.linear_0, f"{name}.intermediate.dense")
        linear(feed_forward.linear_1, f"{name}.output.dense")
        norm(feed_forward.layer_norm, f"{name}.output")
    return encoder


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
