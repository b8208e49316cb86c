"""This module turns cards as people type or dictate them into letters, so "ten of ♦" is TD.

Cards may be run together, as in "5HJS", so some plain English could be read as cards: "jacks" as
J AC KS, or the "a" of "a five" as an ace. Such text gives the cards meant, or else a message.
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from scorer.errors import UnknownCardError, quote

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"

# The last argument lists invisible characters that come with pasted symbols, and are dropped.
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SUIT_NAMES = "club diamond heart spade"
_RANK_WORDS = {
    **dict(zip(_RANK_NAMES.split(), RANK_LETTERS, strict=True)),
    "deuce": "2",
    "knave": "J",
}
_WORDS_TO_LETTERS = {
    **_RANK_WORDS,
    **dict(zip(_SUIT_NAMES.split(), SUIT_LETTERS, strict=True)),
    **{f"{name}s": name[0] for name in _SUIT_NAMES.split()},
    **dict.fromkeys(("of", "the", "an", "and"), ""),
}
_PHRASE_BREAKS = (",", ";", "and")
_QUANTITIES = ("two", "three", "four")
# These would pass for ranks alone, or for cards that all have suits. In capitals they are taken
# for cards, since a link joins codes together, and there "ASKS" is two spades.
_WORDS_THAT_SPELL_CARDS = ("at", "jak", "tat", "acts", "asks")


@dataclass(frozen=True)
class _Word:
    """A word is one card or several, as typed and in letters, with any suit that followed it."""

    typed: str
    letters: str
    phrase: int  # Commas, semicolons and "and" divide the text into phrases, numbered from 0.

    @property
    def is_rank_name(self) -> bool:
        """Return whether it starts with a rank that is spelt out, as "five of hearts" does."""
        return re.split("[^a-z]", self.typed.lower())[0] in _RANK_WORDS


def spell_in_letters(text: str) -> list[tuple[str, str]]:
    """Return each word as it was typed, and in letters. A lone suit joins the rank before it.

    It raises UnknownCardError for words that could be taken for cards that were not meant.
    """
    text = unicodedata.normalize("NFKC", text)
    words = _split_words(text)
    _refuse_quantities(words)
    has_english = any(name in _WORDS_TO_LETTERS for name in re.findall("[a-z]+", text.lower()))
    return [(word.typed, word.letters) for word in _drop_articles(words, has_english)]


def _split_words(text: str) -> list[_Word]:
    words: list[_Word] = []
    phrase = 0
    previous = ""
    ends_a_list = False  # The last word came straight after "and".
    for typed in re.findall(r"[,;]|[^\s,;-]+", text):
        if typed.lower() in _PHRASE_BREAKS:
            phrase += 1
            previous = typed if typed.lower() == "and" else previous
            continue
        letters = _spell_word(typed)
        after_a_rank = bool(words) and words[-1].letters[-1] in RANK_LETTERS
        if after_a_rank and letters in tuple(SUIT_LETTERS):
            rank = words.pop()
            if ends_a_list and previous.lower() == "of":
                words = _with_shared_suit(words, rank, letters)
            words.append(_Word(f"{rank.typed} {typed}", rank.letters + letters, rank.phrase))
        elif previous.lower() == "of" and letters not in tuple(SUIT_LETTERS):
            raise UnknownCardError(
                f"{quote(f'of {typed}')} names no suit. Name each card by itself, as in 5H 5S."
            )
        elif letters:
            words.append(_Word(typed, letters, phrase))
            ends_a_list = previous.lower() == "and"
        previous = typed
    return words


def _with_shared_suit(words: list[_Word], last: _Word, suit: str) -> list[_Word]:
    """Give the suit of "6, 7 and 8 of spades" to the ranks that lead up to the `last`."""
    is_bare = [word.letters in tuple(RANK_LETTERS) and word.typed != "a" for word in words]
    start = len(words) - len(list(takewhile(bool, reversed(is_bare))))
    ranks = [word.letters for word in (*words[start:], last)]
    if len(set(ranks)) < len(ranks):  # No suit has a rank twice, so it is the last card's alone.
        return words
    return words[:start] + [replace(word, letters=word.letters + suit) for word in words[start:]]


def _spell_word(word: str) -> str:
    if _is_english_that_spells_cards(word):
        raise UnknownCardError(
            f"{quote(word)} is not a card. Name each card by itself, as in J J or JH JS."
        )
    named = re.sub("[a-z]+", lambda name: _WORDS_TO_LETTERS.get(name[0], name[0]), word.lower())
    return named.translate(_SYMBOLS_TO_LETTERS).upper().replace("10", "T").removesuffix(".")


def _is_english_that_spells_cards(word: str) -> bool:
    """Return whether a word such as "jacks", "that" or "5th" would be taken for several cards."""
    bare_word = word.removesuffix(".")
    if bare_word.lower() in _WORDS_THAT_SPELL_CARDS and not bare_word.isupper():
        return True
    if re.fullmatch(r"\d+th", bare_word.lower()):
        return True
    # A is the only vowel among the letters of the cards. People who run cards together give all
    # their suits or none, and nearly every English word with these letters would give only some.
    for run in re.findall("[A-Z]{3,}", word.upper()):
        cards = re.fullmatch(f"[{SUIT_LETTERS}]?((?:[{RANK_LETTERS}][{SUIT_LETTERS}]?)+)", run)
        if cards and "A" in run and run.lower() not in _WORDS_TO_LETTERS:
            suit_count = sum(letter in SUIT_LETTERS for letter in cards[1])
            if 0 < suit_count < len(cards[1]) - suit_count:
                return True
    return False


def _refuse_quantities(words: list[_Word]) -> None:
    """Refuse "two 5s", which may be two fives, or a two and the five of spades."""
    for first, second in pairwise(words):
        is_quantity = first.typed.lower() in _QUANTITIES and first.phrase == second.phrase
        if is_quantity and re.fullmatch(r"(10|\w)s\.?", second.typed.lower()):
            raise UnknownCardError(
                f"{quote(f'{first.typed} {second.typed}')} could mean two things. "
                "Name each card by itself, as in 5 5 or 2 5S."
            )


def _drop_articles(words: list[_Word], has_english: bool) -> list[_Word]:
    """Leave out each "a" that is plainly the article, and refuse any that may be one.

    `has_english` says that something in the text is spelt out.
    """
    phrases: dict[int, list[_Word]] = {}
    for word in words:
        phrases.setdefault(word.phrase, []).append(word)

    kept = []
    for phrase in phrases.values():
        if _is_articles_and_names(phrase):
            kept += phrase[1::2]
            continue
        is_one_item_of_a_list = len(phrase) == 2 and len(phrases) > 1
        for word, following in pairwise(phrase):
            may_be_article = word.typed == "a" and (has_english or is_one_item_of_a_list)
            if may_be_article or (word.typed == "A" and following.is_rank_name):
                raise UnknownCardError(
                    f"{quote(f'{word.typed} {following.typed}')} could be one card or two. "
                    'Write "ace" for an ace, or leave out the "a".'
                )
        kept += phrase
    return kept


def _is_articles_and_names(phrase: list[_Word]) -> bool:
    """Return whether a phrase is like "a five" or "a five a ten", with an "a" for every card."""
    articles, names = phrase[::2], phrase[1::2]
    return (
        len(articles) == len(names)
        and all(word.typed.lower() == "a" for word in articles)
        and all(word.is_rank_name for word in names)
    )
