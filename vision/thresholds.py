"""These settings turn the outputs of one pair of networks into decisions.

The shipped values are in `models/settings.json`. They were chosen by hand, with the misses on the
real test photos in view, so accuracy measured on those same photos is optimistic.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Each field is a key of "thresholds" in `settings.json`. Those with defaults are optional.

    A corner's *presence logit* is the log odds that it is a real index. A card's *presence* is the
    probability that it is a real card.
    """

    # A proposal is classified if its finder score, from 0 to 1, is above this.
    proposal: float
    # This multiplies the logit of the finder score, which is added to the presence logit.
    finder_weight: float
    # This multiplies the log probability of the best glyph, which is added to the presence logit.
    legibility_weight: float
    # This is subtracted from every presence logit, since real photos hold more things that resemble
    # an index than the training scenes do.
    scepticism: float
    # The glyph and suit logits are divided by this, to calibrate their probabilities.
    temperature: float
    # A detection with a lower presence than this is dropped.
    maybe: float
    # From this presence, a detection is listed in `Reading.cards` and not in `Reading.maybe`.
    listed: float
    # Below this presence, a card is marked as faint.
    solid: float
    # Once all the expected cards are found, a further detection needs this presence to be kept.
    extra: float
    # A card is asked about when the probability that it is some other card reaches this.
    rival: float
    # A rank is reported as hidden when the probability that it is covered reaches this.
    hidden: float = 0.5
    # This share of a covered rank's probability is spread evenly over all the glyphs.
    hidden_doubt: float = 0.3
    # This is also subtracted from the presence logit, if the rank is hidden or its glyph unknown.
    hidden_scepticism: float = 1.0
    # This multiplies the log probability of lying on a card's face, added to the presence logit.
    face_weight: float = 0.0
    # From this finder logit of a card's face, a photo without cards is "unread" and not empty.
    face: float = 2.0
