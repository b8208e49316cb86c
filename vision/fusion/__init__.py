"""This package turns evidence into cards, with their doubts.

Small fitted models do the judging, each over a few features that its module works out:

1. `linking.py` decides which witnesses are of one card.
2. `weighing.py` adds up what they say of its rank, its suit and its outline.
3. `presence.py` says how likely that is to be a card at all, and not one that is already counted.

`candidates.py` runs the three. A fourth, in `coverage.py`, says whether a card has been left out.
`decisions.py` then names each card once, and says what is in doubt.
"""
