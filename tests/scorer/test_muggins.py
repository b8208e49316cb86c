"""These tests judge claims against the true count."""

import pytest

from scorer import CribbageError, count_show, judge_claim, parse_cards
from scorer.muggins import parse_claim, suggest_missed_combination


@pytest.mark.parametrize(
    ("claim", "true", "options", "outcome", "player_points", "opponent_points"),
    [
        (8, 8, {}, "correct", 8, 0),
        (6, 8, {}, "under", 6, 2),
        (6, 8, {"muggins": False}, "under", 6, 0),
        (11, 8, {}, "over", 8, 3),
        (11, 8, {"muggins": False}, "over", 8, 3),
        (19, 0, {}, "correct", 0, 0),
        (19, 4, {}, "under", 0, 4),
        (19, 4, {"literal": True}, "over", 4, 15),
    ],
)
def test_who_pegs_what(claim, true, options, outcome, player_points, opponent_points):
    verdict = judge_claim(claim, true, **options)
    assert verdict.verdict == outcome
    assert verdict.player_points == player_points
    assert verdict.opponent_points == opponent_points


@pytest.mark.parametrize("claim", [-1, 122, 2.5, True, "lots", "", "²", "9" * 5000, None, [3]])
def test_a_claim_that_is_no_score_is_refused(claim):
    with pytest.raises(CribbageError, match="is not a claim"):
        parse_claim(claim)


def test_a_missed_combination_is_only_suggested():
    *hand, starter = parse_cards("5H 5D 5S JC 5C")
    scored = count_show(hand, starter).combinations
    assert (
        suggest_missed_combination(judge_claim(28, 29), scored) == "Possibly missed: his nobs, J♣."
    )
    assert suggest_missed_combination(judge_claim(20, 29), scored) is None
    assert suggest_missed_combination(judge_claim(30, 29), scored) is None
