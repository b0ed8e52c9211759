"""Wilds under mcr and jj: worked hands, and the search beside trying every substitution."""

from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import pytest

import scorer
from scorer.model.tiles import KINDS, counts, tally
from scorer.notation.writer import write
from scorer.readings.search import shapes, shapes_of
from scorer.readings.shapes import meld_group
from scorer.regions.mcr.scoring import Ceiling
from scorer.regions.registry import rules_named
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import every_value
from tests.support import patterns, refusal, sample_size

pytest.importorskip("MahjongGB")

from tests.oracles.mcr_peer import peer_fans, total
from tests.oracles.wild_hands import wild_hand


@pytest.mark.parametrize(
    ("hand", "fan", "stand_ins"),
    [
        ("123m46m789m34p33z7z+5p ron wild:7z", 19, "5m"),  # straight 16, concealed 2, voided suit 1
        ("123m456m789m34p33z+7z tsumo wild:7z", 21, None),  # a drawn wild is wild
        ("123m456m789m34p33z+5p ron wild:5m", 19, "5m"),  # it may stand for itself
        ("19m19p19s12345z55m+6z ron wild:5m", 88, None),
        ("11123456789m77z+5m ron wild:7z", 91, "9m 9m"),  # nine gates, won on the 5
        ("147m258p369s123z5m+4z ron wild:5m", 24, None),
        ("111222333z5555m+4z ron wild:5m", 199, None),  # as the pair, the discard opens no pung
    ],
)
def test_a_wild_stands_for_what_scores_best(hand, fan, stand_ins):
    result = scorer.score(hand, "mcr")
    assert result.fan == fan
    assert stand_ins in (None, " ".join(tile for group in result.reading for tile in group.wilds))


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ("123m456m789m34p33z+7z ron wild:7z", "not-a-win"),  # a discarded wild is only itself
        ("123m456m789m34p33z+7z chankan wild:7z", "not-a-win"),
        ("7z [111m] [234p] [567s] [789s] +1m ron wild:7z", "not-a-win"),  # a fifth 1m
        ("456m789m34p33z [123m] +5p ron wild:1m", "bad-meld"),
        ("456m789m34p33z [7777z] +5p ron wild:7z", "bad-meld"),
        ("123m456m789m345p7z+7z ron fourth-tile wild:7z", "conflict"),
    ],
)
def test_what_a_wild_cannot_do(hand, code):
    assert refusal(hand, "mcr").code == code


def test_a_concealed_kong_of_wilds_is_at_face_value():
    assert patterns("456m789m34p33z (7777z) +5p ron wild:7z", "mcr")["dragon-pung"] == 2


@pytest.mark.parametrize(("word", "fan"), [("chankan", "robbing-the-kong"), ("fourth-tile", "last-tile")])
def test_a_wild_that_copies_the_winning_tile_forfeits_the_fan(word, fan):
    assert fan in patterns(f"123m456m789m3p33z7z+5p ron {word} wild:7z", "mcr")
    result = scorer.score(f"123m456m789m345p7z+1s ron {word} wild:7z", "mcr")
    assert fan not in [item.id for item in result.patterns]
    assert word in result.notes[0]


def substituted(win, forms):
    """The win with real tiles for its wilds, in every way that makes a hand with no fifth copy."""
    *before, last = win.tiles
    drew_a_wild = last == win.wild and win.discarder is None
    real = [tile for tile in before if tile != win.wild]
    melded = tally(tile for meld in win.melds for tile in meld.tiles)
    for more in combinations_with_replacement(KINDS, len(before) - len(real) + drew_a_wild):
        tiles = [*real, *more] if drew_a_wild else [*real, *more, last]
        tallied = tally(tiles)
        concealed, held = counts(tallied), counts(tallied + melded)
        if not shapes(concealed, 0, len(win.melds), forms) or max(held) > 4:
            continue
        for winning in set(more) if drew_a_wild else [last]:
            tiles.remove(winning)
            tiles.append(winning)
            yield replace(win, tiles=tuple(tiles), concealed=concealed, held=held, wild=None)


def best(values):
    return max((value.rank for value in values), default=None)


def odd_house(rng, rules):
    """Any fan may be worth nothing, a lot, or be turned off."""
    chosen = rng.sample(rules.scoring.PATTERNS, rng.choice([5, 30, len(rules.scoring.PATTERNS)]))
    return rules.variant({}, {fan.id: rng.choice([None, 0, 1, 7, 50, 300]) for fan in chosen})


def wins(name, house, mix):
    """`mix` is how many hands hold each number of wilds."""
    rng = Random(f"{name} {house}")
    for wilds, hands in enumerate(mix, 1):
        for _ in range(hands):
            rules = odd_house(rng, rules_named(name)) if house else rules_named(name)
            hand = wild_hand(rng, rules, wilds)
            win = checked(rules, hand)
            if win.concealed[win.wild]:  # not a kong of them
                yield rules, win, f"{write(hand)} {rules.house_values}"


every_table = pytest.mark.parametrize("name", ["mcr", "mcr-wmo", "jj"])
with_and_without_house_values = pytest.mark.parametrize("house", [False, True])
SIZE = sample_size(1000)


@every_table
@with_and_without_house_values
def test_the_search_finds_what_brute_force_does(name, house):
    for rules, win, line in wins(name, house, [SIZE // 20, SIZE // 50, SIZE // 500, SIZE // 1000]):
        assert best(rules.scoring.contenders(win)) == best(
            v for each in substituted(win, rules.forms) for v in every_value(rules, each)
        ), line


@every_table
@with_and_without_house_values
def test_no_reading_rises_above_the_ceiling_of_its_shape(name, house):
    for rules, win, line in wins(name, house, [SIZE // 40] * 4):
        ceiling = Ceiling(rules.scoring, rules.scoring.sections, win, tuple(map(meld_group, win.melds)))
        most = {tuple(group.tiles for group in shape.groups): ceiling(shape) for shape in shapes_of(win, rules.forms)}
        for value in every_value(rules, win):
            assert value.base <= most[tuple(group.tiles for group in value.view.groups if not group.melded)], line


def test_the_search_finds_what_the_peer_does_by_brute_force():
    for rules, win, line in wins("mcr", False, [SIZE // 4, SIZE // 8, SIZE // 100, SIZE // 500]):
        assert max((value.base for value in rules.scoring.contenders(win)), default=0) == total(peer_fans(win)), line
