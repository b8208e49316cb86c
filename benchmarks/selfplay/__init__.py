"""This package simulates two-player six-card in NumPy, to build the tables of scorer/strategy.

A rank is a number from 0, the ace, to 12, the king. A card is its position in `scorer.cards.DECK`,
which is its rank times four plus its suit. An array's first axis usually runs over many deals.
"""

from scorer import Rank, Suit

RANK_COUNT = len(Rank)
SUIT_COUNT = len(Suit)
