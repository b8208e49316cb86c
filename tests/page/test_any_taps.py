"""Taps the Game tab's own buttons at random, and holds its pegs to those of a simple model."""

from copy import deepcopy

from hypothesis import given, settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.page.model import TARGET, Model, rank_points
from tests.page.player import Player
from tests.support import seen

LETTERS = " A23456789TJQK"
SUIT_POINTS = {"plain": 0, "nobs": 1, "flush": 4, "full-flush": 5}
KINDS_OF_GAME = [
    *[(seats, "six-card") for seats in ("2", "3", "partners")],
    *[("2", "five-card"), ("2", "seven-card"), ("3", "captains")],
]
OTHER_TARGETS = {"target-six-card": 61, "target-five-card": 121, "target-seven-card": 121}
RANDOM = strategies.randoms(use_true_random=True)


def playing(table):
    return table.player and TARGET not in table.model.board()[0]


class Table(RuleBasedStateMachine):
    player = None

    @initialize(seats=strategies.sampled_from(["2", "3", "4", "partners"]))
    def begin(self, seats):
        players = 4 if seats == "partners" else int(seats)
        self.player = Player().begin(seats=seats, **OTHER_TARGETS)
        self.model = Model(players, 2 if seats == "partners" else players)
        self.model.new_deal(0)
        self.earlier, self.later, self.muggins = [], [], True

    def happens(self):
        """Notes the state that Undo must return to, and gives the number of the next event."""
        self.earlier.append(deepcopy(self.model))
        self.later = []
        return len(self.player.saved["events"])

    def answer(self, score, random):
        """Whatever the page asks before it pegs, and then back to the deal."""
        player, sides = self.player, self.model.sides
        score.caller, score.muggins = (score.player + 1) % sides, self.muggins
        while player.question:
            about = player.question
            choice = random.choice([b for b in player.buttons if b.startswith("answer:")])
            player.tap(choice)
            choice = choice.removeprefix("answer:")
            if about == "suits":
                score.true += SUIT_POINTS[choice] * (choice != "flush" or not self.in_crib)
                score.true += choice == "full-flush" and 11 in self.held
            elif choice == "nobody":
                score.muggins = False
            elif about == "caller":
                score.caller = int(choice)
        player.send("back")

    def unused_rank(self, random, also=()):
        return random.choice([r for r in range(1, 14) if self.model.used(r) + also.count(r) < 3])

    def cut(self, random):
        number, model = self.happens(), self.model
        model.starter, model.step = random.choice([5, 11, self.unused_rank(random)]), "play"
        self.player.cut(LETTERS[model.starter] + random.choice("CDHS"))
        if model.starter == 11:
            model.score(number, "heels", model.dealer, 2)

    def play(self, random):
        number, model = self.happens(), self.model
        if model.count > 21 and random.random() < 0.3:
            self.player.play("go")
            model.go(number)
        elif random.random() < 0.04:
            self.player.tap("ways", "skip")
            model.step = "show"
        else:
            rank = self.unused_rank(random)
            self.player.play(LETTERS[rank])
            model.lay(number, rank)

    def show(self, random):
        number, model, player = self.happens(), self.model, self.player
        self.in_crib = model.counted == model.players
        self.held = [] if self.in_crib else list(model.hands[model.counter])
        if random.random() < 0.25:
            said = random.choice([0, 2, 7, 12, 19])
            player.tap("ways", "instead:number").digits(said)
            model.score(number, "number", model.counter, said % 19)
        elif len(self.held) < 4 and not self.in_crib:
            player.tap("ways", "skip")
        else:
            while len(self.held) < 4:
                self.held.append(self.unused_rank(random, self.held))
                player.key(LETTERS[self.held[-1]])
            true = rank_points([*self.held, model.starter])
            score = model.score(number, "cards", model.counter, true)
            if self.muggins:
                score.claimed = random.choice([None, true, 0, 4, 8])
                player.digits("" if score.claimed is None else score.claimed)
            elif not self.in_crib:
                player.tap("enter")
            self.answer(score, random)
        model.next_count()

    @precondition(playing)
    @rule(random=RANDOM, steps=strategies.integers(1, 8))
    def play_on(self, random, steps):
        for _ in range(steps):
            if playing(self):
                getattr(self, self.model.step)(random)
                self.pegs_agree()

    @precondition(playing)
    @rule(side=strategies.integers(0, 3), points=strategies.integers(1, 18))
    def peg_by_hand(self, side, points):
        if self.model.step != "cut":  # where it would also say that the cut is past
            self.model.score(self.happens(), "number", side % self.model.sides, points)
            self.player.by_hand(side % self.model.sides, points)

    @precondition(lambda table: table.player and table.model.board()[1])
    @rule(random=RANDOM, points=strategies.sampled_from([0, 1, 2, 6, 9, 14, 24]))
    def correct_a_score(self, random, points):
        score = random.choice(self.model.board()[1])
        if score.kind == "heels":
            return
        self.happens()
        self.player.tap("sheet:log", f"score:{score.number}")
        if score.kind == "cards":
            self.player.tap("task:claim").digits(points)
            score.claimed = points
        elif score.claimed is None and random.random() < 0.5:
            self.player.tap("task:true").digits(points)
            score.claimed, score.true = score.true, points
        else:
            self.player.tap("task:number").digits(points)
            score.claimed, score.true = None, points
        self.answer(score, random)

    @precondition(playing)
    @rule()
    def misdeal(self):
        self.model.score(self.happens(), "misdeal", 0, 0)
        self.player.tap("sheet:menu", "misdeal")
        self.model.new_deal(self.model.dealer)

    @precondition(lambda table: table.player and not playing(table))
    @rule()
    def next_game(self):
        self.happens()
        pegs, counted = self.model.board()
        players, dealer = self.model.players, counted[-1].dealer
        order = [(dealer + n) % players for n in range(1, players + 1)]
        self.player.tap("next-game")
        self.model.scores = []
        self.model.new_deal(min(order, key=lambda player: pegs[player % len(pegs)]))

    @precondition(lambda table: table.player and table.earlier)
    @rule(times=strategies.integers(1, 3))
    def undo(self, times):
        for _ in range(min(times, len(self.earlier))):
            self.player.tap("undo")
            self.later.append(self.model)
            self.model = self.earlier.pop()

    @precondition(lambda table: table.player and table.later)
    @rule()
    def redo(self):
        self.player.tap("redo")
        self.earlier.append(self.model)
        self.model = self.later.pop()

    @rule(through_a_file=strategies.booleans())
    def reload(self, through_a_file):
        if through_a_file:
            self.player = Player("/game").open_file(self.player.stored["game"].encode())
        self.player.reload()

    @rule()
    def switch_muggins(self):
        self.muggins = not self.muggins
        self.player.tap("sheet:menu", f"muggins:{int(self.muggins)}", "sheet:")

    @invariant()
    def pegs_agree(self):
        assert self.player.scores == self.model.board()[0]


TestAnyGame = Table.TestCase
TestAnyGame.settings = settings(max_examples=12, stateful_step_count=40)


@settings(max_examples=30)
@given(strategies.sampled_from(["/", "/game", "/game", "/game", "/discard", "/practice"]), RANDOM)
def test_any_walk_through_the_buttons_gives_screens(tab, random):
    seats, game = random.choice(KINDS_OF_GAME)
    player = Player().begin(seats=seats, game=game, **OTHER_TARGETS).visit(tab)
    cards = ["4H", seen("5H", rivals="6H"), "JH", seen("9H", faint=True), "5D", "KS", "AS"]
    for _ in range(60):
        taps = [tap for tap in player.buttons if tap not in ("sample", "begin")] or ["begin"]
        kind = random.choice(sorted({tap.split(":")[0] for tap in taps}))
        if 'name="photo"' in player.html and random.random() < 0.1:
            player.snap(*cards[: random.randint(2, 7)], maybe=[seen("2C", faint=True)])
        else:
            player.send(random.choice([tap for tap in taps if tap.split(":")[0] == kind]))
        assert "<h1" in player.html
        assert "does nothing" not in (player.error or "")
