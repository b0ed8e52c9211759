"""Put the real tiles back into a reading's sets: red fives, wilds and the winning tile."""

from functools import lru_cache
from typing import NamedTuple

from scorer.readings.shapes import PAIRS, Group
from scorer.rules.declarations import Value
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.tiles import KIND, RED_FIVES


class LaidSet(NamedTuple):
    group: Group
    tiles: tuple[int, ...]  # a wild as what it stands for
    wilds: tuple[int, ...]
    winning: int | None


_laid = lru_cache(maxsize=2048)(LaidSet)  # quicker than making one


@lru_cache(maxsize=512)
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


def _place_wilds(sets: list[LaidSet], stand_ins: list[int], place: int, drawn_wild: bool) -> None:
    winning = sets[place].winning
    assert winning is not None
    if drawn_wild:
        stand_ins.remove(winning)
    for kind in stand_ins:
        # The winning set first, so that a lone wild waiting for its pair shows as one.
        index = next(index for index in (place, *range(len(sets))) if _copies_free(sets[index], kind))
        sets[index] = sets[index]._replace(wilds=(*sets[index].wilds, kind))
    if drawn_wild:
        sets[place] = sets[place]._replace(wilds=tuple(sorted((*sets[place].wilds, winning))))


def _place_red(sets: list[LaidSet], red: int, place: int, is_winning: bool) -> None:
    five = KIND[red]
    for index, (group, tiles, wilds, winning) in enumerate(sets):
        if index == place if is_winning else tiles.count(five) > (winning == five):
            at = tiles.index(five)
            sets[index] = _laid(group, (*tiles[:at], red, *tiles[at + 1 :]), wilds, red if is_winning else winning)
            return


def _set_text(laid: LaidSet) -> str:
    if laid.winning is not None:
        rest = list(laid.tiles)
        rest.remove(laid.winning)
        return f"{draw(rest)}+{draw([laid.winning])}"
    text = draw(laid.tiles)
    return f"[{text}]" if laid.group.open else f"({text})" if laid.group.melded else text


def sets_line(value: Value) -> str:
    return "  ".join(map(_set_text, laid_out(value.view)))
