"""How one deal leads to the next. A flow owns the state between lines, and the kinds of line beside a win."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scorer.amounts import Amount
from scorer.facts import Facts, Key, Settings
from scorer.hand import DEALER, Hand
from scorer.notation.game_lines import LineShape
from scorer.notation.words import AS_DEALER, CHANKAN, NON_DEALER, ROUND, SEAT, WALL_END, WILD, AnyWord
from scorer.rules.base import Rules, Value
from scorer.rules.options import START, AnyOption
from scorer.rules.payments import Transfer, deltas
from scorer.text.language import later


@dataclass(frozen=True)
class State:
    """A flow adds its own fields. Players count from the first dealer; seats count from the present one."""

    scores: tuple[Amount, ...]  # by player
    dealer: int = 0
    passes: int = 0  # how often the deal has moved on
    stays: int = 0  # how often this dealer has kept it
    finished: bool = False

    def player(self, seat: int) -> int:
        return (self.dealer + seat) % len(self.scores)

    def changed_by(self, by_seat: Sequence[Amount]) -> Self:
        changes = (by_seat[(player - self.dealer) % len(by_seat)] for player in range(len(by_seat)))
        return replace(self, scores=tuple(map(sum, zip(self.scores, changes, strict=True))))

    def after(self, transfers: Sequence[Transfer]) -> Self:
        return self.changed_by(deltas(transfers, len(self.scores)))

    def next_deal(self, stays: bool) -> Self:
        if stays:
            return replace(self, stays=self.stays + 1)
        return replace(self, dealer=self.player(1), passes=self.passes + 1, stays=0)


S = TypeVar("S", bound=State)


class LineKind(NamedTuple):
    keyword: str
    shape: LineShape
    title: str = ""  # on the sheet
    advice: str = ""  # for a line of another shape
    words: tuple[Key, ...] = ()  # what it may say
    choices: tuple[str, ...] = ()  # for its second field, where that is no player
    aliases: str = ""
    is_play: bool = True  # part of a deal, as a correction is not


DRAW = LineKind("draw", "win", later("Draw"), aliases="流局")
ADJUST = LineKind(
    "adjust",
    "amounts",
    later("Correction"),
    later("A correction looks like `adjust NAME:-1000 NAME:+1000`, with no commas in the numbers."),
    aliases="调整 調整",
    is_play=False,
)
END = LineKind("end", "bare", later("End"), later("`end` stands alone on its line."), (), (), "结束 結束", False)


class Claim(NamedTuple):
    """One winner's line. Several on one discard come in turn order from the discarder."""

    seat: int
    hand: Hand
    discarder: int | None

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


class Counters(NamedTuple):
    """Every score sheet has the first two, at 0 where the game does not use them."""

    honba: int = 0
    sticks: int = 0
    streak: int | None = None


class Flow(Generic[S]):
    """The flow of most Chinese games. A region overrides what differs."""

    STATE: type[S]
    LINES: ClassVar[tuple[LineKind, ...]] = (DRAW, ADJUST, END)
    PLAYER_LINE: ClassVar[LineKind | None] = None  # what starts with a player's name, if not a hand
    KONG_LINE: ClassVar[LineKind | None] = None  # one of LINES, which needs no keyword before its first kong
    WORDS: ClassVar[tuple[AnyWord, ...]] = ()  # known only in a game
    SUPPLIED: ClassVar[tuple[AnyWord, ...]] = (SEAT, AS_DEALER, NON_DEALER, ROUND)  # which no line may give
    GAME_OPTIONS: ClassVar[tuple[AnyOption, ...]] = (START,)  # those that one hand cannot change
    SEVERAL_WINNERS: ClassVar[bool] = False
    # For help: a line, and what it means. {0} and {1} are players.
    EXAMPLES: ClassVar[tuple[tuple[str, str], ...]] = (
        ("{0} as:plain from:{1}", later("a win on a discard")),
        ("{0} as:plain tsumo", later("a self-draw")),
        ("draw", later("nobody won")),
    )

    def __init__(self, rules: Rules) -> None:
        self.options = rules.options
        self.players = rules.PLAYERS

    def for_table_of(self, players: int) -> Self:
        flow = copy(self)
        flow.players = players
        return flow

    def allows(self, keyword: str) -> bool:
        """Whether the options leave this kind of line in the game."""
        return True

    def start(self) -> S:
        return self.STATE((self.options[START],) * self.players)

    def round(self, state: S) -> tuple[int, int]:
        """The round wind, and the deal within it from 1."""
        return state.passes // self.players % 4, state.dealer + 1

    def is_of_the_table(self, fact: Key, value: object) -> bool:
        """Whether what one winner's line says holds for every winner on that discard."""
        return fact in (CHANKAN, WALL_END, WILD)

    def takes(self, fact: Key, own: Facts) -> bool:
        """Whether such a fact has any place in this winner's hand."""
        return True

    def before_win(self, state: S, claim: Claim) -> tuple[Step[S], Hand]:
        """What a winner's line shows to have happened earlier in the deal, and the hand that is then to be scored."""
        return Step(state), claim.hand

    def context(self, state: S, claims: Sequence[Claim]) -> list[Settings]:
        """What the game adds to each winner's hand beside the seat and the round, such as who is `OUT`."""
        return [() for _ in claims]

    def won(self, state: S, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[S]:
        transfers = [transfer for each in paid for transfer in each]
        return Step(self.moved_on(state.after(transfers), [claim.seat for claim in claims]), transfers, len(claims))

    def step(self, state: S, event: Event) -> Step[S]:
        if event.kind is ADJUST:
            return Step(state.changed_by(event.amounts))
        if event.kind is END:
            return Step(replace(state, finished=True))
        transfers = self.paid_at_a_draw(event.hand)
        return Step(self.moved_on(state.after(transfers), []), transfers)

    def paid_at_a_draw(self, shown: Hand) -> list[Transfer]:
        return []

    def moved_on(self, state: S, winners: Sequence[int]) -> S:
        return state.next_deal(stays=not winners or DEALER in winners)

    def closed(self, state: S) -> S:
        """The state once the game is over."""
        return state

    def results(self, state: S) -> list[Amount]:
        """Each player's result; for a game that is not over, how they stand."""
        return [score - self.options[START] for score in state.scores]

    def places(self, state: S) -> list[int]:
        """Each player's place from 0. Equal scores share one."""
        return [sum(other > score for other in state.scores) for score in state.scores]

    def counters(self, state: S) -> Counters:
        return Counters()

    def status(self, state: S) -> list[str]:
        """What bears on the next hand, beside the round and the dealer."""
        return []

    def closing_notes(self, state: S, players: Sequence[str]) -> list[str]:
        """Why the standings differ from the last row of the sheet."""
        return []

    def caveat(self, state: S) -> str:
        """What the results lack while the game is not over, if anything."""
        return ""


AnyFlow = Flow[Any]


class PlainFlow(Flow[State]):
    STATE = State
