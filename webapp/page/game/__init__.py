"""The Game tab. Start at tab.py."""
