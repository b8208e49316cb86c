"""What each key or tap does to the cards being entered."""

from dataclasses import replace

from scorer import Card, Rank, Suit
from scorer.cards import AnyCard, RankOnly, parse_cards, parse_count
from scorer.errors import RepeatedCardError
from webapp.counting.table import Table
from webapp.errors import InputError, about_field
from webapp.page.card_entry import messages
from webapp.page.card_entry.model import CardEntry, Edit
from webapp.page.loop import not_offered
from webapp.page.messages import Message
from webapp.page.view import count_of


def update_entry(entry: CardEntry, message: Message) -> CardEntry:
    match message:
        case messages.KeyRank(card):
            return _key_rank(entry, card.rank)
        case messages.KeySuit(suit):
            return _key_suit(entry, suit)
        case messages.TypeCards():
            with about_field("typed"):
                return _add_typed(entry, message.form.get("typed", ""))
        case messages.DeleteCard():
            return remove_last_card(entry)
        case messages.AddCard(card):
            return replace(add_card(entry, card), last_keyed=None)
        case messages.EditCard(place):
            return replace(entry.with_table(entry.table), edit=Edit(place), gap=entry.gap)
        case messages.CancelEdit():
            return replace(entry, edit=None)
        case messages.SetCard(place, card):
            return _set_card(entry, place, card)
        case messages.RemoveCard(place):
            return _remove_card(entry, place)
        case messages.SetStarter(place):
            spec = replace(entry.spec, starter_is_cut=False)  # The choice may be a slip.
            return replace(entry.with_table(replace(entry.table, starter=place)), spec=spec)
        case messages.NoOtherCards():
            return replace(entry, table=replace(entry.table, extras=()))
        case messages.StarterInPhoto(is_starter):
            return _settle_starter_in_photo(entry, is_starter)
        case messages.PickShownCard(place):
            return pick_shown_card(entry, place)
        case messages.UseShownCards() if entry.shown:
            return CardEntry(entry.spec, _with_cut(entry.shown, entry.cut))
        case messages.MoveCard(place, new_place):
            cards = list(entry.table.cards)
            cards.insert(new_place, cards.pop(place))
            return entry.with_table(replace(entry.table, cards=tuple(cards)))
        case messages.ReverseCards():
            return entry.with_table(replace(entry.table, cards=entry.table.cards[::-1]))
        case messages.ChooseCard(place):
            return _choose_card(entry, place)
        case messages.ChooseHand(number):
            return _with_chosen(entry, entry.hands[number])
        case messages.ChooseAgain() if entry.all_cards:
            return replace(entry.with_table(entry.all_cards), all_cards=None)
    raise not_offered(message)


def is_possible(entry: CardEntry, message: Message) -> bool:
    """Say whether one pack could supply the cards that the message would leave."""
    try:
        update_entry(entry, message)
    except RepeatedCardError:
        return False
    return True


def add_card(entry: CardEntry, card: AnyCard) -> CardEntry:
    place = len(entry.table.cards) if entry.gap is None else entry.gap
    table = entry.table.with_card(card, place)
    if entry.next_is_starter:
        table = replace(table, starter=place)
    return replace(entry.with_table(table), last_keyed=place)


def pick_shown_card(entry: CardEntry, place: int | None) -> CardEntry:
    """Add one card of a later photo. One that is here already can only be the starter."""
    if place is None or entry.shown is None:
        return replace(entry, shown=None)
    card, seen = entry.shown.cards[place], entry.shown.seen_at(place)
    if card in entry.table.cards and entry.spec.has_starter and entry.table.starter is None:
        return entry.with_table(entry.table.with_starter(card))
    table = add_card(entry, card).table
    return entry.with_table(replace(table, seen=(*table.seen, seen) if seen else table.seen))


def _with_cut(table: Table, cut: AnyCard | None) -> Table:
    return table.with_starter(cut) if cut else table


def last_removable_place(entry: CardEntry) -> int | None:
    if entry.last_keyed is not None:
        return entry.last_keyed
    places = [place for place in range(len(entry.table.cards)) if not entry.is_fixed(place)]
    return places[-1] if places else None


def remove_last_card(entry: CardEntry) -> CardEntry:
    place = last_removable_place(entry)
    return entry if place is None else _remove_card(entry, place)


def _remove_card(entry: CardEntry, place: int) -> CardEntry:
    starter_unsettled = not entry.missing and entry.table.starter is None and not entry.spec.is_play
    leaves_gap = starter_unsettled and place != entry.starter_place
    return replace(entry.with_table(entry.table.without(place)), gap=place if leaves_gap else None)


def _set_card(entry: CardEntry, place: int, card: AnyCard) -> CardEntry:
    return replace(entry.with_table(entry.table.with_confirmed_card(place, card)), gap=entry.gap)


def _key_rank(entry: CardEntry, rank: Rank) -> CardEntry:
    if entry.edit:
        if entry.table.cards[entry.edit.place].suit is None:
            return _set_card(entry, entry.edit.place, RankOnly(rank))
        return replace(entry, edit=Edit(entry.edit.place, rank))
    if entry.awaits_suit and entry.last_keyed is not None:  # another rank for the same card
        table = entry.table.with_confirmed_card(entry.last_keyed, RankOnly(rank))
        return replace(entry, table=table)
    return add_card(entry, RankOnly(rank))


def _key_suit(entry: CardEntry, suit: Suit | None) -> CardEntry:
    place = entry.edit.place if entry.edit else entry.last_keyed
    assert place is not None
    rank = entry.table.cards[place].rank
    if entry.edit and entry.edit.new_rank:
        rank = entry.edit.new_rank
    if suit is None:
        return _set_card(entry, place, RankOnly(rank))
    return replace(_set_card(entry, place, Card(rank, suit)), last_keyed=entry.last_keyed)


def _add_typed(entry: CardEntry, text: str) -> CardEntry:
    cards = parse_count(text) if entry.spec.has_starter else parse_cards(text)
    if len(cards) < entry.missing:  # Too few to reach the starter, so none may be called that.
        cards = parse_cards(text)
    if not cards:
        raise InputError("Type the cards first, such as 5H 10D J.")
    if entry.spec.is_play:
        return entry.with_table(replace(entry.table, cards=(*entry.table.cards, *cards)))
    if len(cards) == entry.spec.size:  # a whole hand stands by itself
        entry = CardEntry(entry.spec)
    elif entry.awaits_suit:
        entry = remove_last_card(entry)
    if len(cards) > entry.missing:
        raise InputError(
            f"That is {count_of(len(cards), 'card')}, and there is room for {entry.missing}."
        )
    for card in cards:
        entry = add_card(entry, card)
    return replace(entry, last_keyed=None)


def _settle_starter_in_photo(entry: CardEntry, is_starter: bool) -> CardEntry:
    table, place = entry.table, entry.possible_starter
    if not is_starter or place is None or table.starter is None:
        return entry.with_table(table)
    # The photo's card takes the place of the rank that was cut, and a held card is then missing.
    return entry.with_table(replace(table, starter=place).without(table.starter))


def _choose_card(entry: CardEntry, place: int) -> CardEntry:
    chosen = set(entry.chosen) ^ {place}
    table = entry.table
    fixed = {place for place in range(len(table.cards)) if entry.is_fixed(place)}
    if len(chosen | fixed) < entry.spec.size:
        return replace(entry, chosen=tuple(sorted(chosen)))
    kept: Table = replace(table, extras=())
    for other in reversed(range(len(table.cards))):
        if other not in chosen | fixed:
            kept = kept.without(other)
    return _with_chosen(entry, kept)


def _with_chosen(entry: CardEntry, chosen: Table) -> CardEntry:
    """Narrow the cards down. A hand may need narrowing again, and the whole photo is still kept."""
    return replace(entry.with_table(chosen), all_cards=entry.all_cards or entry.table)
