"""The Game tab: the board, and each step of a deal. The browser keeps its model."""
