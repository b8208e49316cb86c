"""Cards as people type or dictate them, brought down to letters: "ten of ♦" is TD."""

import re
import unicodedata

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = "club diamond heart spade"
_NAMES = {
    **dict(zip(_RANK_NAMES.split(), RANK_LETTERS, strict=True)),
    **dict(zip(_SUIT_NAMES.split(), SUIT_LETTERS, strict=True)),
    **{f"{name}s": name[0] for name in _SUIT_NAMES.split()},
    "deuce": "2",
    "knave": "J",
    **dict.fromkeys(("of", "the", "and"), ""),
}


def _in_letters(word: str) -> str:
    named = re.sub("[a-z]+", lambda name: _NAMES.get(name[0], name[0]), word.lower())
    return named.translate(_SYMBOLS).upper().replace("10", "T").removesuffix(".")


def spell_in_letters(text: str) -> list[tuple[str, str]]:
    """Each word as it was typed, and in letters. A suit by itself joins the rank before it."""
    words: list[tuple[str, str]] = []
    for word in re.findall(r"[^\s,;-]+", unicodedata.normalize("NFKC", text)):
        letters = _in_letters(word)
        after_a_rank = bool(words) and words[-1][1][-1] in RANK_LETTERS
        if after_a_rank and letters in tuple(SUIT_LETTERS):
            typed, rank = words.pop()
            words.append((f"{typed} {word}", rank + letters))
        elif letters:
            words.append((word, letters))
    return words
