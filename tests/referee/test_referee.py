"""These tests give the referee staged tables, so that they need no pixels."""

from random import Random

import pytest

from scorer import parse_cards
from scorer.cards import DECK, parse_any_card
from scorer.events import Correction, Cut, Go, Lay, ShowCards, Skip
from scorer.rules import FIVE_CARD
from tests.referee.table import CRIB, NAMES, WHOLE_PLAY, Table


@pytest.fixture
def table():
    return Table().lay("pack:2D")


def test_a_jack_on_the_pack_pegs_his_heels():
    assert Table().lay("pack:JD").scores == [2, 0]


def test_two_cards_running_from_one_player_are_a_go(table):
    table.lay("Bob:KH Ann:9S Bob:6D Bob:4C")
    assert table.play == "Bob:KH Ann:9S Bob:6D Bob:4C"
    assert table.match.record.events[-2] == Go()


def test_a_card_that_does_not_fit_pegs_the_go_before_it(table):
    assert table.lay("Bob:KH Ann:9S Bob:6D Ann:8C").scores == [0, 1]


def test_both_hands_and_the_crib_are_counted_with_no_tap(table):
    table.lay(WHOLE_PLAY).lay(CRIB)
    assert table.match.game.deal.number == 2
    # Ann pegs a fifteen and the last card, and has 7 in hand and 4 in the crib. Bob pegs a pair,
    # a 31 and a fifteen, and has 4 in hand.
    assert table.scores == [14, 10]


def test_under_muggins_the_hands_wait_for_claims_until_the_crib_is_turned_up():
    table = Table(muggins=True).lay("pack:2D").lay(WHOLE_PLAY)
    assert table.match.game.deal.step.name == "hand"
    assert table.lay(CRIB).scores == [14, 10]


def test_cards_that_are_picked_up_for_the_show_are_not_the_crib(table):
    table.lay(WHOLE_PLAY).pick_up("KH 5D TS 6H")
    table.lay("crib:KH crib:5D crib:TS crib:6H")
    assert table.match.game.deal.step.name == "crib"


def test_the_next_deal_starts_only_when_the_table_is_cleared(table):
    table.lay(WHOLE_PLAY).lay(CRIB).lay("pile:JC")
    assert table.starter == ""
    assert table.clear().lay("pack:KH").starter == "KH"


def test_a_missed_card_raises_a_question_and_tapping_it_in_settles_that(table):
    table.lay("Bob:KH Ann:2S Ann:4C")
    assert table.question == "player"
    assert table.tap(Lay(parse_any_card("3"))).play == "Bob:KH Ann:2S Bob:3 Ann:4C"


def test_a_missed_lead_is_noticed_from_the_places_of_the_deal_before(table):
    table.lay(WHOLE_PLAY).lay(CRIB).clear().lay("pack:2D")
    assert table.lay("Bob:KH").question == "player"


def test_it_goes_on_watching_while_it_asks(table):
    table.lay("Bob:6H", rivals="9H").lay("Ann:6S Bob:2C")
    assert table.question == "card"
    assert table.answer("9♥").play == "Bob:9H Ann:6S Bob:2C"


def test_a_later_reading_settles_a_question(table):
    table.lay("Bob:6H", rivals="9H")
    assert table.reread("6H", "6H").play == "Bob:6H"


def test_a_card_whose_suit_is_in_doubt_is_laid_as_its_rank(table):
    assert table.lay("Bob:QS", rivals="QC").play == "Bob:Q"


def test_a_card_on_the_table_rules_itself_out_as_a_rival(table):
    assert table.lay("Bob:9H").lay("Ann:6H", rivals="9H").play == "Bob:9H Ann:6H"


def test_a_fifth_card_of_a_rank_is_asked_about(table):
    table.lay("Bob:2C Ann:2H").tap(Correction(1, Lay(parse_any_card("2")))).lay("Bob:3C")
    table.tap(Correction(4, Lay(parse_any_card("2"))))
    assert table.lay("Ann:2S").question == "player"


def test_two_cards_at_once_are_put_in_order_by_their_places(table):
    table.lay("Bob:2H Ann:3S").lay_at_once("Ann:5C Bob:4D")
    assert table.play == "Bob:2H Ann:3S Bob:4D Ann:5C"


def test_two_cards_at_once_from_one_player_are_asked_about(table):
    assert table.lay("Bob:2H Ann:3S").lay_at_once("Bob:5C Bob:4D").question == "order"


def test_a_shared_pile_goes_by_turns_while_no_go_is_possible(table):
    assert table.lay("pile:KH pile:9S pile:6D").play == "Bob:KH Ann:9S Bob:6D"


def test_a_shared_pile_asks_who_laid_a_card_that_could_follow_a_go(table):
    table.lay("pile:KH pile:9S pile:6D pile:4C")
    assert table.choices.question.options == ("Ann laid it", "Bob laid it", "Leave it out")
    assert table.answer("Bob laid it").play == "Bob:KH Ann:9S Bob:6D Bob:4C"


def test_a_new_reading_of_a_pegged_card_is_asked_about(table):
    table.lay("Bob:6H Ann:9S").reread("6H", "6H", rivals="9H")
    assert table.choices.question.options == ("6♥", "9♥", "Leave it out")
    assert table.answer("9♥").play == "Bob:9H Ann:9S"


def test_a_correction_by_tap_sticks(table):
    table.lay("Bob:6H").tap(Correction(1, Lay(parse_any_card("8"))))
    table.reread("6H", "9H")
    assert table.question is None
    assert table.play == "Bob:8"


def test_a_card_that_was_tapped_in_first_is_not_laid_twice(table):
    assert table.tap(Lay(parse_any_card("6"))).lay("Bob:6H Ann:6S").play == "Bob:6 Ann:6S"


@pytest.mark.parametrize("cut", [Skip(), Cut(parse_any_card("3"))])
def test_a_starter_that_was_skipped_or_tapped_wrongly_is_not_laid(cut):
    table = Table().tap(cut).lay("pack:5D")
    assert table.answer("Leave it out").lay("Bob:KH").play == "Bob:KH"


def test_a_starter_that_was_tapped_in_rightly_raises_no_question():
    assert Table().tap(Cut(parse_any_card("5"))).lay("pack:5D Bob:KH").play == "Bob:KH"


def test_a_starter_that_was_only_hidden_does_not_end_the_deal(table):
    table.clear().lay("Bob:KH pack:2D")
    assert (table.starter, table.play) == ("2D", "Bob:KH")


def test_the_next_starter_does_not_complete_a_crib_that_lacks_a_card(table):
    table.lay(WHOLE_PLAY).lay("crib:7C crib:8D crib:QS").clear().lay("pack:4H")
    assert table.question == "deal"
    assert table.answer("Yes, it is the next deal").starter == "4H"


def test_five_card_takes_the_unplayed_cards_at_the_show():
    table = Table(rules=FIVE_CARD).lay("pack:2D Bob:KH Ann:9S Bob:8D")
    table.lay("Bob:7C Ann:6H Ann:5C")
    hands = [entry.show.hand for entry in table.match.game.valid_entries if entry.show]
    assert hands == [tuple(parse_cards("KH 8D 7C")), tuple(parse_cards("9S 6H 5C"))]


def lay_a_deal(table, truth, rng):
    """Play a random deal on the table and in `truth`, until it ends or the game does."""
    players = len(truth.record.seats.players)
    starter, *cards = rng.sample(DECK, 5 + 4 * players)
    hands = [cards[4 * n : 4 * n + 4] for n in range(1, players + 1)]
    truth, number = truth.after(Cut(starter)), truth.game.deal.number
    table.lay(f"pack:{starter}")
    while truth.game.board.winner is None and truth.game.deal.number == number:
        step, play = truth.game.deal.step, truth.game.deal.play
        if step.name == "crib":
            table.lay(" ".join(f"crib:{card}" for card in cards[:4]))
            truth = truth.after(ShowCards(tuple(cards[:4])))
        elif step.name == "hand":
            truth = truth.after(ShowCards())
        elif card := next(filter(play.fits, hands[play.player()]), None):
            hands[play.player()].remove(card)
            table.lay(f"{NAMES[play.player()]}:{card}")
            truth = truth.after(Lay(card))
        else:
            truth = truth.after(Go())
    table.clear()
    return truth


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_deals_are_pegged_as_they_were_played(players):
    rng, table = Random(players), Table(players)
    truth = table.match
    for _ in range(4):
        truth = lay_a_deal(table, truth, rng)
        assert table.question is None
        assert table.scores == [side.front for side in truth.game.board.sides]
