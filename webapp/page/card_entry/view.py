"""What the card entry shows and offers at each stage. templates/card_entry/ draws it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from scorer import Card, Rank, Suit
from scorer.cards import AnyCard, RankOnly
from scorer.play import running_counts
from webapp.counting.doubts import Question
from webapp.counting.photos import PROBLEM_TEXT
from webapp.counting.table import MAX_RIVALS, Table
from webapp.page.card_entry import messages
from webapp.page.card_entry.model import PHOTO_WIDTH, CardEntry, Stage
from webapp.page.card_entry.update import is_possible, last_removable_place
from webapp.page.faces import faces_of
from webapp.page.messages import Message, Photo
from webapp.page.photo_scene import PhotoScene, photo_scene
from webapp.page.rendering import spoken_name
from webapp.page.view import Button, count_of, only_if, with_answer_keys

TAKE_PHOTO = Button(Photo(), "Take photo", kind="take-photo", icon="camera")
CHOOSE_PHOTO = Button(Photo(), "Choose photo", kind="choose-photo", icon="photo")
SUIT_ANSWERS = {
    "plain": "No",
    "nobs": "His nobs",
    "flush": "A flush in the hand",
    "full-flush": "A flush with the starter",
}


@dataclass(frozen=True)
class EntryView:
    """The values that the card entry's templates show."""

    entry: CardEntry

    @property
    def prompt(self) -> str:
        entry = self.entry
        if entry.edit:
            return "And its suit?" if entry.edit.new_rank else "Change to what?"
        if entry.shown:
            return "Which one is the starter?" if entry.next_is_starter else "Which card is meant?"
        if entry.spec.is_play:
            return "Tap the cards as laid"
        if entry.stage == Stage.CHOOSING:
            wanted = entry.spec.size - 1 if entry.cut else entry.spec.size
            return f"Which {wanted} cards?"
        if entry.possible_starter is not None:
            return f"Is the {entry.table.cards[entry.possible_starter].label} the starter?"
        if entry.awaits_suit:
            return "And its suit?"
        if entry.next_is_starter:
            return "Which is the starter?"
        has_held_cards = self.empty_places < self._held_places
        noun = "more card" if has_held_cards else "card"
        return f"Tap {count_of(self.empty_places, noun)}"

    @property
    def _held_places(self) -> int:
        spec = self.entry.spec
        return spec.size - 1 if spec.has_starter else spec.size

    @property
    def empty_places(self) -> int:
        """How many held cards are still to come."""
        entry = self.entry
        held = len(entry.table.cards) if entry.starter_place is None else len(entry.table.cards) - 1
        return max(0, self._held_places - held)

    @property
    def running_counts(self) -> list[int]:
        """In the play, the count that each card makes."""
        return running_counts(self.entry.table.cards)

    @property
    def tips(self) -> list[str]:
        photo = self.entry.photo
        return [PROBLEM_TEXT[problem] for problem in photo.problems] if photo else []

    @property
    def scene(self) -> PhotoScene | None:
        entry, table = self.entry, self.entry.table
        if entry.photo is None:
            return None
        seen = [each for place in range(len(table.cards)) if (each := table.seen_at(place))]
        is_whole = entry.missing > 0 or bool(table.extras or entry.photo.problems)
        return photo_scene(seen, PHOTO_WIDTH, entry.photo.height, is_whole)


def rank_keys(
    message_for: Callable[[RankOnly], Message], allowed: Collection[Rank] = tuple(Rank)
) -> list[Button]:
    """Make the thirteen rank keys, of which only the `allowed` ones can be pressed."""
    return [
        Button(
            message_for(card),
            card.label,
            "key",
            enabled=card.rank in allowed,
            key=str(card),
            repeats=True,
        )
        for card in map(RankOnly, Rank)
    ]


def suit_key(message: Message, suit: Suit, enabled: bool = True) -> Button:
    name = suit.name.lower()
    return Button(message, name.capitalize(), "key", "suit", enabled, icon=name, key=suit.name[0])


def card_button(table: Table, place: int, message: Message, wording: str = "{}") -> Button:
    """Draw one of the table's cards as a button. A card that is in doubt always looks so."""
    card, rank_hidden = table.cards[place], table.is_rank_hidden(place)
    label = wording.format("unread card" if rank_hidden else spoken_name(card))
    if table.is_doubtful(place):
        label += ", unclear"
    style = "doubtful" if table.is_doubtful(place) else ""
    mark = faces_of(table.cards, table.starter)[place].mark
    return Button(message, label, style, "card", cards=[card], mark=mark, rank_hidden=rank_hidden)


def named_card_button(card: AnyCard, message: Message, wording: str) -> Button:
    return Button(message, wording.format(spoken_name(card)), kind="card", cards=[card])


def row_buttons(entry: CardEntry, asked: int | None = None) -> dict[str, list[Button]]:
    """Make the row of cards, each of which can be tapped to change it."""
    row: dict[str, list[Button]] = {"held": [], "starter": []}
    table = replace(entry.table, starter=entry.starter_place)
    if entry.edit:
        asked = entry.edit.place
    for place in range(len(entry.table.cards)):
        is_starter = place == entry.starter_place
        wording = "Change the starter, {}" if is_starter else "Change {}"
        editable = not entry.is_fixed(place) and entry.possible_starter is None and not entry.shown
        button = card_button(table, place, messages.EditCard(place), wording if editable else "{}")
        style = (
            f"{button.style} asked" if place in (asked, entry.possible_starter) else button.style
        )
        row["starter" if is_starter else "held"].append(
            replace(button, enabled=editable, style=style)
        )
    choose_again = Button(messages.ChooseAgain(), "Choose other cards", "plain")
    return row | {"choose_again": only_if(entry.all_cards and entry.is_complete, choose_again)}


def stage_buttons(entry: CardEntry, *, with_suits: bool) -> dict[str, list[Button]]:
    """Make the buttons of every stage but COMPLETE.

    Without `with_suits`, suit keys come up only where one is needed.
    """
    if entry.stage == Stage.CHOOSING:
        return _choosing_buttons(entry)
    if entry.stage == Stage.STARTER_IN_PHOTO:
        answers = [
            Button(messages.StarterInPhoto(True), "Yes, it is the starter"),
            Button(messages.StarterInPhoto(False), "No, it was held"),
        ]
        return with_answer_keys(row_buttons(entry) | {"answers": answers})
    if entry.shown and not entry.edit:
        return with_answer_keys(row_buttons(entry) | _shown_buttons(entry, entry.shown))
    possible = [rank for rank in Rank if is_possible(entry, messages.KeyRank(RankOnly(rank)))]
    if entry.edit:
        last_key = Button(messages.RemoveCard(entry.edit.place), "Remove", "key word span-2")
    else:
        last_key = Button(
            messages.DeleteCard(),
            "Delete",
            "key span-2",
            "icon",
            enabled=last_removable_place(entry) is not None,
            icon="delete",
            key="BACKSPACE",
        )
    keys = [
        replace(key, why_not=f"A pack has only four of the {key.label}.")
        for key in rank_keys(messages.KeyRank, possible)
    ]
    buttons = row_buttons(entry) | {"ranks": [*keys, last_key]}
    if with_suits or entry.edit or entry.awaits_suit:
        buttons["suits"] = _suit_keys(entry)
    return buttons | _editing_buttons(entry)


def _shown_buttons(entry: CardEntry, shown: Table) -> dict[str, list[Button]]:
    picks = map(messages.PickShownCard, range(len(shown.cards)))
    is_new = [card not in entry.table.cards for card in shown.cards]
    cards = [
        card_button(shown, place, pick, "It is the {}")
        for place, pick in enumerate(picks)
        if is_possible(entry, pick) and (is_new[place] or not any(is_new))
    ]
    answers = [Button(messages.PickShownCard(None), "None of them" if cards else "Keep my cards")]
    if len(shown.cards) > 1 and is_possible(entry, messages.UseShownCards()):
        answers.append(Button(messages.UseShownCards(), "These are new cards"))
    return {"answer_cards": cards, "answers": answers}


def _suit_keys(entry: CardEntry) -> list[Button]:
    place = entry.edit.place if entry.edit else entry.last_keyed
    keys = []
    for suit in Suit:
        key = suit_key(messages.KeySuit(suit), suit, enabled=False)
        if place is None:
            keys.append(replace(key, why_not="Type the rank first, and then its suit."))
            continue
        rank = (entry.edit and entry.edit.new_rank) or entry.table.cards[place].rank
        why_not = f"The {Card(rank, suit).label} is there already. Check the cards."
        keys.append(replace(key, enabled=is_possible(entry, key.message), why_not=why_not))
    waiting = entry.awaits_suit or (entry.edit is not None and entry.edit.new_rank is not None)
    can_skip = waiting and is_possible(entry, messages.KeySuit(None))
    no_suit = Button(messages.KeySuit(None), "No suit", "key word", enabled=can_skip, key="ENTER")
    return [*keys, no_suit]


def _editing_buttons(entry: CardEntry) -> dict[str, list[Button]]:
    if entry.edit is None:
        return {}
    table, place = entry.table, entry.edit.place
    likely: list[Card] = []
    if (seen := table.seen_at(place)) and not table.is_rank_hidden(place):
        likely = list(dict.fromkeys(seen.rivals + seen.runners_up))
    choices = [
        named_card_button(card, messages.SetCard(place, card), "Change to the {}")
        for card in likely
        if is_possible(entry, messages.SetCard(place, card))
    ][:MAX_RIVALS]
    if entry.spec.has_starter and entry.cut is None and place != table.starter:
        choices.append(Button(messages.SetStarter(place), "It is the starter"))
    if entry.spec.is_play:
        choices += [
            Button(messages.MoveCard(place, new_place), label)
            for new_place, label in ((place - 1, "Laid earlier"), (place + 1, "Laid later"))
            if 0 <= new_place < len(table.cards)
        ]
    cancel = Button(messages.CancelEdit(), "Cancel", "back", icon="back")
    return {"edit_choices": choices, "back": [cancel]}


def _choosing_buttons(entry: CardEntry) -> dict[str, list[Button]]:
    table = entry.table
    cards = [
        replace(
            card_button(table, place, messages.ChooseCard(place)),
            enabled=not entry.is_fixed(place),
            pressed=place in entry.chosen,
        )
        for place in range(len(table.cards))
    ]
    hands = []
    for number, hand in enumerate(entry.hands):
        held = [card for place, card in enumerate(hand.cards) if place != hand.starter]
        starter = [hand.starter_card] if hand.starter_card else []
        hands.append(Button(messages.ChooseHand(number), "These", cards=held + starter))
    return {"choices": cards, "hands": hands}


def question_buttons(entry: CardEntry, question: Question) -> dict[str, list[Button]]:
    """Make the answers to a question about a card, about one more card, or about the starter."""
    return with_answer_keys(_answers(entry, question))


def _answers(entry: CardEntry, question: Question) -> dict[str, list[Button]]:
    table, place = entry.table, question.place
    if question.about == "starter":
        cards = [
            card_button(table, place, messages.SetStarter(place), "The starter is the {}")
            for place in range(len(table.cards))
        ]
        return {"answer_cards": cards}
    assert question.card is not None
    if place is None:
        add = messages.AddCard(question.card)
        return {
            "answers": [
                Button(messages.NoOtherCards(), "Yes, these are right", "main"),
                Button(add, f"No, {question.card.label} too", enabled=is_possible(entry, add)),
            ]
        }
    if table.is_rank_hidden(place) and (suit := question.card.suit) is not None:

        def with_rank(card: RankOnly) -> Message:
            return messages.SetCard(place, Card(card.rank, suit))

        possible = [rank for rank in Rank if is_possible(entry, with_rank(RankOnly(rank)))]
        keys = [replace(key, repeats=False) for key in rank_keys(with_rank, possible)]
        return {"ranks": [*keys, Button(messages.EditCard(place), "Other", "key word span-2")]}
    cards = [
        named_card_button(card, messages.SetCard(place, card), "It is the {}")
        for card in map(Card.parse, question.options)
        if is_possible(entry, messages.SetCard(place, card))
    ]
    seen = table.seen_at(place)
    answers = [Button(messages.EditCard(place), "Another card")]
    if seen and seen.faint:
        answers.append(Button(messages.RemoveCard(place), "Not a card"))
    return {"answer_cards": cards, "answers": answers}
