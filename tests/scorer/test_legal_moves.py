"""Which cards, numbers and corrections are legal, and the events that the players' moves make."""

from dataclasses import replace

import pytest

from scorer import legal_moves, moves
from scorer.cards import Rank, parse_any_card
from scorer.events import Correction, Cut, Go, Lay, Score, ShowCards, Skip
from scorer.legal_moves import CorrectionKind
from scorer.match import Match
from scorer.record import Record
from scorer.rules import FIVE_CARD, SEVEN_CARD, STANDARD
from scorer.seats import Seats

TO_THE_SHOW = (Skip(), Skip())


def match_of(*events, rules=STANDARD, players=("Ann", "Bob")):
    """Ann deals, so Bob leads."""
    return Match(Record(Seats(players), rules, events=events))


def played(match, cards):
    for card in cards.split():
        events = [Go()] if card == "go" else moves.events_for_card(match.game, parse_any_card(card))
        match = match.after(*events)
    return match


def pegs(match):
    return [side.front for side in match.game.board.sides]


def test_a_rank_with_four_cards_face_up_cannot_be_laid():
    match = played(match_of(Cut(parse_any_card("5"))), "5 5 5")
    assert set(Rank) - set(legal_moves.playable_ranks(match.game)) == {Rank.FIVE}


def test_a_card_that_does_not_fit_implies_a_go_from_each_player_still_in():
    card = parse_any_card("8")
    game = played(match_of(), "K 9 6 go").game
    assert moves.events_for_card(game, card) == [Go(implied=True), Lay(card)]


def test_a_card_that_ends_a_five_card_play_is_not_laid():
    game = played(match_of(rules=FIVE_CARD), "K 9 6").game
    assert moves.events_for_card(game, parse_any_card("8")) == [Go(implied=True), Go()]


def test_a_card_is_not_laid_if_the_go_that_it_implies_wins_the_game():
    match = played(match_of(moves.direct_score(1, 120)), "K 9 6 8")
    assert match.game.board.winner == 1
    assert len(match.game.deal.play.laid) == 3


def test_his_heels_is_offered_once():
    match = match_of()
    assert moves.heels_score(match.after(moves.heels_score(match.game)).game) is None


@pytest.mark.parametrize(("points", "is_legal"), [(0, True), (1, False), (2, True), (9, False)])
def test_his_heels_can_be_corrected_only_to_2_or_0(points, is_legal):
    match = match_of(Score(0, "heels", 2))
    assert legal_moves.is_legal(match, Correction(0, Score(0, "heels", points))) == is_legal


@pytest.mark.parametrize(
    ("rules", "said", "why_not"),
    [
        (STANDARD, 19, ""),
        (STANDARD, 25, "No hand scores 25. Count it again."),
        (FIVE_CARD, 18, "No hand scores 18. Count it again."),
        (SEVEN_CARD, 46, ""),
    ],
)
def test_a_plain_count_must_be_one_that_cards_can_score(rules, said, why_not):
    match = match_of(*TO_THE_SHOW, rules=rules)
    assert legal_moves.why_not(match, moves.count_score(match.game, said)) == why_not


def test_a_correction_that_breaks_a_later_event_says_so():
    match = played(match_of(), "A 2 2 2 2")
    correction = Correction(0, Lay(parse_any_card("2")))
    assert "does not fit what came after it" in legal_moves.why_not(match, correction)


def test_a_missed_go_is_offered_only_where_a_go_was_possible():
    match = played(match_of(), "K Q 6 4")
    offered = [
        CorrectionKind.MISSED_GO in legal_moves.legal_corrections(match, entry)
        for entry in match.game.entries.values()
    ]
    assert offered == [False, False, False, True]


def test_only_the_go_that_pegs_can_be_disputed():
    *_, first_go, second_go = played(match_of(), "K Q 6 go go").game.entries.values()
    assert legal_moves.dispute_kind(first_go) is None
    assert legal_moves.dispute_kind(second_go) == CorrectionKind.CLAIM


def test_a_count_cannot_be_taken_off():
    entry = match_of(*TO_THE_SHOW, Score(1, "hand", 8)).game.entries[2]
    assert CorrectionKind.REMOVE not in legal_moves.correction_kinds(entry)


def test_a_score_that_was_taken_off_has_no_corrections():
    entry = match_of(Score(1, "play", 2), Correction(0, None)).game.entries[0]
    assert legal_moves.correction_kinds(entry) == []


@pytest.mark.parametrize("player", range(3))
def test_a_claim_that_needs_a_caller_is_legal_whoever_made_it(player):
    match = match_of(Score(player, "play", 2), players=("Ann", "Bob", "Cy"))
    disputed = moves.with_true_points(match.game, match.game.entries[0], 4)
    assert legal_moves.is_legal(match, Correction(0, disputed))


def test_a_new_dispute_forgets_who_called_the_last():
    match = match_of(Score(0, "play", 2), players=("Ann", "Bob", "Cy"))
    first = Correction(0, moves.with_true_points(match.game, match.game.entries[0], 4))
    game = match.after(moves.with_caller(first, 2)).game
    assert moves.with_true_points(game, game.entries[0], 6).claim.caller is None


def test_cards_that_disagree_with_the_play_are_previewed_as_vouched_for():
    match = played(match_of(Cut(parse_any_card("2"))), "9").after(Skip())
    shown = ShowCards(tuple(map(parse_any_card, "4488")))
    assert pegs(legal_moves.preview(match, shown)) == [0, 4]


@pytest.mark.parametrize("lead", [0, 110, 117])
def test_the_quick_check_of_numbers_agrees_with_a_replay_of_each(lead):
    match = match_of(moves.direct_score(1, lead), *TO_THE_SHOW, Score(1, "hand", 4))
    score = match.game.entries[3].event

    def correction(points):
        return Correction(3, replace(score, points=points))

    is_number_legal = legal_moves.number_check(match, correction)
    replayed = [legal_moves.is_legal(match, correction(points)) for points in range(32)]
    assert list(map(is_number_legal, range(32))) == replayed
