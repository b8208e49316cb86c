"""What must hold after every tap of the random walk.

Each check takes the player before the tap, the tap, and the player after it.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace

from tests.page import model
from webapp.page.card_entry.history import MAX_KEPT
from webapp.page.game.model import DeleteMatchScreen

# These change the very cards that the player points at, and so need no way back.
_EDITS = (
    *("DeleteCard", "RemoveCard", "SetCard", "KeyRank", "KeySuit", "AddCard"),
    *(
        "StarterInPhoto",
        "ConfirmStarter",
        "PickShownCard",
        "ChooseCard",
        "ChooseHand",
        "ChooseAgain",
    ),
)
_WAYS_BACK = ("restore-previous", "choose-again", "undo", "redo", "back", "set-board-only:0")
_NUMBERS = ("Points", "EnterDigits")
_MAX_TAPS_BACK = 40


@dataclass
class Memory:
    """What the checks must know of earlier taps."""

    caller: str | None = None  # the answer to "Who called it?" since the last number was given
    has_new_claim: bool = False
    event_counts: list = field(default_factory=list)  # before each tap that Undo can take back


def check_step(before, tap, after, memory):
    assert tap.may_be_refused or after.refused == ""
    assert after.offered, "There is no way on."
    _check_reload(before, after)
    _check_no_match_is_lost(before, tap, after)
    if after.refused:
        assert after.stored == before.stored
        assert after.address == before.address
        return
    _check_no_cards_are_lost(before, tap, after)
    _check_photo(before, tap, after)
    _check_selection_is_kept(before, tap, after)
    if after.tab in ("count", "discard"):
        _check_history_is_kept(before, after)
    if after.tab == "count":
        _check_total(after)
        _check_last_starter(after)
        _check_mode_is_kept(before, tap, after)
    if after.tab == "game" and "game" in after.stored:
        _check_board(after)
    if _replaces_match(tap):
        memory.event_counts.clear()
    elif after.tab == "game" and "game" in before.stored:
        _check_new_events(before, tap, after, memory)


def _check_reload(before, after):
    """Check that the screen which this tap loaded is the one that the last tap drew."""
    assert after.loaded.view.screen_token == before.view.screen_token
    assert after.loaded.view.buttons == before.view.buttons


def check_drawing(player):
    """Check that the page draws what the view offers, and the same again after a reload."""
    drawn = set(player.find(r'(?:name="do" value|data-do)="([^"]*)"(?! disabled)'))
    assert drawn == set(player.offered), f"{player.screen}: {drawn ^ set(player.offered)}"
    assert "<h1" in player.html
    assert "<b x=" not in player.html
    assert player.fork().reload().html_without_messages == player.html_without_messages
    if player.tab == "game" and "layouts" in player.view.values:
        assert player.scores == model.replay(player.saved).pegs
    if player.screen == "game/log" and player.saved["rules"]["game"] == "five-card":
        assert "pegs 3 for last" in player.text


def check_way_back(player):
    """Check that Back leads to a deal's step, a tab's start, or a run of practice."""
    player = player.fork()
    for _ in range(_MAX_TAPS_BACK):
        if _is_home(player):
            return
        assert player.offered.keys() & {"cancel-edit", "back"}, "There is no way back."
        player.tap("cancel-edit" if "cancel-edit" in player.offered else "back")
    raise AssertionError("Back goes round in a circle.")


def _is_home(player):
    if player.tab == "game":
        return player.model.is_on_step
    if player.tab == "practice":
        return not player.model.sheets
    return player.screen == f"{player.tab}/start"


# Cards.


def _entry(player):
    if player.tab == "count":
        return player.model.hand.entry
    if player.tab == "discard":
        return player.model.deal.entry
    if player.tab == "game":  # Cards on a screen that was opened hide any on the deal's step.
        entries = [screen.entry for screen in player.model.screens if hasattr(screen, "previous")]
        return entries[-1] if entries else None
    return None


def _cards(player):
    """Return the cards that the screen holds, less a starter that the game gave it."""
    entry = _entry(player)
    cards = entry.table.cards if entry else ()
    return Counter(str(card) for place, card in enumerate(cards) if not entry.is_fixed(place))


def has_cards_entered(player):
    """Say whether the screen holds cards that only a player or a photo can have put there."""
    cards = _cards(player)
    if player.tab != "game" or not cards:
        return bool(cards)
    table = model.replay(player.saved)
    return bool(cards - Counter(table.hands[table.counter]) - Counter([table.starter]))


def _check_no_cards_are_lost(before, tap, after):
    cards = _cards(before)
    if tap.kind in _EDITS or cards <= _cards(after) or not has_cards_entered(before):
        return
    if before.tab == "game" and (_replaces_match(tap) or _is_pegged_or_cancelled(before, after)):
        return
    if tap.kind == "Undo" and (cards - _cards(after)).total() == 1:
        return
    codes = [code for code in after.offered if code.startswith(_WAYS_BACK)]
    ways = (after.fork().tap(code) for code in codes)
    assert any(cards <= _cards(way) for way in ways), f"There is no way back to {list(cards)}."


def _history(player):
    """Return the cards of each entry that Count or Discard has put aside."""
    return [each.entry.table for each in player.model.history]


def _check_history_is_kept(before, after):
    kept = [*_history(after), _entry(after).table]
    assert [table for table in _history(before)[: MAX_KEPT - 1] if table not in kept] == []


def _is_pegged_or_cancelled(before, after):
    """Say whether the cards became an event, or were on a screen that the player has closed."""
    step = before.model.screens[0]
    if _entry(before) is not getattr(step, "entry", None):
        return len(after.model.screens) < len(before.model.screens)
    return any(event["type"] == "show" for event in _added_events(before, after))


def _as_in_an_address(table):
    """An address leaves out the reader's confidence, which nothing on the page uses."""
    return replace(table, seen=tuple(replace(seen, confidence=0) for seen in table.seen))


def _check_photo(before, tap, after):
    if tap.kind not in ("Photo", "Sample"):
        return
    if tap.reading is None or not tap.reading.cards:
        assert after.problem
        assert after.screen not in ("count/result", "count/verdict", "discard/advice")
        return
    if _entry(after) is None or _added_events(before, after):
        return
    cards, entry = _cards(before), _entry(before)
    if _entry(after).shown:
        assert _as_in_an_address(_entry(after).table) == _as_in_an_address(entry.table)
        return
    if len(tap.reading.cards) == 1 and entry.missing == 1:
        card = str(tap.reading.cards[0].card)
        is_possible = card not in map(str, entry.table.cards)
        if is_possible and sum(str(other)[0] == card[0] for other in entry.table.cards) < 4:
            assert _cards(after) == cards + Counter([card])
    _check_doubts_show(tap.reading, after)


def _check_doubts_show(reading, player):
    buttons = player.view.buttons
    shown = {b.cards[0]: b for b in (*buttons.get("held", ()), *buttons.get("choices", ()))}
    for seen in reading.cards:
        if seen.card in shown and seen.card != _entry(player).cut:
            assert ("doubtful" in shown[seen.card].style) == seen.doubtful
            assert shown[seen.card].rank_hidden == seen.rank_hidden


def _picked(player):
    return [code for code, b in player.offered.items() if code.startswith("pick:") and b.pressed]


def _check_selection_is_kept(before, tap, after):
    if tap.kind in ("Finish", "Hint", "UndoFind"):
        assert _picked(after) == _picked(before)


# The Count tab.


def _check_total(player):
    values = player.view.values
    if values.get("peg"):
        cards, go = player.row.split(), player.model.hand.go
        is_31 = model.count_of(cards) == 31
        assert values["peg"].total == model.pile_points(cards) + (go and not is_31)
    elif "show" in values and not values["question"]:
        show, suits = values["show"], player.model.hand.options.suits
        hand = tuple(map(str, show.hand))
        assert sorted((*hand, str(show.starter))) == sorted(_cards(player).elements())
        assert show.total == model.show_points(hand, str(show.starter), show.crib, suits)


def _check_last_starter(player):
    for button in player.view.buttons.get("suggestion", ()):
        last, card = _history(player)[0], button.message.card
        assert card in last.cards
        assert last.starter_card in (card, None)
        assert not player.model.history[0].options.crib


def modes(player):
    return {name: getattr(player.model, name, None) for name in ("claims_first", "learns")}


def _check_mode_is_kept(before, tap, after):
    changed = {"SetClaimsFirst": "claims_first", "SetLearning": "learns"}.get(tap.kind)
    assert {name for name, _ in modes(before).items() ^ modes(after).items()} <= {changed}


# The Game tab.


def _replaces_match(tap):
    return tap.kind in ("StartMatch", "OpenFile", "GoOnWithMatch", "DeleteMatch")


def _added_events(before, after):
    if "game" not in before.stored or before.stored["game"] == after.stored.get("game"):
        return []
    return after.saved["events"][len(before.saved["events"]) :]


def _shelf(player):
    return {name: text for name, text in player.stored.items() if name.startswith("match.")}


def _story(text, with_undone):
    """Return a saved game's players, followed by its events."""
    saved = json.loads(text)
    return [saved["players"], *saved["events"], *(saved["undone"] if with_undone else ())]


def _check_no_match_is_lost(before, tap, after):
    assert {f"summary.{name}" for name in _shelf(after)} == {
        name for name in after.stored if name.startswith("summary.")
    }
    if not _replaces_match(tap):
        _check_later_games_are_kept(before, tap, after)
    if not _replaces_match(tap) and _shelf(before).items() <= _shelf(after).items():
        return
    texts = _shelf(before)
    if _replaces_match(tap) and "game" in before.stored:
        texts["game"] = before.stored["game"]
    if tap.kind == "DeleteMatch" and isinstance(before.model.screen, DeleteMatchScreen):
        assert texts.pop(before.model.screen.name) not in after.stored.values()
    for text in texts.values():
        _check_is_kept(_story(text, with_undone=False), after)


def _check_is_kept(story, player):
    texts = [text for name, text in player.stored.items() if re.match(r"game$|match\.", name)]
    kept = [_story(text, with_undone=True)[: len(story)] for text in texts]
    assert len(story) == 1 or story in kept


def _check_later_games_are_kept(before, tap, after):
    if "game" not in before.stored or tap.kind == "Redo" or after.saved.get("undone"):
        return
    if any(event["type"] == "next_game" for event in before.saved.get("undone", [])[:-1]):
        _check_is_kept(_story(before.stored["game"], with_undone=True), after)


def _check_board(player):
    """Check the pegs, the dealer and whose turn it is against the second writing of the rules."""
    saved, values = player.saved, player.view.values
    if "layouts" not in values:
        return
    table, game = model.replay(saved), values["game"]
    assert [side.front for side in game.board.sides] == table.pegs
    assert game.deal.dealer == table.dealer
    if player.model.is_on_step:
        assert (player.screen == "game/won") == table.is_won
    if player.screen == "game/play":
        assert values["title"].text == f"{saved['players'][table.turn]} to play"
    if player.screen == "game/cards" and player.model.is_on_step:
        assert values["caption"].startswith(f"{saved['players'][table.counter]}’s")
    if (score := values["announcement"].score) and score.reason != "heels":
        assert saved["players"][score.player] in values["announcement"].text


def _check_new_events(before, tap, after, memory):
    if tap.kind in (*_NUMBERS, "CountCards", "CountPile"):
        memory.caller, memory.has_new_claim = None, True
    elif tap.kind != "Answer":
        memory.has_new_claim = False
    elif before.view.values["question"].about == "caller":
        memory.caller = tap.message.option

    old, new = before.saved["events"], after.saved["events"]
    if new != old and after.model.camera_on:
        memory.event_counts.clear()  # The referee may have added or taken back events of its own.
        return
    if tap.kind == "Undo":
        assert new == old[: len(new)]
        assert new + after.saved["undone"] == old + before.saved["undone"]
        if new != old and memory.event_counts:
            assert len(new) == memory.event_counts.pop()
        return
    assert new[: len(old)] == old
    if len(new) == len(old):
        return
    if _may_answer_a_correction(before, old, new):
        memory.event_counts.clear()  # One Undo may now take back several taps.
    else:
        memory.event_counts.append(len(old))
    if len(new) > len(old) + 1 and new[len(old)].get("reason") == "heels":
        memory.event_counts.append(len(old) + 1)  # His heels and the count are undone in turn.
    event = new[-1]["to"] if new[-1]["type"] == "correct" else new[-1]
    if event and tap.kind != "Redo":
        _check_event_is_what_was_tapped(before, tap, event)
        if memory.has_new_claim and "caller" in event:
            assert str(event["caller"]) == memory.caller, "Nobody was asked who called it."


def _may_answer_a_correction(before, old, new):
    """Say whether a correction follows another, and is about a score that was provisional."""
    if not old or {old[-1]["type"], new[len(old)]["type"]} != {"correct"}:
        return False
    return bool(before.model.game.entries[new[len(old)]["event"]].question)


def _check_event_is_what_was_tapped(before, tap, event):
    message, game = tap.message, before.saved["rules"]["game"]
    if tap.kind in ("Cut", "Lay", "ChangeRank") and event["type"] != "go":
        assert event["card"] == str(message.card)
    if tap.kind == "Peg":
        assert (event["player"], event["points"]) == (message.side, message.points)
    if tap.kind in _NUMBERS:
        said = message.points if tap.kind == "Points" else int(before.model.screen.digits)
        stored = (event.get("points"), event.get("claimed"))
        assert said in stored or (said == 19 and 0 in stored)
    if event.get("reason") == "heels":
        assert event["points"] in (0, 2)
    if event.get("reason") in ("hand", "crib"):
        is_small_crib = event["reason"] == "crib" and game == "five-card"
        held = 4 if is_small_crib else model.CARDS_HELD[game]
        assert event["points"] not in model.impossible_shows(held)
