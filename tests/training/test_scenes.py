"""These tests check that rendered scenes are labelled truly, and that held-out art stays out."""

import numpy as np
import pytest

from benchmarks import untaught
from scorer import Card
from vision.image import affine
from vision.indices.outputs import CROP
from vision.rank_glyphs import RANK_GLYPHS
from vision.training.art import HELD_OUT_FONTS, RANK_FONTS, load_art
from vision.training.canvas import Canvas
from vision.training.deck_styles import UNKNOWN_GLYPHS, large_print_style, random_style
from vision.training.faces import draw_face
from vision.training.geometry import scale_view
from vision.training.large_print import Family
from vision.training.layouts import Placement
from vision.training.scenes import training_scene

CARD_PIXELS = 300
CANVAS_SIDE = 400
CARD = Card.parse("8H")


def canvas_with_a_card(art, style, rng, card=CARD):
    """Return a canvas that is seen from straight above, with one upright card in its middle."""
    view = scale_view(np.eye(3), CARD_PIXELS, np.full(2, CANVAS_SIDE / 2))
    canvas = Canvas(art, rng, (CANVAS_SIDE, CANVAS_SIDE), view)
    canvas.lay(draw_face(style, card, CARD_PIXELS, rng), Placement(0, 0))
    return canvas


def render_jpeg(art, seed):
    return training_scene(art, np.random.default_rng(seed)).jpeg


def test_scenes_follow_their_seed(art):
    assert render_jpeg(art, seed=1) == render_jpeg(art, seed=1)
    assert render_jpeg(art, seed=1) != render_jpeg(art, seed=2)


def test_held_out_decks_and_backgrounds_are_not_trained_on(art, art_folder):
    held_out = load_art(art_folder, held_out=True)
    assert {deck.folder.name for deck in held_out.decks} == {"gnome-tigullio"}
    assert not {deck.folder for deck in art.decks} & {deck.folder for deck in held_out.decks}
    assert not set(art.backgrounds) & set(held_out.backgrounds)


def test_held_out_fonts_and_letters_are_not_trained_on():
    assert not set(HELD_OUT_FONTS) & set(RANK_FONTS)
    assert not set(untaught.LETTERS) & set("".join([*UNKNOWN_GLYPHS, *RANK_GLYPHS]))


@pytest.mark.parametrize("relettered_share", [0, 1])
def test_a_card_laid_over_a_rank_hides_it_and_not_its_suit(art, relettered_share):
    rng = np.random.default_rng(3)
    style = random_style(art, rng, relettered_share)
    canvas = canvas_with_a_card(art, style, rng)
    before = canvas.ground_truth()
    assert before.visible.all()

    top_left = before.patches[:, :, 2].sum(axis=1).argmin()
    below_rank = before.ink_points[top_left, 0, :, 1].max() + 2
    # The second card's bottom edge lies just below the first card's rank.
    y = (below_rank - CANVAS_SIDE / 2) / CARD_PIXELS - 0.5
    canvas.lay(draw_face(style, Card.parse("AC"), CARD_PIXELS, rng), Placement(0, y))
    rank_share, suit_share = canvas.ground_truth().visible_shares[top_left]
    assert rank_share == 0
    assert suit_share > 0.5


@pytest.mark.parametrize("family", Family)
@pytest.mark.parametrize("seed", range(5))
def test_a_large_print_index_is_labelled_where_its_ink_is(art, family, seed):
    rng = np.random.default_rng(seed)
    style = large_print_style(art, rng, family)
    canvas = canvas_with_a_card(art, style, rng)
    x, y = canvas.ground_truth().ink_points.reshape(-1, 2).round().astype(int).T
    colour = np.median(canvas.image[y, x], axis=0)
    to_ink = np.linalg.norm(colour - style.large_print.inks[CARD.suit])
    to_ground = np.linalg.norm(colour - style.large_print.grounds[CARD.suit])
    assert to_ink < to_ground / 2


@pytest.mark.parametrize("family", Family)
@pytest.mark.parametrize("code", ["8H", "TS", "QD"])
def test_a_large_print_rank_fits_in_the_classifiers_crop(art, family, code):
    rng = np.random.default_rng(0)
    style = large_print_style(art, rng, family)
    truth = canvas_with_a_card(art, style, rng, Card.parse(code)).ground_truth()
    to_crop = affine.invert(affine.compose(truth.patches[0], CROP.to_patch))
    points = affine.transform_points(to_crop, truth.ink_points[0, 0])
    assert (points > 0).all()
    assert (points < (CROP.width, CROP.height)).all()
