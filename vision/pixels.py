"""The few things that reading does to pixels: by OpenCV on a computer, and by NumPy in a browser.

Pictures are bytes in rows, columns and channels: RGB for OpenCV, and RGBA for NumPy.
"""

import sys

if sys.platform == "emscripten":
    from vision.numpy_pixels import apply_lut, cut, halve, resize, slopes, warp
else:
    from vision.native.pixels import apply_lut, cut, halve, resize, slopes, warp

__all__ = ["cut", "halve", "apply_lut", "resize", "slopes", "warp"]
