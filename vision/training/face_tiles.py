"""This module makes the face finder's batches: tiles in which whole cards fit."""

from collections.abc import Iterator, Sequence

import numpy as np

from vision.faces.outputs import PATCH_MAPS, encode_patches
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.image.network_input import CELL_PIXELS, cell_centres, white_level
from vision.training import tiles
from vision.training.ground_truth import FaceTruth
from vision.training.randomness import Rng, log_uniform, pick
from vision.training.scenes import SCENE_SIDE, Scene

_BATCH_SIZE = 24
_USUAL_CARD_PIXELS = (27, 84)  # Most tiles show cards of these heights.
# Other tiles teach that a pip or a robe is no card, and that several tiny cards are not one.
_OTHER_CARD_PIXELS = ((84, 200), (12, 27))
_OTHER_SCALE_SHARE = 0.14
_EMPTY_SCENE_ZOOMS = (0.25, 1.2)
# A scene that would fill less of a tile's width than this is a close-up, and is passed over.
_MIN_SCENE_SHARE = 0.6
# A cell's target score is the product of these two curves, of its card's visible share and height.
_SCORE_BY_VISIBLE_SHARE = (0.1, 0.3), (0, 1)
_SCORE_BY_CARD_PIXELS = (17, 23, 100, 140), (0, 1, 1, 0)

_CODE_LENGTH = PATCH_MAPS.stop - PATCH_MAPS.start
_CELLS = tiles.TILE_SIDE // CELL_PIXELS
_CELL_CENTRES = cell_centres(*np.indices((_CELLS, _CELLS)).reshape(2, -1))


def _choose_centre_and_zoom(truth: FaceTruth, rng: Rng) -> tuple[Array, float]:
    patches = outlines.patch_of(truth.outlines[truth.is_card])
    if not len(patches):
        return rng.uniform(0, SCENE_SIDE, 2), log_uniform(rng, *_EMPTY_SCENE_ZOOMS)
    is_usual = rng.random() >= _OTHER_SCALE_SHARE
    heights = _USUAL_CARD_PIXELS if is_usual else pick(rng, _OTHER_CARD_PIXELS)
    zoom = log_uniform(rng, *heights) / float(np.median(outlines.card_height(patches)))
    return rng.choice(patches)[:, 2] + rng.uniform(-0.3, 0.3, 2) * tiles.TILE_SIDE / zoom, zoom


def _label_cells(truth: FaceTruth, to_tile: Array) -> tuple[Array, Array]:
    """Return each cell's target score, and the description of the face that it is on."""
    scores, codes = np.zeros(_CELLS**2), np.zeros((_CELLS**2, _CODE_LENGTH))
    shown = truth.shown_at(affine.transform_points(affine.invert(to_tile), _CELL_CENTRES))
    for i in np.flatnonzero(truth.is_card):
        outline = affine.transform_points(to_tile, truth.outlines[i])
        patch = outlines.patch_of(outline)
        if np.linalg.det(patch[:, :2]) < 0:
            patch[:, 0] *= -1  # The tile is mirrored.
        in_tile = ((outline > 0) & (outline < tiles.TILE_SIDE)).all(axis=1).mean()
        visible = truth.visible_shares[i] * (1 + in_tile) / 2
        score = np.interp(visible, *_SCORE_BY_VISIBLE_SHARE)
        score *= np.interp(outlines.card_height(patch), *_SCORE_BY_CARD_PIXELS)
        scores[shown == i] = score
        centres = _CELL_CENTRES[shown == i]
        codes[shown == i] = encode_patches(np.broadcast_to(patch, (len(centres), 2, 3)), centres)
    return scores.reshape(_CELLS, _CELLS), codes.T.reshape(-1, _CELLS, _CELLS)


def face_tile_batches(scenes: Sequence[Scene], rng: Rng) -> Iterator[dict[str, Array]]:
    """Yield random batches without end."""
    while True:
        examples: list[tuple[Array, Array, Array]] = []
        while len(examples) < _BATCH_SIZE:
            scene = pick(rng, scenes)
            centre, zoom = _choose_centre_and_zoom(scene.truth.faces, rng)
            if zoom * SCENE_SIDE < _MIN_SCENE_SHARE * tiles.TILE_SIDE:
                continue
            pixels = scene.augmented_pixels(rng)
            to_tile = tiles.choose_transform(centre, zoom, rng)
            planes = tiles.cut_tile(pixels, to_tile, white_level(pixels), rng)
            examples.append((planes, *_label_cells(scene.truth.faces, to_tile)))
        images, scores, codes = map(np.stack, zip(*examples, strict=True))
        yield {"img": images, "scores": scores, "codes": codes}
