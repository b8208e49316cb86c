"""The page's logic, through the requests that its script makes. tests/browser has the rest."""

import html
import json
import re

import pytest
from hypothesis import given, settings, strategies

from tests.support import ROOT, seen


class Player:
    """Does what the page's script does: holds the link and what is kept, and sends taps."""

    def __init__(self, client, staged, upload):
        self.client, self.staged, self.upload = client, staged, upload
        self.url, self.kept, self.now = "/", {}, 1000

    def tap(self, value="", **fields):
        kept = {f"kept-{name}": text for name, text in self.kept.items()}
        data = {"do": value, "now": self.now, **kept, **fields}
        reply = self.client.post(self.url, data=data, headers={"X-Fragment": "1"}).json
        self.url, self.html = "/" + reply["url"].removeprefix("./"), reply["html"]
        self.kept |= reply["keep"]
        return self

    def visit(self, url):
        self.url = url
        return self.tap()

    def snap(self, *cards, **options):
        self.staged.stage(*(cards[0].split() if len(cards) == 1 else cards), **options)
        return self.tap("photo", **self.upload())

    def find(self, pattern):
        return [html.unescape(found) for found in re.findall(pattern, self.html)]

    @property
    def total(self):
        return int(self.find(r"data-total>(\d+)")[0])

    @property
    def question(self):
        return "".join(self.find(r'data-question="(\w+)"'))

    @property
    def offers(self):
        return self.find(r'value="(peg:[^"]+)"')

    def scores(self):
        here = self.url
        found = [int(score) for score in self.visit("/board").find(r"data-score>(\d+)")]
        self.visit(here)
        return found

    def begin(self, seats="2", target="121"):
        return self.visit("/board").tap("begin", seats=seats, target=target).visit("/")


@pytest.fixture
def player(staged_client, staged, upload):
    return Player(staged_client, staged, upload)


@pytest.fixture
def dealt(player):
    return player.snap("4C 5H 6S JD 5D", starter="5D")


def test_a_version_1_link_opens_whole(staged_client):
    link = "/?v=1&cards=4C-5H..6H-6S-JD-5D&extras=9C&starter=5D&crib=1&mode=dispute&claim=19"
    page = staged_client.get(link + "&really_19=1&muggins=0").text
    assert "Provisional: Over by 2." in page
    assert "Is it 5♥ or 6♥?" in page
    assert re.findall(r'value="([\w:]+)" aria-pressed="true"', page) == [
        "crib:1",
        "muggins:0",
        "mode:dispute",
    ]
    assert "newer cribsnap" in staged_client.get("/?v=2&cards=other").text


def test_a_shared_verdict_keeps_its_rule_and_leaves_the_deal_alone(dealt):
    remembered = dealt.kept["deal"]
    dealt.visit("/?v=1&cards=2C-3C-4D-9S-KH&starter=KH&claim=1&muggins=0").tap("crib:1")
    assert ("with muggins off" in dealt.html, dealt.kept["deal"]) == (True, remembered)


def test_the_starter_serves_two_more_counts_and_is_then_confirmed(dealt):
    assert (dealt.snap("TC TH 2S 9H").total, dealt.question) == (6, "")
    assert (dealt.snap("KC 7H 8S 3H").total, dealt.question) == (6, "")
    assert (dealt.snap("AC AH 2D 9S").question, "last count" in dealt.html) == ("stale", True)
    assert dealt.tap("stale:same").question == ""


@pytest.mark.parametrize(
    ("before", "seconds", "cards", "starter", "reason"),
    [
        ("crib:1", 0, "TC TH 2S 9H", None, "last count"),
        ("crib:0", 200, "TC TH 2S 9H", None, "a while"),
        ("crib:0", 200, "TC TH 2S 9H 5D", None, "a while"),
        ("crib:0", 0, "TC TH 2S 4C", None, "already counted"),
        ("crib:0", 0, "TC TH 2S 9H 8C", None, "another starter"),
        ("crib:0", 0, "TC TH 2S 5D 8C", "8C", "another starter"),
        ("sample", 0, "TC TH 2S 9H", None, "sample picture"),
    ],
)
def test_a_stale_starter_never_counts_unasked(dealt, before, seconds, cards, starter, reason):
    dealt.tap(before).now += seconds
    dealt.snap(cards, starter=starter)
    assert (dealt.question, reason in dealt.html, "provisional" in dealt.html) == (
        "stale",
        True,
        True,
    )
    assert dealt.tap("crib:0").question == "stale"


def test_a_typed_hand_is_checked_against_the_deal_too(dealt):
    assert dealt.tap("enter").tap("type", typed="TC TH 2S 4C").question == "stale"
    assert dealt.tap("set:4C:4H").question == ""
    assert dealt.tap("enter").tap("type", typed="AC 2C 3D 9S 5D").total == 7
    assert "starter=8D" in dealt.tap("enter").tap("type", typed="AC 2C 3D 9S 8D").url


def test_a_new_deal_asks_for_its_starter(dealt):
    dealt.snap("TC TH 2S 4C").tap("stale:new")
    assert "Which card is the starter?" in dealt.html
    assert (dealt.tap("add:TD").total, json.loads(dealt.kept["deal"])["starters"]) == (6, "TD")


def test_the_remembered_starter_among_four_is_not_assumed(dealt):
    assert "is among these four" in dealt.snap("TC TH 2S 5D").html


def test_a_starter_that_was_only_guessed_is_asked_for_next_time(player):
    assert player.snap("2C 5H 6S 9D KC").question == ""
    assert "Which card is the starter?" in player.snap("TC TH 2S 9H").html


def test_going_back_to_an_earlier_deal_does_not_revive_its_starter(dealt):
    earlier = dealt.url
    dealt.tap("new-deal").visit(earlier).tap("crib:0")
    assert "Which card is the starter?" in dealt.snap("TC TH 2S 9H").html


def test_hand_or_crib_is_chosen_for_one_count_only(player):
    assert player.tap("crib:1").snap("2H 4H 6H 8H QS", starter="QS").question == ""
    assert player.tap("new-deal").snap("2D 4D 6D 8D KS", starter="KS").question == "crib"


def test_a_doubt_is_settled_in_one_tap(player):
    player.snap("4C", seen("5H", rivals="6H"), "6S", "9D", "5D", starter="5D")
    assert (player.question, player.tap("set:5H:6H").question, player.total) == ("card", "", 16)


def test_nothing_of_the_count_is_sent_before_the_claim(player):
    player.begin().tap("mode:dispute").snap("4C 5H 6S JD 5D", starter="5D")
    assert not player.find(r"data-total|Fifteen|peg:")


def test_a_provisional_count_cannot_be_pegged(player):
    assert player.begin().snap("2H 4H 6H 8H QS", starter="QS").offers == []
    assert player.tap(player.tap("crib:0").offers[0]).scores() == [0, 4]


def test_a_verdict_replaces_the_pegged_claim_or_adds_to_it(player):
    player.begin().visit("/board").tap("direct:1:20").visit("/")
    player.snap("4C 5H 6S JD 5D", starter="5D").tap("claim", points="20")
    replacing, adding = player.offers[:2]
    kept = dict(player.kept)
    assert player.tap(replacing).scores() == [3, 17]
    player.kept = kept
    assert player.tap(adding).scores() == [3, 37]
    assert "has changed" in player.tap(adding).html


def test_three_players_are_asked_who_called(player):
    player.begin(seats="3").snap("4C 5H 6S JD 5D", starter="5D").tap("claim", points="12")
    assert "Who called it?" in player.html
    assert player.tap(player.offers[1]).scores() == [0, 12, 5]


def test_his_heels_is_offered_once(player):
    assert 'value="heels"' in player.begin().visit("/board").tap("cut:JH").html
    assert 'value="heels"' not in player.tap("heels").html
    assert player.scores() == [2, 0]


def test_a_go_after_pegging_adds_its_point_once(player):
    player.begin().visit("/pegging").tap("lay:KH").tap("lay:8D").tap("lay:8S")
    player.tap(player.offers[0]).tap("go").tap("go")
    assert player.tap(player.offers[0]).scores() == [0, 3]


def test_a_play_from_an_earlier_deal_cannot_be_pegged(player):
    play = player.begin().visit("/pegging").tap("lay:KH").tap("lay:5D").url
    player.visit("/board").tap("next-deal").visit(play)
    assert (player.offers, "not from the board" in player.html) == ([], True)
    assert "Player 1 to play" in player.tap("again").html


@pytest.mark.parametrize("damage", ["{", '{"format": "cribsnap-game", "version": 2}', "[" * 9999])
def test_a_kept_game_that_cannot_be_opened_is_left_as_it_is(player, damage):
    player.kept["game"] = damage
    assert "left as it is" in player.visit("/board").tap("direct:0:2").html
    player.visit("/").snap("4C 5H 6S JD 5D").visit("/pegging").tap("lay:5H")
    assert player.kept["game"] == damage


def test_the_version_1_save_shows_on_the_board(player):
    player.kept["game"] = (ROOT / "tests/scorer/game-v1.json").read_text()
    assert player.scores() == [2, 0]


def test_users_text_stays_text(player):
    player.visit("/board").tap("begin", seats="2", target="61", name0='<b x="y">')
    assert ("<b x" in player.html, "&lt;b x" in player.html) == (False, True)
    assert "<i>" not in player.visit("/").tap("enter").tap("type", typed="<i>").html


def test_a_refused_upload_without_javascript_keeps_the_entries(staged_client, upload):
    reply = staged_client.post("/", data=upload(b"text", do="photo", claim="12", crib="1"))
    assert (reply.status_code, 'value="12"' in reply.text, '"1" selected' in reply.text) == (
        415,
        True,
        True,
    )


@settings(max_examples=40)
@given(strategies.sampled_from(["/", "/pegging", "/board", "/discard"]), strategies.randoms())
def test_any_walk_through_the_buttons_gives_screens(staged_client, staged, upload, tab, random):
    player = Player(staged_client, staged, upload).begin(
        seats=random.choice(["2", "3", "partners"])
    )
    player.visit(tab)
    if tab in ("/", "/discard"):
        cards = ["4H", seen("5H", rivals="6H"), "JH", seen("9H", faint=True), "5D", "KS", "AS"]
        player.snap(*cards[: random.randint(2, 7)], maybe=[seen("2C", faint=True)])
    for _ in range(12):
        taps = player.find(r'<button[^>]* name="do" value="([^"]+)"(?! disabled)')
        kind = random.choice(sorted({tap.split(":")[0] for tap in taps}))
        player.tap(random.choice([t for t in taps if t.split(":")[0] == kind]), points="7")
        assert "<h1" in player.html


LINK_NAMES = "cards starter extras changing photo claim remembered stale moves players first dealt"
LINK_VALUES = ["5H", "5H-5H", "2C-3C-4C-5C-6D..7D.f.1_2_3_4", "go", "9", "-1", "²", "over", "", "."]


@given(
    strategies.sampled_from(["/", "/pegging", "/discard"]),
    strategies.dictionaries(
        *map(strategies.sampled_from, (LINK_NAMES.split(), LINK_VALUES)), max_size=3
    ),
)
def test_no_damaged_link_gives_a_500(staged_client, tab, query):
    assert staged_client.get(tab, query_string=query).status_code in (200, 400)
