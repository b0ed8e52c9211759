"""A quick upper bound on the fan of a shape, wherever its winning tile sits."""

from collections.abc import Sequence

from scorer.model.hand import Win
from scorer.notation.words import CHANKAN
from scorer.readings.shapes import Group, Reading, Shape
from scorer.regions.mcr.fans import FOURTH_TILE
from scorer.regions.mcr.links import links_in
from scorer.rules.base import Rules
from scorer.rules.finder import Finder
from scorer.rules.needs import GATE_TILES
from scorer.rules.view import View


def _total(fans: Finder, view: View) -> int:
    return sum([hit.value for hit in fans(view)])


class Ceiling:
    """Adds up every fan that holds, as if none excluded another and the winning tile sat where it earns most."""

    def __init__(self, rules: Rules, sections: Sequence[Finder], win: Win, melds: tuple[Group, ...]) -> None:
        self._rules = rules
        self._win = win
        self._melds = melds
        self._tiles, _, self._pungs, self._sets, self._of_the_win, _ = sections
        self._by_present: dict[int, int] = {}
        self._constant: int | None = None
        value = {fan.id: fan.value for fan in rules.patterns.values()}.get
        self._chicken = value("chicken-hand", 0)
        self._gates = value("nine-gates", 0)
        self._by_place = max(value("edge-wait", 0), value("closed-wait", 0), value("single-wait", 0))
        shown = [tile for meld in melds for tile in meld.tiles]
        may_be_last = FOURTH_TILE in win.facts or any(shown.count(tile) == 3 for tile in shown)
        self._by_place += value("last-tile", 0) * may_be_last + value("robbing-the-kong", 0) * (CHANKAN in win.facts)

    def __call__(self, shape: Shape) -> int:
        rules = self._rules
        # With a "single" wait no pung is opened by the winning tile.
        view = View(
            self._win, Reading(shape.form, shape.groups + self._melds, shape.stand_ins, 0, 0, "single"), rules.setup
        )
        if self._constant is None:
            self._constant = _total(self._of_the_win, view)
        total = self._by_present.get(view.present)
        if total is None:
            total = self._by_present[view.present] = _total(self._tiles, view)
        total += self._by_place + _total(self._sets, view)
        if view.pungs:
            total += _total(self._pungs, view)
        for id, _, accepted, _ in links_in(view):
            if accepted:
                total += rules.patterns[id].value
        if GATE_TILES.test(view):
            total += self._gates
        return self._constant + max(total, self._chicken)
