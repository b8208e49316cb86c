"""This package builds a small art folder from Debian's packages and from drawings made in code."""
