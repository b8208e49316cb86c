"""Entering cards, from a photo or from keys, and putting them right.

Count, Discard and Game all use this one component. It has the files that a tab has, and a tab
passes any `EntryMessage` on to its `update_entry`.
"""
