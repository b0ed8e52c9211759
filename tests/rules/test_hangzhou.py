"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

from random import Random

import pytest

from scorer.readings.search import readings_of
from scorer.regions import chinese
from scorer.regions.hangzhou import Hangzhou
from scorer.regions.registry import rules_named
from scorer.study.dealer import rare_plan, scored_hand
from tests.support import patterns, sample_size

RULES = "hangzhou"
PLAIN = "234m 567p 345s 6s 5z 22z +8s"
CHOWS = "[234m] [567p] [345s] 6s 5z 22z +8s"
RON = "dealer-ron:on streak:3"

# fmt: off
PATTERNS = [
    ("gen", 2, "2222m 4444p 88s 11z 3z +3z four-alike:1", "2233m 44p 5555z 11z 3z +3z four-alike:1"),
    ("sicaishen", 1, "5555z 123m 456p 789s +1z four-wilds:1", "555z 123m 456p 789s 1z +1z four-wilds:1"),
    ("pinghu", 0, PLAIN, "234m 567p 345s 67s 22z +8s"),
    ("wuhun", 1, "234m 567p 345s 67s 22z +8s", "234m 567p 345s 67s 22z +5z"),
    ("wuhun", 1, "234m 567p 345s 67s 55z +8s wild:1z", "234m 567p 345s 67s 55z +8s"),
    ("baotou", 1, "234m 567p 345s 89s 55z +1z", "234m 567p 345s 8s 1z 55z +1z"),
    ("baotou", 1, "2255m 3377p 4499s 5z +1z", "2255m 3377p 44s 9s 1z 5z +1z"),
    ("baotou", 1, "234m 567p 345s 222z 5z +1z", f"234m 567p 345s 222z 5z +1z from:E {RON}"),
    ("caipiao", 2, "234m 567p 345s 222z 5z +1z piao:2", "234m 567p 345s 222z 5z +1z"),
    ("caipiao", 2, "as:caipiao piao:2", "as:baotou"),
    ("caipiao", 2, "as:caipiao,caipiao piao:1", "as:baotou piao:0"),
    ("gangkai", 1, "as:plain (1111m) (2222m) rinshan", "as:plain (1111m)"),
    ("qidui", 2, "222m 5z 3377p 4499s 1z +1z", "2222m 3377p 4499s 1z +1z"),
    ("haohua-qidui", 4, "2222m 3377p 449s 5z 1z +1z", "5555z 3377p 4499s 1z +1z"),
    ("shifeng", 3, "as:shifeng,wuhun", "as:shifeng,shifeng-bai"),
    ("shifeng-bai", 4, "as:带白十风", "as:十风"),
]
REQUIREMENTS = [
    ("a self-draw", PLAIN, f"{PLAIN} chankan"),
    ("with `dealer-ron`, streak 3 and the dealer as winner or discarder, to win on a discard",
     f"{PLAIN} from:E {RON}", f"{PLAIN} from:W {RON}"),
    ("with `dealer-ron`, a discard that is not a wild",
     f"234m 567p 345s 222z 5z +1z from:E {RON}", f"234m 567p 345s 222z 5z +5z from:E {RON}"),
    ("with `baotou-only`, baotou or gangkai if the hand holds a wild",
     "234m 567p 345s 222z 5z +1z baotou-only:on", f"{PLAIN} baotou-only:on"),
]
OPTIONS = [
    ("four-alike", 1, "2222m 44p 66p 88s 15z 3z +3z", (-32, 64, -16, -16), (-16, 32, -8, -8)),
    ("four-wilds", 1, "as:baotou piao:3 cap:9", (-32, 64, -16, -16), (-64, 128, -32, -32)),
    ("stake", 3, "0fan pao:W", (0, 8, -8, 0), (0, 24, -24, 0)),
    ("cap", 5, "as:haohua-qidui,wuhun", (-32, 64, -16, -16), (-64, 128, -32, -32)),
    ("first-streak", 0, "0fan", (-2, 4, -1, -1), (-1, 3, -1, -1)),
    ("baotou-only", "on", PLAIN, (-2, 4, -1, -1), "not-allowed"),
    ("dealer-ron", "on", f"{CHOWS} dealer from:W 三老庄", "not-allowed", (24, 0, -24, 0)),
]
PAYMENTS = [
    ("1fan 二老庄", (-8, 12, -2, -2)),
    ("1fan dealer streak:9", (48, -16, -16, -16)),
    (CHOWS, (-4, 4, 0, 0)),
    (f"{CHOWS} pao:none", (-2, 4, -1, -1)),
    (f"{CHOWS} pao:W", (-4, 12, -8, 0)),
    ("0fan pao:E", (-4, 4, 0, 0)),
    (f"{PLAIN} pao:E", "conflict"),
    ("0fan pao:N", "conflict"),
    (f"{PLAIN} piao:1", "conflict"),
    ("as:plain piao:1", "conflict"),
    ("as:baotou piao:4", "too-many-copies"),
    ("as:baotou ron", "conflict"),
    ("as:baotou,wuhun", "conflict"),
    ("as:qidui rinshan", "conflict"),
    ("as:shifeng [111m]", "conflict"),
    ("as:shifeng rinshan", "conflict"),
    ("as:plain (5555z)", "bad-meld"),
    ("as:plain streak:1 二老庄", "conflict"),
]
# fmt: on


@pytest.mark.parametrize("name", Hangzhou.COMPOUNDS)
def test_every_name_for_several_patterns_is_a_possible_hand(name):
    assert sum(patterns(f"as:{name}", "杭州麻将").values()) > 1


def test_the_short_cuts_agree_with_a_search_of_every_reading():
    rules, rng, lone = rules_named(RULES), Random(1), 0
    for _, scored in filter(None, (scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(sample_size(600)))):
        readings = readings_of(scored.win, rules.forms)
        is_lone = any(chinese.waits_with_lone_wild(scored.win, reading) for reading in readings)
        assert is_lone == any(hit.pattern.id == "baotou" for hit in scored.value.hits)
        assert scored.value.rank == max(rules.scoring.judge(scored.win, reading).rank for reading in readings)
        lone += is_lone
    assert lone > 10
