"""What the regional games share: price lists, small tables and birds. And the options of riichi clubs."""

import pytest

import scorer
from tests.support import cli, outcome

RIICHI = "123m456p789s34m11z+5m ron riichi"

# fmt: off
OUTCOMES = [
    ("harbin", "as:jia from:W payments:1/5,8/20", (-5, 30, -20, -5)),
    ("tuidaohu", "as:qingyise (1111p) payments:2/5,4/10", (-12, 36, -12, -12)),
    ("tongxiang", "as:baotou payments:1/1/3", (-3, 9, -3, -3)),
    ("jipinghu", "0fan from:W payments:1/7/5", (0, 7, -7, 0)),
    ("jipinghu", "3fan chankan from:W payments:1/7/5", (0, 15, -15, 0)),
    ("hangzhou", "2fan payments:0/1,2/5", (-10, 20, -5, -5)),
    ("taiwan", "2tai tsumo payments:2/10,3/15", (-15, 35, -10, -10)),
    ("hongkong", "3fan tsumo payments:3/25", (-12.5, 37.5, -12.5, -12.5)),
    ("hongkong", "3fan chankan from:W payments:3/32/20", (0, 60, -60, 0)),
    ("changchun", "as:qidui tsumo payments:0/100", (-100, 300, -100, -100)),
    ("harbin", "as:plain tsumo players:3", (-2, 4, -2)),
    ("harbin", "as:plain from:N players:3", "conflict"),
    ("harbin", "as:plain seat:N players:2", "conflict"),
    ("hangzhou", "0fan pao:E players:2", (-2, 2)),
    ("hangzhou", "0fan pao:W players:3", (0, 6, -6)),
    ("changchun", "[123p] 555p789s45s99p+3s tsumo suits:ps", (-4, 8, -2, -2)),
    ("tuidaohu", "as:plain horses:4z players:3", (-4, 6, -2)),
    ("tuidaohu", "as:plain birds:2m3m hits:2", "conflict"),
    ("tuidaohu", "as:plain (1111p) hits:1", (-6, 18, -6, -6)),
    ("tuidaohu", "as:plain chankan from:W hits:2 hit-pays:1 stake:2", (0, 24, -24, 0)),
    ("jipinghu", "1fan from:W hits:3 hit-pays:double", (0, 16, -16, 0)),
    ("hongzhong", "123m456p789s3s7z99s+5s", (-2, 6, -2, -2)),
    ("hongzhong", "123m456p789s34s11z+5s", "tile-not-in-set"),
    ("hongkong", "as:sianke ron sianke-self-draw:on", "conflict"),
    ("hangzhou", "as:gen four-alike:1", "conflict"),
    ("jpml-a", "as:pinfu,ippatsu riichi ura:2 from:W", (0, 2000, -2000, 0)),
    ("sanma", "mangan uma:30,5,-10,-25", "conflict"),
    ("tenhou", "mangan uma:30,5,-10,-20", "syntax"),
]
# fmt: on


@pytest.mark.parametrize(("rules", "hand", "expected"), OUTCOMES)
def test_outcomes(rules, hand, expected):
    assert outcome(hand, rules) == expected


def test_a_word_that_earns_nothing_has_a_note():
    assert "`ippatsu` earns nothing under these rules." in scorer.score(f"{RIICHI} ippatsu", "jpml-a").notes
    assert any("earns no fan" in note for note in scorer.score("as:qingyise rinshan", "sichuan").notes)


def test_a_price_list_survives_the_template_and_shows_in_the_chart(tmp_path):
    (first := tmp_path / "a.toml").write_text('base = "hongkong"\n[payments]\n3 = [37, 20.5]\n5 = 71\n')
    (second := tmp_path / "b.toml").write_text(cli("rules", first, "--template").stdout, encoding="utf-8")
    assert outcome("4fan tsumo", str(second)) == (-20.5, 61.5, -20.5, -20.5)
    assert {"37", "71"} <= {*cli("chart", "--rules", second).stdout.split()}


@pytest.mark.parametrize("row", ["x = 1", "3 = [1, 2, 3]", '3 = "a"', "3 = -1", "3 = true", "3 = nan", "3 = 1\n03 = 2"])
def test_a_wrong_price_is_refused(tmp_path, row):
    (path := tmp_path / "a.toml").write_text(f'base = "hongkong"\n[payments]\n{row}\n')
    assert cli("--rules", path, "3fan").exit_code == 2


@pytest.mark.parametrize(
    ("rules", "hand", "names"),
    [
        ("harbin", "123m456p789s34s11z+5s", "哈尔滨"),
        ("sichuan", "as:jiangdui", "将对"),
        ("riichi", "3han 40fu ippatsu", "一发"),
        ("harbin", "as:plain birds:1m", "推倒胡"),
    ],
)
def test_a_chinese_message_uses_chinese_names(rules, hand, names):
    assert names in cli("--lang", "zh", "--rules", rules, hand).output
