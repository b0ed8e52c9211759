"""What a log says happened, and the checks of its plain values. Players count from 0 in turn order."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from scorer.model.amounts import Amount
from scorer.model.hand import SEAT_LETTERS, Hand
from scorer.text.language import tr

STICK = 1000
CORRECTION = "correction"  # a site's penalty, in place of a result
MOST_HANDS = 1000  # in a game
MOST_EVENTS = 10_000  # with no hand finished
MOST_DEPTH = 32
MOST_IN_ONE_PIECE = 4 << 20  # an XML file, a JSON value or a line
_LARGEST_NUMBER = 10**8

Scores = tuple[int, ...]  # by player
_Amount = TypeVar("_Amount", int, Amount)


def with_sticks(amounts: Iterable[_Amount], declared: list[int]) -> tuple[_Amount, ...]:
    """The amounts, with a stick given back to each player who put one down."""
    return tuple(amount + STICK if player in declared else amount for player, amount in enumerate(amounts))


class DealStart(NamedTuple):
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

    def seat(self, player: int) -> int:
        return (player - self.dealer) % self.players


class LoggedWin(NamedTuple):
    winner: int
    loser: int | None  # None on a self-draw
    liable: int | None
    hand: Hand  # the tiles and melds
    words: tuple[str, ...]  # what the replay shows, such as `ippatsu`
    # The log's own arithmetic is compared with ours, and never used in its place.
    changes: Scores | None  # with honba and the sticks taken, but not those put down
    points: int | None  # without honba and sticks


class LoggedDraw(NamedTuple):
    """A hand with no win."""

    abort: str = ""  # its kind, as an `abort` line gives it, or `CORRECTION`
    ready: tuple[int, ...] = ()
    nagashi: tuple[int, ...] = ()
    changes: Scores | None = None


@dataclass
class LoggedDeal:
    start: DealStart
    declared: list[int] = field(default_factory=list)  # who put down a stick
    indicators: list[int] = field(default_factory=list)
    ura: list[int] = field(default_factory=list)
    wins: list[LoggedWin] = field(default_factory=list)  # in turn order from the loser
    draw: LoggedDraw | None = None
    has_red: bool = True  # or else a five that is written as red is a plain one

    @property
    def is_over(self) -> bool:
        return bool(self.wins or self.draw)

    @property
    def was_played_out(self) -> bool:
        return self.draw.abort != CORRECTION if self.draw else bool(self.wins)


@dataclass
class Log:
    """One game. A file may hold several."""

    presets: tuple[str, ...] = ()  # the rule sets that it may have been played under, the likeliest first
    options: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    deals: list[LoggedDeal] = field(default_factory=list)
    is_game: bool = True  # false of a hand that has nothing to do with those around it
    is_over: bool = False
    scores: Scores | None = None  # as recorded at the end
    results: tuple[Decimal, ...] | None = None  # the same with uma, in thousands
    damage: str = ""  # where and why the reading stopped

    def name(self, player: int) -> str:
        return "".join(self.names[player : player + 1]).strip() or "ABCD"[player]


class Damage(Exception):
    """A log that cannot be read past some place. The text is for the user."""


@contextmanager
def located(place: Callable[[], str]) -> Iterator[None]:
    """Names the place of any damage. A reader takes a log's shape on trust, so one of another shape ends here too."""
    try:
        yield
    except (Damage, LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as fault:
        detail = fault if isinstance(fault, Damage) else malformed()
        raise Damage(tr("{what}: {detail}", what=place(), detail=detail)) from None


def malformed() -> Damage:
    return Damage(tr("A value is missing here, or is not what the format allows."))


def cut_short() -> Damage:
    return Damage(tr("The log is cut short or garbled here."))


def too_deep() -> Damage:
    return Damage(tr("This is nested more than {limit} deep, as no log is.", limit=MOST_DEPTH))


def too_large() -> Damage:
    return Damage(tr("This part is over {limit} MB, far more than a game takes.", limit=MOST_IN_ONE_PIECE >> 20))


def too_many_events() -> Damage:
    return Damage(tr("No hand ends in {limit:,} events, so this is no real log.", limit=MOST_EVENTS))


def number(value: Any, below: int = _LARGEST_NUMBER, least: int = 0) -> int:
    if type(value) not in (int, float) or value != int(value) or not least <= value < below:
        raise malformed()
    return int(value)


def scores(values: Any, players: int, unit: int = 1) -> Scores:
    return tuple(number(values[player] * unit, least=-_LARGEST_NUMBER) for player in range(players))


def add_ending(log: Log, pairs: Any, players: int, unit: int = 1) -> None:
    """A pair for each player: the final score, and the result with uma."""
    thousandths = scores([round(float(value) * 1000) for value in pairs[1::2][:players]], players)
    log.scores, log.results = scores(pairs[::2], players, unit), tuple(Decimal(each) / 1000 for each in thousandths)
    log.is_over = True


def names(values: Any) -> list[str]:
    return [each if isinstance(each, str) else "" for each in values[:4]] if isinstance(values, list) else []


def start(players: int, wind: Any, place: Any, dealer: Any, honba: Any, sticks: Any, held: Scores | None) -> DealStart:
    counters = number(honba, MOST_HANDS), number(sticks, 4 * MOST_HANDS)
    return DealStart(players, number(wind, 4), number(place, players), number(dealer, players), *counters, held)


def add_deal(log: Log, deal: LoggedDeal, may_be_unfinished: bool = False) -> None:
    if log.deals and not (log.deals[-1].is_over or may_be_unfinished):
        raise Damage(tr("A hand starts before the last one has ended."))
    if log.deals and log.deals[0].start.players != deal.start.players:
        raise malformed()
    if len(log.deals) >= MOST_HANDS:
        raise Damage(tr("A game may have at most {limit:,} hands.", limit=MOST_HANDS))
    deal.has_red = log.options.get("red-fives") != "off"
    log.deals.append(deal)
