"""A Sichuan hand in a game: kongs and wins in turn, and the reckoning at a draw."""

import pytest

from scorer.game import hints
from scorer.game.replay import replay
from tests.game.support import played, refused, scores, text_of

WAITS_ON_8S = "234m 567m 345s 67s 99m"

# fmt: off
SCORES = [
    ("", "B 0fan tsumo; C 0fan tsumo; D 0fan tsumo", (-6, 6, 2, -2)),
    ("", "B 0fan from:A; C:(1111p)", (-3, 1, 4, -2)),
    ("", "B 0fan from:A; C:[1111p@B]", (-1, -1, 2, 0)),
    ("", "A:[1111p@B]; A:[1111p]; A as:plain [1111p] from:C", (4, -2, -2, 0)),
    ("", "A:[111p+1p] late:1p; A:[111p+1p]", (0, 0, 0, 0)),
    ("", "A:[111p+1p]; B 0fan from:C late:1p", (0, 1, -1, 0)),
    ("", f"A:[888s+8s]; B {WAITS_ON_8S} +8s chankan from:A; draw tenpai:A", (0, 2, -1, -1)),
    ("", f"B {WAITS_ON_8S} +8s chankan A:[888s+8s]", (-2, 2, 0, 0)),
    ("", "A:(1111p); A:[2222p@D]; B 0fan gangpao from:A", (5, -1, -2, -2)),
    ("", "A:(1111p); B 0fan gangpao from:A; draw", (-1, 1, 0, 0)),
    ("", "A:(1111p); B 0fan from:C; draw", (0, 1, -1, 0)),
    ("", "draw A:(1111p) tenpai:A", (12, -4, -4, -4)),
    ("", f"ready B {WAITS_ON_8S}; ready C as:qidui; draw", (-5, 2, 8, -5)),
    ("", "A:(5555p); ready A (5555p) 46p 123s 789s 99s; draw", (12, -4, -4, -4)),
    ("", "ready A [555p] 5p 123s 456s 789s; draw", (6, -2, -2, -2)),
    ("", "ready A 2fan; end", (0, 0, 0, 0)),
    ("", "查叫 A 1番; 荒牌 花猪:B", (6, -26, -2, -2)),
    ("pig-penalty:8", "draw pig:B", (0, -8, 0, 0)),
    ("pig-pays:16", "A 0fan from:D; draw pig:B,C", (33, -32, -32, 31)),
    ("feeder-pays:on", "A:(1111p); A:[2222p@D]; A 1fan [2222p] (1111p) rinshan", (10, -2, -2, -6)),
    ("kong-transfer:on", "A:[111p+1p]; B 0fan gangpao from:A; also C 0fan gangpao from:A; draw", (-2, 1.5, 1.5, -1)),
    ("xueliu:on", "B 0fan tsumo; B 0fan tsumo; C 0fan from:B; D 0fan from:B; draw", (-4, 10, -3, -3)),
]
REFUSALS = [
    ("", "B 0fan from:A; B:(1111p)", "conflict"),
    ("", "B 0fan from:A; C 0fan from:B", "conflict"),
    ("", "B 0fan from:A; ready B 0fan", "conflict"),
    ("", "B 0fan from:A; draw pig:B", "conflict"),
    ("", "B 0fan from:A out:C", "conflict"),
    ("", "B 0fan from:A pig:C", "conflict"),
    ("", "A:[1111p@B]; A:[1111p@C]", "conflict"),
    ("", "A:[1111p@B]; A:(1111p)", "conflict"),
    ("", "A:[1111p@A]", "conflict"),
    ("", "A:[1111p]", "missing"),
    ("", "A:[111p]", "bad-meld"),
    ("", "A:(1111z)", "tile-not-in-set"),
    ("", "A:(1111p) late:1p", "conflict"),
    ("", "A:(1111p) (2222p)", "conflict"),
    ("", "A:(1111p) A:(2222p) A:(3333p) A:(4444p); A:(5555p)", "conflict"),
    ("", f"A:(1111s); ready A {WAITS_ON_8S}", "conflict"),
    ("", "ready A 0fan; B:(1111p)", "conflict"),
    ("", "ready A 0fan; draw tenpai:A", "conflict"),
    ("", "draw tenpai:A pig:A", "conflict"),
    ("", "ready A 0fan tsumo", "conflict"),
    ("", "ready A as:haidi", "conflict"),
    ("", f"ready A {WAITS_ON_8S} +8s", "conflict"),
    ("", "ready A 234m", "tile-count"),
    ("", "ready A 1111m 234s 567s 999s", "not-a-win"),
    ("", f"ready A {WAITS_ON_8S} void:s", "not-allowed"),
    ("kong-transfer:on", "B 0fan gangpao from:A", "missing"),
    ("xueliu:on", "B 0fan from:A; ready B 0fan", "conflict"),
]
# fmt: on


@pytest.mark.parametrize(("options", "lines", "expected"), SCORES)
def test_scores(options, lines, expected):
    assert scores(f"rules:sichuan {options}", lines) == expected


@pytest.mark.parametrize(("options", "lines", "code"), REFUSALS)
def test_refusals(options, lines, code):
    error = refused(f"rules:sichuan {options}", lines)
    assert (error.code, error.line) == (code, 3 + lines.count(";"))


@pytest.mark.parametrize(
    ("lines", "dealers"),
    [
        ("C 0fan tsumo; A 0fan tsumo; B 0fan tsumo; draw; draw", "ACC"),
        ("B 0fan from:D; also C 0fan from:D; draw; A:(1111p)", "AD"),
        ("B 0fan from:D; A 0fan from:D; also C 0fan from:D; C 0fan tsumo; draw; draw", "ABC"),
    ],
)
def test_who_deals(lines, dealers):
    assert "".join(each["dealer"] for each in played("rules:sichuan", lines)["rounds"]) == dealers


def test_a_correction_within_a_hand_is_not_among_its_changes():
    (only,) = played("rules:sichuan", "B 0fan from:A; adjust A:5 D:-5; C 0fan from:A")["rounds"]
    assert (only["changes"], only["winners"]) == ({"A": -2, "B": 1, "C": 1, "D": 0}, ["B", "C"])


def test_a_hand_cannot_hold_a_tile_of_an_earlier_kong():
    (fault,) = played("rules:sichuan", f"A:(9999m); B {WAITS_ON_8S} +8s tsumo")["faults"]
    assert (fault["line"], "All four 9m" in fault["message"]) == (4, True)


def test_nor_can_a_ready_one_but_the_game_still_opens():
    game = played("rules:sichuan", f"A:(9999m); ready B {WAITS_ON_8S}; draw")
    assert ([fault["line"] for fault in game["faults"]], game["scores"]["B"] > 0) == ([4], True)


def test_a_root_may_be_the_kong_that_was_recorded():
    assert "`A as:gen from:B` or as `A as:plain from:B`" in refused("rules:sichuan", "A暗杠九条; A 一根 B点炮").message
    assert scores("rules:sichuan", "C暗杠九条; A 一根 B点炮") == (0, -4, 6, -2)
    assert scores("rules:sichuan", "A暗杠九条; A as:gen from:B") == (10, -6, -2, -2)


def test_a_try_at_a_kong_is_shown_how():
    assert "NAME:(1111p)" in refused("rules:sichuan", "A 暗杠 2").message


def test_players_may_be_called_ready_and_kong():
    assert scores("rules:sichuan", "ready 1fan from:kong; kong:(1111p)", "ready kong C D") == (2, 2, -2, -2)


def test_completion_offers_the_keywords_and_then_the_players():
    game = replay(text_of("rules:sichuan"))
    assert {"ready", "查叫"} <= {*hints.completions(game, "")}
    assert [*hints.completions(game, "查叫 ")] == [*"ABCD"]
