"""How one hand leads to the next. This is the flow of most Chinese games; a region overrides what differs."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from scorer.amounts import Amount
from scorer.errors import HandError
from scorer.hand import DEALER, Facts, Meld
from scorer.notation.words import Word
from scorer.rules.declarations import Transfer, deltas
from scorer.rules.refusals import conflict
from scorer.text.language import later, tr

if TYPE_CHECKING:
    from scorer.rules.base import Rules


class State(NamedTuple):
    """Between hands. Players count from the first dealer; seats count from the present one."""

    scores: tuple[Amount, ...]  # by player
    penalties: tuple[int, ...]  # by player, taken from the final result
    dealer: int = 0
    passes: int = 0  # how often the deal has moved on
    stays: int = 0  # how often this dealer has kept it
    honba: int = 0
    sticks: int = 0
    after_draw: bool = False
    finished: bool = False
    places: tuple[int, ...] = ()  # by player, once they are final

    def player(self, seat: int) -> int:
        return (self.dealer + seat) % len(self.scores)

    def changed_by(self, by_seat: Sequence[Amount]) -> "State":
        count = len(self.scores)
        return self._replace(
            scores=tuple(score + by_seat[(player - self.dealer) % count] for player, score in enumerate(self.scores))
        )

    def after(self, transfers: list[Transfer]) -> "State":
        return self.changed_by(deltas(transfers, len(self.scores)))

    def next_deal(self, stays: bool) -> "State":
        if stays:
            return self._replace(stays=self.stays + 1)
        return self._replace(dealer=self.player(1), passes=self.passes + 1, stays=0)


class Claim(NamedTuple):
    """One winner's line. Several on one discard come in turn order from the discarder."""

    seat: int
    facts: Mapping[str, Any]


class NoWin(NamedTuple):
    """A hand that ended without a winner."""

    kind: str  # draw, abort, nagashi or chombo
    facts: Mapping[str, Any]
    seats: tuple[int, ...] = ()
    melds: tuple[Meld, ...] = ()
    reason: str = ""  # of an abort


class Step(NamedTuple):
    state: State
    transfers: list[Transfer]
    winners: int = 0  # how many of the claims stand
    notes: tuple[str, ...] = ()


class Flow:
    WORDS: ClassVar[tuple[Word, ...]] = ()  # known only in a game
    SUPPLIED: ClassVar[frozenset[str]] = frozenset(["seat", "dealer", "non-dealer", "round"])  # words of the game's
    GAME_OPTIONS: ClassVar[frozenset[str]] = frozenset(["start"])  # those that one hand cannot change
    NO_WIN_FACTS: ClassVar[frozenset[str]] = frozenset()  # what a line with no winner may say
    SEVERAL_WINNERS: ClassVar[bool] = False
    ABORTS: ClassVar[tuple[str, ...]] = ()
    # For the prompt's help: a line, and what it means. {0} and {1} are players.
    EXAMPLES: ClassVar[tuple[tuple[str, str], ...]] = (
        ("{0} as:plain from:{1}", later("a win on a discard")),
        ("{0} as:plain tsumo", later("a self-draw")),
        ("draw", later("nobody won")),
    )

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.options = rules.options
        self.players = rules.PLAYERS

    def examples(self) -> Sequence[tuple[str, str]]:
        """Those of `EXAMPLES` that the options allow."""
        return self.EXAMPLES

    def start(self) -> State:
        return State((self.options["start"],) * self.players, (0,) * self.players)

    def round(self, state: State) -> tuple[int, int]:
        """The round wind, and the deal within it from 1."""
        return state.passes // self.players % 4, state.dealer + 1

    def supplied(self, state: State, claims: Sequence[Claim]) -> list[Facts]:
        """What the game adds to each winner's hand, beside the seat and the round."""
        return [() for _ in claims]

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[list[Transfer]]) -> Step:
        transfers = [transfer for each in paid for transfer in each]
        return Step(self.moved_on(state.after(transfers), [claim.seat for claim in claims]), transfers, len(claims))

    def not_won(self, state: State, ending: NoWin) -> Step:
        if ending.kind != "draw":
            raise self.not_played(ending.kind)
        if ending.melds and not self.rules.PAYS_KONGS:
            raise conflict(tr("Kongs are not paid under these rules."))
        transfers = self.rules.side_transfers(ending.melds, ending.facts)
        return Step(self.moved_on(state.after(transfers), []), transfers)

    def not_played(self, what: str) -> HandError:
        return conflict(tr("This game's rules have no `{line}`.", line=what))

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        return state.next_deal(stays=not winners or DEALER in winners)

    def adjusted(self, state: State, by_seat: Sequence[Amount]) -> State:
        return state.changed_by(by_seat)

    def closed(self, state: State) -> State:
        """The state once the game is over."""
        return state

    def results(self, state: State) -> list[Amount]:
        """Each player's result; for a game that is not over, how they stand."""
        return [score - self.options["start"] for score in state.scores]

    def caveat(self, state: State) -> str:
        """What the results lack while the game is not over, if anything."""
        return ""

    def places(self, state: State) -> list[int]:
        """Each player's place from 0. Equal scores share one."""
        return [sum(other > score for other in state.scores) for score in state.scores]


class FanFlow(Flow):
    """The same flow, where a table states fan."""

    EXAMPLES = (
        ("{0} 8fan from:{1}", later("a win on a discard")),
        ("{0} 8fan tsumo", later("a self-draw")),
        ("draw", later("nobody won")),
    )
