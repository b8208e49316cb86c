"""The Practice tab: cribbage solitaire. Start at tab.py."""
