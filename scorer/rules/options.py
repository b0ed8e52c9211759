"""A rule set's options, as typed keys: `options[STAKE]` is an amount."""

from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from scorer.model.amounts import Amount
from scorer.model.phrases import later
from scorer.notation.values import AMOUNT, AMOUNT_OR_ZERO, COUNT, SUIT_LETTERS, SWITCH, Kind, choice, or_word
from scorer.notation.words import Word

T = TypeVar("T")

# Where a number is not from a published rule text: † is from game implementations, and ‡ our own choice
Source = Literal["", "†", "‡"]


class Option(Generic[T]):
    def __init__(self, name: str, default: T, kind: Kind[T], help: str, source: Source = "", aliases: str = "") -> None:
        self.name = name
        self.default = default
        self.kind = kind
        self.help = help
        self.source = source
        self.word = Word(name, help, aliases, kind, default, "option")  # by which a line sets it

    def being(self, value: T) -> dict[str, object]:
        """For a preset. Several join with `|`."""
        return {self.name: value}


AnyOption = Option[Any]


class Options(Protocol):
    def __getitem__(self, option: Option[T], /) -> T: ...
    def __contains__(self, option: AnyOption, /) -> bool: ...


STAKE = Option[Amount]("stake", 1, AMOUNT, later("multiplies every amount"))
START = Option("start", 0, COUNT, later("each player's score at the start"))
MINIMUM = Option("minimum", 0, COUNT, later("the fewest fan that may win"))

# fmt: off
FEE = Option[Amount]("fee", 0, AMOUNT_OR_ZERO, later("the table fee, in money, which is owed to the pot"),
                     aliases="台费 桌费 场代 场地费")
FEE_FROM = Option("fee-from", "each",
                  choice("each", "win", "top", aliases={"每人": "each", "抽水": "win", "赢家": "top"}),
                  later("who owes the fee: everyone, a winner for each win, or the best result"), aliases="台费由")
KONGS_AT_DRAW = Option("kongs-at-draw", True, SWITCH, later("what kongs brought stands when nobody wins"),
                       aliases="荒庄算杠 流局算杠")
PLAYERS = Option("players", 4, choice(4, 3, 2), later("how many play; a game counts its `players` line"),
                 aliases="人数")
SUITS = Option("suits", "mps", SUIT_LETTERS, later("the suits in the set"), aliases="花色")
DEALER_STAYS = Option("dealer-stays", "both", choice("both", "win", "never"),
                      later("when the dealer stays: after their win or a draw, after their win only, or never"))
# fmt: on
FEES: tuple[AnyOption, ...] = (FEE, FEE_FROM)  # under every rule set

Payee = Literal["players", "nobody", "result"]
_PAYEES: dict[str, Payee] = {"各家": "players", "扣分": "nobody", "成绩": "result"}
_PAYEE = choice(*_PAYEES.values(), aliases=_PAYEES)


class FalseWin(NamedTuple):
    """The options that shape it. Every game has them, with defaults of its own."""

    amount: Option[Amount | None]  # None for the game's own formula
    to: Option[Payee | None]  # None for the players if it is the formula, and for the result if it is an amount
    replay: Option[bool]


def false_win(
    amount: int | None, to: Payee | None = "players", replay: bool = True, source: Source = "", formula: str = "usual"
) -> FalseWin:
    amounts = AMOUNT_OR_ZERO if amount is not None else or_word(AMOUNT_OR_ZERO, formula, None)
    payees = _PAYEE if to else or_word(_PAYEE, "usual", None)
    where = later("who gets it: each other player, nobody, or nobody and it comes off the final result")
    return FalseWin(
        Option[Amount | None]("chombo", amount, amounts, later("what a false win costs"), source, "诈和罚分 诈胡罚分"),
        Option[Payee | None]("chombo-to", to, payees, where, source, "诈和赔给 诈胡赔给"),
        Option("chombo-replay", replay, SWITCH, later("the hand is replayed after a false win"), source, "诈和重打"),
    )
