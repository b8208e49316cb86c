"""Packs of cards: a deck as it is printed, or re-lettered into one that nobody has printed yet."""

from dataclasses import dataclass
from pathlib import Path

from scorer.cards import RANK_LETTERS, Card, Suit
from vision.affine import Array
from vision.rank_glyphs import ALPHABETS, RANK_GLYPHS, UNKNOWN_GLYPH
from vision.training.art import Art, Deck, Rng, can_print, glyph, pick

Colour = tuple[float, float, float]

ENGLISH = ALPHABETS["English"]
# Taught as marks that mean nothing. The benchmark asks about others, which are never taught.
STRANGE_MARKS = (
    *"CFLMPSUWXZCFLMPSUWXZabdefhkmnrtyΓΘΛΞΠΨΩБИЛЦЧШЭЮЯ#%@$§£€+*=",
    "11", "12", "13", "Cv", "As", "Re", "Ob", "Jr",
)  # fmt: skip
_TRAINING_ALPHABETS = ("French", "French", "German", "Dutch", "Swedish", "Russian")
_FOREIGN_SHARE, _STRANGE_SHARE, _BLACK_SHARE, _BESIDE_SHARE = 0.25, 0.055, 0.11, 0.06


@dataclass(frozen=True)
class Lettering:
    """A made-up deck's style. Lengths are fractions of the card's height."""

    marks: tuple[str, ...]  # what is printed, from the ace to the king
    ranks: list[Array]  # and its ink
    suits: dict[str, Array]
    inks: dict[Suit, Colour]
    height: float
    rank_share: float
    gap_share: float
    rank_aspect: float
    ten_widening: float
    suit_aspect: float
    weight: float
    margin: tuple[float, float]
    four_corners: bool
    beside: bool  # the suit stands to the right of the rank
    hollow: bool  # clubs and spades are outlines
    border: bool  # a line runs round the card, outside its indices
    body_scale: float
    own_pips: tuple[float, float, float] | None  # size, and reach across and down
    panel: Colour | None


@dataclass(frozen=True)
class Blackness:
    paper: Colour
    ink: Colour  # what black ink becomes
    one_ink: bool  # and red ink too


@dataclass(frozen=True)
class Pack:
    deck: Deck
    aspect: float
    lettering: Lettering | None
    black: Blackness | None = None

    @property
    def marks(self) -> tuple[str, ...]:
        return self.lettering.marks if self.lettering else ENGLISH

    def mark(self, card: Card) -> int:
        """The position in MARKS of what this card bears."""
        printed = self.marks[card.rank - 1]
        return RANK_GLYPHS.index(printed if printed in RANK_GLYPHS else UNKNOWN_GLYPH)

    @property
    def index_height(self) -> float:
        if self.lettering:
            return self.lettering.height
        _, top, _, foot = self.deck.boxes["5H"]["tl"]
        return foot - top

    @property
    def index_reach(self) -> float:
        """How far from the card's left edge the index ends."""
        if style := self.lettering:
            rank = style.rank_share * style.rank_aspect * 1.15
            suit = (1 - style.rank_share - style.gap_share) * style.suit_aspect
            width = rank + style.gap_share + suit if style.beside else max(rank, suit)
            return style.margin[0] + style.height * width
        return self.deck.boxes["5H"]["tl"][2] * self.aspect


def _inks(rng: Rng) -> dict[Suit, Colour]:
    grey = rng.uniform(0, 55)
    black = (grey + rng.uniform(0, 12), grey + rng.uniform(0, 8), grey + rng.uniform(0, 22))
    green = rng.uniform(0, 65)
    red = (rng.uniform(150, 250), green, max(0, green + rng.uniform(-20, 35)))
    inks = {Suit.CLUBS: black, Suit.SPADES: black, Suit.HEARTS: red, Suit.DIAMONDS: red}
    if rng.random() < 0.09:
        blue = (rng.uniform(0, 40), rng.uniform(40, 130), rng.uniform(150, 240))
        leaf = (rng.uniform(0, 40), rng.uniform(100, 170), rng.uniform(20, 90))
        orange = (235, rng.uniform(110, 180), 20)
        if rng.random() < 0.25:  # as in German tournament decks
            inks |= {Suit.SPADES: leaf, Suit.DIAMONDS: orange}
        else:
            inks |= {Suit.CLUBS: leaf, Suit.DIAMONDS: blue if rng.random() < 0.8 else orange}
    return inks


def _blackness(rng: Rng) -> Blackness:
    red, green, blue = rng.uniform(5, 50) + rng.uniform(0, 12, 3)
    ink = pick(rng, [(250, 250, 250)] * 4 + [(185, 188, 195), (225, 190, 110)])
    return Blackness((red, green, blue), ink, one_ink=rng.random() < 0.2)


def _font_ranks(font: Path, marks: tuple[str, ...], rng: Rng) -> list[Array]:
    # Many French aces bear a Roman one.
    return [glyph(font, "I" if mark == "1" and rng.random() < 0.25 else mark) for mark in marks]


def _ranks(art: Art, marks: tuple[str, ...], rng: Rng) -> list[Array]:
    fonts = [font for font in art.rank_fonts if all(can_print(font, mark) for mark in marks)]
    cut = [*map(pick(rng, art.cut_ranks).__getitem__, RANK_LETTERS)]
    if marks == ENGLISH and (not fonts or rng.random() < 0.5):
        return cut
    printed = _font_ranks(pick(rng, fonts), marks, rng)
    if rng.random() < 0.75 or marks == ENGLISH:
        return printed
    # Lest a deck's own digits be taken as proof that its letters are English.
    return [cut[n] if mark == ENGLISH[n] else printed[n] for n, mark in enumerate(marks)]


def _lettering(art: Art, rng: Rng, marks: tuple[str, ...], beside: bool, black: bool) -> Lettering:
    continental = marks != ENGLISH or rng.random() < 0.2
    jumbo = not beside and rng.random() < (0.06 if continental else 0.16)
    small = (0.115, 0.22) if continental else (0.15, 0.25)
    body_scales = (0.48, 0.62) if jumbo else (0.6, 0.85) if beside else (0.86, 1.0)
    pips = (rng.uniform(0.13, 0.21), rng.uniform(0.17, 0.24), rng.uniform(0.27, 0.35))
    wide = continental and not beside
    return Lettering(
        marks=marks,
        ranks=_ranks(art, marks, rng),
        suits=pick(rng, art.suits),
        inks=_inks(rng),
        height=rng.uniform(0.26, 0.4) if jumbo else rng.uniform(*small),
        rank_share=rng.uniform(0.4, 0.63) if wide else rng.uniform(0.46, 0.6),
        gap_share=rng.uniform(0.03, 0.13),
        rank_aspect=rng.uniform(0.5, 0.92) if wide else rng.uniform(0.45, 0.82),
        ten_widening=rng.uniform(1.0, 1.55),
        suit_aspect=rng.uniform(0.72, 1.05),
        weight=rng.uniform(-0.35, 0.8),
        margin=(rng.uniform(0.012, 0.05), rng.uniform(0.025, 0.07)),
        four_corners=not (jumbo or beside) and rng.random() < (0.65 if continental else 0.3),
        beside=beside,
        hollow=black and rng.random() < 0.2,
        border=rng.random() < (0.4 if continental else 0.08),
        body_scale=rng.uniform(*body_scales),
        own_pips=pips if rng.random() < 0.55 else None,
        panel=pick(rng, [(250, 240, 190), (215, 232, 245)]) if rng.random() < 0.1 else None,
    )


def printable(art: Art, marks: tuple[str, ...]) -> bool:
    return any(all(can_print(font, mark) for mark in marks) for font in art.rank_fonts)


def random_pack(
    art: Art,
    rng: Rng,
    relettered_share: float,
    *,
    marks: tuple[str, ...] = ENGLISH,
    black: bool = False,
    beside: bool = False,
) -> Pack:
    """Other marks, or a suit beside the rank, are always re-lettered."""
    photographed = [deck for deck in art.decks if deck.photographed]
    deck = pick(rng, photographed if photographed and rng.random() < 0.3 else art.decks)
    relettered = rng.random() < relettered_share or beside or marks != ENGLISH
    lettering = _lettering(art, rng, marks, beside, black) if relettered else None
    return Pack(deck, rng.uniform(0.63, 0.73), lettering, _blackness(rng) if black else None)


def training_pack(art: Art, rng: Rng) -> Pack:
    kind = rng.random()
    marks: tuple[str, ...] = ENGLISH
    if kind < _FOREIGN_SHARE:
        marks = ALPHABETS[pick(rng, _TRAINING_ALPHABETS)]
    elif kind < _FOREIGN_SHARE + _STRANGE_SHARE:
        font = pick(rng, art.rank_fonts)
        strange = [mark for mark in STRANGE_MARKS if can_print(font, mark)]
        marks = tuple(
            pick(rng, strange) if mark.isalpha() or rng.random() < 0.3 else mark for mark in ENGLISH
        )
    return random_pack(
        art,
        rng,
        relettered_share=0.55,
        marks=marks if printable(art, marks) else ENGLISH,
        black=rng.random() < _BLACK_SHARE,
        beside=rng.random() < _BESIDE_SHARE,
    )
