"""A hand as it was written, and the win that it becomes once checked."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

SEAT_LETTERS = "ESWN"
DEALER = 0

MeldKind = Literal["chow", "pung", "kong", "added-kong", "concealed-kong", "egg"]
KONGS = frozenset(["kong", "added-kong", "concealed-kong"])

Facts = tuple[tuple[str, Any], ...]


class Meld(NamedTuple):
    kind: MeldKind
    tiles: tuple[int, ...]
    feeder: int | None = None
    owner: int | None = None  # None for the winner's own

    @property
    def is_open(self) -> bool:
        return self.kind not in ("concealed-kong", "egg")


class Said(NamedTuple):
    """One word of a line, understood: `from:west` says that West discarded and that it was no self-draw."""

    text: str
    name: str
    facts: Facts


class Hand(NamedTuple):
    tiles: tuple[int, ...]  # concealed, as written, less the tile after `+`
    winning: int | None
    melds: tuple[Meld, ...]  # everyone's
    words: tuple[Said, ...]


class Win(NamedTuple):
    """A hand that passed the checks, with whatever it left out assumed."""

    facts: Mapping[str, Any]
    seat: int
    round: int
    discarder: int | None  # None on a self-draw
    tiles: tuple[int, ...]  # concealed, less flowers, the winning tile last; empty for a stated value
    melds: tuple[Meld, ...]  # the winner's
    others: tuple[Meld, ...]  # other players' kongs that stand
    concealed: bytes  # how many of each tile are in `tiles`
    held: bytes  # the same, with the winner's melds
    closed: bool
    wild: int | None
    flowers: tuple[int, ...]
    flower_count: int
    assumed: tuple[str, ...]

    @property
    def wilds_held(self) -> int:
        """A wild that another player gave up is only itself, and so is not counted."""
        if self.wild is None or not self.tiles:
            return 0
        return self.held[self.wild] - (self.discarder is not None and self.tiles[-1] == self.wild)


def merge_facts(words: tuple[Said, ...]) -> tuple[dict[str, Any], tuple[Said, Said] | None]:
    """What the words say together, and the first two that contradict each other."""
    facts: dict[str, Any] = {}
    clash = None
    for said in words:
        for key, value in said.facts:
            if key not in facts:
                facts[key] = value
            elif facts[key] != value and clash is None:
                clash = next(word for word in words if key in dict(word.facts)), said
    return facts, clash
