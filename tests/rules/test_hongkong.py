"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from scorer.regions.registry import rules_named
from scorer.rules.patterns import name_key
from tests.support import cli, patterns, refusal

RULES = "hongkong"
ANY = "minimum:0"
PLAIN = f"345m 888p 23s 99m [567s] +4s {ANY}"

# fmt: off
PATTERNS = [
    ("jihu", 0, f"{PLAIN} flowers:1f", PLAIN),
    ("pinghu", 1, f"345m 678p 24s 77z [567s] +3s {ANY}", PLAIN),
    ("zimo", 1, f"{PLAIN} tsumo", f"{PLAIN} chankan"),
    ("menqing", 1, f"345m 888p 23567s 99m +4s tiles:136 {ANY}", f"345m 23567s 99m (8888p) +4s tiles:136 {ANY}"),
    ("seat-wind", 1, f"345m 222z 23s 99m [567s] +4s {ANY}", f"345m 111z 23s 99m [567s] +4s {ANY}"),
    ("round-wind", 1, f"345m 111z 23s 99m [567s] +4s {ANY}", f"345m 222z 23s 99m [567s] +4s {ANY}"),
    ("dragon", 2, "555z 777z 23s 99m [567s] +4s", "555z 777z 23s 66z [567s] +4s"),
    ("no-flowers", 1, PLAIN, f"{PLAIN} tiles:136"),
    ("no-flowers", 1, "as:hunyise flowers:0", "as:hunyise"),
    ("seat-flower", 2, f"{PLAIN} flowers:26f", f"{PLAIN} flowers:2"),
    ("seat-flower", 1, f"{PLAIN} flowers:菊 seat:W", f"{PLAIN} flowers:竹 seat:W"),
    ("seat-flower", 1, f"{PLAIN} flowers:12346f", f"{PLAIN} flowers:12345f"),
    ("flower-set", 4, f"{PLAIN} flowers:8", f"{PLAIN} flowers:7"),
    ("haitei", 1, f"{PLAIN} haitei", f"{PLAIN} houtei"),
    ("rinshan", 1, "345m 23s 99m [567s] (8888p) +4s rinshan", "345m 23s 99m (5555s) (8888p) +4s double-kong graded:on"),
    ("chankan", 1, f"{PLAIN} chankan", PLAIN),
    ("hunyaojiu", 1, "111s 999p 99m 44z [111m] +9m", "1199m 1199p 11s 114z +4z seven-pairs:4"),
    ("pengpeng", 3, "333m 888p 22s 99m [5555s] +2s", PLAIN),
    ("pengpeng", 3, "as:hunyaojiu", "as:hunyise"),
    ("hunyise", 3, "345s 888s 23s 44z [567s] +1s", "345s 888s 23s 99s [567s] +1s"),
    ("qingyise", 7, "345s 888s 23s 99s [567s] +1s", "345s 888s 23s 44z [567s] +1s"),
    ("huahu", 3, "as:花胡", f"{PLAIN} flowers:7 tsumo"),
    ("qidui", 4, "1111m 3344p 5566s 7z +7z seven-pairs:4", "112233m 445566p 7z +7z seven-pairs:0 minimum:0"),
    ("xiaosanyuan", 5, "555z 777z 23s 66z [567m] +1s", "555z 777z 23s 44z [567m] +1s"),
    ("dasanyuan", 8, "555z 777z 11m 66z [234s] +6z", "555z 777z 11m 66z [234s] +1m"),
    ("sianke", 10, "111m 555p 888s 333z 9p +9p", "111m 555p 888s 33z 99p +9p"),
    ("sianke", 10, "111m 555p 888s 33z 99p +9p tsumo", "555p 888s 33z 99p (1111m) +9p tsumo"),
    ("xiaosixi", 10, "111z 333z 23s 22z [444z] +1s", "111z 333z 23s 55z [444z] +1s"),
    ("ziyise", 10, "111z 333z 66z 22z [777z] +2z", "111z 333z 99s 22z [777z] +2z"),
    ("qingyaojiu", 10, "111s 999p 99m 99s [111m] +9m", "111s 999p 99m 44z [111m] +9m"),
    ("jiulian", 10, "1112345678999p +3p", "1112245678999p +3p"),
    ("jiulian", 10, "1112245678999p +3p tsumo", "2245678999p [111p] +3p tsumo"),
    ("double-kong", 10, "345m 23s 99m (5555s) (8888p) +4s 槓上槓", "345m 23s 99m (5555s) (8888p) +4s rinshan"),
    ("baxian", 10, "as:八仙過海", f"{PLAIN} flowers:8 tsumo"),
    ("dasixi", 10, "111z 333z 99s 22z [444z] +2z", "111z 333z 99s 22z [444z] +9s"),
    ("shibaluohan", 10, "9m (1111s) [2222p] [3333m] [4444z] +9m", "9m (1111s) [2222p] [3333m] [444z] +9m"),
    ("shisanyao", 10, "19m 19p 19s 1123456z +7z", "19m 19p 19s 1123456z +7z tenhou"),
    ("renhu", 10, "as:plain 人糊", "as:plain renhou"),
    ("dihu", 10, "as:plain 地糊", f"as:plain renhou from:W {ANY}"),
    ("tianhu", 10, "as:plain 天糊", "as:plain chiihou"),
]
REQUIREMENTS = []
OPTIONS = [
    ("sianke-self-draw", "on", "111m 333p 555s 777s 9m +9m from:W", (0, 128, -128, 0), (0, 16, -16, 0)),
    ("stake", "0.5", "3fan", (0, 8, -8, 0), (0, 4, -4, 0)),
    ("minimum", "0", "0fan tsumo", "below-minimum", (-0.5, 1.5, -0.5, -0.5)),
    ("cap", "13", "as:shisanyao", (0, 128, -128, 0), (0, 384, -384, 0)),
    ("cap", "41", "3fan", (0, 8, -8, 0), "too-large"),
    ("doubling", "full", "7fan", (0, 48, -48, 0), (0, 128, -128, 0)),
    ("doubling", "banded", "15fan", (0, 768, -768, 0), (0, 64, -64, 0)),
    ("discarder-pays-all", "off", "3fan", (0, 8, -8, 0), (-2, 8, -4, -2)),
    ("rob-as-self-draw", "off", "3fan chankan", (0, 12, -12, 0), (0, 8, -8, 0)),
    ("tiles", "136", "as:hunyise flowers:1", (0, 8, -8, 0), "tile-not-in-set"),
    ("flowers-qualify", "off", "as:pinghu flowers:26f", (0, 8, -8, 0), "below-minimum"),
    ("graded", "on", "as:xiaosixi,hunyise,seat-wind", (0, 128, -128, 0), (0, 48, -48, 0)),
    ("concealed", "on", "345m 678p 24567s 77z +3s", "below-minimum", (0, 8, -8, 0)),
    ("any-last-tile", "on", "as:hunyise houtei", (0, 8, -8, 0), (0, 16, -16, 0)),
    ("seven-pairs", "4", "1122m 3344p 5566s 7z +7z", "not-a-win", (0, 24, -24, 0)),
]
PAYMENTS = [
    ("5faan 西家 出銃 辣辣上", (0, 32, -32, 0)),
    ("5番 放槍:N 半銃", (-6, 24, -6, -12)),
    ("3fan 半銃 全銃", "conflict"),
    ("41fan", "too-large"),
    ("3fan as:pinghu", "conflict"),
    ("3fan 過水", "furiten"),
    ("3fan 過水 tsumo", (-4, 12, -4, -4)),
    ("3fan tsumo [777z@W] [456s] [111m@E] [999p@N]", (0, 12, 0, -12)),
    ("3fan tsumo [777z@W] [999p@N] [111m@W] [456s]", (-12, 12, 0, 0)),
    ("3fan tsumo [777z@W] [456s] (1111m) [999p@N]", (-4, 12, -4, -4)),
    ("8fan tsumo [555z] [666z] [777z@W] [999p@N]", (0, 96, 0, -96)),
    ("8fan tsumo [555z] [666z] [777z@W] [999p]", (0, 96, -96, 0)),
    ("8fan tsumo [555z] [666z] [777z@W] pao:none", (-32, 96, -32, -32)),
    ("3fan from:W pao:N", (0, 8, -8, 0)),
    ("3fan from:W pao:N 半銃", (0, 8, 0, -8)),
    ("3fan tsumo pao:S", "conflict"),
    ("345m 23s 99m [567s] (8888p) +4s double-kong", "conflict"),
    (f"{PLAIN} rinshan flowers:1f", "conflict"),
    (f"7f {PLAIN} flowers:菊", "too-many-copies"),
    (f"{PLAIN} flowers:9", "too-many-copies"),
    ("as:huahu haitei flowers:1234567f", (-8, 24, -8, -8)),
    ("as:huahu from:W", "conflict"),
    ("as:huahu flowers:3", "conflict"),
    ("as:huahu,baxian", "conflict"),
    ("as:pinghu,pengpeng", "conflict"),
    ("as:pinghu double-kong", "conflict"),
    ("as:sianke (1111m)", "conflict"),
    ("as:hunyise,no-flowers flowers:1f", "conflict"),
    ("as:hunyise,no-flowers,seat-flower", "conflict"),
    ("as:hunyise,seat-flower flowers:1f", "conflict"),
    ("as:hunyise,seat-flower flowers:3", (0, 16, -16, 0)),
    ("as:seat-flower,seat-flower,flower-set", "conflict"),
]
# fmt: on


def test_a_limit_hand_is_not_cut_but_a_sum_is():
    assert [scorer.score(hand, RULES).limit for hand in ("as:dasixi tsumo", "as:qingyise,pengpeng tsumo")] == [
        None,
        "cap",
    ]


def test_a_house_value_makes_a_limit_hand_ordinary(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "香港"\n[values]\n"十三幺" = 7\n', encoding="utf-8")
    assert patterns("19m 19p 19s 1123456z +7z tsumo", str(house)) == {"zimo": 1, "no-flowers": 1, "shisanyao": 7}


@pytest.mark.parametrize(
    ("rules", "written", "style", "printed"),
    [
        (RULES, "菊", "mpsz", "7f"),
        (RULES, "🀤", "mpsz", "8f"),
        (RULES, "7f", "hanzi", "菊"),
        (RULES, "8f", "unicode", "🀤"),
        ("mcr", "菊", "mpsz", "8f"),
        ("mcr", "7f", "hanzi", "竹"),
    ],
)
def test_the_plants_go_by_the_set(rules, written, style, printed):
    for hand in (f"{written} {PLAIN}", f"{PLAIN} flowers:{written}"):
        assert f"Flowers: {printed}\n" in cli(hand, "--rules", rules, "--tiles", style).stdout


def test_no_flowers_is_an_assumption():
    assert ["flowers:0" in scorer.score(PLAIN + more, RULES).assumed for more in ("", " flowers:0")] == [True, False]


def test_an_unknown_feeder_is_noted():
    assert "[999p] names no feeder" in scorer.score("3fan tsumo [777z] [456s] [111m] [999p]", RULES).notes[0]


def test_the_mandarin_earthly_hand_is_told_from_the_cantonese():
    noted = [bool(scorer.score(f"as:plain {word}", RULES).notes) for word in ("地胡", "人糊", "地糊")]
    assert noted == [True, False, False]


def test_a_word_of_taiwan_says_so():
    assert "taiwan" in refusal("5tai", RULES).message


@pytest.mark.parametrize("name", ["香港", "香港麻雀", "香港麻將", "港式", "清章"])
def test_chinese_names(name):
    assert rules_named(name).name == RULES


@pytest.mark.parametrize("name", [RULES, "taiwan"])
def test_no_name_is_given_to_two_patterns(name):
    keys = [
        key
        for each in rules_named(name).scoring.PATTERNS
        for key in {name_key(text) for text in (each.id, *each.names, *each.aliases.split(",")) if text}
    ]
    assert len(keys) == len(set(keys))
