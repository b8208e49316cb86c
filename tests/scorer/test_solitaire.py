"""These tests deal and score runs of solitaire."""

from dataclasses import replace

from scorer.cards import DECK, codes
from scorer.solitaire import DEALS, Solitaire, shuffle_pack


def test_a_code_deals_the_same_cards_for_good():
    assert codes(shuffle_pack("class")[:6]) == ["9C", "JH", "5S", "8D", "JS", "KS"]


def test_a_run_uses_the_whole_pack_once_and_each_starter_again():
    run = Solitaire("class")
    counted = []
    for deal in range(DEALS):
        if deal > 0:
            assert run.starter(deal - 1) in run.dealt(deal)
        run = replace(run, laid_away=(*run.laid_away, tuple(run.dealt(deal)[:2])))
        run = replace(run, counts=(*run.counts, (), ()))
        counted += [card for count in run.tallies[-2:] for card in count.cards[:-1]]
    run = replace(run, counts=(*run.counts, ()))
    assert run.is_over
    assert sorted([*counted, *run.tallies[-1].cards]) == sorted(DECK)


def test_what_is_missed_is_lost():
    run = Solitaire("4", (tuple(Solitaire("4").dealt(0)[:2]),))  # This code cuts a jack.
    whole = run.tally(0, ())
    whole = whole.with_finds(whole.finds_left)
    assert whole.points > 0
    assert replace(run, counts=(whole.finds,)).score == whole.points + 2
    assert replace(run, counts=((),)).score == 2
