"""Fu, item by item."""

from scorer.rules.declarations import Hit, label
from scorer.rules.view import View
from scorer.tiles import DRAGONS, EAST, ORPHANS

BASE = label("base", ("Base", "底符", "副底"), 20)
SEVEN_PAIRS = label("seven-pairs", ("Seven pairs", "七对子", "七対子"), 25)
CLOSED_RON = label("closed-ron", ("Closed hand won on a discard", "门前清荣和", "門前加符"), 10)
TSUMO = label("tsumo", ("Self-draw", "自摸", "ツモ符"), 2)
VALUE_PAIR = label("value-pair", ("Pair of value honours", "役牌雀头", "役牌の雀頭"), 2)
DOUBLE_WIND = label("double-wind-pair", ("Pair of both winds", "连风雀头", "連風牌の雀頭"))
OPEN_MINIMUM = label("open-minimum", ("An open hand is at least 30", "副露至少30符", "喰い平和形は30符"), 10)
ROUNDING = label("rounding", ("Rounded up to ten", "进位到整十", "10符単位に切り上げ"))
WAITS = {
    "closed": label("closed-wait", ("Closed wait", "嵌张听牌", "嵌張待ち"), 2),
    "edge": label("edge-wait", ("Edge wait", "边张听牌", "辺張待ち"), 2),
    "pair": label("pair-wait", ("Pair wait", "单骑听牌", "単騎待ち"), 2),
}
# By (is a kong, is concealed, is of terminals or honours)
PUNGS = {
    (kong, concealed, outer): label(
        f"{state[0].lower()}-{shape[0]}-{tiles[0].split()[0]}",
        (f"{state[0]} {shape[0]}, {tiles[0]}", tiles[1] + state[1] + shape[1], tiles[2] + state[1] + shape[2]),
        2 * (4 if kong else 1) * (1 + concealed) * (1 + outer),
    )
    for kong, shape in enumerate([("pung", "刻", "刻"), ("kong", "杠", "槓")])
    for concealed, state in enumerate([("Open", "明"), ("Concealed", "暗")])
    for outer, tiles in enumerate([("simples", "中张", "中張牌の"), ("terminals or honours", "幺九", "么九牌の")])
}

_BASE, _SEVEN_PAIRS, _CLOSED_RON, _TSUMO = (Hit(item, item.value) for item in (BASE, SEVEN_PAIRS, CLOSED_RON, TSUMO))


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
    for pung in view.pungs:
        item = PUNGS[pung.kind == "kong", pung in view.concealed_pungs, pung.mask & ORPHANS > 0]
        items.append(Hit(item, item.value, (pung,)))
    seat, round = view.pair >> EAST + view.win.seat & 1, view.pair >> EAST + view.win.round & 1
    if seat or round or view.pair & DRAGONS:
        pair = tuple(group for group in view.groups if group.kind == "pair")
        both = seat and round
        items.append(Hit(DOUBLE_WIND, view.options["double-wind-fu"], pair) if both else Hit(VALUE_PAIR, 2, pair))
    if wait := WAITS.get(view.reading.wait):
        items.append(Hit(wait, 2, (view.groups[view.reading.place],)))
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
    return total + -total % 10, (*items, Hit(ROUNDING, -total % 10))
