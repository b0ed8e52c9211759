"""What a reading is made of."""

from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from scorer.model.facts import Key
from scorer.model.hand import KONGS, Meld
from scorer.model.memo import remembered
from scorer.model.tiles import EAST, KIND, KINDS, ORPHANS, SUIT_STARTS, mask, mpsz, tally

GroupKind = Literal["chow", "pung", "kong", "pair", "knit", "singles"] | Key
Form = Literal["sets", "seven-pairs", "eight-pairs", "orphans", "knitted-straight", "knitted-singles"]
PAIRED_FORMS = frozenset[Form](["seven-pairs", "eight-pairs"])  # the second is a pung and seven pairs
Wait = Literal["two-sided", "closed", "edge", "pair", "pung", "single"]


class Group:
    """A set, a pair or a run of singles. Chows, pungs and pairs are made once, and compare by identity."""

    __slots__ = ("first", "kind", "mask", "melded", "open", "tally", "text", "tiles", "waits")

    def __init__(self, kind: GroupKind, tiles: tuple[int, ...], melded: bool = False, open: bool = False) -> None:
        self.kind = kind
        self.tiles = tiles
        self.melded = melded
        self.open = open
        self.first = tiles[0]
        self.mask = mask(tiles)
        self.text = mpsz(tiles)
        self.tally = tally(tiles)
        self.waits = {tile: self._wait(tile) for tile in tiles}  # by winning tile

    def _wait(self, winning: int) -> Wait:
        if self.kind != "chow":
            return "pair" if self.kind == "pair" else "pung" if self.kind == "pung" else "single"
        if winning == self.first + 1:
            return "closed"
        return "edge" if self.first % 9 == (6 if winning == self.first else 0) else "two-sided"

    def __repr__(self) -> str:
        return f"Group({self.kind!r}, {self.tiles!r}, melded={self.melded}, open={self.open})"


class Forms(NamedTuple):
    """What a rule set takes as a complete hand. This is the one source of how many sets and tiles that is."""

    sets: int = 4  # beside the pair
    special: frozenset[Form] = frozenset()
    four_alike: bool = False  # may be two of the seven pairs
    kinds: frozenset[int] = frozenset(KINDS)  # that a set can be made of
    fifth_copy: bool = False  # a wild may make one

    @property
    def size(self) -> int:
        """The tiles of a win, with each meld as three."""
        return 3 * self.sets + 2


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
KNIT_KINDS = tuple(tuple(kind for group in knit for kind in group.tiles) for knit in KNITS)


@remembered
def meld_group(meld: Meld) -> Group:
    if isinstance(meld.kind, Key):
        return Group(meld.kind, meld.tiles, melded=True)
    kind: GroupKind = "kong" if meld.kind in KONGS else "chow" if meld.kind == "chow" else "pung"
    return _melded(kind, tuple(KIND[tile] for tile in meld.tiles), True, meld.is_open)


_melded = lru_cache(maxsize=256)(Group)
