"""This package builds an art folder, from Debian's and npm's packages and from drawings in code."""
