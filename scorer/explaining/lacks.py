"""What a hand has in place of a need. Most of it follows from the need's outline."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from scorer.readings.outline import Choices, Count, Outline
from scorer.readings.shapes import Form, Group, Wait
from scorer.rules.needs import Lack, Need
from scorer.rules.view import View
from scorer.text.display import draw, draw_each
from scorer.text.language import later, tr, with_detail
from scorer.tiles import KINDS, SUITS

_FAR = 6
_FORMS: dict[Form, str] = {
    "sets": later("The hand is sets and a pair"),
    "seven-pairs": later("The hand is seven pairs"),
    "eight-pairs": later("The hand is a pung and seven pairs"),
    "orphans": later("The hand is thirteen orphans"),
    "knitted-straight": later("The hand is a knitted straight"),
    "knitted-singles": later("The hand is single tiles"),
}
_WAITS: dict[Wait, str] = {
    "two-sided": later("{tiles} waits on either side"),
    "closed": later("{tiles} waits on the middle tile"),
    "edge": later("{tiles} waits on one side only"),
    "pair": later("{tiles} waits for its pair"),
    "pung": later("{tiles} waits to become a pung"),
    "single": later("The wait is on {winning} alone"),
}
# How to say that there are none, the name of those that there are, and which they are
_COUNTED: dict[Count, tuple[str, str, Callable[[View], Sequence[Group]]]] = {
    "chows": (later("It has no chow"), later("Its chows are"), lambda view: view.chows),
    "pungs": (later("It has no pung"), later("Its pungs are"), lambda view: view.pungs),
    "concealed": (
        later("It has no concealed pung"),
        later("Its concealed pungs are"),
        lambda view: view.concealed_pungs,
    ),
    "kongs": (later("It has no kong"), later("Its kongs are"), lambda view: view.kongs),
    "open": (later("It has no open meld"), later("Its open melds are"), lambda v: [g for g in v.groups if g.open]),
}


def sets_text(groups: Iterable[Group]) -> str:
    """Melds keep their brackets."""
    return " ".join(
        ("[{}]" if each.open else "({})" if each.melded else "{}").format(draw(each.tiles)) for each in groups
    )


def held_tiles(view: View) -> list[int]:
    """With each wild as what it stands for."""
    return sorted(tile for group in view.groups for tile in group.tiles)


def strays(tiles: Sequence[int], within: int) -> Lack | None:
    found = [tile for tile in tiles if not within >> tile & 1]
    return Lack(tr("It has {tiles}", tiles=draw_each(dict.fromkeys(found))), len(found)) if found else None


def _wait(view: View) -> Lack:
    assert view.reading and view.wait
    rest = list(view.groups[view.reading.place].tiles)
    rest.remove(view.reading.winning)
    tiles = " ".join(draw([tile]) for tile in rest) if len(set(rest)) > 1 else draw(rest)
    return Lack(tr(_WAITS[view.wait], tiles=tiles, winning=draw([view.reading.winning])))


def _suits(view: View, allowed: Iterable[int]) -> Lack:
    suits = sorted(filter(None, ([tile for tile in held_tiles(view) if suit >> tile & 1] for suit in SUITS)), key=len)
    if not suits:
        return Lack(tr("It has only honours"), 2)
    spare = suits[: max(len(suits) - max(allowed), 0)]
    text = tr("Its suit tiles are {tiles}", tiles=" ".join(map(draw, reversed(suits))))
    return Lack(text, sum(map(len, spare)) or 2)


def _count(view: View, count: Count, allowed: Sequence[int]) -> Lack | None:
    if count == "suits":
        return _suits(view, allowed)
    if count not in _COUNTED:
        return None
    none, some, pick = _COUNTED[count]
    groups = pick(view)
    if not (off := min(abs(len(groups) - each) for each in allowed)):
        return None
    text = with_detail(tr(some), sets_text(groups)) if groups else tr(none)
    if count == "concealed" and view.reading and view.wait == "pung" and not view.self_draw:
        completed = sets_text([view.groups[view.reading.place]])
        text = tr("{lack}, since a discard completed {set}", lack=text, set=completed)
    return Lack(text, off if count in ("open", "concealed") else 2 * off)


_listed_choices = cache(lambda choices: [[group.tiles for group in choice] for choice in choices()])


def nearest_sets(view: View, choices: Choices) -> Lack | None:
    """The choice of sets that the hand comes nearest to, and which of them it lacks."""
    own = Counter(group.tiles[:3] for group in view.groups)
    tiles = Counter(held_tiles(view))

    def missing(choice: list[tuple[int, ...]]) -> Counter[tuple[int, ...]]:
        return Counter(choice) - own

    def tiles_short(choice: list[tuple[int, ...]]) -> int:
        return (Counter(tile for group in choice for tile in group) - tiles).total()

    every: list[list[tuple[int, ...]]] = _listed_choices(choices)
    fewest = min(missing(choice).total() for choice in every)
    best = min((choice for choice in every if missing(choice).total() == fewest), key=tiles_short)
    if not fewest:
        return None
    has, lacks = (" ".join(map(draw, each.elements())) for each in (Counter(best) & own, missing(best)))
    if has:
        message = (
            later("It has {has}, but no more {lacks}")
            if set(missing(best)) & set(own)
            else later("It has {has}, but not {lacks}")
        )
        text = tr(message, has=has, lacks=lacks)
    elif len(every) == 1:
        text = tr("It has no {tiles}", tiles=lacks)
    elif all(len(group) == 2 for group in best) and view.pair:
        text = tr("Its pair is {tiles}", tiles=sets_text(group for group in view.groups if group.kind == "pair"))
    else:
        text = its_sets(view).text
    return Lack(text, max(tiles_short(best), 1))


def its_sets(view: View) -> Lack:
    return Lack(tr("Its sets are {sets}", sets=sets_text(view.groups)), _FAR)


def _by_outline(view: View, outline: Outline) -> Iterator[Lack | None]:
    """The plainest first."""
    if outline.forms and view.form and view.form not in outline.forms:
        yield Lack(tr(_FORMS[view.form]), _FAR)
    yield strays(held_tiles(view), outline.within)
    for kinds in (each for each in outline.has if not view.present & each):
        yield Lack(tr("It has none of {tiles}", tiles=draw(kind for kind in KINDS if kinds >> kind & 1)), 2)
    if bare := [group for group in view.groups if not group.mask & outline.each_has]:
        yield Lack(tr("It has {tiles}", tiles=sets_text(bare)), len(bare))
    if outline.wait not in (None, view.wait):
        yield _wait(view)
    yield from (_count(view, count, list(allowed)) for count, allowed in outline.counts.items())
    yield outline.holds and nearest_sets(view, outline.holds)


def lack_of(need: Need, view: View) -> Lack:
    """`view` fails the need."""
    if need.lack:
        return need.lack(view)
    if need.word and need.word not in view.facts:
        return Lack(tr("The line does not say so"))
    return next(filter(None, _by_outline(view, need.outline)), None) or its_sets(view)
