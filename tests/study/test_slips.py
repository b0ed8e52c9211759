"""Each slip is named where it gives the learner's answer, and none is invented."""

import pytest

from tests.oracles.trials import FORMS, trials
from tests.study.support import marked, slip_ids
from tests.support import cli


@pytest.mark.parametrize(
    ("slip", "line"),
    [
        ("wait-fu-missed", "123m456p789s46m11p+5m ron riichi => 1han 30fu 1000"),
        ("set-fu-missed", "999m34m11p [777z] [456p] +5m ron => 1han 30fu 1000"),
        ("ron-pung-concealed", "222m456p789s99m11p+9m ron riichi => 1han 50fu 1600"),
        ("ron-pung-concealed", "222m444p789s99m11p+9m ron riichi => 3han 50fu 6400"),
        ("ron-pung-concealed", "222m444p777s99m11p+9m ron => yakuman"),
        ("closed-ron-missed", "123m456p789s34m11p+5m ron riichi => 2han 20fu 1300"),
        ("closed-ron-added", "123m456p34m11p [777z] +5m ron => 1han 40fu 1300"),
        ("tsumo-fu-missed", "999m456p34m11p (7777z) +5m tsumo => 2han 60fu"),
        ("tsumo-fu-added", "123m456p789s34m11p+5m tsumo => 2han 30fu 500/1000"),
        ("not-rounded", "123m456p789s46m11p+5m ron riichi => 32fu"),
        ("not-rounded", "3han 30fu ron => 3840"),
        ("rounded-down", "5s [111m] [999p] [555z] [333z] +5s ron => 30fu"),
        ("seven-pairs-rounded", "1133m5577p2299s1z+1z ron => 2han 30fu 2000"),
        ("open-minimum-missed", "234m456p34s88p [678s] +5s ron => 1han 20fu 700"),
        ("pattern-missed", "234m456p678s34s88p+5s ron riichi => 2han 30fu 2000"),
        ("pattern-missed", "234m456p34s88p [678s] +5s ron => invalid"),
        ("pattern-missed", "123m456p789s46m11p+5m ron riichi dora:1p => 2han 40fu 2600"),
        ("pattern-missed", "234m456p678s34s88p+5s ron riichi => riichi"),
        ("pattern-not-held", "123m456p789s46m11p+5m ron riichi => riichi tanyao"),
        ("not-reduced", "123456m34s88p [789m] +5s ron => 2han 30fu 2000"),
        ("closed-only", "112233m34s88p [789m] +5s ron => iipeikou 1000"),
        ("indicator-as-dora", "123m456p789s46m11p+5m ron riichi ind:1p => 3han 40fu 5200"),
        ("dealer-swapped", "3han 40fu ron => 7700"),
        ("dealer-swapped", "3han 40fu tsumo dealer => 1300/2600"),
        ("limit-missed", "4han 40fu ron => 10300"),
        ("limit-missed", "rules:mleague 4han 30fu ron => 7700"),
        ("limit-too-low", "8han ron => 12000"),
        ("kiriage-assumed", "4han 30fu ron => 8000"),
        ("worse-reading", "223344m556677p8s+8s ron => 3han 25fu 3200"),
        ("excluded-counted", "123456789m234m5m+5m rules:tuidaohu => 6all"),
        ("extras-included", "3han 40fu ron honba:2 => 5800"),
        ("extras-included", "3han 40fu tsumo honba:1 sticks:1 => 1400/2700"),
        ("extras-included", "123m456p789s1z (2222s) +1z rules:tuidaohu => 12"),
        ("not-enough", "123m567p789s34m11z+5m ron rules:mcr => 2fan 26"),
        ("one-share", "mangan tsumo dealer => 4000"),
        ("one-share", "rules:mcr 8fan ron => 16"),
        ("base-forgotten", "rules:mcr 12fan tsumo => 36"),
        ("base-forgotten", "rules:mcr 12fan ron => 12"),
        ("all-pay-fan", "rules:mcr 12fan ron => 20all"),
        ("unit-left-out", "123m456p789s46m11p+5m ron riichi => 40"),
        ("pattern-missed", "123456789m23p55s+4p tsumo rules:mcr => 20fan"),
        ("pattern-missed", "123456789m23p55s+4p tsumo rules:mcr => invalid"),
        ("pattern-missed", "123m46p11s [777z] [123s] +5p ron rules:harbin => 6"),
        ("pattern-missed", "123m46p11s [777z] [123s] +5p ron rules:changchun => 5"),
        ("pattern-missed", "123m456p789s345m11z wild:9m rules:tongxiang => 1all"),
        ("pattern-missed", "1133m5577p2299s11z rules:tuidaohu => 2all"),
        ("excluded-counted", "123456789m23p55s+4p tsumo rules:mcr => 23fan"),
        ("excluded-counted", "1133m5577p2299s11z rules:changchun => qidui menqing 80"),
        ("cap-forgotten", "123456m777z555z11z tsumo rules:jipinghu => 6fan 64all"),
        ("cap-forgotten", "rules:tongxiang as:duopiao dice:3,3 after-draw => 32all"),
        ("cap-forgotten", "rules:changchun as:haohua-qidui,duibao => 512"),
        ("wild-misused", "12345678m23p55s7z+4p tsumo wild:7z rules:mcr => 7fan"),
    ],
)
def test_the_slip_is_named_first(slip, line):
    assert slip_ids(line)[0] == slip


@pytest.mark.parametrize(
    "line",
    [
        "123m456p789s46m11p+5m ron riichi => 1234",
        "123m456p789s46m11p+5m ron riichi => 6han 90fu",
        # The points of one slip, with han and fu that it would not give
        "123m456p789s46m11p+5m ron riichi => 2han 30fu 1000",
        # Two slips at once: the wait's fu, and the dealer
        "123m456p789s46m11p+5m ron riichi => 1han 30fu 1500",
        "123m456p789s46m11p+5m ron dora:1p => 2han 30fu 2000",
        "123m456p789s46m11p+5m ron riichi => 0",
        "222m444p777s99m11p+9m ron => 90fu",
        "19m19p19s1234566z+7z ron => 24000",
        "19m19p19s1234567z+7z ron rules:majsoul => sanbaiman",
        "123m456p789s34m11z+9m ron riichi => 1300",
        "123m456p789s345m11z rules:tuidaohu => invalid",
        "123m456p789s345m11z rules:tuidaohu => 0",
        "123m456p789s345m11z rules:jipinghu => invalid",
        "123456789m23p55s+4p tsumo rules:mcr => 40fan",
    ],
)
def test_no_cause_is_invented(line):
    assert slip_ids(line) == []


@pytest.mark.parametrize(
    ("line", "slips"),
    [
        ("123m456p789s46m11p+5m ron riichi => 1000", ["wait-fu-missed", "closed-ron-missed"]),
        ("234m456p34s88p [678s] +5s ron => 20fu", ["open-minimum-missed"]),
        ("234m567p22s88s [777z] +8s ron dealer => 1000", ["dealer-swapped"]),
        ("123456789m34s88p+5s ron riichi dora:8p => 8000", ["pattern-missed", "limit-too-low"]),
    ],
)
def test_the_list_is_short_and_the_likeliest_is_first(line, slips):
    assert slip_ids(line) == slips


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("234m456p678s34s88p+5s ron riichi => 2000", "You missed Riichi or Pinfu or Tanyao."),
        ("234m456p678s34s88p+5s ron riichi => riichi pinfu 2000", "You missed Tanyao."),
        ("123456m34m11z [789m] +5m ron => 5han", "You gave Ittsu and Honitsu the closed value."),
    ],
)
def test_the_cause_names_its_patterns(line, message):
    assert marked(line)["slips"][0]["message"].startswith(message)


def test_with_no_slip_it_says_so_and_shows_the_working():
    shown = cli("check", "-", stdin="3han 40fu => 1234\n").stdout
    assert "No common slip gives your answer" in shown
    assert "40 × 2^(3 + 2) = 1,280" in shown


def test_planted_slips_are_named():
    results = list(trials(68, seed=2))
    for wanted in FORMS:
        named = ["named" in columns for _, form, columns in results if form == wanted]
        assert sum(named) >= 0.95 * len(named)
