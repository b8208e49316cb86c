"""The matches that the browser keeps besides the one on the board."""
