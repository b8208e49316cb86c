"""The card reader: decode, find corners, read them, group them into cards, pick the starter."""

import os
from pathlib import Path

from scorer.cards import DECK, Card
from vision import frames
from vision.findings import Findings, weigh
from vision.naming import Candidate
from vision.networks import load_models, shipped_folder
from vision.photo import Photo, PhotoSource, open_photo
from vision.quality import find_problems
from vision.reading import Reading, SeenCard
from vision.search import Search
from vision.starter import find_starter

_RUNNERS_UP = 3


class CardReader:
    """Reads the cards in photos. Make one and share it between threads."""

    def __init__(self, models: str | os.PathLike[str] | None = None) -> None:
        self._models = load_models(Path(models) if models else shipped_folder())
        self._limits = self._models.thresholds

    def read(
        self, photo: PhotoSource | Photo, *, expect: int | None = None, known: Card | None = None
    ) -> Reading:
        """Read a path, bytes, an open file, a Pillow image or an RGB array.

        `expect` is how many cards there should be, and a missing one is then looked for harder.
        `known` is one of them that need not be in the photo, such as a starter already named.
        """
        photo = photo if isinstance(photo, Photo) else open_photo(photo)
        search = Search(self._models, photo.pixels)
        search.look()
        found = weigh(search.corners, self._limits, expect, known)
        if search.cards_are_small or not found.sure:
            search.look_closer(harder=found.shortfall > 0)
            found = weigh(search.corners, self._limits, expect, known)
        found = found.fitted()
        problems = self._problems(search, found)
        starter = find_starter([card.group for card in found.cards])
        left_to_right = sorted(found.cards, key=lambda card: card.group.middle[0])
        return Reading(
            cards=tuple(_seen(card, found, photo) for card in left_to_right),
            maybe=tuple(_seen(card, found, photo) for card in found.maybe),
            starter=next((DECK[card.best] for card in found.cards if card.group is starter), None),
            sure=found.sure and not problems,
            width=photo.width,
            height=photo.height,
            problems=tuple(problems),
        )

    def _problems(self, search: Search, found: Findings) -> list[str]:
        problems = ["repeated"] if found.repeated else []
        if not found.sure or not found.cards:
            corners = [c for card in found.cards + found.maybe for c in card.group.corners]
            problems += find_problems(search.pyramid, search.white, corners)
        if not found.cards and search.face_odds >= self._limits.face:
            problems.append("unread")
        return problems


def _box(card: Candidate, photo: Photo) -> tuple[int, int, int, int]:
    corner = card.group.clearest
    outline = frames.place(corner.frame, frames.WIDE_OUTLINE if corner.beside else frames.OUTLINE)
    outline = (outline * photo.width / photo.pixels.shape[1]).round()
    outline = outline.clip(0, (photo.width, photo.height)).astype(int)
    (x0, y0), (x1, y1) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    return x0, y0, x1, y1


def _seen(card: Candidate, found: Findings, photo: Photo) -> SeenCard:
    return SeenCard(
        card=DECK[card.best],
        confidence=card.presence * float(card.chances.max()),
        box=_box(card, photo),
        runners_up=tuple(DECK[n] for n in found.runners_up(card)[:_RUNNERS_UP]),
        rivals=tuple(DECK[n] for n in found.rivals(card)),
        faint=found.is_faint(card),
        rank_hidden=card.rank_hidden,
    )
