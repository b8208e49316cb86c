"""This package reads whole cards, as a second witness beside their corner indices.

A card's *face* is its whole printed side. Two more networks work on it: the *face finder* outlines
each face, and the *face reader* names it from its pips, its picture or its large print.

1. `finder.py` decodes the face finder's output into proposals.
2. `classifier.py` crops a proposal and runs the face reader, which gives a `Face`.
3. `search.py` chooses where to look, and which proposals are worth reading.
4. `matching.py` finds a face's own indices, and `evidence.py` weighs the two against each other.

`geometry.py` and `network_io.py` are shared with training.
"""
