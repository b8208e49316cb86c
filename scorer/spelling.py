"""This module turns cards as people type or dictate them into letters, so "ten of ♦" is TD."""

import re
import unicodedata

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"

# The last argument lists invisible characters that come with pasted symbols, and are dropped.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = "club diamond heart spade"
_WORDS_TO_LETTERS = {
    **dict(zip(_RANK_NAMES.split(), RANK_LETTERS, strict=True)),
    **dict(zip(_SUIT_NAMES.split(), SUIT_LETTERS, strict=True)),
    **{f"{name}s": name[0] for name in _SUIT_NAMES.split()},
    "deuce": "2",
    "knave": "J",
    **dict.fromkeys(("of", "the", "and"), ""),
}


def _spell_word(word: str) -> str:
    named = re.sub("[a-z]+", lambda name: _WORDS_TO_LETTERS.get(name[0], name[0]), word.lower())
    return named.translate(_SYMBOLS_TO_LETTERS).upper().replace("10", "T").removesuffix(".")


def spell_in_letters(text: str) -> list[tuple[str, str]]:
    """Return each word as it was typed, and in letters. A lone suit joins the rank before it."""
    words: list[tuple[str, str]] = []
    for word in re.findall(r"[^\s,;-]+", unicodedata.normalize("NFKC", text)):
        letters = _spell_word(word)
        after_a_rank = bool(words) and words[-1][1][-1] in RANK_LETTERS
        if after_a_rank and letters in tuple(SUIT_LETTERS):
            typed, rank = words.pop()
            words.append((f"{typed} {word}", rank + letters))
        elif letters:
            words.append((word, letters))
    return words
