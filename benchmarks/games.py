"""This module plays whole simulated games of two-player six-card, and keeps their events."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from scorer import Card, Rank, count_show, score_play
from scorer.cards import DECK, AnyCard
from scorer.events import Cut, Event, Go, Lay, ShowCards
from scorer.play import MAX_COUNT, Play
from scorer.record import Record
from scorer.rules import HEELS_POINTS, MIN_PLAYERS, STANDARD
from scorer.seats import Seats

Cards = Sequence[AnyCard]
_DEAL_SIZE = STANDARD.dealt_to(MIN_PLAYERS)


@dataclass(frozen=True)
class Player:
    """A player is two choices."""

    # This takes the cards dealt, whether the player deals, and the scores with the player's first.
    lay_away: Callable[[Sequence[Card], bool, tuple[int, int]], Cards]
    # This takes the cards held and the pile, and then the same two.
    lay: Callable[[Cards, Cards, bool, tuple[int, int]], AnyCard]


def lay_greedily(held: Cards, pile: Cards, *_: object) -> AnyCard:
    """Choose the card that scores most now, or else the highest. One of them must fit."""
    room = MAX_COUNT - sum(card.value for card in pile)
    fitting = [card for card in held if card.value <= room]
    return max(fitting, key=lambda card: (score_play([*pile, card]).total, card.rank))


# This player lays away without a thought, so its games are quick to make.
HASTY = Player(lambda dealt, dealer, scores: dealt[STANDARD.hand_size :], lay_greedily)


def play_game(players: Sequence[Player], seed: int) -> tuple[int, Record]:
    """Return the winner and the record of a game. A seed always deals each seat the same cards."""
    rng = random.Random(seed)
    scores = [0, 0]
    events = []
    for deal in count():
        pack = rng.sample(DECK, len(DECK))
        for event, player, points in _play_deal(players, pack, deal % MIN_PLAYERS, scores):
            events.append(event)
            scores[player] += points
            if scores[player] >= STANDARD.target:
                return player, Record(Seats(("Ann", "Bob")), STANDARD, events=tuple(events))
    raise AssertionError("The deals never end.")


def _play_deal(
    players: Sequence[Player], pack: Sequence[Card], dealer: int, scores: Sequence[int]
) -> Iterator[tuple[Event, int, int]]:
    """Yield each event of a deal, with who scores by it and how much. The caller pegs `scores`."""
    hands: list[list[AnyCard]] = []
    crib: list[AnyCard] = []
    for seat, player in enumerate(players):
        dealt = pack[seat * _DEAL_SIZE : (seat + 1) * _DEAL_SIZE]
        laid_away = player.lay_away(dealt, seat == dealer, (scores[seat], scores[1 - seat]))
        hands.append([card for card in dealt if card not in laid_away])
        crib += laid_away
    starter, pone = pack[-1], 1 - dealer
    yield Cut(starter), dealer, HEELS_POINTS if starter.rank == Rank.JACK else 0

    play = Play(MIN_PLAYERS, STANDARD.hand_size, to_play=pone)
    while play.to_play is not None:
        seat = play.to_play
        held = [card for card in hands[seat] if card not in play.laid_by(seat)]
        if any(map(play.fits, held)):
            pile = [laid.card for laid in play.pile]
            card = players[seat].lay(held, pile, seat == dealer, (scores[seat], scores[1 - seat]))
            yield Lay(card), seat, play.lay(card).total
        else:
            go = play.go()
            yield Go(), play.laid[-1].player, go.total if go else 0

    for seat in (pone, dealer):
        yield ShowCards(), seat, count_show(hands[seat], starter).total
    yield ShowCards(tuple(crib)), dealer, count_show(crib, starter, crib=True).total
