"""Spreading work over the machine's cores."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import cv2


def _start_worker() -> None:
    cv2.setNumThreads(1)


def every_core() -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")  # neither CUDA nor OpenMP survives a fork
    return ProcessPoolExecutor(mp_context=context, initializer=_start_worker)
