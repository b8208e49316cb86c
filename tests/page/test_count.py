"""The Count tab: entering cards, settling doubts, and judging a claim."""

from random import Random

import pytest

from scorer.cards import DECK
from tests.page.readings import THIRTEEN_CARDS, covered
from tests.support import seen


def offered_starters(player):
    return [code for code in player.offered if code.startswith("add-card:")]


def test_a_new_photo_has_no_claim(counted):
    counted.tap("open-claim").number(14).tap("edit-card:0", "remove-card:0")
    assert "Claimed" not in counted.snap("2C 7S 9H KD 8D").text


def test_the_last_starter_is_offered_and_never_assumed(counted):
    assert counted.snap("TC TH 2S 9H").total is None
    assert counted.press("The last starter").counted_cards == "TC TH 2S 9H 5D"


def test_the_last_starter_does_not_settle_a_doubt(player):
    player.snap("2C 3H 6S 7D QC", starter="QC")
    player.snap("6H AS 3D 7H", seen("9C", rivals="QC"), starter="9C")
    assert player.question == "card"


def test_after_five_cards_with_no_starter_marked_those_five_are_offered(counted):
    counted.snap("2C 3H 8S 9D KC").snap("TC TH 2S 9D")
    assert offered_starters(counted) == [f"add-card:{card}" for card in ("2C", "3H", "8S", "KC")]


def test_after_a_crib_no_starter_is_offered(counted):
    assert offered_starters(counted.tap("set-crib:1").snap("TC TH 2S 9H")) == []


@pytest.mark.parametrize("photo", ["5D 9C", "JD 5D", "5D 9C 2H 3H"])
def test_a_photo_of_the_starter_that_catches_other_cards_asks_which_is_meant(player, photo):
    player.snap("4C 5H 6S JD").snap(photo).reload()
    assert "Which one is the starter?" in player.text
    assert player.press("5 of diamonds").counted_cards == "4C 5H 6S JD 5D"


def test_a_photo_of_the_starter_offers_no_held_card_beside_a_new_one(player):
    player.snap("4C 5H 6S JD").snap("6S JD 5D")
    assert "It is the 5 of diamonds" in player.html
    assert "It is the jack of diamonds" not in player.html


def test_a_mis_tap_on_play_keeps_the_starter(player):
    player.snap("4C 5H 6S JD 5D", starter="5D").tap("set-play").reload().tap("set-crib:0")
    assert (player.total, player.question) == (17, "")


def test_learn_it_is_for_one_hand(player):
    player.snap("4C 5H 6S JD 5D", starter="5D").press("Learn it").reload()
    assert "Count it yourself" in player.text
    assert player.press("Start again").snap("2C 3H 8S 9D KC", starter="KC").total == 2


def test_a_photo_of_a_held_card_does_not_replace_the_four(player):
    player.snap("4C 5H 6S JD").snap("JD").press("None of them")
    assert player.row == "4C 5H 6S JD"


def test_a_photo_at_the_starter_may_be_of_new_cards(player):
    player.snap("4C 5H 6S JD").snap("TC TH 2S 9H").press("new cards")
    assert player.row == "TC TH 2S 9H"
    assert player.tap("restore-previous:0").row == "4C 5H 6S JD"


def test_a_photo_of_one_card_is_the_starter_that_was_asked_for(player):
    assert "Which is the starter?" in player.snap("4C 5H 6S JD").text
    assert player.snap("5D").counted_cards == "4C 5H 6S JD 5D"
    assert player.total == 17


def test_a_photo_of_one_card_says_which_of_five_is_the_starter(player):
    assert player.snap("4C 5D 6S JD 5H").question == "starter"
    assert player.snap("5D").total == 17


def test_a_photo_of_nothing_leaves_the_cards_keyed(player):
    player.tap("open-keys").key("5H JC").snap("")
    assert "no cards" in player.problem
    assert player.row == "5H JC"


def test_the_cards_keyed_are_one_tap_away_after_a_photo_of_13(player):
    player.tap("open-keys").key("5H JC").snap(THIRTEEN_CARDS)
    assert player.tap("restore-previous:0").row == "5H JC"


def test_a_photo_of_nothing_does_not_leave_the_last_total_up(counted):
    assert counted.snap("").total is None


def test_a_failed_photo_takes_the_last_total_down_and_keeps_it_one_tap_away(counted):
    counted.attempt("photo", photo_error="That is not a picture.")
    assert "That is not a picture." in counted.text
    assert counted.total is None
    assert counted.tap("restore-previous:0").total == 17


def test_the_starter_stays_when_a_held_card_is_replaced(counted):
    assert counted.tap("edit-card:1", "remove-card:1").key("7H").counted_cards == "4C 6S JD 7H 5D"


def test_an_unsettled_starter_stays_unsettled_when_a_held_card_is_replaced(player):
    player.snap("2C 5H 6S 9D KD").tap("edit-card:1", "remove-card:1").key("JD")
    assert player.counted_cards == "2C JD 6S 9D KD"
    assert player.question == "starter"


def test_ranks_alone_ask_about_suits_only_where_they_matter(player):
    assert player.tap("open-keys").key("5 5 6 K 4").question == ""
    assert player.tap("open-keys").key("2 4 6 8 Q").question == "suits"
    assert player.tap("set-suits:flush").question == "crib"
    assert player.tap("set-crib:0").total == 4
    assert not player.is_provisional


def test_an_answer_about_suits_does_not_outlive_its_cards(player):
    player.key("2 4 6 J Q").tap("set-suits:nobs", "edit-card:3", "key-rank:8")
    assert player.question == "suits"


def test_no_flush_in_the_crib_does_not_answer_for_a_hand(player):
    player.key("2 4 6 8 Q").tap("set-crib:1", "set-suits:plain")
    assert player.tap("set-crib:0").question == "suits"


def test_hand_or_crib_is_chosen_for_one_count_only(player):
    player.snap("2H 4H 6H 8H QS", starter="QS").tap("set-crib:1")
    assert player.snap("2D 4D 6D 8D KS", starter="KS").question == "crib"


def test_a_doubt_is_settled_in_one_tap(player):
    player.snap("4C", seen("5H", rivals="6H"), "6S 9D 5D", starter="5D")
    assert player.is_provisional
    assert player.tap("set-card:1:6H").total == 16
    assert not player.is_provisional


def test_a_doubt_that_cannot_change_the_total_still_shows_in_the_row(player):
    player.snap("4C", seen("5H", rivals="5C"), "6S 9D 5D", starter="5D")
    assert player.question == ""
    assert player.offered["edit-card:1"].style == "doubtful"


@pytest.mark.parametrize("card", [covered("TH"), seen("TH", rivals="JH QH KH 2H 5H")])
def test_a_rank_that_cannot_be_read_is_asked_for(player, card):
    player.snap("4C", card, "6S 9D 5D", starter="5D")
    assert "The rank of one heart cannot be read" in player.text
    assert player.tap("set-card:1:5H").total == 14


def test_a_covered_rank_in_a_photo_of_the_starter_may_be_any_rank(player):
    player.snap("4C 5H 6S 9C").snap(covered("TD")).reload()
    assert len([code for code in player.offered if code.startswith("set-card:4:")]) == 13


def test_nothing_of_the_count_is_sent_before_the_claim(player):
    player.claim_first().key("4 5 6 J 5")
    assert not player.find(r"data-total|[Ff]ifteen|nobs")


@pytest.mark.parametrize("way_out", ["no-claim", "back"])
def test_closing_the_claim_pad_leaves_dispute_on_for_the_next_hand(player, way_out):
    player.claim_first().snap("4C 5H 6S JD 5D", starter="5D").tap(way_out)
    assert player.snap("2C 7S 9H KD 8D", starter="8D").screen == "count/claim"


def test_typed_text_stays_text(player):
    assert "<i>" not in player.tap("open-keys").attempt("type-cards", {"typed": "<i>"}).html


def test_typed_words_give_the_cards_meant(player):
    assert player.tap("open-keys").tap("type-cards", typed="a five, a ten").row == "5 T"


def test_typed_words_that_could_be_misread_are_refused(player):
    player.tap("open-keys").attempt("type-cards", {"typed": "two jacks 5"})
    assert player.refused
    assert player.row == ""


def test_a_corrected_hand_outlasts_a_bad_photo_and_its_retakes(counted):
    counted.tap("edit-card:3", "key-suit:C").snap("2C 3C").snap("").snap("AC 4C 6D").reload()
    assert counted.fork().tap("restore-previous:1").total == 16
    assert counted.tap("restore-previous:0", "restore-previous:0").total == 16
    assert counted.tap("restore-previous:0").row == "AC 4C 6D"


def test_twenty_photos_are_kept_in_an_address_that_any_host_takes(player):
    for seed in range(25):
        player.snap(*map(str, Random(seed).sample(DECK, 5)))
    assert len(player.view.buttons["history"]) == 20
    assert len(player.address) < 8000


def test_typing_on_a_result_starts_the_next_hand(counted):
    assert counted.tap("start-with-rank:7").row == "7"
    assert counted.tap("restore-previous:0").total == 17


def test_each_run_of_bare_ranks_lights_cards_of_its_own(player):
    steps = player.key("6 7 8 8 7").find(r'data-lights="(6 \w+ \w+)"')
    assert sorted(steps) == ["6 7 8", "6 7 8second", "6 7starter 8", "6 7starter 8second"]


def test_each_fifteen_has_its_place_in_the_call(counted):
    assert counted.find(r'data-lights="([^"]+)" data-calls="\d" data-called') == [
        *("5H JD", "JD 5D", "4C 5H 6S", "4C 6S 5D", "4C 5H 5D 6S", "JD")
    ]
    assert counted.find(r'data-words="([^"]+)"')[3:5] == [
        "fifteen eight",
        "a double run is sixteen",
    ]


@pytest.mark.parametrize(
    ("claim", "title", "awards"),
    [(17, "Quite right!", "17 0"), (14, "Muggins!", "14 3"), (20, "Too many!", "17 3")],
)
def test_a_verdict_says_who_pegs_what(counted, claim, title, awards):
    assert counted.tap("open-claim").number(claim).text.startswith(title)
    assert counted.find(r'"figure">pegs (\d+)') == awards.split()


def test_the_answers_to_a_question_have_keys_that_no_card_has(player):
    keys = [button.key for button in player.key("2 4 6 J Q").view.buttons["answers"]]
    assert len(set(keys) - {"", *"A234567890TJQKCDHS"}) == len(keys) == 4
