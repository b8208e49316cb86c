"""This package follows the cards on a table through a camera's frames. It knows no card game.

    frame -> what changed? -> the reader, on that part -> the tracker -> the table's state

`watcher.py` runs that pipeline. `motion.py` compares small copies of the frames, which is cheap,
and `touch.py` tells from them whether a hand is on a card. `tracker.py` keeps a `Track` for each
card, and `table.py` has the state that it gives. For a camera that is held in the hand,
`steadiness.py` makes one steady reading of the same tracks.

A point is x + yj, and every length is a share of the frame's long side.
"""
