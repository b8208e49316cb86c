"""The referee turns the table's state into a game's events, or into a question for the players.

It is made of pure functions, and sees no pixels. `Notes.with_table` notes what the tracker sees.
`rulings.decide` then looks for the legal deal that explains it best, and gives the events that
bring the game there. The Game tab and `cribsnap watch` both call those two.

    notes -> opening -> search, over the steps of an explanation -> rulings, or questions

`costs.py` says how unlikely each thing is. `places.py` and `timing.py` say what a card's place and
its stay on the table suggest.
"""
