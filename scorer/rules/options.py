"""A rule set's options, as typed keys: `options[STAKE]` is an amount."""

from typing import Any, Generic, Literal, Protocol, TypeVar

from scorer.model.amounts import Amount
from scorer.model.phrases import later
from scorer.notation.values import AMOUNT, AMOUNT_OR_ZERO, COUNT, Kind, choice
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
# fmt: on
FEES: tuple[AnyOption, ...] = (FEE, FEE_FROM)  # under every rule set
