"""This module picks the image operations for the host: OpenCV's, or its own in a browser.

An image is an array of bytes by row, column and channel: RGB for OpenCV, and RGBA in a browser.
"""

import sys

if sys.platform == "emscripten":
    from vision.image.browser_pixels import (
        apply_lut,
        halve,
        resize,
        sobel,
        warp_affine_batch,
    )
else:
    from vision.image.opencv_pixels import apply_lut, halve, resize, sobel, warp_affine_batch

__all__ = ["apply_lut", "halve", "resize", "sobel", "warp_affine_batch"]
