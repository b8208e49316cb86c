"""Telling who laid a card from where it lies. Each player lays in front of themselves."""

from collections.abc import Sequence
from itertools import combinations

from vision.tracking.news import TrackedCard
from webapp.referee.memory import Memory, Place

# These distances are between cards' centres, in card heights.
_SHARED_PILE_DISTANCE = 1.25  # Players whose first cards lie this close share a pile or a row.
_MAX_OWN_DISTANCE = 2.0  # A card further than this from all of a player's cards is not theirs.
# The nearest player is the clear owner if the next is further by this much and by this factor.
_CLEAR_MARGIN = 0.35
_CLEAR_FACTOR = 1.6


def _is_shared(places: Sequence[Place], height: float) -> bool:
    first_points = {place.player: place.point for place in reversed(places)}
    return any(
        abs(first - second) < _SHARED_PILE_DISTANCE * height
        for first, second in combinations(first_points.values(), 2)
    )


def _nearest_players(card: TrackedCard, places: Sequence[Place]) -> set[int]:
    """Return the player whose cards are nearest, with any others who are nearly as near."""
    distances: dict[int, float] = {}
    for place in places:
        distance = abs(card.place - place.point) / card.height
        distances[place.player] = min(distance, distances.get(place.player, distance))
    nearest = min(distances.values(), default=_MAX_OWN_DISTANCE)
    if nearest >= _MAX_OWN_DISTANCE:
        return set()
    limit = max(nearest + _CLEAR_MARGIN, nearest * _CLEAR_FACTOR)
    return {player for player, distance in distances.items() if distance <= limit}


def possible_owners(card: TrackedCard, memory: Memory, players: int, to_play: int) -> set[int]:
    """Return who may have laid a card, going by its place. It is nobody for a strange place."""
    everyone = set(range(players))
    if any(place.player == to_play for place in memory.places):
        is_shared = _is_shared(memory.places, card.height)
        return everyone if is_shared else _nearest_players(card, memory.places)
    # This may be the first card of the player whose turn it is, which shows where they lay.
    if memory.earlier_places and not _is_shared(memory.earlier_places, card.height):
        return _nearest_players(card, (*memory.earlier_places, *memory.places)) or {to_play}
    is_shared = _is_shared((*memory.places, Place(to_play, card.place)), card.height)
    return everyone if is_shared else {to_play}
