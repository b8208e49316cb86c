"""The browser's pixel operations against OpenCV's."""

import numpy as np
import pytest
from PIL import Image

from tests.support import SAMPLE
from vision import numpy_pixels
from vision.native import pixels

RGBA = np.array(Image.open(SAMPLE).convert("RGBA").crop((200, 150, 901, 653)))
RGB = np.ascontiguousarray(RGBA[..., :3])
INSIDE = np.array([[0.9, -0.4, 300.3], [0.4, 0.9, 100.7]])


def largest_gap(plain, native):
    return np.abs(plain[..., :3].astype(float) - native).max()


def test_halve():
    assert largest_gap(numpy_pixels.halve(RGBA), pixels.halve(RGB)) == 0


@pytest.mark.parametrize("size", [(384, 276), (1000, 717), (1, 1)])
def test_resize_of_a_part(size):
    plain, native = numpy_pixels.resize(RGBA[9:, 7:-5], size), pixels.resize(RGB[9:, 7:-5], size)
    assert largest_gap(plain, native) <= 2


def test_cut():
    backs = [INSIDE, INSIDE * 0.5]
    plain, native = (
        numpy_pixels.cut(RGBA, backs, (48, 64), 60),
        pixels.cut(RGB, backs, (48, 64), 60),
    )
    assert plain.shape == native.shape
    assert largest_gap(plain, native) <= 4


def test_a_warp_past_the_edge_differs_only_along_it():
    plain, native = (
        numpy_pixels.warp(RGBA, INSIDE, (700, 600), 60),
        pixels.warp(RGB, INSIDE, (700, 600), 60),
    )
    assert (np.abs(plain[..., :3].astype(float) - native) > 4).mean() < 0.005


def test_look_up():
    table = np.random.default_rng(0).random((256, 3), np.float32)
    plain, native = np.zeros((2, 3, *RGB.shape[:2]), np.float32)
    numpy_pixels.apply_lut(RGBA, table, plain)
    pixels.apply_lut(RGB, table, native)
    assert np.array_equal(plain, native)


def test_slopes():
    assert np.allclose(numpy_pixels.slopes(RGBA), pixels.slopes(RGB), atol=4)
