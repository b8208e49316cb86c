"""Cribbage written a second time, simply, and sharing nothing with `scorer`.

`replay` takes a saved game's JSON to its pegs. A card is its code, such as "5H" or "5".
"""

import copy
from functools import cache
from itertools import combinations, product

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CARDS_HELD = {"five-card": 3, "six-card": 4, "seven-card": 5, "captains": 4}


def rank(card):
    return RANKS.index(card[0]) + 1


def count_of(cards):
    return sum(min(rank(card), 10) for card in cards)


def is_run(cards):
    ranks = sorted(map(rank, cards))
    return len(ranks) > 2 and ranks == list(range(ranks[0], ranks[0] + len(ranks)))


def is_pair(cards):
    return len(cards) == 2 and cards[0][0] == cards[1][0]


def rank_combinations(cards):
    """List each fifteen, pair and run as its kind, the positions of its cards, and its points."""
    found = []
    for size in range(2, len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            chosen = [cards[place] for place in places]
            if count_of(chosen) == 15:
                found.append(("fifteen", places, 2))
            if is_pair(chosen):
                found.append(("pair", places, 2))
            if is_run(chosen):
                found.append(("run", places, size))
    longest = max((points for kind, _, points in found if kind == "run"), default=0)
    return [(kind, places, n) for kind, places, n in found if kind != "run" or n == longest]


def show_points(hand, starter, is_crib, said_of_suits=None):
    return count_with_nobs(hand, starter, is_crib, said_of_suits)[0]


@cache
def count_with_nobs(hand, starter, is_crib, said_of_suits, nobs_is_taken=False):
    """Count a hand, and say whether that gives it his nobs.

    Where suits are missing it scores the least that fits what was said of them.
    """
    cards = (*hand, starter)
    points_by_case = {}
    for suits in product(*(card[1:] or SUITS for card in cards)):
        suited = {card[0] + suit for card, suit in zip(cards, suits, strict=True)}
        if len(suited) < len(cards):
            continue
        nobs = 1 if starter[0] != "J" and "J" + suits[-1] in suited else 0
        if len(set(suits)) == 1:
            points_by_case["full-flush"] = len(cards) + nobs, nobs
        elif len(set(suits[:-1])) == 1:
            points_by_case["flush"] = 0 if is_crib else len(hand), 0
        else:
            points_by_case["nobs" if nobs else "plain"] = nobs, nobs
    if nobs_is_taken:
        without = {case: score for case, score in points_by_case.items() if not score[1]}
        points_by_case = without or points_by_case
    for_suits, nobs = points_by_case.get(said_of_suits, min(points_by_case.values()))
    return sum(points for _, _, points in rank_combinations(cards)) + for_suits, nobs


def pile_points(pile):
    alike = max(n for n in range(1, len(pile) + 1) if len(set(map(rank, pile[-n:]))) == 1)
    run = max((n for n in range(1, len(pile) + 1) if is_run(pile[-n:])), default=0)
    for_the_count = 2 if count_of(pile) in (15, 31) else 0
    return for_the_count + alike * (alike - 1) + run


def impossible_shows(cards_held):
    """Return the totals up to 46 that no hand of so many cards can score."""
    return {
        3: {*range(16, 20), *range(21, 47)},
        4: {19, 25, 26, 27, *range(30, 47)},
        5: {35, *range(41, 46)},
    }[cards_held]


class Table:
    """This is one game. Its steps are 0 for the cut, 1 for the play, each hand, and the crib."""

    def __init__(self, saved, dealer):
        self.rules = saved["rules"]
        self.game = self.rules["game"]
        self.players = len(saved["players"])
        self.side_of = list(range(self.players))
        if saved["partners"]:
            self.side_of = [0, 1, 0, 1]
        self.targets = [self.rules["target"]] * len(set(self.side_of))
        if self.game == "captains":
            self.side_of, self.targets = [0, 1, 1], [61, 121]
        self.pegs = [0] * len(self.targets)
        self.crib_step = 2 + self.players
        self.deals, self.misdeals, self.heels_by_hand = 0, set(), set()
        self.not_nobs = set()
        self.start_deal(dealer)
        if self.game == "five-card":
            self.pegs[self.turn] = 3

    @property
    def is_won(self):
        return any(peg == target for peg, target in zip(self.pegs, self.targets, strict=True))

    @property
    def counter(self):
        """The player whose hand or crib is counted next."""
        return (self.dealer + min(max(self.step, 2) - 1, self.players)) % self.players

    @property
    def next_dealer(self):
        def distance(player):
            return self.targets[self.side_of[player]] - self.pegs[self.side_of[player]]

        return max(self.left_of(self.dealer), key=distance)

    def left_of(self, player):
        return [(player + n) % self.players for n in range(1, self.players + 1)]

    def start_deal(self, dealer):
        self.dealer, self.step, self.starter = dealer, 0, None
        self.hands = [[] for _ in range(self.players)]
        self.pile, self.passed = [], set()
        self.turn = self.last = self.left_of(dealer)[0]
        self.has_nobs, self.cut_was_corrected, self.lays = False, False, []
        self.deals += 1

    def finish(self, step):
        if self.is_won:
            return
        if step == self.crib_step:
            self.start_deal(self.left_of(self.dealer)[0])
        else:
            self.step = max(self.step, step + 1)

    # Pegging.

    def move(self, side, points, event):
        if self.deals in self.misdeals and event.get("reason") != "direct":
            return
        if not self.is_won:
            self.pegs[side] = min(self.pegs[side] + points, self.targets[side])

    def peg(self, player, true, event):
        side, claimed = self.side_of[player], event.get("claimed", true)
        is_literal = event.get("really_19") or event["type"] == "score" or self.game == "seven-card"
        if claimed == 19 and not is_literal:
            claimed = 0
        self.move(side, min(claimed, true), event)
        is_owed = event.get("muggins") if claimed < true else self.rules.get("overclaim_penalty", 1)
        callers = [other for other in range(len(self.pegs)) if other != side]
        if "caller" in event:
            callers = [other for other in callers if other == self.side_of[event["caller"]]]
        if is_owed and len(callers) == 1:
            self.move(callers[0], abs(claimed - true), event)

    # The play.

    def pass_turn(self, player):
        held = CARDS_HELD[self.game]
        may_play = [p for p in self.left_of(player) if len(self.hands[p]) < held]
        self.turn = next((p for p in may_play if p not in self.passed), None)

    def end_count(self):
        self.pile, self.passed = [], set()
        self.pass_turn(self.last)
        if self.turn is None or self.game == "five-card":
            self.step = 2

    def lay(self, event):
        for _ in range(event.get("goes_before", 0)):
            self.go({})
        self.step, self.last = 1, self.turn
        self.pile.append(event["card"])
        self.hands[self.last].append(event["card"])
        self.lays.append((self.last, event))
        self.pass_turn(self.last)
        is_31 = count_of(self.pile) == 31
        if self.is_too_high(event.get("next_card")):  # A correction has made this the go.
            self.turn = None
        for_last = 1 if self.turn is None and not is_31 else 0
        self.peg(self.last, pile_points(self.pile) + for_last, event)
        if self.turn is None or is_31:
            self.end_count()

    def is_too_high(self, card):
        return bool(card) and count_of([*self.pile, card]) > 31

    def go(self, event):
        if count_of(self.pile) <= 21:  # A correction has left room for any card.
            return
        self.passed.add(self.turn)
        self.pass_turn(self.turn)
        # To claim for a go says that nobody can play, and so does a next card that does not fit.
        if self.turn is None or "claimed" in event or self.is_too_high(event.get("next_card")):
            self.peg(self.last, 1, event)
            self.end_count()

    # The other events.

    def cut(self, event):
        self.starter, self.step = event["card"], 1
        self.cut_was_corrected = len(event["statements"]) > 1
        is_pegged = self.cut_was_corrected and self.deals in self.heels_by_hand
        self.peg(self.dealer, 2 if self.starter[0] == "J" and not is_pegged else 0, event)

    def show(self, event):
        named = event.get("starter")
        if named and (self.starter is None or self.starter == named[0]):
            self.starter = named
        step, player = max(self.step, 2), self.counter
        hand = list(event.get("cards", self.hands[player]))
        is_crib = step == self.crib_step
        if "cards" in event and not (is_crib or event.get("unchecked")):
            hand = self.follow_laid_cards(hand, player, since=max(event["statements"]))
        suits = event.get("suits")
        points, nobs = count_with_nobs(
            tuple(hand),
            self.starter,
            is_crib,
            suits,
            self.has_nobs or min(event["statements"]) in self.not_nobs,
        )
        self.note_nobs(nobs, event)
        self.peg(player, points, event)
        self.finish(step)

    def note_nobs(self, nobs, event):
        if nobs and self.has_nobs:
            self.not_nobs.add(self.nobs_event)
        if nobs:
            self.has_nobs, self.nobs_event = True, min(event["statements"])

    def follow_laid_cards(self, hand, player, since):
        """Swap each card of a hand that was laid, if it was changed after the hand was given."""
        changed = []
        for lay in (event for who, event in self.lays if who == player):
            was = lay["statements"][max(n for n in lay["statements"] if n < since)]["card"]
            copies = [card for card in hand if card.startswith(was) or was.startswith(card)]
            if was != lay["card"] and copies:
                hand.remove(copies[0])
                changed.append(lay["card"])
        return hand + changed

    def score(self, event):
        player, reason = event["player"], event["reason"]
        points = event["points"]
        if reason == "heels" and not points:
            self.heels_by_hand.add(self.deals)
        if reason == "heels" and self.cut_was_corrected:
            points = 0
        if "cards" in event:
            hand, is_crib = tuple(event["cards"]), event.get("crib", False)
            points, nobs = count_with_nobs(hand, event["starter"], is_crib, event.get("suits"))
            self.note_nobs(nobs and reason != "direct", event)
        self.peg(player, points, event)
        hand_step = 2 + self.left_of(self.dealer).index(player)
        steps = {"heels": 0, "play": 0, "hand": hand_step, "crib": self.crib_step}
        if reason in steps:
            self.finish(steps[reason])

    def skip(self, event):
        hand_step = 2 + self.left_of(self.dealer).index(event.get("player", 0))
        steps = {"cut": 0, "play": 1, "hand": hand_step, "crib": self.crib_step}
        self.finish(steps.get(event.get("step"), self.step))

    def misdeal(self, _):
        self.misdeals.add(self.deals)
        self.start_deal(self.dealer)

    def next_deal(self, _):
        self.finish(self.crib_step)


def _is_needless_go(table, events, position):
    """Say whether a go was implied by a card which, after a correction, fits after all."""

    def is_implied_go(event):
        return event["type"] == "go" and event.get("implied")

    if not is_implied_go(events[position]):
        return False
    # The referee pegs a go by itself where it cannot read the card, but knows that it did not fit.
    cause = next((event for event in events[position:] if not is_implied_go(event)), None)
    return bool(cause) and cause["type"] == "lay" and not table.is_too_high(cause["card"])


def _list_games(saved):
    """List each game's events as corrected. Each keeps all its statements, by their numbers."""
    statements = {}
    for number, event in enumerate(saved["events"]):
        if event["type"] == "correct":
            statements[event["event"]][number] = event["to"]
        else:
            statements[number] = {number: event}
    games = [[]]
    for stated in statements.values():
        event = stated[max(stated)]
        if event and event["type"] == "next_game":
            games.append([])
        elif event:
            if games[-1] and event["type"] == "lay":
                games[-1][-1]["next_card"] = event["card"]
            games[-1].append(event | {"statements": stated})
    return games


def _play(table, events):
    for position, event in enumerate(events):
        if not table.is_won and not _is_needless_go(table, events, position):
            getattr(table, event["type"])(event)
    return table


def replay(saved):
    """Return the table of a match's last game."""
    dealer = saved["first_dealer"]
    for events in _list_games(saved):
        # A first run with no game hole finds the points that are to come off again.
        endless, table = Table(saved, dealer), Table(saved, dealer)
        endless.targets = [10**9] * len(endless.targets)
        ends = [n for n, event in enumerate(events, 1) if event["type"] in ("misdeal", "score")]
        _play(endless, events[: max(ends, default=0)])
        table.misdeals, table.heels_by_hand = endless.misdeals, endless.heels_by_hand
        first_try = _play(copy.deepcopy(table), events)  # This finds a nobs that is disproved.
        table.not_nobs = first_try.not_nobs
        dealer = _play(table, events).next_dealer
    return table
