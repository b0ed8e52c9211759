"""Split tiles with no wild among them into sets and one pair.

Each suit is searched alone, and remembered: there are far fewer suits than hands.
"""

from functools import lru_cache, partial
from operator import mul

from scorer.model.memo import remembered
from scorer.readings.shapes import CHOWS, PAIRS, PUNGS, Group

Groups = tuple[Group, ...]

# By kind, the sets that take so many copies of it
_ALIKE: list[dict[int, Groups]] = [
    {0: (), 2: (pair,), 3: (pung,), 5: (pair, pung)} for pair, pung in zip(PAIRS, PUNGS, strict=True)
]


def _suit_splits(first: int, counts: bytes) -> tuple[Groups, ...]:
    """`counts` starts at the kind `first`. A suit holds the pair if it has two tiles over a multiple of three."""
    rest = counts.lstrip(b"\0")
    if not rest:
        return ((),)
    kind, over = first + len(counts) - len(rest), sum(rest) % 3
    if over == 1:
        return ()
    found: list[Groups] = []
    # The lowest kind goes into a pair, a pung or neither, and every other copy starts a chow.
    # Both take a fifth copy, which only a wait can be: 1111234p.
    for taken in (0, 2, 3, 5) if over else (0, 3):
        if (chows := rest[0] - taken) < 0:
            break
        if not chows:
            left = rest[1:]
        elif kind in CHOWS and rest[1] >= chows and rest[2] >= chows:
            left = bytes((rest[1] - chows, rest[2] - chows)) + rest[3:]
        else:
            continue
        for more in _SPLITS_FROM[kind + 1](left):
            found.append(((CHOWS[kind],) * chows if chows else ()) + _ALIKE[kind][taken] + more)
    return tuple(found)


_SPLITS_FROM = [remembered(partial(_suit_splits, first)) for first in range(35)]


def exact_splits(counts: bytes, sets: int) -> list[Groups]:
    splits = [
        characters + dots + bamboo + honours
        for honours in _SPLITS_FROM[27](counts[27:34])
        for characters in _SPLITS_FROM[0](counts[:9])
        for dots in _SPLITS_FROM[9](counts[9:18])
        for bamboo in _SPLITS_FROM[18](counts[18:27])
    ]
    # A pair in every suit also leaves no tile over, as in 11m 11p 11s 11z and two sets.
    return splits if splits and len(splits[0]) == sets + 1 else []


@lru_cache(maxsize=8192)
def _suit_waits(first: int, counts: bytes) -> list[int]:
    ranks = range(len(counts))
    if sum(counts) % 3 == 2:  # it must make sets alone, and the ranks of a set add up to a multiple of three
        ranks = ranks[-sum(map(mul, ranks, counts)) % 3 :: 3]
    near = [rank for rank in ranks if any(counts[max(rank - 1, 0) : rank + 2])]
    splits = _SPLITS_FROM[first]
    return [first + at for at in near if splits(counts[:at] + bytes([counts[at] + 1]) + counts[at + 1 :])]


def exact_waits(counts: bytes) -> set[int]:
    """The kinds that would make sets and one pair."""
    suits = [(0, counts[:9]), (9, counts[9:18]), (18, counts[18:27]), (27, counts[27:34])]
    uneven = [suit for suit in suits if sum(suit[1]) % 3]
    # One suit lacks a tile of the pair, or two suits each hold a pair or most of a set.
    if len(uneven) > 2:
        return set()
    unsplit = [suit for suit in suits if not _SPLITS_FROM[suit[0]](suit[1])]
    return {kind for suit in uneven if unsplit in ([], [suit]) for kind in _suit_waits(*suit)}
