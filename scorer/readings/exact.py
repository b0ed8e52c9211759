"""Split tiles with no wild among them into sets and one pair.

Each suit is searched alone, and remembered: there are far fewer suits than hands.
"""

from functools import lru_cache

from scorer.readings.shapes import CHOWS, PAIRS, PUNGS, Group

Groups = tuple[Group, ...]


@lru_cache(maxsize=12288)
def _suit_splits(first: int, counts: bytes) -> tuple[Groups, ...]:
    """`counts` starts at the kind `first`. A suit holds the pair if it has two tiles over a multiple of three."""
    rest = counts.lstrip(b"\0")
    if not rest:
        return ((),)
    kind = first + len(counts) - len(rest)
    found: list[Groups] = []
    # The lowest kind goes into a pair, a pung or neither, and every other copy starts a chow.
    for taken, start in ((0, ()), (2, (PAIRS[kind],)), (3, (PUNGS[kind],))):
        chows = rest[0] - taken
        if chows < 0 or (taken == 2 and sum(rest) % 3 != 2):
            continue
        if not chows:
            found += [start + more for more in _suit_splits(kind + 1, rest[1:])]
        elif kind in CHOWS and rest[1] >= chows and rest[2] >= chows:
            left = bytes((rest[1] - chows, rest[2] - chows)) + rest[3:]
            found += [(CHOWS[kind],) * chows + start + more for more in _suit_splits(kind + 1, left)]
    return tuple(found)


def exact_splits(counts: bytes, melds: int) -> list[Groups]:
    splits = [
        characters + dots + bamboo + honours
        for honours in _suit_splits(27, counts[27:34])
        for characters in _suit_splits(0, counts[:9])
        for dots in _suit_splits(9, counts[9:18])
        for bamboo in _suit_splits(18, counts[18:27])
    ]
    # A pair in every suit also leaves no tile over, as in 11m 11p 11s 11z and two sets.
    return splits if splits and len(splits[0]) == 5 - melds else []
