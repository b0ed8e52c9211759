"""A hand as it was written, and the win that it becomes once checked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorer.model.facts import Facts, Key, Settings

SEAT_LETTERS = "ESWN"
DEALER = 0

MeldKind = Literal["chow", "pung", "kong", "added-kong", "concealed-kong"]
KONGS: frozenset[MeldKind] = frozenset(["kong", "added-kong", "concealed-kong"])
_OPEN: frozenset[MeldKind] = frozenset(["chow", "pung", "kong", "added-kong"])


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
        self.clash: tuple[Said, Said] | None = None  # the first two that contradict each other. The earlier stands
        self.repeats: tuple[tuple[Said, Said], ...] = ()
        self.states_value = False
        self.options: dict[str, object] = {}
        self.visible: tuple[int, ...] = ()
        self.named_tiles: tuple[int, ...] = ()
        self.losers: tuple[int, ...] = ()
        self.facts = facts = Facts()
        first: dict[object, Said] = {}
        for each in self.said:
            # `riichi riichi:Ann` are two words, but `yakuman 2yakuman` are one twice.
            word = each.word.name if each.word.role == "value" else each.word
            if word not in first:
                first[word] = each
            elif each.text:  # what a game supplies has none
                self.repeats += ((first[word], each),)
            for key, value in each.facts:
                if key.role and key not in facts:
                    self._file(key, value)
                if facts.setdefault(key, value) != value and not self.clash:
                    self.clash = next(earlier for earlier in self.said if key in dict(earlier.facts)), each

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


class Hand(NamedTuple):
    tiles: tuple[int, ...]  # concealed, as written, less the tile after `+`
    winning: int | None
    melds: tuple[Meld, ...]  # everyone's
    words: Words = Words()
    read_as: str | None = None  # the notation, where the line was speech

    def saying(self, words: Iterable[Said]) -> "Hand":
        """The same tiles, with these words in place of its own."""
        return Hand(self.tiles, self.winning, self.melds, Words(words), self.read_as)


@dataclass(slots=True, eq=False, repr=False)  # quicker to read than a named tuple; only the checks change it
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
