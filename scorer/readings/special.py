"""The forms that are not sets and a pair. Eight pairs has 17 tiles, and all others but the knitted straight 14."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, compress
from operator import itemgetter

from scorer.model.tiles import EAST, KINDS
from scorer.readings.shapes import KNITS, ORPHAN_KINDS, PAIRS, PUNGS, Group, Shape
from scorer.readings.wilds import wild_splits

_KNIT_KINDS = tuple(tuple(kind for group in knit for kind in group.tiles) for knit in KNITS)
_KNIT_COUNTS = [itemgetter(*kinds) for kinds in _KNIT_KINDS]


def seven_pairs(counts: bytes, wilds: int, four_alike: bool) -> Iterator[Shape]:
    held = [*compress(KINDS, counts)]
    odd = [kind for kind in held if counts[kind] % 2]
    if len(odd) > wilds:
        return
    paired = [kind for kind in held for _ in range((counts[kind] + 1) // 2)]
    for more in combinations_with_replacement(KINDS, (wilds - len(odd)) // 2):
        kinds = sorted([*paired, *more])
        if four_alike or len(set(kinds)) == 7:
            yield Shape("seven-pairs", tuple(PAIRS[kind] for kind in kinds), tuple(sorted([*odd, *more, *more])))


def eight_pairs(counts: bytes, wilds: int, four_alike: bool) -> Iterator[Shape]:
    for kind in KINDS:
        lacking = max(3 - counts[kind], 0)
        if lacking <= wilds:
            rest = counts[:kind] + bytes([max(counts[kind] - 3, 0)]) + counts[kind + 1 :]
            for _, pairs, stand_ins in seven_pairs(rest, wilds - lacking, four_alike):
                yield Shape("eight-pairs", (PUNGS[kind], *pairs), tuple(sorted([*stand_ins, *[kind] * lacking])))


def orphans(counts: bytes, wilds: int) -> Iterator[Shape]:
    if sum(counts[kind] for kind in ORPHAN_KINDS) + wilds != 14:
        return
    for pair in ORPHAN_KINDS:
        lacking = [kind for kind in ORPHAN_KINDS for _ in range(1 + (kind == pair) - counts[kind])]
        if len(lacking) == wilds:
            singles = Group("singles", tuple(kind for kind in ORPHAN_KINDS if kind != pair))
            yield Shape("orphans", (singles, PAIRS[pair]), tuple(lacking))


def knitted_straights(counts: bytes, wilds: int) -> Iterator[Shape]:
    for knit, kinds, counts_of in zip(KNITS, _KNIT_KINDS, _KNIT_COUNTS, strict=True):
        if counts_of(counts).count(0) > wilds:
            continue
        lacking = [kind for kind in kinds if not counts[kind]]
        rest = bytes(count - (count > 0 and kind in kinds) for kind, count in enumerate(counts))
        for groups, stand_ins in wild_splits(rest, wilds - len(lacking)).items():
            yield Shape("knitted-straight", knit + groups, tuple(sorted([*lacking, *stand_ins])))


def knitted_singles(counts: bytes, wilds: int) -> Iterator[Shape]:
    if max(counts[:34]) > 1:
        return
    held = {kind for kind in KINDS if counts[kind]}
    for kinds in _KNIT_KINDS:
        pool = {*kinds, *range(EAST, 34)}
        if held <= pool:
            for more in combinations(sorted(pool - held), wilds):
                yield Shape("knitted-singles", (Group("singles", tuple(sorted([*held, *more]))),), more)
