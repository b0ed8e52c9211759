"""Tests of a reading that several regions share."""

from collections.abc import Callable

from scorer.rules.view import View
from scorer.tiles import DRAGONS, EAST, HONOURS, NUMBERS, ORPHANS, SUITS, TERMINALS, WINDS

Test = Callable[[View], bool]

_M, _P, _S = SUITS
NINE_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


def said(fact: str) -> Test:
    return lambda view: fact in view.facts


def only(kinds: int) -> Test:
    others = ~kinds
    return lambda view: not view.present & others


def has_form(form: str) -> Test:
    return lambda view: view.form == form


def suit_count(present: int) -> int:
    return (present & _M > 0) + (present & _P > 0) + (present & _S > 0)


def full_flush(view: View) -> bool:
    present = view.present
    return present & _M == present or present & _P == present or present & _S == present


def half_flush(view: View) -> bool:
    return view.present & HONOURS > 0 and suit_count(view.present) == 1


all_honours = only(HONOURS)
all_terminals = only(TERMINALS)
all_simples = only(NUMBERS & ~TERMINALS)


def terminals_and_honours(view: View) -> bool:
    return not view.present & ~ORPHANS and view.present & TERMINALS > 0 and view.present & HONOURS > 0


def all_pungs(view: View) -> bool:
    return len(view.pungs) == 4


def four_concealed_pungs(view: View) -> bool:
    return len(view.concealed_pungs) == 4


def four_kongs(view: View) -> bool:
    return len(view.kongs) == 4


def big_three_dragons(view: View) -> bool:
    return view.pung_kinds & DRAGONS == DRAGONS


def little_three_dragons(view: View) -> bool:
    return (view.pung_kinds | view.pair) & DRAGONS == DRAGONS and view.pung_kinds & DRAGONS != DRAGONS


def big_four_winds(view: View) -> bool:
    return view.pung_kinds & WINDS == WINDS


def little_four_winds(view: View) -> bool:
    return (view.pung_kinds | view.pair) & WINDS == WINDS and view.pung_kinds & WINDS != WINDS


def seat_wind_pung(view: View) -> bool:
    return view.pung_kinds >> EAST + view.win.seat & 1 == 1


def round_wind_pung(view: View) -> bool:
    return view.pung_kinds >> EAST + view.win.round & 1 == 1


def gates_spare(view: View) -> int | None:
    """The fourteenth tile of a hand that holds 1112345678999 of one suit and no meld."""
    if view.present not in SUITS or view.win.melds:
        return None
    tiles = [tile for group in view.groups for tile in group.tiles]
    spare = [tiles.count(kind) - needed for kind, needed in enumerate(NINE_GATES, min(tiles))]
    return min(tiles) + spare.index(1) if min(spare) == 0 else None


def nine_gates_any_wait(view: View) -> bool:
    return view.present in SUITS and gates_spare(view) is not None


def nine_gates(view: View) -> bool:
    """Won on the nine-sided wait."""
    return view.present in SUITS and view.reading is not None and gates_spare(view) == view.reading.winning
