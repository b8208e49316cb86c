"""These are the glyphs that decks print for each rank, in every alphabet that can be read."""

NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "10")
CYRILLIC_TE = "\N{CYRILLIC CAPITAL LETTER TE}"
CYRILLIC_DE = "\N{CYRILLIC CAPITAL LETTER DE}"

# Each alphabet runs from the ace to the king. The Russian jack and king have the shapes of B and K.
ALPHABETS = {
    "English": ("A", *NUMBERS, "J", "Q", "K"),
    "French": ("1", *NUMBERS, "V", "D", "R"),
    "German": ("A", *NUMBERS, "B", "D", "K"),
    "Dutch": ("A", *NUMBERS, "B", "V", "H"),
    "Swedish": ("E", *NUMBERS, "Kn", "D", "K"),
    "Russian": (CYRILLIC_TE, *NUMBERS, "B", CYRILLIC_DE, "K"),
}

UNKNOWN_GLYPH = "?"  # This stands for any glyph that is in none of the alphabets.
# The index classifier's classes, in the order of its outputs.
RANK_GLYPHS = (
    UNKNOWN_GLYPH, "1", "V", "D", "R", "B", "H", "E", "Kn", CYRILLIC_TE, CYRILLIC_DE,
    *ALPHABETS["English"],
)  # fmt: skip
UNKNOWN_GLYPH_INDEX = RANK_GLYPHS.index(UNKNOWN_GLYPH)
