"""One training loop for both networks, with checkpoints to resume from."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from vision.affine import Array
from vision.training.art import Rng
from vision.training.muon import Muon

_STEPS_PER_CHECKPOINT = 240
_WARM_UP_STEPS = 60
_WEIGHT_DECAY = 0.04
_MIN_HIDDEN_CHANNELS = 16  # inputs and outputs have fewer, and are left to AdamW


def load_weights(model: nn.Module, checkpoint: Path) -> nn.Module:
    model.load_state_dict(torch.load(checkpoint, map_location="cpu")["model"])
    return model


def _tensors(batch: dict[str, Array], device: str) -> dict[str, Tensor]:
    tensors = {key: torch.from_numpy(v).to(device, torch.float32) for key, v in batch.items()}
    return {
        key: t.contiguous(memory_format=torch.channels_last) if t.ndim == 4 else t
        for key, t in tensors.items()
    }


def _has_bfloat16(device: str) -> bool:
    """Whether the hardware has it. Where it is only emulated, it is slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def train(
    model: nn.Module,
    loss_of: Callable[[nn.Module, dict[str, Tensor]], Tensor],
    batches: Callable[[Rng], Iterator[dict[str, Array]]],
    checkpoint: Path,
    *,
    steps: int,
    peak_rate: float,
    seed: list[int],
) -> None:
    """Train up to `steps`, going on from the checkpoint if there is one."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    *body, output, bias = model.parameters()
    hidden = {p: None for p in body if p.ndim > 1 and min(p.shape[:2]) >= _MIN_HIDDEN_CHANNELS}
    muon = Muon(hidden, _WEIGHT_DECAY)
    adamw = torch.optim.AdamW([p for p in (*body, output, bias) if p not in hidden], weight_decay=0)
    halved = partial(torch.autocast, device, torch.bfloat16, enabled=_has_bfloat16(device))
    done, seconds = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        model.load_state_dict(saved["model"])
        adamw.load_state_dict(saved["adamw"])
        muon.momenta, done, seconds = saved["muon"], saved["steps"], saved["seconds"]

    while done < steps:
        began, losses = time.process_time(), []
        # Seeded by its first step, so that a resumed run sees the batches that it would have seen.
        stream = batches(np.random.default_rng([*seed, done]))
        for step in range(done, min(done + _STEPS_PER_CHECKPOINT, steps)):
            rate = peak_rate * min((step + 1) / _WARM_UP_STEPS, 1, 1.25 * (1 - step / steps))
            with halved():
                parts = loss_of(model, _tensors(next(stream), device))
            model.zero_grad()
            parts.sum().backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(model.parameters(), 10)
            adamw.param_groups[0]["lr"] = rate
            adamw.step()
            with halved(cache_enabled=False):
                muon.step(rate)
            losses.append(parts.detach())
        done += len(losses)
        seconds += time.process_time() - began
        state = {"model": model.state_dict(), "adamw": adamw.state_dict(), "muon": muon.momenta}
        torch.save({**state, "steps": done, "seconds": seconds}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        means = " ".join(f"{part:.3f}" for part in torch.stack(losses).mean(0).tolist())
        progress = f"step {done}/{steps}, {seconds / 60:.1f} core-minutes"
        print(f"{checkpoint.stem}: {progress}, losses {means}", file=sys.stderr, flush=True)
