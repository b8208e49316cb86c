"""This package turns a reading or typed cards into a count, its open questions, or advice.

The commands, the JSON routes and the page all share it, so it loads no Flask.
"""
