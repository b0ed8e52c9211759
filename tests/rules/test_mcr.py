"""MCR's principles, a hand a line. The winner is South and the round East unless a line says otherwise."""

import pytest

import scorer
from scorer.regions.mcr.scoring import Mcr
from scorer.rules.patterns import Pattern
from tests.support import cli, deltas, patterns, refusal

IDS = {each.names[1]: each.id for each in Mcr.PATTERNS}


def fans(text):
    """`清龙16 自摸1` as values by id."""
    names = [word.rstrip("0123456789") for word in text.split()]
    return {IDS[name]: int(word.removeprefix(name)) for name, word in zip(names, text.split(), strict=True)}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        # Forms
        ("19m19p19s1234567z+1m tsumo", "十三幺88 自摸1"),
        ("2233445566778p+8p ron", "连七对88 断幺2"),
        ("1111m2222p3333s4s+4s ron", "七对24 小于五12 四归一6"),
        ("147m25p36s123456z+7z ron", "七星不靠24"),
        ("147m258p369s1234z+5z tsumo", "全不靠12 组合龙12 自摸1"),
        ("147m258p36s55m [234s] +9s ron", "组合龙12 平和2"),
        ("147m258p369s12m55z+3m tsumo", "组合龙12 不求人4 边张1"),
        # Two fans together exclude no third
        ("23488s44s [666s] [222s] +8s ron", "绿一色88 清一色24 断幺2 四归一2"),
        # Account once
        ("123m789m123p78p11z+9p ron", "全带幺4 门前清2 喜相逢2 老少副1 缺一门1"),
        ("123m456m789m23p11z+1p ron", "清龙16 门前清2 喜相逢1 缺一门1"),
        ("123m789m123p789p5s+5s ron", "三色双龙会16 门前清2 单钓将1"),
        ("123m345m567m78m11z+9m ron", "一色四步高32 混一色6 门前清2"),
        # Pungs of terminals and winds
        ("23p55s [111z] [333z] [999m] +4p ron", "圈风刻2 幺九刻2"),
        ("99m55p [111z] [333z] [444z] +9m ron", "三风刻12 碰碰和6 圈风刻2 幺九刻1 缺一门1"),
        ("23p55s [222z] [777z] [456m] +4p ron round:S", "五门齐6 箭刻2 圈风刻2 门风刻2"),
        # A discard opens a pung, unless a concealed chow can take the tile
        ("222m444p66s88s [345m] +6s ron", "双暗刻2 断幺2"),
        ("222m444p66s88s [345m] +6s tsumo", "三暗刻16 断幺2 自摸1"),
        ("222m444p66678s11z+6s ron", "三暗刻16 门前清2 四归一2"),
        # Kongs
        ("345m67s11z (2222m) (4444p) +8s ron", "双暗杠6 门前清2"),
        ("777m67s11z (2222m) [4444p] +8s ron", "明暗杠5 双暗刻2"),
        ("67s11z (2222m) [4444p] [7777m] +8s ron", "三杠32"),
        ("1z (2222m) [444p] [678s] [567m] +1z ron", "暗杠2 单钓将1"),
        ("1z [222m] [444p] [678s] [567m] +1z ron", "全求人6"),
        # Waits
        ("4444567s [234m] [678p] +7s ron", "四归一2 断幺2"),
        ("12m11z [444p] [678s] [567m] +3m ron", "边张1"),
        ("1233m [444p] [678s] [567p] +3m ron", "无字1 边张1"),
        # Nine Gates
        ("1112345678999m+1m ron", "九莲宝灯88 清龙16 四归一2"),
        ("1112345678999m+2m ron", "九莲宝灯88 双暗刻2 连六1 幺九刻1"),
        ("1112345678999m+5m ron", "九莲宝灯88 双暗刻2 幺九刻1"),
        ("1112345678999m+3m tsumo", "九莲宝灯88 连六1 自摸1"),
        ("1112335678999m+4m ron", "清一色24 门前清2 连六1 幺九刻1 嵌张1"),
        # Last tiles and the Chicken Hand
        ("345m567p23s11z (8888s) +4s rinshan wall-end", "妙手回春8 杠上开花8 不求人4 暗杠2"),
        ("34m567p11z [222m] [888s] +2m ron", "和绝张4 四归一2"),
        ("34m567p11z [222p] [888s] +2m chankan fourth-tile", "抢杠和8"),
        ("34m567p11z [222p] [888s] +2m 海底捞月", "海底捞月8"),
        ("34m567p11z [222p] [888s] +2m ron flowers:2", "无番和8 花牌2"),
        ("34m567p11z [222p] [888s] +2m tsumo", "自摸1"),
        # Several readings: the highest total, then the lowest sets
        ("22233344m55z [789p] +4m ron", "一色三节高24 双暗刻2 缺一门1"),
        ("666p6678899s555z+7s tsumo", "不求人4 箭刻2 双暗刻2 一般高1 缺一门1 嵌张1"),
        ("1123344567789s+2s tsumo", "清一色24 不求人4 平和2 一般高1 老少副1"),
        # Stated
        ("as:all-pungs,half-flush tsumo flowers:2", "碰碰和6 混一色6 自摸1 花牌2"),
        ("as:七对,清一色,无字 ron", "七对24 清一色24"),
        ("as:chicken-hand flowers:1", "无番和8 花牌1"),
        ("as:chicken-hand wall-end", "海底捞月8"),
    ],
)
def test_fans(hand, expected):
    assert patterns(hand, "mcr", minimum=0) == fans(expected)


@pytest.mark.parametrize(
    ("option", "hand", "without", "with_it"),
    [
        ("concealed-self-draw:on", "1133m5577p2299s1z+1z tsumo", "七对24 自摸1", "七对24 不求人4"),
        ("concealed-self-draw:on", "1133m5577p2299s1z+1z ron", "七对24", "七对24"),
        ("concealed-self-draw:on", "19m19p19s1234567z+1m tsumo", "十三幺88 自摸1", "十三幺88 不求人4"),
        ("two-concealed-kongs:8", "345m67s11z (2222m) (4444p) +8s ron", "双暗杠6 门前清2", "双暗杠8 门前清2"),
        ("two-concealed-kongs:8", "345m67s11z [2222m] [4444p] +8s ron", "双明杠4", "双明杠4"),
        ("mixed-kongs:6", "345m67s11z (2222m) [4444p] +8s ron", "明暗杠5", "明暗杠6"),
        ("mixed-kongs:6", "345m67s11z (2222m) [444p] +8s ron", "暗杠2", "暗杠2"),
        ("green-half-flush:on", "234s88s66z [234s] [666s] +8s ron", "绿一色88 一般高1", "绿一色88 混一色6 一般高1"),
        ("green-half-flush:on", "23488s44s [666s] [222s] +8s ron", *["绿一色88 清一色24 断幺2 四归一2"] * 2),
        ("terminals-double-pung:on", "11s99s [111m] [999m] [111p] +9s ron", "清幺九64", "清幺九64 双同刻4"),
        ("terminals-double-pung:on", "11s99s [111m] [999m] [111p] +1s ron", "清幺九64 三同刻16", "清幺九64 三同刻16"),
        ("gates-terminal-pung:off", "1112345678999m+5m ron", "九莲宝灯88 双暗刻2 幺九刻1", "九莲宝灯88 双暗刻2"),
        ("gates-terminal-pung:off", "1112345678999m+3m ron", "九莲宝灯88 连六1", "九莲宝灯88 连六1"),
    ],
)
def test_each_wmo_option_where_it_tells_and_where_it_does_not(option, hand, without, with_it):
    assert patterns(hand, "mcr", minimum=0) == fans(without)
    assert patterns(f"{hand} {option}", "mcr", minimum=0) == fans(with_it)
    assert patterns(hand, "mcr-wmo", minimum=0) == fans(with_it)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("8fan ron from:N", (-8, 32, -8, -16)),
        ("8fan tsumo", (-16, 48, -16, -16)),
        ("24fan tsumo seat:E stake:0.5", (48, -16, -16, -16)),
        ("8fan ron from:N base-points:0", (0, 8, 0, -8)),
        ("8fan tenhou", (48, -16, -16, -16)),
        ("34m567p11z [222p] [888s] +2m ron from:E flowers:125f", (-19, 35, -8, -8)),
        ("34m567p11z12f [222p] [888s] +2m chankan from:E", (-18, 34, -8, -8)),
    ],
)
def test_payment(hand, expected):
    assert deltas(hand, "mcr") == expected


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ("7fan", "below-minimum"),
        ("123m567p678s34s33z+2s ron flowers:8", "below-minimum"),
        ("123m456m789m345p1z+1z ron fourth-tile", "conflict"),
        ("123m456m789m345p1z+1z chankan", "conflict"),
        ("123m456m789m345p1z+1z rinshan", "conflict"),
        ("8fan as:all-pungs", "conflict"),
        ("123m456m789m345p1z+1z flowers:9", "too-many-copies"),
        ("123m456m789m340p1z+1z", "tile-not-in-set"),
        ("123m456m789m345p1z+1z riichi", "unknown-word"),
        ("147m147p369s1234z+5z", "not-a-win"),
    ],
)
def test_refusals(hand, code):
    assert refusal(hand, "mcr").code == code


@pytest.mark.parametrize(
    ("hand", "id", "sets"),
    [
        ("456m789m34p33z [123m] +5p", "pure-straight", "123m 456m 789m"),
        ("123m789m123p789p5s+5s", "three-suited-terminal-chows", "123m 789m 123p 789p 55s"),
        ("147m258p369s12m55z+3m", "knitted-straight", "147m 258p 369s"),
        ("147m258p369s12m55z+3m", "edge-wait", "123m"),
        ("222m444p66s88s [345m] +6s tsumo", "three-concealed-pungs", "222m 444p 666s"),
    ],
)
def test_a_fan_names_its_sets(hand, id, sets):
    assert {item.id: " ".join(item.sets) for item in scorer.score(hand, "mcr").patterns}[id] == sets


@pytest.mark.parametrize(
    ("hand", "id", "by"),
    [
        ("123m456m789m23p11z+1p", "short-straight", "account-once"),
        ("123m789m123p789p5s+5s", "mixed-double-chow", "three-suited-terminal-chows"),
        ("1133m5577p2299s1z+1z tsumo", "fully-concealed-hand", "seven-pairs"),
        ("23p55s [222z] [777z] [456m] +4p", "pung-of-terminals-or-honors", "seat-wind"),
        ("1112345678999m+5m", "pung-of-terminals-or-honors", "nine-gates"),
    ],
)
def test_a_dropped_fan_names_what_dropped_it(hand, id, by):
    assert {item.by for item in scorer.score(hand, "mcr").dropped if item.id == id} == {by}


def test_identical_chows_are_explained_once():
    shown = cli("--rules", "mcr", "123m123m123m23m11z+1m").stdout
    assert (shown.count("Pure Triple Chow"), shown.count("Pure Double Chow")) == (1, 1)


def test_a_hand_below_the_minimum_shows_what_it_scored():
    result = cli("--rules", "mcr", "123m567p678s34s33z+2s ron flowers:3")
    assert result.exit_code == 1
    assert "2 fan, which is 6 short" in result.output
    assert "Concealed Hand" in result.output


def test_there_are_81_fans_and_the_mixed_kongs():
    assert len(IDS) == 82


def test_a_misspelt_exclusion_fails_at_import():
    with pytest.raises(ValueError, match="all-pung'"):

        class Misspelt(Mcr):
            PATTERNS = (*Mcr.PATTERNS, Pattern("new", 1, ("New", "新"), excludes="all-pung"))
