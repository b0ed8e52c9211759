"""What a reading is made of."""

from functools import cache, lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from scorer.hand import KONGS, Meld
from scorer.tiles import EAST, KIND, KINDS, ORPHANS, SUIT_STARTS, mask, tally

GroupKind = Literal["chow", "pung", "kong", "pair", "egg", "knit", "singles"]
Form = Literal["sets", "seven-pairs", "orphans", "knitted-straight", "knitted-singles"]
Wait = Literal["two-sided", "closed", "edge", "pair", "pung", "single"]


class Group:
    """A set, a pair or a run of singles. Chows, pungs and pairs are made once, and compare by identity."""

    __slots__ = ("first", "kind", "mask", "melded", "open", "tally", "tiles")

    def __init__(self, kind: GroupKind, tiles: tuple[int, ...], melded: bool = False, open: bool = False) -> None:
        self.kind = kind
        self.tiles = tiles
        self.melded = melded
        self.open = open
        self.first = tiles[0]
        self.mask = mask(tiles)
        self.tally = tally(tiles)

    def __repr__(self) -> str:
        return f"Group({self.kind!r}, {self.tiles!r}, melded={self.melded}, open={self.open})"


class Forms(NamedTuple):
    """What a rule set takes as a complete hand, beside four sets and a pair."""

    seven_pairs: bool = False
    four_alike: bool = False  # may be two of the seven pairs
    orphans: bool = False
    knitted_straight: bool = False
    knitted_singles: bool = False
    kinds: frozenset[int] = frozenset(KINDS)  # what a wild may stand for
    fifth_copy: bool = False  # a wild may make one


class Shape(NamedTuple):
    """The concealed tiles, split up."""

    form: Form
    groups: tuple[Group, ...]
    stand_ins: tuple[int, ...]  # what the wilds stand for, in order


class Reading(NamedTuple):
    """A shape with the melds, and one place for the winning tile."""

    form: Form
    groups: tuple[Group, ...]  # the concealed ones, then the melds
    stand_ins: tuple[int, ...]
    winning: int  # the kind that the winning tile counts as
    place: int  # the index of its group
    wait: Wait


PAIRS = tuple(Group("pair", (kind,) * 2) for kind in KINDS)
PUNGS = tuple(Group("pung", (kind,) * 3) for kind in KINDS)
CHOWS = {kind: Group("chow", (kind, kind + 1, kind + 2)) for kind in range(EAST) if kind % 9 < 7}
ORPHAN_KINDS = tuple(kind for kind in KINDS if ORPHANS >> kind & 1)
# 147, 258 and 369, each in a different suit
KNITS = tuple(
    tuple(Group("knit", (first, first + 3, first + 6)) for first in sorted(map(sum, enumerate(starts))))
    for starts in permutations(SUIT_STARTS)
)


@lru_cache(maxsize=4096)
def meld_group(meld: Meld) -> Group:
    if meld.kind == "egg":
        return Group("egg", meld.tiles, melded=True)
    return _meld_group(meld.kind, KIND[meld.tiles[0]])


@cache
def _meld_group(kind: str, first: int) -> Group:
    if kind in KONGS:
        return Group("kong", (first,) * 4, melded=True, open=kind != "concealed-kong")
    concealed = CHOWS[first] if kind == "chow" else PUNGS[first]
    return Group(concealed.kind, concealed.tiles, melded=True, open=True)


def wait_in(group: Group, winning: int) -> Wait:
    if group.kind == "chow":
        offset = winning - group.first
        if offset == 1:
            return "closed"
        return "edge" if group.first % 9 == (6 if offset == 0 else 0) else "two-sided"
    return "pair" if group.kind == "pair" else "pung" if group.kind == "pung" else "single"
