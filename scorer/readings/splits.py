"""Split tiles into sets and one pair, with or without wilds to fill the gaps.

Each suit is searched alone, and remembered: there are far fewer suits than hands.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import mul
from typing import NamedTuple

from scorer.model.memo import remembered
from scorer.model.tiles import EAST, KINDS, SUIT_STARTS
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


@lru_cache(maxsize=8192)
def _wilds_for_sets(suit: bytes) -> int:
    """The lowest tile is in a pung, or in a chow with what follows it. 89 takes a wild as its 7, so counts as 89x."""
    suit = suit.lstrip(b"\0")
    if not suit:
        return 0
    taken = min(suit[0], 3)
    as_pung = 3 - taken + _wilds_for_sets(bytes([suit[0] - taken]) + suit[1:])
    run = suit[:3]
    as_chow = 3 - sum(map(bool, run)) + _wilds_for_sets(bytes(max(count - 1, 0) for count in run) + suit[3:])
    return min(as_pung, as_chow)


def makes_sets(counts: bytes, wilds: int) -> bool:
    """The tiles and the wilds come to a multiple of three, so any wilds left over are sets of their own."""
    for_honours = sum([-count % 3 for count in counts[EAST:34]])
    return for_honours + sum([_wilds_for_sets(counts[start : start + 9]) for start in SUIT_STARTS]) <= wilds
