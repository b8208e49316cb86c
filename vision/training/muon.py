"""This is the Muon optimiser: momentum with orthogonalised steps, which suits a short run.

`torch.optim.Muon` takes no convolutions, and always works in bfloat16, which most CPUs emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_NEWTON_SCHULZ_COEFFICIENTS = (3.4445, -4.775, 2.0315)
_NEWTON_SCHULZ_STEPS = 4
_ADAMW_STEP_RMS = 0.2  # Steps are scaled to match AdamW's, so that both can share a learning rate.


def _orthogonalise(matrix: Tensor) -> Tensor:
    """Return the matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    a, b, c = _NEWTON_SCHULZ_COEFFICIENTS
    is_tall = matrix.shape[0] > matrix.shape[1]
    x: Tensor = (matrix.T if is_tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = x @ x.T
        polynomial = torch.addmm(gram, gram, gram, beta=b, alpha=c)  # b * gram + c * gram @ gram
        x = torch.addmm(x, polynomial, x, beta=a)  # a * x + polynomial @ x
    return x.T if is_tall else x


class Muon:
    """This optimises weight matrices and convolution filters, with decoupled weight decay."""

    def __init__(self, weights: Iterable[Tensor], weight_decay: float) -> None:
        self._weights = list(weights)
        self._weight_decay = weight_decay
        self.momenta = [torch.zeros_like(weight) for weight in self._weights]

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        """Update the weights from their gradients."""
        for weight, momentum in zip(self._weights, self.momenta, strict=True):
            if weight.grad is None:
                continue
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            nesterov_gradient = weight.grad.lerp(momentum, _MOMENTUM)
            direction = _orthogonalise(nesterov_gradient.flatten(1))
            scale = _ADAMW_STEP_RMS * max(direction.shape) ** 0.5
            weight.mul_(1 - learning_rate * self._weight_decay)
            weight.sub_(direction.reshape(weight.shape), alpha=learning_rate * scale)
