"""What a flow is given and gives back: the state of the table, a line, and the step that it makes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self, TypeVar

from scorer.model.amounts import Amount
from scorer.model.errors import Impossible
from scorer.model.facts import Facts
from scorer.model.hand import Hand
from scorer.model.payments import PaidKong, Transfer, deltas
from scorer.rules.base import Value
from scorer.rules.lines import LineKind


def added(amounts: Sequence[Amount], changes: Iterable[tuple[int, Amount]]) -> tuple[Amount, ...]:
    totals = list(amounts)
    for player, change in changes:
        totals[player] += change
    return tuple(totals)


@dataclass(frozen=True)
class State:
    """A flow adds its own fields. Players count as the file names them; seats count from the dealer."""

    scores: tuple[Amount, ...]  # by player
    chairs: tuple[int, ...]  # the player in each, in turn order
    penalties: tuple[Amount, ...]  # by player, taken from the result
    dealer: int = 0  # a chair
    passes: int = 0  # how often the deal has moved on
    stays: int = 0  # how often this dealer has kept it
    finished: bool = False
    kongs: tuple[PaidKong, ...] = ()  # of the hand in progress, by seat
    money: tuple[tuple[int, Amount], ...] = ()  # a player, and what a line adds to the money that is due to them
    net: tuple[Amount, ...] = ()  # by player, where only the results are known
    lent: tuple[tuple[str, int], ...] = ()  # a guest's name, and the player for whom they play

    def chair(self, seat: int) -> int:
        return (self.dealer + seat) % len(self.chairs)

    def player(self, seat: int) -> int:
        return self.chairs[(self.dealer + seat) % len(self.chairs)]

    def in_turn(self) -> tuple[int, ...]:
        """The players, from the dealer."""
        return self.chairs[self.dealer :] + self.chairs[: self.dealer]

    def penalised(self, by_player: Mapping[int, Amount]) -> Self:
        return replace(self, penalties=added(self.penalties, by_player.items()))

    def scores_after(self, transfers: Sequence[Transfer]) -> tuple[Amount, ...]:
        return added(self.scores, zip(self.in_turn(), deltas(transfers, len(self.chairs)), strict=True))

    def after(self, transfers: Sequence[Transfer]) -> Self:
        return replace(self, scores=self.scores_after(transfers)) if transfers else self

    def next_deal(self, stays: bool) -> Self:
        if stays:
            return replace(self, stays=self.stays + 1)
        return replace(self, dealer=self.chair(1), passes=self.passes + 1, stays=0)


S = TypeVar("S", bound=State)


class Claim(NamedTuple):
    """One winner's line. Several on one discard come in turn order from the discarder."""

    seat: int
    hand: Hand
    discarder: int | None
    value: Value | None = None  # once it is scored

    @property
    def facts(self) -> Facts:
        return self.hand.words.facts


class Event(NamedTuple):
    """A line that is no win."""

    kind: LineKind
    hand: Hand  # its words, and any tiles
    worth_when_ready: Callable[[Hand], Value]  # of a hand one tile short: its best win on a discard
    seats: tuple[int, ...] = ()  # of the players that it names
    choice: str = ""
    amounts: Sequence[Amount] = ()  # by seat
    points: Amount = 0  # of a line that states a payment


class Parties(NamedTuple):
    """The seats that a line is about, for the sheet and the standings."""

    winners: tuple[int, ...] = ()
    discarders: tuple[int, ...] = ()
    others: tuple[int, ...] = ()  # such as the owner of a kong


class Step(NamedTuple, Generic[S]):
    state: S
    transfers: Sequence[Transfer] = ()
    winners: int = 0  # how many of the claims stand
    notes: tuple[str, ...] = ()
    ends_deal: bool = True
    instead: LineKind | None = None  # what the line came to, if not what it said
    parties: Parties = Parties()  # where no scored hand tells
    fault: Impossible | None = None  # of a line that is paid all the same


class Counters(NamedTuple):
    """Every score sheet has the first two, at 0 where the game does not use them."""

    honba: int = 0
    sticks: int = 0
    streak: int | None = None
