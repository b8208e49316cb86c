"""Pegging, the board and discards."""

import json


def scores(phone):
    return [int(text) for text in phone.page.locator("[data-score]").all_inner_texts()]


def begin(phone, *names, seats=None, target="121"):
    phone.tab("Board").page.get_by_role("radio", name=seats or str(len(names)), exact=True).check()
    for n, name in enumerate(names, 1):
        phone.page.get_by_role("textbox", name=f"Player {n}").fill(name)
    phone.page.get_by_role("radio", name=target, exact=True).check()
    return phone.reload().check(f"setup-{len(names)}").tap("Start the game")


def test_a_game_to_a_skunk(phone, server):
    begin(phone, "North", "South").sees("North deals").check("board-new")
    phone.tap("Set the starter").check("cut").tap("jack of hearts").check("heels")
    assert scores(phone.tap("Peg his heels", exact=False)) == [2, 0]

    phone.tab("Pegging").sees("South to play").pick("4C 6D 5H").sees(
        "fifteen for 2, run of three for 3"
    )
    phone.enter("What did South claim", 2).sees("Under by 3").check("pegging-verdict")
    assert scores(phone.tap("Peg it", exact=False).tab("Board")) == [5, 2]

    phone.tab("Count").snap("AC 5H 9S KD").shows_total(6).check("count-offer")
    phone.tap("South pegs 6 for the hand", exact=False).check("count-pegged")
    assert scores(phone.tab("Board").enter("Points for North", 10)) == [15, 8]

    phone.tab("Count").tap("Dispute").snap("6D 7S 8H 2C").enter("How many points", 10).sees(
        "Over by 3"
    )
    phone.check("verdict-offer").tap("replacing the 10", exact=False)
    assert scores(phone.tab("Board")) == [12, 11]

    assert scores(phone.enter("Points for South", 99).tap("Undo")) == [12, 11]
    server.stop()
    server.start()
    assert scores(phone.reload().enter("Points for South", 70).tap("South +2")) == [12, 83]
    phone.page.get_by_text("Log", exact=True).click()
    phone.sees("3 to North for muggins").check("board")

    phone.enter("Points for North", 115).sees("Game to North", "A skunk", "2 games").check("skunk")
    assert scores(phone.tap("Undo")) == [12, 83]
    phone.enter("Points for North", 109).tap("Next game").sees("South deals", "2 games")


def test_a_game_is_saved_and_opened_and_a_bad_save_refused(phone, open_phone):
    begin(phone, "North", "East", "South", "West", seats="Partners", target="61")
    phone.enter("Points for East & West", 35).check("board-partners")
    with phone.page.expect_download() as download:
        phone.tap("Save to a file")
    saved = download.value.path().read_bytes()

    other = open_phone("board")
    assert scores(other.choose(saved, "Open a saved game").settle()) == [0, 35]
    other.tap("New or open").choose(saved[:40], "Open a saved game").settle().sees("damaged").check(
        "bad-save"
    )
    newer = json.dumps(json.loads(saved) | {"version": 2})
    other.choose(newer.encode(), "Open a saved game").settle().sees("newer cribsnap")
    assert scores(other.tap("Cancel")) == [0, 35]

    other.page.evaluate("text => localStorage.setItem('cribsnap.game', text)", newer)
    other.reload().sees("left as it is").check("kept-damaged")
    assert other.page.evaluate("localStorage.getItem('cribsnap.game')") == newer


def test_four_single_players_say_who_called(phone):
    begin(phone, "North", "East", "South", "W" * 24)
    phone.tab("Count").tap("Try a sample").enter("another number", 12).sees("Who called it?").check(
        "who-called"
    )
    assert scores(phone.tap("South called it", exact=False).tab("Board").check("board-four")) == [
        0,
        12,
        5,
        0,
    ]


def test_pegging_turns_goes_and_refusals(phone):
    phone.tab("Pegging").check("pegging-new").pick("KH QD 8S").sees("Dealer to play")
    phone.pick("5C").sees("past 31").check("pegging-refused")
    phone.pick("KH").sees("already been played")
    phone.tap("Go").sees("Pone to play").tap("Go").sees(
        "Pone makes 28: go or last card for 1", "Dealer to play"
    )
    assert phone.page.locator("[data-count]").inner_text() == "0"
    phone.pick("7C 7D").reload().sees("pair for 2").check("pegging")
    phone.tap("Take back").sees("Dealer makes 7")


def test_discards_from_a_photo_and_from_taps(phone):
    phone.tab("Discard").check("discard-start").snap("5H 5D 5S JC 2C 9D").sees("Whose crib").check(
        "discard-ask"
    )
    phone.tap("Their crib").sees("rest of the crib is random", "leave out the play").check(
        "discard"
    )
    assert phone.page.locator(".advice tbody tr").count() == 15
    assert set(phone.cards(".hand .lit")) == {"5H", "5D", "5S", "JC"}
    phone.tap("Enter cards", "Five dealt").pick("AC 4H 7S").check("discard-enter").pick("8D KD")
    assert phone.tap("Our crib").page.locator(".advice tbody tr").count() == 5
