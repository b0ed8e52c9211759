"""The yaku and the dora."""

from dataclasses import replace
from functools import cache

from scorer.notation.words import CHANKAN, CHIIHOU, HAITEI, HOUTEI, RENHOU, RINSHAN, TENHOU, TSUMO, WALL_END, Word
from scorer.regions.riichi import words as word
from scorer.rules import needs as need
from scorer.rules.needs import ALL_ORPHANS, HONOUR_PUNG, NO_HONOUR, ONE_SUIT, Need, like, pungs_of, said
from scorer.rules.patterns import Pattern
from scorer.rules.view import View
from scorer.text.language import later
from scorer.tiles import DRAGONS, EAST, GREEN, KIND, NORTH, ORPHANS, RED, RED_FIVES, WHITE, next_in_cycle, ranks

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

    return Need(text, count, reads=(indicators, named))


_TWO_SIDED = need.waiting("two-sided", later("a two-sided wait"))
_PAIR_WAIT = need.waiting("pair", later("a pair wait"))
_VALUELESS_PAIR = Need(
    later("a pair that is not of dragons, the seat wind or the round wind"),
    lambda v: not v.pair & (DRAGONS | 1 << EAST + v.win.seat | 1 << EAST + v.win.round),
)
_OUTSIDE = Need(later("a 1, a 9 or an honour in every set and the pair"), _is_outside)
_TWINS = like("234m 234m", lambda v: len(v.chows) > v.chow_starts.bit_count())
_TWO_TWINS = like("234m 234m 678p 678p", lambda v: sum(v.chows.count(chow) // 2 for chow in set(v.chows)) == 2)
_RED_FIVES = Need(
    later("a red five"), lambda v: v.facts.get(word.AKA) or v.win.held.count(1, RED_FIVES.start), reads=(word.AKA,)
)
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
    Pattern("ittsu", 2, ("Ittsu", "一气通贯", "一気通貫"),
            [_THREE_CHOWS, like("123m 456m 789m", lambda v: _is_straight(v.chow_starts))], open_value=1),
    Pattern("sanshoku-doujun", 2, ("Sanshoku doujun", "三色同顺", "三色同順"),
            [_THREE_CHOWS, like("234m 234p 234s", lambda v: _in_three_suits(v.chow_starts))], open_value=1),
    Pattern("toitoi", 2, ("Toitoi", "对对和", "対々和"), [_THREE_PUNGS, need.ALL_PUNGS]),
    Pattern("sanankou", 2, ("Sanankou", "三暗刻", "三暗刻"), [_THREE_PUNGS, need.concealed_pungs(3)]),
    Pattern("sanshoku-doukou", 2, ("Sanshoku doukou", "三色同刻", "三色同刻"),
            [_THREE_PUNGS, like("222m 222p 222s", lambda v: _in_three_suits(v.pung_kinds))]),
    Pattern("sankantsu", 2, ("Sankantsu", "三杠子", "三槓子"), [_THREE_PUNGS, need.kongs(3)]),
    Pattern("shousangen", 2, ("Shousangen", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS),
    Pattern("honroutou", 2, ("Honroutou", "混老头", "混老頭"), [ALL_ORPHANS], "chanta junchan"),
    Pattern("ryanpeikou", 3, ("Ryanpeikou", "二杯口", "二盃口"), [_TWINS, _TWO_TWINS], "iipeikou", 0),
    Pattern("honitsu", 3, ("Honitsu", "混一色", "混一色"), [ONE_SUIT], open_value=2),
    Pattern("junchan", 3, ("Junchan", "纯全带幺九", "純全帯么九"), [_OUTSIDE, NO_HONOUR], "chanta", 2),
    Pattern("chinitsu", 6, ("Chinitsu", "清一色", "清一色"), need.FULL_FLUSH, "honitsu", 5),
    Pattern("renhou", 5, ("Renhou", "人和", "人和"), [said(RENHOU)], open_value=0),
    Pattern("kokushi", 13, ("Kokushi musou", "国士无双", "国士無双"), _KOKUSHI, open_value=0),
    Pattern("suuankou", 13, ("Suuankou", "四暗刻", "四暗刻"), _SUUANKOU, "sanankou", 0),
    Pattern("daisangen", 13, ("Daisangen", "大三元", "大三元"), need.BIG_THREE_DRAGONS),
    Pattern("shousuushii", 13, ("Shousuushii", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS),
    Pattern("tsuuiisou", 13, ("Tsuuiisou", "字一色", "字一色"), [ALL_ORPHANS, need.ALL_HONOURS]),
    Pattern("ryuuiisou", 13, ("Ryuuiisou", "绿一色", "緑一色"), [ONE_SUIT, need.ALL_GREEN]),
    Pattern("chinroutou", 13, ("Chinroutou", "清老头", "清老頭"), [ALL_ORPHANS, NO_HONOUR]),
    Pattern("chuuren", 13, ("Chuuren poutou", "九莲宝灯", "九蓮宝燈"), need.NINE_GATES, open_value=0),
    Pattern("suukantsu", 13, ("Suukantsu", "四杠子", "四槓子"), [_THREE_PUNGS, need.kongs(4)], "sankantsu"),
    Pattern("tenhou", 13, ("Tenhou", "天和", "天和"), [said(TENHOU)], open_value=0),
    Pattern("chiihou", 13, ("Chiihou", "地和", "地和"), [said(CHIIHOU)], open_value=0),
    Pattern("kokushi-13", 13, ("Kokushi, 13-sided", "国士无双十三面", "国士無双十三面待ち"),
            [*_KOKUSHI, _PAIR_WAIT], "kokushi", 0),
    Pattern("suuankou-tanki", 13, ("Suuankou tanki", "四暗刻单骑", "四暗刻単騎"),
            [*_SUUANKOU, _PAIR_WAIT], "suuankou", 0),
    Pattern("junsei-chuuren", 13, ("Junsei chuuren", "纯正九莲宝灯", "純正九蓮宝燈"),
            [*need.NINE_GATES, need.NINE_SIDED], "chuuren", 0),
    Pattern("daisuushii", 13, ("Daisuushii", "大四喜", "大四喜"), need.BIG_FOUR_WINDS),
)
DOUBLE_YAKUMAN = ("kokushi-13", "suuankou-tanki", "junsei-chuuren", "daisuushii")

DORA = (
    Pattern("dora", 1, ("Dora", "宝牌", "ドラ"), [_dora(later("a dora"), word.IND, word.DORA)], spoken=True),
    Pattern("aka-dora", 1, ("Red fives", "赤宝牌", "赤ドラ"), [_RED_FIVES], spoken=True),
    Pattern("ura-dora", 1, ("Ura dora", "里宝牌", "裏ドラ"),
            [said(word.RIICHI), _dora(later("an ura dora"), word.URA_IND, word.URA)], open_value=0, spoken=True,
            implies=word.RIICHI.true),
)
KITA = Pattern("kita", 1, ("Kita", "拔北宝牌", "抜きドラ"),
               [Need(later("a North set aside"), lambda v: v.facts[word.KITA], word=word.KITA)], spoken=True)
# fmt: on

# The yaku that a word decides
_WORD_OF = {
    **{each.name: each for each in (word.RIICHI, word.DOUBLE_RIICHI, word.IPPATSU, CHANKAN, RINSHAN, HAITEI, HOUTEI)},
    **{each.name: each for each in (RENHOU, TENHOU, CHIIHOU)},
    "menzen-tsumo": TSUMO,
}
YAKU = tuple(
    replace(each, spoken=True, implies=_WORD_OF[each.id].true) if each.id in _WORD_OF else each for each in _YAKU
)
YAKUHAI = Pattern("yakuhai", 1, ("Value honours", "役牌", "役牌"))  # counted by the word, and so in no table
NOT_YAKU = frozenset(pattern.id for pattern in (*DORA, KITA))
