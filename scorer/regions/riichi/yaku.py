"""The yaku and the dora."""

from typing import ClassVar

from scorer.notation.words import FIRST_TURN_WINS
from scorer.rules import predicates as is_
from scorer.rules.declarations import Pattern
from scorer.rules.predicates import has_form, only, said
from scorer.rules.view import View
from scorer.tiles import (
    ALL_GREEN,
    DRAGONS,
    EAST,
    GREEN,
    HONOURS,
    KIND,
    NORTH,
    NUMBERS,
    ORPHANS,
    RED,
    RED_FIVES,
    SUITS,
    TERMINALS,
    WHITE,
    next_in_cycle,
    ranks,
)

YAKUMAN = 13  # any yaku worth this much is one
_INNER_CHOWS = ranks("23456")
_FIRST_CHOWS = ranks("1")


class RiichiView(View):
    __slots__ = ()
    dora_after: ClassVar[tuple[int, ...]] = tuple(map(next_in_cycle, KIND))  # by indicator


class SanmaView(RiichiView):
    __slots__ = ()
    dora_after = (8, *RiichiView.dora_after[1:])  # 1m points to 9m


def _pinfu(view: View) -> bool:
    return (
        view.wait == "two-sided"
        and len(view.chows) == 4
        and not view.pair & (DRAGONS | 1 << EAST + view.win.seat | 1 << EAST + view.win.round)
    )


def _twin_chows(view: View) -> int:
    return sum(view.chows.count(chow) // 2 for chow in set(view.chows))


def _outside(view: View, ends: int) -> bool:
    """Every set and the pair touch `ends`."""
    return not view.chow_starts & _INNER_CHOWS and view.form == "sets" and not (view.pung_kinds | view.pair) & ~ends


def _ittsu(view: View) -> bool:
    starts = view.chow_starts
    return starts & starts >> 3 & starts >> 6 & _FIRST_CHOWS > 0


def _in_three_suits(kinds: int) -> bool:
    return kinds & kinds >> 9 & kinds >> 18 & 0x1FF > 0


def _dora(view: RiichiView, indicators: str, named: str) -> int:
    """`named` is a count or the dora themselves. The checks have seen that it agrees with `indicators`."""
    facts = view.facts
    total = 0
    if indicators in facts:
        for tile in facts[indicators]:
            total += _copies(view, view.dora_after[tile])
    elif named in facts:
        total = (
            facts[named] if isinstance(facts[named], int) else sum(_copies(view, KIND[tile]) for tile in facts[named])
        )
    return total


def _copies(view: View, kind: int) -> int:
    set_aside: int = view.facts.get("kita", 0) if kind == NORTH else 0
    return view.win.held[kind] + set_aside


# fmt: off
YAKU = (
    Pattern("riichi", 1, ("Riichi", "立直", "立直"), said("riichi"), open_value=0),
    Pattern("double-riichi", 2, ("Double riichi", "双立直", "ダブル立直"), said("double-riichi"), "riichi", 0),
    Pattern("ippatsu", 1, ("Ippatsu", "一发", "一発"), said("ippatsu"), open_value=0),
    Pattern("menzen-tsumo", 1, ("Menzen tsumo", "门前清自摸和", "門前清自摸和"), lambda v: v.self_draw, open_value=0),
    Pattern("pinfu", 1, ("Pinfu", "平和", "平和"), _pinfu, open_value=0),
    Pattern("iipeikou", 1, ("Iipeikou", "一杯口", "一盃口"), lambda v: _twin_chows(v) > 0, open_value=0),
    Pattern("tanyao", 1, ("Tanyao", "断幺九", "断么九"), is_.all_simples),
    Pattern("seat-wind", 1, ("Seat wind", "自风", "自風牌"), is_.seat_wind_pung),
    Pattern("round-wind", 1, ("Round wind", "场风", "場風牌"), is_.round_wind_pung),
    Pattern("haku", 1, ("White dragon", "役牌白", "役牌 白"), lambda v: v.pung_kinds >> WHITE & 1),
    Pattern("hatsu", 1, ("Green dragon", "役牌发", "役牌 發"), lambda v: v.pung_kinds >> GREEN & 1),
    Pattern("chun", 1, ("Red dragon", "役牌中", "役牌 中"), lambda v: v.pung_kinds >> RED & 1),
    Pattern("chankan", 1, ("Chankan", "抢杠", "槍槓"), said("chankan")),
    Pattern("rinshan", 1, ("Rinshan kaihou", "岭上开花", "嶺上開花"), said("rinshan")),
    Pattern("haitei", 1, ("Haitei", "海底捞月", "海底摸月"), lambda v: "wall-end" in v.facts and v.self_draw),
    Pattern("houtei", 1, ("Houtei", "河底捞鱼", "河底撈魚"), lambda v: "wall-end" in v.facts and not v.self_draw),
    Pattern("chiitoitsu", 2, ("Chiitoitsu", "七对子", "七対子"), has_form("seven-pairs"), open_value=0),
    Pattern("chanta", 2, ("Chanta", "混全带幺九", "混全帯么九"), lambda v: _outside(v, ORPHANS), open_value=1),
    Pattern("ittsu", 2, ("Ittsu", "一气通贯", "一気通貫"), _ittsu, open_value=1),
    Pattern("sanshoku-doujun", 2, ("Sanshoku doujun", "三色同顺", "三色同順"),
            lambda v: _in_three_suits(v.chow_starts), open_value=1),
    Pattern("toitoi", 2, ("Toitoi", "对对和", "対々和"), is_.all_pungs),
    Pattern("sanankou", 2, ("Sanankou", "三暗刻", "三暗刻"), lambda v: len(v.concealed_pungs) >= 3),
    Pattern("sanshoku-doukou", 2, ("Sanshoku doukou", "三色同刻", "三色同刻"), lambda v: _in_three_suits(v.pung_kinds)),
    Pattern("sankantsu", 2, ("Sankantsu", "三杠子", "三槓子"), lambda v: len(v.kongs) >= 3),
    Pattern("shousangen", 2, ("Shousangen", "小三元", "小三元"), is_.little_three_dragons),
    Pattern("honroutou", 2, ("Honroutou", "混老头", "混老頭"), only(ORPHANS), "chanta junchan"),
    Pattern("ryanpeikou", 3, ("Ryanpeikou", "二杯口", "二盃口"), lambda v: _twin_chows(v) == 2, "iipeikou", 0),
    Pattern("honitsu", 3, ("Honitsu", "混一色", "混一色"), lambda v: is_.suit_count(v.present) == 1, open_value=2),
    Pattern("junchan", 3, ("Junchan", "纯全带幺九", "純全帯么九"), lambda v: _outside(v, TERMINALS), "chanta", 2),
    Pattern("chinitsu", 6, ("Chinitsu", "清一色", "清一色"), is_.full_flush, "honitsu", 5),
    Pattern("renhou", 5, ("Renhou", "人和", "人和"), said("renhou"), open_value=0),
    Pattern("kokushi", 13, ("Kokushi musou", "国士无双", "国士無双"), has_form("orphans"), open_value=0),
    Pattern("suuankou", 13, ("Suuankou", "四暗刻", "四暗刻"), is_.four_concealed_pungs, "sanankou", 0),
    Pattern("daisangen", 13, ("Daisangen", "大三元", "大三元"), is_.big_three_dragons),
    Pattern("shousuushii", 13, ("Shousuushii", "小四喜", "小四喜"), is_.little_four_winds),
    Pattern("tsuuiisou", 13, ("Tsuuiisou", "字一色", "字一色"), only(HONOURS)),
    Pattern("ryuuiisou", 13, ("Ryuuiisou", "绿一色", "緑一色"), only(ALL_GREEN)),
    Pattern("chinroutou", 13, ("Chinroutou", "清老头", "清老頭"), only(TERMINALS)),
    Pattern("chuuren", 13, ("Chuuren poutou", "九莲宝灯", "九蓮宝燈"), is_.nine_gates_any_wait, open_value=0),
    Pattern("suukantsu", 13, ("Suukantsu", "四杠子", "四槓子"), is_.four_kongs, "sankantsu"),
    Pattern("tenhou", 13, ("Tenhou", "天和", "天和"), said("tenhou"), open_value=0),
    Pattern("chiihou", 13, ("Chiihou", "地和", "地和"), said("chiihou"), open_value=0),
    Pattern("kokushi-13", 13, ("Kokushi, 13-sided", "国士无双十三面", "国士無双十三面待ち"),
            lambda v: v.form == "orphans" and v.wait == "pair", "kokushi", 0),
    Pattern("suuankou-tanki", 13, ("Suuankou tanki", "四暗刻单骑", "四暗刻単騎"),
            lambda v: v.wait == "pair" and len(v.concealed_pungs) == 4, "suuankou", 0),
    Pattern("junsei-chuuren", 13, ("Junsei chuuren", "纯正九莲宝灯", "純正九蓮宝燈"), is_.nine_gates, "chuuren", 0),
    Pattern("daisuushii", 13, ("Daisuushii", "大四喜", "大四喜"), is_.big_four_winds),
)
DOUBLE_YAKUMAN = ("kokushi-13", "suuankou-tanki", "junsei-chuuren", "daisuushii")

DORA = (
    Pattern("dora", 1, ("Dora", "宝牌", "ドラ"), lambda v: _dora(v, "ind", "dora")),
    Pattern("aka-dora", 1, ("Red fives", "赤宝牌", "赤ドラ"),
            lambda v: v.facts.get("aka") or v.win.held.count(1, RED_FIVES.start)),
    Pattern("ura-dora", 1, ("Ura dora", "里宝牌", "裏ドラ"), lambda v: _dora(v, "uraind", "ura"), open_value=0),
)
KITA = Pattern("kita", 1, ("Kita", "拔北宝牌", "抜きドラ"), lambda v: v.facts.get("kita", 0))
# fmt: on
# A shortcut only: a yaku listed here is not tested on a reading that lacks the trait. Any other always is.
_NEEDS = (
    "seat-wind round-wind haku hatsu chun shousangen daisangen shousuushii daisuushii",  # an honour pung
    "toitoi sanankou sanshoku-doukou sankantsu suuankou suukantsu suuankou-tanki",  # three pungs
    "pinfu ittsu sanshoku-doujun",  # three chows
    "iipeikou ryanpeikou",  # two chows alike
    "honitsu chinitsu tsuuiisou ryuuiisou chuuren junsei-chuuren",  # at most one suit
    "chanta junchan honroutou chinroutou kokushi kokushi-13",  # no chow of simples, and an outer pair
    "double-riichi ippatsu chankan rinshan haitei houtei renhou tenhou chiihou",  # an uncommon word
)
_UNCOMMON_WORDS = frozenset(["double-riichi", "ippatsu", "chankan", "rinshan", "wall-end", *FIRST_TURN_WINS])
_SUITS_AND_HONOURS = [~(suit | HONOURS) for suit in SUITS]


def traits(view: View) -> tuple[bool, ...]:
    present = view.present
    not_m, not_p, not_s = _SUITS_AND_HONOURS
    return (
        view.pung_kinds > NUMBERS,
        len(view.pungs) > 2,
        len(view.chows) > 2,
        len(view.chows) > view.chow_starts.bit_count(),
        not (present & not_m and present & not_p and present & not_s),
        not view.chow_starts & _INNER_CHOWS and not view.pair & ~ORPHANS,
        not _UNCOMMON_WORDS.isdisjoint(view.facts),
    )


def ruled_out(traits: tuple[bool, ...]) -> set[str]:
    return {id for has, ids in zip(traits, _NEEDS, strict=True) if not has for id in ids.split()}


NOT_YAKU = frozenset(pattern.id for pattern in (*DORA, KITA))
