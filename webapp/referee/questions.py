"""Wording the question for a track on which the likely explanations differ."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorer.game import Game
from vision.tracking.table import TrackedCard
from webapp.counting.doubts import Question, QuestionTopic
from webapp.counting.table import MAX_RIVALS
from webapp.referee.explanation import Step
from webapp.referee.notes import Answer, Kind, Role

_Options = dict[str, tuple[Answer, ...]]


@dataclass(frozen=True)
class Choices:
    """A question, with what each option says of the tracks. The likeliest option is first.

    One that says nothing is for a card that was missed, which the players must tap in.
    """

    question: Question
    answers: tuple[tuple[Answer, ...], ...]


def _ask(about: QuestionTopic, text: str, options: _Options) -> Choices:
    return Choices(Question(about, text, tuple(options)), tuple(options.values()))


def _leaving_out(*tracks: TrackedCard) -> _Options:
    answers = tuple(Answer(track.track_id, Role(Kind.STRAY)) for track in tracks)
    return {"Leave it out" if len(tracks) == 1 else "Leave them out": answers}


def ask_about(steps: Sequence[Step], game: Game) -> Choices:
    """Ask which of these steps comes next. The likeliest is first."""
    track, kinds = steps[0].track, {step.role.kind for step in steps}
    if Kind.NEXT_DEAL in kinds:
        return _ask_about_next_deal(steps, game)
    new = list(dict.fromkeys(step.track for step in steps if step.card))
    if len(new) > 1:
        return _ask_which_came_first(new, is_cut=Kind.STARTER in kinds)
    steps = [step for step in steps if step.track == track or step.role.kind == Kind.MISSED]
    if len({step.card.rank for step in steps if step.card}) > 1:
        return _ask_which_card(track, steps)
    return _ask_about_role(track, steps, game)


def _ask_about_next_deal(steps: Sequence[Step], game: Game) -> Choices:
    track_id = next(step.track.track_id for step in steps if step.role.kind == Kind.NEXT_DEAL)
    options: _Options = {
        "Yes, it is the next deal": (Answer(track_id, Role(Kind.NEXT_DEAL)),),
        "No, this deal goes on": (Answer(track_id),),
    }
    if steps[0].role.kind != Kind.NEXT_DEAL:
        options = dict(reversed(options.items()))
    step = game.deal.step.name
    text = f"The table was cleared before the {step} was finished. Has a new deal begun?"
    return _ask("deal", text, options)


def _ask_which_came_first(tracks: list[TrackedCard], is_cut: bool) -> Choices:
    role = Role(Kind.STARTER) if is_cut else None
    options: _Options = {track.card.label: (Answer(track.track_id, role),) for track in tracks}
    options |= _leaving_out(*tracks)
    if is_cut:
        return _ask("starter", "Which card is the starter?", options)
    return _ask("order", "More than one card is new. Which was laid first?", options)


def _ask_which_card(track: TrackedCard, steps: Sequence[Step]) -> Choices:
    if len(track.rivals) > MAX_RIVALS:
        text = "A card cannot be read. Show its corner, or leave it out and tap it in."
        return _ask("card", text, _leaving_out(track))
    ranks = {step.card.rank for step in steps if step.card}
    names = [name for name in (track.card, *track.rivals) if name.rank in ranks]
    options: _Options = {name.label: (Answer(track.track_id, card=name),) for name in names}
    return _ask("card", "A card is unclear. Which is it?", options | _leaving_out(track))


def _option_label(role: Role, players: Sequence[str]) -> str:
    match role.kind, role.player:
        case Kind.LAID, int(player):
            return f"{players[player]} laid it"
        case Kind.SHOWN, int(player):
            return f"It is {players[player]}’s"
        case Kind.SHOWN, None:
            return "It is in the crib"
        case Kind.STARTER, _:
            return "It is the starter"
        case Kind.AGAIN, _:
            return "The game has it already"
        case Kind.MISSED, _:
            return "Tap in a missed card"
    return "Leave it out"


def _ask_about_role(track: TrackedCard, steps: Sequence[Step], game: Game) -> Choices:
    kinds, label = {step.role.kind for step in steps}, track.card.label
    roles, players = [step.role for step in steps], game.seats.players
    # Every likely explanation may have the players in the wrong seats.
    if Kind.LAID in kinds or game.deal.step.name == "play":
        roles += [Role(Kind.LAID, player) for player in range(len(players))]
    if not game.deal.step.is_count and len(game.deal.play.laid) <= 1:
        roles.append(Role(Kind.STARTER))
    options: _Options = {}
    for role in roles:
        answers = () if role.kind == Kind.MISSED else (Answer(track.track_id, role),)
        options[_option_label(role, players)] = answers
    options |= _leaving_out(track)
    if Kind.MISSED in kinds:
        return _ask("player", f"The {label} seems out of turn. What happened?", options)
    if game.deal.step.name == "cut":
        return _ask("starter", f"Is the {label} the starter, or was it laid?", options)
    if any(role.kind == Kind.LAID for role in roles):
        return _ask("player", f"Who laid the {label}?", options)
    return _ask("card", f"Where does the {label} belong?", options)
