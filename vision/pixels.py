"""This module picks the image operations for the host: OpenCV's, or NumPy's in a browser.

An image is an array of bytes by row, column and channel: RGB for OpenCV, and RGBA for NumPy.
"""

import sys

if sys.platform == "emscripten":
    from vision.numpy_pixels import apply_lut, halve, resize, sobel, warp_affine, warp_affine_batch
else:
    from vision.native.pixels import apply_lut, halve, resize, sobel, warp_affine, warp_affine_batch

__all__ = ["apply_lut", "halve", "resize", "sobel", "warp_affine", "warp_affine_batch"]
