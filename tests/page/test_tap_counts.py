"""How many taps a keyed deal for two takes, for a player who goes by what each screen offers."""

import random
from collections import Counter
from itertools import islice

import pytest

from tests.page import model
from tests.page.player import Player

DEALS = 20


class CountingPlayer(Player):
    taps = 0

    def attempt(self, *arguments, **keywords):
        self.taps += 1
        return super().attempt(*arguments, **keywords)


def shuffled_deals(seed):
    """Yield a starter, pone's hand, the dealer's and the crib, where suits can add nothing.

    A pair rules out a flush, and nobs needs a jack.
    """
    shuffler = random.Random(seed)
    while True:
        starter, *rest = shuffler.sample(model.RANKS * 4, 13)
        hands = [rest[:4], rest[4:8], rest[8:]]
        if "J" not in rest and all(len(set(hand)) < len(hand) for hand in hands):
            yield starter, *hands


def play_out(hands):
    """Yield each player in turn, with the first of their cards that fits. Pone is player 1."""
    hands, pile, turn = [list(hand) for hand in hands], [], 1
    while any(hands):
        for player in (turn, 1 - turn):
            if fitting := [card for card in hands[player] if model.count_of([*pile, card]) <= 31]:
                hands[player].remove(fitting[0])
                pile.append(fitting[0])
                yield player, fitting[0]
                turn = 1 - player
                break
        else:
            pile = []


def key_deal(player, starter, pone, dealer, crib):
    """Key a deal in as few taps as the screens allow, and return what its counts should peg."""
    player.cut(starter)
    for who, card in play_out([dealer, pone]):
        has_turn = player.view.values["title"].side == who
        implies_go = "faded" in player.offered[f"lay:{card}"].style
        player.play(card if has_turn or implies_go else f"go {card}")
    totals = [model.show_points(tuple(hand), starter, False) for hand in (pone, dealer, crib)]
    for cards, total in zip(("", "", " ".join(crib)), totals, strict=True):
        player.key(cards)
        if "digit:" in player.offered:
            player.number(total)
        elif "count-cards" in player.offered:
            player.tap("count-cards")
    return totals


def tap_counts(muggins, deals):
    """Return how many deals took each number of taps."""
    counts = Counter()
    new_match = CountingPlayer().start_match(muggins=int(muggins))
    new_match.taps = 0
    for deal in islice(shuffled_deals(seed=0), deals):
        player = new_match.fork()
        totals = key_deal(player, *deal)
        shows = [entry for entry in player.model.game.valid_entries if entry.show]
        assert [entry.moves[0].points for entry in shows] == totals
        assert player.screen == "game/cut"
        counts[player.taps] += 1
    return counts


@pytest.mark.parametrize(("muggins", "most_taps"), [(False, 16), (True, 21)])
def test_a_keyed_deal_takes_few_taps(muggins, most_taps):
    assert max(tap_counts(muggins, DEALS)) <= most_taps
