"""This module simulates the play of many deals at once. Each player looks two cards ahead."""

import numpy as np

from benchmarks.selfplay import RANK_COUNT
from benchmarks.selfplay.piles import (
    CARDS_IN_PLAY,
    DOES_NOT_FIT,
    EMPTY_PILE,
    NO_CARD,
    VALUES,
    get_pile_tables,
)
from scorer.play import GO_POINTS, MAX_COUNT
from vision.image.affine import Array

PONE = 0
DEALER = 1
_VALUES = np.array(VALUES)
_HIGH_CARD_BONUS = 0.03  # points for each pip laid, since low cards left in hand win goes
_BATCH_SIZE = 20_000  # deals


def simulate_play(pone_ranks: Array, dealer_ranks: Array) -> tuple[Array, Array]:
    """Return `pegged[deal, turn, player]`, and the ranks in the order that they were laid.

    A go counts with the card that earned it.
    """
    hands = np.stack([pone_ranks, dealer_ranks], axis=1)
    starts = range(0, len(hands), _BATCH_SIZE)
    batches = [_play_batch(hands[start : start + _BATCH_SIZE]) for start in starts]
    pegged, laid = zip(*batches, strict=True)
    return np.concatenate(pegged), np.concatenate(laid)


def _play_batch(hands: Array) -> tuple[Array, Array]:
    """Play out `hands[deal, player]`, replacing each card with NO_CARD as it is laid."""
    tables = get_pile_tables()
    deals = np.arange(len(hands))
    pile: Array = np.full(len(hands), EMPTY_PILE)
    player: Array = np.full(len(hands), PONE)
    pegged = np.zeros((len(hands), CARDS_IN_PLAY, 2), np.int8)
    laid = np.zeros((len(hands), CARDS_IN_PLAY), int)
    for turn in range(CARDS_IN_PLAY):
        opponent = 1 - player
        hand = hands[deals, player]
        opponent_holds = (hands[deals, opponent] != NO_CARD).sum(axis=1)
        position = _choose_cards(pile, hand, opponent_holds)
        rank = hand[deals, position]
        laid[:, turn] = rank
        hands[deals, player, position] = NO_CARD
        pegged[deals, turn, player] += tables.points[pile, rank]
        pile = tables.next_pile[pile, rank]

        card_fits = tables.points[pile[:, None, None], hands] != DOES_NOT_FIT
        can_play: Array = np.asarray(card_fits.any(axis=2))
        count_is_over = ~can_play.any(axis=1)
        takes_the_go = count_is_over & (tables.counts[pile] < MAX_COUNT)
        pegged[deals, turn, player] += np.where(takes_the_go, GO_POINTS, 0)
        pile[count_is_over] = EMPTY_PILE
        turn_passes = np.where(count_is_over, opponent_holds > 0, can_play[deals, opponent])
        player = np.where(turn_passes, opponent, player)
    return pegged, laid


def _choose_cards(pile: Array, hand: Array, opponent_holds: Array) -> Array:
    """Return the position of the best card in each hand.

    A card is worth its own points, less the likely reply's, plus those of our best answer to it.
    """
    tables = get_pile_tables()
    points = tables.points[pile[:, None], hand]
    next_piles = tables.next_pile[pile[:, None], hand]
    worth = points + _HIGH_CARD_BONUS * _VALUES[hand]
    for position in range(hand.shape[1]):
        next_pile = next_piles[:, position]
        other_cards = np.delete(hand, position, axis=1)
        reply_chances = tables.reply_chances[opponent_holds, next_pile]
        reply_points = tables.points[next_pile, :RANK_COUNT]
        answer_points = tables.answer_points[next_pile[:, None], other_cards].max(axis=1)
        worth[:, position] += (reply_chances * (answer_points - reply_points)).sum(axis=1)
        no_reply_chance = 1 - reply_chances.sum(axis=1)
        go_chance = np.where(tables.counts[next_pile] < MAX_COUNT, no_reply_chance, 0)
        worth[:, position] += GO_POINTS * go_chance
    return np.asarray(np.where(points == DOES_NOT_FIT, -np.inf, worth).argmax(axis=1))
