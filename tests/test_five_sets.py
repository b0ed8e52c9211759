"""Readings, waits and shanten of 16-tile hands agree with brute force."""

from random import Random

import pytest

from scorer.model.tiles import counts, mpsz, tally
from scorer.readings.distance import Holding
from scorer.readings.search import shapes, waits_by_shape
from scorer.readings.shapes import Forms
from tests.oracles import brute_force
from tests.support import sample_size

SETS_ONLY = Forms(sets=5)
WITH_PAIRS = Forms(sets=5, special=frozenset(["eight-pairs"]), four_alike=True)
POOLS = [range(9), range(6), range(18), range(34), [*range(9, 14), *range(27, 31)]]


def hands(count, size, most_swaps):
    """Complete hands of both forms, mostly from few kinds so that they read in several ways, then spoilt a little."""
    rng, found = Random(size), []
    while len(found) < count:
        pool = list(rng.choice(POOLS))
        sets = [each for each in brute_force.SETS if set(each) <= set(pool)]
        tiles = [*sum(rng.choices(sets, k=5), ()), *[rng.choice(pool)] * 2]
        if rng.random() < 0.3:
            tiles = rng.choices(pool, k=7) * 2 + [rng.choice(pool)] * 3
        swaps = rng.randint(0, most_swaps)
        tiles = rng.sample(tiles, size - swaps) + rng.choices(pool, k=swaps)
        if max(map(tiles.count, tiles)) <= 4:
            found.append(tuple(sorted(tiles)))
    return found


def test_readings():
    several = paired = 0
    for tiles in hands(sample_size(150), 17, 1):
        found = shapes(counts(tally(tiles)), 0, 0, WITH_PAIRS)
        splits = [tuple(sorted(group.tiles for group in each.groups)) for each in found if each.form == "sets"]
        assert sorted(splits) == sorted(brute_force.splits(tiles)), mpsz(tiles)
        assert len(found) - len(splits) == brute_force.is_eight_pairs(tiles), mpsz(tiles)
        several, paired = several + (len(splits) > 1), paired + (len(found) > len(splits))
    assert several > 5 < paired


def test_waits():
    for tiles in hands(sample_size(150) // 6, 16, 0):
        drawn = {kind: tuple(sorted([*tiles, kind])) for kind in range(34) if tiles.count(kind) < 4}
        waits = {kind for kind, full in drawn.items() if brute_force.is_eight_pairs(full) or brute_force.splits(full)}
        assert waits_by_shape(counts(tally(tiles)), 0, WITH_PAIRS) & drawn.keys() == waits, mpsz(tiles)


@pytest.mark.parametrize("size", [16, 17])
def test_shanten(size):
    seen = set()
    for tiles in hands(sample_size(150) // 15, size, 8):
        held, by_sets = counts(tally(tiles)), brute_force.shanten_of_sets(tiles, 5)
        assert Holding(held, held, 0, 0, SETS_ONLY).shanten() == by_sets, mpsz(tiles)
        best = min(by_sets, brute_force.shanten_of_eight_pairs(tiles))
        assert Holding(held, held, 0, 0, WITH_PAIRS).shanten() == best, mpsz(tiles)
        seen.add(by_sets)
    assert len(seen) > 2


def test_shanten_where_eight_pairs_is_the_nearer():
    nearer = 0
    for tiles in hands(sample_size(150) * 2, 16, 5):
        held, by_pairs = counts(tally(tiles)), brute_force.shanten_of_eight_pairs(tiles)
        by_sets = Holding(held, held, 0, 0, SETS_ONLY).shanten()
        assert Holding(held, held, 0, 0, WITH_PAIRS).shanten() == min(by_sets, by_pairs), mpsz(tiles)
        nearer += by_pairs < by_sets
    assert nearer > 10
