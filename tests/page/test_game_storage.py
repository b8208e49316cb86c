"""Saved games: those of earlier releases, those in files, and damaged ones."""

import json

import pytest

from tests.page.player import Player
from tests.support import ROOT

VERSION_1 = (ROOT / "tests/scorer/game-v1.json").read_text(encoding="utf-8")
RELEASED_GAMES = [
    pytest.param(json.loads(line), id=f"{path.stem}-line-{number}")
    for path in sorted((ROOT / "tests/releases").glob("games-*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
]


def with_fields(player, **fields):
    """Return a player in another browser, where a release left this game with other fields."""
    return Player("/game", {"old.game": json.dumps(player.saved | fields)}).reload()


def file_with(player, **fields):
    return json.dumps(player.saved | fields).encode()


@pytest.mark.parametrize("released", RELEASED_GAMES)
def test_a_released_game_in_the_browser_shows_the_pegs_that_it_had(released):
    player = Player("/game", {"old.game": json.dumps(released["saved"])}).reload()
    assert player.scores == [side["score"] for side in released["shown"]["sides"]]


@pytest.mark.parametrize(
    "address", ["/game", "/board", "/pegging?moves=5H-TD", "/board?screen=cut"]
)
def test_a_version_1_game_in_the_browser_opens(address):
    player = Player(address, {"old.game": VERSION_1, "old.muggins": "0"}).reload()
    assert player.scores == [2, 0]
    assert "2 games" in player.text
    assert player.peg_by_hand(1, 3).saved["rules"]["muggins"] is False
    assert player.tap("undo", "undo", "undo").scores == [121, 81]


def test_a_link_to_the_old_pegging_tab_says_that_its_play_is_not_on_the_board(game):
    assert '"5H-TD", is not on the board' in game.visit("/pegging?moves=5H-TD").text


@pytest.mark.parametrize("released", RELEASED_GAMES)
def test_a_released_earlier_game_moves_to_the_matches(released):
    player = Player("/game", {"old.earlier-game": json.dumps(released["saved"])})
    scores = [side["score"] for side in released["shown"]["sides"]]
    assert player.go_on_with(f" {scores[0]},").scores == scores


@pytest.fixture
def old_texts(game):
    """Give what release 0.2.0 left in a browser in which a match had replaced another."""
    earlier = game.peg_by_hand(0, 7).saved | {"page": {"board_only": False}}
    return {"old.game": VERSION_1, "old.earlier-game": json.dumps(earlier), "old.muggins": "1"}


def test_both_old_matches_move_with_no_tap(old_texts):
    player = Player("/game", old_texts)
    assert player.stored.keys() & old_texts.keys() == set()
    assert player.reload().scores == [2, 0]
    assert player.stored_matches() == ["Ann 7, Bob 0"]
    assert "No date" in player.open_matches().text


def test_old_matches_that_were_not_deleted_in_time_change_nothing(old_texts):
    player = Player("/game", old_texts).peg_by_hand(1, 3)
    player.stored |= old_texts
    assert player.reload().scores == [2, 3]
    assert player.stored_matches() == ["Ann 7, Bob 0"]


def test_a_game_that_an_old_page_stores_later_keeps_the_boards_match(game):
    game.peg_by_hand(0, 9).stored["old.game"] = VERSION_1
    assert game.reload().scores == [2, 0]
    assert game.stored_matches() == ["Ann 9, Bob 0"]


def test_a_damaged_old_game_is_set_aside_and_the_earlier_one_outlasts_a_fresh_start(old_texts):
    player = Player("/game", old_texts | {"old.game": VERSION_1[:99]})
    assert "cannot be opened, and is set aside" in player.text
    assert player.start_match().stored_matches() == ["Ann 7, Bob 0"]
    assert VERSION_1[:99] in player.stored.values()


def test_discard_follows_an_old_game_that_has_not_moved_yet(player):
    saved = player.start_match(seats=3).stored["game"]
    assert Player("/discard", {"old.game": saved}).model.deal.entry.spec.size == 5


@pytest.mark.parametrize("damage", [7, "soon", "2025-06-15", [None, 1.5], {}])
def test_damaged_dates_do_not_lose_the_game(game, damage):
    game.peg_by_hand(0, 121)
    page = dict.fromkeys(("id", "last_played", "games_won"), damage)
    assert (
        "Ann 121, Bob 0 Game 1 · Games won: 1 to 0 · No date"
        in with_fields(game, page=page).open_matches().text
    )


@pytest.mark.parametrize("name", ["draft", "aside"])
def test_a_count_that_a_release_left_half_keyed_is_still_there(at_the_crib, name):
    draft = {"cards": {"cards": "7-2-3", "starter": "7", "turned": "0"}}
    assert with_fields(at_the_crib, page={name: draft}).row == "2 3 7"


def test_a_claim_that_a_release_left_half_keyed_is_still_there(at_the_show):
    game = with_fields(at_the_show, page={"draft": {"digits": "2"}})
    assert game.tap("enter-digits").scores == [2 + 2, 1 + 2]


@pytest.mark.parametrize(
    "draft",
    [
        [],
        {"task": "score", "fact": 99},
        {"task": "result"},
        {"digits": "x"},
        {"digits": 3},
        {"ranks": "Z"},
        {"side": 7},
        {"cards": {"cards": "?"}},
        {"pending": {"type": "go"}},
    ],
)
def test_a_damaged_draft_does_not_lose_the_game(at_the_show, draft):
    assert with_fields(at_the_show, page={"draft": draft}).scores == [2, 1]


@pytest.mark.parametrize("damage", ["", "{", "00000000 {}"])
def test_damaged_screens_do_not_lose_the_game(at_the_show, damage):
    at_the_show.stored["game-screens"] = damage
    assert at_the_show.reload().scores == [2, 1]


def test_screens_are_not_opened_over_another_game(at_the_show):
    at_the_show.open_score("lays 8").stored["game"] = VERSION_1
    assert at_the_show.reload().model.is_on_step


@pytest.mark.parametrize("damage", ["{", '{"format": "cribsnap-game", "version": 3}', "[" * 9999])
def test_a_stored_game_that_cannot_be_opened_is_kept(damage):
    player = Player("/game", {"game": damage})
    assert "is kept as it is" in player.text
    player.send("peg:0:2").tap("choose:seats:3")
    player.visit("/").snap("4C 5H 6S JD 5D").visit("/discard")
    assert player.stored["game"] == damage
    assert damage in player.start_match().stored.values()


def test_a_file_keeps_its_settings_and_its_deal(at_the_show):
    saved = at_the_show.set_in_menu("set-muggins:0").stored["game"]
    elsewhere = Player("/game").open_file(saved.encode("utf-16"))
    assert elsewhere.saved["rules"]["muggins"] is False
    assert elsewhere.tap("count-cards").total == 4


def test_a_file_that_is_no_game_leaves_the_match_as_it_is(at_the_show):
    before = at_the_show.stored["game"]
    assert "not a cribsnap game" in at_the_show.open_file(b"%PDF-1.4").refused
    assert at_the_show.stored["game"] == before


def test_a_damaged_event_is_named_in_plain_words(at_the_show):
    events = [*at_the_show.saved["events"][:3], {"type": "lay"}]
    refused = at_the_show.open_file(file_with(at_the_show, events=events)).refused
    assert refused.startswith("Event 4 is wrong.")


def test_a_file_whose_undone_events_are_damaged_says_so_and_offers_no_redo(at_the_show):
    game = Player("/game").open_file(file_with(at_the_show, undone=[{"type": "cut", "card": "5"}]))
    assert "cannot be redone" in game.text
    assert "redo" not in game.offered


def test_an_unknown_field_in_a_files_event_gives_a_warning(game):
    events = [{"type": "cut", "card": "5"}, {"type": "lay", "card": "7", "claimd": 2}]
    assert '"claimd" was ignored in event 2' in game.open_file(file_with(game, events=events)).text


def test_opening_a_file_of_the_same_match_keeps_the_cards_being_entered(at_the_crib):
    entry = at_the_crib.key("2 3 4").model.screen.entry
    assert at_the_crib.open_file(file_with(at_the_crib)).model.screen.entry == entry
