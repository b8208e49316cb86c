"""This module says in a sentence why one card of the play is better than another."""

from collections import defaultdict
from collections.abc import Sequence

from scorer.cards import MAX_CARD_VALUE, AnyCard, Rank, RankOnly, Suit
from scorer.combinations import Kind, number_in_words
from scorer.play import Peg, score_play
from scorer.strategy.lay import COUNTS_THAT_SUIT_A_TEN, LayOption

_MIN_EXTRA_RISK = 0.15  # points
_MIN_EXTRA_GO_CHANCE = 0.15


def explain(pile: Sequence[AnyCard], laid: LayOption, better: LayOption, needs: int) -> str:
    """Return a sentence on the plainest way in which one card is better than the other.

    Its player needs so many holes to win.
    """
    better_name = _name(better.card.rank)
    if better.points > laid.points:
        scored = _describe(score_play([*pile, better.card]))
        wins = ", and wins the game" if better.points >= needs else ""
        return f"The {better_name} makes {scored}, for {better.points}{wins}."

    risks, better_risks = _reply_risks(pile, laid), _reply_risks(pile, better)
    if sum(risks.values()) - sum(better_risks.values()) >= _MIN_EXTRA_RISK:
        return _describe_risk([*pile, laid.card], max(risks, key=lambda reply: risks[reply]))
    go_chance, better_go_chance = (
        1 - sum(option.reply_chances.values()) for option in (laid, better)
    )
    if better_go_chance - go_chance >= _MIN_EXTRA_GO_CHANCE:
        return f"The {better_name} is more likely to win the go."
    if better.net <= laid.net:
        return f"The {better_name} gains no points on average, but it suits this score better."
    return f"The {better_name} does better against the likely replies."


def _reply_risks(pile: Sequence[AnyCard], option: LayOption) -> dict[Rank, float]:
    """Return the points that each reply is expected to score.

    Where any ten would make 15 or 31, the ten stands for the jack, queen and king too.
    """
    cards = [RankOnly(card.rank) for card in (*pile, option.card)]
    risks: dict[Rank, float] = defaultdict(float)
    for rank, chance in option.reply_chances.items():
        if cards.count(RankOnly(rank)) < len(Suit):
            is_any_ten = _suits_a_ten(cards) and rank >= Rank.TEN
            points = score_play([*cards, RankOnly(rank)]).total
            risks[Rank.TEN if is_any_ten else rank] += chance * points
    return risks


def _suits_a_ten(cards: Sequence[AnyCard]) -> bool:
    return score_play(cards).count in COUNTS_THAT_SUIT_A_TEN


def _describe_risk(cards: Sequence[AnyCard], reply: Rank) -> str:
    """Say what a reply to the last of these cards would score."""
    laid = _with_article(_name(cards[-1].rank)).capitalize()
    count = score_play(cards).count
    if reply == Rank.TEN and _suits_a_ten(cards):
        subject = laid if len(cards) == 1 else f"A count of {count}"
        return f"{subject} lets any ten make {number_in_words(count + MAX_CARD_VALUE)}."
    scored = _describe(score_play([*cards, RankOnly(reply)]))
    return f"{laid} lets {_with_article(_name(reply))} make {scored}."


def _describe(peg: Peg) -> str:
    """Name what a card scores, as in "fifteen and a run of three"."""
    names = [
        f"a {part.name}" if part.kind in (Kind.PAIR, Kind.RUN) else part.name
        for part in peg.combinations
    ]
    return " and ".join(names)


def _name(rank: Rank) -> str:
    return rank.name.lower()


def _with_article(name: str) -> str:
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"
