"""Flowers: whose they are, the needs that count them, and what `as:` may claim of them."""

from collections.abc import Callable, Collection, Iterable, Mapping

from scorer.model.hand import Win
from scorer.model.phrases import later
from scorer.model.tiles import FLOWERS as USUAL_FLOWERS
from scorer.model.tiles import SWAPPED_PLANTS
from scorer.notation.words import FLOWERS, NAMED
from scorer.readings.outline import Outline, at_least
from scorer.regions.chinese import its_flowers, unsaid
from scorer.rules.base import conflict
from scorer.rules.needs import Explainer, Lack, Need, Test, View
from scorer.rules.patterns import Pattern
from scorer.text.display import draw_each
from scorer.text.language import listed, local_name, tr

_SEASONS, _PLANTS = tuple(USUAL_FLOWERS[:4]), (*USUAL_FLOWERS[4:6], *SWAPPED_PLANTS)  # each from East's
ALL = _SEASONS + _PLANTS


def are_known(win: Win) -> bool:
    """Tiles show every flower, but `as:` says nothing of them."""
    return bool(win.tiles or win.flowers) or FLOWERS in win.facts


def _held(win: Win) -> tuple[int, ...]:
    return ALL if win.flower_count == len(ALL) else win.flowers


def _whole_sets(view: View) -> list[tuple[int, ...]]:
    if view.win.flower_count < 4 or "flower-set" not in view.in_force:
        return []
    return [four for four in (_SEASONS, _PLANTS) if set(four).issubset(_held(view.win))]


def _which_flowers(view: View) -> Lack:
    """For a need that a bare count cannot meet."""
    if view.win.flower_count and not _held(view.win):
        return Lack(tr("The line counts the flowers, but does not say which they are"))
    return its_flowers(view)


def _counting(text: str, test: Test, allowed: Collection[int], lack: Explainer = its_flowers) -> Need:
    return Need(text, test, outline=Outline(counts={"flowers": allowed}), reads=(FLOWERS,), lack=lack)


def are_counted_by(needs: Iterable[Need]) -> bool:
    return any("flowers" in need.outline.counts for need in needs)


SOME = _counting(later("a flower"), lambda view: view.win.flower_count, at_least(1)).broad()
NONE = _counting(later("a hand without a single flower"), lambda v: not v.win.flower_count and are_known(v.win), [0])
EIGHT = _counting(later("all eight flowers"), lambda view: view.win.flower_count == len(ALL), [8])
WHOLE_SETS = _counting(
    later("all four seasons, or all four plants"), lambda view: len(_whole_sets(view)), at_least(4), _which_flowers
)


def own(wind_of: Callable[[Win], int]) -> Need:
    def count(view: View) -> int:
        held, wind, whole = _held(view.win), wind_of(view.win), _whole_sets(view)
        return sum(four[wind] in held and four not in whole for four in (_SEASONS, _PLANTS))

    def lack(view: View) -> Lack:
        owned = draw_each(four[wind_of(view.win)] for four in (_SEASONS, _PLANTS))
        return Lack(tr("{lack} (this seat's are {tiles})", lack=_which_flowers(view).text, tiles=owned))

    return _counting(later("the seat's own flower, outside a whole set"), count, at_least(1), lack)


def win_at_once(id: str, flowers: int) -> Need:
    """Whoever shows a hand has played on, so tiles never meet this."""
    text = later("a win on {count} flowers with no hand, written `as:{name}`")
    values = {"count": flowers, "name": id}
    return Need(text, lambda view: view.names(id), values, NAMED, Outline(counts={"flowers": [flowers]}), lack=unsaid)


def check_named(view: View, patterns: Mapping[str, Pattern]) -> None:
    """The flower patterns in `as:` must fit the flowers given, and each other."""
    win, named = view.win, view.facts[NAMED]
    counted = [patterns[id] for id in dict.fromkeys(named) if id in patterns]
    if named.count("seat-flower") + named.count("flower-set") > 2:  # each set has one flower of the seat
        names = listed(local_name(each.names) for each in counted if each.id in ("seat-flower", "flower-set"))
        raise conflict(tr("No hand has these together: {names}. Take one out.", names=names))
    least = named.count("seat-flower") + 4 * named.count("flower-set")
    for pattern in counted if are_known(win) else ():
        if any(pattern.id in other.excluded for other in counted):
            continue
        for need in (need for need in pattern.needs if "flowers" in need.outline.counts):
            fits = win.flower_count in need.outline.counts["flowers"]
            if pattern.id in ("seat-flower", "flower-set"):
                fits = need.test(view) != 0 if _held(win) else win.flower_count >= least
            if not fits:
                message = later("The flowers given do not make {name}. Mend `flowers:` or `as:`.")
                raise conflict(tr(message, name=local_name(pattern.names)))
