"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.support import cli, outcome

RULES = "tuidaohu"


# fmt: off
PATTERNS = [
    ("xiaohu", 2, "345s 888s 23s 44z 567s +1s", "345s 888s 23s 99s 567s +1s"),
    ("qingyise", 4, "345s 23s 99s 567s [888s] +1s", "345s 23s 99p 567s [888s] +1s"),
    ("ziyise", 4, "111z 333z 66z 22z [777z] +2z", "111z 333z 99s 22z [777z] +2z"),
    ("qidui", 4, "2222m 1188p 3377s 1z +1z", "223344m 567p 567s 1z +1z"),
    ("qidui", 4, "223344m 556677m 9m +9m", "223344m 567m 789m 9m +9m"),
    ("sianke", 4, "333m 888p 22s 99m (5555s) +2s", "333m 888p 22s 99m [555s] +2s"),
    ("sianke", 4, "333m 888p 555s 99m 77z +2s wild:7z", "333m 888p 555s 99m 3s 7z +2s wild:7z"),
    ("shibaluohan", 4, "9m (3333m) [888p+8p] [2222s@W] (5555s) +9m", "9m (3333m) [888p] [2222s@W] (5555s) +9m"),
    ("dasanyuan", 4, "555z 99m 66z 234s [777z] +6z", "555z 99m 66z 234s [777z] +9m"),
    ("dasixi", 4, "111z 333z 99s 22z [444z] +2z", "111z 333z 99s 22z [444z] +9s"),
    ("xiaosixi", 4, "111z 333z 23s 22z [444z] +1s", "111z 333z 23s 55z [444z] +1s"),
    ("shisanyao", 4, "19m 19p 19s 1123456z +7z", "111m 99s 111z 77z [999p] +7z"),
]
REQUIREMENTS = [
    ("no called chow", "345m 23s 99m 567s [888p] +4s", "345m 23s 99m 888p [567s] +4s"),
    ("a self-draw or a robbed kong", "as:plain chankan", "as:plain ron"),
]
OPTIONS = [
    ("birds-hit", 159, "as:plain birds:1m", (-2, 6, -2, -2), (-4, 12, -4, -4)),
    ("hit-pays", 3, "as:plain hits:1", (-4, 12, -4, -4), (-5, 15, -5, -5)),
    ("stake", 5, "as:plain (1111p) horses:1m", (-8, 16, -4, -4), (-40, 80, -20, -20)),
    ("kong-fed", 6, "as:plain [1111p@N]", (-2, 9, -2, -5), (-2, 12, -2, -8)),
    ("kong-added", 2, "as:plain [111p+1p@N]", (-3, 9, -3, -3), (-4, 12, -4, -4)),
    ("kong-concealed", 0, "as:plain (1111p)", (-4, 12, -4, -4), (-2, 6, -2, -2)),
]
PAYMENTS = [
    ("as:qingyise,qidui", (-4, 12, -4, -4)),
    ("as:qidui chankan from:E", (-12, 12, 0, 0)),
    ("345m 23s 99m 567s [8888p@N] +4s rinshan", (0, 9, 0, -9)),
    ("345m 23s 99m 567s [8888p@N] +4s", (-2, 9, -2, -5)),
    ("345m 23s 99m [8888p@N] (1111p) +4s rinshan", (-4, 15, -4, -7)),
    ("345m 23s 99m (1111p) [8888p@N] +4s rinshan", (-2, 15, -2, -11)),
    ("345m 23s 99m [1111p@E] [8888p@N] +4s rinshan", (-3, 12, 0, -9)),
    ("345m 23s 99m 567s 888p +4s chankan N:[444s+4s]", (0, 6, 0, -6)),
    ("345m 23s 99m 567s 888p +4s chankan from:N N:[111s+1s]", (-1, 5, -1, -3)),
    ("as:plain E:[1111p@W] W:(2222p)", (-1, 4, 1, -4)),
    # A robbed tile that completes a pung does not leave it concealed; here it is better as the pair.
    ("333m 888p 555s 99m 77z +2s chankan wild:7z", (0, 12, -12, 0)),
    ("as:plain E:[1111p]", "missing"),
    ("as:plain E:[1111p@E]", "conflict"),
    # West loses 2 to South, so the dealer loses 2 more to South.
    ("as:plain horses:3z", (-4, 8, -2, -2)),
    ("as:plain horses:2s3s", (0, 8, -4, -4)),
    ("as:plain chankan from:N horses:4m", (-6, 12, 0, -6)),
    ("as:plain chankan from:N horses:3m", (0, 6, 0, -6)),
    ("as:plain N:[1111p@W] horses:8m", (-1, 8, -8, 1)),
    ("as:plain N:[1111p@E] horses:8m", (-7, 8, -2, 1)),
    ("as:plain horses:12345m", "conflict"),
    ("345m 23s 99m 567s 888p +4s horses:88p", "too-many-copies"),
]
# fmt: on


@pytest.mark.parametrize(
    ("horses", "expected"),
    [
        ("1m 5p 9s 1z 7z", (-4, 8, 1, -5)),
        ("2m 6p 2z 6z", (2, 6, -1, -7)),
        ("3m 7s 3z 5z", (-1, 8, 1, -8)),
        ("4p 8s 4z", (-7, 8, 4, -5)),
    ],
)
def test_the_seat_that_a_horse_rides(horses, expected):
    for horse in horses.split():
        assert outcome(f"as:plain W:[9999m@N] horses:{horse}", RULES) == expected


def test_points_leave_out_kongs_and_horses():
    assert scorer.score("as:plain (1111p) dealer horses:1m", RULES).points == 6


def test_the_breakdown_says_what_a_horse_repeats():
    shown = cli("as:plain W:(1111p) horses:3m rules:tuidaohu").stdout
    assert "3m rides on West: a share again" in shown
    assert "3m rides on West: a kong again" in shown


def test_hongzhong_has_the_patterns_that_its_tiles_can_make():
    assert list(rules_named("hongzhong").patterns) == ["xiaohu", "qingyise", "qidui", "sianke", "shibaluohan"]
