"""Fans made of two to four number sets, and the account-once principle (套算一次) that chooses among them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import combinations, combinations_with_replacement
from operator import itemgetter, sub
from typing import NamedTuple

from scorer.model.phrases import later
from scorer.model.tiles import EAST, from_mpsz
from scorer.readings.shapes import CHOWS, PUNGS
from scorer.readings.splits import group_order
from scorer.rules.needs import Lack, Need, Sets, View, like, sets_text
from scorer.rules.patterns import Pattern
from scorer.text.language import listed, local_name, tr, with_aside


def outline(firsts: Sequence[int]) -> tuple[int, tuple[int, ...]]:
    """How many suits the sets that start at these tiles span, and the steps between their ranks."""
    ranks = sorted([first % 9 for first in firsts])
    return len({first // 9 for first in firsts}), tuple(map(sub, ranks[1:], ranks))


def relation_in(example: str) -> tuple[str, int, tuple[int, ...]]:
    """Of sets in notation: their kind, and their outline."""
    firsts = [from_mpsz(each)[0] for each in example.split()]
    return "pung" if example[0] == example[1] else "chow", *outline(firsts)


# Each fan by sets that make it, with a comma between unlike ones. They are in the order in which they are tried.
# fmt: off
_BY_SETS = {
    "123m 123m 123m 123m": Pattern("quadruple-chow", 48, ("Quadruple Chow", "一色四同顺", "一色四同順"), [],
        later("Four identical chows."), ["[234m] [234m] 234m23m88p+4m"],
        excludes="pure-triple-chow pure-double-chow tile-hog"),
    "111m 222m 333m 444m": Pattern("four-pure-shifted-pungs", 48,
        ("Four Pure Shifted Pungs", "一色四节高", "一色四節高"), [],
        later("Four pungs or kongs of one suit, with numbers in a row."), ["[222m] [333m] 444m55m99p+5m"],
        excludes="pure-shifted-pungs all-pungs"),
    "123m 234m 345m 456m, 123m 345m 567m 789m": Pattern("four-pure-shifted-chows", 32,
        ("Four Pure Shifted Chows", "一色四步高", "一色四歩高"), [],
        later("Four chows of one suit, each starting one higher than the last, or each two higher."),
        ["[123m] [345m] 567m78m99p+9m"], excludes="pure-shifted-chows short-straight two-terminal-chows"),
    "123m 123m 123m": Pattern("pure-triple-chow", 24, ("Pure Triple Chow", "一色三同顺", "一色三同順"), [],
        later("Three identical chows."), ["[234m] 234m234m67p44z+8p"], excludes="pure-shifted-pungs pure-double-chow"),
    "111m 222m 333m": Pattern("pure-shifted-pungs", 24, ("Pure Shifted Pungs", "一色三节高", "一色三節高"), [],
        later("Three pungs or kongs of one suit, with numbers in a row."), ["[222m] [333m] 444m67p99s+8p"],
        excludes="pure-triple-chow"),
    "123m 456m 789m": Pattern("pure-straight", 16, ("Pure Straight", "清龙", "清龍"), [],
        later("The chows 123, 456 and 789, all in one suit."), ["[123m] 456m789m34p99s+5p"]),
    "123m 234m 345m, 123m 345m 567m": Pattern("pure-shifted-chows", 16,
        ("Pure Shifted Chows", "一色三步高", "一色三歩高"), [],
        later("Three chows of one suit, each starting one higher than the last, or each two higher."),
        ["[123m] 234m345m67p99s+8p"]),
    "222m 222p 222s": Pattern("triple-pung", 16, ("Triple Pung", "三同刻", "三同刻"), [],
        later("Pungs or kongs of the same number in all three suits."), ["[222m] [222p] 222s67p44z+8p"],
        excludes="double-pung"),
    "123m 456p 789s": Pattern("mixed-straight", 8, ("Mixed Straight", "花龙", "花龍"), [],
        later("The chows 123, 456 and 789, each in a different suit."), ["[123m] 456p789s23p44z+4p"]),
    "234m 234p 234s": Pattern("mixed-triple-chow", 8, ("Mixed Triple Chow", "三色三同顺", "三色三同順"), [],
        later("Chows of the same numbers in all three suits."), ["[234m] 234p234s78s44z+9s"]),
    "222m 333p 444s": Pattern("mixed-shifted-pungs", 8, ("Mixed Shifted Pungs", "三色三节高", "三色三節高"), [],
        later("Three pungs or kongs with numbers in a row, each in a different suit."),
        ["[222m] [333p] 444s67p44z+8p"]),
    "123m 234p 345s": Pattern("mixed-shifted-chows", 6, ("Mixed Shifted Chows", "三色三步高", "三色三歩高"), [],
        later("Three chows, each in a different suit and starting one higher than the last."),
        ["123m234p345s67p44z+8p"]),
    "222m 222p": Pattern("double-pung", 2, ("Double Pung", "双同刻", "双同刻"), [],
        later("Pungs or kongs of the same number in two suits."), ["[222m] [222p] [555s] 88s44z+8s"], most=2),
    "234m 234m": Pattern("pure-double-chow", 1, ("Pure Double Chow", "一般高", "一般高"), [],
        later("Two identical chows: the same numbers in the same suit."), ["[123m] 123m456p78s44z+9s"], most=2),
    "234m 234p": Pattern("mixed-double-chow", 1, ("Mixed Double Chow", "喜相逢", "喜相逢"), [],
        later("Chows of the same numbers in two suits."), ["[123m] 123p456p78s44z+9s"], most=2),
    "123m 456m": Pattern("short-straight", 1, ("Short Straight", "连六", "連六"), [],
        later("Two chows of one suit that make six numbers in a row."), ["[234m] 567m345p45s99p+6s"], most=2),
    "123m 789m": Pattern("two-terminal-chows", 1, ("Two Terminal Chows", "老少副", "老少副"), [],
        later("The chows 123 and 789 in one suit."), ["[123m] 789m234p34s99p+5s"], most=2),
}
# fmt: on
_RELATIONS = {relation_in(sets): fan.id for unlike, fan in _BY_SETS.items() for sets in unlike.split(", ")}
_ORDER = {id: order for order, id in enumerate(_RELATIONS.values())}
_OF_KIND = {kind: {id for key, id in _RELATIONS.items() if key[0] == kind} for kind in ("chow", "pung")}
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


@cache
def _relation(kind: str, *firsts: int) -> str | None:
    return _RELATIONS.get((kind, *outline(firsts)))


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


def _already_linked(id: str, view: View) -> Lack | None:
    """For sets that are there, but that the account-once principle turns down."""
    links, names = links_in(view), {fan.id: local_name(fan.names) for fan in FANS}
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


def _linking(id: str, example: str) -> Need:
    kind, _, steps = relation_in(example)

    def test(view: View) -> list[Sets]:
        return [link.sets for link in links_in(view) if link.id == id and link.accepted]

    choices = cache(lambda: related(kind, len(steps) + 1, lambda firsts: _relation(kind, *firsts) == id))
    return like(example, test, choices).explained(partial(_already_linked, id))


FANS = tuple(replace(fan, needs=[_linking(fan.id, sets.split(", ")[0])]) for sets, fan in _BY_SETS.items())
