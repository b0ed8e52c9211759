"""A quick upper bound on the fan of a shape, wherever its winning tile sits."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from scorer.hand import Win
from scorer.readings.shapes import Group, Reading, Shape
from scorer.regions.mcr.links import links_in
from scorer.rules.declarations import Pattern
from scorer.rules.predicates import nine_gates_any_wait
from scorer.rules.view import View

if TYPE_CHECKING:
    from scorer.regions.mcr.scoring import Mcr


def _total(fans: Iterable[Pattern], view: View) -> int:
    total = 0
    for fan in fans:
        if outcome := fan.holds(view):
            total += fan.value * (outcome if isinstance(outcome, int) else len(outcome))  # type: ignore[arg-type]
    return total


class Ceiling:
    """Adds up every fan that holds, as if none excluded another and the winning tile sat where it earns most."""

    def __init__(self, rules: "Mcr", win: Win, melds: tuple[Group, ...]) -> None:
        self._rules = rules
        self._win = win
        self._melds = melds
        self._tiles, _, self._pungs, self._sets, self._of_the_win, place = (
            [rules.patterns[fan.id] for fan in section if fan.id in rules.patterns] for section in rules.SECTIONS
        )
        self._by_present: dict[int, int] = {}
        self._constant: int | None = None
        value = {fan.id: fan.value for fan in place}.get
        self._chicken = value("chicken-hand", 0)
        self._gates = value("nine-gates", 0)
        self._by_place = max(value("edge-wait", 0), value("closed-wait", 0), value("single-wait", 0))
        shown = [tile for meld in melds for tile in meld.tiles]
        may_be_last = "fourth-tile" in win.facts or any(shown.count(tile) == 3 for tile in shown)
        self._by_place += value("last-tile", 0) * may_be_last + value("robbing-the-kong", 0) * ("chankan" in win.facts)

    def __call__(self, shape: Shape) -> int:
        rules = self._rules
        # With a "single" wait no pung is opened by the winning tile.
        view = View(self._win, Reading(shape.form, shape.groups + self._melds, shape.stand_ins, 0, 0, "single"), rules)
        if self._constant is None:
            self._constant = _total(self._of_the_win, view)
        total = self._by_present.get(view.present)
        if total is None:
            total = self._by_present[view.present] = _total(self._tiles, view)
        total += self._by_place + _total(self._sets, view)
        if view.pungs:
            total += _total(self._pungs, view)
        for id, _, accepted in links_in(view, rules.in_force):
            if accepted:
                total += rules.patterns[id].value
        if nine_gates_any_wait(view):
            total += self._gates
        return self._constant + max(total, self._chicken)
