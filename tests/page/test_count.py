"""Count and Discard, through the requests that the script makes."""

import pytest
from hypothesis import given, strategies

from tests.page.player import APP, Player
from tests.support import seen

VERDICT_LINK = "/?v=1&cards=4C-5H-6S-JD-5D&starter=5D&mode=dispute&claim=14"


@pytest.fixture
def counted(player):
    return player.snap("4C 5H 6S JD 5D", starter="5D")


def test_a_version_1_link_opens_whole():
    link = "/?v=1&cards=4C-5H..6H-6S-JD-5D&extras=9C&starter=5D&crib=1&mode=dispute&claim=19"
    player = Player(link + "&really_19=1&muggins=0")
    assert "Provisional: Over by 2." in player.text
    assert "Is it 5♥ or 6♥?" in player.text
    assert player.find(r'value="([\w:]+)" aria-pressed="true"')[:2] == ["crib:1", "muggins:0"]
    assert "perhaps 9♣" in player.tap("set:1:5H").text


def test_a_link_whose_starter_was_in_question_stays_provisional():
    link = "/?v=1&cards=TC-TH-2S-9H-5D&starter=5D&remembered=5D&stale=pause"
    assert Player(link).provisional
    assert not Player(link).tap("confirm:1").provisional
    assert "Which is the starter?" in Player(link).tap("confirm:0").text


@pytest.mark.parametrize(
    ("version", "cause"), [("2", "newer"), ("0", "damaged"), ("-1", "damaged"), ("x", "damaged")]
)
def test_a_link_of_another_version_is_explained(version, cause):
    assert cause in APP.test_client().get(f"/?v={version}&cards=5H").text


def test_a_verdicts_link_leaves_the_game_alone(game):
    before = dict(game.stored)
    game.visit(VERDICT_LINK).tap("crib:1", "crib:0", "dispute").digits(12, "claim")
    assert game.stored == before


def test_a_link_made_before_the_claim_keeps_muggins_off(player):
    player.tap("mode:dispute", "muggins:0").snap("4C 5H 6S JD 5D", starter="5D")
    (link,) = player.find(r'href="\.(/[^"]+)" data-share')
    assert "with muggins off" in Player(link).digits(14, "claim").text


def test_a_new_photo_has_no_claim(counted):
    counted.tap("dispute").digits(14, "claim").tap("change:0", "drop:0")
    assert "Claimed" not in counted.snap("2C 7S 9H KD 8D").text


def test_the_last_starter_is_offered_and_never_assumed(counted):
    assert counted.snap("TC TH 2S 9H").total is None
    assert counted.tap("last-starter").cards == "TC TH 2S 9H 5D"


def test_the_last_starter_does_not_settle_a_doubt(player):
    player.snap("2C 3H 6S 7D QC", starter="QC")
    player.snap("6H", "AS", "3D", "7H", seen("9C", rivals="QC"), starter="9C")
    assert player.question == "card"


def test_a_starter_that_was_only_guessed_is_not_offered(player):
    assert "last-starter" not in player.snap("2C 5H 6S 9D KC").snap("TC TH 2S 9H").buttons


def test_a_photo_of_nothing_leaves_the_cards_tapped_in(player):
    player.tap("enter").key("5H JC").snap("")
    assert "no cards" in player.error
    assert player.find(r'data-card="(\w+)"') == ["5H", "JC"]


def test_a_photo_of_nothing_does_not_leave_the_last_total_up(counted):
    assert counted.snap("").total is None


def test_the_starter_stays_when_a_held_card_is_replaced(counted):
    assert counted.tap("change:1", "drop:1").key("7H").cards == "4C 6S JD 7H 5D"


def test_an_unsettled_starter_stays_unsettled_when_a_held_card_is_replaced(player):
    player.snap("2C 5H 6S 9D KD").tap("change:1", "drop:1").key("JD")
    assert player.cards == "2C JD 6S 9D KD"
    assert player.question == "starter"


def test_ranks_alone_ask_about_suits_only_where_they_matter(player):
    assert player.tap("enter").key("5 5 6 K 4").question == ""
    assert player.tap("enter").key("2 4 6 8 Q").question == "suits"
    assert player.tap("suits:flush").question == "crib"
    assert player.tap("crib:0").total == 4
    assert not player.provisional


def test_an_answer_about_suits_does_not_outlive_its_cards(player):
    player.tap("enter").key("2 4 6 J Q").tap("suits:nobs", "change:3", "rank:8")
    assert player.question == "suits"


def test_no_flush_in_the_crib_does_not_answer_for_a_hand(player):
    player.tap("enter").key("2 4 6 8 Q").tap("crib:1", "suits:plain")
    assert player.tap("crib:0").question == "suits"


def test_hand_or_crib_is_chosen_for_one_count_only(player):
    player.snap("2H 4H 6H 8H QS", starter="QS").tap("crib:1")
    assert player.snap("2D 4D 6D 8D KS", starter="KS").question == "crib"


def test_a_doubt_is_settled_in_one_tap(player):
    player.snap("4C", seen("5H", rivals="6H"), "6S", "9D", "5D", starter="5D")
    assert player.provisional
    assert player.tap("set:1:6H").total == 16
    assert not player.provisional


def test_a_rank_that_cannot_be_read_is_asked_for(player):
    player.snap("4C", seen("TH", rivals="JH QH KH 2H 5H"), "6S", "9D", "5D", starter="5D")
    assert "The rank of one heart cannot be read" in player.text
    assert player.tap("set:1:5H").total == 14


def test_nothing_of_the_count_is_sent_before_the_claim(player):
    player.tap("mode:dispute", "enter").key("4 5 6 J 5")
    assert not player.find(r"data-total|[Ff]ifteen|nobs")


def test_typed_text_stays_text(player):
    assert "<i>" not in player.tap("enter").send("type", typed="<i>").html


def test_discard_expects_five_cards_in_a_game_for_three(player):
    player.begin(seats="3").visit("/discard").snap("AC 4H 7S 8D KD").tap("dealer:1")
    assert "See all 5" in player.text


def test_discard_gives_no_advice_on_a_card_in_doubt(player):
    player.visit("/discard").tap("dealer:1")
    player.snap("AC", seen("4H", rivals="4D"), "7S", "8D", "KD", "KS")
    assert "Lay away" not in player.text
    assert "Lay away" in player.tap("set:1:4D").text


LINK_NAMES = (
    "cards starter turned extras change keyed gap rank photo claim suits remembered stale last "
    "digits moves dealt dealer"
)
LINK_VALUES = [
    *("5H", "5", "5H-5H", "2C-3C-4C-5C-6D..7D.f.1_2_3_4", "2-3-4-5-J", "2-3-4-5-J-9"),
    *("go", "0", "1", "9", "-1", "²", "nobs", "", "."),
]


@given(
    strategies.sampled_from(["/", "/pegging", "/discard"]),
    strategies.dictionaries(
        *map(strategies.sampled_from, (LINK_NAMES.split(), LINK_VALUES)), max_size=4
    ),
)
def test_no_damaged_link_gives_a_500(tab, query):
    assert APP.test_client().get(tab, query_string=query).status_code in (200, 400)
