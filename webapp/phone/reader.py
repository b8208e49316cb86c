"""This module runs the card reader in the browser's worker, with onnxruntime-web's networks."""

import json
from functools import partial
from typing import Any

import networks  # This is static/networks.js, which the worker offers to Python as a module.
import numpy as np

from vision import Reading
from vision.fusion.settings import FusionSettings
from vision.image.affine import Array
from vision.image.photo import Photo, check_min_size
from vision.networks import NETWORK_NAMES, Networks
from vision.reader import read_cards
from webapp.counting.photos import ExpectedCards


async def _run_network(network: str, batch: Array) -> Array:
    """Run the named network on a batch, and copy its output back from JavaScript."""
    output = await networks.run(network, np.ascontiguousarray(batch, np.float32))
    result = np.empty(output.data.length, np.float32)
    output.data.assign_to(result)
    return result.reshape(list(output.dims))


_NETWORKS = Networks(*(partial(_run_network, name) for name in NETWORK_NAMES))
_FUSION = FusionSettings.from_json(json.loads(networks.settings)["fusion"])


async def read_picture(picture: Any, expected: ExpectedCards, is_live_frame: bool) -> Reading:
    """Read the cards in a picture that the browser has decoded.

    `picture` is a JavaScript object. Its RGBA `pixels` have `columns` and `rows`, which may be
    fewer than the `width` and `height` of the photo that they were shrunk from.
    """
    check_min_size(picture.width, picture.height)
    pixels = np.empty(picture.pixels.length, np.uint8)
    picture.pixels.assign_to(pixels)
    pixels = pixels.reshape(picture.rows, picture.columns, 4)
    photo = Photo(pixels, picture.width, picture.height, is_live_frame)
    return await expected.read(partial(read_cards, _NETWORKS, _FUSION, photo))
