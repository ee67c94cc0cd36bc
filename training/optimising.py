"""The one training loop of the small networks."""

from collections.abc import Callable

import torch
from tqdm import trange

from meant_lm.table import Array

_WARM_UP = 0.02


def minimise(
    name: str, loss: Callable[[], torch.Tensor], optimiser: torch.optim.Optimizer, steps: int
) -> None:
    """`loss` draws a new batch at each call. The rate rises briefly, and then falls to nothing."""
    torch.set_flush_denormal(True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    progress, average = trange(steps, desc=name, mininterval=30), 0.0
    for step in progress:
        optimiser.zero_grad()
        value = loss()
        torch.autograd.backward(value)
        optimiser.step()
        schedule.step()
        average += (value.item() - average) / min(step + 1, 200)
        progress.set_postfix(loss=f"{average:.3f}", refresh=False)


def array(weights: torch.Tensor) -> Array:
    return weights.detach().numpy()
