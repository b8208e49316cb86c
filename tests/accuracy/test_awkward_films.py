"""`cribsnap watch` on rendered films that start late, lack the starter, or have been trimmed."""

import json

from tests.support import shared
from webapp.cli import main


def watch(capsys, name, *options):
    status = main(["watch", str(shared(f"faults/{name}")), "--json", *map(str, options)])
    return status, json.loads(capsys.readouterr().out)


def test_a_starter_out_of_view_raises_a_question_that_the_saved_game_keeps(tmp_path, capsys):
    _, result = watch(capsys, "starter-out-of-view.mp4", "--save", tmp_path / "game.json")
    assert result["questions"][0]["text"] == "Is the Q♠ the starter, or was it laid?"
    assert main(["game", str(tmp_path / "game.json")]) == 0
    assert "Is the Q♠ the starter, or was it laid? Taken as" in capsys.readouterr().out


def test_a_film_that_starts_late_is_caught_up_from_the_table(capsys):
    _, result = watch(capsys, "started-late.mp4")
    assert [side["score"] for side in result["sides"]] == [10, 4]


def test_a_film_that_was_trimmed_without_loss_is_whole(capsys):
    status, result = watch(capsys, "trimmed.mp4", "--cards")
    assert (status, result.get("error")) == (0, None)
