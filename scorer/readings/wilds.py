"""Split tiles into sets and one pair, with wilds filling the gaps.

Each suit is searched alone, and remembered: there are far fewer suits than hands.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.model.tiles import EAST, KINDS
from scorer.readings.exact import Groups
from scorer.readings.shapes import CHOWS, PAIRS, PUNGS, Group

_SPANS = ((0, 9), (9, 18), (18, 27), (EAST, 34))
_ANY_SET = (*PUNGS, *CHOWS.values())


class Cover(NamedTuple):
    """Groups that hold every real tile of a suit."""

    groups: Groups
    stand_ins: tuple[int, ...]
    has_pair: bool


def group_order(group: Group) -> tuple[int, str]:
    return group.first, str(group.kind)


@lru_cache(maxsize=1024)
def _covers(start: int, counts: bytes, wilds: int) -> tuple[Cover, ...]:
    """The covers that use up to `wilds` wilds. The lowest tile is in some group: try each.

    A group takes a real tile wherever one is left. That loses nothing, since swapping a
    real tile for a wild that stands for it gives the same groups.
    """
    lowest = len(counts) - len(counts.lstrip(b"\0"))
    if lowest == len(counts):
        return (Cover((), (), False),)
    kind = start + lowest
    chow_starts = range(max(start, kind - min(wilds, 2)), kind + 1)
    found: dict[Groups, Cover] = {}
    for group in (PUNGS[kind], PAIRS[kind], *filter(None, map(CHOWS.get, chow_starts))):
        left = bytearray(counts)
        lacking: tuple[int, ...] = ()
        for tile in group.tiles:
            if left[tile - start]:
                left[tile - start] -= 1
            else:
                lacking += (tile,)
        if len(lacking) > wilds:
            continue
        is_pair = group.kind == "pair"
        for groups, stand_ins, has_pair in _covers(start, bytes(left), wilds - len(lacking)):
            if not (is_pair and has_pair):
                joined = tuple(sorted((group, *groups), key=group_order))
                found[joined] = Cover(joined, lacking + stand_ins, is_pair or has_pair)
    return tuple(found.values())


def wild_splits(counts: bytes, wilds: int) -> dict[Groups, tuple[int, ...]]:
    """Every split that uses all the wilds, with what they stand for."""
    needs = [_fewest_wilds(start, counts[start:end], wilds) for start, end in _SPANS]
    spare = wilds - sum(needs)
    if spare < 0:
        return {}
    partial = [Cover((), (), False)]
    for index, (start, end) in enumerate(_SPANS):
        covers = _covers(start, counts[start:end], needs[index] + spare)
        budget = sum(needs[: index + 1]) + spare
        partial = [
            Cover(groups + more.groups, stand_ins + more.stand_ins, has_pair or more.has_pair)
            for groups, stand_ins, has_pair in partial
            for more in covers
            if len(stand_ins) + len(more.stand_ins) <= budget and not (has_pair and more.has_pair)
        ]
    splits = {}
    for groups, stand_ins, has_pair in partial:
        for free in _wild_groups(wilds - len(stand_ins), not has_pair):
            joined = tuple(sorted(groups + free, key=group_order)) if free else groups
            splits[joined] = tuple(sorted(stand_ins + sum((group.tiles for group in free), ())))
    return splits


def _fewest_wilds(start: int, counts: bytes, wilds: int) -> int:
    return next((need for need in range(wilds + 1) if _covers(start, counts, need)), wilds + 1)


def _wild_groups(wilds: int, needs_pair: bool) -> Iterator[Groups]:
    """Groups made of nothing but the wilds left over."""
    if needs_pair:
        yield from ((PAIRS[kind], *rest) for kind in KINDS for rest in _wild_groups(wilds - 2, False))
    elif wilds == 0:
        yield ()
    elif wilds >= 3:
        yield from ((group, *rest) for group in _ANY_SET for rest in _wild_groups(wilds - 3, False))
