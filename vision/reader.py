"""This is where a photo becomes cards: `read_cards` runs the whole pipeline.

The pipeline looks first for the *index*, the small rank and suit printed in a card's corner,
because that still shows when cards overlap in a fan. It uses two small neural networks for that:
the *finder* detects indices, and the *reader* classifies a crop of each one.

    photo -> proposals -> classifications -> corners -> groups -> candidates -> Reading

1. `native/decoding.py` decodes a file into a `Photo`. In a browser, the page does that instead.
2. `search.py` chooses the scales and regions to examine, and repeats these steps for each:
   a. `pyramid.py` resizes the photo.
   b. `finder.py` runs the finder, and decodes its output into proposals: possible indices.
   c. `classifier.py` crops each proposal and runs the reader, which gives logits for its rank
      glyph and suit. `rotations.py` adds rotated proposals, for one unusual style of deck.
   d. `corners.py` turns the logits into probabilities, and suppresses duplicates.
3. `detections.py` turns the corners into cards, and decides what is in doubt:
   a. `grouping.py` clusters the corners that lie on the same card.
   b. `identification.py` gives each group a different card of the deck. `alphabets.py` tells it
      what a glyph means, since a V is a French jack but a Dutch queen.
4. If the cards are small, doubtful or missing, steps 2 and 3 run again at more scales.
5. The package `faces` looks at whole cards, and step 3 runs once more with what their pips say.
6. `poses.py` estimates how each card lies, `layout.py` picks the starter from that, and
   `quality.py` says why a doubtful photo was hard to read.
7. The result is a `Reading`, defined in `reading.py`.

Two modules work on finished readings: `hands.py` separates several hands in one photo, and
`pooling.py` combines the readings of a live camera's frames.

The rest is support. `affine.py` has the geometry of an index, `network_io.py` the networks' input
and output formats, `thresholds.py` the settings that ship with the models, and `pixels.py` the
image operations. `native/card_reader.py` wraps this module for programs on a computer.
"""

from scorer.cards import Card
from vision import affine
from vision.detections import Detections, detect_cards
from vision.faces.search import FoundFaces, search_faces
from vision.identification import Candidate
from vision.layout import find_starter
from vision.networks import Models
from vision.photo import Photo
from vision.poses import estimate_poses
from vision.quality import find_problems
from vision.reading import Reading, SeenCard
from vision.search import CornerSearch

_MAX_RUNNERS_UP = 3
_HAND_AND_STARTER = 5  # A reading names a starter only when it has this many cards.


async def read_cards(
    models: Models, photo: Photo, expect: int | None = None, known: Card | None = None
) -> Reading:
    """Read the cards in a photo.

    `expect` is how many cards there should be, and `known` is one of them that need not be in the
    photo. This is a coroutine because a browser's networks can only be awaited.
    """
    search = CornerSearch(models, photo.pixels)
    await search.run_first_pass(stop_if_empty=photo.is_live_frame)
    detections = detect_cards(search.corners, models.thresholds, expect, known)
    if _needs_second_pass(search, detections, photo):
        await search.run_second_pass(card_is_missing=detections.missing_count > 0)
        detections = detect_cards(search.corners, models.thresholds, expect, known)
    faces = FoundFaces()
    if not search.is_empty:
        faces = await search_faces(models, search.pyramid, search.white_level, detections)
    detections = detections.with_faces(faces.read).adjust_to_expected_count()

    problems = _list_problems(models, search, detections, photo)
    cards = _to_seen_cards(detections.cards, detections, faces, photo)
    maybe = _to_seen_cards(detections.maybe, detections, faces, photo)
    starter = find_starter(cards) if len(cards) == _HAND_AND_STARTER else None
    return Reading(
        cards=tuple(sorted(cards, key=lambda seen: seen.pose.centre.real)),
        maybe=tuple(maybe),
        starter=starter.card if starter else None,
        sure=detections.sure and not problems,
        width=photo.width,
        height=photo.height,
        problems=tuple(problems),
        unnamed_faces=detections.unnamed_count,
    )


def _needs_second_pass(search: CornerSearch, detections: Detections, photo: Photo) -> bool:
    """Return whether the slower search at more scales is worth its time."""
    if photo.is_live_frame:
        # The next frame may settle a doubt, but it will not make small cards any larger.
        return bool(search.confident_corners) and search.cards_are_small
    return search.cards_are_small or detections.has_stray_corner or not detections.sure


def _list_problems(
    models: Models, search: CornerSearch, detections: Detections, photo: Photo
) -> list[str]:
    """Return the words for `Reading.problems`."""
    problems = []
    if detections.has_duplicate:
        problems.append("repeated")
    if not detections.sure or not detections.cards:
        candidates = detections.cards + detections.maybe
        corners = [corner for candidate in candidates for corner in candidate.group.corners]
        problems += find_problems(search.pyramid, search.white_level, corners, photo.is_live_frame)
    # Without the face networks, the index finder's rough map of faces is all there is to go by.
    seems_to_have_faces = not models.face_reader and search.max_face_logit >= models.thresholds.face
    if detections.unnamed_count or (seems_to_have_faces and not detections.cards):
        problems.append("unread")
    return problems


def _bounding_box(candidate: Candidate, photo: Photo) -> tuple[int, int, int, int]:
    """Return the box around a card's clearest index, in pixels of the full-size photo."""
    corner = candidate.group.clearest_corner
    index_outline = affine.WIDE_OUTLINE if corner.suit_beside_rank else affine.OUTLINE
    outline = affine.transform_points(corner.frame, index_outline)
    outline = (outline * photo.width / photo.pixels.shape[1]).round()
    outline = outline.clip(0, (photo.width, photo.height)).astype(int)
    left, top = outline.min(axis=0).tolist()
    right, bottom = outline.max(axis=0).tolist()
    return left, top, right, bottom


def _outline(
    candidate: Candidate, faces: FoundFaces, scale: float
) -> tuple[tuple[int, int], ...] | None:
    """Return the corners of a card's face in pixels of the full-size photo, if they are known."""
    outline = candidate.outline
    if outline is None:
        outline = faces.outlines.get(candidate.group)
    if outline is None:
        return None
    return tuple((round(x), round(y)) for x, y in (outline * scale).tolist())


def _to_seen_cards(
    candidates: list[Candidate], detections: Detections, faces: FoundFaces, photo: Photo
) -> list[SeenCard]:
    """Convert candidates to the plain values that a `Reading` holds."""
    scale = photo.width / photo.pixels.shape[1]
    poses = estimate_poses([candidate.group for candidate in candidates], scale)
    return [
        SeenCard(
            card=candidate.card,
            confidence=candidate.presence * float(candidate.probabilities.max()),
            box=_bounding_box(candidate, photo),
            runners_up=tuple(detections.runners_up(candidate)[:_MAX_RUNNERS_UP]),
            rivals=tuple(detections.rivals(candidate)),
            faint=detections.is_faint(candidate),
            rank_hidden=candidate.rank_hidden,
            pose=pose,
            outline=_outline(candidate, faces, scale),
        )
        for candidate, pose in zip(candidates, poses, strict=True)
    ]
