"""This package follows the cards on a table through a camera's frames. It knows no card game.

    frame -> what changed? -> the reader, on that part -> the tracker -> news

`watcher.py` runs that pipeline. `motion.py` compares small copies of the frames, which is cheap.
`tracker.py` keeps a `Track` for each card, and `news.py` has what it reports.

A point is x + yj, and every length is a share of the frame's long side.
"""
