"""Rendering scenes, training the two networks and exporting them. Not a public API."""
