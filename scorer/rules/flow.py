"""How one deal leads to the next. A flow owns the state between lines, and the kinds of line beside a win."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scorer.model.amounts import Amount
from scorer.model.errors import HandError, Impossible
from scorer.model.facts import Facts, Key, Settings
from scorer.model.hand import DEALER, Hand
from scorer.model.payments import PaidKong, Reason, Transfer, deltas
from scorer.model.phrases import later
from scorer.notation.words import AS_DEALER, CHANKAN, NON_DEALER, ROUND, SEAT, WALL_END, WILD, AnyWord
from scorer.rules.base import Rules, Value
from scorer.rules.lines import DRAW, END, FALSE_WIN, IN_EVERY_GAME, LineKind
from scorer.rules.options import FEES, PAYMENTS, PLAYERS, START, SUITS, AnyOption, Option, staked
from scorer.text.display import WIND_NAMES, seat_name
from scorer.text.language import local_name, tr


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


T = TypeVar("T")

FOR_A_FALSE_WIN = Reason("chombo", later("a false win"))
_OF_THE_TABLE = (PLAYERS, SUITS, PAYMENTS)


class Ladder(NamedTuple):
    """What a win may be stated as, from the least up."""

    values: Sequence[object]
    form: str = "{}"


def usual_lines(on_discard: str, self_drawn: str, also: str = "") -> tuple[tuple[str, str], ...]:
    """Examples of a win of each kind, with these values, and of a draw."""
    lines = [("{0} " + on_discard + " from:{1}", later("a win on a discard"))]
    lines.append(("{0} " + self_drawn + " tsumo", later("a self-draw")))
    if also:
        lines.append(("also {2} " + also + " from:{1}", later("another winner on the same discard")))
    return *lines, ("draw", later("nobody won"))


class Flow(Generic[S]):
    """The flow of most Chinese games. A region overrides what differs."""

    STATE: type[S]
    LINES: ClassVar[tuple[LineKind, ...]] = (DRAW,)  # beside those that every game has
    FALSE_WIN_LINE: ClassVar[LineKind] = FALSE_WIN
    PLAYER_LINE: ClassVar[LineKind | None] = None  # what starts with a player's name, if not a hand
    KONG_LINE: ClassVar[LineKind | None] = None  # one of LINES, which needs no keyword before its first kong
    WORDS: ClassVar[tuple[AnyWord, ...]] = ()  # known only in a game
    SUPPLIED: ClassVar[tuple[AnyWord, ...]] = (SEAT, AS_DEALER, NON_DEALER, ROUND)  # which no line may give
    GAME_OPTIONS: tuple[AnyOption, ...] = (START,)  # those that one hand cannot change
    SEVERAL_WINNERS: ClassVar[bool] = False
    WINDS: ClassVar[int] = 4  # through which the round moves
    WINNER_DEALS: ClassVar[bool] = False  # or else the deal passes round the table
    LADDER: ClassVar[Ladder | None] = None  # None where a win is stated only by its patterns
    COUNTED: ClassVar[tuple[AnyWord, ...]] = ()  # what `resume` may say beside the round
    AT_STAKE: ClassVar[tuple[AnyWord, ...]] = ()  # of those, what counts points on the table, which `final` may say
    # For help: a line, and what it means. {0} and {1} are players.
    EXAMPLES: ClassVar[tuple[tuple[str, str], ...]] = usual_lines("as:plain", "as:plain")

    def __init__(self, rules: Rules) -> None:
        self.scoring, self.options = rules, rules.options
        self.players = rules.PLAYERS  # at the table
        self.GAME_OPTIONS += (*rules.FALSE_WIN, *FEES, *(each for each in _OF_THE_TABLE if each in self.options))
        words = (*self.FALSE_WIN_LINE.words, *(option.word for option in rules.FALSE_WIN))
        self.false_win_line = self.FALSE_WIN_LINE._replace(words=words, is_a_hand=self.options[rules.FALSE_WIN.replay])
        self.lines = (*self.LINES, self.false_win_line, *IN_EVERY_GAME)

    def for_table_of(self, players: int) -> Self:
        flow = copy(self)
        flow.players = players
        return flow

    def allows(self, keyword: str) -> bool:
        """Whether the options leave this kind of line in the game."""
        return True

    def start(self) -> S:
        return self.STATE((self.starting_score(),) * self.players, tuple(range(self.players)), (0,) * self.players)

    def starting_score(self) -> int:
        return self.options[START]

    def length(self) -> int | None:
        """How often the deal may pass before the game is surely over, if it has a fixed length."""
        return None

    def moved_to(self, state: S, passes: int) -> S:
        """The table once the deal has passed so often."""
        dealer = passes % self.players
        return replace(state, passes=passes, dealer=dealer, stays=state.stays if dealer == state.dealer else 0)

    def recounted(self, state: S, facts: Mapping[Key, int]) -> S:
        """With what a line says of the words in `COUNTED`. Most games count only how often the dealer has stayed."""
        return replace(state, stays=facts.get(self.COUNTED[0], state.stays)) if self.COUNTED else state

    def tallied(self, state: S) -> S:
        """What follows once `final` has given the scores of hands that were not recorded."""
        return state

    def on_the_table(self, state: S) -> int:
        """The points that are nobody's yet."""
        return 0

    def corrected(self, state: S) -> S:
        """What follows once scores are changed by hand."""
        return state

    def ladder(self, state: S) -> Ladder | None:
        return self.LADDER

    def round(self, state: S) -> tuple[int, int]:
        """The round wind, and the deal within it from 1."""
        return state.passes // self.players % 4, state.dealer + 1

    def round_name(self, state: S) -> str:
        """As the sheet shows it."""
        wind, deal = self.round(state)
        return tr("{wind} {deal}", wind=local_name(WIND_NAMES[wind]), deal=deal)

    def out(self, state: S) -> tuple[int, ...]:
        """The seats that have left this deal."""
        return ()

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
        if event.kind is END:
            return Step(replace(state, finished=True))
        if event.kind is self.false_win_line:
            return self._false_win(state, event)
        return Step(self.moved_on(state, []))

    def _false_win(self, state: S, event: Event) -> Step[S]:
        facts, offender, options = event.hand.words.facts, event.seats[0], self.scoring.FALSE_WIN

        def setting(option: Option[T]) -> T:
            return facts[option.word] if option.word in facts else self.options[option]

        def owed(payee: int | None) -> Transfer:
            if amount is None:
                return self.usual_false_win(state, offender, payee)
            return staked(offender, payee, amount, self.options, reason=FOR_A_FALSE_WIN)

        amount, is_replayed = setting(options.amount), setting(options.replay)
        to = setting(options.to) or ("players" if amount is None else "result")
        undone = self.undone(state, offender, is_replayed)
        after, paid, notes = undone.state, [], []
        if to == "result":
            after = after.penalised({state.player(offender): owed(None).amount})
            notes.append(loses(seat_name(offender), owed(None).amount))
        else:
            paid = [owed(seat) for seat in (range(self.players) if to == "players" else [None]) if seat != offender]
        return Step(
            self.corrected(after.after(paid)),
            [*undone.transfers, *paid],
            notes=tuple(notes),
            instead=event.kind._replace(is_a_hand=is_replayed),
            parties=Parties(others=event.seats),
        )

    def usual_false_win(self, state: S, offender: int, payee: int | None) -> Transfer:
        """What the offender pays one player, or nobody, where no option gives an amount."""
        raise HandError("missing", tr("Say what a false win costs, as in `chombo:8`, on this line or the `game` line."))

    def undone(self, state: S, offender: int, is_replayed: bool) -> Step[S]:
        """What a false win takes back of the hand so far."""
        return Step(state)

    def moved_on(self, state: S, winners: Sequence[int]) -> S:
        stays = not winners or DEALER in winners
        if self.WINNER_DEALS and not stays:
            return replace(state, dealer=state.chair(winners[0]), stays=0)
        return state.next_deal(stays)

    def closed(self, state: S) -> S:
        """The state once the game is over."""
        return state

    def results(self, state: S) -> list[Amount]:
        """Each player's result; for a game that is not over, how they stand."""
        by_player = zip(state.scores, state.penalties, strict=True)
        return list(state.net) or [score - self.options[START] - lost for score, lost in by_player]

    def chips(self, state: S) -> Sequence[int] | None:
        """By player, where the game is played for chips too."""
        return None

    def table_points(self, state: S) -> list[Amount] | None:
        """What a tournament gives for each player's place."""
        return None

    def places(self, state: S) -> list[int]:
        """Each player's place from 0. Equal scores share one."""
        ranked = state.net or state.scores
        return [sum(other > own for other in ranked) for own in ranked]

    def counters(self, state: S) -> Counters:
        return Counters()

    def status(self, state: S) -> list[str]:
        """What bears on the next hand, beside the round and the dealer."""
        return []

    def closing_notes(self, state: S, players: Sequence[str]) -> list[str]:
        """Why the standings differ from the last row of the sheet."""
        return [loses(name, lost) for name, lost in zip(players, state.penalties, strict=True) if lost]

    def caveat(self, state: S) -> str:
        """What the results lack while the game is not over, if anything."""
        return ""


def loses(name: str, penalty: Amount) -> str:
    return tr("{seat} loses {amount:,} from the final result.", seat=name, amount=penalty)


def head_bump(claims: Sequence[Claim]) -> str:
    return tr("Head bump: only {seat}, first after the discarder, wins.", seat=seat_name(claims[0].seat))


AnyFlow = Flow[Any]


class PlainFlow(Flow[State]):
    STATE = State
