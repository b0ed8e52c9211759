"""The 81 fans and the mixed kongs, in sections by what each looks at."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from scorer.model.facts import Settings
from scorer.model.phrases import later
from scorer.model.tiles import (
    DRAGONS,
    EAST,
    HONOURS,
    KINDS,
    NUMBERS,
    ORPHANS,
    REVERSIBLE,
    SUIT_STARTS,
    SUITS,
    TERMINALS,
    WINDS,
    counts,
    ranks,
)
from scorer.notation.words import CHANKAN, FLOWERS, ON_DISCARD, RINSHAN, SELF_DRAW, WALL_END, Flag
from scorer.readings.outline import Outline, at_least
from scorer.readings.shapes import CHOWS, KNITS, PAIRS, Wait
from scorer.regions.mcr import reasons as lacks
from scorer.regions.mcr.links import instances, links_in
from scorer.rules import needs as need
from scorer.rules.needs import ALL_ORPHANS, AN_HONOUR, HONOUR_PUNG, NO_HONOUR, ONE_SUIT, Need, Outcome, Sets, like, said
from scorer.rules.patterns import Pattern
from scorer.rules.view import View

FOURTH_TILE = Flag("fourth-tile", later("the other three copies of the winning tile are visible"), "绝张 和绝张")
_TALLY = attrgetter("tally")
_TYPES = (WINDS, DRAGONS, *SUITS)
_FIVES = ranks("5")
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
    id: str, value: int, english: str, hanzi: str, needs: Sequence[Need], excludes: str = "", most: int = 1
) -> Pattern:
    return Pattern(id, value, (english, hanzi), needs, excludes, most=most)


def spoken(pattern: Pattern, implies: Settings = ()) -> Pattern:
    return replace(pattern, spoken=True, implies=implies)


def _link(id: str, value: int, english: str, hanzi: str, example: str, excludes: str = "", most: int = 1) -> Pattern:
    found = like(
        example,
        lambda v: [link.sets for link in links_in(v) if link.id == id and link.accepted],
        partial(instances, id),
    ).explained(lambda v: lacks.already_linked(id, SECTIONS.links, v))
    return fan(id, value, english, hanzi, [found], excludes, most)


def _pungs_of(kinds: int, least: int) -> list[Need]:
    return [HONOUR_PUNG, need.pungs_of(kinds, least).showing(lambda v: (p for p in v.pungs if p.mask & kinds))]


def _little(needs: Sequence[Need], kinds: int) -> list[Need]:
    return [*needs[:-1], needs[-1].showing(lambda v: (group for group in v.groups if group.mask & kinds))]


def _concealed(least: int) -> list[Need]:
    return [need.pungs(2), need.concealed_pungs(least).showing(lambda v: v.concealed_pungs)]


def _each_pung(one: Need, kinds: Callable[[View], int]) -> Need:
    return replace(one, test=lambda v: [(pung,) for pung in v.pungs if pung.mask & kinds(v)])


def _kongs(concealed: int, melded: int, text: str) -> list[Need]:
    def test(view: View) -> bool:
        return len(view.kongs) == concealed + melded and sum(kong.open for kong in view.kongs) == melded

    outline = Outline(counts={"kongs": [concealed + melded], "open kongs": [melded]})
    return [need.kongs(1), Need(text, test, outline=outline).showing(lambda v: v.kongs).lasting()]


def _every_set_has(kinds: int, text: str) -> list[Need]:
    return [
        Need(
            text,
            lambda v: v.pair & kinds > 0 and v.form == "sets" and all(g.mask & kinds for g in v.groups),
            outline=Outline(["sets"], each_has=kinds),
        )
    ]


def _terminal_chows(example: str, pure: bool) -> list[Need]:
    def test(view: View) -> Outcome:
        suits = [start for start in (0, 9, 18) if (view.pair >> start + 4 == 1) == pure] * (1 + pure)
        wanted = sorted(start + rank for start in suits for rank in (0, 6))
        return sorted(chow.first for chow in view.chows) == wanted and [view.groups]

    suits = [(start,) * 3 for start in SUIT_STARTS] if pure else permutations(SUIT_STARTS)
    hands = [(CHOWS[one], CHOWS[one + 6], CHOWS[two], CHOWS[two + 6], PAIRS[pair + 4]) for one, two, pair in suits]
    return [_PAIR_OF_FIVES, need.ALL_CHOWS.broad(), like(example, test, lambda: hands)]


def _knitted_straight(view: View) -> Outcome:
    if view.form == "knitted-straight":
        return [view.groups[:3]]
    return view.form == "knitted-singles" and view.present & NUMBERS in _KNIT_MASKS


def _all_chows(view: View) -> Outcome:
    knit = view.groups[:3] if view.form == "knitted-straight" else ()
    return len(knit) + len(view.chows) == view.forms.sets and [(*knit, *view.chows)]


def _tile_hogs(view: View) -> list[Sets]:
    fours = sum(map(_TALLY, view.groups)) - sum(map(_TALLY, view.kongs)) & _FOURS
    if not fours:
        return []
    hogs = [kind for kind, count in enumerate(counts(fours)) if count]
    return [tuple(group for group in view.groups if kind in group.tiles) for kind in hogs]


def winning_copies(view: View, melded: bool) -> int:
    """How many of the winning tile the reading holds, counting wilds that stand for it."""
    return sum([group.tiles.count(view.winning) for group in view.groups if group.melded == melded])


def _is_last_of_its_kind(view: View) -> bool:
    return FOURTH_TILE in view.facts or (not view.closed and winning_copies(view, True) == 3)


def _has_one_wait(view: View) -> Outcome:
    reading = view.reading
    if reading is None or reading.form not in lacks.FORMS_WITH_A_WAIT:
        return reading is None and view.wait == "pair"
    return len(lacks.waits_of(view)) == 1 and [(view.groups[reading.place],)]


def _only_wait(wait: Wait, text: str) -> list[Need]:
    return [need.waiting(wait, text).explained(partial(lacks.other_place, wait)), _ONE_WAIT]


_ONE_WAIT = Need(
    later("sets and a pair that only one tile completes"),
    _has_one_wait,
    lack=lacks.many_waits,
    sketch=Outline(lacks.FORMS_WITH_A_WAIT),
).lasting()
_OUTER_PUNG = replace(need.pungs_of(TERMINALS | WINDS, 1), text=later("a pung of 1s, 9s or a wind"))
_PAIR_OF_FIVES = need.pair_of(_FIVES).broad()
_KNITTED_SINGLES = need.in_form("knitted-singles", later("single honours and tiles of 147m 258p 369s, in any suits"))
_KNITTED = (
    like("147m 258p 369s", _knitted_straight)
    .outlined(Outline(["knitted-straight", "knitted-singles"]))
    .sketched(Outline(["knitted-straight", "knitted-singles"], holds=lambda: KNITS))
    .explained(lacks.part_of_a_knit)
)
_ALL_SEVEN = Need(
    later("all seven honours"), lambda v: v.present & HONOURS == HONOURS, lack=lacks.too_few_honours
).fine()
_TWO_SUITS = need.counting("suits", [2], later("exactly two suits"), lambda v: need.suit_count(v.present) == 2)
_FOUR_ALIKE = need.counting("four alike", at_least(1), later("four alike that are not a kong"), _tile_hogs).lasting()
_FLOWERS = Need(later("a flower"), lambda v: v.win.flower_count, reads=(FLOWERS,), lack=lacks.no_flower)
_SHIFTED_PAIRS = Need(
    later("seven numbers in a row"),
    lambda v: v.present >> v.groups[0].first == 0x7F,
    outline=Outline(has=(ranks("3"), ranks("7")), counts={"four alike": [0]}),
    lack=lacks.broken_run,
    is_fine=True,
)
_IN_SIGHT = Need(
    later("the other three of the winning tile in sight"),
    _is_last_of_its_kind,
    reads=(FOURTH_TILE,),
    lack=lacks.not_in_sight,
    is_broad=True,
)
_NO_SECOND_COPY = Need(
    later("no other concealed copy of the winning tile"),
    lambda v: winning_copies(v, False) <= 1,
    lack=lacks.second_copy,
)
_ALL_MELDED = need.all_open(4, later("four open melds"))
_ALL_TYPES = Need(
    later("all three suits, a wind and a dragon"),
    lambda v: all(v.present & each for each in _TYPES),
    outline=Outline(has=_TYPES),
)
CLOSED = "fully-concealed-hand concealed-hand"
WAITS = "edge-wait closed-wait single-wait"
_TERMINAL_PUNG = "pung-of-terminals-or-honors"
_FEWER_KONGS = "two-concealed-kongs concealed-kong-and-melded-kong two-melded-kongs concealed-kong melded-kong"
_ALL_OUTSIDE = f"all-pungs outside-hand {_TERMINAL_PUNG}"

# fmt: off
SECTIONS = Sections(
    tiles=(
        fan("all-green", 88, "All Green", "绿一色", [ONE_SUIT, need.ALL_GREEN], "half-flush one-voided-suit"),
        fan("all-terminals", 64, "All Terminals", "清幺九", [ALL_ORPHANS, need.ALL_TERMINALS],
            f"all-terminals-and-honors double-pung no-honors {_ALL_OUTSIDE}"),
        fan("all-honors", 64, "All Honors", "字一色", [ALL_ORPHANS, need.ALL_HONOURS],
            f"all-terminals-and-honors one-voided-suit {_ALL_OUTSIDE}"),
        fan("all-terminals-and-honors", 32, "All Terminals and Honors", "混幺九", need.TERMINALS_AND_HONOURS,
            _ALL_OUTSIDE),
        fan("full-flush", 24, "Full Flush", "清一色", need.FULL_FLUSH, "no-honors one-voided-suit"),
        fan("upper-tiles", 24, "Upper Tiles", "全大", [NO_HONOUR, need.only_ranks("789")], "upper-four no-honors"),
        fan("middle-tiles", 24, "Middle Tiles", "全中", [NO_HONOUR, need.only_ranks("456")], "all-simples no-honors"),
        fan("lower-tiles", 24, "Lower Tiles", "全小", [NO_HONOUR, need.only_ranks("123")], "lower-four no-honors"),
        fan("upper-four", 12, "Upper Four", "大于五", [NO_HONOUR, need.only_ranks("6789")], "no-honors"),
        fan("lower-four", 12, "Lower Four", "小于五", [NO_HONOUR, need.only_ranks("1234")], "no-honors"),
        fan("reversible-tiles", 8, "Reversible Tiles", "推不倒", [need.only(REVERSIBLE)], "one-voided-suit"),
        fan("half-flush", 6, "Half Flush", "混一色", need.HALF_FLUSH, "one-voided-suit"),
        fan("all-types", 6, "All Types", "五门齐", [AN_HONOUR.broad(), _ALL_TYPES]),
        fan("all-simples", 2, "All Simples", "断幺", [NO_HONOUR, need.ALL_SIMPLES], "no-honors"),
        fan("one-voided-suit", 1, "One Voided Suit", "缺一门", [_TWO_SUITS]),
        fan("no-honors", 1, "No Honors", "无字", [NO_HONOUR]),
    ),
    links=(
        _link("quadruple-chow", 48, "Quadruple Chow", "一色四同顺", "123m 123m 123m 123m",
              "pure-triple-chow pure-double-chow tile-hog"),
        _link("four-pure-shifted-pungs", 48, "Four Pure Shifted Pungs", "一色四节高", "111m 222m 333m 444m",
              "pure-shifted-pungs all-pungs"),
        _link("four-pure-shifted-chows", 32, "Four Pure Shifted Chows", "一色四步高", "123m 234m 345m 456m",
              "pure-shifted-chows short-straight two-terminal-chows"),
        _link("pure-triple-chow", 24, "Pure Triple Chow", "一色三同顺", "123m 123m 123m",
              "pure-shifted-pungs pure-double-chow"),
        _link("pure-shifted-pungs", 24, "Pure Shifted Pungs", "一色三节高", "111m 222m 333m", "pure-triple-chow"),
        _link("pure-straight", 16, "Pure Straight", "清龙", "123m 456m 789m"),
        _link("pure-shifted-chows", 16, "Pure Shifted Chows", "一色三步高", "123m 234m 345m"),
        _link("triple-pung", 16, "Triple Pung", "三同刻", "222m 222p 222s", "double-pung"),
        _link("mixed-straight", 8, "Mixed Straight", "花龙", "123m 456p 789s"),
        _link("mixed-triple-chow", 8, "Mixed Triple Chow", "三色三同顺", "234m 234p 234s"),
        _link("mixed-shifted-pungs", 8, "Mixed Shifted Pungs", "三色三节高", "222m 333p 444s"),
        _link("mixed-shifted-chows", 6, "Mixed Shifted Chows", "三色三步高", "123m 234p 345s"),
        _link("double-pung", 2, "Double Pung", "双同刻", "222m 222p", most=2),
        _link("pure-double-chow", 1, "Pure Double Chow", "一般高", "234m 234m", most=2),
        _link("mixed-double-chow", 1, "Mixed Double Chow", "喜相逢", "234m 234p", most=2),
        _link("short-straight", 1, "Short Straight", "连六", "123m 456m", most=2),
        _link("two-terminal-chows", 1, "Two Terminal Chows", "老少副", "123m 789m", most=2),
    ),
    pungs=(
        fan("big-four-winds", 88, "Big Four Winds", "大四喜", _pungs_of(WINDS, 4),
            f"big-three-winds all-pungs prevalent-wind seat-wind {_TERMINAL_PUNG}"),
        fan("big-three-dragons", 88, "Big Three Dragons", "大三元", _pungs_of(DRAGONS, 3),
            "two-dragon-pungs dragon-pung"),
        fan("little-four-winds", 64, "Little Four Winds", "小四喜",
            _little(need.LITTLE_FOUR_WINDS, WINDS),
            f"big-three-winds {_TERMINAL_PUNG}"),
        fan("little-three-dragons", 64, "Little Three Dragons", "小三元",
            _little(need.LITTLE_THREE_DRAGONS, DRAGONS),
            "two-dragon-pungs dragon-pung"),
        fan("four-concealed-pungs", 64, "Four Concealed Pungs", "四暗刻", _concealed(4),
            f"all-pungs three-concealed-pungs two-concealed-pungs {CLOSED}"),
        fan("all-even-pungs", 24, "All Even Pungs", "全双刻", [need.pungs(2), need.ALL_PUNGS, need.only_ranks("2468")],
            "all-pungs all-simples no-honors"),
        fan("three-concealed-pungs", 16, "Three Concealed Pungs", "三暗刻", _concealed(3),
            "two-concealed-pungs"),
        fan("big-three-winds", 12, "Big Three Winds", "三风刻", _pungs_of(WINDS, 3)),
        fan("all-pungs", 6, "All Pungs", "碰碰和", [need.pungs(2), need.ALL_PUNGS.showing(lambda v: v.pungs)]),
        fan("two-dragon-pungs", 6, "Two Dragon Pungs", "双箭刻", _pungs_of(DRAGONS, 2), "dragon-pung"),
        fan("dragon-pung", 2, "Dragon Pung", "箭刻", [HONOUR_PUNG, need.DRAGON_PUNGS]),
        fan("prevalent-wind", 2, "Prevalent Wind", "圈风刻",
            [HONOUR_PUNG, _each_pung(need.ROUND_WIND, lambda v: 1 << EAST + v.win.round)]),
        fan("seat-wind", 2, "Seat Wind", "门风刻",
            [HONOUR_PUNG, _each_pung(need.SEAT_WIND, lambda v: 1 << EAST + v.win.seat)]),
        fan("two-concealed-pungs", 2, "Two Concealed Pungs", "双暗刻", _concealed(2)),
        fan(_TERMINAL_PUNG, 1, "Pung of Terminals or Honors", "幺九刻",
            [need.pungs(1), _each_pung(_OUTER_PUNG, lambda v: TERMINALS | WINDS)], most=4),
    ),
    sets=(
        fan("seven-shifted-pairs", 88, "Seven Shifted Pairs", "连七对",
            [*need.FULL_FLUSH, need.SEVEN_PAIRS, _SHIFTED_PAIRS],
            f"seven-pairs full-flush no-honors single-wait {CLOSED}"),
        fan("thirteen-orphans", 88, "Thirteen Orphans", "十三幺", [ALL_ORPHANS, need.THIRTEEN_ORPHANS],
            f"all-terminals-and-honors all-types single-wait {CLOSED}"),
        fan("pure-terminal-chows", 64, "Pure Terminal Chows", "一色双龙会",
            _terminal_chows("123m 123m 789m 789m 55m", pure=True),
            "seven-pairs full-flush all-chows pure-double-chow two-terminal-chows no-honors"),
        fan("seven-pairs", 24, "Seven Pairs", "七对", [need.SEVEN_PAIRS], f"single-wait {CLOSED}"),
        fan("greater-honors-and-knitted-tiles", 24, "Greater Honors and Knitted Tiles", "七星不靠",
            [_KNITTED_SINGLES, _ALL_SEVEN],
            f"lesser-honors-and-knitted-tiles all-types {CLOSED}"),
        fan("three-suited-terminal-chows", 16, "Three-Suited Terminal Chows", "三色双龙会",
            _terminal_chows("123m 789m 123p 789p 55s", pure=False),
            "all-chows mixed-double-chow two-terminal-chows no-honors"),
        fan("all-fives", 16, "All Fives", "全带五", _every_set_has(_FIVES, later("a 5 in every set and the pair")),
            "all-simples no-honors"),
        fan("lesser-honors-and-knitted-tiles", 12, "Lesser Honors and Knitted Tiles", "全不靠",
            [_KNITTED_SINGLES], f"all-types {CLOSED}"),
        fan("knitted-straight", 12, "Knitted Straight", "组合龙", [_KNITTED]),
        fan("outside-hand", 4, "Outside Hand", "全带幺",
            _every_set_has(ORPHANS, later("a 1, a 9 or an honour in every set and the pair"))),
        fan("all-chows", 2, "All Chows", "平和", [NO_HONOUR, replace(need.ALL_CHOWS, test=_all_chows)], "no-honors"),
        fan("tile-hog", 2, "Tile Hog", "四归一", [_FOUR_ALIKE.explained(lacks.no_four_alike)], most=3),
    ),
    win=(
        fan("four-kongs", 88, "Four Kongs", "四杠", [need.kongs(1), need.kongs(4).showing(lambda v: v.kongs)],
            f"all-pungs single-wait three-kongs {_FEWER_KONGS}"),
        fan("three-kongs", 32, "Three Kongs", "三杠", [need.kongs(1), need.kongs(3).showing(lambda v: v.kongs)],
            _FEWER_KONGS),
        spoken(fan("last-tile-draw", 8, "Last Tile Draw", "妙手回春", [said(WALL_END), need.SELF_DRAWN], "self-drawn"),
               WALL_END.true + SELF_DRAW),
        spoken(fan("last-tile-claim", 8, "Last Tile Claim", "海底捞月", [said(WALL_END), need.DISCARDED]),
               WALL_END.true + ON_DISCARD),
        spoken(fan("out-with-replacement-tile", 8, "Out with Replacement Tile", "杠上开花", [said(RINSHAN)],
                   "self-drawn"), RINSHAN.true),
        fan("two-concealed-kongs", 6, "Two Concealed Kongs", "双暗杠",
            _kongs(2, 0, later("exactly two kongs, both concealed")), "two-concealed-pungs concealed-kong"),
        Pattern("melded-hand", 6, ("Melded Hand", "全求人"), [need.DISCARDED, _ALL_MELDED], "single-wait",
                implies=ON_DISCARD),
        fan("concealed-kong-and-melded-kong", 5, "Concealed Kong and Melded Kong", "明暗杠",
            _kongs(1, 1, later("exactly two kongs, one concealed and one melded")), "concealed-kong melded-kong"),
        Pattern("fully-concealed-hand", 4, ("Fully Concealed Hand", "不求人"), [need.SELF_DRAWN, need.CLOSED],
                "self-drawn", implies=SELF_DRAW),
        fan("two-melded-kongs", 4, "Two Melded Kongs", "双明杠",
            _kongs(0, 2, later("exactly two kongs, both melded")), "melded-kong"),
        Pattern("concealed-hand", 2, ("Concealed Hand", "门前清"), [need.DISCARDED, need.CLOSED], implies=ON_DISCARD),
        fan("concealed-kong", 2, "Concealed Kong", "暗杠", _kongs(1, 0, later("exactly one kong, concealed"))),
        fan("melded-kong", 1, "Melded Kong", "明杠", _kongs(0, 1, later("exactly one kong, melded"))),
        spoken(fan("self-drawn", 1, "Self-Drawn", "自摸", [need.SELF_DRAWN]), SELF_DRAW),
        spoken(fan("flower-tiles", 1, "Flower Tiles", "花牌", [_FLOWERS], most=8)),
    ),
    place=(
        fan("nine-gates", 88, "Nine Gates", "九莲宝灯", [*need.NINE_GATES, need.NINE_SIDED],
            f"full-flush no-honors {CLOSED}"),
        spoken(fan("robbing-the-kong", 8, "Robbing the Kong", "抢杠和", [said(CHANKAN), _NO_SECOND_COPY], "last-tile"),
               CHANKAN.true),
        Pattern("chicken-hand", 8, ("Chicken Hand", "无番和"), [need.NOTHING_ELSE], implies=ON_DISCARD),
        spoken(fan("last-tile", 4, "Last Tile", "和绝张", [_IN_SIGHT, _NO_SECOND_COPY])),
        fan("edge-wait", 1, "Edge Wait", "边张",
            _only_wait("edge", later("a wait on the 3 of 123 or the 7 of 789")), "closed-wait single-wait"),
        fan("closed-wait", 1, "Closed Wait", "嵌张", _only_wait("closed", later("a wait on the middle tile")),
            "single-wait"),
        fan("single-wait", 1, "Single Wait", "单钓将", _only_wait("pair", later("a pair wait"))),
    ),
)
# fmt: on
