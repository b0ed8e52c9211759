"""Fans made of two to four number sets, and the account-once principle (套算一次) that chooses among them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from operator import itemgetter, sub
from typing import NamedTuple

from scorer.model.tiles import EAST, from_mpsz
from scorer.readings.shapes import CHOWS, PUNGS
from scorer.readings.splits import group_order
from scorer.rules.needs import Lack, Sets, View, sets_text
from scorer.rules.patterns import Pattern
from scorer.text.language import listed, local_name, tr, with_aside

# What sets are, by their kind, how many suits they span, and the steps between their ranks in order.
# The table is in the order in which fans are tried.
RELATIONS = {
    ("chow", 1, (0, 0, 0)): "quadruple-chow",
    ("pung", 1, (1, 1, 1)): "four-pure-shifted-pungs",
    ("chow", 1, (1, 1, 1)): "four-pure-shifted-chows",
    ("chow", 1, (2, 2, 2)): "four-pure-shifted-chows",
    ("chow", 1, (0, 0)): "pure-triple-chow",
    ("pung", 1, (1, 1)): "pure-shifted-pungs",
    ("chow", 1, (3, 3)): "pure-straight",
    ("chow", 1, (1, 1)): "pure-shifted-chows",
    ("chow", 1, (2, 2)): "pure-shifted-chows",
    ("pung", 3, (0, 0)): "triple-pung",
    ("chow", 3, (3, 3)): "mixed-straight",
    ("chow", 3, (0, 0)): "mixed-triple-chow",
    ("pung", 3, (1, 1)): "mixed-shifted-pungs",
    ("chow", 3, (1, 1)): "mixed-shifted-chows",
    ("chow", 1, (0,)): "pure-double-chow",
    ("chow", 2, (0,)): "mixed-double-chow",
    ("chow", 1, (3,)): "short-straight",
    ("chow", 1, (6,)): "two-terminal-chows",
    ("pung", 2, (0,)): "double-pung",
}
_ORDER = {id: order for order, id in enumerate(RELATIONS.values())}
_OF_KIND = {kind: {id for key, id in RELATIONS.items() if key[0] == kind} for kind in ("chow", "pung")}
_MOST_LINKS = 3  # among four sets
_SUBSETS = [
    [(part, itemgetter(*part)) for size in range(2, count + 1) for part in combinations(range(count), size)]
    for count in range(5)
]


class Link(NamedTuple):
    id: str
    sets: Sets
    accepted: bool
    places: tuple[int, ...]  # of its sets, among those of their kind


def outline(firsts: Sequence[int]) -> tuple[int, tuple[int, ...]]:
    """How many suits the sets that start at these tiles span, and the steps between their ranks."""
    ranks = sorted([first % 9 for first in firsts])
    return len({first // 9 for first in firsts}), tuple(map(sub, ranks[1:], ranks))


def relation_in(example: str) -> tuple[str, int, tuple[int, ...]]:
    """Of sets in notation."""
    firsts = [from_mpsz(each)[0] for each in example.split()]
    return "pung" if example[0] == example[1] else "chow", *outline(firsts)


@cache
def _relation(kind: str, *firsts: int) -> str | None:
    return RELATIONS.get((kind, *outline(firsts)))


@lru_cache(maxsize=8192)
def links(kind: str, sets: Sets, in_force: frozenset[str]) -> tuple[Link, ...]:
    """Every relation among the chows or the number pungs. One is accepted only if its sets are not yet linked."""
    firsts = [group.first for group in sets]
    found = []
    for places, pick in _SUBSETS[len(sets)]:
        if (id := _relation(kind, *sorted(pick(firsts)))) is not None and id in in_force:
            found.append((_ORDER[id], places, id, tuple(sorted(pick(sets), key=group_order))))
    family = list(range(len(sets)))
    return tuple([Link(id, members, _join(family, places), places) for _, places, id, members in sorted(found)])


def every_choice(found: Sequence[Link]) -> Iterator[tuple[Link, ...]]:
    """The links that a player may count together, trying them in any order."""
    for some in (some for size in range(1, _MOST_LINKS + 1) for some in combinations(found, size)):
        by_kind = {"chow": [0, 1, 2, 3], "pung": [0, 1, 2, 3]}
        if all(_join(by_kind["chow" if link.sets[0].kind == "chow" else "pung"], link.places) for link in some):
            yield some


def _join(family: list[int], places: Sequence[int]) -> bool:
    """Links these sets, unless two of them are linked already. In `family`, linked sets share a number."""
    families = {family[place] for place in places}
    if len(families) == len(places):
        family[:] = [min(families) if each in families else each for each in family]
    return len(families) == len(places)


def number_pungs(view: View) -> Sets:
    return tuple([pung for pung in view.pungs if pung.first < EAST])


def links_in(view: View) -> tuple[Link, ...]:
    found = links("chow", tuple(view.chows), view.in_force) if len(view.chows) > 1 else ()
    return found + links("pung", number_pungs(view), view.in_force) if len(view.pungs) > 1 else found


def already_linked(id: str, fans: Iterable[Pattern], view: View) -> Lack | None:
    """For sets that are there, but that the account-once principle turns down."""
    links, names = links_in(view), {fan.id: local_name(fan.names) for fan in fans}
    if not (refused := next((link for link in links if link.id == id), None)):
        return None
    counted = [link for link in links if link.accepted]
    direct = [link for link in counted if sum(group in link.sets for group in refused.sets) > 1]
    text = tr(
        "It has {sets}, but these are already linked by {others}. Linked sets are not linked again: account once.",
        sets=sets_text(refused.sets),
        others=listed(dict.fromkeys(with_aside(names[link.id], sets_text(link.sets)) for link in direct or counted)),
    )
    return Lack.whole(text, 0)


def links_beside(view: View, named: Sequence[str], values: Mapping[str, int]) -> Iterator[str]:
    """What the melds add to the linked fans in `as:`, whatever the concealed sets are.

    Beside Pure Straight, [123m] [456m] add nothing, but [123m] [123p] add Mixed Double Chow.
    """
    room = view.forms.sets - len(view.groups)
    for kind, melds, pool in (("chow", view.chows, CHOWS.values()), ("pung", number_pungs(view), PUNGS[:EAST])):
        if len(melds) < 2:
            continue
        wanted = Counter(id for id in named if id in _OF_KIND[kind])
        sizes = range(room + 1) if wanted else [0]
        best = []
        for concealed in (some for size in sizes for some in combinations_with_replacement(pool, size)):
            found = links(kind, (*melds, *concealed), view.in_force)
            if wanted <= Counter(link.id for link in found):
                choices = (Counter(link.id for link in some) for some in every_choice(found))
                added = [list((each - wanted).elements()) for each in choices if wanted <= each]
                if added:
                    best.append(max(added, key=lambda ids: sum(values[id] for id in ids)))
        yield from min(best, key=lambda ids: sum(values[id] for id in ids), default=[])


def related(kind: str, size: int, is_wanted: Callable[[Sequence[int]], bool]) -> list[Sets]:
    """Every choice of so many chows, or number pungs, whose first tiles are related as wanted."""
    groups = {group.first: group for group in (CHOWS.values() if kind == "chow" else PUNGS[:EAST])}
    every = combinations_with_replacement(groups, size) if kind == "chow" else combinations(groups, size)
    return [tuple(map(groups.__getitem__, firsts)) for firsts in every if is_wanted(firsts)]


@cache
def instances(id: str) -> list[Sets]:
    kind, _, steps = next(relation for relation, name in RELATIONS.items() if name == id)
    return related(kind, len(steps) + 1, lambda firsts: RELATIONS.get((kind, *outline(firsts))) == id)
