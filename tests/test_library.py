import dataclasses
import pickle
from decimal import Decimal

import pytest

import scorer
from tests.support import cli_records, refusal

HAND = "123m456p789s34m11z+5m ron riichi"


def test_the_public_names():
    assert sorted(scorer.__all__) == ["HandError", "Result", "score"]
    assert isinstance(scorer.score(HAND), scorer.Result)


def test_the_dictionary_is_the_json_of_the_command():
    assert scorer.score(HAND).to_dict() == cli_records(HAND)[0]


def test_every_json_key_is_a_field():
    result = scorer.score(HAND)
    assert [key for key in result.to_dict() if not hasattr(result, key)] == []
    assert (result.payments[0].from_, result.reading[1].winning, result.fu_items[0].value) == ("W", "5m", 20)


def test_a_result_cannot_be_changed():
    result = scorer.score(HAND)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.points = 0
    with pytest.raises(TypeError):
        result.deltas["S"] = 0
    result.to_dict()["patterns"][0]["value"] = 99
    assert result.to_dict() == scorer.score(HAND).to_dict()
    assert result.to_dict()["patterns"][0]["value"] == 1


def test_results_and_errors_cross_between_processes():
    result = scorer.score(HAND)
    assert {pickle.loads(pickle.dumps(result))} == {result}
    error = pickle.loads(pickle.dumps(refusal("123m456p789s11z+5m")))
    assert (error.code, error.column, str(error)) == ("tile-count", None, error.message)


@pytest.mark.parametrize(
    ("line", "rules", "options", "points"),
    [
        ("4han 30fu", "riichi", {"kiriage": True}, 8000),
        ("4han 30fu", "wrc", {"kiriage": "off"}, 7700),
        ("4han 30fu kiriage:off", "riichi", {"kiriage": True}, 7700),
        ("4han 30fu rules:tenhou", "riichi", {"kiriage": True}, 8000),
        ("4han 30fu", "riichi", {"double_wind_fu": 2, "return_": 25000, "uma": (15, 5)}, 7700),
        ("as:plain", "harbin", {"stake": 0.1}, Decimal("0.6")),
        ("as:plain", "哈爾濱", {"stake": Decimal("0.005")}, Decimal("0.04")),
        ("8番 规则:国标", "riichi", {}, 32),
        ("2番", "广东鸡平胡", {}, 4),
        ("as:plain rules:harbin", "riichi", {"stake": 2}, 12),
        ("40fan stake:999999999", "jipinghu", {}, 2**40 * 999999999),
    ],
)
def test_options(line, rules, options, points):
    result = scorer.score(line, rules, **options)
    assert (result.points, type(result.points)) == (points, type(points))


@pytest.mark.parametrize(
    ("rules", "options", "says"),
    [
        ("richi", {}, "`riichi`"),
        ("riichi", {"kiriag": True}, "`kiriage`"),
        ("riichi", {"kiriage": 3}, "on|off"),
        ("riichi", {"stake": 2}, "harbin"),
        ("no-such-file.toml", {}, "no-such-file.toml"),
    ],
)
def test_a_wrong_setting_is_a_hand_error(rules, options, says):
    assert says in refusal(HAND, rules, **options).message
