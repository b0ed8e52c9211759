"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.support import cli, patterns, refusal

RULES = "taiwan"
OPEN = "345m 888p 123p 23s 99m [567s] +4s"
CLOSED = "345m 888p 123p 23567s 99m +4s"
CHOWS = "345m 678p 123p 23s 99m [567s] +4s"

# fmt: off
PATTERNS = [
    ("jihu", 0, OPEN, CLOSED),
    ("zimo", 1, f"{OPEN} tsumo", f"{CLOSED} tsumo"),
    ("zimo", 1, f"{CLOSED} chiihou", OPEN),
    ("menqing", 1, "345m 123p 23567s 99m (8888p) +4s", OPEN),
    ("menqing-zimo", 3, f"{CLOSED} tsumo", f"{CLOSED} tenhou"),
    ("menqing-zimo", 3, "as:門清 tsumo", "as:plain tsumo"),
    ("seat-wind", 1, "345m 444z 123p 23s 99m [567s] +4s door:W", "345m 222z 123p 23s 99m [567s] +4s door:W"),
    ("round-wind", 1, "345m 111z 123p 23s 99m [567s] +4s door:W", "345m 333z 123p 23s 99m [567s] +4s door:W"),
    ("wind", 2, "333z 444z 123p 23s 99m [567s] +4s any-wind:on", "333z 444z 123p 23s 99m [567s] +4s"),
    ("dragon", 2, "555z 777z 123p 23s 99m [567s] +4s", "555z 777z 123p 23s 66z [567s] +4s"),
    ("seat-flower", 2, f"{OPEN} flowers:冬竹 開門:W", f"{OPEN} flowers:26f door:W"),
    ("flower-set", 2, f"{OPEN} flowers:5678f", f"{OPEN} flowers:8"),
    ("flower-tiles", 3, f"{OPEN} flowers:3 any-flower:on", f"{OPEN} flowers:8 any-flower:on"),
    ("duting", 1, "345m 888p 123p 24s 99m [567s] +3s", "345m 888p 123p 2345s [567s] +2s"),
    ("duting", 1, "345m 123p 888p 1234s [111s] +4s", "345m 123p 888p 1234s [111p] +4s"),
    ("haitei", 1, f"{OPEN} haitei", f"{OPEN} houtei"),
    ("houtei", 1, f"{OPEN} houtei", f"{OPEN} houtei league:on"),
    ("rinshan", 1, f"{OPEN} rinshan flowers:1", f"{OPEN} tsumo flowers:1"),
    ("chankan", 1, f"{OPEN} chankan", OPEN),
    ("pinghu", 2, CHOWS, f"{CHOWS} tsumo"),
    ("pinghu", 2, f"{CHOWS} flowers:1 league:on", f"{CHOWS} flowers:1"),
    ("pinghu", 2, "345m 678p 123p 23567s 99m +4s", "345m 678p 123p 23567s 99m +4s league:on"),
    ("pinghu", 2, "345m 678p 123p 23s 99m [567s] +1s", "345m 678p 123p 12s 99m [567s] +3s"),
    ("quanqiuren", 2, "9m [345m] [888p] [123p] [234s] [567s] +9m", "9m [345m] (8888p) [123p] [234s] [567s] +9m"),
    ("sananke", 2, "222m 888p 444s 123p 11s 99m +1s", "222m 888p 444s 123p 11s 99m +1s tsumo"),
    ("sianke", 5, "222m 888p 444s 111p 11s 99m +1s", "222m 888p 444s 111p 11s 99m +1s tsumo"),
    ("wuanke", 8, "222m 888p 444s 111s 9m (1111p) +9m", "222m 888p 444s 111s 9m [1111p] +9m"),
    ("pengpeng", 4, "222m 888p 444s 11s 99m [111p] +1s", "222m 888p 444s 11s 99m [123p] +1s"),
    ("hunyise", 4, "123345888s 23s 44z [567s] +1s", "123345888s 23s 99s [567s] +1s"),
    ("qingyise", 8, "123345888s 23s 99s [567s] +1s", "123345888s 23s 44z [567s] +1s"),
    ("ziyise", 8, "111222333z 55z 66z [777z] +5z", "111222333z 55z 99m [777z] +5z"),
    ("xiaosanyuan", 4, "555z 777z 123p 23s 66z [567s] +4s", "555z 6677z 1144m 2288p 9s +9s eight-pairs:8"),
    ("dasanyuan", 8, "555z 777z 123p 99s 66z [567s] +6z", "555z 777z 123p 99s 66z [567s] +9s"),
    ("xiaosixi", 8, "111222333z 44z 99m [567s] +9m", "111222333z 44z 99m [567s] +4z"),
    ("dasixi", 16, "111222333z 44z 99m [567s] +4z", "111222333z 44z 99m [567s] +9m"),
    ("ligu", 8, "1111m 4477p 2288s 33z 77z +7z eight-pairs:8", f"{CLOSED} eight-pairs:8"),
    ("baxian", 8, f"{OPEN} flowers:8", f"{OPEN} flowers:7"),
    ("qiqiangyi", 8, "as:七搶一", f"{OPEN} flowers:7"),
    ("diting", 4, f"{CLOSED} 地聽", f"{CLOSED} 地聽 renhou"),
    ("tianting", 8, f"{CLOSED} 天聽", f"{CLOSED} 天聽 chiihou"),
    ("renhu", 16, f"{CLOSED} renhou", f"{CLOSED} chiihou"),
    ("dihu", 16, f"{CLOSED} chiihou", f"{CLOSED} renhou"),
    ("tianhu", 24, f"{CLOSED} tenhou", f"{CLOSED} tsumo dealer"),
]
REQUIREMENTS = []
OPTIONS = [
    ("di", "0", "2tai", (0, 140, -140, 0), (0, 40, -40, 0)),
    ("per-tai", "0.5", "3tai", (0, 160, -160, 0), (0, 101.5, -101.5, 0)),
    ("stake", "2", "2tai", (0, 140, -140, 0), (0, 280, -280, 0)),
    ("minimum", "1", "0tai dealer", (120, -120, 0, 0), "below-minimum"),
    ("cap", "4", "as:qingyise from:E", (-280, 280, 0, 0), (-200, 200, 0, 0)),
    ("streak-tai", "1", "0tai from:E streak:3", (-240, 240, 0, 0), (-180, 180, 0, 0)),
    ("tiles", "136", f"1f {OPEN}", (0, 100, -100, 0), "tile-not-in-set"),
    ("any-flower", "on", f"135f {OPEN}", (0, 100, -100, 0), (0, 160, -160, 0)),
    ("any-wind", "on", "345m 111z 123p 23s 99m [567s] +4s dealer", (160, -160, 0, 0), (140, -140, 0, 0)),
    ("eight-pairs", "8", "1111m 4477p 2288s 333z 7z +7z", "not-a-win", (0, 280, -280, 0)),
    ("league", "on", "as:xiaosixi,seat-wind,ziyise", (0, 440, -440, 0), (0, 580, -580, 0)),
]
PAYMENTS = [
    ("1台 tsumo 連莊:2", (-220, 460, -120, -120)),
    ("1fan tsumo dealer 底:300 每台:100", (1500, -500, -500, -500)),
    ("1臺 放槍:W streak:5", (0, 120, -120, 0)),
    ("1tai chankan from:N", (0, 120, 0, -120)),
    ("1tai tsumo 過水", "furiten"),
    ("345m 888p 23s 99m [567s] +4s", "tile-count"),
    (f"{OPEN} rinshan", "conflict"),
    (f"{OPEN} tianting", "conflict"),
    (f"{CLOSED} tianting diting", "conflict"),
    ("as:baxian", (-280, 800, -260, -260)),
    ("as:baxian from:W", "conflict"),
    ("as:baxian,pengpeng from:W", (0, 340, -340, 0)),
    ("as:qiqiangyi from:N flowers:1234567f", (0, 260, 0, -260)),
    ("as:qiqiangyi tsumo", "conflict"),
    ("as:pinghu tsumo", "conflict"),
    ("as:pinghu flowers:1", "conflict"),
    ("as:pinghu,duting", "conflict"),
    ("as:pinghu,quanqiuren", "conflict"),
    ("as:quanqiuren tianting", "conflict"),
    ("as:sananke,sianke", "conflict"),
    ("as:dasixi,dragon", (0, 440, -440, 0)),
    ("as:dasixi,dragon,dragon", "conflict"),
    ("as:ligu,dragon,hunyise eight-pairs:8", (0, 360, -360, 0)),
    ("as:ligu,dragon,seat-wind eight-pairs:8", "conflict"),
    ("as:ligu,duting eight-pairs:8", "conflict"),
    ("as:ligu,xiaosanyuan eight-pairs:8", "conflict"),
]
# fmt: on


def test_an_eight_pairs_wait_is_a_second_wait():
    hand = "1122335588889999m +7m"
    assert ["duting" in patterns(hand + more, RULES) for more in ("", " eight-pairs:8")] == [True, False]


def test_the_dealers_tai_are_paid_but_are_no_pattern():
    result = scorer.score(f"{OPEN} dealer streak:2", RULES)
    assert (result.fan, result.points, [each.id for each in result.patterns]) == (0, 200, ["jihu"])


def test_eight_pairs_that_may_not_win_is_explained():
    assert "A pung and seven pairs" in refusal("1111m 4477p 2288s 333z 7z +7z", RULES).message


def test_sixteen_tiles_wait_on_each_of_eight_pairs():
    found = scorer.Scorer(RULES).waits("1111m 4477p 2288s 3377z eight-pairs:8")
    assert [wait.tile for wait in found.waits] == ["4p", "7p", "2s", "8s", "3z", "7z"]


@pytest.mark.parametrize(("answer", "slip"), [("140", "the dealer's tai"), ("160", "the dealer's streak")])
def test_check_finds_the_usual_slips(answer, slip):
    assert slip in cli("check", "-", "--rules", RULES, stdin=f"2tai from:E streak:1 => {answer}").stdout


@pytest.mark.parametrize("name", ["台灣", "臺灣麻將", "台湾麻将", "十六張", "台灣十六張"])
def test_chinese_names(name):
    assert rules_named(name).name == RULES
