"""These tests compare the browser's NumPy image operations with OpenCV's."""

import numpy as np
import pytest
from PIL import Image

from tests.support import SAMPLE
from vision import numpy_pixels
from vision.native import pixels as opencv_pixels

# Both sides are odd, which is the harder case for halving.
RGBA = np.array(Image.open(SAMPLE).convert("RGBA").crop((200, 150, 901, 653)))
RGB = np.ascontiguousarray(RGBA[..., :3])
TRANSFORM = np.array([[0.9, -0.4, 300.3], [0.4, 0.9, 100.7]])
BORDER_VALUE = 60


def differences(actual, expected):
    """Return the difference in grey levels for each pixel and colour, ignoring alpha."""
    return np.abs(actual[..., :3].astype(float) - expected)


def test_halving_matches_exactly():
    assert differences(numpy_pixels.halve(RGBA), opencv_pixels.halve(RGB)).max() == 0


@pytest.mark.parametrize("size", [(384, 276), (1000, 717), (1, 1)])
def test_resizing_a_part_of_an_image_matches(size):
    actual = numpy_pixels.resize(RGBA[9:, 7:-5], size)
    expected = opencv_pixels.resize(RGB[9:, 7:-5], size)
    assert differences(actual, expected).max() <= 2


def test_a_batch_of_warps_matches():
    transforms = [TRANSFORM, TRANSFORM * 0.5]
    actual = numpy_pixels.warp_affine_batch(RGBA, transforms, (48, 64), BORDER_VALUE)
    expected = opencv_pixels.warp_affine_batch(RGB, transforms, (48, 64), BORDER_VALUE)
    assert actual.shape == expected.shape
    assert differences(actual, expected).max() <= 4


def test_a_warp_past_the_edge_differs_only_along_the_edge():
    actual = numpy_pixels.warp_affine(RGBA, TRANSFORM, (700, 600), BORDER_VALUE)
    expected = opencv_pixels.warp_affine(RGB, TRANSFORM, (700, 600), BORDER_VALUE)
    share_that_differs = (differences(actual, expected) > 4).mean()
    assert share_that_differs < 0.005


def test_a_lookup_table_matches_exactly():
    table = np.random.default_rng(0).random((256, 3), np.float32)
    actual, expected = np.zeros((2, 3, *RGB.shape[:2]), np.float32)
    numpy_pixels.apply_lut(RGBA, table, actual)
    opencv_pixels.apply_lut(RGB, table, expected)
    assert expected.any()
    assert np.array_equal(actual, expected)


def test_sobel_gradients_match():
    assert np.allclose(numpy_pixels.sobel(RGBA), opencv_pixels.sobel(RGB), atol=4)
