"""This package finds and reads *indices*: the rank and suit that are printed in a card's corner.

An index still shows when cards overlap in a fan. `search.py` chooses where to look, `finder.py`
proposes places, `classifier.py` reads a crop of each, and `alphabets.py` says what its glyph means.
"""
