"""Advice against a skilled opponent, and the self-play that its tables come from."""

import numpy as np
import pytest

from benchmarks import advice
from benchmarks.selfplay import dealing, pegging
from scorer import Rank, count_show, parse_cards, rank_discards
from scorer.cards import DECK, RankOnly, codes
from scorer.play import Play


def test_crib_means_are_near_the_published_ones():
    assert advice.mean_gap() < advice.MAX_GAP


def test_the_play_keeps_a_run_together():
    cards = parse_cards("4D 5D 6S JH KD KH")
    best = rank_discards(cards, dealer=True, skilled=True)[0]
    assert codes(best.keep) == ["4D", "5D", "6S", "JH"]


@pytest.mark.parametrize(("dealer", "sign"), [(True, 1), (False, -1)])
def test_net_is_the_hand_the_crib_and_the_play(dealer, sign):
    for option in rank_discards(parse_cards("AC 2D 7H 8S JC QD"), dealer=dealer, skilled=True):
        assert option.net == pytest.approx(option.hand + sign * option.crib + option.play)


def test_a_good_opponent_starves_our_crib_and_feeds_their_own():
    def crib(dealer, skilled):
        options = rank_discards(parse_cards("AC 2D 7H 8S JC QD"), dealer=dealer, skilled=skilled)
        return sum(option.crib for option in options)

    assert crib(True, skilled=True) < crib(True, skilled=False) < crib(False, skilled=True)


@pytest.fixture
def packs():
    return np.random.default_rng(0).permuted(np.tile(np.arange(52), (300, 1)), axis=1)


@pytest.mark.parametrize("crib", [False, True])
def test_self_play_counts_as_the_scorer_does(packs, crib):
    packs[::3, :5] = np.sort(packs[::3] + 100 * (packs[::3] % 4 > 0), axis=1)[:, 7:12]  # flushes
    hands = [[DECK[n] for n in pack[:5]] for pack in packs]
    totals = [count_show(cards[:4], cards[4], crib=crib).total for cards in hands]
    assert dealing.show(packs[:, :4], packs[:, 4], crib).tolist() == totals


def test_self_play_pegs_as_the_scorer_does(packs):
    pone, dealer = packs[:, :4] // 4, packs[:, 4:8] // 4
    for *held, pegged, laid in zip(pone, dealer, *pegging.play(pone, dealer), strict=True):
        hands = [[RankOnly(Rank(rank + 1)) for rank in ranks] for ranks in held]
        play, points = Play(2, 4, 0), [0, 0]
        for card in (RankOnly(Rank(rank + 1)) for rank in laid):
            while not any(map(play.fits, hands[play.player()])):
                if peg := play.go():
                    points[play.laid[-1].player] += peg.total
            player = play.player()
            hands[player].remove(card)
            points[player] += play.lay(card).total
        assert points == pegged.tolist()
