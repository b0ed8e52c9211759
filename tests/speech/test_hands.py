"""A hand as it is said becomes one line of notation, or is refused."""

import pytest

import scorer
from tests.support import cli, cli_records, refusal

HAND = "123m456p789s34m11z+5m"


@pytest.mark.parametrize(
    ("rules", "said", "notation"),
    [
        ("riichi", "メンタンピン一発ツモ裏1", "as:tanyao,pinfu riichi ippatsu tsumo ura:1"),
        ("riichi", "めんたんぴん", "as:tanyao,pinfu riichi"),
        ("riichi", "ﾒﾝﾎﾝ 中 40符", "as:honitsu,chun 40fu menzen"),
        ("riichi", "riichi 40fu", "as:plain 40fu riichi"),
        ("riichi", "中 ドラ2 30符", "as:chun 30fu dora:2"),
        ("riichi", "123m 456p 789s 34m east east ron 5m riichi", "123m456p789s34m11z +5m ron riichi"),
        ("riichi", "ドラは東 123m 456p 789s 34m 11z ロン5m リーチ", "123m456p789s34m11z +5m dora:1z ron riichi"),
        ("riichi", "满贯自摸了", "mangan tsumo"),
        ("riichi", "two han, thirty fu, self-drawn", "2han 30fu tsumo"),
        ("riichi", "満貫 ツモじゃない", "mangan ron"),
        ("riichi", "3han 30fu not dealer", "3han 30fu non-dealer"),
        ("riichi", "親じゃない 満貫", "mangan non-dealer"),
        ("riichi", "一万二", "points:12000"),
        ("riichi", "2k/4k", "points:2000/4000"),
        ("riichi", "3900、一本場", "points:3900 honba:1"),
        ("riichi", "3900は4500", "points:3900 honba:2"),
        ("riichi", "役満 32000", "points:32000 ron"),
        ("riichi", "ゴッパー", "points:5800 seat:E"),
        ("riichi", "西家 満貫 下家から", "mangan seat:W from:N"),
        ("riichi", "11600 上家点炮", "points:11600 from:N"),
        ("riichi", "メンタンピン 7700", "points:7700 has:tanyao,pinfu riichi"),
        ("riichi", "一二三三四④⑤⑥789東東 ロン五 リーチ", "12334m456p789s11z +5m ron riichi"),
        ("riichi", "riichi 123m456p789s34m EE +5mr", "123m456p789s34m11z +0m riichi"),
        ("riichi", f"{HAND} riichi, dora indicators 2m 3p", "123m456p789s34m11z +5m riichi ind:2m3p"),
        ("riichi", "234m55p67s [777z,1] [789m,2] +8s", "234m55p67s pon:777z@E chi:789m +8s"),
        ("mcr", "门清 自摸 清龙", "as:fully-concealed-hand,pure-straight tsumo"),
        ("mcr", "8番再加两个花", "10fan"),
        ("mcr", "碰碰和 幺九刻x2", "as:all-pungs,pung-of-terminals-or-honors,pung-of-terminals-or-honors"),
        ("mcr", "南家點炮給西家 十八番", "18fan seat:W from:S"),
        ("harbin", "夹胡，北家没开门", "as:jia closed:N"),
        ("sichuan", "清七对 带两根 自摸", "as:qingyise,qidui,gen,gen tsumo"),
        ("hangzhou", "爆头 七对 三老庄", "as:baotou,qidui 三老庄"),
        ("hongkong", "對對糊混一色，西家出銃", "as:pengpeng,hunyise from:W"),
        ("taiwan", "莊家連二拉二 自摸五台", "5tai streak:2 tsumo seat:E"),
        ("jj", "清一色 春夏秋冬 自摸", "as:full-flush flowers:1234f tsumo"),
        ("mcr", "清一色 花牌梅兰 春 自摸", "as:full-flush flowers:56f1f tsumo"),
        ("jipinghu", "混一色 碰红中 西家点炮", "pon:777z as:hunyise from:W"),
        ("sichuan", "大对子 暗杠九条 带一根 自摸", "ankan:9999s as:pengpeng tsumo"),
        ("tongxiang", "飘花", "as:piaohua"),
        ("changchun", "夹胡 自摸 碰西家的红中", "pon:777z@W as:jia tsumo"),
    ],
)
def test_it_is_read_as(rules, said, notation):
    result = scorer.score(said, rules)
    assert result.read_as == notation
    assert result.deltas == scorer.score(notation, rules).deltas


@pytest.mark.parametrize(
    ("rules", "said", "cause"),
    [
        ("riichi", "3番30符 庄家点炮胡", "`3han 30fu ron seat:E`"),
        ("riichi", "1300 一本場", "`points:1300 honba:1` or as `points:1000 honba:1`"),
        ("riichi", "5800", "or as `points:5800`"),
        ("riichi", "満貫 7700", "do not pay the same"),
        ("riichi", "メンタンピン 2000", "at least 3"),
        ("riichi", "3700", "3600, 3900"),
        ("riichi", "3900は4000", "No number of honba"),
        ("riichi", "リーチ ドラ1", "the fu matter"),
        ("riichi", "七对子 一杯口 宝牌2", "No hand has these together"),
        ("riichi", "チンイツ", "`open` or `menzen`"),
        ("riichi", "riichi east 40fu", "which player"),
        ("riichi", f"{HAND} riichi pinfu", "does not have Pinfu"),
        ("riichi", "满贯 自摸 旋风腿", "`旋风腿` is not"),
        ("riichi", "满贯 对家自摸", "which player"),
        ("mcr", "6番再加两个花", "6fan"),
        ("sichuan", "自摸 暗杠九条 带一根", "`ankan:9999s as:gen tsumo` or as `ankan:9999s as:plain tsumo`"),
        ("tuidaohu", "七对自摸，庄家买马三条", "Say who won"),
        ("mcr", "8番加自摸", "whole value"),
        ("mcr", "南家 清一色 点炮", "who dealt in"),
        ("mcr", "清一色 胡庄家", "who dealt in"),
        ("mcr", "清一色 3900", "what the number counts"),
        ("changchun", "夹胡 自摸 杠五万", "`kan:5555m as:jia tsumo` or as `ankan:5555m as:jia tsumo`"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(rules, said, cause):
    assert cause in refusal(said, rules).message


def test_brackets_round_tiles_are_never_a_remark():
    assert refusal("(777 p) 123m456m789m1z +1z riichi").code == "syntax"


@pytest.mark.parametrize("rules", ["hongkong", "mcr"])
@pytest.mark.parametrize("flower", ["菊", "竹", "🀥", "7f"])
@pytest.mark.parametrize(("seat", "letter"), [("西家", "W"), ("北家", "N")])
def test_a_spoken_flower_is_the_one_that_notation_means(rules, flower, seat, letter):
    said = scorer.score(f"123456789万 23筒 东东 {flower} 自摸一筒 {seat} minimum:0", rules)
    written = scorer.score(f"123456789m23p11z {flower} +1p tsumo seat:{letter} minimum:0", rules)
    assert (said.patterns, said.deltas) == (written.patterns, written.deltas)


def test_a_refusal_points_at_the_part():
    assert refusal("满贯 自摸 旋风腿").column == 7


def test_notation_has_no_reading_to_show():
    assert "read_as" not in scorer.score("mangan tsumo").to_dict()


def test_every_way_in_shows_the_reading():
    assert cli("满贯自摸").stdout.startswith("Read as: mangan tsumo\n")
    assert cli_records("满贯自摸")[0]["read_as"] == "mangan tsumo"
    assert "满贯自摸 → mangan tsumo" in cli("batch", "-", stdin="满贯自摸\n").stdout
    waits = scorer.Scorer().waits("234万 55筒 67条 碰红中 吃789万")
    assert (waits.read_as, [wait.tile for wait in waits.waits]) == ("234m55p67s pon:777z chi:789m", ["5s", "8s"])
    assert cli("check", "-", stdin="1. メンタンピン => 3900\n").exit_code == 0
    assert cli("check", "-", stdin="1. メンタンピン => 5200\n").exit_code == 1


def test_a_file_keeps_its_headings_labels_and_defaults():
    text = "set rules:mcr seat:W\nWeek 3\n东一局\n清一色\n1. 清一色 上家点炮  # good\n清一色 自摸 旋风腿\n"
    alone, good, bad = cli_records("batch", "-", stdin=text)
    assert (alone["line"], alone["read_as"]) == (4, "as:full-flush")
    assert (good["line"], good["label"], good["read_as"]) == (5, "1", "as:full-flush from:S")
    assert (bad["line"], bad["ok"]) == (6, False)


@pytest.mark.parametrize("line", ["2fan hits:2", "hits:2 2fan", "自摸 两番 hits:2", "2 fan self draw, hits:2"])
def test_a_word_of_other_rules_is_refused_as_that(line):
    with pytest.raises(scorer.HandError, match="`hits:2` is not a word of sichuan") as refused:
        scorer.score(line, rules="sichuan")
    assert (refused.value.code, refused.value.column) == ("unknown-word", line.index("hits") + 1)
