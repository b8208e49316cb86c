"""The Practice tab: cribbage solitaire. The browser keeps the run, and the address any sheet."""
