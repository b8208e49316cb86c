"""The roles that the next track may have in an explanation, and what each of them costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from scorer import Card, moves
from scorer.cards import AnyCard, Rank, RankOnly, may_be_same_card
from scorer.events import Cut, Lay
from vision.tracking.table import TrackedCard
from webapp.referee import costs
from webapp.referee.counts import showing_role, unfinished_counts
from webapp.referee.explanation import Explanation, FaceUp, Step
from webapp.referee.notes import Answer, Kind, Role
from webapp.referee.places import cost_of_joining
from webapp.referee.timing import Timing

_MISSED_RANKS = (Rank.ACE, Rank.FIVE, Rank.KING)  # These stand for a low, middle and high card.
_CARDS_OF_A_SHOW = 3  # When so many known cards are laid out again, the show has begun.
_STARTER = Role(Kind.STARTER)


@dataclass(frozen=True)
class Option:
    """Most options cost too much ever to be taken, so `take` does the work only when called.

    It is given the cost, and raises CribbageError if the rules forbid the step.
    """

    role: Role
    cost: float
    take: Callable[[float], Explanation]


def options_after(
    explanation: Explanation, timing: Timing, answers: Sequence[Answer]
) -> Iterator[Option]:
    """Yield each way to go on. Cards that were first seen at once may have come in any order."""
    first = explanation.waiting[0]
    together = {each.track_id: each for each in explanation.waiting if each.came == first.came}
    said = [answer for answer in answers if answer.track_id in together and not answer.card]
    if said:
        track = together[said[0].track_id]
        roles = [each.role for each in said if each.track_id == track.track_id and each.role]
        yield from _Arrival(explanation, track, timing).options_as_said(
            roles[-1] if roles else None
        )
        return
    arrivals = [_Arrival(explanation, track, timing) for track in together.values()]
    if repeats := [arrival for arrival in arrivals if arrival.is_repeat]:
        arrivals = repeats[:1]
    elif explanation.deal.step.is_count:
        arrivals = arrivals[:1]
    for arrival in arrivals:
        yield from arrival.options()
    yield from arrivals[0].breaks_before()


class _Arrival:
    """This weighs up one track as the next in one explanation."""

    def __init__(self, explanation: Explanation, track: TrackedCard, timing: Timing) -> None:
        self._before, self._track, self._timing = explanation, track, timing
        self._deal, self._layout = explanation.deal, explanation.layout
        known = {card.card: card.track for card in explanation.cards}
        self._names = [name for name in (track.card, *track.rivals) if name not in known]
        # A doubtful card is not one that the camera can see elsewhere.
        twin = known.get(track.card)
        is_elsewhere = track.doubtful and twin is not None and twin.lay_when(track)
        self.is_repeat = not self._names or (track.card in known and not is_elsewhere)

    def options(self) -> list[Option]:
        if self.is_repeat:
            return self._as_tapped_card(Kind.AGAIN) or [self._plain(Kind.AGAIN, 0)]
        again = list(self._as_known_card())
        new = list(self._as_new_card())
        is_cut = self._deal.step.name == "cut"
        is_excused = self._timing.was_taken_back(self._track) and not self._is_last_card()
        if is_cut:
            is_excused |= self._timing.is_before_the_deal(self._track)
            is_excused &= not self._timing.was_only_hidden(self._track)
        if is_excused:
            stray, surcharge = 0.0, costs.UNUSUAL
        else:
            # A card that the game is waiting to see is seldom another of its rank.
            stray = self._cost_as_stray()
            surcharge = max([0, *(costs.UNUSUAL - each.cost for each in again if self._in_play)])
        # But after a go, the player whose card was tapped in may lay its pair.
        same_player = self._before.cards[-1].role if again and not is_excused else None
        new = [
            replace(each, cost=each.cost + surcharge / (2 if each.role == same_player else 1))
            for each in new
        ]
        return [*again, *new, self._plain(Kind.STRAY, stray, must_ask=stray >= costs.STRAY)]

    def options_as_said(self, role: Role | None) -> list[Option]:
        """Keep to what the players have said. If the rules now forbid that, leave the card out."""
        if role is None or (role.kind == Kind.NEXT_DEAL and self._deal.step.name == "cut"):
            return self.options()
        if role.kind == Kind.STRAY:  # If they then tapped it in, it still shows where they lay.
            return self._as_tapped_card(Kind.STRAY) or [self._plain(Kind.STRAY, 0)]
        if role.kind == Kind.UNDONE:
            return self._as_tapped_card(Kind.STRAY) or self._as_undone_card()
        if role.kind == Kind.NEXT_DEAL:
            return [Option(role, 0, partial(self._end_deal, must_ask=False))]
        options = [*self._as_known_card(), *self._as_new_card(is_said=True)]
        agreeing = [option for option in options if option.role == role and not self.is_repeat]
        return [*agreeing, self._plain(Kind.STRAY, 3 * costs.STRAY)]

    def breaks_before(self) -> Iterator[Option]:
        """Yield the ways in which something went unseen before this track."""
        if self._deal.step.name == "play" and not self.is_repeat:
            for rank in _MISSED_RANKS:
                yield Option(Role(Kind.MISSED), costs.UNLIKELY, partial(self._miss, RankOnly(rank)))
        if self._deal.step.name != "cut" and self._timing.came_to_bare_table(self._track):
            yield Option(Role(Kind.NEXT_DEAL), self._cost_as_next_deal(), self._end_deal)

    # The costs.

    @property
    def _in_play(self) -> bool:
        return not self._deal.step.is_count

    @property
    def _starter(self) -> FaceUp | None:
        return next(iter(self._before.with_role(_STARTER)), None)

    def _is_last_card(self) -> bool:
        """Say whether this is the play's last card, which is picked up only for the show."""
        play = self._deal.play
        is_last = self._in_play and len(play.laid) == play.players * play.hand_size - 1
        return is_last and self._layout.cost(self._track, play.to_play) < costs.MARGIN

    def _has_show_begun(self) -> bool:
        """Say whether a hand has been laid out again since the last card, so one was missed."""
        since = takewhile(lambda step: not step.events, reversed(self._before.steps))
        return sum(step.role.kind == Kind.AGAIN for step in since) >= _CARDS_OF_A_SHOW

    def _cost_as_stray(self) -> float:
        track, starter = self._track, self._starter
        if self._deal.step.name == "cut":
            was_gathered = track.left is not None and self._timing.was_in_last_deal(track)
            if was_gathered:
                return 0
            return costs.SLIGHT if self._timing.left_as_play_began(track) else costs.STRAY
        is_first_seen = not self._timing.came_after_another(track)
        if is_first_seen and self._in_play and (starter is None or starter.card.suit is None):
            # It may be a starter that was skipped, or was tapped in wrongly.
            return costs.PLAUSIBLE + self._layout.cost(track, None)
        return costs.STRAY

    def _cost_as_next_deal(self) -> float:
        starter, spell = self._starter, self._timing.spell_of(self._track)
        if starter and any(track.card == starter.card for track in spell):
            return costs.STRAY
        was_starter_cleared = starter is not None and starter.track is not None
        may_start_the_crib = not self._in_play and len(spell) == 1
        is_plausible = was_starter_cleared and not may_start_the_crib and not self.is_repeat
        return costs.PLAUSIBLE if is_plausible else costs.UNLIKELY

    def _cost_as_shown(self, role: Role) -> float:
        laid = (card.track for card in self._before.cards if card.role.kind == Kind.LAID)
        if any(track and track.came > self._track.came for track in laid):
            return costs.STRAY  # The play was still going on when it came.
        if role.player is not None:
            return self._layout.cost(self._track, role.player)
        crib = [card.track for card in self._before.with_role(role) if card.track]
        beside = self._timing.lying_with(self._track)
        names = {other.card for other in beside}
        crib_names = {track.card for track in crib}
        in_view = [other for other in beside if other.card in crib_names]
        cost = cost_of_joining(self._track, in_view) if in_view or not crib else costs.UNLIKELY
        starter = self._starter
        if starter and starter.track and starter.track.card not in names:
            cost += costs.SLIGHT
        return cost

    def _as_tapped_card(self, kind: Kind) -> list[Option]:
        """Add no card. If this is plainly one that has just been tapped in, note where it lies."""
        track, cards = self._track, self._before.cards
        tapped = [
            Option(Role(kind), 0, partial(self._recognise, position, kind))
            for position, card in enumerate(cards)
            if self._in_play and may_be_same_card(card.card, track.card)
            if not any(later.track for later in cards[position:])
            if self._layout.cost(track, card.role.player) < costs.MARGIN
            if not self._timing.was_taken_back(track)
        ]
        return tapped[:1]

    def _as_undone_card(self) -> list[Option]:
        """Add no card, but note its place, as the starter's or as any player's."""
        track, stray = self._track, self._plain(Kind.STRAY, 0)
        if self._deal.step.name != "play" or self._timing.was_taken_back(track):
            return [stray]

        def note_place(owner: int | None, cost: float) -> Explanation:
            return replace(stray.take(cost), layout=self._layout.with_card(track, owner))

        owners: list[int | None] = list(range(self._deal.play.players))
        owners += [None] if self._layout.starter is None else []
        return [
            Option(stray.role, self._layout.cost(track, owner), partial(note_place, owner))
            for owner in owners
        ]

    def _as_known_card(self) -> Iterator[Option]:
        """Yield the cards that the game has, and that this track may be."""
        track, cards = self._track, self._before.cards
        for position, card in enumerate(cards):
            is_free = card.track is None or not card.track.lay_when(track)
            if is_free and (card.card in track.rivals or any(map(card.may_be, self._names))):
                # A hand that was played on a shared pile may be shown anywhere.
                is_anywhere = self._layout.is_shared and not self._in_play
                cost = 0 if is_anywhere else self._layout.cost(track, card.role.player)
                if any(later.track for later in cards[position:]):
                    cost += costs.UNUSUAL if self._in_play else costs.SLIGHT
                yield Option(Role(Kind.AGAIN), cost, partial(self._recognise, position, Kind.AGAIN))

    def _as_new_card(self, is_said: bool = False) -> Iterator[Option]:
        step, track = self._deal.step.name, self._track
        lacks_starter = step == "cut" and not is_said
        must_ask = lacks_starter or (not is_said and self._has_show_begun())
        for number, card in enumerate(_one_for_each_rank(self._names)):
            doubt = costs.SLIGHT if number else 0
            if step == "cut":
                yield Option(
                    _STARTER, doubt + self._layout.cost(track, None), partial(self._cut, card)
                )
            if self._in_play:
                for player in range(self._deal.play.players):
                    cost = doubt + self._layout.cost(track, player)
                    if self._deal.play.reneged_at(player, card) is not None:
                        cost += costs.UNUSUAL
                    lay = partial(self._lay, player, card, must_ask)
                    yield Option(
                        Role(Kind.LAID, player), cost + lacks_starter * costs.UNLIKELY, lay
                    )
            placed = {place.player for place in self._layout.places}
            for order, count in enumerate(unfinished_counts(self._before)):
                role = showing_role(count)
                # Only a card's place can show that it is not for the next count.
                is_plain = role.player in placed and not self._layout.is_shared
                early = 0 if order == 0 else costs.SLIGHT if is_plain else costs.UNLIKELY
                yield Option(
                    role, doubt + early + self._cost_as_shown(role), partial(self._show, role, card)
                )

    # The steps.

    def _plain(self, kind: Kind, cost: float, must_ask: bool = False) -> Option:
        step = Step(self._track, Role(kind), must_ask=must_ask)
        return Option(step.role, cost, partial(self._before.after, step))

    def _recognise(self, position: int, kind: Kind, cost: float) -> Explanation:
        cards, layout = list(self._before.cards), self._layout
        if cards[position].track is None:
            layout = layout.with_card(self._track, cards[position].role.player)
        cards[position] = cards[position].seen_as(self._track)
        after = self._before.after(Step(self._track, Role(kind)), cost)
        return replace(after, cards=tuple(cards), layout=layout)

    def _cut(self, card: AnyCard, cost: float) -> Explanation:
        deal = self._deal.copy()
        deal.cut(card)
        after = self._before.after(Step(self._track, _STARTER, card, (Cut(card),)), cost)
        return after.with_card(FaceUp(_STARTER, card, self._track), deal)

    def _lay(self, player: int, card: AnyCard, must_ask: bool, cost: float) -> Explanation:
        deal, role = self._deal.copy(), Role(Kind.LAID, player)
        events = tuple(moves.lay_for_player(deal, player, card))
        if not isinstance(events[-1], Lay):  # Its go has ended the play, so it is for the show.
            step = Step(self._track, Role(Kind.SHOWN, player), card, events)
            return replace(self._before.after(step, cost, keeps_track=True), deal=deal)
        after = self._before.after(Step(self._track, role, card, events, must_ask), cost)
        return after.with_card(FaceUp(role, card, self._track), deal)

    def _show(self, role: Role, card: AnyCard, cost: float) -> Explanation:
        after = self._before.after(Step(self._track, role, card), cost)
        after = replace(after, cards=(*after.cards, FaceUp(role, card, self._track)))
        # A card that came with the crib's last is no part of the next deal.
        has_more = any(track.came == self._track.came for track in after.waiting)
        return replace(after, ends_deal=not has_more and not unfinished_counts(after))

    def _miss(self, card: AnyCard, cost: float) -> Explanation:
        deal = self._deal.copy()
        if not deal.play.fits(card):
            deal.go(for_everyone=True)
        deal.lay(card)
        step = Step(self._track, Role(Kind.MISSED), must_ask=True)
        return replace(self._before.after(step, cost, keeps_track=True), deal=deal)

    def _end_deal(self, cost: float, must_ask: bool = True) -> Explanation:
        step = Step(self._track, Role(Kind.NEXT_DEAL), must_ask=must_ask)
        return replace(self._before.after(step, cost, keeps_track=True), ends_deal=True)


def _one_for_each_rank(names: list[Card]) -> list[AnyCard]:
    """List what a track may be. Where only the suit is in doubt, the rank alone will do."""
    by_rank: dict[Rank, AnyCard] = {}
    for name in names:
        by_rank[name.rank] = RankOnly(name.rank) if name.rank in by_rank else name
    return list(by_rank.values())
