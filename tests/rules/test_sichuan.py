"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from scorer.regions.sichuan.scoring import COMPOUNDS
from tests.support import patterns

RULES = "sichuan"
PLAIN = "234m 567m 345s 67s 22m +8s"

# fmt: off
PATTERNS = [
    ("pinghu", 0, "234m 567m 345s 67s 99m +8s", "234m 567m 345s 67s 99m +8s wall-end"),
    ("gang", 2, "(2222m) [777m+7m] 345s 67s 99m +8s", "[222m] [777m] 345s 67s 99m +8s"),
    ("gen", 1, "[222m] 34m 345s 678s 99m +2m", "(2222m) 45m 345s 678s 99m +3m"),
    ("gen", 2, "2222m 7777m 33s 44s 9s +9s", "2233m 6677m 33s 44s 9s +9s"),
    ("pengpeng", 1, "222m 777m [333s] 66s 99m +6s", "222m 777m [333s] 67s 99m +8s"),
    ("pengpeng", 1, "as:jiangdui jiangdui:on", "as:jiangdui,qidui jiangdui:on"),
    ("jingoudiao", 1, "[222m] (7777m) [333s] [666s] 9m +9m", "[222m] 777m [333s] [666s] 9m +9m"),
    ("qingyise", 2, "123s 345s 567s 78s 22s +9s", "123s 345s 567s 78s 22m +9s"),
    ("qidui", 2, "223344m 667788s 9m +9m", "223344m 567s 789s 9m +9m"),
    ("rinshan", 1, "as:plain (2222m) rinshan", "as:plain (2222m) tsumo"),
    ("chankan", 1, "as:plain chankan", "as:plain ron"),
    ("haidi", 1, "as:plain houtei", "as:plain ron"),
    ("gangpao", 1, "as:plain 杠上炮", "as:plain W:(2222m)"),
    ("jiangdui", 2, "222m 555m 888s 55s 88m +5s jiangdui:on", "222m 555m 888s 55s 99m +5s jiangdui:on"),
    ("yaojiu", 2, "123m 789m 111s 78s 99m +9s yaojiu:on", "123m 789m 111s 78s 99m +6s yaojiu:on"),
    ("menqing", 1, "(2222m) 567m 345s 67s 99m +8s menqing:on", "[222m] 567m 345s 67s 99m +8s menqing:on"),
    ("zhongzhang", 1, f"{PLAIN} zhongzhang:on", "222m 555m 888s 55s 88m +5s jiangdui:on zhongzhang:on"),
    ("tianhu", 3, "as:plain tenhou tiandihu:on", "as:plain tenhou"),
    ("dihu", 2, "as:plain renhou tiandihu:on", "as:plain tenhou tiandihu:on"),
    ("zimo", 1, "as:plain tsumo self-draw-adds:fan", "as:zimo [2222m@N] rinshan self-draw-adds:fan feeder-pays:on"),
]
REQUIREMENTS = [
    ("no called chow", "as:plain [222m]", "as:plain [234m]"),
    ("at most two suits", PLAIN, "234m 567p 345s 67s 22m +8s"),
    ("at most two suits", "1fan [111m] [222p]", "1fan [111m] [222p] [333s]"),
    ("no tile of the suit given up", f"{PLAIN} 缺:筒", f"{PLAIN} 缺条"),
]
OPTIONS = [
    ("stake", 5, "1fan (1111p)", (-2, 8, -4, -2), (-10, 40, -20, -10)),
    ("cap", 4, "as:qingyise,qidui", (0, 8, -8, 0), (0, 16, -16, 0)),
    ("kong-fed", 3, "0fan E:[1111p@N]", (2, 1, -1, -2), (3, 1, -1, -3)),
    ("kong-added", 2, "0fan E:[111p+1p]", (3, 0, -2, -1), (6, -1, -3, -2)),
    ("kong-concealed", 1, "0fan E:(1111p) out:N", (4, -1, -3, 0), (2, 0, -2, 0)),
    ("self-draw-adds", "none", "as:qidui tsumo", (-5, 15, -5, -5), (-4, 12, -4, -4)),
    ("self-draw-adds", "fan", "as:qidui tsumo", (-5, 15, -5, -5), (-8, 24, -8, -8)),
    ("feeder-pays", "on", "as:plain [1111p@N] rinshan", (-5, 17, -5, -7), (0, 6, 0, -6)),
    ("feeder-pays", "on", "as:plain [1111p@N] rinshan out:N", (-5, 12, -5, -2), "conflict"),
    ("kong-transfer", "on", "as:gangpao W:(1111p)", (0, 2, -2, 0), (-2, 6, -2, -2)),
    ("kong-transfer", "on", "as:gangpao", (0, 2, -2, 0), "missing"),
    ("xueliu", "on", "0fan out:N", (0, 1, -1, 0), "conflict"),
    # These two are for a draw, and leave a win alone.
    ("pig-penalty", 8, "0fan", (0, 1, -1, 0), (0, 1, -1, 0)),
    ("pig-pays", 16, "0fan", (0, 1, -1, 0), (0, 1, -1, 0)),
    ("jiangdui", "on", "as:jiangdui", "not-allowed", (0, 8, -8, 0)),
    ("yaojiu", "on", "as:yaojiu", "not-allowed", (0, 4, -4, 0)),
    ("menqing", "on", PLAIN, (0, 1, -1, 0), (0, 2, -2, 0)),
    ("zhongzhang", "on", PLAIN, (0, 1, -1, 0), (0, 2, -2, 0)),
    ("tiandihu", "on", "as:dihu", "not-allowed", (-5, 15, -5, -5)),
]
PAYMENTS = [
    ("5fan tsumo out:E,W", (0, 33, 0, -33)),
    ("0fan seat:N out:S,W", (-1, 0, 0, 1)),
    ("0fan [111p+1p] late:1p", (0, 1, -1, 0)),
    ("0fan gangpao W:(1111p) W:[2222p@E]", (-2, -1, 5, -2)),
    (f"{PLAIN} chankan N:[888s+8s]", (0, 2, 0, -2)),
    ("as:gang,gang (1111p)", (-2, 10, -6, -2)),
    ("as:gang (1111p) (2222p)", (-4, 16, -8, -4)),
    ("as:plain 顺和", "furiten"),
    ("99fan", "too-large"),
    ("as:plain [1111p]", "missing"),
    ("as:plain chankan wall-end", "conflict"),
    ("as:plain out:S", "conflict"),
    ("as:plain out:W from:W", "conflict"),
    ("as:plain out:E,W,N", "conflict"),
    ("as:plain out:N N:(1111p)", "conflict"),
    ("as:plain late:1p", "conflict"),
    ("as:plain 2fan", "conflict"),
    ("as:qidui,pengpeng", "conflict"),
    ("as:qidui,jingoudiao", "conflict"),
    ("as:qidui,gang", "conflict"),
    ("as:qidui rinshan", "conflict"),
    ("as:gen,pengpeng", "conflict"),
    ("as:gen,gen,gang,gang", "conflict"),
    ("as:gang,gang,gang [111m] [222m]", "conflict"),
    ("as:jiangdui,gen jiangdui:on", "conflict"),
    ("as:jiangdui,qingyise jiangdui:on", "conflict"),
    ("as:yaojiu,pengpeng yaojiu:on", "conflict"),
    ("as:yaojiu,zhongzhang yaojiu:on zhongzhang:on", "conflict"),
    ("as:yaojiu,qidui,qingyise yaojiu:on", "conflict"),
    ("as:menqing [111m] menqing:on", "conflict"),
]
# fmt: on


@pytest.mark.parametrize("name", ["四川", "四川麻将", "血战到底", "血戰到底", "川麻"])
def test_chinese_names_choose_it(name):
    assert scorer.score("1fan", name).rules == RULES


def test_one_name_may_stand_for_several_patterns():
    assert patterns("as:清龍七對", RULES) == {"qingyise": 2, "qidui": 2, "gen": 1}


@pytest.mark.parametrize("name", COMPOUNDS)
def test_every_such_name_is_a_possible_hand(name):
    assert len(patterns(f"as:{name} jiangdui:on yaojiu:on", RULES)) > 1
