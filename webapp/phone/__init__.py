"""The page in a phone's own browser, with no server: its host, and the site that carries it."""
