"""Who pays whom, and why."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorer.model.amounts import Amount
from scorer.model.hand import Meld
from scorer.model.phrases import Phrase, later


class Reason(NamedTuple):
    """A region declares its own beside these."""

    id: str
    text: str
    for_the_hand: bool = False  # counts in the hand's points


HAND = Reason("hand", later("the hand"), True)
LIABILITY = Reason("liability", later("liability"), True)


class Transfer(NamedTuple):
    payer: int | None  # None for the table
    payee: int | None
    amount: Amount
    reason: Reason = HAND
    why: Phrase | str = ""  # the arithmetic of this payment


class PaidKong(NamedTuple):
    kong: Meld  # with its owner
    paid: tuple[Transfer, ...]  # what it brought that its owner still has
    is_fresh: bool = False  # made on the line just before, and so may yet be robbed


class Settlement(NamedTuple):
    """The payments, with the steps that led to them from the hand's value."""

    transfers: tuple[Transfer, ...] = ()
    working: tuple[Phrase, ...] = ()


def points_of(transfers: Iterable[Transfer]) -> Amount:
    """What the winner receives for the hand itself."""
    return sum([transfer.amount for transfer in transfers if transfer.reason.for_the_hand])


def deltas(transfers: Iterable[Transfer], players: int) -> list[Amount]:
    totals: list[Amount] = [0] * players
    for payer, payee, amount, _, _ in transfers:
        if payee is not None:
            totals[payee] += amount
        if payer is not None:
            totals[payer] -= amount
    return totals


def debts(balances: Iterable[Amount]) -> Iterator[tuple[int, int, Amount]]:
    """The payer's place, the payee's and the amount, until the balances, which sum to zero, are settled."""
    left = list(balances)
    while any(left):
        payer, payee = left.index(min(left)), left.index(max(left))
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield payer, payee, amount
