"""The few things that reading does to pixels: by OpenCV on a computer, and by NumPy in a browser.

Pictures are bytes in rows, columns and channels: RGB for OpenCV, and RGBA for NumPy.
"""

import sys

if sys.platform == "emscripten":
    from vision.numpy_pixels import cut, halve, look_up, resize, slopes, warp
else:
    from vision.native.pixels import cut, halve, look_up, resize, slopes, warp

__all__ = ["cut", "halve", "look_up", "resize", "slopes", "warp"]
