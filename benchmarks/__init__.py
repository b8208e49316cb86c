"""Measurements that anyone can rerun. docs/figures.md has the commands and results."""
