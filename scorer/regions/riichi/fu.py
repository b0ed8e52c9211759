"""Fu, item by item."""

from functools import cache, lru_cache

from scorer.model.tiles import DRAGONS, EAST, NUMBERS, ORPHANS
from scorer.readings.shapes import PAIRS, Group
from scorer.regions.riichi import options as option
from scorer.rules.patterns import Hit, Pattern
from scorer.rules.view import View

BASE = Pattern("base", 20, ("Base", "底符", "副底"))
SEVEN_PAIRS = Pattern("seven-pairs", 25, ("Seven pairs", "七对子", "七対子"))
CLOSED_RON = Pattern("closed-ron", 10, ("Closed hand won on a discard", "门前清荣和", "門前加符"))
TSUMO = Pattern("tsumo", 2, ("Self-draw", "自摸", "ツモ符"))
VALUE_PAIR = Pattern("value-pair", 2, ("Pair of value honours", "役牌雀头", "役牌の雀頭"))
DOUBLE_WIND = Pattern("double-wind-pair", 0, ("Pair of both winds", "连风雀头", "連風牌の雀頭"))
OPEN_MINIMUM = Pattern("open-minimum", 10, ("An open hand is at least 30", "副露至少30符", "喰い平和形は30符"))
ROUNDING = Pattern("rounding", 0, ("Rounded up to ten", "进位到整十", "10符単位に切り上げ"))
WAITS = {
    "closed": Pattern("closed-wait", 2, ("Closed wait", "嵌张听牌", "嵌張待ち")),
    "edge": Pattern("edge-wait", 2, ("Edge wait", "边张听牌", "辺張待ち")),
    "pair": Pattern("pair-wait", 2, ("Pair wait", "单骑听牌", "単騎待ち")),
}
# By (is a kong, is concealed, is of terminals or honours)
PUNGS = {
    (kong, concealed, outer): Pattern(
        f"{state[0].lower()}-{shape[0]}-{tiles[0].split()[0]}",
        2 * (4 if kong else 1) * (1 + concealed) * (1 + outer),
        (f"{state[0]} {shape[0]}, {tiles[0]}", tiles[1] + state[1] + shape[1], tiles[2] + state[1] + shape[2]),
    )
    for kong, shape in enumerate([("pung", "刻", "刻"), ("kong", "杠", "槓")])
    for concealed, state in enumerate([("Open", "明"), ("Concealed", "暗")])
    for outer, tiles in enumerate([("simples", "中张", "中張牌の"), ("terminals or honours", "幺九", "么九牌の")])
}

_BASE, _SEVEN_PAIRS, _CLOSED_RON, _TSUMO = (Hit(item, item.value) for item in (BASE, SEVEN_PAIRS, CLOSED_RON, TSUMO))
_ROUNDINGS = [Hit(ROUNDING, fu) for fu in range(10)]


@cache
def _for_pung(pung: Group, concealed: bool) -> Hit:
    item = PUNGS[pung.kind == "kong", concealed, pung.mask & ORPHANS > 0]
    return Hit(item, item.value, (pung,))


@lru_cache(maxsize=256)
def _for_wait(group: Group, wait: str) -> Hit:
    return Hit(WAITS[wait], 2, (group,))


def earned(view: View, pinfu: bool) -> list[Hit]:
    """The items before rounding."""
    assert view.reading
    if view.form == "seven-pairs":
        return [_SEVEN_PAIRS]
    items = [_BASE]
    if not view.self_draw:
        if view.closed:
            items.append(_CLOSED_RON)
    elif not pinfu:
        items.append(_TSUMO)
    if pinfu:  # also for a learner who only thinks so
        return items
    for pung in view.pungs:
        items.append(_for_pung(pung, pung in view.concealed_pungs))
    if view.pair > NUMBERS:
        kind = view.pair.bit_length() - 1
        winds = (kind == EAST + view.win.seat) + (kind == EAST + view.win.round)
        if winds == 2:
            items.append(Hit(DOUBLE_WIND, view.options[option.DOUBLE_WIND_FU], (PAIRS[kind],)))
        elif winds or view.pair & DRAGONS:
            items.append(Hit(VALUE_PAIR, 2, (PAIRS[kind],)))
    if view.reading.wait in WAITS:
        items.append(_for_wait(view.groups[view.reading.place], view.reading.wait))
    return items


def rounded(items: list[Hit], closed: bool) -> tuple[int, tuple[Hit, ...]]:
    """The fu that count, and the items with the step that leads there."""
    total = 0
    for item in items:
        total += item.value
    if total == 20 and not closed:
        return 30, (*items, Hit(OPEN_MINIMUM, 10))
    if total == 25 or not total % 10:
        return total, tuple(items)
    return total + -total % 10, (*items, _ROUNDINGS[-total % 10])
