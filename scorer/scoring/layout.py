"""Put the real tiles back into a reading's sets: red fives, wilds and the winning tile."""

from functools import lru_cache

from scorer.model.memo import remembered
from scorer.model.results import TileSet
from scorer.model.tiles import KIND, RED_FIVES, mpsz
from scorer.readings.shapes import PAIRS, Group
from scorer.rules.base import Value
from scorer.rules.needs import View
from scorer.text.display import draw_sets


class LaidSet:
    __slots__ = ("group", "shown", "tiles", "wilds", "winning")

    def __init__(self, group: Group, tiles: tuple[int, ...], wilds: tuple[int, ...], winning: int | None) -> None:
        self.group, self.wilds, self.winning = group, wilds, winning
        self.tiles = tiles  # a wild as what it stands for
        each_wild, won = tuple(mpsz([tile]) for tile in wilds), None if winning is None else mpsz([winning])
        self.shown = TileSet(str(group.kind), mpsz(tiles), group.open, each_wild, won, group.melded)


_laid = lru_cache(maxsize=4096)(LaidSet)


@remembered
def _plain(group: Group) -> LaidSet:
    return LaidSet(group, group.tiles, (), None)


def laid_out(view: View) -> list[LaidSet]:
    """The concealed sets, then the melds, then the pair."""
    if view.reading is None:
        return []
    _, groups, stand_ins, winning, place, _ = view.reading
    win = view.win
    sets = list(map(_plain, groups))
    sets[place] = _laid(groups[place], groups[place].tiles, (), winning)
    if stand_ins:
        last = win.tiles[-1]
        drawn_wild = KIND[last] != winning or (last == win.wild and view.self_draw)
        _place_wilds(sets, list(stand_ins), place, drawn_wild)
    if win.held.count(1, RED_FIVES.start):
        for red in RED_FIVES:
            if win.concealed[red]:
                _place_red(sets, red, place, red == win.tiles[-1])
        for index, meld in enumerate(win.melds, len(groups) - len(win.melds)):
            sets[index] = _laid(groups[index], meld.tiles, (), None)
    if view.pair:
        sets.append(sets.pop(groups.index(PAIRS[view.pair.bit_length() - 1])))
    return sets


def _copies_free(laid: LaidSet, kind: int) -> int:
    """How many of the set's tiles of this kind are neither the winning tile nor a wild."""
    return 0 if laid.group.melded else laid.tiles.count(kind) - laid.wilds.count(kind) - (laid.winning == kind)


def _with_wilds(laid: LaidSet, wilds: tuple[int, ...]) -> LaidSet:
    return _laid(laid.group, laid.tiles, wilds, laid.winning)


def _place_wilds(sets: list[LaidSet], stand_ins: list[int], place: int, drawn_wild: bool) -> None:
    winning = sets[place].winning
    assert winning is not None
    if drawn_wild:
        stand_ins.remove(winning)
    for kind in stand_ins:
        # The winning set first, so that a lone wild waiting for its pair shows as one.
        index = next(index for index in (place, *range(len(sets))) if _copies_free(sets[index], kind))
        sets[index] = _with_wilds(sets[index], (*sets[index].wilds, kind))
    if drawn_wild:
        sets[place] = _with_wilds(sets[place], tuple(sorted((*sets[place].wilds, winning))))


def _place_red(sets: list[LaidSet], red: int, place: int, is_winning: bool) -> None:
    five = KIND[red]
    for index, laid in enumerate(sets):
        tiles, winning = laid.tiles, laid.winning
        if index == place if is_winning else tiles.count(five) > (winning == five):
            at = tiles.index(five)
            sets[index] = _laid(
                laid.group, (*tiles[:at], red, *tiles[at + 1 :]), laid.wilds, red if is_winning else winning
            )
            return


def sets_line(value: Value) -> str:
    return draw_sets(laid.shown for laid in laid_out(value.view))
