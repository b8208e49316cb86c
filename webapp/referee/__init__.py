"""The referee turns the tracker's news into a game's events, or into a question for the players.

It is made of pure functions, and sees no pixels. `memory.apply_news` notes the news, and
`rulings.decide` then says what to do next, as often as it has something to say. The Game tab and
`cribsnap watch` both call those two.
"""
