"""This module spreads work over several processes."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import cv2


def _start_worker() -> None:
    # The processes already keep every core busy, so OpenCV's own threads would only compete.
    cv2.setNumThreads(1)


def process_pool(size: int | None = None) -> ProcessPoolExecutor:
    """Return a pool of `size` processes, or by default of one for each core."""
    context = multiprocessing.get_context("spawn")  # Neither CUDA nor OpenMP survives a fork.
    return ProcessPoolExecutor(size, mp_context=context, initializer=_start_worker)
