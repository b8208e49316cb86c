"""The card reader in the browser's worker, whose networks are onnxruntime-web's."""

import json
from functools import partial
from typing import Any

import networks  # static/networks.js
import numpy as np

from vision import Reading
from vision.affine import Array
from vision.networks import Models
from vision.photo import Photo, check_min_size
from vision.reader import read_cards
from vision.thresholds import Thresholds
from webapp.counting.photos import ExpectedCards


async def _run(network: str, batch: Array) -> Array:
    values = networks.buffer(batch.size)
    values.assign(np.ascontiguousarray(batch, np.float32).ravel())
    output = await networks.run(network, values, *batch.shape)
    result = np.empty(output.size, np.float32)
    output.data.assign_to(result)
    return result.reshape(list(output.dims))


_THRESHOLDS = Thresholds(**json.loads(networks.settings)["thresholds"])
_MODELS = Models(partial(_run, "finder"), partial(_run, "reader"), _THRESHOLDS)


async def read_picture(picture: Any, expected: ExpectedCards, is_live_frame: bool) -> Reading:
    """`picture` has `pixels`, their `columns` and `rows`, and the photo's own size."""
    check_min_size(picture.width, picture.height)
    pixels = np.empty(picture.pixels.length, np.uint8)
    picture.pixels.assign_to(pixels)
    pixels = pixels.reshape(picture.rows, picture.columns, 4)
    photo = Photo(pixels, picture.width, picture.height, is_live_frame)
    return await expected.read(partial(read_cards, _MODELS, photo))
