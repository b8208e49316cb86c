"""These tests weigh made-up faces against made-up indices, without pixels or networks."""

import numpy as np
import pytest

from scorer import Card
from scorer.cards import DECK, codes
from tests.vision.synthetic_corners import THRESHOLDS, corner
from vision import affine
from vision.detections import detect_cards
from vision.faces import geometry, network_io
from vision.faces.classifier import Face
from vision.faces.finder import decode_proposals
from vision.finder import cell_centres

SPADES = {f"{rank}S": 1 for rank in ["A", *range(2, 11), "J", "Q", "K"]}


def face(labels, x=0, *, visible_share=1.0, presence_logit=9, large_print=False):
    """Return the face of the upright card that `corner` would put at the same x."""
    if isinstance(labels, str):
        labels = {labels: 1}
    weights = np.full(len(DECK), 1e-6)
    for label, weight in labels.items():
        weights[DECK.index(Card.parse(label))] = weight
    outline = geometry.UNIT_OUTLINE * (500, 700) + (x, 0)
    paper = np.full(3, 220.0)
    return Face(outline, presence_logit, weights / weights.sum(), visible_share, large_print, paper)


def hidden_spade(**options):
    return corner(SPADES, hidden_probability=0.99, **options)


def detect(corners, faces):
    return detect_cards(corners, THRESHOLDS).with_faces(faces)


def names(detections):
    return sorted(codes(candidate.card for candidate in detections.cards))


def test_a_whole_face_settles_a_hidden_rank():
    detections = detect([hidden_spade()], [face("7S")])
    assert names(detections) == ["7S"]
    assert detections.sure


def test_a_face_with_no_index_is_a_card():
    detections = detect([corner("2H")], [face("9D", x=900)])
    assert names(detections) == ["2H", "9D"]
    assert detections.sure


@pytest.mark.parametrize("corners", [[], [hidden_spade()]], ids=["no index", "a hidden rank"])
def test_a_partly_covered_face_is_not_taken_for_a_lower_card(corners):
    detections = detect(corners, [face("4S", visible_share=0.75)])
    assert Card.parse("5S") in detections.rivals(detections.cards[0])


def test_a_partly_covered_face_does_not_dispute_a_clear_index():
    detections = detect([corner("5S")], [face("4S", visible_share=0.75)])
    assert names(detections) == ["5S"]
    assert detections.sure


def test_a_whole_face_that_disagrees_with_its_index_raises_a_question():
    detections = detect([corner("3S")], [face("8S")])
    (card,) = detections.cards
    assert set(codes([card.card, *detections.rivals(card)])) == {"3S", "8S"}


def test_an_ace_on_a_court_card_raises_a_question():
    assert not detect([corner("AH")], [face({"JH": 1, "QH": 1, "KH": 1})]).sure


def test_a_lone_pip_does_not_dispute_an_index():
    assert detect([corner("7S")], [face("AS")]).sure


def test_a_lone_pip_does_not_settle_a_hidden_rank():
    assert not detect([hidden_spade()], [face("AS")]).sure


def test_a_court_with_no_index_gives_its_suit_and_asks_for_its_rank():
    detections = detect([], [face({"JH": 1, "QH": 1, "KH": 1})])
    (card,) = detections.cards
    assert card.rank_hidden
    assert str(card.card)[1] == "H"


def test_a_face_that_cannot_be_named_is_counted_and_makes_the_reading_unsure():
    detections = detect([corner("2H")], [face({"QS": 1, "QC": 1}, x=900)])
    assert names(detections) == ["2H"]
    assert detections.unnamed_count == 1
    assert not detections.sure


def test_a_face_does_not_name_its_neighbour_in_a_fan():
    detections = detect([hidden_spade(x=-110), corner("7S")], [face("7S")])
    assert sorted(candidate.rank_hidden for candidate in detections.cards) == [False, True]


def test_a_huge_suit_on_a_large_print_card_is_no_second_card():
    detections = detect([hidden_spade(x=300)], [face("KS", large_print=True)])
    assert names(detections) == ["KS"]
    assert detections.sure


@pytest.mark.parametrize("degrees", [0, 40, 90, 179, 200])
def test_the_cells_of_a_half_covered_card_outline_all_of_it(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    frame = np.array([[40 * cos, -60 * sin, 64], [40 * sin, 60 * cos, 64]])
    outline = geometry.outline_of(frame)
    centres = cell_centres(*np.indices((16, 16)).reshape(2, -1))
    x, y = geometry.locate_points(outline, centres).T
    in_view = (np.abs(x) < 0.5) & (y > -0.5) & (y < 0)
    frame_maps = network_io.encode_frames(np.broadcast_to(frame, (256, 2, 3)), centres).T
    maps = np.vstack([np.where(in_view, 5, -5), frame_maps]).reshape(-1, 16, 16)

    (proposal,) = decode_proposals(maps)
    assert geometry.outline_distances(outline[None], proposal.outline[None]).item() < 0.001


def test_a_cell_that_cannot_tell_a_cards_ends_from_its_sides_still_outlines_it():
    frame, cell = np.array([[50.0, -12, 64], [9, 48, 64]]), np.array([60.0, 60.0])
    either_way = [frame, affine.compose(frame, geometry.QUARTER_TURN)]
    mean_code = np.mean([network_io.encode_frames(each, cell) for each in either_way], axis=0)

    decoded = geometry.outline_of(network_io.decode_frames(mean_code, cell))
    distances = geometry.outline_distances(geometry.outline_of(np.array(either_way)), decoded[None])
    assert distances.min() < 0.001


def test_a_mostly_covered_face_does_not_swallow_its_neighbour_in_a_tight_fan():
    corners = [corner("7S"), hidden_spade(x=60, degrees=8)]
    assert len(detect(corners, [face("7S", visible_share=0.1)]).cards) == 2


def test_a_piece_of_an_ordinary_deck_that_passes_for_large_print_is_left_out():
    corners = [corner("2H", x=-900), corner("3H", x=900), hidden_spade()]
    detections = detect(corners, [face("KD", visible_share=0.7, large_print=True)])
    assert sorted(str(each.card)[1] for each in detections.cards) == ["H", "H", "S"]


def test_with_no_index_anywhere_a_reading_cannot_be_sure_that_it_has_every_card():
    assert not detect([], [face("9D")]).sure


def test_a_faint_hint_of_large_print_does_not_make_pips_alone_sure():
    hint = face("KD", x=2000, presence_logit=0.2, large_print=True)
    assert not detect([], [face("9D"), hint]).sure
