"""A hand as it was written, and the win that it becomes once checked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

from scorer.model.facts import Facts, Key, Settings

SEAT_LETTERS = "ESWN"
DEALER = 0

MeldKind = Literal["chow", "pung", "kong", "added-kong", "concealed-kong"]
KONGS: frozenset[MeldKind] = frozenset(["kong", "added-kong", "concealed-kong"])
_OPEN: frozenset[MeldKind] = frozenset(["chow", "pung", "kong", "added-kong"])
_FACTS, _NAME = attrgetter("facts"), attrgetter("word.name")


class Meld(NamedTuple):
    kind: MeldKind | Key  # or the word of a region's own kind, which leaves a hand closed
    tiles: tuple[int, ...]  # a game's line may leave them out
    feeder: int | None = None
    owner: int | None = None  # None for the winner's own
    more: int = 0  # tiles that were added to an egg, and not named

    @property
    def size(self) -> int:
        return (len(self.tiles) or (4 if self.kind in KONGS else 3)) + self.more

    @property
    def is_open(self) -> bool:
        return self.kind in _OPEN


@dataclass(slots=True)
class Said:
    """One word of a line, understood: `from:west` says that West discarded and that it was no self-draw."""

    text: str
    word: Key
    facts: Settings  # the word's own comes first

    @property
    def value(self) -> object:
        return self.facts[0][1]


class Words:
    """The words of a line, and what they say together."""

    __slots__ = ("clash", "facts", "losers", "named_tiles", "options", "repeats", "said", "states_value", "visible")

    def __init__(self, said: Iterable[Said] = ()) -> None:
        self.said = tuple(said)
        settings: Settings = sum(map(_FACTS, self.said), ())
        self.facts = Facts(settings[::-1])  # of two that clash, the first stands
        self.clash = self._first_clash() if len({*settings}) > len(self.facts) else None
        self.repeats = self._repeats() if len({*map(_NAME, self.said)}) < len(self.said) else ()
        self.states_value = False
        self.options: dict[str, object] = {}
        self.visible: tuple[int, ...] = ()
        self.named_tiles: tuple[int, ...] = ()
        self.losers: tuple[int, ...] = ()
        for key, value in self.facts.items():
            if key.role:
                self._file(key, value)

    def _file(self, key: Key, value: object) -> None:
        if key.role == "losers" and value is not None:
            self.losers += value if isinstance(value, tuple) else (value,)
        elif key.role == "value":
            self.states_value = True
        elif key.role == "option":
            self.options[key.name] = value
        elif isinstance(value, tuple):  # `dora:2` is a count
            self.named_tiles += value
            self.visible += value if key.role == "visible tiles" else ()

    def __iter__(self) -> Iterator[Said]:
        return iter(self.said)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self.said == other.said

    def _repeats(self) -> tuple[tuple[Said, Said], ...]:
        """`riichi riichi:Ann` are two words, but `yakuman 2yakuman` are one twice. What a game supplies has no text."""
        first: dict[object, int] = {}
        places = [
            first.setdefault(said.word.name if said.word.role == "value" else said.word, n)
            for n, said in enumerate(self)
        ]
        return tuple(
            (self.said[at], said) for n, (at, said) in enumerate(zip(places, self, strict=True)) if at < n and said.text
        )

    def _first_clash(self) -> tuple[Said, Said]:
        standing = dict(self.facts.items())
        key, later = next((key, said) for said in self for key, value in said.facts if standing[key] != value)
        return next(said for said in self if key in dict(said.facts)), later


class Hand(NamedTuple):
    tiles: tuple[int, ...]  # concealed, as written, less the tile after `+`
    winning: int | None
    melds: tuple[Meld, ...]  # everyone's
    words: Words = Words()
    read_as: str | None = None  # the notation, where the line was speech

    def saying(self, words: Iterable[Said]) -> "Hand":
        """The same tiles, with these words in place of its own."""
        return Hand(self.tiles, self.winning, self.melds, Words(words), self.read_as)


@dataclass(slots=True)  # quicker to read than a named tuple; only the checks that make one change it
class Win:
    """A hand that passed the checks, with whatever it left out assumed."""

    facts: Facts
    seat: int
    round: int
    discarder: int | None  # None on a self-draw
    losers: tuple[int, ...]  # the other seats that are still in the deal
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
    notes: tuple[str, ...] = ()  # on how the line was read
    read_as: str | None = None

    @property
    def wilds_held(self) -> int:
        """A wild that another player gave up is only itself, and so is not counted."""
        if self.wild is None or not self.tiles:
            return 0
        return self.held[self.wild] - (self.discarder is not None and self.tiles[-1] == self.wild)
