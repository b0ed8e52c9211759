"""The fewest transfers that settle a set of balances."""

from collections.abc import Mapping
from typing import TypeVar

from scorer.model.amounts import Amount

Party = TypeVar("Party")

MOST_EXACT = 18  # the search doubles with each balance


def fewest_transfers(balances: Mapping[Party, Amount]) -> tuple[list[tuple[Party, Party, Amount]], bool]:
    """Payer, payee and amount, and whether no shorter list exists. The balances sum to zero.

    A group that sums to zero settles in one transfer fewer than its size, so the aim is the most such groups.
    """
    rest = [party for party, balance in balances.items() if balance]
    groups = []
    for party in list(rest):  # two opposite balances are always a group of some best answer
        opposite = next((other for other in rest if balances[other] == -balances[party]), None)
        if party in rest and opposite is not None:
            groups.append([party, opposite])
            rest = [other for other in rest if other not in groups[-1]]
    exact = len(rest) <= MOST_EXACT
    groups += _most_groups(rest, balances) if exact else [rest]
    return [transfer for group in groups for transfer in _settle(group, balances)], exact


def _most_groups(parties: list[Party], balances: Mapping[Party, Amount]) -> list[list[Party]]:
    sums: list[Amount] = [0]
    for party in parties:
        sums += [total + balances[party] for total in sums]
    bits = [1 << index for index in range(len(parties))]
    most = [0] * len(sums)  # by subset: the most zero-sum groups that fit in it
    for subset in range(1, len(sums)):
        most[subset] = max([most[subset ^ bit] for bit in bits if subset & bit]) + (not sums[subset])
    groups: list[list[Party]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset]:
            groups.append([])
        bit = max((bit for bit in bits if subset & bit), key=lambda bit: most[subset ^ bit])
        groups[-1].append(parties[bits.index(bit)])
        subset ^= bit
    return groups


def _settle(group: list[Party], balances: Mapping[Party, Amount]) -> list[tuple[Party, Party, Amount]]:
    left = {party: balances[party] for party in group}
    transfers = []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        transfers.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return transfers
