"""Self-play of two-player six-card, in NumPy. Ranks run from 0, the ace, to 12."""
