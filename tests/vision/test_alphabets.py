"""These tests check what a glyph is taken to mean, among the other glyphs of a photo."""

import numpy as np
import pytest

from scorer.cards import RANK_LETTERS
from vision.indices.alphabets import interpret_glyphs
from vision.rank_glyphs import ALPHABETS, RANK_GLYPHS


def interpret(*indices):
    """Return rank probabilities by letter. An index is a glyph, or weights by glyph."""
    glyphs = np.full((len(indices), len(RANK_GLYPHS)), 1e-6)
    for row, weights in zip(glyphs, indices, strict=True):
        for glyph, weight in ({weights: 1} if isinstance(weights, str) else weights).items():
            row[RANK_GLYPHS.index(glyph)] = weight
    ranks, is_unknown = interpret_glyphs(glyphs, np.full(len(glyphs), 0.9999))
    return [dict(zip(RANK_LETTERS, each, strict=True)) for each in ranks], is_unknown


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_whole_suit_is_read_in_each_alphabet(alphabet):
    ranks, _ = interpret(*ALPHABETS[alphabet])
    assert all(each[letter] > 0.98 for each, letter in zip(ranks, RANK_LETTERS, strict=True))


@pytest.mark.parametrize(
    ("other_glyph", "expected"), [("R", "J"), ("D", "J"), ("1", "J"), ("H", "Q"), ("B", "Q")]
)
def test_another_letter_settles_what_a_v_means(other_glyph, expected):
    assert interpret("V", other_glyph, "5")[0][0][expected] > 0.96


@pytest.mark.parametrize("others", [["9"], ["V", "V", "V"], ["A"]])
def test_a_v_that_nothing_settles_may_be_a_jack_or_a_queen(others):
    v = interpret("V", *others)[0][0]
    assert min(v["J"], v["Q"]) > 0.1


@pytest.mark.parametrize(("english", "foreign"), [("8", "B"), ("10", "D"), ("J", "1"), ("K", "R")])
def test_an_english_rank_is_not_doubted_for_resembling_a_foreign_one(english, foreign):
    unclear = {english: 0.6, foreign: 0.4}
    assert max(interpret(unclear, unclear, "Q", "5")[0][0].values()) > 0.99


def test_an_8_that_resembles_a_b_may_be_a_jack_on_a_german_deck():
    assert interpret({"8": 0.6, "B": 0.4}, "D", "B")[0][0]["J"] > 0.2


def test_an_unknown_glyph_is_reported():
    assert (interpret("?", "5")[1] > 0.5).tolist() == [True, False]
