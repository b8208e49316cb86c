"""This module formats advice and reviews as text for a terminal."""

from collections.abc import Sequence
from textwrap import fill

from scorer.cards import labels
from scorer.play import running_counts
from scorer.strategy import lay
from scorer.strategy.discard import distinct_discards
from scorer.strategy.review import Review
from scorer.strategy.sight import Sight
from webapp.cli.printing import mask_control_characters, question_lines
from webapp.counting.advice import Advice

_LINE_WIDTH = 80


def format_advice(advice: Advice) -> str:
    """Return the discards as a table, best first, followed by what the figures assume."""
    title = "Best first, for our crib" if advice.dealer else "Best first, for their crib"
    if advice.questions:
        title += " (provisional)"
    heading = f"{'Discard':9}{'Keep':17}{'Hand':>6}{'Range':>7}{'Crib':>7}"
    if advice.options[0].play is not None:
        heading += f"{'Play':>7}"
    heading += f"{'Net':>7}"
    if advice.options[0].win is not None:
        heading += f"{'Win':>8}"
    lines = [title, heading]
    for option in distinct_discards(advice.options):
        crib = option.crib if advice.dealer else -option.crib
        hand_range = f"{option.lowest}-{option.highest}"
        row = f"{labels(option.discard):9}{labels(option.keep):17}"
        row += f"{option.hand:6.2f}{hand_range:>7}{crib:z7.2f}"
        if option.play is not None:
            row += f"{option.play:z7.2f}"
        row += f"{option.net:z7.2f}"
        lines.append(row if option.win is None else f"{row}{option.win:8.1%}")
    if advice.note:
        lines.append(fill(advice.note, _LINE_WIDTH))
    lines.append(fill(advice.assumption, _LINE_WIDTH))
    return "\n".join(lines + question_lines(advice.questions))


def format_lays(sight: Sight, options: Sequence[lay.LayOption]) -> str:
    """Return the pile as it was read, and the cards that may be laid as a table, best first."""
    place = "To lead."
    if sight.pile:
        place = (
            f"The pile is {labels(sight.pile)}, for a count of {running_counts(sight.pile)[-1]}."
        )
    if not options:
        return f"{place}\nNo card fits under 31, so say go."
    heading = f"{'Lay':5}{'Now':>4}{'Net':>7}"
    lines = [place, "Best first", heading if options[0].win is None else f"{heading}{'Win':>8}"]
    for option in options:
        row = f"{option.card.label:5}{option.points:4}{option.net:z7.2f}"
        lines.append(row if option.win is None else f"{row}{option.win:8.1%}")
    return "\n".join([*lines, fill(lay.assumption_of(options), _LINE_WIDTH)])


def format_chance(scores: tuple[int, int], chance: float) -> str:
    dealer_score, pone_score = scores
    return f"The dealer, on {dealer_score} against {pone_score}, wins {chance:.1%} of games."


def format_reviews(reviews: Sequence[Review], names: Sequence[str]) -> str:
    """Return each game's turning points, and what each player's mistakes cost."""
    lines = []
    for number, review in enumerate(reviews, 1):
        lines.append(f"Game {number}. {review.summary}".rstrip())
        if review.turning_points:
            lines.append(f"What moved {names[0]}'s chance of winning most:")
        for point in review.turning_points:
            change = f"{point.before:.0%} to {point.after:.0%}"
            lines.append(f"  {change} in deal {point.deal}: {point.text}")
        for player, name in enumerate(names):
            lines += _player_lines(review, player, name)
    return "\n".join(map(mask_control_characters, lines))


def _player_lines(review: Review, player: int, name: str) -> list[str]:
    if not review.has_cards:
        return []
    account = review.accounts[player]
    losses = {
        "not claimed": account.missed,
        "to muggins": account.muggins,
        "for overclaiming": account.excess,
    }
    parts = [f"hands and cribs {account.cards:+z.0f} on the average"]
    parts.append(f"{account.play:.1f} lost in the play" if account.judged else "no card was judged")
    parts += [f"{points} {cause}" for cause, points in losses.items() if points]
    lines = [f"{name}: {', '.join(parts)}."]
    for mistake in review.costliest(player):
        place = f"after {labels(mistake.pile)}" if mistake.pile else "to lead"
        lines.append(
            f"  Deal {mistake.deal}, {place}: {mistake.better.label} was better than "
            f"{mistake.laid.label} by {mistake.win_cost:.1%} in the chance of winning. "
            f"{mistake.why}"
        )
    return lines
