"""Fu item by item, then from han and fu to points, and who pays them."""

from collections.abc import Iterator
from functools import cache, lru_cache

from scorer.model.amounts import shown
from scorer.model.hand import DEALER, Win
from scorer.model.payments import LIABILITY, Reason, Settlement, Transfer, points_of
from scorer.model.phrases import Names, Phrase, later
from scorer.model.tiles import DRAGONS, EAST, NUMBERS, ORPHANS
from scorer.readings.shapes import PAIRS, Group
from scorer.regions.riichi import options as option
from scorer.regions.riichi.words import HONBA, PAO, STICKS
from scorer.regions.riichi.yaku import YAKUMAN
from scorer.rules.base import Value
from scorer.rules.needs import View
from scorer.rules.options import Options
from scorer.rules.patterns import Hit, Pattern
from scorer.text.display import seat_name
from scorer.text.language import local_name, phrase, tr

BASE_FU = Pattern("base", 20, ("Base", "底符", "副底"))
SEVEN_PAIRS_FU = Pattern("seven-pairs", 25, ("Seven pairs", "七对子", "七対子"))
CLOSED_RON_FU = Pattern("closed-ron", 10, ("Closed hand won on a discard", "门前清荣和", "門前加符"))
TSUMO_FU = Pattern("tsumo", 2, ("Self-draw", "自摸", "ツモ符"))
VALUE_PAIR = Pattern("value-pair", 2, ("Pair of value honours", "役牌雀头", "役牌の雀頭"))
DOUBLE_WIND = Pattern("double-wind-pair", 0, ("Pair of both winds", "连风雀头", "連風牌の雀頭"))
OPEN_MINIMUM = Pattern("open-minimum", 10, ("An open hand is at least 30", "副露至少30符", "喰い平和形は30符"))
ROUNDING = Pattern("rounding", 0, ("Rounded up to ten", "进位到整十", "10符単位に切り上げ"))
WAIT_FU = {
    "closed": Pattern("closed-wait", 2, ("Closed wait", "嵌张听牌", "嵌張待ち")),
    "edge": Pattern("edge-wait", 2, ("Edge wait", "边张听牌", "辺張待ち")),
    "pair": Pattern("pair-wait", 2, ("Pair wait", "单骑听牌", "単騎待ち")),
}
# By (is a kong, is concealed, is of terminals or honours)
PUNG_FU = {
    (kong, concealed, outer): Pattern(
        f"{state[0].lower()}-{shape[0]}-{tiles[0].split()[0]}",
        2 * (4 if kong else 1) * (1 + concealed) * (1 + outer),
        (f"{state[0]} {shape[0]}, {tiles[0]}", tiles[1] + state[1] + shape[1], tiles[2] + state[1] + shape[2]),
    )
    for kong, shape in enumerate([("pung", "刻", "刻"), ("kong", "杠", "槓")])
    for concealed, state in enumerate([("Open", "明"), ("Concealed", "暗")])
    for outer, tiles in enumerate([("simples", "中张", "中張牌の"), ("terminals or honours", "幺九", "么九牌の")])
}

_ONCE = {item: Hit(item, item.value) for item in (BASE_FU, SEVEN_PAIRS_FU, CLOSED_RON_FU, TSUMO_FU)}
_ROUNDINGS = [Hit(ROUNDING, fu) for fu in range(10)]


@cache
def _for_pung(pung: Group, concealed: bool) -> Hit:
    item = PUNG_FU[pung.kind == "kong", concealed, pung.mask & ORPHANS > 0]
    return Hit(item, item.value, (pung,))


@lru_cache(maxsize=256)
def _for_wait(group: Group, wait: str) -> Hit:
    return Hit(WAIT_FU[wait], 2, (group,))


def fu_items(view: View, pinfu: bool) -> list[Hit]:
    """The items before rounding."""
    assert view.reading
    if view.form == "seven-pairs":
        return [_ONCE[SEVEN_PAIRS_FU]]
    items = [_ONCE[BASE_FU]]
    if view.closed and not view.self_draw:
        items.append(_ONCE[CLOSED_RON_FU])
    if pinfu:  # also for a learner who only thinks so
        return items
    if view.self_draw:
        items.append(_ONCE[TSUMO_FU])
    for pung in view.pungs:
        items.append(_for_pung(pung, pung in view.concealed_pungs))
    if view.pair > NUMBERS:
        kind = view.pair.bit_length() - 1
        winds = (kind == EAST + view.win.seat) + (kind == EAST + view.win.round)
        if winds == 2:
            items.append(Hit(DOUBLE_WIND, view.options[option.DOUBLE_WIND_FU], (PAIRS[kind],)))
        elif winds or view.pair & DRAGONS:
            items.append(Hit(VALUE_PAIR, 2, (PAIRS[kind],)))
    if view.reading.wait in WAIT_FU:
        items.append(_for_wait(view.groups[view.reading.place], view.reading.wait))
    return items


def rounded_fu(items: list[Hit], closed: bool) -> tuple[int, tuple[Hit, ...]]:
    """The fu that count, and the items with the step that leads there."""
    total = 0
    for item in items:
        total += item.value
    if total == 20 and not closed:
        return 30, (*items, Hit(OPEN_MINIMUM, 10))
    if total == 25 or not total % 10:
        return total, tuple(items)
    return total + -total % 10, (*items, _ROUNDINGS[-total % 10])


FOR_HONBA = Reason("honba", later("honba"))
FOR_STICKS = Reason("sticks", later("riichi sticks"))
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
MOST_HAN = {limit: han for han, (_, limit) in sorted(_LIMIT_BY_HAN.items())} | {"yakuman": YAKUMAN}
_Worth = tuple[int, int, int | None, str | None]  # base points, han, fu and limit


def limit_name(limit: str) -> str:
    return local_name(LIMITS[limit][2])


def limit_of(base: int) -> str:
    return next(limit for limit, (_, least, _) in LIMITS.items() if base >= least)


def unlimited_base(han: int, fu: int) -> int:
    return fu << han + 2


def base_points(han: int, fu: int, options: Options) -> tuple[int, str | None]:
    if han < 5:
        base = unlimited_base(han, fu)
        return (MANGAN, "mangan") if base >= (1920 if options[option.KIRIAGE] else MANGAN) else (base, None)
    if han >= YAKUMAN and options[option.KAZOE]:
        return YAKUMAN_BASE, "yakuman"
    return _LIMIT_BY_HAN[min(han, YAKUMAN - 1)]


def multiples(seat: int, discarder: int | None, losers: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each payer, and how many times the base points they pay."""
    if discarder is not None:
        return [(discarder, 6 if seat == DEALER else 4)]
    return [(payer, 2 if DEALER in (payer, seat) else 1) for payer in losers]


def shares(base: int, seat: int, discarder: int | None, losers: tuple[int, ...]) -> Settlement:
    transfers, working = [], {}
    for payer, times in multiples(seat, discarder, losers):
        exact = base * times
        paid = exact + -exact % 100
        transfers.append(Transfer(payer, seat, paid))
        sum: Phrase | str = f"{base:,} × {times} = {exact:,}"
        if paid != exact:
            sum = phrase("{sum}, rounded up to {amount}", sum=sum, amount=shown(paid))
        if discarder is None:
            line = later("From the dealer: {sum}") if payer == DEALER else later("From each non-dealer: {sum}")
        elif seat == DEALER:
            line = later("To the dealer, on a discard: {sum}")
        else:
            line = later("To a non-dealer, on a discard: {sum}")
        working[line] = phrase(line, sum=sum)
    return Settlement(tuple(transfers), tuple(working.values()))


def liable_patterns(options: Options) -> tuple[str, ...]:
    return ("daisangen", "daisuushii", "suukantsu") if options[option.PAO_FOUR_KONGS] else ("daisangen", "daisuushii")


def _covered_base(value: Value) -> int:
    """The part of the base points that the liable seat answers for."""
    options = value.view.options
    if options[option.PAO_COVERS] == "all" or not value.hits:
        return value.base
    held = [*value.hits, *(dropped.hit for dropped in value.dropped)]
    own = [hit.value // YAKUMAN for hit in held if hit.pattern.id in liable_patterns(options)]
    return min(sum(own) * YAKUMAN_BASE, value.base) or value.base


def _with_liability(value: Value, liable: int, usual: Settlement) -> Settlement:
    win, covered = value.view.win, _covered_base(value)
    amount = points_of(shares(covered, win.seat, win.discarder, win.losers).transfers)
    if win.discarder is None:
        line = later("{seat} is liable, and alone pays for {base} of the base points")
        rest = shares(value.base - covered, win.seat, None, win.losers).transfers if value.base > covered else ()
    else:
        line = later("{seat} is liable, and pays half for {base} of the base points")
        amount //= 2
        rest = tuple(whole._replace(amount=whole.amount - amount) for whole in usual.transfers)
    why = phrase(line, seat=Phrase(seat_name, liable), base=shown(covered))
    return Settlement((*rest, Transfer(liable, win.seat, amount, LIABILITY)), (*usual.working, why))


def _honba_and_sticks(win: Win, options: Options) -> Iterator[Transfer]:
    payer, each = win.discarder, 100 * win.facts[HONBA]
    if PAO in win.facts and (payer is None or options[option.PAO_HONBA] == "liable"):
        payer = win.facts[PAO]
    if each and payer is not None:
        yield Transfer(payer, win.seat, each * len(win.losers), FOR_HONBA)
    elif each:
        yield from (Transfer(payer, win.seat, each, FOR_HONBA) for payer in win.losers)
    if win.facts[STICKS]:
        yield Transfer(None, win.seat, STICK * win.facts[STICKS], FOR_STICKS)


@lru_cache(maxsize=4096)
def _usual(worth: _Worth, seat: int, discarder: int | None, losers: tuple[int, ...]) -> Settlement:
    transfers, working = shares(worth[0], seat, discarder, losers)
    # Points that were stated have no han, and need no working.
    return Settlement(transfers, (Phrase(_base_working, *worth), *working) if worth[1] else ())


def settlement(value: Value) -> Settlement:
    win = value.view.win
    paid = _usual((value.base, value.fan or 0, value.fu, value.limit), win.seat, win.discarder, win.losers)
    if (liable := win.facts.get(PAO)) is not None:
        paid = _with_liability(value, liable, paid)
    if HONBA in win.facts or STICKS in win.facts:
        return Settlement((*paid.transfers, *_honba_and_sticks(win, value.view.options)), paid.working)
    return paid


def _base_working(points: int, han: int, fu: int | None, limit: str | None) -> str:
    base = shown(points)
    if han < 5 and fu:
        line = tr("Base points: {fu} × 2^({han} + 2) = {base}", fu=fu, han=han, base=shown(unlimited_base(han, fu)))
        return tr("{sum}, which counts as mangan: {base}", sum=line, base=base) if limit else line
    assert limit
    if points > YAKUMAN_BASE:
        return tr("Base points: {count} yakuman × 8,000 = {base}", count=points // YAKUMAN_BASE, base=base)
    return tr("Base points: {han} han is {limit}, {base}", han=han, limit=limit_name(limit), base=base)
