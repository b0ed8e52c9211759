"""The yaku and the dora."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from scorer.model.phrases import later
from scorer.model.tiles import (
    DRAGONS,
    EAST,
    GREEN,
    KIND,
    NORTH,
    ORPHANS,
    RED,
    RED_FIVES,
    SUIT_STARTS,
    WHITE,
    next_in_cycle,
    ranks,
)
from scorer.notation.words import CHANKAN, CHIIHOU, HAITEI, HOUTEI, RENHOU, RINSHAN, TENHOU, TSUMO, WALL_END, Word
from scorer.readings.outline import Choices, Outline
from scorer.readings.shapes import CHOWS, PUNGS
from scorer.regions.riichi import reasons as lacks
from scorer.regions.riichi import words as word
from scorer.rules import needs as need
from scorer.rules.needs import ALL_ORPHANS, HONOUR_PUNG, NO_HONOUR, ONE_SUIT, Need, Test, pungs_of, said
from scorer.rules.patterns import Pattern
from scorer.rules.reasons import Lack
from scorer.rules.view import View

YAKUMAN = 13  # any yaku worth this much is one
_INNER_CHOWS = ranks("23456")
_FIRST_CHOWS = ranks("1")


@cache
def dora_after(kinds: frozenset[int]) -> tuple[int, ...]:
    """By indicator. With no 2m to 8m in the set, 1m points to 9m."""
    return tuple(after if after in kinds else 8 for after in map(next_in_cycle, KIND))


def _is_outside(view: View) -> bool:
    return not view.chow_starts & _INNER_CHOWS and view.form == "sets" and not (view.pung_kinds | view.pair) & ~ORPHANS


def _in_three_suits(kinds: int) -> bool:
    return kinds & kinds >> 9 & kinds >> 18 & 0x1FF > 0


def _is_straight(starts: int) -> bool:
    return starts & starts >> 3 & starts >> 6 & _FIRST_CHOWS > 0


def _dora(text: str, indicators: Word[word.Tiles], named: Word[int | word.Tiles]) -> Need:
    """`named` is a count or the dora themselves. The checks have seen that it agrees with `indicators`."""

    def count(view: View) -> int:
        if shown := view.facts.get(indicators):
            by_tile = dora_after(view.forms.kinds)
        elif isinstance(given := view.facts[named], int):
            return given
        else:
            shown, by_tile = given, KIND
        total = 0
        for tile in shown:
            kind = by_tile[tile]
            total += view.win.held[kind] + (view.facts[word.KITA] if kind == NORTH else 0)
        return total

    def lack(view: View) -> Lack:
        shown, given = view.facts[indicators], view.facts[named]
        dora = [dora_after(view.forms.kinds)[tile] for tile in shown] or (() if isinstance(given, int) else given)
        return lacks.no_dora(dora, shown, indicators.name)

    return Need(text, count, reads=(indicators, named), lack=lack, is_fine=True)


def _sets(text: str, test: Test, choices: Choices) -> Need:
    return Need(text, test, sketch=Outline(holds=choices))


_TWO_SIDED = need.waiting("two-sided", later("a two-sided wait"))
_PAIR_WAIT = need.waiting("pair", later("a pair wait"))
_THIRTEEN_SIDED = need.waiting("pair", later("all thirteen kinds before the win, so that it waits on the pair")).fine()
_VALUELESS_PAIR = Need(
    later("a pair that is not of dragons, the seat wind or the round wind"),
    lambda v: not v.pair & (DRAGONS | 1 << EAST + v.win.seat | 1 << EAST + v.win.round),
    lack=lacks.value_pair,
)
_OUTSIDE = Need(
    later("a 1, a 9 or an honour in every set and the pair"), _is_outside, sketch=Outline(["sets"], each_has=ORPHANS)
)
_AT_THE_ENDS = replace(_OUTSIDE, text=later("a 1 or a 9 in every set and the pair"))
_TWINS = _sets(
    later("two identical chows"),
    lambda v: len(v.chows) > v.chow_starts.bit_count(),
    lambda: [(chow, chow) for chow in CHOWS.values()],
).broad()
_TWO_TWINS = _sets(
    later("two identical chows, twice over"),
    lambda v: sum(v.chows.count(chow) // 2 for chow in set(v.chows)) == 2,
    lambda: [(one, one, two, two) for one, two in combinations_with_replacement(CHOWS.values(), 2)],
)
_STRAIGHT = _sets(
    later("123, 456 and 789 in one suit"),
    lambda v: _is_straight(v.chow_starts),
    lambda: [[CHOWS[start + rank] for rank in (0, 3, 6)] for start in SUIT_STARTS],
).lasting()
_CHOW_IN_EACH_SUIT = _sets(
    later("the same chow in all three suits"),
    lambda v: _in_three_suits(v.chow_starts),
    lambda: [[CHOWS[start + rank] for start in SUIT_STARTS] for rank in range(7)],
).lasting()
_PUNG_IN_EACH_SUIT = _sets(
    later("the same pung in all three suits"),
    lambda v: _in_three_suits(v.pung_kinds),
    lambda: [[PUNGS[start + rank] for start in SUIT_STARTS] for rank in range(9)],
).lasting()
_RED_FIVES = Need(
    later("a red five"),
    lambda v: v.facts.get(word.AKA) or v.win.held.count(1, RED_FIVES.start),
    reads=(word.AKA,),
    lack=lacks.no_red_five,
)
_NORTH_ASIDE = Need(later("a North set aside"), lambda v: v.facts[word.KITA], word=word.KITA, lack=lacks.no_north)
_THREE_CHOWS, _THREE_PUNGS = need.chows(3), need.pungs(3)
_KOKUSHI = (ALL_ORPHANS, need.THIRTEEN_ORPHANS)
_SUUANKOU = (_THREE_PUNGS, need.concealed_pungs(4))

# fmt: off
_YAKU = (
    Pattern("riichi", 1, ("Riichi", "立直", "立直"), [said(word.RIICHI)], open_value=0),
    Pattern("double-riichi", 2, ("Double riichi", "双立直", "ダブル立直"), [said(word.DOUBLE_RIICHI)], "riichi", 0),
    Pattern("ippatsu", 1, ("Ippatsu", "一发", "一発"), [said(word.IPPATSU)], open_value=0),
    Pattern("menzen-tsumo", 1, ("Menzen tsumo", "门前清自摸和", "門前清自摸和"), [need.SELF_DRAWN], open_value=0),
    Pattern("pinfu", 1, ("Pinfu", "平和", "平和"), [need.ALL_CHOWS, _VALUELESS_PAIR, _TWO_SIDED], open_value=0),
    Pattern("iipeikou", 1, ("Iipeikou", "一杯口", "一盃口"), [_TWINS], open_value=0),
    Pattern("tanyao", 1, ("Tanyao", "断幺九", "断么九"), [need.ALL_SIMPLES]),
    Pattern("seat-wind", 1, ("Seat wind", "自风", "自風牌"), [HONOUR_PUNG, need.SEAT_WIND]),
    Pattern("round-wind", 1, ("Round wind", "场风", "場風牌"), [HONOUR_PUNG, need.ROUND_WIND]),
    Pattern("haku", 1, ("White dragon", "役牌白", "役牌 白"), [HONOUR_PUNG, pungs_of(1 << WHITE, 1)]),
    Pattern("hatsu", 1, ("Green dragon", "役牌发", "役牌 發"), [HONOUR_PUNG, pungs_of(1 << GREEN, 1)]),
    Pattern("chun", 1, ("Red dragon", "役牌中", "役牌 中"), [HONOUR_PUNG, pungs_of(1 << RED, 1)]),
    Pattern("chankan", 1, ("Chankan", "抢杠", "槍槓"), [said(CHANKAN)]),
    Pattern("rinshan", 1, ("Rinshan kaihou", "岭上开花", "嶺上開花"), [said(RINSHAN)]),
    Pattern("haitei", 1, ("Haitei", "海底捞月", "海底摸月"), [said(WALL_END), need.SELF_DRAWN]),
    Pattern("houtei", 1, ("Houtei", "河底捞鱼", "河底撈魚"), [said(WALL_END), need.DISCARDED]),
    Pattern("chiitoitsu", 2, ("Chiitoitsu", "七对子", "七対子"), [need.SEVEN_PAIRS], open_value=0),
    Pattern("chanta", 2, ("Chanta", "混全带幺九", "混全帯么九"), [_OUTSIDE], open_value=1),
    Pattern("ittsu", 2, ("Ittsu", "一气通贯", "一気通貫"), [_THREE_CHOWS, _STRAIGHT], open_value=1),
    Pattern("sanshoku-doujun", 2, ("Sanshoku doujun", "三色同顺", "三色同順"),
            [_THREE_CHOWS, _CHOW_IN_EACH_SUIT], open_value=1),
    Pattern("toitoi", 2, ("Toitoi", "对对和", "対々和"), [_THREE_PUNGS, need.ALL_PUNGS]),
    Pattern("sanankou", 2, ("Sanankou", "三暗刻", "三暗刻"), [_THREE_PUNGS, need.concealed_pungs(3)]),
    Pattern("sanshoku-doukou", 2, ("Sanshoku doukou", "三色同刻", "三色同刻"), [_THREE_PUNGS, _PUNG_IN_EACH_SUIT]),
    Pattern("sankantsu", 2, ("Sankantsu", "三杠子", "三槓子"), [_THREE_PUNGS, need.kongs(3)]),
    Pattern("shousangen", 2, ("Shousangen", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS),
    Pattern("honroutou", 2, ("Honroutou", "混老头", "混老頭"), [ALL_ORPHANS], "chanta junchan"),
    Pattern("ryanpeikou", 3, ("Ryanpeikou", "二杯口", "二盃口"), [_TWINS, _TWO_TWINS], "iipeikou", 0),
    Pattern("honitsu", 3, ("Honitsu", "混一色", "混一色"), [ONE_SUIT], open_value=2),
    Pattern("junchan", 3, ("Junchan", "纯全带幺九", "純全帯么九"), [_AT_THE_ENDS, NO_HONOUR], "chanta", 2),
    Pattern("chinitsu", 6, ("Chinitsu", "清一色", "清一色"), need.FULL_FLUSH, "honitsu", 5),
    Pattern("renhou", 5, ("Renhou", "人和", "人和"), [said(RENHOU)], open_value=0),
    Pattern("kokushi", 13, ("Kokushi musou", "国士无双", "国士無双"), _KOKUSHI, open_value=0),
    Pattern("suuankou", 13, ("Suuankou", "四暗刻", "四暗刻"), _SUUANKOU, "sanankou", 0),
    Pattern("daisangen", 13, ("Daisangen", "大三元", "大三元"), need.BIG_THREE_DRAGONS),
    Pattern("shousuushii", 13, ("Shousuushii", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS),
    Pattern("tsuuiisou", 13, ("Tsuuiisou", "字一色", "字一色"), [ALL_ORPHANS, need.ALL_HONOURS]),
    Pattern("ryuuiisou", 13, ("Ryuuiisou", "绿一色", "緑一色"), [ONE_SUIT, need.ALL_GREEN]),
    Pattern("chinroutou", 13, ("Chinroutou", "清老头", "清老頭"), [ALL_ORPHANS, need.ALL_TERMINALS]),
    Pattern("chuuren", 13, ("Chuuren poutou", "九莲宝灯", "九蓮宝燈"), need.NINE_GATES, open_value=0),
    Pattern("suukantsu", 13, ("Suukantsu", "四杠子", "四槓子"), [_THREE_PUNGS, need.kongs(4)], "sankantsu"),
    Pattern("tenhou", 13, ("Tenhou", "天和", "天和"), [said(TENHOU)], open_value=0),
    Pattern("chiihou", 13, ("Chiihou", "地和", "地和"), [said(CHIIHOU)], open_value=0),
    Pattern("kokushi-13", 13, ("Kokushi, 13-sided", "国士无双十三面", "国士無双十三面待ち"),
            [*_KOKUSHI, _THIRTEEN_SIDED], "kokushi", 0),
    Pattern("suuankou-tanki", 13, ("Suuankou tanki", "四暗刻单骑", "四暗刻単騎"),
            [*_SUUANKOU, _PAIR_WAIT], "suuankou", 0),
    Pattern("junsei-chuuren", 13, ("Junsei chuuren", "纯正九莲宝灯", "純正九蓮宝燈"),
            [*need.NINE_GATES, need.NINE_SIDED], "chuuren", 0),
    Pattern("daisuushii", 13, ("Daisuushii", "大四喜", "大四喜"), need.BIG_FOUR_WINDS),
)
DOUBLE_YAKUMAN = ("kokushi-13", "suuankou-tanki", "junsei-chuuren", "daisuushii")

DORA = (
    Pattern("dora", 1, ("Dora", "宝牌", "ドラ"), [_dora(later("a dora"), word.IND, word.DORA)], spoken=True,
            gloss="bonus tile"),
    Pattern("aka-dora", 1, ("Red fives", "赤宝牌", "赤ドラ"), [_RED_FIVES], spoken=True),
    Pattern("ura-dora", 1, ("Ura dora", "里宝牌", "裏ドラ"),
            [said(word.RIICHI), _dora(later("an ura dora"), word.URA_IND, word.URA)], open_value=0, spoken=True,
            implies=word.RIICHI.true, gloss="hidden bonus tile"),
)
KITA = Pattern("kita", 1, ("Kita", "拔北宝牌", "抜きドラ"), [_NORTH_ASIDE], spoken=True, gloss="North set aside")

# Short enough for `scorer rules riichi` to fit in 80 columns
_GLOSSES = {
    "riichi": "declared ready", "double-riichi": "ready on turn one", "ippatsu": "one shot",
    "menzen-tsumo": "closed self-draw", "pinfu": "no-fu hand", "iipeikou": "twin chows", "tanyao": "all simples",
    "chankan": "robbing a kong", "rinshan": "after a kong", "haitei": "last draw", "houtei": "last discard",
    "chiitoitsu": "seven pairs", "chanta": "outside hand", "ittsu": "full straight",
    "sanshoku-doujun": "three-suit chow", "toitoi": "all pungs", "sanankou": "three concealed pungs",
    "sanshoku-doukou": "three-suit pung", "sankantsu": "three kongs", "shousangen": "little three dragons",
    "honroutou": "terminals and honours", "ryanpeikou": "double twin chows", "honitsu": "half flush",
    "junchan": "pure outside hand", "chinitsu": "full flush", "renhou": "blessing of man",
    "kokushi": "thirteen orphans", "suuankou": "four concealed pungs", "daisangen": "big three dragons",
    "shousuushii": "little four winds", "tsuuiisou": "all honours", "ryuuiisou": "all green",
    "chinroutou": "all terminals", "chuuren": "nine gates", "suukantsu": "four kongs",
    "tenhou": "blessing of heaven", "chiihou": "blessing of earth", "kokushi-13": "13 orphans",
    "suuankou-tanki": "on a pair wait", "junsei-chuuren": "true nine gates", "daisuushii": "big four winds",
}
# fmt: on

# The yaku that a word decides
_WORD_OF = {
    **{each.name: each for each in (word.RIICHI, word.DOUBLE_RIICHI, word.IPPATSU, CHANKAN, RINSHAN, HAITEI, HOUTEI)},
    **{each.name: each for each in (RENHOU, TENHOU, CHIIHOU)},
    "menzen-tsumo": TSUMO,
}
YAKU = tuple(
    replace(each, gloss=_GLOSSES.get(each.id, ""), spoken=bool(decider), implies=decider.true if decider else ())
    for each in _YAKU
    for decider in [_WORD_OF.get(each.id)]
)
_VALUE_PUNG = Need(
    later("a pung of dragons, the seat wind or the round wind"),
    lambda v: v.pung_kinds & (DRAGONS | 1 << EAST + v.win.seat | 1 << EAST + v.win.round) > 0,
)
YAKUHAI = Pattern("yakuhai", 1, ("Value honours", "役牌", "役牌"))  # counted by the word, and so in no table
ANY_YAKUHAI = replace(YAKUHAI, needs=[_VALUE_PUNG], aliases="fanpai,value tiles,value honors,翻牌")  # for looking up
NOT_YAKU = frozenset(pattern.id for pattern in (*DORA, KITA))
