"""Every reading of a hand, and the tiles that would give it one."""

from collections.abc import Iterable, Sequence

from scorer.hand import Win
from scorer.readings import special
from scorer.readings.exact import exact_splits
from scorer.readings.shapes import Forms, Group, Reading, Shape, meld_group, wait_in
from scorer.readings.wilds import wild_splits
from scorer.tiles import KIND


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
    else:
        found = [Shape("sets", groups, ()) for groups in exact_splits(counts, melds)]
    if not melds:
        # The cheap tests spare a hand without wilds the generators: most hands are neither.
        if forms.seven_pairs and (wilds or counts.count(1, 0, 34) == 0):
            found += special.seven_pairs(counts, wilds, forms.four_alike)
        if forms.orphans and (wilds or not found):
            found += special.orphans(counts, wilds)
        if forms.knitted_singles and (wilds or not found):
            found += special.knitted_singles(counts, wilds)
    if forms.knitted_straight and melds <= 1 and (wilds or not found):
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
    for place, group in enumerate(groups):
        if winning in group.tiles and group is not previous:  # of two identical chows, one will do
            found.append(Reading(form, groups + melds, stand_ins, winning, place, wait_in(group, winning)))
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
    return {shape.stand_ins[0] for shape in shapes(counts, 1, melds, forms)}
