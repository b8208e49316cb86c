"""A corrected game equals the same game entered right the first time."""

import random
from dataclasses import replace

import pytest

from scorer import legal_moves, moves
from scorer.cards import DECK, Rank, RankOnly
from scorer.errors import CribbageError, EventError
from scorer.events import Correction, Cut, Go, Lay, NextGame, Score, ShowCards, Skip
from scorer.legal_moves import CorrectionKind
from scorer.match import Match, open_match
from scorer.record import Record
from scorer.rules import GAMES
from scorer.seats import Seats
from tests.scorer.games import NEXT_GAME, correct, cut, front_pegs, lay, replay, score, show

SKIP = {"type": "skip"}
MISDEAL = {"type": "misdeal", "keeps_direct": True}
FIVE_CARD = {"rules": {"game": "five-card"}}


def state(match):
    game = match.game
    return front_pegs(match), game.board.winner, game.deal.step, game.deal.number


def near_the_end(hand):
    deal = [score(1, 4, "hand"), score(0, hand, "hand"), score(0, 2, "crib")]
    return [score(0, 111), score(1, 100), *deal, score(0, 2, "play")]


def test_misdealt_points_do_not_win_after_a_correction():
    match = replay(*near_the_end(4), MISDEAL, correct(3, score(0, 6, "hand")))
    assert state(match)[:2] == ([119, 104], None)
    assert match.game.entries[5].void_reason == "it was a misdeal"


def test_a_win_before_the_misdealt_deal_stands():
    later = [score(1, 2, "hand"), score(0, 0, "hand"), score(1, 2, "crib"), MISDEAL]
    match = replay(*near_the_end(4), *later, correct(3, score(0, 6, "hand")))
    assert state(match)[:2] == ([121, 104], 0)


def test_a_stored_match_that_went_on_after_a_false_win_still_opens():
    game = [*near_the_end(4), MISDEAL, correct(3, score(0, 6, "hand"))]
    match = replay(*game, NEXT_GAME, score(1, 5))
    assert [result.scores for result in match.results] == [(119, 104), (0, 5)]
    with pytest.raises(EventError, match="not over yet"):
        replay(*game).after(NextGame())


def test_nothing_is_added_to_a_corrected_game_that_is_won():
    match = replay(score(0, 100), correct(0, score(0, 121)))
    with pytest.raises(EventError, match="A won this game"):
        match.after(Score(1, "direct", 2))


def test_a_counted_hand_follows_a_laid_card_that_is_changed():
    deal = [cut("7"), "K Q 9 go go", show("K 9 8", suits="plain")]
    match = replay(*deal, correct(3, lay("8")), **FIVE_CARD)
    entry = match.game.entries[6]
    assert sorted(map(str, entry.show.hand)) == ["8", "8", "K"]
    assert entry.true_points == 6
    claimed = match.after(Correction(6, moves.with_claim(match.game, entry, 6)))
    assert claimed.game.entries[6].true_points == 6


@pytest.mark.parametrize(("starter", "points"), [("J", 2), ("5", 0)])
def test_a_starter_that_is_named_later_settles_his_heels(starter, points):
    match = replay(SKIP, score(0, 2, "heels"), correct(0, cut(starter)))
    assert front_pegs(match) == [points, 0]


def test_his_heels_that_was_pegged_by_hand_does_not_win_a_second_time():
    match = replay(score(0, 119), SKIP, "K", score(0, 0, "heels"), correct(1, cut("J")))
    assert state(match)[:2] == ([119, 0], None)


def test_a_stored_skip_keeps_its_step_when_a_score_is_taken_off():
    deal = [score(0, 2, "play"), SKIP, SKIP, show("5H 5D 5S JC", starter="5C")]
    match = replay(*deal, correct(0, None))
    assert front_pegs(match) == [29, 0]
    assert match.game.deal.step.name == "crib"


def test_a_stored_skip_that_was_tapped_again_skips_nothing_more():
    deal = [score(0, 2, "play"), SKIP, correct(0, None), SKIP]
    assert front_pegs(replay(*deal, show("5H 5D 5S JC", starter="5C"))) == [0, 29]


def test_a_go_that_was_tapped_by_mistake_comes_off():
    match = replay(cut("2"), "K Q 2 go 5 go K")
    assert CorrectionKind.REMOVE in legal_moves.legal_corrections(match, match.game.entries[4])
    assert state(match.after(Correction(4, None))) == state(replay(cut("2"), "K Q 2 5 go go K"))
    assert front_pegs(match.after(Correction(4, None))) == [1, 0]


def test_a_deal_has_his_nobs_once():
    deal = [cut("2"), SKIP, show("J 4 6 8", suits="nobs")]
    second = replay(*deal, show("J 4 6 K")).game.entries[3]
    assert [str(case) for case in second.show.open_suits] == ["plain", "flush"]
    stored = replay(*deal, show("J 4 6 K", suits="nobs"))
    assert front_pegs(stored) == [0, 1]
    assert "another hand of this deal has it" in stored.log[3]


def test_a_jack_that_is_seen_takes_his_nobs_from_a_hand_that_only_claimed_it():
    match = replay(cut("2H"), SKIP, show("J 4 6 8", suits="nobs"), show("JH 4C 6C KD"))
    assert front_pegs(match) == [1, 0]
    assert not any(entry.question for entry in match.game.valid_entries)


def test_a_card_that_no_longer_leaves_room_for_the_next_takes_the_go():
    match = replay(cut("2"), "A Q 5 K", correct(1, lay("J")))
    assert state(match) == state(replay(cut("2"), "J Q 5 go go K"))


def test_a_go_comes_off_though_a_later_count_ended_without_one():
    match = replay(cut("2"), "5 10 K go 3 A 9 8 7", correct(4, None))
    assert state(match) == state(replay(cut("2"), "5 10 K 3 A go go 9 8 7"))


class Table:
    """One game is entered twice: right, and with slips whose corrections are kept for later."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        rules = replace(GAMES[self.random.choice(sorted(GAMES))], muggins=False)
        players, _ = self.random.choice(rules.dealt)
        seats = Seats.for_rules(rules, tuple("ABCD"[:players]), partners=players == 4)
        self.right = self.slipped = Match(Record(seats, rules))
        self.corrections = []
        for side in range(len(seats.sides)):
            self.enter(moves.direct_score(side, rules.target_of(side) - self.random.randint(8, 45)))

    @property
    def is_over(self):
        return self.slipped.game.board.winner is not None

    def play_deal(self):
        right, slipped, corrections = self.right, self.slipped, list(self.corrections)
        deal = slipped.game.deal
        is_by_board = self.random.random() < 0.5
        count = self.play_on_the_board(deal) if is_by_board else self.play_with_cards(deal)
        if self.random.random() > 0.3:
            for step in deal.steps[2:]:
                count(step)
        elif self.is_over:  # Nobody calls a misdeal once the board shows a win, so deal another.
            self.right, self.slipped, self.corrections = right, slipped, corrections
        else:
            self.right = right
            self.enter(moves.MISDEAL)

    def enter(self, event, as_entered=None):
        if self.is_over:
            return
        if self.right.game.board.winner is None:
            self.right = self.right.after(event)
        self.slipped = self.slipped.after(as_entered or event)

    def enter_or_slip(self, event, slip):
        if not self.is_over and self.random.random() < 0.5:
            self.corrections.append(Correction(self.slipped.record.event_count, event))
            self.enter(event, slip)
        else:
            self.enter(event)

    def enter_needless(self, event):
        if self.random.random() < 0.3:
            self.corrections.append(Correction(self.slipped.record.event_count, None))
            self.slipped = self.slipped.after(event)

    def enter_number(self, player, reason):
        points, slip = self.random.choices([0, 2, 4, 6, 8], k=2)
        self.enter_or_slip(Score(player, reason, points), Score(player, reason, slip))

    def play_on_the_board(self, deal):
        self.enter_needless(Score(deal.dealer, self.random.choice(["heels", "play"]), 2))
        for _ in range(self.random.randrange(3)):
            self.enter_number(self.random.randrange(2), "play")
        self.enter(Skip(deal.play_step))

        def count(step):
            if self.random.random() < 0.7:
                self.enter_number(step.player, step.name)
            else:
                self.enter(Skip(step))

        return count

    def play_with_cards(self, deal):
        pack = [RankOnly(card.rank) for card in self.random.sample(DECK, len(DECK))]
        starter, rules = pack.pop(), deal.rules
        hands = [[pack.pop() for _ in range(rules.hand_size)] for _ in deal.seats.players]
        crib = [pack.pop() for _ in range(rules.crib_size)]
        self.enter_or_slip(Cut(starter), Skip(deal.cut_step))
        if starter.rank == Rank.JACK and not self.is_over and not self.slipped.game.deal.starter:
            self.slipped = self.slipped.after(moves.heels_score(self.slipped.game))
        unlaid = self.lay_cards([list(hand) for hand in hands], pack)

        def count(step):
            """The page fills a hand with the cards that it believes were laid."""
            cards = believed = crib
            if step.name == "hand":
                cards = hands[step.player]
                believed = [*self.slipped.game.deal.cards_from_play(step), *unlaid[step.player]]
            self.enter(ShowCards(tuple(cards), starter), ShowCards(tuple(believed), starter))

        return count

    def lay_cards(self, hands, pack):
        """Play the hands out, and return the cards that were never laid."""
        while not self.is_over and (play := self.slipped.game.deal.play).to_play is not None:
            hand = hands[play.to_play]
            card = next(filter(play.fits, hand), None)
            if card is None:
                self.enter(Go())
                continue
            hand.remove(card)
            # A slip of the same value leaves every later card in its turn.
            slip = next((each for each in pack if each.value == card.value and each != card), card)
            if slip != card:
                pack.remove(slip)
            self.enter_or_slip(Lay(card), Lay(slip))
        return hands


def test_slips_that_are_corrected_in_any_order_leave_the_game_entered_right():
    corrected = 0
    for seed in range(60):
        table = Table(seed)
        while not table.is_over:
            table.play_deal()
        match = table.slipped
        for correction in table.random.sample(table.corrections, len(table.corrections)):
            match = match.after(correction)
        reopened, warnings = open_match(match.record.to_text())
        assert (state(reopened), warnings) == (state(table.right), []), seed
        corrected += len(table.corrections)
    assert corrected > 300


def enter_play(start, lays):
    """Lay each player's cards, with the goes that the page would need, and go on to the show."""
    match = start
    for player, card in lays:
        for event in moves.lay_for_player(match.game.deal.copy(), player, card):
            match = match.after(event)
    while not match.game.deal.step.is_count:
        match = match.after(Go())
    return match.after(Skip(match.game.deal.step))


def deal_a_play(chance):
    rules = replace(GAMES[chance.choice(sorted(GAMES))], muggins=False)
    players, _ = chance.choice(rules.dealt)
    start = Match(Record(Seats.for_rules(rules, tuple("ABCD"[:players]), False), rules))
    pack = [RankOnly(card.rank) for card in chance.sample(DECK, len(DECK))]
    start = start.after(Cut(pack.pop()))
    hands = [[pack.pop() for _ in range(rules.hand_size)] for _ in range(players)]
    play = start.game.deal.play.copy()
    while play.to_play is not None:
        hand = hands[play.to_play]
        if card := next(filter(play.fits, hand), None):
            hand.remove(card)
            play.lay(card)
        else:
            play.go()
    return start, [(laid.player, laid.card) for laid in play.laid], pack.pop()


def test_a_card_of_another_value_is_corrected_though_it_moved_the_end_of_a_count():
    corrected = 0
    for seed in range(500):
        chance = random.Random(seed)
        start, lays, slip = deal_a_play(chance)
        place = chance.randrange(len(lays))
        player, card = lays[place]
        try:
            slipped = enter_play(start, [*lays[:place], (player, slip), *lays[place + 1 :]])
        except CribbageError:
            continue  # The page would have refused a card, and shown the slip.
        laid = [each for each in slipped.game.valid_entries if isinstance(each.event, Lay)]
        if len(laid) == len(lays):
            match = slipped.after(Correction(laid[place].number, Lay(card)))
            assert state(match) == state(enter_play(start, lays)), seed
            corrected += 1
    assert corrected > 350
