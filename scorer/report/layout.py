"""Put the real tiles back into a reading's sets: red fives, wilds and the winning tile."""

from typing import NamedTuple

from scorer.readings.shapes import Group
from scorer.rules.view import View
from scorer.tiles import KIND, RED_FIVES


class LaidSet(NamedTuple):
    group: Group
    tiles: tuple[int, ...]  # a wild as what it stands for
    wilds: tuple[int, ...]
    winning: int | None


def laid_out(view: View) -> list[LaidSet]:
    """The concealed sets, then the melds, then the pair."""
    reading, win = view.reading, view.win
    if reading is None:
        return []
    last = win.tiles[-1]
    concealed = reading.groups[: len(reading.groups) - len(win.melds)]
    sets = [LaidSet(group, group.tiles, (), None) for group in concealed]
    sets[reading.place] = sets[reading.place]._replace(winning=reading.winning)
    if reading.stand_ins:
        drawn_wild = KIND[last] != reading.winning or (last == win.wild and view.self_draw)
        _place_wilds(sets, list(reading.stand_ins), reading.place, drawn_wild)
    for red in RED_FIVES:
        if win.concealed[red]:
            _place_red(sets, red, reading.place, red == last)
    melds = zip(reading.groups[len(concealed) :], win.melds, strict=True)
    sets += [LaidSet(group, meld.tiles, (), None) for group, meld in melds]
    return sets if reading.form == "seven-pairs" else sorted(sets, key=lambda laid: laid.group.kind == "pair")


def _copies_free(laid: LaidSet, kind: int) -> int:
    """How many of the set's tiles of this kind are neither the winning tile nor a wild."""
    return laid.tiles.count(kind) - laid.wilds.count(kind) - (laid.winning == kind)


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
    index = place if is_winning else next(index for index, laid in enumerate(sets) if _copies_free(laid, five))
    group, tiles, wilds, winning = sets[index]
    at = tiles.index(five)
    sets[index] = LaidSet(group, (*tiles[:at], red, *tiles[at + 1 :]), wilds, red if is_winning else winning)
