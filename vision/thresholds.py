"""The numbers that turn one pair of networks' outputs into decisions."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Those with defaults may be left out of a file."""

    proposal: float  # a finder score from which a spot is read
    finder_weight: float  # how much that score counts towards a spot being an index
    legibility_weight: float  # and how much an illegible rank in plain sight counts against
    scepticism: float  # taken off those log odds, as photos hold more decoys than training does
    temperature: float  # divides the reader's logits, so that its confidence means what it says
    maybe: float  # the chance of being a card below which a spot is clearly none,
    listed: float  # from which it is listed,
    solid: float  # and from which that is not in doubt
    extra: float  # `maybe` for a card beyond the number expected
    rival: float  # the chance from which another reading of a card is worth asking about
    hidden: float = 0.5  # the chance of being covered from which a rank is not told at all
    hidden_doubt: float = 0.3  # how much of a covered rank's reading is taken for a guess
    hidden_scepticism: float = 1.0  # more `scepticism`, for a spot with no rank to vouch for it
    face_weight: float = 0.0  # how much it counts against a spot that it lies on no card's face
    face: float = 2.0  # the finder's log odds of a card's face, from which a photo shows one
