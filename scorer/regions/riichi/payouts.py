"""A win stated by what it pays: `points:3900`, `points:1000/2000` or `points:2000all`."""

import re
from functools import cache
from typing import NamedTuple

from scorer.model.facts import Settings
from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation.values import Kind
from scorer.notation.words import IS_DEALER, ON_DISCARD, SEAT, SELF_DRAW

_FU = (20, 25, *range(30, 120, 10))
_MOST_ORDINARY_FU = 60
_LIMITS = ((5, 2000), (7, 3000), (10, 4000), (12, 6000), *((13 * times, 8000 * times) for times in range(1, 7)))


class Payout(NamedTuple):
    """What the discarder pays; or on a self-draw, what a non-dealer and then the dealer pay."""

    amounts: tuple[int, ...]
    from_all: bool = False

    def __str__(self) -> str:
        return "/".join(map(str, self.amounts)) + "all" * self.from_all


class Way(NamedTuple):
    """A value that gives a payout."""

    to_dealer: bool
    han: int  # of a limit, the most
    fu: int
    base: int


@cache
def _ways() -> dict[Payout, list[Way]]:
    counted = [(han, fu, fu << han + 2) for han in range(1, 5) for fu in _FU if fu << han + 2 < 2000]
    found: dict[Payout, list[Way]] = {}
    for han, fu, base in (*counted, *((han, 0, base) for han, base in _LIMITS)):
        one, two, four, six = (base * times + -base * times % 100 for times in (1, 2, 4, 6))
        payouts = []
        if fu != 20 and (han, fu) != (1, 25):
            payouts += [(Payout((four,)), False), (Payout((six,)), True)]
        if (han, fu) not in ((1, 20), (1, 25), (2, 25)):
            payouts += [(Payout((one, two)), False), (Payout((two,), True), True)]
        for payout, to_dealer in payouts:
            found.setdefault(payout, []).append(Way(to_dealer, han, fu, base))
    return found


def ways_to(payout: Payout, to_dealer: bool) -> list[Way]:
    return [way for way in _ways().get(payout, ()) if way.to_dealer == to_dealer]


def nearest_payouts(payout: Payout, to_dealer: bool) -> list[Payout]:
    alike = (each for each in _ways() if (len(each.amounts), each.from_all) == (len(payout.amounts), payout.from_all))
    payable = (each for each in alike if ways_to(each, to_dealer) and each != payout)
    return sorted(sorted(payable, key=lambda each: abs(sum(each.amounts) - sum(payout.amounts)))[:2])


def _read(text: str) -> Payout:
    if not (found := re.fullmatch(r"([0-9]{1,7})(?:/([0-9]{1,7})|(all))?", text.lower())):
        raise ValueError(text)
    return Payout(tuple(sorted(int(each) for each in found.groups()[:2] if each)), bool(found[3]))


def implied_by(payout: Payout | None) -> Settings:
    assert payout
    if len(payout.amounts) > 1:
        return SELF_DRAW + IS_DEALER.being(False)
    only_dealer = payout.from_all or (ways_to(payout, True) and not ways_to(payout, False))  # 11600
    return (SELF_DRAW if payout.from_all else ON_DISCARD) + (SEAT.being(DEALER) if only_dealer else ())


def before_honba(text: str, honba: int, players: int) -> str:
    """The payout of an ordinary hand that comes to this once the honba are added, if there is one."""
    amounts, from_all = _read(text)
    each = 100 * honba * (1 if from_all or len(amounts) > 1 else players - 1)
    payout = Payout(tuple(amount - each for amount in amounts), from_all)
    return str(payout) if any(way.fu <= _MOST_ORDINARY_FU for way in _ways().get(payout, ())) else ""


PAYOUT = Kind("3900|1000/2000|2000all", later("a payment, such as {example}"), lambda text, _: _read(text))
