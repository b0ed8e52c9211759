"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from tests.support import cli, patterns, refusal

RULES = "tongxiang"


# fmt: off
PATTERNS = [
    ("pinghu", 1, "234m 567p 11s 78s 222z +4z wild:4z", "234m 567p 11s 78s 222z +9s wild:4z"),
    ("pinghu", 1, "234m 567p 11s 78s (4444z) +9s wild:4z", "234m 567p 11s 78s (3333z) +9s wild:4z"),
    ("wuhun", 2, "234m 567p 11s 78s 222z +9s wild:4z", "234m 567p 11s 78s 222z +9s wild:3m"),
    ("gangkai", 2, "234m 567p 11s 78s (3333z) +9s rinshan wild:4z", "234m 567p 11s 78s (3333z) +9s wild:4z"),
    ("gangkai", 2, "234m 567p 11s 78s 222z 5z +9s rinshan wild:4z", "234m 567p 11s 78s 222z 5z +9s wild:4z"),
    ("baotou", 2, "234m 567p 789s 222z 4z +1s wild:4z", "234m 567p 789s 222z 1s +4z wild:4z"),
    ("baotou", 2, "234m 567p 789s 222z 4z +4z wild:4z", "234m 567p 78s 222z 1s 4z +4z wild:4z"),
    ("baotou", 2, "234m 567p 79s 222z 44z +1m wild:4z", "234m 567p 17s 222z 44z +1s wild:4z"),
    ("gangbao", 4, "234m 567p 789s 4z [2222z] +1s rinshan wild:4z", "234m 567p 789s 4z [2222z] +1s wild:4z"),
    ("piaohua", 4, "234m 567p 789s 222z 4z +1s wild:4z piao:1", "234m 567p 789s 222z 4z +1s wild:4z piao:0"),
    ("dadiao", 4, "1s [234m] [567p] [789s] (2222z) 1f +1s wild:4z", "1s 222z [234m] [567p] [789s] 1f +1s wild:4z"),
    ("dadiao", 4, "4z [234m] [567p] [789s] [222z] +1s wild:4z piao:1",
     "4z [234m] [567p] [789s] [222z] +1s wild:4z piao:2"),
    ("duopiao", 8, "234m 567p 789s 222z 4z +1s wild:4z piao:3", "234m 567p 789s 222z 4z +1s wild:4z piao:1"),
    ("gangpiao", 8, "234m 567p 789s 4z (2222z) +1s rinshan wild:4z piao:2",
     "234m 567p 789s 4z (2222z) +1s wild:4z piao:1"),
    ("wuhua-dadiao", 8, "1s [234m] [567p] [789s] [222z] +1s wild:4z", "1s [234m] [567p] [789s] [222z] +4z wild:4z"),
    ("wuhua-dadiao", 8, "1s [234m] [567p] [789s] (2222z) +1s wild:4z", "1s [234m] [567p] [789s] (4444z) +1s wild:4z"),
    ("wuhua-dadiao", 8, "as:wuhua-dadiao", "1s 6z [234m] [567p] [789s] [222z] +1s wild:4z"),
    ("tianhu", 16, "234m 567p 11s 78s 222z +9s tenhou wild:4z", "234m 567p 11s 78s 222z +9s chiihou wild:4z"),
    ("sanhua", 2, "234m 567p 11s 78s 222z 5z +9s flowers:18f wild:4z",
     "234m 567p 11s 78s 444z 5z +9s flowers:1f wild:4z"),
    ("dice", 2, "as:plain dice:5,5", "as:plain dice:5,6"),
    ("after-draw", 2, "as:plain after-draw", "as:plain"),
]
REQUIREMENTS = [
    ("four melds (dadiao), to win on a discard",
     "1s [234m] [567p] [789s] (2222z) +1s ron wild:4z", "1s 222z [234m] [567p] [789s] +1s ron wild:4z"),
    ("a last tile that is not a wild, for dadiao to win on a discard",
     "1s [234m] [567p] [789s] (4444z) +1s ron wild:4z", "4z [234m] [567p] [789s] [222z] +4z ron wild:4z"),
    ("a hand that is not baotou, to rob a kong",
     "234m 567p 11s 7s 222z 4z +9s chankan wild:4z", "234m 567p 678s 222z 4z +9s chankan wild:4z"),
]
OPTIONS = [
    ("stake", 10, "as:tianhu dice:1,1", (48, -16, -16, -16), (480, -160, -160, -160)),
    ("cap", 32, "as:duopiao flowers:3 dice:1,1 after-draw", (-16, 48, -16, -16), (-32, 96, -32, -32)),
    ("discard-dadiao", 6, "as:dadiao from:E", (-5, 5, 0, 0), (-6, 6, 0, 0)),
    ("discard-wuhua-dadiao", 12, "as:wuhua-dadiao from:E", (-10, 10, 0, 0), (-12, 12, 0, 0)),
]
PAYMENTS = [
    ("as:plain", (-1, 3, -1, -1)),
    ("as:plain rinshan", (-2, 6, -2, -2)),
    ("as:wuhun dealer W:(2222p)", (6, -2, -2, -2)),
    ("as:baotou rinshan", (-4, 12, -4, -4)),
    ("as:baotou piao:2", (-8, 24, -8, -8)),
    ("as:piaohua rinshan", (-8, 24, -8, -8)),
    ("as:dadiao from:N flowers:3", (0, 10, 0, -10)),
    ("as:wuhua-dadiao from:N after-draw", (0, 16, 0, -16)),
    ("1s [234m] [567p] [789s] [222z] +1s chankan from:N wild:4z", "conflict"),
    ("234m 567p 11s 7s 222z 4z +9s chankan from:N wild:4z dice:2,2", (0, 6, 0, -6)),
    ("1s [234m] [567p] [789s] [222z] +4z ron wild:4z", "not-a-win"),
    # A wild may be a fifth 1s.
    ("1111s 4z 234m 567p 78s +9s wild:4z", (-1, 3, -1, -1)),
    ("234m 567p 11s 78s 222z +9s", "missing"),
    ("234m 567p 11s 78s 222z +9s wild:4z ind:2z", "conflict"),
    ("234m 567p 11s 78s 222z +9s wild:4z rinshan", "conflict"),
    ("234m 567p 11s 78s 222z +4z wild:4z piao:1", "conflict"),
    ("as:plain piao:1", "conflict"),
    ("as:wuhua-dadiao flowers:1", "conflict"),
    ("234m 567p 79s 222z 44z +1m wild:4z piao:3", "too-many-copies"),
    ("234m 567p 11s 78s 222z 1f +9s ind:1f", "too-many-copies"),
    ("as:plain dice:3,7", "syntax"),
]
HUA = [
    ("234m 567p 11s 78s 555z +9s ind:4z", {"wuhun": 2}),
    ("234m 567p 11s 78s 555z +9s ind:5z", {"baotou": 2, "sanhua": 2}),
    ("234m 567p 11s 78s 655z +9s ind:5z", {"pinghu": 1}),
    ("234m 567p 79s 666z 55z +1m ind:5z piao:1", {"piaohua": 4, "sanhua": 2}),
    ("234m 567p 789s 666z 5z +1m ind:5z piao:1", {"piaohua": 4}),
    ("1s [234m] [567p] [789s] [777z] +1s wild:5z", {"wuhua-dadiao": 8}),
    ("as:baotou piao:2", {"duopiao": 8, "sanhua": 2}),
]
HUA_REFUSALS = [
    ("234m 567p 11s 78s 555z +5z ind:5z", "too-many-copies"),
    ("234m 567p 11s 78s 555z +5z wild:5z", "too-many-copies"),
    ("234m 567p 789s 666z 5z +1m ind:5z piao:3", "too-many-copies"),
    ("234m 567p 11s 78s 555z 1f +9s ind:4z", "tile-not-in-set"),
    ("234m 567p 11s 78s 555z +9s ind:4z rinshan", "conflict"),
    ("as:plain flowers:3", "unknown-word"),
]
# fmt: on


@pytest.mark.parametrize(
    ("turned", "wild"), [("5s", "6s"), ("9p", "1p"), ("1z", "2z"), ("4z", "1z"), ("5z", "1z"), ("8f", "1z")]
)
def test_the_wild_follows_the_turned_tile(turned, wild):
    assert patterns(f"234m 567m 789m 345p {wild} +9s ind:{turned}", RULES) == {"baotou": 2}


@pytest.mark.parametrize("hand", ["234m 567p 11s 78s [555z] +9s wild:4z", "234m 567p 789s 222z 4z +7z wild:4z"])
def test_a_dragon_in_play_points_to_the_other_preset(hand):
    refused = refusal(hand, RULES)
    assert refused.code == "tile-not-in-set"
    assert "tongxiang-hua" in refused.message


@pytest.mark.parametrize(("hand", "expected"), HUA)
def test_hua(hand, expected):
    assert patterns(hand, "tongxiang-hua") == expected


@pytest.mark.parametrize(("hand", "code"), HUA_REFUSALS)
def test_hua_refusals(hand, code):
    assert refusal(hand, "tongxiang-hua").code == code


@pytest.mark.parametrize(("hand", "limit"), [("as:duopiao dice:1,1", None), ("as:tianhu dice:1,1", "cap")])
def test_the_cap_is_reported_only_when_it_cuts(hand, limit):
    assert scorer.score(hand, RULES).limit == limit


def test_the_breakdown_shows_the_doublings_and_the_cap():
    shown = " ".join(cli("as:tianhu after-draw rules:tongxiang").stdout.split())
    assert "16 (Heavenly hand) × 2 (After a draw) = 32, cut to the cap of 16" in shown
