"""The network: distilroberta's encoder, with heads that tag each word and name its fix."""

from collections.abc import Mapping
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn import functional

from meant_lm.reader.pieces import ENDINGS, PADDING
from training.reader.vocabulary import Vocabulary

HEAD_WIDTH = 64
LONGEST = 160
"""In pieces."""
_FROZEN_LAYERS = 1
_STEPS = 15
"""Each side of zero, for a piece's vector. So few steps compress well in the wheel."""
_FIRST_POSITION = 2

Weights = Mapping[str, Tensor]


def _linear(base: Weights, *names: str) -> nn.Linear:
    weight, bias = (torch.cat([base[f"{n}.{part}"] for n in names]) for part in ("weight", "bias"))
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear


def _norm(base: Weights, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(base[f"{name}.bias"]))
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class Layer(nn.Module):
    def __init__(self, base: Weights, name: str) -> None:
        super().__init__()
        self.ask = _linear(base, *(f"{name}.attention.self.{n}" for n in ("query", "key", "value")))
        self.mix = _linear(base, f"{name}.attention.output.dense")
        self.mixed = _norm(base, f"{name}.attention.output.LayerNorm")
        self.widen = _linear(base, f"{name}.intermediate.dense")
        self.narrow = _linear(base, f"{name}.output.dense")
        self.narrowed = _norm(base, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        asked = self.ask(states).unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        query, key, value = asked.float()
        with torch.autocast("cpu", enabled=False):
            heard = functional.scaled_dot_product_attention(
                query, key, value, present[:, None, None]
            )
        states = self.mixed(states + self.mix(heard.transpose(1, 2).flatten(2)))
        result: Tensor = self.narrowed(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Tagger(nn.Module):
    steps: Tensor
    scale: Tensor
    prior: Tensor
    positions: Tensor

    def __init__(self, base: Weights, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.answers = vocabulary.answers
        # Rounded before training, so that the layers learn to read the vectors that ship.
        vectors = base["roberta.embeddings.word_embeddings.weight"][vocabulary.rows]
        width, depth = vectors.shape[1], sum(name.endswith("query.bias") for name in base)
        self.skimmed_layers = depth // 2
        scale = vectors.std(1) * 3 / _STEPS
        self.register_buffer("scale", scale)
        self.register_buffer("steps", (vectors / scale[:, None]).round().clamp(-127, 127))
        self.register_buffer("prior", base["lm_head.bias"][vocabulary.rows])
        positions = base["roberta.embeddings.position_embeddings.weight"][_FIRST_POSITION:][
            :LONGEST
        ]
        kind = base["roberta.embeddings.token_type_embeddings.weight"]
        self.register_buffer("positions", positions + kind)
        self.embedded = _norm(base, "roberta.embeddings.LayerNorm").requires_grad_(False)
        self.layers = nn.ModuleList(Layer(base, f"roberta.encoder.layer.{n}") for n in range(depth))
        self.layers[:_FROZEN_LAYERS].requires_grad_(False)
        # Both start as the masked-word head, and so know English from the first step.
        self.replacement = nn.Sequential(
            _linear(base, "lm_head.dense"), nn.GELU(), _norm(base, "lm_head.layer_norm")
        )
        self.insertion = deepcopy(self.replacement)
        self.tags = nn.Linear(width, 4)
        """Keep, replace, delete; and whether a word is missing."""
        self.tags.bias.data = torch.tensor([0.0, -3.5, -5, -4.5])
        self.ending = nn.Linear(width, len(ENDINGS))
        self.skim = nn.Sequential(nn.Linear(width, 256), nn.GELU(), nn.Linear(256, 1))
        """Guesses from the lower layers whether a word is wrong at all."""

    def vectors(self, pieces: Tensor) -> Tensor:
        return self.steps[pieces] * self.scale[pieces, None]

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """The state of each piece after the lower layers, and after all."""
        states = self.embedded(self.vectors(pieces) + self.positions[: pieces.shape[1]])
        every = [states := layer(states, pieces != PADDING) for layer in self.layers]
        return every[self.skimmed_layers - 1], states
