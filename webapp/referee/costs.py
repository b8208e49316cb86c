"""How unlikely each thing is at a real table. The explanation with the least sum is the best.

The numbers are set by hand, and matter only in how they compare with `MARGIN`.
"""

MARGIN = 3.0  # If another explanation is nearer than this to the best, the players are asked.

SLIGHT = 1.0  # This only puts two explanations in order.
PLAUSIBLE = 2.0  # This happens often enough to ask about.
UNUSUAL = 4.0  # This is believed only when something else supports it.
UNLIKELY = 5.0  # This is a card that the camera missed, or one in quite the wrong place.
STRAY = 7.0  # A card lies face up, and is no part of the deal.
