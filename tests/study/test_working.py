"""An answer's working is checked step by step."""

import re
from decimal import Decimal
from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import scorer
from scorer.api.study import Tutor
from scorer.regions.registry import rules_named
from scorer.report.breakdown import headline
from scorer.scoring.outcomes import result_of
from scorer.study.answer_reader import as_read
from scorer.study.marking import mark
from scorer.study.problems import problems
from scorer.text.display import seat_name
from scorer.text.language import LANGUAGES, speaking
from tests.study.support import marked
from tests.support import cli, sample_size

CLOSED_WAIT = "123m456p789s13s99m+2s ron riichi"
NUMBER = re.compile(r"\d+(,\d{3})*(\.\d+)?")
GAMES = ["riichi", "sanma", "mcr", "harbin", "changchun", "tongxiang", "jipinghu", "tuidaohu", "jj"]
GAMES += ["hongkong", "taiwan", "sichuan", "hangzhou"]


def printed_steps(scored):
    """The lines of a breakdown that have numbers: each table's rows, the working, and the result."""
    result = result_of(scored)
    steps = [f"{item.name} {item.value}" for item in result.account.patterns]
    steps += [f"{item.name}: {item.value} fu" for item in result.fu_items]
    steps += map(str, result.account.working)
    paid = {}
    for each in result.account.transfers:
        if each.reason.for_the_hand:
            paid[each.payer] = paid.get(each.payer, 0) + each.amount
    return [
        as_read(each) for each in (*steps, *(f"{seat_name(seat)} -{n}" for seat, n in paid.items()), headline(result))
    ]


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=sample_size(12), derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6), language=st.sampled_from(LANGUAGES), data=st.data())
def test_the_printed_working_is_right_and_any_changed_number_is_wrong_at_its_step(name, seed, language, data):
    rules = rules_named(name)
    (problem,) = islice(problems(rules, seed), 1)
    with speaking(language):
        steps = printed_steps(problem.scored)
        assert mark(rules, problem.scored, "; ".join(steps)).verdict == "right", steps
        numbers = [(place, each) for place, step in enumerate(steps) for each in NUMBER.finditer(step)]
        place, number = data.draw(st.sampled_from(numbers))
        true, step = Decimal(number[0].replace(",", "")), steps[place]
        other = data.draw(st.sampled_from([true + 1, true + 2, true + 10, true + 100, abs(true - 1), 2 * true + 1]))
        # An answer may end on the fan before the cap, the tai with the dealer's, or the points with the kongs.
        result = result_of(problem.scored)
        is_also_true = other in (sum(each.value for each in result.patterns), max(result.deltas.values()))
        assume(
            other != true and not (step is steps[-1] and (is_also_true or (name == "taiwan" and not number.start())))
        )
        changed = f"{step[: number.start()]}{other}{step[number.end() :]}"
        found = mark(rules, problem.scored, "; ".join([*steps[:place], changed, *steps[place + 1 :]]))
    start = sum(len(each) + 2 for each in steps[:place])
    assert found.verdict == "wrong" and start <= found.wrong_step.start < start + len(changed), (changed, steps)


@pytest.mark.parametrize(
    ("line", "step", "why"),
    [
        (f"{CLOSED_WAIT} => 20 base + 10 closed ron + 2 tanki = 32, round up to 40; 1300", "tanki", "a closed wait"),
        (f"{CLOSED_WAIT} => riichi, 20+10+2=34 -> 40fu, 1300", "20+10+2=34", "comes to 32"),
        (f"{CLOSED_WAIT} => riichi 2, 40fu, 2600", "riichi 2", "Riichi is worth 1"),
        (f"{CLOSED_WAIT} => 立直+平和=2番30符", "平和", "does not score"),
        ("3han 40fu => 1280×4=5120, rounded up to 5100", "5120, rounded up to 5100", "does not round up"),
        ("4han 30fu from:W => North pays South 7700", "North pays South 7700", "West: 7,700"),
        ("3han 40fu tsumo => 庄家付2600,闲家各付1200", "闲家各付1200", "West: 1,300"),
        ("10fan from:N rules:mcr => North pays 18, East pays 18", "East pays 18", "East: 8"),
    ],
)
def test_the_first_wrong_step_is_named_with_why(line, step, why):
    record = marked(line)
    found = record["wrong_step"]
    assert (found["text"], record["answer"][found["start"] : found["end"]]) == (step, step)
    assert why in found["why"]


def test_what_was_right_is_said_too():
    line = f"{CLOSED_WAIT} => 20 base + 10 closed ron + 2 tanki = 32, round up to 40; 1300"
    assert marked(line)["right_steps"] == ["round up to 40", "1300"]
    shown = cli("check", "-", stdin=line).stdout
    assert "The first wrong step: tanki" in shown and "No common slip" not in shown


def test_the_value_is_credited_though_no_comma_parts_it_from_the_slip():
    assert marked(f"{CLOSED_WAIT} => riichi 1han 40fu 1200")["right_steps"] == ["riichi 1han 40fu"]


def test_nothing_is_credited_of_a_hand_that_cannot_be_scored():
    assert marked("123m456p678s34s88p+9s ron riichi => riichi, 1 han 30 fu, 1000")["right_steps"] == []


def test_a_pattern_left_out_is_not_blamed_on_one_that_is_named():
    line = "234m456p678s34s88p+5s ron riichi => riichi, pinfu, 2 han 30 fu 2000"
    shown = cli("check", "-", stdin=line).stdout
    assert marked(line)["wrong_step"]["kind"] == "omission"
    assert "What was right: riichi; pinfu" in shown and "You missed Tanyao" in shown and "wrong step" not in shown


def test_a_pattern_that_is_named_is_not_said_to_be_missed():
    assert marked("234m456p678s34s88p+5s ron riichi => riichi tanyao pinfu 2000")["slips"] == []


@pytest.mark.parametrize(
    "answer", ["13OO", "01:30:00", "1:30", "1:30 AM", "riichi, blorp, 1300", "I have riichi and pinfuu, so it is 1300"]
)
def test_what_is_not_understood_is_never_marked(answer):
    assert Tutor("riichi").check(CLOSED_WAIT, answer).mark.verdict == "unreadable"


@pytest.mark.parametrize(
    ("answer", "verdict", "step"),
    [
        ("riichi, pinfu, 1300", "wrong", "pinfu"),
        ("riichi, 1 han 30 fu, 1300", "wrong", "30 fu"),
        ("riichi, 320×4=1200, 1300", "wrong", "320×4=1200"),
        ("riichi, West, 1300", "unreadable", "West"),
        ("riichi, the discarder pays for pinfu, 1300", "unreadable", "pinfu"),
        ("riichi, the discarder pays for pinfu, 2000", "wrong", "pinfu"),
    ],
)
def test_only_an_unmistakable_step_makes_a_right_result_wrong(answer, verdict, step):
    found = Tutor("riichi").check(CLOSED_WAIT, answer).mark
    assert found.verdict == verdict
    assert found.wrong_step.text == step if verdict == "wrong" else f"`{step}`" in str(found.fault)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("3han 40fu tsumo => the dealer pays 2600", "only part of the payment"),
        ("10fan rules:mcr => the discarder pays 18", "only part of the payment"),
        ("10fan rules:mcr => 34 in all, the other two are exempt", "`exempt`"),
    ],
)
def test_what_each_player_pays_is_not_passed_over(line, message):
    record = marked(line)
    assert record["verdict"] == "unreadable" and message in record["answer_error"]["message"]


@pytest.mark.parametrize(
    "line",
    [
        "234m567p34s99s [333z] +5s ron => 1000",
        "234m567p34s99s333z+5s ron riichi => 2600",
        "234m567p34s678s33z+5s ron riichi => 1300",
    ],
)
def test_a_guest_wind_is_named(line):
    assert "guest-wind" in [slip["id"] for slip in marked(line)["slips"]]


@pytest.mark.parametrize(
    ("line", "true", "false"),
    [
        ("111p999s33z77z [999m] +7z ron => 对对和2番，混老头{}番，中1番，共5番，8000点", 2, 3),
        ("234m234p23s678m55p+4s ron rules:mcr => 三色三同順8点、断幺{}点、平和2点、門前清2点で計14点", 2, 3),
        ("19m19p19s1234567z+9s tsumo rules:mcr => 十三幺{}+自摸1=89番", 88, 98),
        (
            "234m789m456s12p66z+3p tsumo riichi => 2翻。辺張2符、發の頭2符、ツモ{}符で26符、30符。500/1000",
            2,
            3,
        ),
        ("4han 30fu ron => 30×64=1920，×{}=7680，进位7700", 4, 5),
        ("3han 30fu ron honba:2 => 3900 + 2 honba x {} = 4500", 300, 400),
        ("[222m] [888p] 555s33p99s+9s ron => 20+2+2+4+{}(九索はロンなので明刻)=32、40符、2600点", 4, 8),
        ("20fan ron from:E fed:W rules:jj => West pays 4, East pays the remaining {}", 16, 17),
    ],
)
def test_a_false_step_beside_a_right_result_is_wrong(line, true, false):
    assert [marked(line.format(each))["verdict"] for each in (true, false)] == ["right", "wrong"]


@pytest.mark.parametrize(
    "line",
    [
        "44m567s23p [666z] [777z] +4p ron => 发、中各1番，2番30符，2000点",
        "5han ron honba:1 => 満貫8000＋300×1＝8300点",
    ],
)
def test_a_value_for_each_and_a_sum_with_its_honba_are_right(line):
    assert scorer.Scorer().check(line).verdict == "right"


def test_working_is_explained_as_well_as_its_result_alone():
    def slips(answer):
        return [slip.id for slip in scorer.Scorer().check(f"3han 30fu => {answer}").slips]

    assert slips("960 x 4 = 3840") == slips("900 x 4 = 3840") == slips("3840") != []


def test_a_payment_rounded_down_is_named():
    assert [slip.id for slip in scorer.Scorer().check("3han 40fu => 5100").slips] == ["rounded-down"]
