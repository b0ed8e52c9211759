"""From han and fu to points, and who pays them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from scorer.amounts import shown
from scorer.hand import DEALER, Win
from scorer.regions.riichi.yaku import YAKUMAN
from scorer.rules.declarations import Reason, Transfer, Value
from scorer.text.display import seat_name
from scorer.text.language import Names, local_name, tr

MANGAN = 2000
YAKUMAN_BASE = 8000
STICK = 1000
# Each limit's lowest han, base points and names
LIMITS: dict[str, tuple[int, int, Names]] = {
    "yakuman": (YAKUMAN, YAKUMAN_BASE, ("yakuman", "役满", "役満")),
    "sanbaiman": (11, 6000, ("sanbaiman", "三倍满", "三倍満")),
    "baiman": (8, 4000, ("baiman", "倍满", "倍満")),
    "haneman": (6, 3000, ("haneman", "跳满", "跳満")),
    "mangan": (5, MANGAN, ("mangan", "满贯", "満貫")),
}
_LIMIT_BY_HAN = {
    han: (base, limit) for limit, (lowest, base, _) in reversed(LIMITS.items()) for han in range(lowest, YAKUMAN)
}


def limit_name(limit: str) -> str:
    return local_name(LIMITS[limit][2])


def unlimited_base(han: int, fu: int) -> int:
    return fu << han + 2


def base_points(han: int, fu: int, options: Mapping[str, Any]) -> tuple[int, str | None]:
    if han < 5:
        base = unlimited_base(han, fu)
        return (MANGAN, "mangan") if base >= (1920 if options["kiriage"] else MANGAN) else (base, None)
    if han >= YAKUMAN and options["kazoe"]:
        return YAKUMAN_BASE, "yakuman"
    return _LIMIT_BY_HAN[min(han, YAKUMAN - 1)]


def multiples(seat: int, discarder: int | None, players: int) -> list[tuple[int, int]]:
    """Each payer, and how many times the base points they pay."""
    if discarder is not None:
        return [(discarder, 6 if seat == DEALER else 4)]
    return [(payer, 2 if DEALER in (payer, seat) else 1) for payer in range(players) if payer != seat]


@lru_cache(maxsize=4096)
def _shares(base: int, seat: int, discarder: int | None, players: int, reason: Reason) -> tuple[Transfer, ...]:
    return tuple(
        Transfer(payer, seat, -(-base * times // 100) * 100, reason)
        for payer, times in multiples(seat, discarder, players)
    )


def shares(base: int, seat: int, discarder: int | None, players: int, reason: Reason = "hand") -> list[Transfer]:
    return list(_shares(base, seat, discarder, players, reason))


def liable_patterns(options: Mapping[str, Any]) -> tuple[str, ...]:
    return ("daisangen", "daisuushii", "suukantsu") if options["pao-four-kongs"] else ("daisangen", "daisuushii")


def _covered_base(value: Value) -> int:
    """The part of the base points that the liable seat answers for."""
    options = value.view.options
    if options["pao-covers"] == "all" or value.view.reading is None:
        return value.base
    held = [*value.hits, *(dropped.hit for dropped in value.dropped)]
    own = [hit.value // YAKUMAN for hit in held if hit.pattern.id in liable_patterns(options)]
    return min(sum(own) * YAKUMAN_BASE, value.base) or value.base


def _with_liability(value: Value, liable: int, players: int) -> list[Transfer]:
    win = value.view.win
    covered = _covered_base(value)
    amount = sum(share.amount for share in shares(covered, win.seat, win.discarder, players))
    if win.discarder is None:
        usual = shares(value.base - covered, win.seat, None, players) if value.base > covered else []
    else:
        amount //= 2
        (whole,) = shares(value.base, win.seat, win.discarder, players)
        usual = [whole._replace(amount=whole.amount - amount)]
    return [*usual, Transfer(liable, win.seat, amount, "liability")]


def _honba(win: Win, options: Mapping[str, Any], players: int) -> list[Transfer]:
    each = 100 * win.facts["honba"]
    payer = win.discarder
    if "pao" in win.facts and (payer is None or options["pao-honba"] == "liable"):
        payer = win.facts["pao"]
    if payer is not None:
        return [Transfer(payer, win.seat, each * (players - 1), "honba")]
    return [Transfer(payer, win.seat, each, "honba") for payer in range(players) if payer != win.seat]


def transfers(value: Value, players: int) -> list[Transfer]:
    win = value.view.win
    facts = win.facts
    if "pao" in facts:
        paid = _with_liability(value, facts["pao"], players)
    else:
        paid = shares(value.base, win.seat, win.discarder, players)
    if facts.get("honba"):
        paid += _honba(win, value.view.options, players)
    if facts.get("sticks"):
        paid.append(Transfer(None, win.seat, STICK * facts["sticks"], "sticks"))
    return paid


def working(value: Value, players: int) -> list[str]:
    win = value.view.win
    lines = [_base_working(value)]
    for times in sorted({times for _, times in multiples(win.seat, win.discarder, players)}, reverse=True):
        exact = value.base * times
        amount = f"{shown(value.base)} × {times} = {shown(exact)}"
        if exact % 100:
            amount = tr("{sum}, rounded up to {amount}", sum=amount, amount=shown(exact + -exact % 100))
        if win.discarder is not None and win.seat == DEALER:
            line = tr("To the dealer, on a discard: {sum}", sum=amount)
        elif win.discarder is not None:
            line = tr("To a non-dealer, on a discard: {sum}", sum=amount)
        elif win.seat != DEALER and times == 2:
            line = tr("From the dealer: {sum}", sum=amount)
        else:
            line = tr("From each non-dealer: {sum}", sum=amount)
        lines.append(line)
    if "pao" in win.facts:
        names = {"seat": seat_name(win.facts["pao"]), "base": shown(_covered_base(value))}
        if win.discarder is None:
            lines.append(tr("{seat} is liable, and alone pays for {base} of the base points", **names))
        else:
            lines.append(tr("{seat} is liable, and pays half for {base} of the base points", **names))
    return lines


def _base_working(value: Value) -> str:
    assert value.fan is not None
    base = shown(value.base)
    if value.fan < 5 and value.fu:
        unlimited = shown(unlimited_base(value.fan, value.fu))
        line = tr("Base points: {fu} × 2^({han} + 2) = {base}", fu=value.fu, han=value.fan, base=unlimited)
        return tr("{sum}, which counts as mangan: {base}", sum=line, base=base) if value.limit else line
    assert value.limit
    if value.base > YAKUMAN_BASE:
        return tr("Base points: {count} yakuman × 8,000 = {base}", count=value.base // YAKUMAN_BASE, base=base)
    return tr("Base points: {han} han is {limit}, {base}", han=value.fan, limit=limit_name(value.limit), base=base)
