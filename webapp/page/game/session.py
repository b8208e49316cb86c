"""The saved game as the tab holds it: the match, the settings of the page, and the draft."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorer.cards import AnyCard, parse_any_cards
from scorer.errors import GameError
from scorer.event_json import parse_event
from scorer.events import Event
from scorer.game import Game
from scorer.log import LogEntry
from scorer.match import Match
from scorer.record import Record, load_saved
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.doubts import Question
from webapp.counting.photos import ExpectedCards, expected_in_count
from webapp.counting.table import Table
from webapp.page.game.asking import question_about
from webapp.page.game.camera import Camera
from webapp.page.game.draft import Draft
from webapp.page.spread import Need, Spread
from webapp.page.spread_link import spread_fields, spread_from
from webapp.page.visit import as_text

_KEYING = ("number", "peg", "claim", "true")
_OF_A_SCORE = ("crib", "pile", "card", "claim", "true", "result", "score")


@dataclass(frozen=True)
class Session:
    match: Match
    board_only: bool = False
    has_earlier: bool = False  # the browser still holds the match that this one replaced
    draft: Draft = field(default_factory=Draft)
    camera: Camera = field(default_factory=Camera)
    speaks: bool = False
    aside: Draft = field(default_factory=Draft)  # a count half keyed, while another task is done

    @classmethod
    def opened(cls, text: str | bytes, muggins_of_version_1: bool = True) -> "Session":
        """Version 1 kept muggins beside the game, and not in it."""
        saved = load_saved(text)
        match = Match(Record.from_json(saved))
        if saved["version"] == 1 and not muggins_of_version_1:
            match = Match(match.record.with_muggins(False))
        page = saved["page"] if isinstance(saved.get("page"), dict) else {}
        session = cls(match, page.get("board_only") is True, page.get("has_earlier") is True)
        session = replace(session, speaks=page.get("speaks") is True)
        try:
            session = replace(session, camera=Camera.from_json(page.get("camera", {})))
            draft, aside = (Draft.from_json(page.get(name, {})) for name in ("draft", "aside"))
            drafting = replace(session, draft=draft, aside=aside)
            drafting.check_draft()
        except (TypeError, ValueError, AttributeError):
            return session  # a damaged draft is no reason to refuse the game
        return drafting

    def check_draft(self) -> None:
        """Raises ValueError where the draft does not belong with this game."""
        parse_any_cards(self.draft.ranks)
        if self.screen == "ask" and not question_about(self.match, self.pending):
            raise GameError("There is nothing to ask.")
        if self.draft.side not in (None, *range(len(self.game.seats.sides))):
            raise GameError("There is no such side.")

    def to_text(self) -> str:
        page: dict[str, object] = {"board_only": self.board_only, "has_earlier": self.has_earlier}
        page |= {"camera": self.camera.to_json()} if self.camera.deal else {}
        page |= {"aside": self.aside.to_json()} if self.aside != Draft() else {}
        page |= {"speaks": True} if self.speaks else {}
        return self.match.record.to_text(page=page | {"draft": self.draft.to_json()})

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def is_mid_deal(self) -> bool:
        return self.game.board.winner is None and bool(self.game.entries_this_deal)

    @property
    def entry(self) -> LogEntry:
        """The score that the draft is about."""
        entry = None if self.draft.fact is None else self.game.entries.get(self.draft.fact)
        if entry is None:
            raise GameError("That score is no longer in this game. Look in the log again.")
        return entry

    @property
    def pending(self) -> Event:
        return parse_event(self.draft.pending, self.game.seats, self.game.rules.muggins)

    @property
    def moment(self) -> str:
        """A tap is meant for the moment that was on the screen, and for no other."""
        deal, draft = self.game.deal, self.draft
        step = deal.steps.index(deal.step)
        step = (
            max(step, 1) if self.board_only else step
        )  # where the cut and the play are one screen
        place = self.match.number, deal.number, step, self.game.board.winner
        return ".".join(map(str, (*place, draft.task, draft.fact, bool(draft.pending))))

    def drafting(self, **changes: Any) -> "Session":
        return replace(self, draft=replace(self.draft, **changes))

    def doing(self, task: str = "", fact: int | None = None, **more: Any) -> "Session":
        return replace(self, draft=Draft(task, fact, **more))

    def with_match(self, match: Match) -> "Session":
        return replace(self, match=match, draft=Draft())

    def with_spread(self, spread: Spread) -> "Session":
        return self.drafting(cards=as_text(spread_fields(spread)))

    @property
    def is_crib(self) -> bool:
        name = self.game.deal.next_count.name if self.draft.fact is None else self.entry.reason
        return "crib" in (name, self.draft.task)

    @property
    def known_spread(self) -> Spread:
        """The cards of the count in hand, as far as the game knows them."""
        deal = self.game.deal
        held: tuple[AnyCard, ...] = deal.cards_from_play(deal.next_count)
        cut = starter = deal.starter
        if self.draft.fact is not None:
            show, cut = self.entry.show, self.entry.starter
            held, starter = (show.hand, show.starter) if show else (self.entry.laid, cut)
        table = Table.of([starter] if starter else [])
        table = replace(table, starter=0 if starter else None)
        for card in held:
            table = table.with_card(card)
        return Spread(
            Need(self.game.rules.cards_held(self.is_crib) + 1, cut=cut is not None), table
        )

    @property
    def expected(self) -> ExpectedCards:
        known = self.known_spread
        cut = known.table.starter_card if known.need.cut else None
        return expected_in_count((known.need.size,), cut)

    @cached_property
    def spread(self) -> Spread:
        known = self.known_spread
        return known if self.draft.cards is None else spread_from(self.draft.cards, known.need)

    @cached_property
    def count(self) -> Count | None:
        if self.spread.screen != "whole":
            return None
        return count_table(self.spread.table, CountOptions(self.is_crib, rules=self.game.rules))

    @property
    def card_question(self) -> Question | None:
        """One about suits waits until after the claim, since it hints at points."""
        questions = self.count.questions if self.count else []
        return next((question for question in questions if question.about != "suits"), None)

    @property
    def screen(self) -> str:
        """The name of its template."""
        task, step = self.draft.task, self.game.deal.step
        entry = None if self.draft.fact is None and task not in _OF_A_SCORE else self.entry
        if self.draft.pending and self.pending:
            return "ask"
        if task in _KEYING or self.draft.side is not None:
            return "digits"
        if entry and task == "card":
            return "cut" if entry.reason == "heels" else "relay"
        if task in ("ways", "sides", "which", "pile", "result", "score"):
            return task
        if not task and self.game.board.winner is not None:
            return "won"
        if not task and self.board_only:
            return "points" if step.is_count else "sides"
        if not task and not step.is_count:
            return step.name
        return "claim" if self.count and not self.card_question and not entry else "cards"
