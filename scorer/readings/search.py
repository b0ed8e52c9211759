"""Every reading of a hand, and the tiles that would give it one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, compress
from operator import itemgetter

from scorer.model.hand import Win
from scorer.model.tiles import EAST, KIND, KINDS
from scorer.readings.shapes import (
    KNIT_KINDS,
    KNITS,
    ORPHAN_KINDS,
    PAIRS,
    PUNGS,
    Forms,
    Group,
    Reading,
    Shape,
    meld_group,
)
from scorer.readings.splits import exact_splits, exact_waits, wild_splits


def changed(counts: bytes, *, add: Iterable[int] = (), remove: Iterable[int] = ()) -> bytes:
    result = bytearray(counts)
    for kind in add:
        result[kind] += 1
    for kind in remove:
        result[kind] -= 1
    return bytes(result)


def shapes(counts: bytes, wilds: int, melds: int, forms: Forms) -> list[Shape]:
    """The splits of the real tiles in `counts` and `wilds` more, however many copies that takes."""
    if wilds:
        found = [Shape("sets", *split) for split in wild_splits(counts, wilds).items()]
        return found + _special_shapes(counts, wilds, melds, forms)
    found = []
    for groups in exact_splits(counts, forms.sets - melds):
        found.append(Shape("sets", groups, ()))
    # Sets and a pair are no other form too, unless they are pairs: 112233m 445566p 77z.
    return found if found and counts.count(1, 0, 34) else found + _special_shapes(counts, 0, melds, forms)


def _special_shapes(counts: bytes, wilds: int, melds: int, forms: Forms) -> list[Shape]:
    found: list[Shape] = []
    singles = counts.count(1, 0, 34)
    if not melds and "seven-pairs" in forms.special and singles <= wilds:
        found += seven_pairs(counts, wilds, forms.four_alike)
    if not melds and "eight-pairs" in forms.special and singles <= wilds:
        found += eight_pairs(counts, wilds, forms.four_alike)
    if not melds and "orphans" in forms.special and singles + 2 * wilds >= 12:
        found += orphans(counts, wilds)
    if not melds and "knitted-singles" in forms.special and singles + wilds == forms.size:
        found += knitted_singles(counts, wilds)
    if melds <= forms.sets - 3 and "knitted-straight" in forms.special and 34 - counts.count(0, 0, 34) + wilds >= 9:
        found += knitted_straights(counts, wilds)
    return found


def possible_shapes(counts: bytes, held: bytes, wilds: int, melds: int, forms: Forms) -> list[Shape]:
    """The shapes whose wilds stand for tiles that exist. `held` is `counts` with the melds."""
    return [
        shape
        for shape in shapes(counts, wilds, melds, forms)
        if forms.kinds.issuperset(shape.stand_ins)
        and (forms.fifth_copy or all(held[kind] + shape.stand_ins.count(kind) <= 4 for kind in shape.stand_ins))
    ]


def shapes_of(win: Win, forms: Forms) -> list[Shape]:
    if win.wild is None or not win.concealed[win.wild]:  # a kong of all four stands for nothing else
        return shapes(win.concealed, 0, len(win.melds), forms)
    wilds = [win.wild] * win.wilds_held
    concealed, held = changed(win.concealed, remove=wilds), changed(win.held, remove=wilds)
    return possible_shapes(concealed, held, len(wilds), len(win.melds), forms)


def winning_kinds(win: Win, shape: Shape) -> Sequence[int]:
    """What the winning tile may count as: a self-drawn wild is any one of the shape's wilds."""
    winning = KIND[win.tiles[-1]]
    return sorted(set(shape.stand_ins)) if winning == win.wild and win.discarder is None else (winning,)


def placements(shape: Shape, melds: tuple[Group, ...], winning: int) -> list[Reading]:
    form, groups, stand_ins = shape
    found = []
    previous = None
    for group in groups:
        if winning in group.waits and group is not previous:  # of two identical chows, one will do
            found.append(Reading(form, groups + melds, stand_ins, winning, groups.index(group), group.waits[winning]))
            previous = group
    return found


def readings_of(win: Win, forms: Forms) -> list[Reading]:
    melds = tuple(map(meld_group, win.melds)) if win.melds else ()
    found = []
    if win.wild is None:  # the common case, by the shortest way
        for shape in shapes(win.concealed, 0, len(melds), forms):
            found += placements(shape, melds, KIND[win.tiles[-1]])
        return found
    for shape in shapes_of(win, forms):
        for winning in winning_kinds(win, shape):
            found += placements(shape, melds, winning)
    return found


def readings_with_any_tile(win: Win, forms: Forms) -> list[Reading]:
    """The readings if the winning tile could be anything but a fifth copy. The hand has no other wild."""
    last = [KIND[win.tiles[-1]]]
    concealed, held = changed(win.concealed, remove=last), changed(win.held, remove=last)
    melds = tuple(map(meld_group, win.melds))
    found = possible_shapes(concealed, held, 1, len(melds), forms)
    return [reading for shape in found for reading in placements(shape, melds, shape.stand_ins[0])]


def waits_by_shape(counts: bytes, melds: int, forms: Forms) -> set[int]:
    """The kinds that complete real tiles, even one of which all four are held."""
    return exact_waits(counts) | {shape.stand_ins[0] for shape in _special_shapes(counts, 1, melds, forms)}


_KNIT_COUNTS = [itemgetter(*kinds) for kinds in KNIT_KINDS]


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
    for knit, kinds, counts_of in zip(KNITS, KNIT_KINDS, _KNIT_COUNTS, strict=True):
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
    for kinds in KNIT_KINDS:
        pool = {*kinds, *range(EAST, 34)}
        if held <= pool:
            for more in combinations(sorted(pool - held), wilds):
                yield Shape("knitted-singles", (Group("singles", tuple(sorted([*held, *more]))),), more)
