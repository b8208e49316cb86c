"""The Discard tab: what to lay away from the cards dealt. Its model is its address."""
