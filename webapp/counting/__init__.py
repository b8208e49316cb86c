"""From a reading or typed cards to a count, its doubts, or advice. This loads no Flask."""
