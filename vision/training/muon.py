"""Muon: momentum whose steps are orthogonalised, which suits a short run on a small network.

torch.optim.Muon takes no convolutions, and always works in bfloat16, which most CPUs only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ADAMW_STEP_SIZE = 0.2  # the root mean square of an AdamW step, so that both can share one rate


def _orthogonalised(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    tall = matrix.shape[0] > matrix.shape[1]
    x: Tensor = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.T if tall else x


class Muon:
    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        self.weights, self.decay = list(weights), decay
        self.momenta = [torch.zeros_like(weight) for weight in self.weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            if weight.grad is not None:
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                step = _orthogonalised(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                weight.mul_(1 - rate * self.decay)
                scale = _ADAMW_STEP_SIZE * max(step.shape) ** 0.5
                weight.sub_(step.reshape(weight.shape), alpha=rate * scale)
