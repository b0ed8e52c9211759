"""Readings and shanten by trying everything, for any number of sets. A tile is 0 to 33, and a hand a sorted tuple."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

SETS = [(kind,) * 3 for kind in range(34)] + [(kind, kind + 1, kind + 2) for kind in range(27) if kind % 9 < 7]


def splits(tiles):
    """Every choice of sets and one pair that is exactly these tiles."""
    held = Counter(tiles)
    fitting = [each for each in SETS if not Counter(each) - held]
    pairs = [kind for kind in held if held[kind] > 1]
    return {
        tuple(sorted([*sets, (pair, pair)]))
        for sets in combinations_with_replacement(fitting, len(tiles) // 3)
        for pair in pairs
        if tuple(sorted(sum(sets, (pair, pair)))) == tiles
    }


def is_eight_pairs(tiles):
    return len(tiles) == 17 and [count for count in Counter(tiles).values() if count % 2] == [3]


def _copies(counts):
    """A bit for each copy of each rank, so that two hands share the bits of the tiles that they share."""
    return sum((1 << count) - 1 << 4 * rank for rank, count in enumerate(counts))


@cache
def _targets(size, has_chows, sets, pairs):
    """The copies in every choice of so many sets and pairs in one suit."""
    ranks = range(size)
    possible = [(rank,) * 3 for rank in ranks] + [(rank, rank + 1, rank + 2) for rank in ranks[:-2] if has_chows]
    ends = [(rank, rank) for rank in ranks] if pairs else [()]
    every = (sum(chosen, end) for chosen in combinations_with_replacement(possible, sets) for end in ends)
    return {_copies(wanted) for tiles in every if max(wanted := tuple(map(tiles.count, ranks))) <= 4}


@cache
def _most_shared(counts, has_chows, sets, pairs):
    held = _copies(counts)
    return max((wanted & held).bit_count() for wanted in _targets(len(counts), has_chows, sets, pairs))


def shanten_of_sets(tiles, sets):
    """By the complete hand, of all that there are, which shares the most with these concealed tiles."""
    suits = [tuple(map(tiles.count, range(start, min(start + 9, 34)))) for start in (0, 9, 18, 27)]
    shared = max(
        sum(_most_shared(suit, n < 3, homes.count(n), n == pair_home) for n, suit in enumerate(suits))
        for homes in combinations_with_replacement(range(4), sets)
        for pair_home in range(4)
    )
    return 3 * sets + 1 - shared


def shanten_of_eight_pairs(tiles):
    """Each kind in turn is given none, a pair, two pairs or the pung."""
    best = {(0, 0): 0}
    for held in map(tiles.count, range(34)):
        for (pairs, pungs), shared in list(best.items()):
            for key, copies in (((pairs + 1, pungs), 2), ((pairs + 2, pungs), 4), ((pairs, pungs + 1), 3)):
                if key[0] <= 7 and key[1] <= 1:
                    best[key] = max(best.get(key, 0), shared + min(held, copies))
    return 16 - best[7, 1]
