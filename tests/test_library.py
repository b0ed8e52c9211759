import dataclasses
import pickle
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from itertools import count, islice
from pathlib import Path

import pandas
import pytest

import scorer
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.problems import problems
from tests.game.support import saved
from tests.support import cli_records, refusal

HAND = "123m456p789s34m11z+5m ron riichi"


def test_every_type_that_is_returned_is_exported(tmp_path):
    def types_in(value):
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        inner = [getattr(value, "account" if each.name == "_account" else each.name) for each in fields]
        return {type(value)}.union(*map(types_in, value if type(value) is tuple else inner))

    game, riichi = scorer.open_game(saved(tmp_path)), scorer.Scorer()
    returned = (riichi, game, game.add("B mangan tsumo"), riichi.score(HAND), riichi.waits("123m456p789s346m11z"))
    game.add("end")
    season = scorer.standings(tmp_path)
    returned += (
        season,
        scorer.settle(tmp_path),
        riichi.check("3han 40fu => 7700").slips,
        riichi.check("mangan").outcome,
    )
    ours = {
        each for each in types_in(returned) if each.__module__.startswith("scorer") and not issubclass(each, Mapping)
    }
    exported = [getattr(scorer, name) for name in scorer.__all__]
    assert len(ours) >= 19
    assert [each for each in ours if each not in exported and not issubclass(each, scorer.HandError)] == []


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
    assert pickle.loads(pickle.dumps(result)).account.worth == "1 han 40 fu"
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


def test_a_result_is_what_its_constructor_would_make():
    result = scorer.score(HAND)
    assert dataclasses.replace(result) == result
    assert [each.name for each in dataclasses.fields(result)] == [*result.to_dict(), "read_as", "_account"]


@pytest.mark.parametrize("wrong", [None, float("nan"), pandas.NA, b"mangan", 8000])
def test_a_wrong_type_is_named(wrong, tmp_path):
    riichi, game = scorer.Scorer(), scorer.open_game(saved(tmp_path))
    calls = [scorer.score, scorer.Scorer, scorer.open_game, riichi.score, riichi.waits, riichi.score_many, game.add]
    for call in [*calls, lambda lang: scorer.Scorer(lang=lang), lambda rules: scorer.score(HAND, rules)]:
        with pytest.raises(scorer.HandError, match=r"must be .*str.*, not \w+") as caught:
            call(wrong)
        assert isinstance(caught.value, TypeError)


def test_one_string_is_not_many_lines():
    with pytest.raises(TypeError, match="Iterable"):
        scorer.Scorer().score_many(HAND)


def test_many_lines_are_scored_lazily_and_none_is_lost():
    assert next(scorer.Scorer().score_many(f"{han}han 30fu" for han in count(1))).points == 1000
    lines = ["set dealer\n", "mangan\n", "\n", "# note", "Week 3", "riichi", float("nan"), "123m oops"]
    found = [(each.line, each.points if each.ok else each.error.code) for each in scorer.Scorer().score_many(lines)]
    assert found == [(2, 12000), (5, "syntax"), (6, "tile-count"), (7, "syntax"), (8, "unknown-word")]


def test_rows_make_a_table():
    outcomes = scorer.Scorer("harbin").score_many(["as:jia tsumo stake:0.1", "nonsense", "as:plain"])
    table = pandas.DataFrame(each.to_row() for each in outcomes)
    assert table.points.sum() == pytest.approx(7.2)
    assert (table.ok.tolist(), table.error[1], table.patterns[0]) == ([True, False, True], "unknown-word", "jia:2")


def test_waits_are_those_of_the_command():
    for hand in ("123m456p789s34m11z riichi", "123m456p789s346m11z", "159m456p789s34m11z"):
        assert scorer.Scorer().waits(hand).to_dict() == cli_records("waits", hand)[0]
    wait = scorer.Scorer().waits("123m456p789s34m11z").waits[0]
    assert (wait.tile, wait.left, wait.ron.error.code, wait.tsumo.points) == ("2m", 3, "no-yaku", 1100)


def test_threads_share_scorers_and_each_keeps_its_language(monkeypatch):
    monkeypatch.setattr("scorer.model.memo._MOST_KEPT", 3)  # so that the caches are emptied all the time
    lines = [write(each.hand) for each in islice(problems(rules_named("riichi"), 4), 150)] + ["123m oops"]
    scorers = [scorer.Scorer(lang=lang) for lang in ("en", "zh", "ja")] * 2

    def score_all(one):
        return list(one.score_many(lines))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(scorers)) as pool:
            together = list(pool.map(score_all, scorers))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(score_all, scorers))
    assert [each[-1].error.message.isascii() for each in together[:3]] == [True, False, False]


def test_an_open_game(tmp_path):
    path = saved(tmp_path)
    game = scorer.open_game(path, lang="zh")
    empty = game.sheet()
    sheet = game.add("B 3han 40fu from:C", expect=empty.version)
    assert (sheet.scores["B"], sheet.rounds[0].winners, sheet.wins[0].points) == (30200, ("B",), 5200)
    assert sheet == game.sheet() == pickle.loads(pickle.dumps(sheet))
    assert sheet.to_dict() | {"file": str(path)} == cli_records("game", "show", path)[0]
    for stale in (lambda: game.add("draw", expect=empty.version), lambda: game.undo(expect=empty.version)):
        with pytest.raises(scorer.GameChanged, match="没有保存"):
            stale()
    with pytest.raises(scorer.GameError) as caught:
        game.add("Z mangan tsumo")
    assert (caught.value.code, caught.value.line, caught.value.column) == ("unknown-word", 4, 1)
    assert (game.undo(expect=sheet.version), game.sheet()) == ("B 3han 40fu from:C", empty)
    with pytest.raises(scorer.FileError):
        scorer.open_game(tmp_path / "none.txt")


def test_an_evening_from_a_program(tmp_path):
    path = tmp_path / "game.txt"
    game = scorer.new_game(path, ["Ann Lee", "B", "C", "D"], "harbin", options={"stake": 2}, date=date(2026, 3, 1))
    game.add("Ann Lee as:plain tsumo")
    game.add("end")
    season, bill = scorer.standings([path], since="2026-03-01"), scorer.settle(tmp_path, rate=0.5)
    assert [each.to_dict() for each in season] == cli_records("game", "standings", path)
    assert pandas.DataFrame(each.to_row() for each in season).place_1.tolist() == [1, 0, 0, 0]
    assert [bill.to_dict()] == cli_records("game", "settle", path, "--rate", "0.5")
    assert (season[0].player, season[0].games, bill.due["Ann_Lee"], bill.transfers[0].to) == (
        "Ann_Lee",
        1,
        6,
        "Ann_Lee",
    )
    for refused in (lambda: scorer.new_game(path, list("ABCD")), lambda: scorer.standings([path, tmp_path / "none"])):
        with pytest.raises(scorer.FileError):
            refused()
    saved(tmp_path, "", "Z mangan tsumo", name="bad.txt")
    with pytest.raises(scorer.GameError, match=r"bad\.txt:3"):
        scorer.settle(tmp_path)
    with pytest.raises(scorer.HandError, match="`rate`"):
        scorer.settle(path, rate=-1)


def test_a_log_in_memory(tmp_path):
    path = Path(__file__).parent.parent / "examples/log.json"
    log = scorer.read_log(path)
    assert log.sheet().to_dict() | {"file": str(path)} == cli_records("game", "show", path)[0]
    assert [win.points for win in log.wins()] == [each["points"] for each in cli_records("batch", path)]
    for number in (0, 2):
        with pytest.raises(scorer.FileError, match=f"no game {number}"):
            scorer.read_log(path, number)
    with pytest.raises(scorer.FileError):
        scorer.read_log(saved(tmp_path))


def test_an_answer_is_checked():
    assert scorer.Scorer().check("4han 30fu => 8000").slips[0].subjects == ()
    right, wrong = scorer.Scorer().check("3han 40fu => 5200"), scorer.Scorer().check("3han 40fu", "7700")
    assert (right.verdict, right.slips, wrong.verdict, wrong.expected) == ("right", (), "wrong", right.expected)
    assert wrong.to_row()["slips"].split() == [slip["id"] for slip in wrong.to_dict()["slips"]] != []


@pytest.mark.parametrize(
    ("hand", "steps"),
    [
        ("123456789m1111p", 1),
        ("123m456p789s34m11z", 0),
        ("123m456p789s34m11z+5m", -1),
        ("159m456p789s346m11z", 0),
        ("2m", 0),
    ],
)
def test_shanten(hand, steps):
    assert scorer.Scorer().shanten(hand) == steps
