"""A rule set's options, as typed keys: `options[STAKE]` is an amount. Among them are a table's stake and prices."""

from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.payments import HAND, Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation import values
from scorer.notation.values import AMOUNT, AMOUNT_OR_ZERO, COUNT, SWITCH, Kind, choice, or_word
from scorer.notation.words import Word
from scorer.text.language import phrase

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

    def __call__(self, options: "Options") -> T:
        """Its value, so that an option can stand where a function of the options is wanted."""
        return options[self]

    def is_off(self, options: "Options") -> bool:
        return options[self] is None or options[self] is False


AnyOption = Option[Any]


class Options(dict[Any, Any]):
    """One that the game does not have is at its default."""

    def __missing__(self, option: AnyOption) -> object:
        return option.default

    if TYPE_CHECKING:

        def __getitem__(self, option: Option[T], /) -> T: ...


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
SUITS = Option("suits", "mps", values.SUIT_LETTERS, later("the suits in the set"), aliases="花色")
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


@dataclass(frozen=True)
class Price:
    value: int
    amounts: tuple[Amount, ...]  # one for any win, or on a discard and then on a self-draw

    def __str__(self) -> str:
        return "/".join(f"{each:f}" if not isinstance(each, int) else str(each) for each in (self.value, *self.amounts))


def _read_prices(text: str, _: values.Seats) -> tuple[Price, ...] | None:
    if text.lower() == "off":
        return None
    rows = (item.split("/") for item in values.items(text))
    prices = [Price(values.whole_number(value), tuple(map(values.amount_or_zero, amounts))) for value, *amounts in rows]
    if len({each.value for each in prices}) < len(prices) or any(len(each.amounts) not in (1, 2) for each in prices):
        raise ValueError(text)
    return tuple(sorted(prices, key=attrgetter("value")))


PAYMENTS = Option(
    "payments",
    None,
    Kind("3/32/20,5/64/40|off", later("values, each with one amount or two, such as {example}"), _read_prices),
    later("a price list: each value, and what one payer pays on a discard and on a self-draw"),
    aliases="价目 价目表",
)


def price_of(value: int, options: Options) -> Price | None:
    """The highest row that is not above the value, or else the first."""
    prices = options[PAYMENTS]
    return next((each for each in reversed(prices) if each.value <= value), prices[0]) if prices else None


def listed_price(value: int, is_self_draw: bool, options: Options) -> tuple[Amount, Phrase] | None:
    """One payer's amount, and its working, where the table has a price list."""
    if not (price := price_of(value, options)):
        return None
    amount = price.amounts[-1 if is_self_draw else 0]
    return amount, phrase("{amount}, the listed price for {value}", amount=shown(amount), value=value)


def staked(
    payer: int, payee: int | None, amount: Amount, options: Options, why: Phrase | str = "", reason: Reason = HAND
) -> Transfer:
    """A payment of `amount` times the stake."""
    if (stake := options[STAKE]) != 1:
        why = phrase("{sum}, × stake {stake}", sum=why or shown(amount), stake=shown(stake))
    return Transfer(payer, payee, to_cents(amount * stake), reason, why)
