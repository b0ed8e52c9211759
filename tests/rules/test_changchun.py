"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from tests.support import cli, outcome, patterns

RULES = "changchun"


# fmt: off
PATTERNS = [
    ("menqing", 1, "234m 67p 789s 55m (3333s) +8p", "234m 67p 789s 55m [3333s] +8p"),
    ("menqing", 1, "234m 67p 789s 55m egg:123z +8p", "67p 789s 55m [234m] egg:123z +8p"),
    ("menqing", 1, "223344m 111p 67s 99s +8s", "223344m 11p 66s 99s 8s +8s"),
    ("jia", 1, "234m 68p 789s 55m [333s] +7p", "234m 67p 789s 55m [333s] +8p"),
    ("jia", 1, "234m 89p 789s 55m [333s] +7p", "234m 78p 789s 55m [333s] +9p"),
    ("jia", 1, "2345m 678p 789s [333s] +5m", "22m 55m 678p 789s [333s] +5m"),
    # The other wait would leave no terminal, or be a fifth copy.
    ("jia", 1, "234m 78p 678s 55m [333s] +9p", "234m 78p 789s 55m [333s] +9p"),
    ("jia", 1, "234m 67p 789s 55m [5555p] +8p", "234m 67p 789s 55m [555p] +8p"),
    ("jia", 1, "234m 777p 999s 5m [333s] +5m", "222m 777p 999s 5m [333s] +5m"),
    ("piao", 2, "222m 777p 99s 55m [333s] +5m", "234m 777p 99s 55m [333s] +5m"),
    ("piao", 2, "222m 5m (7777p) egg:567z [333s] +5m", "222m 5m [678p] egg:567z [333s] +5m"),
    ("qidui", 3, "2255m 1188p 3377s 1z +1z", "222m 11p 33s 777s 888p +1p"),
    ("qidui", 3, "2222m 1188p 3377s 1z +1z", "222m 1188p 3377s 11z +2m"),
    ("haohua-qidui", 4, "222m 1188p 3377s 11z +2m", "2222m 1188p 3377s 1z +1z"),
    ("haohua-qidui", 4, "222m 1188p 3377s 11z +4z tsumo bao:4z", "225m 1188p 3377s 11z +4z tsumo bao:4z"),
    ("mobao", 1, "234m 67p 789s 55m [333s] +1z tsumo bao:1z", "234m 67p 789s 55m [333s] +8p tsumo bao:1z"),
    ("mobao", 1, "234m 67p 789s 55m [333s] +8p tsumo bao:8p", "234m 67p 789s 55m [333s] +8p ron bao:8p"),
    ("mobao", 1, "as:mobao", "234m 67p 789s 55m [333s] +8p duibao bao:8p"),
    ("duibao", 2, "234m 67p 789s 55m [333s] +8p 对宝", "234m 67p 789s 55m [333s] +8p tsumo bao:8p"),
]
REQUIREMENTS = [
    ("all three suits", "234m 67p 789s 55m [333s] +8p", "234m 67p 789p 55m [333z] +8p"),
    ("all three suits", "234m 67m 789m 55m egg:9m9p9s +8m", "234m 67m 789m 55m egg:9m1s1s +8m"),
    ("a terminal or an honour", "234m 67p 678s 44z [333s] +8p", "234m 67p 678s 55m [333s] +8p"),
    ("a terminal or an honour", "234m 67p 678s 55m egg:234z +8p", "2255m 3388p 3377s 4s +4s"),
    ("a pung, a kong, an egg, a dragon pair or seven pairs", "234m 67p 789s 66z [345s] +8p",
     "234m 67p 789s 22z [345s] +8p"),
    ("fewer than four open melds, if one is a chow", "5m [222m] [678p] (9999s) [333s] +5m",
     "5m [222m] [678p] [9999s] [333s] +5m"),
    ("fewer than four open melds, if one is a chow", "5m [222m] [888p] [999s] [333s] +5m",
     "5m [222m] [678p] [999s] [333s] +5m"),
    ("a pair of 2s, 5s or 8s, with `pair-258:on`", "234m 67p 789s 55m [333s] +8p pair-258:on",
     "234m 67p 789s 66m [333s] +8p pair-258:on"),
    ("a self-draw, with `self-draw-only:on`", "as:jia tsumo self-draw-only:on", "as:jia chankan self-draw-only:on"),
]
OPTIONS = [
    ("stake", 2, "as:plain tsumo W:(2222p)", (-6, 6, 4, -4), (-12, 12, 8, -8)),
    ("cap", 16, "as:qidui tsumo", (-32, 64, -16, -16), (-16, 48, -16, -16)),
    ("kong-open", 3, "as:plain [2222p] tsumo", (-5, 11, -3, -3), (-7, 17, -5, -5)),
    ("kong-concealed", 3, "as:plain (7777z) tsumo", (-8, 20, -6, -6), (-10, 26, -8, -8)),
    ("egg-laid", 2, "as:plain egg:567z tsumo", (-5, 11, -3, -3), (-6, 14, -4, -4)),
    ("egg-extra", 2, "as:plain egg:56777z tsumo", (-7, 17, -5, -5), (-9, 23, -7, -7)),
    ("pair-258", "on", "234m 67p 789s 66m [333s] +8p", (0, 5, -5, 0), "not-allowed"),
    ("pair-258", "on", "3366m 1199p 3377s 1z +1z", (0, 40, -40, 0), (0, 40, -40, 0)),
    # 6p would win too, but with a pair of 6s.
    ("pair-258", "on", "234m 88m 66p 789s [333s] +6p", (0, 5, -5, 0), (0, 10, -10, 0)),
    ("self-draw-only", "on", "as:plain", (0, 5, -5, 0), "not-allowed"),
]
PAYMENTS = [
    ("as:plain from:N ready:N", (-2, 5, -1, -2)),
    ("as:plain from:N ready:W", (0, 5, 0, -5)),
    ("as:plain from:E ready:E", (-4, 6, -1, -1)),
    ("as:plain from:W ready:W dealer", (8, -2, -4, -2)),
    ("as:menqing,jia tsumo dealer", (48, -16, -16, -16)),
    ("as:piao,jia tsumo", (-16, 32, -8, -8)),
    ("as:qidui,menqing,mobao", (-64, 128, -32, -32)),
    ("as:piao,menqing,duibao (2222p)", (-66, 198, -66, -66)),
    ("as:plain duibao", (-16, 32, -8, -8)),
    ("234m 67p 789s 55m [333s] +8p duibao bao:1z", (-16, 32, -8, -8)),
    ("234m 67p 789s 55m [333s] +1z duibao bao:1z", "not-a-win"),
    # The treasure wins as itself, but is worth more as the middle 6p.
    ("56778p 999m 22s [345s] +9p tsumo bao:9p", (-16, 32, -8, -8)),
    ("234m 67p 789s 55m [333s] +1z ron bao:1z", "not-a-win"),
    # Kongs and eggs are no part of what the discarder pays for the others.
    ("as:plain [1111s] from:N", (-2, 11, -2, -7)),
    ("as:plain [111m+1m] tsumo", (-5, 11, -3, -3)),
    ("as:plain tsumo N:[5555z@S] E:egg:1234z", (0, 4, -6, 2)),
    ("234m 67p 789s 55m [333s] +8p chankan N:[888p+8p]", (0, 5, 0, -5)),
    ("19m 19p 19s 1234567z +1m", "not-a-win"),
]
EGGS = [
    ("1m1p1s", "1m1m1s"),
    ("9m9p9s", "9m9p1m"),
    ("9m9p1s", "2m2p2s"),
    ("134z", "113z"),
    ("567z", "456z"),
    ("5z11s", "55z1s"),
    ("5677z", "5671z"),
    ("111s", "11s"),
]
# fmt: on


@pytest.mark.parametrize(("egg", "no_egg"), EGGS)
def test_what_makes_an_egg(egg, no_egg):
    assert patterns(f"234m 67p 678s 55m egg:{egg} +8p", RULES) == {"menqing": 1}
    assert outcome(f"234m 67p 678s 55m egg:{no_egg} +8p", RULES) == "bad-meld"


@pytest.mark.parametrize(("hand", "limit"), [("as:haohua-qidui tsumo", None), ("as:haohua-qidui,mobao", "cap")])
def test_the_cap_is_reported_only_when_it_cuts(hand, limit):
    assert scorer.score(hand, RULES).limit == limit


def test_duibao_with_another_treasure_is_pointed_out():
    assert "`bao:`" in scorer.score("234m 67p 789s 55m [333s] +8p duibao bao:1z", RULES).notes[0]
    assert scorer.score("234m 67p 789s 55m [333s] +8p duibao bao:8p", RULES).notes == ()


def test_the_breakdown_works_out_kongs_and_eggs():
    shown = cli("as:plain (1111p) egg:5677z tsumo rules:changchun").stdout
    assert "2 × 2 for 1p, 1s or a dragon" in shown
    assert "1 + 1 for tiles past three" in shown
