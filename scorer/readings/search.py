"""Every reading of a hand, and the tiles that would give it one."""

from collections.abc import Iterable, Sequence

from scorer.model.hand import Win
from scorer.model.tiles import KIND
from scorer.readings import special
from scorer.readings.exact import exact_splits, exact_waits
from scorer.readings.shapes import Forms, Group, Reading, Shape, meld_group
from scorer.readings.wilds import wild_splits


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
        found += special.seven_pairs(counts, wilds, forms.four_alike)
    if not melds and "eight-pairs" in forms.special and singles <= wilds:
        found += special.eight_pairs(counts, wilds, forms.four_alike)
    if not melds and "orphans" in forms.special and singles + 2 * wilds >= 12:
        found += special.orphans(counts, wilds)
    if not melds and "knitted-singles" in forms.special and singles + wilds == forms.size:
        found += special.knitted_singles(counts, wilds)
    if melds <= forms.sets - 3 and "knitted-straight" in forms.special and 34 - counts.count(0, 0, 34) + wilds >= 9:
        found += special.knitted_straights(counts, wilds)
    return found


def possible_shapes(counts: bytes, held: bytes, wilds: int, melds: int, forms: Forms) -> list[Shape]:
    """The shapes whose wilds stand for tiles that exist. `held` is `counts` with the melds."""
    found = shapes(counts, wilds, melds, forms)
    if not wilds:
        return found
    return [
        shape
        for shape in found
        if forms.kinds.issuperset(shape.stand_ins)
        and (forms.fifth_copy or all(held[kind] + shape.stand_ins.count(kind) <= 4 for kind in shape.stand_ins))
    ]


def real_tiles(win: Win) -> tuple[bytes, bytes, int]:
    """The concealed counts and the held counts with the wilds taken out, and how many those were."""
    if win.wild is None or not win.concealed[win.wild]:
        return win.concealed, win.held, 0
    wilds = [win.wild] * win.wilds_held
    return changed(win.concealed, remove=wilds), changed(win.held, remove=wilds), len(wilds)


def shapes_of(win: Win, forms: Forms) -> list[Shape]:
    if win.wild is None:
        return shapes(win.concealed, 0, len(win.melds), forms)
    concealed, held, wilds = real_tiles(win)
    return possible_shapes(concealed, held, wilds, len(win.melds), forms)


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
