import pytest

pytest.register_assert_rewrite("tests.page.player")


@pytest.fixture
def player():
    from tests.page.player import Player

    return Player()


@pytest.fixture
def game(player):
    """Ann deals, so Bob is pone. Scores are Ann's and then Bob's."""
    return player.begin()
