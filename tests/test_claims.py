"""No word is lost in silence, and nothing impossible is paid."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorer
from scorer.notation.words import RON, TSUMO
from scorer.notation.writer import write, write_meld
from scorer.regions.registry import NAMES, rules_named
from scorer.study.dealer import rare_plan, scored_hand
from scorer.study.problems import problems
from tests.support import deltas, refusal

H = "123m456p789s34m11z+5m"
WITH_PATTERNS = [name for name in NAMES if rules_named(name).patterns]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"{H} riichi ind:3p ind:3p", "`ind:33p`"),
        (f"{H} riichi ind:3p 指示牌:4s", "`ind:3p4s`"),
        (f"{H} riichi dora1 dora1", "`dora:2`"),
        (f"{H} riichi aka:1 aka:1", "`aka:2`"),
        ("yakuman yakuman", "`yakuman:2`"),
        ("yakuman 1yakuman", "`yakuman:2`"),
        ("3han 3han 30fu", "`3han`"),
        ("8fan 8fan rules:mcr", "`fan:16`"),
        ("as:jia as:mobao rules:harbin", "`as:jia,mobao`"),
        ("8fan fed:W fed:W rules:jj", "`fed:W,W`"),
        ("as:plain horses:1m horses:1m rules:tuidaohu", "`horses:11m`"),
        (f"{H} riichi dora:1,1z", "mixes a count"),
        (f"{H} riichi dora:35", "at most 20"),
        ("2han 25fu [123m]", "no meld"),
        ("as:qidui,piao rules:changchun", "Seven pairs"),
        ("as:piao [123p] rules:changchun", "[123p]"),
        ("as:qidui egg:567z rules:changchun", "egg:567z"),
        ("as:hunyise,qingyise rules:jipinghu", "Half flush"),
        ("as:dasanyuan,dasixi rules:tuidaohu", "Big four winds"),
        ("as:sianke [1111p@W] rules:tuidaohu", "[1111p@W]"),
        ("as:wuhun,baotou rules:tongxiang", "No wild"),
        ("as:dadiao tenhou rules:tongxiang", "first turn"),
        ("as:pure-straight,all-simples rules:mcr", "Pure Straight"),
        ("as:mixed-straight,full-flush rules:mcr", "Full Flush"),
        ("as:upper-tiles,lower-four rules:mcr", "Upper Tiles"),
        ("as:all-pungs,edge-wait rules:mcr", "Edge Wait"),
        ("as:all-fives,all-pungs rules:mcr", "All Fives"),
        ("as:melded-hand,two-concealed-pungs rules:mcr", "Melded Hand"),
        ("as:pure-straight,dragon-pung,seat-wind rules:mcr", "Seat Wind"),
        ("as:full-flush [123m] [456p] rules:mcr", "[456p]"),
        ("as:chicken-hand,half-flush rules:mcr", "no other fan"),
        ("as:all-pungs,flower-tiles,flower-tiles flowers:1 rules:mcr", "2 times"),
        ("as:plain W:(1111p) W:(2222p) W:(3333p) W:(4444p) W:(5555p) rules:tuidaohu", "more than 4"),
        ("3han 30fu 闲家 点炮 from:E", "cannot both"),
    ],
)
def test_a_conflict_names_its_cause(line, says):
    error = refusal(line)
    assert (error.code, says in error.message) == ("conflict", True), error.message


@pytest.mark.parametrize(
    ("line", "paid"),
    [
        ("3番30符 庄家 点炮", (-3900, 3900, 0, 0)),
        ("3番30符 庄家点炮", (-3900, 3900, 0, 0)),
        ("3翻30符 親，放銃", (-3900, 3900, 0, 0)),
        ("3番30符 北家 放炮 庄家", (5800, 0, 0, -5800)),
        ("3番30符 庄家 闲家 点炮", (5800, -5800, 0, 0)),
        ("3番30符 庄家 点炮:北", (5800, 0, 0, -5800)),
        ("3番30符 庄家 荣和", (5800, -5800, 0, 0)),
        ("3han 30fu dealer discard", (5800, -5800, 0, 0)),
        ("honba2、3han 30fu", (0, 4500, -4500, 0)),
        ("Sticks1: 3han 30fu", (0, 4900, -3900, 0)),
        (f"{H} riichi dora:1,2,4m", (0, 8000, -8000, 0)),
    ],
)
def test_who_pays(line, paid):
    assert deltas(line) == paid


@pytest.mark.parametrize(
    ("line", "points", "says"),
    [
        ("2han 30fu dora:2", 2000, "`dora:2`"),
        ("2han 30fu double-riichi ind:1m", 2000, "`double-riichi`, `ind:1m`"),
        ("8番 花2 rules:mcr", 32, "`花2`"),
        ("1f 8fan rules:mcr", 32, "`1f`"),
        ("3han 30fu ron ron", 3900, "counts once"),
        ("2yakuman rules:ema", 32000, "at most 1"),
        ("9yakuman", 128000, "at most 4"),
        ("9yakuman rules:majsoul", 192000, "at most 6"),
        ("3yakuman rules:majsoul stack-yakuman:off", 64000, "at most 2"),
    ],
)
def test_what_adds_nothing_is_noted(line, points, says):
    result = scorer.score(line)
    assert (result.points, any(says in note for note in result.notes)) == (points, True)


@given(st.sampled_from(WITH_PATTERNS), st.integers())
def test_what_a_real_hand_holds_is_never_called_impossible(name, seed):
    rules, rng = rules_named(name), Random(seed)
    for _, scored in filter(None, (scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(8))):
        named = ",".join(hit.pattern.id for hit in scored.value.hits) or "plain"
        try:
            scorer.score(" ".join([*map(write_meld, scored.win.melds), f"as:{named}"]), name)
        except scorer.HandError as error:
            assert not error.message.startswith("No hand"), named


def gist(line, name):
    try:
        return scorer.score(line, name).to_dict() | {"input": ""}
    except scorer.HandError as error:
        return error.code


# Under "Words that earn nothing" in docs/notation.md: these count only where they touch the hand.
OF_THE_TABLE = {"ind", "uraind", "bao", "wild", "horses", "dice", "ready", "closed", "flowers", "kita", "piao", "out"}


def is_documented_to_earn_nothing(said, hand):
    if said.word in (RON, TSUMO):  # where another word says it too
        return any(said.facts[1] in other.facts for other in hand.words if other is not said)
    is_a_circumstance = said.word.kind is None and said.word.role is None
    return is_a_circumstance or said.word.name in OF_THE_TABLE


@given(st.sampled_from(WITH_PATTERNS), st.integers(0, 10**6), st.sampled_from([None, "payments"]))
def test_no_word_is_repeated_or_left_out_in_silence(name, seed, topic):
    rules = rules_named(name)
    hand = next(problems(rules, seed, topic)).hand
    whole = gist(write(hand), name)
    for said in hand.words:
        assert gist(write(hand.saying([*hand.words, said])), name) != whole, said.text
        if gist(write(hand.saying(each for each in hand.words if each is not said)), name) == whole:
            assert is_documented_to_earn_nothing(said, hand), f"{said.text} in {write(hand)}"


@pytest.mark.parametrize("said", ["has:zhongzhang", "中张", "断幺九"])
def test_a_pattern_that_is_turned_off_is_said_to_be(said):
    line = f"[777m] 234m456p67p22p+8p {said}"
    error, as_named = refusal(line, "sichuan"), refusal("as:zhongzhang", "sichuan")
    assert (error.code, error.message.startswith(as_named.message)) == (as_named.code, True), error.message
    assert "turned off" in error.message
    assert scorer.score(f"{line} zhongzhang:on", "sichuan").fan == 1
