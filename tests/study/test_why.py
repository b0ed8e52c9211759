"""`why`, the ways out of a refusal, and the glossary."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scorer
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.dealer import Plan, dealt_hand, everyday_recipe, rare_plan
from tests.support import HAND_RULES, cli, cli_records


@pytest.mark.parametrize("name", HAND_RULES)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**6), lang=st.sampled_from(["en", "zh", "ja"]))
def test_why_agrees_with_the_score_and_always_gives_a_reason(name, seed, lang):
    rules, chance, asker = rules_named(name), Random(seed), scorer.Scorer(name, lang=lang)
    plans = iter(lambda: rare_plan(chance, rules) if seed % 2 else Plan(everyday_recipe(chance, rules)), None)
    (line,) = map(write, islice(filter(None, (dealt_hand(chance, rules, plan) for plan in plans)), 1))
    (outcome,) = (each.to_dict() for each in asker.score_many([line]))
    counted = outcome if outcome["ok"] else outcome["error"].get("attempt")
    for pattern in rules.scoring.PATTERNS:
        why = asker.why(pattern.id, line)
        assert why.holds != bool(why.reasons), (pattern.id, line)
        assert not any("{" in reason or not reason for reason in why.reasons)
        if counted:
            assert why.holds == any(each["id"] == pattern.id for each in counted["patterns"]), (pattern.id, line)


@pytest.mark.parametrize(
    ("rules", "pattern", "hand", "reasons"),
    [
        (
            "riichi",
            "pinfu",
            "123m456p789s46m99p+5m riichi",
            ["4m 6m waits on the middle tile; Pinfu needs a two-sided wait."],
        ),
        ("riichi", "ピンフ", "[123m] 456p789s45m99p+6m", ["Its open melds are: [123m]; Pinfu needs no open meld."]),
        ("riichi", "all simples", "[234m] 456p678s23s88p+1s", ["It has 1s;"]),
        ("riichi", "tanyao", "234m456p678s13s88p+9m", ["It has 9m, 1s;", "9m does not complete"]),
        ("riichi", "iipeikou", "111222333m456p7s+7s riichi", ["Read as 123m  123m  123m"]),
        ("riichi", "honitsu", "123456789m1122m+2m", ["not counted, because of Chinitsu"]),
        ("riichi", "sanankou", "111m222p33s456s99m+3s riichi", ["since a discard completed 333s"]),
        ("riichi", "renhou", "123m456p789s46m99p+5m riichi", ["turned off"]),
        ("riichi", "pinfu", "3han 30fu", ["no tiles"]),
        ("mcr", "花龙", "123m456p678s234s9m+9m", ["It has 123m 456p, but not 789s;"]),
        ("hongkong", "jihu", "123456789m1122z+2z", ["It scores"]),
        ("mcr", "all-simples", "234m456p678s234s1z+1z", ["It has 1z;"]),
    ],
)
def test_reasons(rules, pattern, hand, reasons):
    given = scorer.Scorer(rules).why(pattern, hand).reasons
    assert len(given) == len(reasons) and all(part in each for part, each in zip(reasons, given, strict=True)), given


@pytest.mark.parametrize(
    ("rules", "hand", "way"),
    [
        ("riichi", "[234m] 456p678s23s88p+1s", "Tanyao fails only on the 1s. 4s would win, with 1 han 30 fu."),
        ("riichi", "123m456p789s46m99p+5m", "With `riichi`, this is 1 han 40 fu (Riichi)."),
        ("riichi", "[123m] 456p678s23s88p+4s", "It has 1m;"),
        ("mcr", "123m456m234p78s99p+9s", "Self-drawn, this is 7 fan"),
    ],
)
def test_ways_out(rules, hand, way):
    flags = ["--rules", rules, *["-o", "minimum=7"] * (rules == "mcr")]
    assert any(way in each for each in cli_records(hand, *flags)[0]["error"]["ways_out"])
    assert way in " ".join(cli(hand, *flags).stdout.split())


@pytest.mark.parametrize(
    ("args", "status"), [(["pinfu", "3han 30fu"], 0), (["pinfu", "3hn"], 1), (["pinfo", "3han 30fu"], 2)]
)
def test_exit_status(args, status):
    assert cli("why", *args).exit_code == status


@pytest.mark.parametrize(
    ("args", "found"),
    [
        (["pinfu"], ("riichi", "pinfu")),
        (["mcr", "清龙"], ("mcr", "pure-straight")),
        (["mcr", "mixed", "straight"], ("mcr", "mixed-straight")),
        (["mixed", "shifted", "chows"], ("mcr", "mixed-shifted-chows")),
        (["tsumo"], ("riichi", "menzen-tsumo")),
        (["riichi", "riichi"], ("riichi", "riichi")),
    ],
)
def test_looking_a_pattern_up(args, found):
    (entry,) = cli_records("rules", *args)
    assert (entry["rules"], entry["id"]) == found
    assert entry["meaning"] in " ".join(cli("rules", *args).stdout.split())


@pytest.mark.parametrize(
    ("rules", "pattern", "hand", "said"),
    [
        ("riichi", "junchan", "123m456p789s11s78m+9m riichi", "needs a 1 or a 9 in every set"),
        ("riichi", "yakuhai", "123m456p333z11z78m+9m riichi", "needs a pung of dragons, the seat wind or"),
        ("riichi", "yakuhai", "111m444p777z999s1z+1z", "not counted"),
        ("riichi", "yakuhai", "3han 30fu", "no tiles"),
        ("riichi", "ittsu", "123456m79m11z123s+1p", "It lacks 8m;"),
        ("mcr", "组合龙", "147m258p36s123s11z+5s", "It lacks 9s;"),
    ],
)
def test_a_reason(rules, pattern, hand, said):
    found = scorer.Scorer(rules).why(pattern, hand)
    assert not found.holds and said in found.reasons[0]


@pytest.mark.parametrize("name", ["yakuhai", "役牌"])
def test_yakuhai_is_any_value_honour(name):
    for hand in ("123m456p777z11z78m+9m", "123m456p222z11z78m+9m seat:S", "as:haku 30fu"):
        assert scorer.Scorer().why(name, hand).holds
    assert cli_records("rules", name)[0]["id"] == "yakuhai"


def test_a_pung_is_concealed_under_mcr_if_the_discard_fits_a_chow():
    assert scorer.Scorer("mcr", options={"minimum": 0}).why("two-concealed-pungs", "33345m777p123s11z+3m").holds
    assert "concealed chow" in cli_records("rules", "mcr", "two-concealed-pungs")[0]["meaning"]
