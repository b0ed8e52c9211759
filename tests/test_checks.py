"""The checks that every rule set shares, and their order."""

import pytest

import scorer
from tests.support import cli_records, refusal


@pytest.mark.parametrize(
    ("line", "code", "says"),
    [
        ("234m567p34567s99p3f+8s", "tile-not-in-set", "3f"),
        ("234m067p34567s99p+8s red-fives:off", "tile-not-in-set", "written 5"),
        ("234m567p34567s99p+8s aka:1 rules:ema", "tile-not-in-set", "red-fives:on"),
        ("111m567p34567s99p+8s dora:5m rules:sanma", "tile-not-in-set", "5m"),
        ("234m567p34567s99p+1f rules:mcr", "tile-not-in-set", "flower"),
        ("567p34567s99p [246m] +8s", "bad-meld", "three in a row"),
        ("567p34567s99p [9m1p2p] +8s", "bad-meld", "three in a row"),
        ("567p34567s99p [567z] +8s", "bad-meld", "three in a row"),
        ("567p34567s99p pon:234m +8s", "bad-meld", "three alike"),
        ("567p34567s99p [222m+3m] +8s", "bad-meld", "four alike"),
        ("567p34567s99p (234m) +8s", "bad-meld", "concealed kong"),
        ("567p34567s99p (2222m@W) +8s", "bad-meld", "Take out the @"),
        ("234m567p34567s99p+8s W:[111z]", "bad-meld", "only kongs"),
        ("234m567p34567s99p+8s ind:999p", "too-many-copies", "5 of 9p"),
        ("234m567p34567s99p+8s discards:999p", "too-many-copies", "5 of 9p"),
        ("234m567p34567s99p+8s W:(2222m)", "too-many-copies", "5 of 2m"),
        ("234m067p34567s99p+8s ind:0p", "too-many-copies", "2 of 0p"),
        ("111m567p34567s44z+8s kita:3 rules:sanma", "too-many-copies", "5 of 4z"),
        ("234m567p34567s99p1f+8s flowers:1f rules:mcr", "too-many-copies", "2 of 1f"),
        ("1" * 300 + "m", "too-many-copies", "300 of 1m"),
        ("234m567p34567s99p1z+8s", "tile-count", "15 tiles"),
        ("234m+8s", "tile-count", "4 tiles"),
        ("234m567p345s9p777z+9p wild:1m rules:tongxiang", "tile-count", "do not count: 777z"),
        ("riichi", "tile-count", "no tiles"),
        ("234m567p34567s99p+8s seat:W dealer", "conflict", "`seat:W` and `dealer`"),
        ("234m567p34567s99p+8s 闲 seat:E", "conflict", "`闲` and `seat:E`"),
        ("234m567p34567s99p+8s from:W tsumo", "conflict", "`from:W` and `tsumo`"),
        ("234m567p34567s99p+8s from:S", "conflict", "add `seat:`"),
        ("234m567p34567s99p+8s rules:ema rules:wrc", "conflict", "`rules:ema` and `rules:wrc`"),
        ("234m567p34567s99p+8s kiriage:on kiriage:off", "conflict", "kiriage:on"),
        ("567p34567s99p [222m@S] +8s seat:S", "conflict", "South is the winner"),
        ("567p34567s99p [234m@W] +8s", "conflict", "who is East"),
        ("234m567p34567s99p+8s W:[1111z@W]", "conflict", "their own kong"),
        ("234m567p34567s99p+8s chiihou riichi", "conflict", "`chiihou` and `riichi`"),
        ("234m567p34567s99p+8s tenhou wall-end", "conflict", "`tenhou` and `wall-end`"),
        ("567p34567s99p (2222m) +8s tenhou", "conflict", "no melds"),
        ("234m567p34567s99p+8s rinshan", "conflict", "needs a kong"),
        ("234m567p34567s99p+5s chankan", "conflict", "other three 5s"),
        ("234m567p34567s99p+8s 3han 30fu", "conflict", "not both"),
        ("1han 30fu from:N rules:sanma", "conflict", "E, S and W"),
        ("234m567p34567s99p+1s", "not-a-win", "wait on 2s, 5s, 8s"),
        ("234m567p3479s99p1z+1s", "not-a-win", "1 tile from ready"),
        ("2244m6688p2222s3z+3z", "not-a-win", "Four alike"),
        ("234m567p34567s99p+8s passed", "furiten", "tsumo"),
    ],
)
def test_refusals(line, code, says):
    error = refusal(line)
    assert error.code == code
    assert says in error.message


def test_faults_are_reported_in_order():
    faults = {
        "syntax": "seat:",
        "unknown-word": "tsmo",
        "tile-not-in-set": "ind:1f",
        "bad-meld": "N:[135m]",
        "too-many-copies": "discards:11111m",
        "tile-count": "[111z]",
        "conflict": "ippatsu",
        "furiten": "passed",
        "no-yaku": "",
    }
    for first, code in enumerate(faults):
        words = reversed(list(faults.values())[first:])
        assert refusal("222m567p34567s99p+8s " + " ".join(words)).code == code


@pytest.mark.parametrize(
    ("line", "assumed"),
    [
        ("234m567p34567s99p+8s", ("seat:S", "round:E", "ron", "from:W")),
        ("234m567p34567s99p8s tsumo dealer round:S", ("+8s",)),
        ("234m567p34567s99p+8s ron seat:N round:E", ("from:S",)),
        ("234m567p34567s99p+8s ron seat:E round:E", ("from:S",)),
        ("234p567p34567s99p+8s ron seat:W round:E rules:sanma", ("from:S",)),
        ("234m567p34567s99p+8s rules:tuidaohu", ("seat:S", "round:E", "tsumo")),
    ],
)
def test_assumptions_are_listed(line, assumed):
    assert scorer.score(line).assumed == assumed


def test_a_short_hand_gets_the_tiles_that_would_complete_it():
    (record,) = cli_records("123m456p789s11z+5m ron riichi")
    offered = {each["tiles"]: each["points"] for each in record["error"]["completions"]}
    assert offered == {"34m": 1300, "46m": 1300, "55m": 1300, "67m": 1300, "5m1z": 2600}


def test_a_completion_that_cannot_win_says_why():
    (record,) = cli_records("222m567p3456s99p+8s")
    assert [(each["tiles"], each["error"]["code"]) for each in record["error"]["completions"]] == [("7s", "no-yaku")]
