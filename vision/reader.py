"""From pixels to a reading: find corners, read them, group them into cards, pick the starter."""

from scorer.cards import DECK, Card
from vision import affine
from vision.detections import Detections, detect_cards
from vision.identification import Candidate
from vision.layout import find_starter
from vision.networks import Models
from vision.photo import Photo
from vision.poses import estimate_poses
from vision.quality import find_problems
from vision.reading import Pose, Reading, SeenCard
from vision.search import CornerSearch

_RUNNERS_UP = 3
_USUAL_COUNT = 5  # only then does a reading name a starter by itself


async def read_cards(
    models: Models, photo: Photo, expect: int | None = None, known: Card | None = None
) -> Reading:
    search = CornerSearch(models, photo.pixels)
    await search.look(unless_empty=photo.is_live_frame)
    found = detect_cards(search.corners, models.thresholds, expect, known)
    if photo.is_live_frame:
        worth_a_closer_look = bool(search.clear) and search.cards_are_small
    else:
        worth_a_closer_look = search.cards_are_small or found.has_stray_corner or not found.sure
    if worth_a_closer_look:
        await search.look_closer(harder=found.missing_count > 0)
        found = detect_cards(search.corners, models.thresholds, expect, known)
    found = found.adjust_to_expected_count()
    problems = _problems(search, found, photo)
    cards, maybe = _seen(found.cards, found, photo), _seen(found.maybe, found, photo)
    starter = find_starter(cards) if len(cards) == _USUAL_COUNT else None
    return Reading(
        cards=tuple(sorted(cards, key=lambda seen: seen.pose.centre.real)),
        maybe=tuple(maybe),
        starter=starter.card if starter else None,
        sure=found.sure and not problems,
        width=photo.width,
        height=photo.height,
        problems=tuple(problems),
    )


def _problems(search: CornerSearch, found: Detections, photo: Photo) -> list[str]:
    problems = ["repeated"] if found.repeated else []
    if not found.sure or not found.cards:
        corners = [c for card in found.cards + found.maybe for c in card.group.corners]
        problems += find_problems(search.pyramid, search.white, corners, photo.is_live_frame)
    if not found.cards and search.max_face_logit >= found.limits.face:
        problems.append("unread")
    return problems


def _box(card: Candidate, photo: Photo) -> tuple[int, int, int, int]:
    corner = card.group.clearest
    outline = affine.transform_points(
        corner.frame, affine.WIDE_OUTLINE if corner.beside else affine.OUTLINE
    )
    outline = (outline * photo.width / photo.pixels.shape[1]).round()
    outline = outline.clip(0, (photo.width, photo.height)).astype(int)
    (x0, y0), (x1, y1) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    return x0, y0, x1, y1


def _seen(cards: list[Candidate], found: Detections, photo: Photo) -> list[SeenCard]:
    def seen(card: Candidate, pose: Pose) -> SeenCard:
        return SeenCard(
            card=DECK[card.best],
            confidence=card.presence * float(card.chances.max()),
            box=_box(card, photo),
            runners_up=tuple(DECK[n] for n in found.runners_up(card)[:_RUNNERS_UP]),
            rivals=tuple(DECK[n] for n in found.rivals(card)),
            faint=found.is_faint(card),
            rank_hidden=card.rank_hidden,
            pose=pose,
        )

    poses = estimate_poses([card.group for card in cards], photo.width / photo.pixels.shape[1])
    return list(map(seen, cards, poses))
