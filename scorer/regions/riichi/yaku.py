"""The yaku and the dora, and what a hand has in place of their needs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from scorer.model import tiles
from scorer.model.phrases import later
from scorer.model.tiles import DRAGONS, EAST, GREEN, KIND, ORPHANS, RED, SUIT_STARTS, WHITE, ranks
from scorer.notation.words import CHANKAN, CHIIHOU, HAITEI, HOUTEI, RENHOU, RINSHAN, TENHOU, TSUMO, WALL_END, Word
from scorer.readings.outline import Choices, Outline
from scorer.readings.shapes import CHOWS, PUNGS
from scorer.regions.riichi import options as option
from scorer.regions.riichi import words as word
from scorer.rules import needs as need
from scorer.rules.needs import ALL_ORPHANS, HONOUR_PUNG, NO_HONOUR, ONE_SUIT, Lack, Need, Test, View, pungs_of, said
from scorer.rules.patterns import Pattern
from scorer.text.display import draw, draw_each
from scorer.text.language import tr, tr_n


def value_pair(view: View) -> Lack:
    kind = view.pair.bit_length() - 1
    if view.pair & DRAGONS:
        message = later("Its pair, {pair}, is of dragons")
    elif kind == EAST + view.win.seat:
        message = later("Its pair, {pair}, is of the seat wind")
    else:
        message = later("Its pair, {pair}, is of the round wind")
    return Lack(tr(message, pair=draw([kind] * 2)), 2)


YAKUMAN = 13  # any yaku worth this much is one
_INNER_CHOWS = ranks("23456")
_FIRST_CHOWS = ranks("1")


@cache
def dora_after(kinds: frozenset[int]) -> tuple[int, ...]:
    """By indicator. With no 2m to 8m in the set, 1m points to 9m."""
    return tuple(after if after in kinds else 8 for after in map(tiles.next_in_cycle, KIND))


def _no_dora(dora: str, indicators: Sequence[int], word: str) -> str:
    """`word` is the one that gives the indicators."""
    if not dora:
        return tr("The line does not say which tile is the dora. Give its indicator, as in `{word}:3p`.", word=word)
    if not indicators:
        return tr("The hand has no {tiles}, which the line names as dora.", tiles=dora)
    return tr_n(
        "The indicator {indicators} makes the next tile, {tiles}, the dora. The hand has none.",
        "The indicators {indicators} make the next tiles, {tiles}, the dora. The hand has none.",
        len(indicators),
        indicators=draw_each(indicators),
        tiles=dora,
    )


def _is_outside(view: View) -> bool:
    return not view.chow_starts & _INNER_CHOWS and view.form == "sets" and not (view.pung_kinds | view.pair) & ~ORPHANS


def _in_three_suits(kinds: int) -> bool:
    return kinds & kinds >> 9 & kinds >> 18 & 0x1FF > 0


def _dora(text: str, indicators: Word[word.Tiles], named: Word[int | word.Tiles]) -> Need:
    """`named` is a count or the dora themselves. The checks have seen that it agrees with `indicators`."""

    def count(view: View) -> int:
        if shown := view.facts.get(indicators):
            by_tile = dora_after(view.forms.kinds)
        elif isinstance(given := view.facts.get(named) or 0, int):
            return given
        else:
            shown, by_tile = given, KIND
        total = 0
        for tile in shown:
            kind = by_tile[tile]
            total += view.win.held[kind] + (view.facts[word.KITA] if kind == tiles.NORTH else 0)
        return total

    def lack(view: View) -> Lack:
        shown, given = view.facts[indicators], view.facts[named]
        dora = [dora_after(view.forms.kinds)[tile] for tile in shown] or (() if isinstance(given, int) else given)
        return Lack.whole(_no_dora(draw_each(dict.fromkeys(dora)), shown, indicators.name))

    return Need(text, count, reads=(indicators, named), lack=lack, is_fine=True)


def _sets(text: str, test: Test, choices: Choices) -> Need:
    return Need(text, test, outline=Outline(holds=choices))


_TWO_SIDED = need.waiting("two-sided", later("a two-sided wait"))
_PAIR_WAIT = need.waiting("pair", later("a pair wait"))
_ALL_THIRTEEN = later("all thirteen kinds before the win, so that it waits on the pair")
_THIRTEEN_SIDED = replace(_PAIR_WAIT, text=_ALL_THIRTEEN, is_fine=True)
_VALUELESS_PAIR = Need(
    later("a pair that is not of dragons, the seat wind or the round wind"),
    lambda v: not v.pair & (DRAGONS | 1 << EAST + v.win.seat | 1 << EAST + v.win.round),
    lack=value_pair,
)
_OUTSIDE = Need(
    later("a 1, a 9 or an honour in every set and the pair"), _is_outside, outline=Outline(["sets"], each_has=ORPHANS)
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
    lambda v: v.chow_starts & v.chow_starts >> 3 & v.chow_starts >> 6 & _FIRST_CHOWS > 0,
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
    lambda v: v.facts.get(word.AKA) or v.win.held.count(1, tiles.RED_FIVES.start),
    reads=(word.AKA,),
    lack=need.saying(later("The hand shows no red five. Write one as 0, as in `406p`."), is_whole=True),
)
_NORTH_ASIDE = Need(
    later("a North set aside"),
    lambda v: v.facts[word.KITA],
    word=word.KITA,
    lack=need.saying(later("The line has no North set aside. Count them as in `kita:1`."), is_whole=True),
)
_THREE_CHOWS, _THREE_PUNGS = need.chows(3), need.pungs(3)
_KOKUSHI = (ALL_ORPHANS, need.THIRTEEN_ORPHANS)
_SUUANKOU = (_THREE_PUNGS, need.concealed_pungs(4))

# The examples use no 2m to 8m and no called chow, so that they serve for three players too.
# A gloss is short enough for `scorer rules riichi` to fit in 80 columns.
# fmt: off
YAKU = (
    Pattern("riichi", 1, ("Riichi", "立直", "立直"), [said(word.RIICHI)],
        later("Declare, with a closed hand one tile from winning, and stake a 1,000-point stick."),
        ["123p567p46s789s99m+5s riichi"], open_value=0, spoken=True, implies=word.RIICHI.true, gloss="declared ready"),
    Pattern("double-riichi", 2, ("Double riichi", "双立直", "ダブル立直"), [said(word.DOUBLE_RIICHI)],
        later("Declare riichi on your first discard, before anyone has made a call or a kong."),
        ["123p567p46s789s99m+5s double-riichi"], excludes="riichi", open_value=0, spoken=True,
        implies=word.DOUBLE_RIICHI.true, gloss="ready on turn one"),
    Pattern("ippatsu", 1, ("Ippatsu", "一发", "一発"), [said(word.IPPATSU)],
        later("Win after riichi, by your next draw at the latest, with no call or kong in between."),
        ["123p567p46s789s99m+5s riichi ippatsu"], open_value=0, spoken=True, implies=word.IPPATSU.true,
        gloss="one shot", set_by=option.IPPATSU_COUNTS),
    Pattern("menzen-tsumo", 1, ("Menzen tsumo", "门前清自摸和", "門前清自摸和"), [need.SELF_DRAWN],
        later("Draw the winning tile yourself, with no open meld."), ["123p567p46s789s99m+5s tsumo"], open_value=0,
        spoken=True, implies=TSUMO.true, gloss="closed self-draw"),
    Pattern("pinfu", 1, ("Pinfu", "平和", "平和"), [need.ALL_CHOWS, _VALUELESS_PAIR, _TWO_SIDED],
        later("Four chows, a two-sided wait, and a pair that is not dragons or your seat or round wind."),
        ["123p567p34s789s99m+5s"], open_value=0, gloss="no-fu hand"),
    Pattern("iipeikou", 1, ("Iipeikou", "一杯口", "一盃口"), [_TWINS],
        later("Two identical chows: the same numbers in the same suit."), ["223344p46s789s99m+5s"], open_value=0,
        gloss="twin chows"),
    Pattern("tanyao", 1, ("Tanyao", "断幺九", "断么九"), [need.ALL_SIMPLES],
        later("Only tiles from 2 to 8: no 1s, 9s or honours."), ["234p567p35s678s88p+4s"], gloss="all simples"),
    Pattern("seat-wind", 1, ("Seat wind", "自风", "自風牌"), [HONOUR_PUNG, need.SEAT_WIND],
        later("A pung or kong of the wind of your own seat."), ["[222z] 123p567p34s99s+5s seat:S"]),
    Pattern("round-wind", 1, ("Round wind", "场风", "場風牌"), [HONOUR_PUNG, need.ROUND_WIND],
        later("A pung or kong of the wind of the round."), ["[111z] 123p567p34s99s+5s round:E"]),
    Pattern("haku", 1, ("White dragon", "役牌白", "役牌 白"), [HONOUR_PUNG, pungs_of(1 << WHITE, 1)],
        later("A pung or kong of white dragons."), ["[555z] 123p567p34s99s+5s"]),
    Pattern("hatsu", 1, ("Green dragon", "役牌发", "役牌 發"), [HONOUR_PUNG, pungs_of(1 << GREEN, 1)],
        later("A pung or kong of green dragons."), ["[666z] 123p567p34s99s+5s"]),
    Pattern("chun", 1, ("Red dragon", "役牌中", "役牌 中"), [HONOUR_PUNG, pungs_of(1 << RED, 1)],
        later("A pung or kong of red dragons."), ["[777z] 123p567p34s99s+5s"]),
    Pattern("chankan", 1, ("Chankan", "抢杠", "槍槓"), [said(CHANKAN)],
        later("Win on the tile that another player adds to a pung to make a kong."), ["123p567p46s789s99m+5s chankan"],
        spoken=True, implies=CHANKAN.true, gloss="robbing a kong"),
    Pattern("rinshan", 1, ("Rinshan kaihou", "岭上开花", "嶺上開花"), [said(RINSHAN)],
        later("Win on the replacement tile that you draw after a kong."), ["[9999m] 123p567p34s99s+5s rinshan"],
        spoken=True, implies=RINSHAN.true, gloss="after a kong"),
    Pattern("haitei", 1, ("Haitei", "海底捞月", "海底摸月"), [said(WALL_END), need.SELF_DRAWN],
        later("Win by drawing the last tile of the wall."), ["[999m] 123p567p34s99s+5s haitei"], spoken=True,
        implies=HAITEI.true, gloss="last draw"),
    Pattern("houtei", 1, ("Houtei", "河底捞鱼", "河底撈魚"), [said(WALL_END), need.DISCARDED],
        later("Win on the last discard, when the wall is empty."), ["[999m] 123p567p34s99s+5s houtei"], spoken=True,
        implies=HOUTEI.true, gloss="last discard"),
    Pattern("chiitoitsu", 2, ("Chiitoitsu", "七对子", "七対子"), [need.SEVEN_PAIRS],
        later("Seven different pairs, in place of four sets and a pair."), ["1199m2255p3377s4z+4z"], open_value=0,
        gloss="seven pairs", allows="seven-pairs"),
    Pattern("chanta", 2, ("Chanta", "混全带幺九", "混全帯么九"), [_OUTSIDE],
        later("Every set and the pair has a 1, a 9 or an honour."), ["[999m] 123p789p78s44z+9s"], open_value=1,
        gloss="outside hand"),
    Pattern("ittsu", 2, ("Ittsu", "一气通贯", "一気通貫"), [_THREE_CHOWS, _STRAIGHT],
        later("The chows 123, 456 and 789, all in one suit."), ["123456789p46s99m+5s"], open_value=1,
        gloss="full straight"),
    Pattern("sanshoku-doujun", 2, ("Sanshoku doujun", "三色同顺", "三色同順"), [_THREE_CHOWS, _CHOW_IN_EACH_SUIT],
        later("Chows of the same numbers in all three suits."), ["[234m] 234p234s78s99m+9s"], open_value=1,
        gloss="three-suit chow"),
    Pattern("toitoi", 2, ("Toitoi", "对对和", "対々和"), [_THREE_PUNGS, need.ALL_PUNGS],
        later("Four pungs or kongs and a pair, with no chow."), ["[999m] [222p] 555s77s44z+7s"], gloss="all pungs"),
    Pattern("sanankou", 2, ("Sanankou", "三暗刻", "三暗刻"), [_THREE_PUNGS, need.concealed_pungs(3)],
        later("Three pungs or kongs that you drew yourself. One completed by a discard does not count."),
        ["999m222p555s67p44z+8p"], gloss="three concealed pungs"),
    Pattern("sanshoku-doukou", 2, ("Sanshoku doukou", "三色同刻", "三色同刻"), [_THREE_PUNGS, _PUNG_IN_EACH_SUIT],
        later("Pungs or kongs of the same number in all three suits."), ["[999m] [999p] 999s34s55p+5s"],
        gloss="three-suit pung"),
    Pattern("sankantsu", 2, ("Sankantsu", "三杠子", "三槓子"), [_THREE_PUNGS, need.kongs(3)],
        later("Three kongs, open or concealed."), ["[9999m] [2222p] (7777s) 34s55p+5s"], gloss="three kongs"),
    Pattern("shousangen", 2, ("Shousangen", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS,
        later("Pungs or kongs of two dragons, and a pair of the third."), ["[555z] 666z77z123p34s+5s"],
        gloss="little three dragons"),
    Pattern("honroutou", 2, ("Honroutou", "混老头", "混老頭"), [ALL_ORPHANS],
        later("Only 1s, 9s and honours, as pungs or as seven pairs."), ["[999m] [111p] 999s33z44z+3z"],
        excludes="chanta junchan", gloss="terminals and honours"),
    Pattern("ryanpeikou", 3, ("Ryanpeikou", "二杯口", "二盃口"), [_TWINS, _TWO_TWINS],
        later("Two identical chows, twice over."), ["223344p66778s99m+8s"], excludes="iipeikou", open_value=0,
        gloss="double twin chows"),
    Pattern("honitsu", 3, ("Honitsu", "混一色", "混一色"), [ONE_SUIT], later("Only tiles of one suit, and honours."),
        ["[333z] 123p345p78p44z+9p"], open_value=2, gloss="half flush"),
    Pattern("junchan", 3, ("Junchan", "纯全带幺九", "純全帯么九"), [_AT_THE_ENDS, NO_HONOUR],
        later("Every set and the pair has a 1 or a 9, and there are no honours."), ["[999m] 123p789p78s11s+9s"],
        excludes="chanta", open_value=2, gloss="pure outside hand"),
    Pattern("chinitsu", 6, ("Chinitsu", "清一色", "清一色"), need.FULL_FLUSH,
        later("Only tiles of one suit, with no honours."), ["[999p] 123p345p67p22p+8p"], excludes="honitsu",
        open_value=5, gloss="full flush"),
    Pattern("renhou", 5, ("Renhou", "人和", "人和"), [said(RENHOU)],
        later("As a non-dealer, win on a discard before your first draw and before any call."),
        ["123p567p46s789s99m+5s renhou", "123p567p46s789s99m+5s renhou renhou-mangan:on"], open_value=0, spoken=True,
        implies=RENHOU.true, gloss="blessing of man", set_by=option.RENHOU_MANGAN),
    Pattern("kokushi", 13, ("Kokushi musou", "国士无双", "国士無双"), _KOKUSHI,
        later("One of each 1, 9, wind and dragon, and a second of any of them."), ["119m19p19s123456z+7z"],
        open_value=0, gloss="thirteen orphans", allows="orphans"),
    Pattern("suuankou", 13, ("Suuankou", "四暗刻", "四暗刻"), _SUUANKOU,
        later("Four pungs or kongs that you drew yourself. One completed by a discard does not count."),
        ["999m222p555s77s44z+7s tsumo"], excludes="sanankou", open_value=0, gloss="four concealed pungs"),
    Pattern("daisangen", 13, ("Daisangen", "大三元", "大三元"), need.BIG_THREE_DRAGONS,
        later("Pungs or kongs of all three dragons."), ["[555z] [666z] 777z34s99p+5s"], gloss="big three dragons"),
    Pattern("shousuushii", 13, ("Shousuushii", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS,
        later("Pungs or kongs of three winds, and a pair of the fourth."), ["[111z] [222z] 333z44z34s+5s"],
        gloss="little four winds"),
    Pattern("tsuuiisou", 13, ("Tsuuiisou", "字一色", "字一色"), [ALL_ORPHANS, need.ALL_HONOURS],
        later("Only winds and dragons."), ["[111z] [333z] 555z66z44z+6z"], gloss="all honours"),
    Pattern("ryuuiisou", 13, ("Ryuuiisou", "绿一色", "緑一色"), [ONE_SUIT, need.ALL_GREEN],
        later("Only green tiles: the 2, 3, 4, 6 and 8 of bamboo, and green dragons."), ["[666z] 234s666s88s23s+4s"],
        gloss="all green"),
    Pattern("chinroutou", 13, ("Chinroutou", "清老头", "清老頭"), [ALL_ORPHANS, need.ALL_TERMINALS],
        later("Only 1s and 9s."), ["[111m] [999p] 111s99s11p+9s"], gloss="all terminals"),
    Pattern("chuuren", 13, ("Chuuren poutou", "九莲宝灯", "九蓮宝燈"), need.NINE_GATES,
        later("1112345678999 of one suit and any other tile of that suit, with no meld."), ["1112345567899p+9p"],
        open_value=0, gloss="nine gates"),
    Pattern("suukantsu", 13, ("Suukantsu", "四杠子", "四槓子"), [_THREE_PUNGS, need.kongs(4)],
        later("Four kongs, open or concealed."), ["[9999m] [2222p] [5555s] (7777s) 4z+4z"], excludes="sankantsu",
        gloss="four kongs"),
    Pattern("tenhou", 13, ("Tenhou", "天和", "天和"), [said(TENHOU)], later("As the dealer, be dealt a complete hand."),
        ["123p567p46s789s99m+5s tenhou"], open_value=0, spoken=True, implies=TENHOU.true, gloss="blessing of heaven"),
    Pattern("chiihou", 13, ("Chiihou", "地和", "地和"), [said(CHIIHOU)],
        later("As a non-dealer, win on your first draw, before any call."), ["123p567p46s789s99m+5s chiihou"],
        open_value=0, spoken=True, implies=CHIIHOU.true, gloss="blessing of earth"),
    Pattern("kokushi-13", 13, ("Kokushi, 13-sided", "国士无双十三面", "国士無双十三面待ち"),
        [*_KOKUSHI, _THIRTEEN_SIDED],
        later("Hold one of each 1, 9, wind and dragon, and win on a second of any of the thirteen."),
        ["19m19p19s1234567z+7z"], excludes="kokushi", open_value=0, gloss="13 orphans", allows="orphans"),
    Pattern("suuankou-tanki", 13, ("Suuankou tanki", "四暗刻单骑", "四暗刻単騎"), [*_SUUANKOU, _PAIR_WAIT],
        later("Hold four concealed pungs or kongs, and win on the tile that makes the pair."),
        ["999m222p555s777s4z+4z"], excludes="suuankou", open_value=0, gloss="on a pair wait"),
    Pattern("junsei-chuuren", 13, ("Junsei chuuren", "纯正九莲宝灯", "純正九蓮宝燈"),
        [*need.NINE_GATES, need.NINE_SIDED],
        later("Hold exactly 1112345678999 of one suit, with no meld, and win on any tile of that suit."),
        ["1112345678999p+5p"], excludes="chuuren", open_value=0, gloss="true nine gates"),
    Pattern("daisuushii", 13, ("Daisuushii", "大四喜", "大四喜"), need.BIG_FOUR_WINDS,
        later("Pungs or kongs of all four winds."), ["[111z] [222z] 333z44z55p+4z"], gloss="big four winds"),
)
DOUBLE_YAKUMAN = ("kokushi-13", "suuankou-tanki", "junsei-chuuren", "daisuushii")

KINDS_OF_DORA = (
    Pattern("dora", 1, ("Dora", "宝牌", "ドラ"), [_dora(later("a dora"), word.IND, word.DORA)],
        later("A bonus for each copy of the tile that follows an indicator. It is not a yaku."),
        ["123p567p46s789s99m+5s riichi ind:1p"], spoken=True, gloss="bonus tile"),
    Pattern("aka-dora", 1, ("Red fives", "赤宝牌", "赤ドラ"), [_RED_FIVES],
        later("A bonus for each red five, which is written 0. It is not a yaku."),
        ["123p067p46s789s99m+5s riichi", "123p067p46s789s99m+5s riichi red-fives:on"], spoken=True,
        set_by=option.RED_FIVES),
    Pattern("ura-dora", 1, ("Ura dora", "里宝牌", "裏ドラ"),
        [said(word.RIICHI), _dora(later("an ura dora"), word.URA_IND, word.URA)],
        later("Dora shown by the tiles under the indicators, for a riichi winner only. It is not a yaku."),
        ["123p567p46s789s99m+5s riichi ind:3z uraind:1p"], open_value=0, spoken=True, implies=word.RIICHI.true,
        gloss="hidden bonus tile", set_by=option.URA_COUNTS),
)
KITA_DORA = Pattern("kita", 1, ("Kita", "拔北宝牌", "抜きドラ"), [_NORTH_ASIDE],
    later("A bonus for each North that you set aside, drawing a replacement. It is not a yaku."),
    ["123p567p46s789s99m+5s riichi kita:1"], spoken=True, gloss="North set aside")
# fmt: on

_VALUE_PUNG = Need(
    later("a pung of dragons, the seat wind or the round wind"),
    lambda v: v.pung_kinds & (DRAGONS | 1 << EAST + v.win.seat | 1 << EAST + v.win.round) > 0,
)
# Counted by the word, and so in no table
VALUE_HONOURS = Pattern("yakuhai", 1, ("Value honours", "役牌", "役牌"), [pungs_of(tiles.HONOURS, 1)])
# For looking up
ANY_YAKUHAI = replace(VALUE_HONOURS, needs=[_VALUE_PUNG], aliases="fanpai,value tiles,value honors,翻牌")
NOT_YAKU = frozenset(pattern.id for pattern in (*KINDS_OF_DORA, KITA_DORA))
