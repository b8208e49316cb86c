"""The page: one document with four tabs, which never navigates.

Each tab is a loop of a model, messages, a pure `update` and a view. `loop.py` runs one turn of it,
and `routes.py` says which tab has which address. Nothing here imports Flask, so the same code
answers on a server and inside a phone's browser.
"""
