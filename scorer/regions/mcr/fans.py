"""The 81 fans and the mixed kongs, in sections by what each looks at."""

from collections.abc import Callable
from typing import Any, NamedTuple

from scorer.notation.words import CHANKAN, ON_DISCARD, RINSHAN, SELF_DRAW, WALL_END
from scorer.readings.search import waits_by_shape
from scorer.readings.shapes import KNITS, Group
from scorer.rules import predicates as is_
from scorer.rules.declarations import Pattern, Sets
from scorer.rules.predicates import has_form, only, said
from scorer.rules.view import View
from scorer.tiles import (
    ALL_GREEN,
    DRAGONS,
    EAST,
    HONOURS,
    KINDS,
    NUMBERS,
    ORPHANS,
    REVERSIBLE,
    SUITS,
    TERMINALS,
    WINDS,
    counts,
    ranks,
)

_FIVES = ranks("5")
_EVENS = ranks("2468")
_KNIT_MASKS = [sum(group.mask for group in knit) for knit in KNITS]
_FOURS = sum(4 << 8 * kind for kind in KINDS)  # in a tally


class Sections(NamedTuple):
    """The search among wilds works out each section no more often than it must."""

    tiles: tuple[Pattern, ...]  # only which kinds are present
    links: tuple[Pattern, ...]  # the account-once fans, which `links.py` finds
    pungs: tuple[Pattern, ...]  # cannot hold without a pung
    sets: tuple[Pattern, ...]  # anything about the sets but the winning tile
    win: tuple[Pattern, ...]  # the melds and the words, alike in every reading
    place: tuple[Pattern, ...]  # the winning tile

    def table(self) -> tuple[Pattern, ...]:
        return tuple(sorted((fan for section in self for fan in section), key=lambda fan: -fan.value))


def fan(
    id: str, value: int, english: str, hanzi: str, holds: Callable[[View], object], excludes: str = "", **more: Any
) -> Pattern:
    return Pattern(id, value, (english, hanzi), holds, excludes, **more)


def _elsewhere(_: View) -> bool:
    return False


def _together(sets: list[Group], least: int) -> list[Sets]:
    return [tuple(sets)] if len(sets) >= least else []


def _pungs_of(kinds: int, least: int) -> Callable[[View], object]:
    return lambda v: (v.pung_kinds & kinds).bit_count() >= least and [tuple(p for p in v.pungs if p.mask & kinds)]


def _each_pung(view: View, kinds: int) -> list[Sets]:
    return [(pung,) for pung in view.pungs if pung.mask & kinds] if view.pung_kinds & kinds else []


def _kongs(concealed: int, melded: int) -> Callable[[View], object]:
    return lambda v: len(v.kongs) == concealed + melded and sum(k.open for k in v.kongs) == melded and [tuple(v.kongs)]


def _every_set_has(kinds: int) -> Callable[[View], object]:
    return lambda v: v.form == "sets" and v.pair & kinds > 0 and all(group.mask & kinds for group in v.groups)


def _all_types(view: View) -> bool:
    return all(view.present & kinds for kinds in (WINDS, DRAGONS, *SUITS))


def _shifted_pairs(view: View) -> bool:
    return view.form == "seven-pairs" and view.present >> view.groups[0].first == 0x7F and is_.full_flush(view)


def _terminal_chows(pure: bool) -> Callable[[View], object]:
    def holds(view: View) -> object:
        if len(view.chows) < 4 or not view.pair & _FIVES:
            return False
        suits = [start for start in (0, 9, 18) if (view.pair >> start + 4 == 1) == pure] * (1 + pure)
        wanted = sorted(start + rank for start in suits for rank in (0, 6))
        return sorted(chow.first for chow in view.chows) == wanted and [view.groups]

    return holds


def _knitted_straight(view: View) -> object:
    if view.form == "knitted-straight":
        return [view.groups[:3]]
    return view.form == "knitted-singles" and view.present & NUMBERS in _KNIT_MASKS


def _all_chows(view: View) -> object:
    knit = view.groups[:3] if view.form == "knitted-straight" else ()
    return len(knit) + len(view.chows) == 4 and view.pair & NUMBERS > 0 and [(*knit, *view.chows)]


def _tile_hogs(view: View) -> list[Sets]:
    fours = sum([group.tally for group in view.groups if group.kind != "kong"]) & _FOURS
    if not fours:
        return []
    hogs = [kind for kind, count in enumerate(counts(fours)) if count]
    return [tuple(group for group in view.groups if kind in group.tiles) for kind in hogs]


def winning_copies(view: View, melded: bool) -> int:
    """How many of the winning tile the reading holds, counting wilds that stand for it."""
    if view.reading is None:
        return 0
    return sum([group.tiles.count(view.reading.winning) for group in view.groups if group.melded == melded])


def _last_tile(view: View) -> bool:
    return ("fourth-tile" in view.facts or winning_copies(view, True) == 3) and winning_copies(view, False) <= 1


def _robbing_the_kong(view: View) -> bool:
    return "chankan" in view.facts and winning_copies(view, False) <= 1


def _only_wait(wait: str) -> Callable[[View], object]:
    def holds(view: View) -> object:
        reading = view.reading
        if reading is None or reading.wait != wait or reading.form not in ("sets", "knitted-straight"):
            return False
        before = sum([group.tally for group in view.groups if not group.melded]) - (1 << 8 * reading.winning)
        waits = waits_by_shape(counts(before), len(view.win.melds), view.rules.forms)
        return len(waits) == 1 and [(view.groups[reading.place],)]

    return holds


def _melded_hand(view: View) -> bool:
    return not view.self_draw and sum(meld.is_open for meld in view.win.melds) == 4


CLOSED = "fully-concealed-hand concealed-hand"
WAITS = "edge-wait closed-wait single-wait"
_TERMINAL_PUNG = "pung-of-terminals-or-honors"
_FEWER_KONGS = "two-concealed-kongs concealed-kong-and-melded-kong two-melded-kongs concealed-kong melded-kong"
_ALL_OUTSIDE = f"all-pungs outside-hand {_TERMINAL_PUNG}"

# fmt: off
SECTIONS = Sections(
    tiles=(
        fan("all-green", 88, "All Green", "绿一色", only(ALL_GREEN), "half-flush one-voided-suit"),
        fan("all-terminals", 64, "All Terminals", "清幺九", is_.all_terminals,
            f"all-terminals-and-honors double-pung no-honors {_ALL_OUTSIDE}"),
        fan("all-honors", 64, "All Honors", "字一色", is_.all_honours,
            f"all-terminals-and-honors one-voided-suit {_ALL_OUTSIDE}"),
        fan("all-terminals-and-honors", 32, "All Terminals and Honors", "混幺九", is_.terminals_and_honours,
            _ALL_OUTSIDE),
        fan("full-flush", 24, "Full Flush", "清一色", is_.full_flush, "no-honors one-voided-suit"),
        fan("upper-tiles", 24, "Upper Tiles", "全大", only(ranks("789")), "upper-four no-honors"),
        fan("middle-tiles", 24, "Middle Tiles", "全中", only(ranks("456")), "all-simples no-honors"),
        fan("lower-tiles", 24, "Lower Tiles", "全小", only(ranks("123")), "lower-four no-honors"),
        fan("upper-four", 12, "Upper Four", "大于五", only(ranks("6789")), "no-honors"),
        fan("lower-four", 12, "Lower Four", "小于五", only(ranks("1234")), "no-honors"),
        fan("reversible-tiles", 8, "Reversible Tiles", "推不倒", only(REVERSIBLE), "one-voided-suit"),
        fan("half-flush", 6, "Half Flush", "混一色", is_.half_flush, "one-voided-suit"),
        fan("all-types", 6, "All Types", "五门齐", _all_types),
        fan("all-simples", 2, "All Simples", "断幺", is_.all_simples, "no-honors"),
        fan("one-voided-suit", 1, "One Voided Suit", "缺一门", lambda v: is_.suit_count(v.present) == 2),
        fan("no-honors", 1, "No Honors", "无字", only(NUMBERS)),
    ),
    links=(
        fan("quadruple-chow", 48, "Quadruple Chow", "一色四同顺", _elsewhere,
            "pure-triple-chow pure-double-chow tile-hog"),
        fan("four-pure-shifted-pungs", 48, "Four Pure Shifted Pungs", "一色四节高", _elsewhere,
            "pure-shifted-pungs all-pungs"),
        fan("four-pure-shifted-chows", 32, "Four Pure Shifted Chows", "一色四步高", _elsewhere,
            "pure-shifted-chows short-straight two-terminal-chows"),
        fan("pure-triple-chow", 24, "Pure Triple Chow", "一色三同顺", _elsewhere,
            "pure-shifted-pungs pure-double-chow"),
        fan("pure-shifted-pungs", 24, "Pure Shifted Pungs", "一色三节高", _elsewhere, "pure-triple-chow"),
        fan("pure-straight", 16, "Pure Straight", "清龙", _elsewhere),
        fan("pure-shifted-chows", 16, "Pure Shifted Chows", "一色三步高", _elsewhere),
        fan("triple-pung", 16, "Triple Pung", "三同刻", _elsewhere, "double-pung"),
        fan("mixed-straight", 8, "Mixed Straight", "花龙", _elsewhere),
        fan("mixed-triple-chow", 8, "Mixed Triple Chow", "三色三同顺", _elsewhere),
        fan("mixed-shifted-pungs", 8, "Mixed Shifted Pungs", "三色三节高", _elsewhere),
        fan("mixed-shifted-chows", 6, "Mixed Shifted Chows", "三色三步高", _elsewhere),
        fan("double-pung", 2, "Double Pung", "双同刻", _elsewhere, most=2),
        fan("pure-double-chow", 1, "Pure Double Chow", "一般高", _elsewhere, most=2),
        fan("mixed-double-chow", 1, "Mixed Double Chow", "喜相逢", _elsewhere, most=2),
        fan("short-straight", 1, "Short Straight", "连六", _elsewhere, most=2),
        fan("two-terminal-chows", 1, "Two Terminal Chows", "老少副", _elsewhere, most=2),
    ),
    pungs=(
        fan("big-four-winds", 88, "Big Four Winds", "大四喜", _pungs_of(WINDS, 4),
            f"big-three-winds all-pungs prevalent-wind seat-wind {_TERMINAL_PUNG}"),
        fan("big-three-dragons", 88, "Big Three Dragons", "大三元", _pungs_of(DRAGONS, 3),
            "two-dragon-pungs dragon-pung"),
        fan("little-four-winds", 64, "Little Four Winds", "小四喜",
            lambda v: is_.little_four_winds(v) and [tuple(g for g in v.groups if g.mask & WINDS)],
            f"big-three-winds {_TERMINAL_PUNG}"),
        fan("little-three-dragons", 64, "Little Three Dragons", "小三元",
            lambda v: is_.little_three_dragons(v) and [tuple(g for g in v.groups if g.mask & DRAGONS)],
            "two-dragon-pungs dragon-pung"),
        fan("four-concealed-pungs", 64, "Four Concealed Pungs", "四暗刻", lambda v: _together(v.concealed_pungs, 4),
            f"all-pungs three-concealed-pungs two-concealed-pungs {CLOSED}"),
        fan("all-even-pungs", 24, "All Even Pungs", "全双刻", lambda v: len(v.pungs) == 4 and not v.present & ~_EVENS,
            "all-pungs all-simples no-honors"),
        fan("three-concealed-pungs", 16, "Three Concealed Pungs", "三暗刻", lambda v: _together(v.concealed_pungs, 3),
            "two-concealed-pungs"),
        fan("big-three-winds", 12, "Big Three Winds", "三风刻", _pungs_of(WINDS, 3)),
        fan("all-pungs", 6, "All Pungs", "碰碰和", lambda v: _together(v.pungs, 4)),
        fan("two-dragon-pungs", 6, "Two Dragon Pungs", "双箭刻", _pungs_of(DRAGONS, 2), "dragon-pung"),
        fan("dragon-pung", 2, "Dragon Pung", "箭刻", lambda v: _each_pung(v, DRAGONS)),
        fan("prevalent-wind", 2, "Prevalent Wind", "圈风刻", lambda v: _each_pung(v, 1 << EAST + v.win.round)),
        fan("seat-wind", 2, "Seat Wind", "门风刻", lambda v: _each_pung(v, 1 << EAST + v.win.seat)),
        fan("two-concealed-pungs", 2, "Two Concealed Pungs", "双暗刻", lambda v: _together(v.concealed_pungs, 2)),
        fan(_TERMINAL_PUNG, 1, "Pung of Terminals or Honors", "幺九刻", lambda v: _each_pung(v, TERMINALS | WINDS),
            most=4),
    ),
    sets=(
        fan("seven-shifted-pairs", 88, "Seven Shifted Pairs", "连七对", _shifted_pairs,
            f"seven-pairs full-flush no-honors single-wait {CLOSED}"),
        fan("thirteen-orphans", 88, "Thirteen Orphans", "十三幺", has_form("orphans"),
            f"all-terminals-and-honors all-types single-wait {CLOSED}"),
        fan("pure-terminal-chows", 64, "Pure Terminal Chows", "一色双龙会", _terminal_chows(pure=True),
            "seven-pairs full-flush all-chows pure-double-chow two-terminal-chows no-honors"),
        fan("seven-pairs", 24, "Seven Pairs", "七对", has_form("seven-pairs"), f"single-wait {CLOSED}"),
        fan("greater-honors-and-knitted-tiles", 24, "Greater Honors and Knitted Tiles", "七星不靠",
            lambda v: v.form == "knitted-singles" and v.present & HONOURS == HONOURS,
            f"lesser-honors-and-knitted-tiles all-types {CLOSED}"),
        fan("three-suited-terminal-chows", 16, "Three-Suited Terminal Chows", "三色双龙会", _terminal_chows(pure=False),
            "all-chows mixed-double-chow two-terminal-chows no-honors"),
        fan("all-fives", 16, "All Fives", "全带五", _every_set_has(_FIVES), "all-simples no-honors"),
        fan("lesser-honors-and-knitted-tiles", 12, "Lesser Honors and Knitted Tiles", "全不靠",
            has_form("knitted-singles"), f"all-types {CLOSED}"),
        fan("knitted-straight", 12, "Knitted Straight", "组合龙", _knitted_straight),
        fan("outside-hand", 4, "Outside Hand", "全带幺", _every_set_has(ORPHANS)),
        fan("all-chows", 2, "All Chows", "平和", _all_chows, "no-honors"),
        fan("tile-hog", 2, "Tile Hog", "四归一", _tile_hogs, most=3),
    ),
    win=(
        fan("four-kongs", 88, "Four Kongs", "四杠", lambda v: _together(v.kongs, 4),
            f"all-pungs single-wait three-kongs {_FEWER_KONGS}"),
        fan("three-kongs", 32, "Three Kongs", "三杠", lambda v: _together(v.kongs, 3), _FEWER_KONGS),
        fan("last-tile-draw", 8, "Last Tile Draw", "妙手回春", lambda v: "wall-end" in v.facts and v.self_draw,
            "self-drawn", spoken=True, implies=WALL_END + SELF_DRAW),
        fan("last-tile-claim", 8, "Last Tile Claim", "海底捞月", lambda v: "wall-end" in v.facts and not v.self_draw,
            spoken=True, implies=WALL_END + ON_DISCARD),
        fan("out-with-replacement-tile", 8, "Out with Replacement Tile", "杠上开花", said("rinshan"), "self-drawn",
            spoken=True, implies=RINSHAN),
        fan("two-concealed-kongs", 6, "Two Concealed Kongs", "双暗杠", _kongs(2, 0),
            "two-concealed-pungs concealed-kong"),
        fan("melded-hand", 6, "Melded Hand", "全求人", _melded_hand, "single-wait", implies=ON_DISCARD),
        fan("concealed-kong-and-melded-kong", 5, "Concealed Kong and Melded Kong", "明暗杠", _kongs(1, 1),
            "concealed-kong melded-kong"),
        fan("fully-concealed-hand", 4, "Fully Concealed Hand", "不求人", lambda v: v.closed and v.self_draw,
            "self-drawn", implies=SELF_DRAW),
        fan("two-melded-kongs", 4, "Two Melded Kongs", "双明杠", _kongs(0, 2), "melded-kong"),
        fan("concealed-hand", 2, "Concealed Hand", "门前清", lambda v: v.closed and not v.self_draw,
            implies=ON_DISCARD),
        fan("concealed-kong", 2, "Concealed Kong", "暗杠", _kongs(1, 0)),
        fan("melded-kong", 1, "Melded Kong", "明杠", _kongs(0, 1)),
        fan("self-drawn", 1, "Self-Drawn", "自摸", lambda v: v.self_draw, spoken=True, implies=SELF_DRAW),
        fan("flower-tiles", 1, "Flower Tiles", "花牌", lambda v: v.win.flower_count, spoken=True, most=8),
    ),
    place=(
        fan("nine-gates", 88, "Nine Gates", "九莲宝灯", is_.nine_gates, f"full-flush no-honors {CLOSED}"),
        fan("robbing-the-kong", 8, "Robbing the Kong", "抢杠和", _robbing_the_kong, "last-tile",
            spoken=True, implies=CHANKAN),
        fan("chicken-hand", 8, "Chicken Hand", "无番和", _elsewhere, implies=ON_DISCARD),
        fan("last-tile", 4, "Last Tile", "和绝张", _last_tile, spoken=True),
        fan("edge-wait", 1, "Edge Wait", "边张", _only_wait("edge"), "closed-wait single-wait"),
        fan("closed-wait", 1, "Closed Wait", "嵌张", _only_wait("closed"), "single-wait"),
        fan("single-wait", 1, "Single Wait", "单钓将", _only_wait("pair")),
    ),
)
# fmt: on
