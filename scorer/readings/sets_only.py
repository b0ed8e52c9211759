"""Whether tiles make sets with no pair, as those beside a lone wild must."""

from functools import lru_cache

from scorer.model.tiles import EAST, SUIT_STARTS


@lru_cache(maxsize=8192)
def _fewest_wilds(suit: bytes) -> int:
    """The lowest tile is in a pung, or in a chow with what follows it. 89 takes a wild as its 7, so counts as 89x."""
    suit = suit.lstrip(b"\0")
    if not suit:
        return 0
    taken = min(suit[0], 3)
    as_pung = 3 - taken + _fewest_wilds(bytes([suit[0] - taken]) + suit[1:])
    run = suit[:3]
    as_chow = 3 - sum(map(bool, run)) + _fewest_wilds(bytes(max(count - 1, 0) for count in run) + suit[3:])
    return min(as_pung, as_chow)


def makes_sets(counts: bytes, wilds: int) -> bool:
    """The tiles and the wilds come to a multiple of three, so any wilds left over are sets of their own."""
    for_honours = sum([-count % 3 for count in counts[EAST:34]])
    return for_honours + sum([_fewest_wilds(counts[start : start + 9]) for start in SUIT_STARTS]) <= wilds
