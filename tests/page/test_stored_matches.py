"""Every match is kept: the list, the records, files and backups, and damage."""

import json

import pytest

from tests.page.player import Player
from tests.support import ROOT

DAY_MS = 86_400_000


def win(player, side, loser_points=100):
    """Play a game that this side wins, starting the next one first if need be."""
    if "next-game" in player.offered:
        player.tap("next-game")
    return player.peg_by_hand(1 - side, loser_points).peg_by_hand(side, 121)


def records(player):
    return player.fork().open_matches().tap("open-records").view.values["records"]


def wins(player):
    """Return the games that each name has won, in the only record that there is."""
    (record,) = records(player)
    return {name: side.wins for name, side in zip(record.names, record.standings, strict=True)}


def name_of_stored_match(player):
    (name,) = (name for name in player.stored if name.startswith("match."))
    return name


def merged(player, file):
    """Open a backup, and come back to the board."""
    return player.open_file(file).tap("back")


@pytest.fixture
def two_matches(game):
    """Ann 30, Bob 0 is stored, and Ann 0, Bob 5 is on the board."""
    return game.peg_by_hand(0, 30).start_match().peg_by_hand(1, 5)


# The list.


def test_going_on_with_a_match_keeps_the_one_on_the_board(two_matches):
    assert two_matches.go_on_with("Ann 30").scores == [30, 0]
    assert two_matches.stored_matches() == ["Ann 0, Bob 5"]


def test_looking_at_a_match_leaves_the_board_and_its_cards_alone(game):
    game.peg_by_hand(0, 30).start_match().cut("7").skip().key("2 3")
    before = dict(game.stored)
    assert "Ann pegs 30" in game.open_matches().press("Ann 30").press("Game 1").reload().text
    assert game.tap("back", "back", "back", "back").stored == before


def test_a_match_has_the_date_of_its_last_event_in_the_phones_time_zone(game):
    game.tap("cut:5", utc_offset_minutes="600").clock_ms += DAY_MS
    assert "Game 1 · 16 Jun 2025, 01.06" in game.start_match().open_matches().text


def test_the_newest_match_comes_first(two_matches):
    assert two_matches.start_match().stored_matches() == ["Ann 0, Bob 5", "Ann 30, Bob 0"]


def test_no_two_lines_read_the_same(player):
    for _ in range(3):
        player.start_match().cut("5")
    lines = player.open_matches().view.values["lines"]
    assert len({(line.button.label, line.details, line.is_on_board) for line in lines}) == 3


def test_a_match_that_was_never_played_is_not_kept(game):
    assert game.peg_by_hand(0, 8).start_match().start_match().stored_matches() == ["Ann 8, Bob 0"]


def test_a_match_between_games_is_kept(game):
    assert win(game, 0).tap("next-game").start_match().stored_matches() == ["Ann 0, Bob 0"]


def test_the_oldest_of_many_matches_is_on_the_last_page(player):
    for points in range(1, 23):
        player.start_match().peg_by_hand(0, points)
    assert player.open_matches().press("Older").press("Ann 1,").screen == "game/match"


def test_a_tap_on_the_board_is_sent_no_other_match(two_matches):
    assert not [name for name in two_matches.cut("5").wanted if name.startswith(("match", "sum"))]


def test_a_match_is_deleted_only_after_a_question(two_matches):
    two_matches.open_matches().press("Ann 30").tap("ask-to-delete")
    assert "Ann 30" in two_matches.fork().press("Keep it").tap("back").text
    assert two_matches.tap("delete-match", "back", "back").stored_matches() == []
    assert two_matches.scores == [0, 5]


def test_deleting_the_boards_match_leaves_the_others(two_matches):
    two_matches.open_matches().press("Bob 5").tap("ask-to-delete", "delete-match", "back")
    assert two_matches.reload().screen == "game/setup"
    assert two_matches.stored_matches() == ["Ann 30, Bob 0"]


def test_a_tap_for_one_match_is_not_used_in_another(game):
    token = game.view.screen_token
    assert game.start_match().send("cut:J", {"screen_token": token}).refused


def test_changing_an_earlier_game_keeps_a_copy_with_the_later_one(game):
    win(game, 0).tap("next-game").peg_by_hand(1, 2).tap("undo", "undo")
    game.open_score("Bob pegs 100").press("Correct the number").number(99)
    assert "is under Matches" in game.text
    assert game.go_on_with("Ann 0, Bob 2").scores == [0, 2]


# The records.


def test_a_record_spans_matches_whatever_the_order_and_capitals_of_the_names(game):
    win(win(game, 0, loser_points=90), 1)
    win(win(game.start_match(["bob", "Ann"]), 1), 1, loser_points=20)
    (record,) = records(game)
    assert record.names == ("bob", "Ann")
    assert [(side.wins, side.skunks, side.streak) for side in record.standings] == [
        (1, 0, 0),
        (3, 2, 2),
    ]


def test_a_record_averages_every_count_and_not_each_games_average(player):
    game = (
        player.start_match(board_only=1).tap("peg:0:3", "end-play").number(4).number(12).number(2)
    )
    game.tap("peg:0:1", "end-play").number(6).number(8).number(0)
    win(game, 0, loser_points=50).start_match(board_only=1)
    win(game.tap("peg:0:2", "end-play").number(24).number(3).number(5), 0, loser_points=50)
    ann, bob = records(game)[0].standings
    assert (ann.average_hand, ann.average_crib, ann.average_play) == (7, 3.5, 2)
    assert (ann.best_hand, bob.best_hand) == (12, 24)


def test_partners_have_a_record_as_a_side_wherever_they_sit(player):
    player.start_match(seats="partners", board_only=1).tap("peg:0:3", "end-play")
    win(player, 0).start_match(["Di", "Cy", "Bob", "Ann"], seats="partners")
    assert wins(win(player, 1)) == {"Di & Bob": 0, "Cy & Ann": 2}
    assert records(player)[0].standings[1].average_play == 3


def test_the_streak_follows_the_order_in_which_games_were_won(game):
    win(win(game, 0, loser_points=91).start_match(), 1)
    game.go_on_with("Bob 91").tap("next-game")  # The older match is now the last one played.
    assert [side.streak for side in records(game)[0].standings] == [0, 1]


def test_other_names_and_other_games_have_records_of_their_own(game):
    win(win(game, 0).start_match(["Ann", "Cy"]), 0).start_match(game="five-card").peg_by_hand(0, 61)
    assert [(record.game, *record.names) for record in records(game)] == [
        ("five-card", "Ann", "Bob"),
        ("six-card", "Ann", "Cy"),
        ("six-card", "Ann", "Bob"),
    ]


def test_an_unfinished_game_and_a_game_for_three_are_in_no_record(game):
    assert records(win(game.peg_by_hand(0, 50).start_match(seats=3), 0)) == []


def test_a_game_in_two_copies_counts_once_and_as_it_was_corrected(game):
    game.peg_by_hand(0, 1).peg_by_hand(0, 2).peg_by_hand(0, 3)
    win(game, 0).tap("next-game").cut("5").tap("undo", "undo", "undo").peg_by_hand(1, 30)
    assert len(game.stored_matches()) == 1
    assert wins(game) == {"Ann": 0, "Bob": 1}


def test_an_unfinished_copy_of_a_game_does_not_hide_the_finished_one(game):
    game.peg_by_hand(0, 1).peg_by_hand(0, 2).peg_by_hand(0, 3)
    win(game, 0).tap("next-game").cut("5").tap("undo", "undo", "undo").peg_by_hand(1, 2)
    assert wins(game) == {"Ann": 1, "Bob": 0}


def test_a_line_of_the_list_gives_the_games_that_each_side_has_won(game):
    assert "Games won: 1 to 0" in win(game, 0).tap("next-game").open_matches().text


# Files and backups.


def test_a_file_opened_twice_is_kept_once(game):
    saved = game.peg_by_hand(0, 3).stored["game"].encode()
    game.start_match().peg_by_hand(1, 8).open_file(saved).open_file(saved)
    assert game.stored_matches() == ["Ann 0, Bob 8"]


def test_an_older_file_of_a_match_opens_as_saved_and_leaves_no_double(game):
    saved = game.peg_by_hand(0, 3).stored["game"].encode()
    assert game.peg_by_hand(1, 8).open_file(saved).scores == [3, 0]
    assert "was played on after the file was saved" in game.text
    assert game.start_match().stored_matches() == ["Ann 3, Bob 8"]


def test_a_backup_fills_an_empty_phone(two_matches):
    two_matches.visit("/practice").tap("deal:")
    other = Player("/game").open_file(two_matches.backup())
    assert "Added 2 matches." in other.text
    assert other.tap("back").scores == [0, 5]
    assert other.stored_matches() == ["Ann 30, Bob 0"]
    assert other.stored["practice"] == two_matches.stored["practice"]


def test_a_version_1_backup_opens():
    player = merged(Player("/game"), (ROOT / "tests/page/backup-v1.json").read_bytes())
    assert player.scores == [2, 0]
    assert wins(player) == {"Ann": 1, "Bob": 0}


def test_a_backup_leaves_the_board_and_the_practice_of_a_phone_in_use(two_matches):
    two_matches.visit("/practice").tap("deal:")
    other = Player("/practice").tap("deal:").start_match(["Cy", "Di"]).peg_by_hand(0, 9)
    practice = other.stored["practice"]
    assert merged(other, two_matches.backup()).scores == [9, 0]
    assert other.stored_matches() == ["Ann 0, Bob 5", "Ann 30, Bob 0"]
    assert other.stored["practice"] == practice


def test_a_backup_opened_where_it_was_saved_changes_nothing(two_matches):
    before = dict(two_matches.stored)
    assert "no match that is new here" in two_matches.open_file(two_matches.backup()).text
    assert two_matches.tap("back").stored == before


def test_backups_bring_matches_up_to_date_and_never_take_them_back(two_matches):
    early = two_matches.backup()
    other = merged(Player("/game"), early)
    two_matches.peg_by_hand(1, 1).go_on_with("Ann 30").peg_by_hand(0, 2)
    assert "Brought 2 matches up to date." in other.open_file(two_matches.backup()).text
    assert merged(other.tap("back"), early).scores == [0, 6]
    assert other.stored_matches() == ["Ann 32, Bob 0"]


def test_a_backup_does_not_bring_back_what_was_undone_since(two_matches):
    file = two_matches.backup()
    assert merged(two_matches.tap("undo"), file).scores == [0, 0]
    assert two_matches.stored_matches() == ["Ann 30, Bob 0"]


def test_a_match_played_on_with_two_phones_keeps_both_and_counts_each_game_once(game):
    other = merged(Player("/game"), win(game, 0).backup())
    win(game, 0, loser_points=95)
    file = win(other, 1).backup()
    assert merged(merged(game, file), file).stored_matches() == ["Ann 100, Bob 121"]
    assert wins(game) == {"Ann": 2, "Bob": 1}


def test_files_that_a_release_saved_of_one_match_are_not_doubled(game):
    files = []
    for _ in range(2):
        for _ in range(12):
            game.peg_by_hand(0, 1)
        files.append(json.dumps(game.saved | {"page": {}}).encode())
    other = Player("/game").open_file(files[0]).open_file(files[1])
    assert other.start_match().stored_matches() == ["Ann 24, Bob 0"]


def test_a_backup_that_needs_much_replaying_is_merged_by_opening_it_again(two_matches):
    two_matches.start_match()
    two_matches.stored = {
        name: text + " " * 1_000_000 if name.startswith("match.") else text
        for name, text in two_matches.stored.items()
        if not name.startswith("summary")
    }
    other = Player("/game").open_file(two_matches.backup())
    assert other.problem == "Open the file again, for 1 match more."
    assert len(merged(other, two_matches.backup()).stored_matches()) == 2


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ('"version": 1, "texts": {"game', "damaged or cut short"),
        ('"version": 1, "texts": []}', "damaged or cut short"),
        ('"version": "1", "texts": {}}', "damaged or cut short"),
        ('"version": 2}', "newer cribsnap"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(two_matches, rest, words):
    before = dict(two_matches.tap("open-menu").stored)
    assert words in two_matches.open_file(f'{{"format": "cribsnap-backup", {rest}'.encode()).refused
    assert two_matches.stored == before


# Damage.


def test_a_damaged_match_in_a_backup_is_set_aside_and_the_rest_are_taken(two_matches):
    two_matches.stored[name_of_stored_match(two_matches)] = "{"
    other = Player("/game").open_file(two_matches.backup())
    assert other.problem == "1 match in the file cannot be opened."
    assert "{" in other.stored.values()
    assert other.tap("back").scores == [0, 5]


def test_a_damaged_match_is_set_aside_and_a_backup_restores_it(two_matches):
    file = two_matches.backup()
    two_matches.stored[name_of_stored_match(two_matches)] = "{"
    assert "cannot be opened" in two_matches.open_matches().press("Ann 30").problem
    assert merged(two_matches, file).stored_matches() == ["Ann 30, Bob 0"]
    assert "{" in two_matches.stored.values()


def test_a_damaged_copy_is_never_written_over(two_matches):
    file = two_matches.stored[name := name_of_stored_match(two_matches)].encode()
    two_matches.stored[name] = "{"
    assert two_matches.open_file(file).start_match().stored[name] == "{"


def test_a_match_damaged_while_it_is_looked_at_leaves_a_way_back(two_matches):
    two_matches.open_matches().press("Ann 30").stored[name_of_stored_match(two_matches)] = "{"
    assert "The match is not here" in two_matches.reload().text
    assert two_matches.tap("back").screen == "game/matches"


@pytest.mark.parametrize(
    "damage", [{"version": 0}, {"games": []}, {"scores": [1e99, 0]}, {"players": [1, 2]}, None]
)
def test_a_damaged_or_missing_summary_is_made_again(two_matches, damage):
    name = f"summary.{name_of_stored_match(two_matches)}"
    text = two_matches.stored.pop(name)
    if damage:
        two_matches.stored[name] = json.dumps(json.loads(text) | damage)
    assert two_matches.open_matches().stored[name] == text


def test_starting_afresh_after_a_damaged_game_keeps_the_earlier_match(two_matches):
    two_matches.stored["game"] = "{"
    assert two_matches.start_match().stored_matches() == ["Ann 30, Bob 0"]
    assert "1 match cannot be opened" in two_matches.open_matches().text


def test_deleting_what_is_set_aside_leaves_every_other_match(two_matches):
    two_matches.stored["game"] = "{"
    two_matches.start_match().open_matches().tap("ask-to-delete")
    assert "{" in two_matches.stored.values()
    two_matches.tap("delete-match")
    assert "{" not in two_matches.stored.values()
    assert "cannot be opened" not in two_matches.text
    assert "Ann 30, Bob 0" in two_matches.text
