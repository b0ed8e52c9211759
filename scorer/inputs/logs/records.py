"""What a log says happened. Players count from 0 in turn order, and tiles are our own integers."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scorer.model.hand import SEAT_LETTERS, Hand

STICK = 1000
Scores = tuple[int, ...]  # by player


class Start(NamedTuple):
    """How the table stood at the deal."""

    players: int
    wind: int
    number: int  # within the wind, from 0
    dealer: int
    honba: int = 0
    sticks: int = 0
    scores: Scores | None = None

    @property
    def round(self) -> str:
        return f"{SEAT_LETTERS[self.wind]}{self.number + 1}"

    @property
    def label(self) -> str:
        return f"{self.round}-{self.honba}" if self.honba else self.round

    def follows(self, earlier: "Start") -> bool:
        return (self.wind, self.number, self.honba) > (earlier.wind, earlier.number, earlier.honba)

    def seat(self, player: int) -> int:
        return (player - self.dealer) % self.players


class Recorded(NamedTuple):
    """The log's own arithmetic. It is compared with ours, and never used in its place."""

    changes: Scores | None = None  # with honba and the sticks taken, but not those put down
    points: int | None = None  # of a win, without honba and sticks


class Win(NamedTuple):
    winner: int
    loser: int | None  # None on a self-draw
    liable: int | None
    hand: Hand  # the tiles and melds
    words: tuple[str, ...]  # what the replay shows, such as `ippatsu`
    recorded: Recorded


class Draw(NamedTuple):
    """A hand with no win."""

    abort: str = ""  # its kind, as an `abort` line gives it
    ready: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()
    recorded: Recorded = Recorded()


@dataclass
class Deal:
    start: Start
    declared: list[int] = field(default_factory=list)  # who put down a stick
    indicators: list[int] = field(default_factory=list)
    ura: list[int] = field(default_factory=list)
    wins: list[Win] = field(default_factory=list)  # in turn order from the loser
    draw: Draw | None = None
    has_red: bool = True  # or else a five that is written as red is a plain one

    @property
    def is_over(self) -> bool:
        return bool(self.wins or self.draw)

    @property
    def sticks_left(self) -> int:
        return 0 if self.wins else self.start.sticks + len(self.declared)


@dataclass
class Log:
    """One game. A file may hold several."""

    presets: tuple[str, ...] = ()  # the rule sets that it may have been played under, the likeliest first
    options: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)  # only the last can be unfinished
    is_game: bool = True  # false of a hand that has nothing to do with those around it
    is_over: bool = False
    scores: Scores | None = None  # as recorded at the end
    results: tuple[Decimal, ...] | None = None  # the same with uma, in thousands
    damage: str = ""  # where and why the reading stopped

    @property
    def finished(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.is_over]

    def name(self, player: int) -> str:
        return "".join(self.names[player : player + 1]).strip() or "ABCD"[player]
