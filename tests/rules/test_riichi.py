import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.support import deltas, patterns, refusal

# Each yaku, a hand that has it, and one that just misses it
YAKU = [
    ("riichi", "222m567p34567s99p+8s riichi", "222m567p34567s99p+8s double-riichi"),
    ("double-riichi", "222m567p34567s99p+8s double-riichi", "222m567p34567s99p+8s riichi"),
    ("ippatsu", "222m567p34567s99p+8s riichi 一发", "222m567p34567s99p+8s riichi"),
    ("menzen-tsumo", "567p34567s88p (2222m) +8s tsumo", "567p34567s88p [2222m] +8s tsumo"),
    ("pinfu", "234m567p34567s33z+8s riichi", "234m567p34567s22z+8s riichi"),
    ("iipeikou", "223344m567p67s88p+8s", "234m567p67s88p [234m] +8s"),
    ("tanyao", "234m567p34567s88p+8s", "234m567p34567s99p+8s"),
    ("seat-wind", "222z567p34567s88p+8s", "222z567p34567s88p+8s riichi seat:W"),
    ("round-wind", "333z567p34567s88p+8s round:W", "333z567p34567s88p+8s riichi"),
    ("haku", "555z567p34567s88p+8s", "666z567p34567s55z+8s"),
    ("hatsu", "666z567p34567s88p+8s", "777z567p34567s66z+8s"),
    ("chun", "777z567p34567s88p+8s", "555z567p34567s77z+8s"),
    ("chankan", "222m567p34567s99p+8s chankan", "222m567p34567s99p+8s riichi"),
    ("rinshan", "567p34567s88p [2222m] +8s rinshan", "567p34567s88p [2222m] +8s tsumo"),
    ("haitei", "222m567p34567s99p+8s 海底捞月", "222m567p34567s99p+8s wall-end"),
    ("houtei", "222m567p34567s99p+8s wall-end", "222m567p34567s99p+8s wall-end tsumo"),
    ("chiitoitsu", "2244m6688p2299s3z+3z", "223344m667788p3z+3z"),
    ("chanta", "123m789p12378s33z+9s", "123m789p12378s33z+6s"),
    ("ittsu", "123456789m67s99p+8s", "123456m789p67s99p+8s"),
    ("sanshoku-doujun", "678m678p34567s99p+8s", "678m678p34567s99p+5s"),
    ("toitoi", "222m555p88s99p [444s] +8s", "222m555p88s99p [345s] +8s houtei"),
    ("sanankou", "222m555p88s99p [345s] +8s tsumo", "222m555p88s99p [345s] +8s houtei"),
    ("sanshoku-doukou", "222m222p22s99p [345s] +2s", "222m222p22s88p [345s] +8p"),
    ("sankantsu", "67s88p [2222m] (3333p) [444s+4s] +8s", "67s88p [2222m] (3333p) [444s] +8s"),
    ("shousangen", "555666z77z234m67s+8s", "555666z44z234m67s+8s"),
    ("honroutou", "1199m1199p1122z3z+3z", "1199m1188p1122z3z+3z"),
    ("ryanpeikou", "222233334444m3z+3z", "223344m567678p3z+3z"),
    ("honitsu", "123345678s22z99s+9s", "123345678s22s99s+9s"),
    ("junchan", "123m789p12378s99m+9s", "123m789p12378s33z+9s"),
    ("chinitsu", "123345678s22s99s+9s", "123345678s22z99s+9s"),
    ("renhou", "222m567p34567s99p+8s renhou rules:wrc", "234m567p34567s99p+8s renhou"),
    ("kokushi", "199m19p19s123456z+7z", "19m19p19s1234567z+9m"),
    ("suuankou", "222m555p444s88s99p+8s tsumo", "222m555p444s88s99p+8s ron"),
    ("daisangen", "555666z77z234m99s+7z", "555666z77z234m99s+9s"),
    ("shousuushii", "111222333z4z234m+4z", "111222333z5z234m+5z"),
    ("tsuuiisou", "111222z55z66z [333z] +6z", "111222z55z99m [333z] +9m"),
    ("ryuuiisou", "222s444s8s333s [666s] +8s", "223344s8s666s [555z] +8s"),
    ("chinroutou", "111m999p11s99s [999m] +1s", "111m999p11s77z [999m] +1s"),
    ("chuuren", "1112245678999p+3p", "2245678999p (1111p) +3p"),
    ("suukantsu", "8p [2222m] (3333p) [444s+4s] [6666s] +8p", "8p [2222m] (3333p) [444s+4s] [666s] +8p"),
    ("tenhou", "222m567p34567s99p+8s 天和", "222m567p34567s99p+8s tsumo dealer"),
    ("chiihou", "222m567p34567s99p+8s 地胡", "222m567p34567s99p+8s tsumo"),
    ("kokushi-13", "19m19p19s1234567z+9m", "199m19p19s123456z+7z"),
    ("suuankou-tanki", "222m555p444888s9p+9p", "222m555p444s88s99p+8s tsumo"),
    ("junsei-chuuren", "1112345678999p+2p", "1112245678999p+3p"),
    ("daisuushii", "111222333z44z99m+4z", "111222333z44z99m+9m"),
    ("dora", "234m567p34567s11p+8s ind:9p", "234m567p34567s11p+8s ind:1p"),
    ("aka-dora", "234m067p34567s11p+8s", "234m567p34567s11p+8s ind:0m"),
    ("ura-dora", "234m567p34567s55z+8s riichi uraind:7z", "234m567p34567s55z+8s riichi ind:7z"),
    ("kita", "234p567p34567s99p+8s kita:1 rules:sanma", "234p567p34567s99p+8s kita:0 rules:sanma"),
]


@pytest.mark.parametrize(("yaku", "has_it", "just_misses"), YAKU)
def test_each_yaku(yaku, has_it, just_misses):
    assert yaku in patterns(has_it)
    assert yaku not in patterns(just_misses)


def test_the_table_above_has_every_yaku():
    assert {yaku for yaku, _, _ in YAKU} == {pattern.id for pattern in rules_named("sanma").scoring.PATTERNS}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("123456m67s99p [789m] +8s", {"ittsu": 1}),
        ("789p12378s99m [123m] +9s", {"junchan": 2}),
        ("345678s22s99s [123s] +9s", {"chinitsu": 5}),
        ("111z567p34567s88p+8s dealer", {"seat-wind": 1, "round-wind": 1}),
        ("222m567p34567s99p+8s riichi ind:1m1m8p", {"riichi": 1, "dora": 8}),
        ("222m567p34567s99p+8s riichi dora:2m ura:9p", {"riichi": 1, "dora": 3, "ura-dora": 2}),
        ("222m567p34567s99p+8s riichi ind:1m dora:2m", {"riichi": 1, "dora": 3}),
        ("222m567p34567s99p+8s riichi dora2 ura:1 aka:1", {"riichi": 1, "dora": 2, "ura-dora": 1, "aka-dora": 1}),
        ("999m567p34567s99p+8s riichi ind:1m3z kita:2 rules:sanma", {"riichi": 1, "dora": 5, "kita": 2}),
        ("999m567p34567s99p+8s rinshan kita:1 rules:sanma", {"menzen-tsumo": 1, "rinshan": 1, "kita": 1}),
        ("555666777z2z111z+2z riichi ind:4z", {"daisangen": 13, "tsuuiisou": 13, "suuankou-tanki": 13}),
        ("555666777z2z111z+2z rules:majsoul", {"daisangen": 13, "tsuuiisou": 13, "suuankou-tanki": 26}),
        ("555666777z2z111z+2z rules:ema", {"suuankou-tanki": 13}),
        ("123345678s22s99s+9s renhou rules:ema", {"chinitsu": 6}),
        ("222m567p34567s99p+8s renhou ind:1m1m rules:ema", {"renhou": 5}),
        ("11122233344m55m+5m riichi tsumo ind:9m1m2m", {"suuankou": 13}),
    ],
)
def test_whole_lists(hand, expected):
    assert patterns(hand) == expected


@pytest.mark.parametrize(
    ("hand", "items", "fu"),
    [
        ("234m567p34567s99p+8s tsumo", [20], 20),
        ("234m567p34567s99p+8s ron", [20, 10], 30),
        ("567p34567s88p [234m] +8s ron", [20, 10], 30),
        ("567p34567s88p [234m] +8s tsumo", [20, 2, 8], 30),
        ("2244m6688p2299s3z+3z tsumo", [25], 25),
        ("234m567p345s89s77z+7s riichi", [20, 10, 2, 2, 6], 40),
        ("234m567p345s99s33z+9s riichi", [20, 10, 4, 6], 40),
        ("234m567p345s99s33z+9s tsumo", [20, 2, 8], 30),
        ("234m567p34567s11z+8s riichi dealer", [20, 10, 4, 6], 40),
        ("234m567p34567s11z+8s riichi dealer rules:mleague", [20, 10, 2, 8], 40),
        ("234m55z11z (9999p) (1111s) +5z dealer", [20, 10, 4, 32, 32, 4, 8], 110),
        ("8p [2222m] (3333p) [999s+9s] [234s] +8p", [20, 8, 16, 16, 2, 8], 70),
    ],
)
def test_fu_item_by_item(hand, items, fu):
    result = scorer.score(hand)
    assert ([item.value for item in result.fu_items], result.fu) == (items, fu)


@pytest.mark.parametrize(
    ("line", "fan", "limit", "paid"),
    [
        ("2han 25fu", 2, None, (0, 1600, -1600, 0)),
        ("2翻20符 ツモ 亲家", 2, None, (2100, -700, -700, -700)),
        ("3han 60fu", 3, None, (0, 7700, -7700, 0)),
        ("3han 60fu kiriage:on", 3, "mangan", (0, 8000, -8000, 0)),
        ("3han 70fu", 3, "mangan", (0, 8000, -8000, 0)),
        ("7han from:E", 7, "haneman", (-12000, 12000, 0, 0)),
        ("倍滿 tsumo", 8, "baiman", (-8000, 16000, -4000, -4000)),
        ("三倍满", 11, "sanbaiman", (0, 24000, -24000, 0)),
        ("27han", 27, "yakuman", (0, 32000, -32000, 0)),
        ("13han rules:wrc", 13, "sanbaiman", (0, 24000, -24000, 0)),
        ("3yakuman", 39, "yakuman", (0, 96000, -96000, 0)),
        ("1han 30fu riichi dora:3", 1, None, (0, 1000, -1000, 0)),
        ("1han 30fu tsumo 3本场 sticks:2", 1, None, (-800, 4000, -600, -600)),
        ("1han 30fu tsumo honba:1 dealer rules:sanma", 1, None, (1200, -600, -600)),
        ("5z [1111z] [2222z] [3333z] [4444z] +5z tsumo pao:N rules:wrc", 39, "yakuman", (-16000, 96000, -8000, -72000)),
        ("yakuman pao:E honba:1", 13, "yakuman", (-16300, 32300, -16000, 0)),
        ("yakuman pao:W honba:1", 13, "yakuman", (0, 32300, -32300, 0)),
        ("yakuman pao:E honba:1 rules:wrc", 13, "yakuman", (-16000, 32300, -16300, 0)),
        ("yakuman pao:W tsumo honba:1 rules:sanma", 13, "yakuman", (0, 24200, -24200)),
        ("3334z [555z] [666z] [777z] +4z tsumo pao:N rules:majsoul", 26, "yakuman", (-16000, 64000, -8000, -40000)),
        ("3334z [555z] [666z] [777z] +4z tsumo pao:N rules:ema", 13, "yakuman", (0, 32000, 0, -32000)),
        ("8p [2222m] (3333p) [444s+4s] [6666s] +8p tsumo pao:N rules:wrc", 13, "yakuman", (0, 32000, 0, -32000)),
    ],
)
def test_points(line, fan, limit, paid):
    result = scorer.score(line)
    assert (result.fan, result.limit, deltas(line)) == (fan, limit, paid)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("0han 30fu", "conflict"),
        ("2han 20fu ron", "conflict"),
        ("1han 25fu", "conflict"),
        ("2han 180fu", "conflict"),
        ("mangan 7han", "conflict"),
        ("mangan haneman", "conflict"),
        ("4han", "missing"),
        ("30fu", "missing"),
        ("mangan pao:N", "conflict"),
        ("8p [2222m] (3333p) [444s+4s] [6666s] +8p pao:N", "conflict"),
        ("234m567p34567s99p+8s uraind:1m", "conflict"),
        ("234m567p34567s99p+8s ind:1m dora:1", "conflict"),
        ("234m567p34567s99p+8s ind:1m dora:3m", "conflict"),
        ("234m067p34567s99p+8s aka:1", "conflict"),
        ("234m567p34567s99p+8s aka:3", "conflict"),
        ("234m567p34567s99p+8s ind:123456z", "conflict"),
        ("234m567p34567s99p+8s chankan wall-end", "conflict"),
        ("567p34567s99p (2222m) +8s riichi ippatsu rinshan", "conflict"),
        ("234m567p34567s99p+8s chankan:concealed", "not-allowed"),
        ("199m19p19s123456z+7z chankan:concealed rules:mleague", "not-allowed"),
        ("567p34567s88p [234p] +8s rules:sanma", "not-allowed"),
        ("234m567p34567s99p+8s discards:2s", "furiten"),
        ("234m567p34067s99p+8s discards:5s", "furiten"),
        ("222m567p34567s99p+8s discards:2s", "furiten"),
        ("222m567p34567s99p+8s dora:2m", "no-yaku"),
        ("567p34567s88p [234m] +8s open-tanyao:off", "no-yaku"),
    ],
)
def test_refusals(line, code):
    assert refusal(line).code == code


def test_a_fed_last_dragon_gets_a_note_and_no_silent_liability():
    result = scorer.score("234m9s [555z@E] [666z@W] [777z@N] +9s tsumo")
    assert result.deltas["N"] == -8000
    assert "`pao:N`" in result.notes[0]
