"""The 81 fans and the mixed kongs, in sections by what each looks at; and what a hand has in place of their needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from scorer.model import tiles
from scorer.model.phrases import later
from scorer.model.tiles import DRAGONS, EAST, HONOURS, ORPHANS, SUIT_STARTS, TERMINALS, WINDS, ranks
from scorer.notation.values import COUNT
from scorer.notation.words import CHANKAN, ON_DISCARD, SELF_DRAW, Flag
from scorer.readings.outline import Outline, at_least
from scorer.readings.shapes import CHOWS, KNITS, PAIRS, Form, Wait
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.mcr import links
from scorer.rules import needs as need
from scorer.rules.needs import ALL_ORPHANS, HONOUR_PUNG, NO_HONOUR, ONE_SUIT, Lack, Need, Outcome, Sets, View
from scorer.rules.options import Option
from scorer.rules.patterns import Pattern
from scorer.text.language import tr

_FORMS_WITH_A_WAIT: tuple[Form, ...] = ("sets", "knitted-straight")


def _other_place(wait: Wait, view: View) -> Lack | None:
    """1233m won on 3m has a pair wait too, but is read as an edge wait."""
    assert view.reading
    winning = view.reading.winning
    if not any(group.waits.get(winning) == wait and not group.melded for group in view.groups):
        return None
    why = later("The winning {tile} also completes {set}. It counts for one wait only: edge, then closed, then single.")
    return need.saying(why, 2, is_whole=True)(view)


def _part_of_a_knit(view: View) -> Lack | None:
    if view.form != "knitted-singles":
        return None
    return need.lacking(min((sum(group.mask for group in knit) & ~view.present for knit in KNITS), key=int.bit_count))


def _broken_run(view: View) -> Lack:
    """For seven pairs of one suit."""
    start = view.groups[0].first // 9 * 9
    short = min((0x7F << start + rank & ~view.present for rank in range(3)), key=int.bit_count)
    return need.lacking(short)._replace(distance=2 * short.bit_count())


def _no_four_alike(view: View) -> Lack:
    if view.kongs:
        return Lack(tr("It has four alike only in {sets}", sets=need.sets_text(view.kongs)), 2)
    return Lack(tr("It has no tile four times"), 2)


FOURTH_TILE = Flag("fourth-tile", later("the other three copies of the winning tile are visible"), "绝张 和绝张")
CONCEALED_KONGS = Option("two-concealed-kongs", 6, COUNT, later("the fan for two concealed kongs"), "†")
MIXED_KONGS = Option("mixed-kongs", 5, COUNT, later("the fan for a concealed and a melded kong"), "†")
_TALLY = attrgetter("tally")
_TYPES = (WINDS, DRAGONS, *tiles.SUITS)
_FIVES = ranks("5")
_KNIT_MASKS = [sum(group.mask for group in knit) for knit in KNITS]
_FOURS = sum(4 << 8 * kind for kind in tiles.KINDS)  # in a tally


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

    exactly = Outline(counts={"kongs": [concealed + melded], "open kongs": [melded]})
    return [need.kongs(1), need.lasting(exactly, text, test).showing(lambda v: v.kongs)]


def _every_set_has(kinds: int, text: str) -> list[Need]:
    def test(view: View) -> bool:
        return view.pair & kinds > 0 and view.form == "sets" and all(group.mask & kinds for group in view.groups)

    return [Need(text, test, outline=Outline(["sets"], each_has=kinds))]


def _terminal_chows(example: str, pure: bool) -> list[Need]:
    def test(view: View) -> Outcome:
        suits = [start for start in SUIT_STARTS if (view.pair >> start + 4 == 1) == pure]
        wanted = sorted(start + rank for start in suits for rank in ((0, 0, 6, 6) if pure else (0, 6)))
        return sorted(chow.first for chow in view.chows) == wanted and [view.groups]

    suits = [(start,) * 3 for start in SUIT_STARTS] if pure else permutations(SUIT_STARTS)
    hands = [(CHOWS[one], CHOWS[one + 6], CHOWS[two], CHOWS[two + 6], PAIRS[pair + 4]) for one, two, pair in suits]
    return [_PAIR_OF_FIVES, need.ALL_CHOWS.broad(), need.like(example, test, lambda: hands)]


def _knitted_straight(view: View) -> Outcome:
    if view.form == "knitted-straight":
        return [view.groups[:3]]
    return view.form == "knitted-singles" and view.present & tiles.NUMBERS in _KNIT_MASKS


def _all_chows(view: View) -> Outcome:
    knit = view.groups[:3] if view.form == "knitted-straight" else ()
    return len(knit) + len(view.chows) == view.forms.sets and [(*knit, *view.chows)]


def _tile_hogs(view: View) -> list[Sets]:
    fours = sum(map(_TALLY, view.groups)) - sum(map(_TALLY, view.kongs)) & _FOURS
    if not fours:
        return []
    hogs = [kind for kind, count in enumerate(tiles.counts(fours)) if count]
    return [tuple(group for group in view.groups if kind in group.tiles) for kind in hogs]


def winning_copies(view: View, melded: bool) -> int:
    """How many of the winning tile the reading holds, counting wilds that stand for it."""
    return sum([group.tiles.count(view.winning) for group in view.groups if group.melded == melded])


def _is_last_of_its_kind(view: View) -> bool:
    return FOURTH_TILE in view.facts or (not view.closed and winning_copies(view, True) == 3)


def _has_one_wait(view: View) -> Outcome:
    reading = view.reading
    if reading is None or reading.form not in _FORMS_WITH_A_WAIT:
        return reading is None and view.wait == "pair"
    return len(chinese.waits_before(view)) == 1 and [(view.groups[reading.place],)]


def _only_wait(wait: Wait, text: str) -> list[Need]:
    return [need.waiting(wait, text).explained(partial(_other_place, wait)), _ONE_WAIT]


_ONE_WAIT = Need(
    later("sets and a pair that only one tile completes"),
    _has_one_wait,
    lack=lambda v: chinese.its_waits(chinese.waits_before(v), 2) if v.form in _FORMS_WITH_A_WAIT else None,
    sketch=Outline(_FORMS_WITH_A_WAIT),
).lasting()
_OUTER_PUNG = replace(need.pungs_of(TERMINALS | WINDS, 1), text=later("a pung of 1s, 9s or a wind"))
_PAIR_OF_FIVES = need.pair_of(_FIVES).broad()
_KNITTED_SINGLES = need.in_form("knitted-singles", later("single honours and tiles of 147m 258p 369s, in any suits"))
_KNITTED = replace(
    need.like("147m 258p 369s", _knitted_straight),
    outline=Outline(["knitted-straight", "knitted-singles"]),
    sketch=Outline(["knitted-straight", "knitted-singles"], holds=lambda: KNITS),
    lack=_part_of_a_knit,
)
_ALL_SEVEN = Need(
    later("all seven honours"),
    lambda v: not HONOURS & ~v.present,
    lack=lambda v: need.lacking(HONOURS & ~v.present),
    is_fine=True,
)
_TWO_SUITS = need.counting("suits", [2], later("exactly two suits"), lambda v: need.suit_count(v.present) == 2)
_FOUR_ALIKE = need.counting("four alike", at_least(1), later("four alike that are not a kong"), _tile_hogs).lasting()
_SHIFTED_PAIRS = Need(
    later("seven numbers in a row"),
    lambda v: v.present >> v.groups[0].first == 0x7F,
    outline=Outline(has=(ranks("3"), ranks("7")), counts={"four alike": [0]}),
    lack=_broken_run,
    is_fine=True,
)
_UNSEEN = later(
    "Its melds do not show the other three {tile}. If all three are in sight on the table, add `fourth-tile`."
)
_IN_SIGHT = Need(
    later("the other three of the winning tile in sight"),
    _is_last_of_its_kind,
    reads=(FOURTH_TILE,),
    lack=need.saying(_UNSEEN, is_whole=True),
    is_broad=True,
)
_NO_SECOND_COPY = Need(
    later("no other concealed copy of the winning tile"),
    lambda v: winning_copies(v, False) <= 1,
    lack=need.saying(later("It already held a concealed {tile}"), 2),
)
_ALL_MELDED = need.all_open(4, later("four open melds"))
_ALL_TYPES = Need(
    later("all three suits, a wind and a dragon"),
    lambda v: all(v.present & each for each in _TYPES),
    outline=Outline(has=_TYPES),
)
CLOSED = "fully-concealed-hand concealed-hand"
WAITS = "edge-wait closed-wait single-wait"
TERMINAL_PUNG = "pung-of-terminals-or-honors"
_FEWER_KONGS = "two-concealed-kongs concealed-kong-and-melded-kong two-melded-kongs concealed-kong melded-kong"
_ALL_OUTSIDE = f"all-pungs outside-hand {TERMINAL_PUNG}"

# fmt: off
SECTIONS = Sections(
    tiles=common.table("mcr", [
        Pattern("all-green", 88, ("All Green", "绿一色", "緑一色"), [ONE_SUIT, need.ALL_GREEN],
            later("Only green tiles: the 2, 3, 4, 6 and 8 of bamboo, and green dragons."), ["[666z] 234s666s88s23s+4s"],
            excludes="half-flush one-voided-suit"),
        common.ALL_TERMINALS.worth(64, id="all-terminals",
            excludes=f"all-terminals-and-honors double-pung no-honors {_ALL_OUTSIDE}",
            needs=[ALL_ORPHANS, need.ALL_TERMINALS]),
        common.ALL_HONOURS.worth(64, id="all-honors",
            excludes=f"all-terminals-and-honors one-voided-suit {_ALL_OUTSIDE}", needs=[ALL_ORPHANS, need.ALL_HONOURS]),
        common.TERMINALS_AND_HONOURS.worth(32, id="all-terminals-and-honors", excludes=_ALL_OUTSIDE),
        common.FULL_FLUSH.worth(24, id="full-flush", excludes="no-honors one-voided-suit"),
        Pattern("upper-tiles", 24, ("Upper Tiles", "全大", "全大"), [NO_HONOUR, need.only_ranks("789")],
            later("Only 7s, 8s and 9s."), ["[777p] [888s] 789m78m99p+9m"], excludes="upper-four no-honors"),
        Pattern("middle-tiles", 24, ("Middle Tiles", "全中", "全中"), [NO_HONOUR, need.only_ranks("456")],
            later("Only 4s, 5s and 6s."), ["[444p] [666s] 456m45m55p+6m"], excludes="all-simples no-honors"),
        Pattern("lower-tiles", 24, ("Lower Tiles", "全小", "全小"), [NO_HONOUR, need.only_ranks("123")],
            later("Only 1s, 2s and 3s."), ["[333p] [222s] 123m23m11p+1m"], excludes="lower-four no-honors"),
        Pattern("upper-four", 12, ("Upper Four", "大于五", "大于五"), [NO_HONOUR, need.only_ranks("6789")],
            later("Only suit tiles from 6 to 9."), ["[777p] [888s] 678m78m99p+9m"], excludes="no-honors"),
        Pattern("lower-four", 12, ("Lower Four", "小于五", "小于五"), [NO_HONOUR, need.only_ranks("1234")],
            later("Only suit tiles from 1 to 4."), ["[333p] [222s] 123m23m11p+4m"], excludes="no-honors"),
        Pattern("reversible-tiles", 8, ("Reversible Tiles", "推不倒", "推不倒"), [need.only(tiles.REVERSIBLE)],
            later("Only tiles that look the same upside down: 1234589 of dots, "
                "245689 of bamboo, white dragon."), ["[123p] [888s] 456s34p99p+5p"], excludes="one-voided-suit"),
        common.HALF_FLUSH.worth(6, id="half-flush", excludes="one-voided-suit"),
        Pattern("all-types", 6, ("All Types", "五门齐", "五門斉"), [need.AN_HONOUR.broad(), _ALL_TYPES],
            later("The hand has characters, dots, bamboo, a wind and a dragon."), ["[777z] 123m567p34s44z+5s"]),
        common.ALL_SIMPLES.worth(2, id="all-simples", excludes="no-honors", needs=[NO_HONOUR, need.ALL_SIMPLES]),
        Pattern("one-voided-suit", 1, ("One Voided Suit", "缺一门", "缺一門"), [_TWO_SUITS],
            later("Tiles of exactly two of the three suits. Honours are allowed."), ["[222m] [555p] [777z] 88p44m+8p"]),
        Pattern("no-honors", 1, ("No Honors", "无字", "無字"), [NO_HONOUR], later("No winds and no dragons."),
            ["[888m] 123m456p78s22p+9s"]),
    ]),
    links=links.FANS,
    pungs=common.table("mcr", [
        common.BIG_FOUR_WINDS.worth(88, id="big-four-winds",
            excludes=f"big-three-winds all-pungs prevalent-wind seat-wind {TERMINAL_PUNG}", needs=_pungs_of(WINDS, 4)),
        common.BIG_THREE_DRAGONS.worth(88, id="big-three-dragons", excludes="two-dragon-pungs dragon-pung",
            needs=_pungs_of(DRAGONS, 3)),
        common.LITTLE_FOUR_WINDS.worth(64, id="little-four-winds", excludes=f"big-three-winds {TERMINAL_PUNG}",
            needs=_little(need.LITTLE_FOUR_WINDS, WINDS)),
        common.LITTLE_THREE_DRAGONS.worth(64, id="little-three-dragons", excludes="two-dragon-pungs dragon-pung",
            needs=_little(need.LITTLE_THREE_DRAGONS, DRAGONS)),
        common.FOUR_CONCEALED_PUNGS.worth(64, id="four-concealed-pungs",
            excludes=f"all-pungs three-concealed-pungs two-concealed-pungs {CLOSED}", needs=_concealed(4)),
        Pattern("all-even-pungs", 24, ("All Even Pungs", "全双刻", "全双刻"),
            [need.pungs(2), need.ALL_PUNGS, need.only_ranks("2468")],
            later("Four pungs or kongs and a pair, all of 2s, 4s, 6s and 8s."), ["[222m] [444p] 666s88s66p+8s"],
            excludes="all-pungs all-simples no-honors"),
        Pattern("three-concealed-pungs", 16, ("Three Concealed Pungs", "三暗刻", "三暗刻"), _concealed(3),
            later("Three pungs or kongs that you drew yourself. One completed by a discard counts only if that "
                "tile could instead complete a concealed chow."), ["[678p] 888m222p555s4z+4z"],
            excludes="two-concealed-pungs"),
        Pattern("big-three-winds", 12, ("Big Three Winds", "三风刻", "三風刻"), _pungs_of(WINDS, 3),
            later("Pungs or kongs of three winds."), ["[222z] [333z] 444z34s88p+5s"]),
        common.ALL_PUNGS.worth(6, id="all-pungs", needs=[need.pungs(2), need.ALL_PUNGS.showing(lambda v: v.pungs)]),
        Pattern("two-dragon-pungs", 6, ("Two Dragon Pungs", "双箭刻", "双箭刻"), _pungs_of(DRAGONS, 2),
            later("Pungs or kongs of two dragons."), ["[555z] [666z] 123m46p88m+5p"], excludes="dragon-pung"),
        common.DRAGON_PUNG.worth(2, id="dragon-pung", needs=[HONOUR_PUNG, need.DRAGON_PUNGS], most=1,
            meaning=later("A pung or kong of dragons.")),
        common.ROUND_WIND.worth(2, id="prevalent-wind",
            needs=[HONOUR_PUNG, _each_pung(need.ROUND_WIND, lambda v: 1 << EAST + v.win.round)]),
        common.SEAT_WIND.worth(2, needs=[HONOUR_PUNG, _each_pung(need.SEAT_WIND, lambda v: 1 << EAST + v.win.seat)]),
        Pattern("two-concealed-pungs", 2, ("Two Concealed Pungs", "双暗刻", "双暗刻"), _concealed(2),
            later("Two pungs or kongs that you drew yourself. One completed by a discard counts only if that "
                "tile could instead complete a concealed chow."), ["[222m] 555p777s88m44z+8m"]),
        Pattern("pung-of-terminals-or-honors", 1, ("Pung of Terminals or Honors", "幺九刻", "幺九刻"),
            [need.pungs(1), _each_pung(_OUTER_PUNG, lambda v: TERMINALS | WINDS)],
            later("A pung or kong of 1s, 9s, or a wind that is neither the seat's nor the round's."),
            ["[999m] 123m456p78s44z+9s"], most=4),
    ]),
    sets=common.table("mcr", [
        Pattern("seven-shifted-pairs", 88, ("Seven Shifted Pairs", "连七对", "連七対"),
            [*need.FULL_FLUSH, need.SEVEN_PAIRS, _SHIFTED_PAIRS],
            later("Seven pairs of one suit, with seven numbers in a row."), ["1122334455667p+7p"],
            excludes=f"seven-pairs full-flush no-honors single-wait {CLOSED}"),
        common.THIRTEEN_ORPHANS.worth(88, id="thirteen-orphans",
            excludes=f"all-terminals-and-honors all-types single-wait {CLOSED}",
            needs=[ALL_ORPHANS, need.THIRTEEN_ORPHANS]),
        Pattern("pure-terminal-chows", 64, ("Pure Terminal Chows", "一色双龙会", "一色双龍会"),
            _terminal_chows("123m 123m 789m 789m 55m", pure=True),
            later("123 twice, 789 twice and a pair of 5s, all in one suit."), ["[123p] 123p789p78p55p+9p"],
            excludes="seven-pairs full-flush all-chows pure-double-chow two-terminal-chows no-honors"),
        common.SEVEN_PAIRS.worth(24, id="seven-pairs", excludes=f"single-wait {CLOSED}"),
        Pattern("greater-honors-and-knitted-tiles", 24, ("Greater Honors and Knitted Tiles", "七星不靠", "七星不靠"),
            [_KNITTED_SINGLES, _ALL_SEVEN],
            later("All seven honours, and seven singles from 147, 258 and 369, each run in its own suit."),
            ["147m25p36s123456z+7z"], excludes=f"lesser-honors-and-knitted-tiles all-types {CLOSED}"),
        Pattern("three-suited-terminal-chows", 16, ("Three-Suited Terminal Chows", "三色双龙会", "三色双龍会"),
            _terminal_chows("123m 789m 123p 789p 55s", pure=False),
            later("123 and 789 in each of two suits, and a pair of 5s in the third."), ["[123m] 789m123p78p55s+9p"],
            excludes="all-chows mixed-double-chow two-terminal-chows no-honors"),
        Pattern("all-fives", 16, ("All Fives", "全带五", "全帯五"),
            _every_set_has(_FIVES, later("a 5 in every set and the pair")), later("Every set and the pair has a 5."),
            ["[345m] [555p] 567s56m55s+7m"], excludes="all-simples no-honors"),
        Pattern("lesser-honors-and-knitted-tiles", 12, ("Lesser Honors and Knitted Tiles", "全不靠", "全不靠"),
            [_KNITTED_SINGLES],
            later("Fourteen different tiles from the honours and 147, 258 and 369, each run in its own suit."),
            ["147m258p36s12345z+6z"], excludes=f"all-types {CLOSED}", allows="knitted-singles"),
        Pattern("knitted-straight", 12, ("Knitted Straight", "组合龙", "組合龍"), [_KNITTED],
            later("147, 258 and 369, each in its own suit. The nine tiles stand for three sets."),
            ["[234p] 147m258p36s44z+9s"], allows="knitted-straight"),
        Pattern("outside-hand", 4, ("Outside Hand", "全带幺", "全帯幺"),
            _every_set_has(ORPHANS, later("a 1, a 9 or an honour in every set and the pair")),
            later("Every set and the pair has a 1, a 9 or an honour."), ["123m789p777z78s99m+9s"]),
        common.ALL_CHOWS.worth(2, id="all-chows", excludes="no-honors",
            needs=[NO_HONOUR, replace(need.ALL_CHOWS, test=_all_chows)],
            meaning=later("Four chows and a pair of suit tiles. The wait does not matter.")),
        Pattern("tile-hog", 2, ("Tile Hog", "四归一", "四帰一"), [_FOUR_ALIKE.explained(_no_four_alike)],
            later("Use all four copies of a tile, without making them a kong."), ["[123m] [222m] 234p34s44z+5s"],
            most=3),
    ]),
    win=common.table("mcr", [
        common.FOUR_KONGS.worth(88, id="four-kongs", excludes=f"all-pungs single-wait three-kongs {_FEWER_KONGS}",
            needs=[need.kongs(1), need.kongs(4).showing(lambda v: v.kongs)]),
        Pattern("three-kongs", 32, ("Three Kongs", "三杠", "三槓"),
            [need.kongs(1), need.kongs(3).showing(lambda v: v.kongs)], later("Three kongs, open or concealed."),
            ["[8888m] [2222p] [7777s] 34s44z+5s"], excludes=_FEWER_KONGS),
        common.LAST_DRAW.worth(8, id="last-tile-draw", excludes="self-drawn"),
        common.LAST_DISCARD.worth(8, id="last-tile-claim"),
        common.REPLACEMENT_TILE.worth(8, id="out-with-replacement-tile", excludes="self-drawn"),
        Pattern("two-concealed-kongs", 6, ("Two Concealed Kongs", "双暗杠", "双暗槓"),
            _kongs(2, 0, later("exactly two kongs, both concealed")), later("Exactly two kongs, both concealed."),
            ["(2222m) (5555p) 345s67p44z+8p"], excludes="two-concealed-pungs concealed-kong", set_by=CONCEALED_KONGS),
        Pattern("melded-hand", 6, ("Melded Hand", "全求人", "全求人"), [need.DISCARDED, _ALL_MELDED],
            later("All four sets are open melds, and a discard completes the pair."),
            ["[123m] [567p] [345s] [777z] 9p+9p"], excludes="single-wait", implies=ON_DISCARD),
        Pattern("concealed-kong-and-melded-kong", 5, ("Concealed Kong and Melded Kong", "明暗杠", "明暗槓"),
            _kongs(1, 1, later("exactly two kongs, one concealed and one melded")),
            later("Exactly two kongs: one concealed, and one melded."), ["(2222m) [7777z] 345s67p99s+8p tsumo"],
            excludes="concealed-kong melded-kong", set_by=MIXED_KONGS),
        Pattern("fully-concealed-hand", 4, ("Fully Concealed Hand", "不求人", "不求人"), [need.SELF_DRAWN, need.CLOSED],
            later("Draw the winning tile yourself, with no open meld."), ["234m567p345s67s88p+8s tsumo"],
            excludes="self-drawn", implies=SELF_DRAW),
        Pattern("two-melded-kongs", 4, ("Two Melded Kongs", "双明杠", "双明槓"),
            _kongs(0, 2, later("exactly two kongs, both melded")), later("Exactly two kongs, both melded."),
            ["[2222m] [5555p] [888s] 33s77p+3s"], excludes="melded-kong"),
        Pattern("concealed-hand", 2, ("Concealed Hand", "门前清", "門前清"), [need.DISCARDED, need.CLOSED],
            later("Win on a discard, with no open meld."), ["123m234p345s67p44z+8p"], implies=ON_DISCARD),
        Pattern("concealed-kong", 2, ("Concealed Kong", "暗杠", "暗槓"),
            _kongs(1, 0, later("exactly one kong, concealed")),
            later("Exactly one kong, made of four tiles that you drew yourself."), ["[123m] (8888m) 234p34s44z+5s"]),
        Pattern("melded-kong", 1, ("Melded Kong", "明杠", "明槓"), _kongs(0, 1, later("exactly one kong, melded")),
            later("Exactly one kong, made with a discard or by adding to an open pung."),
            ["[8888m] 123m456p78s44z+9s"]),
        common.SELF_DRAWN.worth(1, id="self-drawn"),
        Pattern("flower-tiles", 1, ("Flower Tiles", "花牌", "花牌"), [chinese.A_FLOWER],
            later("A bonus for each flower or season. It does not count towards the minimum."),
            ["[888m] 123m456p78s44z+9s flowers:2"], spoken=True, most=8),
    ]),
    place=common.table("mcr", [
        common.NINE_GATES.worth(88, id="nine-gates", excludes=f"full-flush no-honors {CLOSED}",
            needs=[*need.NINE_GATES, need.NINE_SIDED],
            meaning=later("Hold exactly 1112345678999 of one suit, with no meld, and win on any tile of that suit.")),
        common.ROBBING_A_KONG.worth(8, id="robbing-the-kong", excludes="last-tile",
            needs=[need.said(CHANKAN), _NO_SECOND_COPY]),
        Pattern("chicken-hand", 8, ("Chicken Hand", "无番和", "無番和"), [need.NOTHING_ELSE],
            later("A complete hand that scores no other fan at all, flowers aside."), ["[123m] [555p] 345s67p44z+8p"],
            implies=ON_DISCARD),
        Pattern("last-tile", 4, ("Last Tile", "和绝张", "和絶張"), [_IN_SIGHT, _NO_SECOND_COPY],
            later("Win on a tile whose other three copies are in sight, among discards and open melds."),
            ["[234m] 567p345s67s88p+8s fourth-tile"], spoken=True),
        Pattern("edge-wait", 1, ("Edge Wait", "边张", "辺張"),
            _only_wait("edge", later("a wait on the 3 of 123 or the 7 of 789")),
            later("Win on the 3 of 123 or the 7 of 789, when no other tile would complete the hand."),
            ["[888m] 123m456p89s44z+7s"], excludes="closed-wait single-wait"),
        Pattern("closed-wait", 1, ("Closed Wait", "嵌张", "嵌張"),
            _only_wait("closed", later("a wait on the middle tile")),
            later("Win on the middle tile of a chow, when no other tile would complete the hand."),
            ["[888m] 123m456p79s44z+8s"], excludes="single-wait"),
        Pattern("single-wait", 1, ("Single Wait", "单钓将", "単釣将"), _only_wait("pair", later("a pair wait")),
            later("Win on the tile that makes the pair, when no other tile would complete the hand."),
            ["[888m] 123m456p789s4z+4z"]),
    ]),
)
# fmt: on
