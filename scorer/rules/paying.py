"""From a value to one payer's amount: a table's own price list, and the stake."""

from dataclasses import dataclass
from operator import attrgetter

from scorer.model.amounts import Amount, shown, to_cents
from scorer.model.payments import HAND, Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation.values import Kind, Seats, amount_or_zero, items, whole_number
from scorer.rules.options import STAKE, Option, Options
from scorer.text.language import phrase


@dataclass(frozen=True)
class Price:
    value: int
    amounts: tuple[Amount, ...]  # one for any win, or on a discard and then on a self-draw

    def __str__(self) -> str:
        return "/".join(f"{each:f}" if not isinstance(each, int) else str(each) for each in (self.value, *self.amounts))


def _read_prices(text: str, _: Seats) -> tuple[Price, ...] | None:
    if text.lower() == "off":
        return None
    rows = (item.split("/") for item in items(text))
    prices = [Price(whole_number(value), tuple(map(amount_or_zero, amounts))) for value, *amounts in rows]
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
    stake = options[STAKE] if STAKE in options else 1  # noqa: SIM401  (`Options` has no `get`)
    if stake != 1:
        why = phrase("{sum}, × stake {stake}", sum=why or shown(amount), stake=shown(stake))
    return Transfer(payer, payee, to_cents(amount * stake), reason, why)
