"""This package gives advice, and is kept apart from the rules. docs/strategy.md has the method.

- `discard` ranks what to lay away, and `lay` ranks which card to lay in the play.
- `chances` gives the chance of winning from any score.
- `review` looks back over a game with both.
- `tables` holds what all of them know from self-play.
"""
