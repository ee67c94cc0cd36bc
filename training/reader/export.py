"""Writes the tagger as three ONNX graphs in int8, and a table of its pieces' vectors.

Every scale is fixed beforehand, or taken from one piece. ONNX Runtime's own quantiser takes them
from a whole batch, which would make a sentence's verdict depend on the sentences read with it.
"""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from meant_lm.reader.pieces import Pieces
from meant_lm.reader.reader import GRAPHS, TABLE
from meant_lm.table import write_table
from training.reader.examples import Sentence
from training.reader.tagger import HEAD_WIDTH, Layer, Tagger
from training.reader.tuning import encoded
from training.reader.vocabulary import Vocabulary

_WEIGHT_STEPS = 63
"""With more, the sums overflow on processors that lack VNNI."""
_SMOOTHING = 0.7
"""How much of a channel's range moves from the activations into the weights (Xiao and others,
2023). A few of RoBERTa's channels are far larger than the rest."""
_HEADROOM = 1.15
_ZERO_AFTER_GELU = 31
_DAMPING = 0.02
_FUSED = {"QAttention", "MatMulIntegerToFloat", "Gelu"}


class _Graph:
    def __init__(self, seen: dict[nn.Module, Tensor]) -> None:
        self._seen = seen
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"{operator}{len(self._nodes)}"
        domain = "com.microsoft" if operator in _FUSED else ""
        self._nodes.append(helper.make_node(operator, names, [name], domain=domain, **attributes))
        return name

    def exact(self, linear: nn.Linear, states: str) -> str:
        return self.add("Add", self.add("MatMul", states, linear.weight.T), linear.bias)

    def rounded(self, linear: nn.Linear, states: str, attend: bool = False) -> str:
        """To `attend` is to take its outputs as queries, keys and values."""
        seen, weight = self._seen[linear], linear.weight.T
        reach = seen.abs().amax(0).clamp(min=0.05)
        smoothing = reach**_SMOOTHING / weight.abs().amax(1) ** (1 - _SMOOTHING)
        seen, weight = seen / smoothing, weight * smoothing[:, None]
        low, high = seen.min() * _HEADROOM, seen.max() * _HEADROOM
        step = (high - low) / 255
        zero = (-low / step).round().to(torch.uint8)
        steps, scale = _in_steps(weight, seen)
        codes = self.add("QuantizeLinear", self.add("Mul", states, 1 / smoothing), step, zero)
        if attend:
            inputs = (codes, steps, linear.bias, step, scale, "", zero)
            return self.add("QAttention", *inputs, num_heads=linear.in_features // HEAD_WIDTH)
        return self.add("MatMulIntegerToFloat", codes, steps, step, scale, zero, "", linear.bias)

    def rounded_by_piece(self, linear: nn.Linear, states: str) -> str:
        """After a GELU, the range differs too much from piece to piece for one scale."""
        seen = self._seen[linear]
        steps, scale = _in_steps(linear.weight.T, seen / seen.amax(1, keepdim=True).clamp(min=1))
        reach = self.add("Max", self.add("ReduceMax", states, axes=[2]), torch.tensor(1.0))
        step, zero = (
            torch.tensor(1 / (255 - _ZERO_AFTER_GELU)),
            torch.tensor(_ZERO_AFTER_GELU).byte(),
        )
        codes = self.add(
            "QuantizeLinear", self.add("Mul", states, self.add("Reciprocal", reach)), step, zero
        )
        product = self.add("MatMulIntegerToFloat", codes, steps, step, scale, zero)
        return self.add("Add", self.add("Mul", product, reach), linear.bias)

    def normalised(self, norm: nn.LayerNorm, states: str, skip: str = "") -> str:
        states = self.add("Add", states, skip) if skip else states
        return self.add("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def through(self, layers: Sequence[Layer], states: str, only: str = "") -> str:
        """Nothing attends to the last layer, so most of it can run on `only` some of the pieces."""
        for layer in layers:
            heard = self.rounded(layer.ask, states, attend=True)
            if only and layer is layers[-1]:
                heard, states = (self.add("GatherND", each, only) for each in (heard, states))
            states = self.normalised(layer.mixed, self.rounded(layer.mix, heard), states)
            wide = self.add("Gelu", self.rounded(layer.widen, states))
            states = self.normalised(
                layer.narrowed, self.rounded_by_piece(layer.narrow, wide), states
            )
        return states

    def head(self, head: nn.Sequential, states: str) -> str:
        linear, _, norm = head
        assert isinstance(linear, nn.Linear) and isinstance(norm, nn.LayerNorm)
        return self.normalised(norm, self.add("Gelu", self.rounded(linear, states)))

    def to_bytes(self, *outputs: str) -> bytes:
        states = helper.make_tensor_value_info("states", TensorProto.FLOAT, [None] * 3)
        only = helper.make_tensor_value_info("only", TensorProto.INT64, [1, None, 2])
        given = [states, only] if any("only" in node.input for node in self._nodes) else [states]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "reader", given, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), name))
        return name


def _in_steps(weight: Tensor, seen: Tensor) -> tuple[Tensor, Tensor]:
    """Rounds row by row, and later rows make up for the error (Frantar and others, 2023)."""
    scale = weight.abs().amax(0) / _WEIGHT_STEPS
    moments = seen.T @ seen
    moments += _DAMPING * moments.diagonal().mean() * torch.eye(len(moments))
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(moments))
    spread = torch.linalg.cholesky(inverse, upper=True)
    wanted, errors = weight / scale, torch.zeros_like(weight)
    for block in torch.split(torch.arange(len(weight)), 128):
        wanted[block] -= spread[: block[0], block].T @ errors[: block[0]]
        for row in block.tolist():
            value = wanted[row] - spread[block[0] : row, row] @ errors[block[0] : row]
            wanted[row] = value.round().clamp(-_WEIGHT_STEPS, _WEIGHT_STEPS)
            errors[row] = (value - wanted[row]) / spread[row, row]
    return wanted.to(torch.int8), scale


def _watch(tagger: Tagger, answers: nn.Linear, inputs: list[Tensor]) -> dict[nn.Module, Tensor]:
    """What each linear layer is given."""
    given: dict[nn.Module, list[Tensor]] = {}

    def note(module: nn.Module, arguments: tuple[Tensor]) -> None:
        given.setdefault(module, []).append(arguments[0].flatten(0, -2))

    linears = [answers, *(each for each in tagger.modules() if isinstance(each, nn.Linear))]
    hooks = [linear.register_forward_pre_hook(note) for linear in linears]
    for pieces in inputs:
        _, states = tagger(pieces)
        answers(torch.cat([tagger.replacement(states), tagger.insertion(states)]))
    for hook in hooks:
        hook.remove()
    return {module: torch.cat(rows) for module, rows in given.items()}


@torch.no_grad()
def export(tagger: Tagger, vocabulary: Vocabulary, sample: list[Sentence], folder: Path) -> None:
    pieces = Pieces(vocabulary.definition)
    answers = nn.Linear(tagger.tags.in_features, tagger.answers)
    answers.weight.data = tagger.vectors(torch.arange(tagger.answers))
    answers.bias.data = tagger.prior[: tagger.answers]
    seen = _watch(tagger, answers, [encoded(pieces, [sentence])[0] for sentence in sample])
    layers = [layer for layer in tagger.layers if isinstance(layer, Layer)]
    lower, upper, fixes = (_Graph(seen) for _ in GRAPHS)

    states = lower.through(
        layers[: tagger.skimmed_layers], lower.normalised(tagger.embedded, "states")
    )
    first, _, second = tagger.skim
    assert isinstance(first, nn.Linear) and isinstance(second, nn.Linear)
    skim = lower.exact(second, lower.add("Gelu", lower.exact(first, states)))
    graphs = [lower.to_bytes(states, skim)]

    states = upper.through(layers[tagger.skimmed_layers :], "states", "only")
    graphs.append(upper.to_bytes(states, upper.exact(tagger.tags, states)))

    heads = (fixes.head(head, "states") for head in (tagger.replacement, tagger.insertion))
    asked = fixes.add("Concat", *heads, axis=0)
    endings = fixes.add("LogSoftmax", fixes.exact(tagger.ending, "states"))
    graphs.append(fixes.to_bytes(asked, fixes.rounded(answers, asked), endings))

    for name, graph in zip(GRAPHS, graphs, strict=True):
        (folder / name).write_bytes(graph)
    arrays = {name: tensor.numpy() for name, tensor in tagger.named_buffers()}
    arrays["steps"] = arrays["steps"].astype(np.int8)
    arrays["definition"] = np.frombuffer(vocabulary.definition.encode(), np.uint8)
    write_table(folder / TABLE, arrays, graphs=list(map(zlib.crc32, graphs)))
