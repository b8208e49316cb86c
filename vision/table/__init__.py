"""This package says how the cards lie: their edges, their poses, the hands and the starter."""
