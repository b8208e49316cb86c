"""Links to a count: those of earlier releases, shared ones, and damaged ones."""

from urllib.parse import urlencode

import pytest
from hypothesis import given, strategies

from scorer import CribbageError
from tests.page.player import Player
from webapp.errors import InputError

LINK_NAMES = (
    "cards starter turned extras change keyed gap rank photo claim suits remembered stale last "
    "digits moves dealt dealer screen mode found picked done size game chosen cards0 history "
    "play go cards_shown score hand"
)
LINK_VALUES = [
    *("5H", "5", "5H-5H", "2C-3C-4C-5C-6D..7D.f.1_2_3_4", "2-3-4-5-J", "2-3-4-5-J-9"),
    *("go", "0", "1", "9", "-1", "²", "nobs", "", "."),
    *("learn", "dispute", "claim", "check", "menu", "laying", "pair01", "five-card", "cards=5H-6H"),
]


def test_a_version_1_link_opens_whole():
    link = "/?v=1&cards=4C-5H..6H-6S-JD-5D&extras=9C&starter=5D&crib=1&mode=dispute&claim=19"
    player = Player(link + "&really_19=1&muggins=0")
    assert "The claim is 19." in player.text
    assert "Is it 5♥ or 6♥?" in player.text
    assert player.offered["set-crib:1"].pressed
    assert not player.model.hand.options.claim.muggins
    assert "perhaps 9♣" in player.tap("set-card:1:5H").text
    assert "Too many! Claimed 19 It is 17" in player.tap("no-other-cards").text


def test_a_link_whose_starter_was_in_question_stays_provisional():
    link = "/?v=1&cards=TC-TH-2S-9H-5D&starter=5D&remembered=5D&stale=pause"
    assert Player(link).is_provisional
    assert not Player(link).tap("confirm-starter:1").is_provisional
    assert "Which is the starter?" in Player(link).tap("confirm-starter:0").text


def test_a_learn_link_of_the_first_release_opens_with_its_finds():
    player = Player("/?v=1&cards=4C-5H-6S-JD-5D&starter=5D&mode=learn&claim=12&revealed=2")
    assert "You found 4 points," in player.tap("finish").text


def test_a_verdicts_link_leaves_the_game_alone(game):
    before = dict(game.stored)
    game.visit("/?v=1&cards=4C-5H-6S-JD-5D&starter=5D&mode=dispute&claim=14")
    game.tap("set-crib:1", "set-crib:0", "open-claim").number(12)
    assert game.stored == before


def test_a_link_made_before_the_claim_keeps_muggins_off(player):
    player.claim_first().snap("4C 5H 6S JD 5D", starter="5D").tap("set-muggins:0")
    assert "muggins is off" in Player(player.address).number(14).text


def test_a_shared_verdict_keeps_muggins_off(counted):
    counted.tap("open-claim", "set-muggins:0").number(14)
    assert "muggins is off" in Player(counted.shared_link).text


def test_a_shared_exercise_does_not_show_the_senders_answer(counted):
    counted.tap("learn-hand", "pick:1", "pick:4", "name:pair", "finish")
    friend = Player(counted.shared_link)
    assert friend.total is None
    assert "You found 0 points," in friend.tap("finish").text


@given(
    strategies.sampled_from(["/", "/pegging", "/discard", "/practice"]),
    strategies.dictionaries(
        strategies.sampled_from(LINK_NAMES.split()),
        strategies.sampled_from(LINK_VALUES),
        max_size=4,
    ),
)
def test_a_damaged_link_gives_a_screen_or_a_message(tab, query):
    try:
        has_a_way_on = bool(Player(f"{tab}?{urlencode(query)}").offered)
    except (CribbageError, InputError) as error:  # A host shows these, and fails on any other.
        has_a_way_on = str(error).endswith(".")
    assert has_a_way_on


@pytest.mark.parametrize(
    ("version", "cause"), [("2", "newer"), ("0", "damaged"), ("-1", "damaged"), ("x", "damaged")]
)
def test_a_link_of_another_version_is_explained(version, cause):
    with pytest.raises(InputError, match=cause):
        Player(f"/?v={version}&cards=5H")
