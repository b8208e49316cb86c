"""Following a deal with the live camera: what it watches for, and what its sightings do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorer import Card, CribbageError, moves
from scorer.cards import AnyCard, cards_with_suits, may_be_same_card
from scorer.events import Cut
from vision import SeenCard
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import table_from_reading
from webapp.page.game.camera import Camera
from webapp.page.game.deal_taps import after_spread_tap, happening
from webapp.page.game.session import Session
from webapp.page.spread import Need, Spread
from webapp.page.spread_link import spread_from
from webapp.page.visit import Visit


def _camera(session: Session) -> Camera:
    """Of the deal in hand."""
    deal = f"{session.match.number}.{session.game.deal.number}"
    return session.camera if session.camera.deal == deal else Camera(deal)


def _hands_counted(session: Session) -> list[tuple[AnyCard, ...]]:
    return [entry.show.hand for entry in session.game.entries_this_deal if entry.show]


def _laid(session: Session) -> list[AnyCard]:
    deal = session.game.deal
    return [laid.card for laid in deal.play.laid] + ([deal.starter] if deal.starter else [])


def _last_deal(session: Session) -> tuple[tuple[Card, ...], ...]:
    """Its cards, which may still lie there, until the camera has seen one of this deal."""
    last = session.camera
    if last == _camera(session):
        return ()
    return (tuple(dict.fromkeys((*last.seen, *last.counted))),)


def _has_seen_the_starter(session: Session) -> bool:
    starter = session.game.deal.starter
    return starter is not None and any(may_be_same_card(starter, c) for c in _camera(session).seen)


def watch_for(session: Session) -> LiveTarget | None:
    camera, draft, screen = _camera(session), session.draft, session.screen
    known = [*camera.seen, *cards_with_suits(_laid(session))]
    if draft.fact is not None or draft.ranks or draft.cards is not None:
        return None
    if screen == "cut":
        return LiveTarget("cut", ignore=camera.seen, before=_last_deal(session))
    if screen == "play":
        if not camera.seen:  # it has yet to find a starter that was keyed
            known = [card for card in known if card != session.game.deal.starter]
        return LiveTarget("play", ignore=tuple(dict.fromkeys(known)), before=_last_deal(session))
    if screen != "cards":
        return None
    hands, own = _hands_counted(session), session.known_spread.table.cards
    known = known if session.is_crib else cards_with_suits(_laid(session))
    known += cards_with_suits([card for hand in hands for card in hand])
    ignore = tuple(dict.fromkeys(card for card in known if card not in own))
    counted = tuple(card for card in camera.counted if card != session.expected.known)
    return LiveTarget("hand", session.expected, ignore, (*hands, counted))


def unlaid(session: Session) -> Spread:
    """The new cards that the players are being asked about."""
    return spread_from(session.draft.cards or {}, Need(0, starter=False))


def _laying(session: Session, card: Card, visit: Visit) -> Session:
    """A refusal is said, and not raised, so that the card is still remembered as seen."""
    try:
        return happening(session, *moves.laying(session.game, card))
    except CribbageError as error:
        visit.error = str(error)
        return session.doing()


def _lay_or_ask(session: Session, spread: Spread, visit: Visit, first_sight: bool) -> Session:
    """At first sight, a card may be a starter that was skipped or keyed wrongly."""
    cards = spread.table.cards
    if not cards or session.game.deal.step.is_count or session.game.board.winner is not None:
        return session.doing()
    may_be_the_starter = first_sight and not _has_seen_the_starter(session)
    if len(cards) == 1 and not (spread.table.is_doubtful(0) or may_be_the_starter):
        return _laying(session, cards_with_suits(spread.table.cards)[0], visit)
    return session.doing("which").with_spread(spread)


def _keyed_already(session: Session, cards: Sequence[SeenCard]) -> dict[SeenCard, Card]:
    """Those that the players had keyed as a rank, each with its name."""
    ranks = Counter(card.rank for card in _laid(session) if card.suit is None)
    ranks.subtract(card.rank for card in _camera(session).keyed)
    keyed = {}
    for seen in sorted(cards, key=lambda seen: seen.doubtful):
        if name := next((c for c in (seen.card, *seen.rivals) if ranks[c.rank] > 0), None):
            keyed[seen] = name
            ranks[name.rank] -= 1
    return keyed


def after_seen(session: Session, visit: Visit) -> Session:
    reading, camera, watch = visit.reading(), _camera(session), watch_for(session)
    names = tuple(seen.card for seen in reading.cards)
    if watch is None or not names or set(names) & set(watch.ignore):
        return session  # a tap came first
    if watch.what == "hand":
        return replace(after_spread_tap(session, visit), camera=replace(camera, counted=names))
    first_sight, starter = not camera.seen, session.game.deal.starter
    camera = replace(camera, seen=(*camera.seen, *names))
    if watch.what == "cut":
        return replace(happening(session, Cut(names[0])), camera=camera)
    played = [seen for seen in reading.cards if seen.card != starter]
    keyed = _keyed_already(session, played)
    camera = replace(camera, keyed=(*camera.keyed, *keyed.values()))
    new = tuple(seen for seen in played if seen not in keyed)
    table = table_from_reading(replace(reading, cards=new, maybe=(), starter=None))
    return _lay_or_ask(replace(session, camera=camera), Spread(Need(0), table), visit, first_sight)


def after_which_tap(session: Session, visit: Visit) -> Session | None:
    spread = unlaid(session)
    match visit.tap:
        case ["first", place, name] if place in map(str, range(len(spread.table.cards))):
            after = _laying(session, Card.parse(name), visit)
            rest = spread.with_table(spread.table.without(int(place)))
            return after if visit.error else _lay_or_ask(after, rest, visit, first_sight=True)
    return None
