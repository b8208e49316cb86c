"""This package finds and reads *faces*: the whole printed side of a card.

A face is named from its pips, its picture or its large print. `search.py` chooses where to look,
`finder.py` proposes outlines, and `classifier.py` reads a crop of each.
"""
