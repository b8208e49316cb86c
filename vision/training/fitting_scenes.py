"""This module makes what fusion is fitted to: the evidence in scenes that no network has seen.

Half of the scenes are crowded, as in training, and half are tables as a player would photograph
them. Each witness is labelled with the card that it really is of.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.coroutines import run_sync
from vision.evidence import Evidence, FaceMap
from vision.image import affine, outlines
from vision.image.affine import Array
from vision.native.models import load_networks
from vision.search import Search
from vision.training import shards, tables
from vision.training.art import Art, load_art
from vision.training.ground_truth import NOT_A_CARD, GroundTruth
from vision.training.randomness import Rng, pick
from vision.training.scenes import Scene, training_scene

_CROWDED_SIDE = 640  # in pixels
_CROWDED_HARSHNESSES = (0.2, 0.4, 0.8)
_TABLE_SIZES = ((640, 480), (896, 672), (896, 672), (1400, 1050))
_TABLE_KINDS = (
    *["ordinary"] * 8,
    *tables.HARD_KINDS,
    *tables.UNUSUAL_DECK_KINDS,
    *tables.LARGE_PRINT_KINDS,
    *tables.ALPHABET_KINDS,
    *tables.UNREADABLE_KINDS,
)
_CLOSER_LOOK_SHARE = 0.4

# A witness is of a card if it is this near to one of its indices, in index heights, or to its
# outline, in card heights.
_MAX_INDEX_ERROR = 0.5
_MAX_FACE_ERROR = 0.19
_MIN_SHARE_TO_EXIST = 0.06  # of an index's ink or of a face, in view
_MIN_FACE_SHARE_TO_BE_FOUND = 0.5


@dataclass(frozen=True)
class Case:
    """This is the evidence in one scene, and the truth about it. A card is a row of `cards`."""

    evidence: Evidence
    face_map: FaceMap
    owners: Array  # the card that each witness is of, or NOT_A_CARD
    cards: Array  # positions in DECK
    outlines: Array
    must_be_found: Array  # Enough of these shows for a player to notice them.


def _render(art: Art, rng: Rng) -> Scene:
    if rng.random() < 0.5:
        return training_scene(art, rng, _CROWDED_SIDE, _CROWDED_HARSHNESSES)
    return tables.render_table(
        art, pick(rng, _TABLE_KINDS), rng, size=pick(rng, _TABLE_SIZES)
    ).scene


def render_shard(
    path: Path, art_folder: Path, fonts: Path | None, seed: list[int], count: int
) -> None:
    """Render scenes from the art that is kept out of training, unless that has been done."""
    if not path.exists():
        art, rng = load_art(art_folder, fonts, held_out=True), np.random.default_rng(seed)
        shards.save(path, [_render(art, rng) for _ in range(count)])


def _find_owners(evidence: Evidence, truth: GroundTruth) -> Array:
    owners = np.full(len(evidence), NOT_A_CARD)
    faces = truth.faces
    is_in_view = truth.visible.mean(axis=(1, 2)) > _MIN_SHARE_TO_EXIST
    if is_in_view.any():
        patches, ends = truth.patches[is_in_view], affine.KEYPOINTS[:2]
        true_ends = affine.transform_points(patches, ends)[:, None]
        offsets = true_ends - affine.transform_points(evidence.patches, ends)
        errors = np.linalg.norm(offsets, axis=3).max(axis=2) / affine.height(patches)[:, None]
        is_near = (errors.min(axis=0) < _MAX_INDEX_ERROR) & ~evidence.is_face
        owners[is_near] = truth.owners[is_in_view][errors.argmin(axis=0)][is_near]
    rows = np.flatnonzero(faces.is_card & (faces.visible_shares > _MIN_SHARE_TO_EXIST))
    if len(rows):
        errors = outlines.outline_distances(faces.outlines[rows], evidence.outlines)
        is_near = (errors.min(axis=0) < _MAX_FACE_ERROR) & evidence.is_face
        # In a tight fan several cards are that near, and a face is then of the one that it names.
        ranks, suits = np.divmod(faces.cards[rows], evidence.suits.shape[1])
        agreement = (evidence.ranks[:, ranks] * evidence.suits[:, suits]).T
        fit = np.where(errors < _MAX_FACE_ERROR, agreement - errors, -np.inf)
        owners[is_near] = rows[fit.argmax(axis=0)][is_near]
    return owners


def _to_case(evidence: Evidence, face_map: FaceMap, truth: GroundTruth) -> Case:
    faces = truth.faces
    # A fan shows of each card only the strip that would bear its index, even if it has none.
    has_indices = np.isin(np.arange(len(faces.cards)), truth.owners)
    min_shares = np.where(has_indices, _MIN_FACE_SHARE_TO_BE_FOUND, _MIN_SHARE_TO_EXIST)
    must_be_found = faces.is_card & (faces.visible_shares >= min_shares)
    must_be_found[truth.owners[truth.findable]] = True
    return Case(
        evidence,
        face_map,
        _find_owners(evidence, truth),
        faces.cards,
        faces.outlines,
        must_be_found,
    )


def read_shard(shard: Path, models_folder: Path, destination: Path) -> None:
    """Save a case for each scene of a shard, unless that has been done."""
    if destination.exists():
        return
    networks, rng = load_networks(models_folder, threads=1), np.random.default_rng(0)
    cases = []
    for scene in shards.load(shard):
        search = Search(networks, scene.pixels())
        evidence = run_sync(search.first_look())
        if rng.random() < _CLOSER_LOOK_SHARE or search.cards_are_small:
            evidence = run_sync(search.closer_look())
        cases.append(_to_case(evidence, search.face_map, scene.truth))
    shards.save(destination, cases)
