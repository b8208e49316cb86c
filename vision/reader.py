"""The card reader: decode, find corners, read them, group them into cards, pick the starter."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorer.cards import DECK, Card
from vision import frames
from vision.corners import by_likeness
from vision.grouping import Group, group_corners, name_groups
from vision.networks import load_models, shipped_folder
from vision.photo import Photo, PhotoSource, open_photo
from vision.quality import find_problems
from vision.reading import Reading, SeenCard
from vision.search import Search
from vision.starter import find_starter

_RUNNERS_UP = 3
_WEAKEST_CORNER = -4.0  # log odds below which a corner is not even weighed
_HARDER = 0.4  # what the finder's threshold is multiplied by when a card is known to be missing


@dataclass(frozen=True)
class _Findings:
    cards: list[Group]
    maybe: list[Group]
    repeats: list[Group]  # among `maybe` or `cards`: plain corners whose name was taken


class CardReader:
    """Reads the cards in photos. Make one and share it between threads."""

    def __init__(self, models: str | os.PathLike[str] | None = None) -> None:
        self._models = load_models(Path(models) if models else shipped_folder())
        self._limits = self._models.thresholds

    def read(
        self, photo: PhotoSource | Photo, *, expect: int | None = None, known: Card | None = None
    ) -> Reading:
        """Read a path, bytes or an open file.

        `expect` is how many cards there should be, and a missing one is then looked for harder.
        `known` is one of them that need not be in the photo, such as a starter already named.
        """
        photo = photo if isinstance(photo, Photo) else open_photo(photo)
        search = Search(self._models, photo.pixels)
        search.look(self._limits.proposal)
        search.look_from_above(self._limits.proposal)
        found = self._weigh(search)
        missing = _shortfall(found.cards, expect, known) > 0
        if missing or search.cards_are_small or not self._sure(found):
            search.look_closer(self._limits.proposal * (_HARDER if missing else 1))
            found = self._weigh(search)
        found = self._fitted(found, expect, known)
        sure = self._sure(found) and _shortfall(found.cards, expect, known) <= 0
        problems = ["repeated"] if found.repeats else []
        if not sure or not found.cards:
            corners = [corner for group in found.cards + found.maybe for corner in group.corners]
            problems += find_problems(search.pyramid, search.white, corners)
        starter = find_starter(found.cards)
        left_to_right = sorted(found.cards, key=lambda group: group.middle[0])
        return Reading(
            cards=tuple(self._seen(group, found, photo) for group in left_to_right),
            maybe=tuple(self._seen(group, found, photo) for group in found.maybe),
            starter=DECK[starter.best] if starter else None,
            sure=sure and not problems,
            width=photo.width,
            height=photo.height,
            problems=tuple(problems),
        )

    def _weigh(self, search: Search) -> _Findings:
        corners = by_likeness(search.corners)
        groups = group_corners([c for c in corners if c.presence > _WEAKEST_CORNER])
        named, repeats = name_groups([g for g in groups if g.presence >= self._limits.maybe])
        named = [group for group in named if group.presence >= self._limits.maybe]
        named.sort(key=lambda group: -group.presence)
        repeats = [group for group in repeats if group.presence >= self._limits.solid]
        for n, group in enumerate(repeats):
            group.taken = [other.best for other in named + repeats[:n]][: len(DECK) - 1]
        return _Findings(
            cards=[group for group in named if group.presence >= self._limits.listed],
            maybe=[group for group in named if group.presence < self._limits.listed] + repeats,
            repeats=repeats,
        )

    def _fitted(self, found: _Findings, expect: int | None, known: Card | None) -> _Findings:
        """Move the faintest cards into the list, or out of it, to reach the number expected."""
        cards, maybe = list(found.cards), list(found.maybe)
        while maybe and _shortfall(cards, expect, known) > 0:
            cards.append(maybe.pop(0))
        while _shortfall(cards, expect, known) < 0 and cards[-1].presence < self._limits.solid:
            maybe.insert(0, cards.pop())
        if len(cards) == expect:  # with every card in view, one more is unlikely to begin with
            maybe = [g for g in maybe if g.presence >= self._limits.extra or g in found.repeats]
        return _Findings(cards, maybe, found.repeats)

    def _rivals(self, group: Group, found: _Findings) -> list[int]:
        """Other cards that this could be, the likeliest first, if together they are likely."""
        chances = group.chances
        if 1 - chances.max() < self._limits.rival:
            return []
        others = _runners_up(group, found)
        return others[:1] + [n for n in others[1:] if chances[n] >= self._limits.rival / 4]

    def _sure(self, found: _Findings) -> bool:
        faint = any(group.presence < self._limits.solid for group in found.cards)
        rivalled = any(self._rivals(group, found) for group in found.cards)
        return not (faint or rivalled or found.maybe)

    def _seen(self, group: Group, found: _Findings, photo: Photo) -> SeenCard:
        # Of the corners that name the card, the one nearest to upright is where the eye goes.
        corner = max(
            group.corners,
            key=lambda c: (c.presence > 0 and c.chances.argmax() == group.best, -c.frame[1, 2]),
        )
        scale = photo.width / photo.pixels.shape[1]
        outline = (frames.place(corner.frame, frames.OUTLINE) * scale).round()
        outline = outline.clip(0, (photo.width, photo.height)).astype(int)
        (x0, y0), (x1, y1) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
        return SeenCard(
            card=DECK[group.best],
            confidence=group.presence * float(group.chances.max()),
            box=(x0, y0, x1, y1),
            runners_up=tuple(DECK[n] for n in _runners_up(group, found)[:_RUNNERS_UP]),
            rivals=tuple(DECK[n] for n in self._rivals(group, found)),
            faint=group.presence < self._limits.solid,
        )


def _runners_up(group: Group, found: _Findings) -> list[int]:
    listed = {other.best for other in (group, *found.cards)}
    return [n for n in np.argsort(-group.chances).tolist() if n not in listed]


def _shortfall(cards: list[Group], expect: int | None, known: Card | None) -> int:
    if expect is None:
        return 0
    return expect - len({DECK[group.best] for group in cards} | ({known} if known else set()))
