"""This is the training loop for each of the four networks, with checkpoints to resume from."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from vision.image.affine import Array
from vision.training.muon import Muon
from vision.training.randomness import Rng

_STEPS_PER_CHECKPOINT = 240
_WARM_UP_STEPS = 60
_DECAY_SHARE = 0.8  # The learning rate falls to zero over this last share of the steps.
_WEIGHT_DECAY = 0.04
_MAX_GRADIENT_NORM = 10
_MIN_HIDDEN_CHANNELS = 16  # Input layers and the finder's heads have fewer.

LossFunction = Callable[[nn.Module, dict[str, Tensor]], Tensor]


def load_weights(model: nn.Module, checkpoint: Path) -> nn.Module:
    """Load a checkpoint's weights into a model, and return the model."""
    model.load_state_dict(torch.load(checkpoint, map_location="cpu")["model"])
    return model


def _to_tensor(array: Array, device: str) -> Tensor:
    tensor = torch.from_numpy(array).to(device, torch.float32)
    is_images = tensor.ndim == 4
    return tensor.contiguous(memory_format=torch.channels_last) if is_images else tensor


def _has_bfloat16(device: str) -> bool:
    """Return whether the hardware has bfloat16. Where it is emulated, it is slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def _learning_rate_share(step: int, steps: int) -> float:
    """Return the share of the peak learning rate, which warms up, holds and then decays."""
    warm_up = (step + 1) / _WARM_UP_STEPS
    decay = (1 - step / steps) / _DECAY_SHARE
    return min(warm_up, 1, decay)


class _Trainer:
    """This holds a model and its optimisers: Muon for hidden layers, and AdamW for the rest."""

    def __init__(self, model: nn.Module, loss_function: LossFunction) -> None:
        self.steps_done = 0
        self.cpu_seconds = 0.0
        self._model = model
        self._loss_function = loss_function
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._use_bfloat16 = _has_bfloat16(self._device)
        model.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        model.train()

        *body, output_weight, output_bias = model.parameters()
        hidden, others = [], []
        for parameter in body:
            if parameter.ndim > 1 and min(parameter.shape[:2]) >= _MIN_HIDDEN_CHANNELS:
                hidden.append(parameter)
            else:
                others.append(parameter)
        self._muon = Muon(hidden, _WEIGHT_DECAY)
        self._adamw = torch.optim.AdamW([*others, output_weight, output_bias], weight_decay=0)

    def step(self, batch: dict[str, Array], learning_rate: float) -> Tensor:
        """Learn from one batch, and return the terms of its loss."""
        tensors = {name: _to_tensor(array, self._device) for name, array in batch.items()}
        with torch.autocast(self._device, torch.bfloat16, self._use_bfloat16):
            loss_terms = self._loss_function(self._model, tensors)
        self._model.zero_grad()
        loss_terms.sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self._model.parameters(), _MAX_GRADIENT_NORM)
        self._adamw.param_groups[0]["lr"] = learning_rate
        self._adamw.step()
        with torch.autocast(self._device, torch.bfloat16, self._use_bfloat16, cache_enabled=False):
            self._muon.step(learning_rate)
        self.steps_done += 1
        return loss_terms.detach()

    def save(self, checkpoint: Path) -> None:
        """Write everything that is needed to resume, whole or not at all."""
        state = {
            "model": self._model.state_dict(),
            "adamw": self._adamw.state_dict(),
            "muon": self._muon.momenta,
            "steps": self.steps_done,
            "seconds": self.cpu_seconds,
        }
        unfinished = checkpoint.with_suffix(".part")
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)

    def restore(self, checkpoint: Path) -> None:
        """Go back to the state that `save` wrote."""
        state = torch.load(checkpoint, map_location=self._device)
        self._model.load_state_dict(state["model"])
        self._adamw.load_state_dict(state["adamw"])
        self._muon.momenta = state["muon"]
        self.steps_done = state["steps"]
        self.cpu_seconds = state["seconds"]


def train(
    model: nn.Module,
    loss_function: LossFunction,
    make_batches: Callable[[Rng], Iterator[dict[str, Array]]],
    checkpoint: Path,
    *,
    steps: int,
    peak_learning_rate: float,
    seed: list[int],
) -> None:
    """Train until `steps` are done, going on from the checkpoint if there is one."""
    trainer = _Trainer(model, loss_function)
    if checkpoint.exists():
        trainer.restore(checkpoint)
    while trainer.steps_done < steps:
        first_step, start_time = trainer.steps_done, time.process_time()
        # Each stretch has its own seed, so a resumed run sees the batches that it would have seen.
        batches = make_batches(np.random.default_rng([*seed, first_step]))
        losses = []
        for step in range(first_step, min(first_step + _STEPS_PER_CHECKPOINT, steps)):
            learning_rate = peak_learning_rate * _learning_rate_share(step, steps)
            losses.append(trainer.step(next(batches), learning_rate))
        trainer.cpu_seconds += time.process_time() - start_time
        trainer.save(checkpoint)

        means = " ".join(f"{term:.3f}" for term in torch.stack(losses).mean(dim=0).tolist())
        progress = f"step {trainer.steps_done}/{steps}, {trainer.cpu_seconds / 60:.1f} core-minutes"
        print(f"{checkpoint.stem}: {progress}, losses {means}", file=sys.stderr, flush=True)
