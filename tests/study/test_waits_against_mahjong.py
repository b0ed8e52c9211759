"""Shanten, waits and helpful tiles against the `mahjong` package; with wilds, against trying every tile."""

from random import Random

import pytest
from mahjong.shanten import Shanten

from scorer.model.hand import Hand
from scorer.model.tiles import BY_NAME, KIND, mpsz
from scorer.regions.registry import rules_named
from scorer.scoring.evaluate import holding
from scorer.scoring.waits import waits_of
from scorer.study.dealer import deal, everyday_recipe, rare_recipe
from tests.support import sample_size


def thirteen_tiles(rng, rules):
    """A concealed hand that was complete, with from none to all of its tiles drawn again."""
    while True:
        recipe = rng.choice([everyday_recipe, rare_recipe])(rng, rules)._replace(melds=0, kongs=0)
        if hand := deal(rng, rules, recipe, [0]):
            kinds = sorted(rules.forms.kinds)
            tiles = rng.sample([KIND[tile] for tile in hand.tiles], 13 - rng.choice([0, 0, 0, 1, 1, 2, 4, 13]))
            tiles += rng.choices(rng.choice([kinds, kinds, kinds[:9]]), k=13 - len(tiles))
            if max(map(tiles.count, tiles)) <= 4 and rules.forms.kinds.issuperset(tiles):
                return sorted(tiles)


def their_shanten(tiles):
    return Shanten().calculate_shanten([tiles.count(kind) for kind in range(34)])


def test_shanten_and_waits_agree_with_the_mahjong_package():
    rng, rules = Random(1), rules_named("riichi")
    differing = []
    for _ in range(sample_size(400)):
        tiles = thirteen_tiles(rng, rules)
        steps = their_shanten(tiles)
        nearer = [kind for kind in range(34) if tiles.count(kind) < 4 and their_shanten([*tiles, kind]) < steps]
        ours = waits_of(rules, Hand(tuple(tiles), None, ()))
        listed = [(BY_NAME[each.tile], each.left) for each in (*ours.waits, *ours.helpful)]
        if (ours.shanten, listed) != (steps, [(kind, 4 - tiles.count(kind)) for kind in nearer]):
            differing.append((mpsz(tiles), ours.shanten, steps))
    assert differing == []


@pytest.mark.parametrize("name", ["mcr", "jipinghu", "tuidaohu"])
def test_a_wild_is_as_good_as_the_best_tile(name):
    rng, rules = Random(2), rules_named(name)
    for _ in range(sample_size(400) // 20):
        tiles = thirteen_tiles(rng, rules)
        tiles.pop(rng.randrange(13))
        wild = rng.choice([kind for kind in range(34) if kind not in tiles])
        best = min(holding(rules, (*tiles, kind), (), None).shanten() for kind in range(34) if tiles.count(kind) < 4)
        assert holding(rules, (*tiles, wild), (), wild).shanten() == best, mpsz(tiles)
