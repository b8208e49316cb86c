"""These tests cover advice against a skilled opponent, and the self-play behind its tables."""

import numpy as np
import pytest

from benchmarks import advice
from benchmarks.selfplay import dealing, pegging
from scorer import Rank, count_show, parse_cards, rank_discards
from scorer.cards import DECK, RankOnly, codes
from scorer.play import Play


# These are Michael Schell's means, to one's own crib and to the opponent's.
@pytest.mark.parametrize(
    ("ranks", "own", "theirs"), [((5, 5), 8.8, 9.4), ((7, 8), 6.5, 7.6), ((10, 13), 2.8, 3.9)]
)
def test_crib_means_are_near_the_published_ones(ranks, own, theirs):
    first, second = map(Rank, ranks)
    assert advice.average_crib(first, second, dealer=True) == pytest.approx(own, abs=0.15)
    assert advice.average_crib(first, second, dealer=False) == pytest.approx(theirs, abs=0.15)


def test_the_play_keeps_a_run_together():
    cards = parse_cards("4D 5D 6S JH KD KH")
    best = rank_discards(cards, dealer=True, skilled=True)[0]
    assert codes(best.keep) == ["4D", "5D", "6S", "JH"]


@pytest.mark.parametrize(("dealer", "sign"), [(True, 1), (False, -1)])
def test_net_is_the_hand_the_crib_and_the_play(dealer, sign):
    for option in rank_discards(parse_cards("AC 2D 7H 8S JC QD"), dealer=dealer, skilled=True):
        assert option.net == pytest.approx(option.hand + sign * option.crib + option.play)


def test_a_good_opponent_starves_our_crib_and_feeds_their_own():
    def total_crib(dealer, skilled):
        options = rank_discards(parse_cards("AC 2D 7H 8S JC QD"), dealer=dealer, skilled=skilled)
        return sum(option.crib for option in options)

    assert total_crib(dealer=True, skilled=True) < total_crib(dealer=True, skilled=False)
    assert total_crib(dealer=False, skilled=True) > total_crib(dealer=False, skilled=False)


@pytest.fixture
def packs():
    """Return 300 shuffled packs, in which each card is its position in DECK."""
    return np.random.default_rng(0).permuted(np.tile(np.arange(52), (300, 1)), axis=1)


@pytest.mark.parametrize("crib", [False, True])
def test_self_play_counts_as_the_scorer_does(packs, crib):
    for pack in packs[::3]:
        # Four clubs in the hand make a flush, which the starter joins in some packs.
        clubs = pack[pack % 4 == 0][:4]
        pack[:] = [*clubs, *(card for card in pack if card not in clubs)]
    deals = [[DECK[position] for position in pack[:5]] for pack in packs]
    totals = [count_show(cards[:4], cards[4], crib=crib).total for cards in deals]
    assert dealing.count_shows(packs[:, :4], packs[:, 4], crib).tolist() == totals


def to_cards(ranks):
    return [RankOnly(Rank(rank + 1)) for rank in ranks]


def test_self_play_pegs_as_the_scorer_does(packs):
    pone_ranks = packs[:, :4] // 4
    dealer_ranks = packs[:, 4:8] // 4
    pegged, laid = pegging.simulate_play(pone_ranks, dealer_ranks)
    for deal in range(len(packs)):
        hands = [to_cards(pone_ranks[deal]), to_cards(dealer_ranks[deal])]
        play = Play(players=2, hand_size=4, to_play=0)
        points = [0, 0]
        for card in to_cards(laid[deal]):
            while not any(map(play.fits, hands[play.player()])):
                if peg := play.go():
                    points[play.laid[-1].player] += peg.total
            player = play.player()
            hands[player].remove(card)
            points[player] += play.lay(card).total
        assert points == pegged[deal].sum(axis=0).tolist()
