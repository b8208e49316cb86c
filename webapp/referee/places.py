"""Telling who laid a card from where it lies. Distances are in card heights."""

from dataclasses import dataclass, replace
from math import inf

from vision.tracking.table import TrackedCard
from webapp.referee import costs

# Each pair is the distance at which a cost starts, and the one at which it is whole.
_FROM_OWN_CARDS = (1.1, 1.8)
_FURTHER_THAN_ANOTHERS = (0.0, 0.5)
_FROM_SHARED_PILE = (0.9, 1.5)
_ON_ANOTHERS_CARDS = (0.85, 0.5)
_TO_UNKNOWN_PLACE = 0.75  # A player who has not laid yet may lay as near as this to any card.


def _cost(distance: float, span: tuple[float, float]) -> float:
    start, end = span
    return costs.UNLIKELY * min(max((distance - start) / (end - start), 0), 1)


def cost_of_joining(track: TrackedCard, others: list[TrackedCard]) -> float:
    """Return the cost of a card's being in one spread with these, as a crib's cards are."""
    distance = min((track.distance_to(other.place) for other in others), default=0)
    return _cost(distance, _FROM_OWN_CARDS)


@dataclass(frozen=True)
class Place:
    """A player has laid a card here."""

    player: int
    point: complex


@dataclass(frozen=True)
class Layout:
    """The players lay in front of themselves, or else on one pile or row that they share."""

    players: int = 2
    is_shared: bool = False
    earlier: tuple[Place, ...] = ()  # These are from the deal before.
    places: tuple[Place, ...] = ()
    starter: complex | None = None

    def ways_to_go_on(self, players: int) -> list[tuple[float, "Layout"]]:
        """List the layouts that the next deal may have, each with its cost."""
        places = self.places or self.earlier
        if not places:
            return [(0, Layout(players)), (costs.PLAUSIBLE, Layout(players, is_shared=True))]
        changed = [(costs.UNLIKELY, Layout(players, is_shared)) for is_shared in (False, True)]
        return [(0, Layout(players, self.is_shared, earlier=places)), *changed]

    def with_card(self, track: TrackedCard, player: int | None) -> "Layout":
        """Return the layout with a player's card in it. The starter has no player."""
        if player is None:
            return replace(self, starter=track.place)
        return replace(self, places=(*self.places, Place(player, track.place)))

    def cost(self, track: TrackedCard, player: int | None) -> float:
        """Return the cost of a card's being this player's or, with None, the starter."""
        nearest: dict[int, float] = {}
        for place in (*self.earlier, *self.places):
            distance = track.distance_to(place.point)
            nearest[place.player] = min(distance, nearest.get(place.player, inf))
        if player is None:
            return _cost(min(nearest.values(), default=inf), _ON_ANOTHERS_CARDS)
        to_starter = inf if self.starter is None else track.distance_to(self.starter)
        return _cost(to_starter, _ON_ANOTHERS_CARDS) + self._cost_among_cards(
            track, player, nearest
        )

    def _cost_among_cards(
        self, track: TrackedCard, player: int, nearest: dict[int, float]
    ) -> float:
        if self.is_shared:
            # It goes on the last card, or starts a new count where the first began.
            ends = (*self.places[:1], *self.places[-1:])
            distance = min((track.distance_to(place.point) for place in ends), default=0)
            return _cost(distance, _FROM_SHARED_PILE)
        to_others = min((nearest[other] for other in nearest if other != player), default=inf)
        if player not in nearest:
            return _cost(to_others, _ON_ANOTHERS_CARDS)
        to_own = nearest[player]
        if len(nearest) < self.players:
            to_others = min(to_others, _TO_UNKNOWN_PLACE)
        return max(
            _cost(to_own, _FROM_OWN_CARDS), _cost(to_own - to_others, _FURTHER_THAN_ANOTHERS)
        )
