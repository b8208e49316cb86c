import pytest

pytest.register_assert_rewrite("tests.page.player", "tests.page.walk_checks")


@pytest.fixture
def player():
    """Give a player with an empty browser, on the Count tab."""
    from tests.page.player import Player

    return Player()


@pytest.fixture
def game(player):
    """Give a player at a new match. Ann deals, so Bob is pone. Scores are Ann's and then Bob's."""
    return player.start_match()


@pytest.fixture
def at_the_show(game):
    """Bob holds 9 9 K K and Ann 7 8 Q Q, with a 7 turned. The pegs are at 2 and 1."""
    return game.cut("7").play("9 7 9 8 K Q K Q")


@pytest.fixture
def at_the_crib(at_the_show):
    """Both hands were skipped, so the pegs are still at 2 and 1."""
    return at_the_show.skip().skip()


@pytest.fixture
def counted(player):
    """Give a player who has counted a photo of a hand of 17."""
    return player.snap("4C 5H 6S JD 5D", starter="5D")
