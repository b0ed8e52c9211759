import pytest

from scorer.game.replay import replay
from scorer.model.errors import GameError
from tests.game.support import played, refused, scores

ALL_LAST = "draw; draw; B 1han 30fu from:A; adjust A:+1600 B:-1600"  # East 4, level, with nothing on the table


def moves(options, lines):
    """Each hand's round and honba, and those of the hand that would follow."""
    return " ".join(f"{each['round']}-{each['honba']}" for each in played(options, f"{lines}; draw")["rounds"])


def changes(options, lines):
    start = played(options)["scores"]["A"]
    return tuple(score - start for score in scores(options, lines))


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("", "A 1han 30fu from:B; A 1han 30fu tsumo; B 1han 30fu from:C", "E1-0 E1-1 E1-2 E2-0"),
        ("", "draw tenpai:A; draw tenpai:B; draw tenpai:none", "E1-0 E1-1 E2-2 E3-3"),
        ("", "draw riichi:A", "E1-0 E1-1"),
        ("", "draw; draw; draw; draw", "E1-0 E2-1 E3-2 E4-3 S1-4"),
        ("", "C 1han 30fu from:B; also A 1han 30fu from:B", "E1-0 E1-1"),
        ("winners:1", "C 1han 30fu from:B; also A 1han 30fu from:B", "E1-0 E2-0"),
        ("", "B 1han 30fu from:A; also C 1han 30fu from:A; also D 1han 30fu from:A", "E1-0 E1-1"),
        ("", "nagashi A; nagashi C tenpai:B", "E1-0 E2-1 E2-2"),
        ("", "draw; chombo C; adjust A:1 B:-1", "E1-0 E2-1 E2-1"),
        ("rules:sanma", "draw; draw; draw", "E1-0 E2-1 E3-2 S1-3"),
        *(
            ("", f"abort {kind}", "E1-0 E1-1")
            for kind in ("nine-terminals", "four-winds", "four-riichi", "four-kongs", "triple-ron")
        ),
    ],
)
def test_dealer_and_honba(options, lines, expected):
    assert moves(options, lines) == expected


@pytest.mark.parametrize(
    ("options", "lines", "expected", "sticks"),
    [
        ("", "draw tenpai:B", (-1000, 3000, -1000, -1000), 0),
        ("", "draw tenpai:B,D", (-1500, 1500, -1500, 1500), 0),
        ("", "draw tenpai:A,B,D", (1000, 1000, -3000, 1000), 0),
        ("", "draw tenpai:A,B,C,D", (0, 0, 0, 0), 0),
        ("", "draw riichi:B tenpai:C", (-1500, 500, 1500, -1500), 1),
        ("", "draw; draw; A 1han 30fu from:B", (1600, -1600, 0, 0), 0),
        ("", "draw; A 1han 30fu tsumo", (1400, -600, -400, -400), 0),
        ("", "abort four-riichi riichi:A", (-1000, -1000, -1000, -1000), 4),
        ("", "abort four-riichi; B 1han 30fu from:C", (-1000, 4300, -2300, -1000), 0),
        # The winner's riichi is one stick and one han, however it is said.
        ("", "B 123m456p789s34m11z+5m from:C riichi", (0, 1300, -1300, 0), 0),
        ("", "B 123m456p789s34m11z+5m from:C riichi:B", (0, 1300, -1300, 0), 0),
        ("", "B 123m456p789s34m11z+5m from:C riichi riichi:B,D", (0, 2300, -1300, -1000), 0),
        ("", "B 123m456p789s34m11z+5m from:C double-riichi riichi:B", (0, 2600, -2600, 0), 0),
        # The game supplies the winds: B is East in the second hand, so the pung is worth two han.
        ("", "draw; B 123m456p34s99s [111z] +5s from:C", (0, 3200, -3200, 0), 0),
        ("", "draw; nagashi C tenpai:A", (-2000, -4000, 8000, -2000), 0),
        ("", "nagashi A,C riichi:B", (8000, -7000, 4000, -6000), 1),
        ("", "chombo A riichi:B", (-12000, 4000, 4000, 4000), 0),
        ("", "abort four-winds riichi:C; chombo B", (4000, -8000, 1000, 2000), 1),
        ("chombo:20000", "chombo B", (0, 0, 0, 0), 0),
        ("", "B yakuman tsumo pao:C riichi:D", (0, 33000, -32000, -1000), 0),
        ("rules:sanma", "draw tenpai:B", (-1000, 2000, -1000), 0),
        ("rules:sanma", "draw tenpai:B,C", (-2000, 1000, 1000), 0),
        ("rules:sanma", "draw; A 1han 30fu from:C", (1200, 0, -1200), 0),
        ("rules:sanma", "draw; A mangan tsumo", (6200, -4100, -2100), 0),
        ("rules:sanma", "nagashi B", (-4000, 6000, -2000), 0),
        ("rules:sanma", "chombo B", (4000, -6000, 2000), 0),
    ],
)
def test_payments(options, lines, expected, sticks):
    assert (changes(options, lines), played(options, lines)["sticks"]) == (expected, sticks)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", (-1000, 1000, -3300, 3300)),
        ("multi-ron-bonus:each", (-1000, 2300, -3600, 2300)),
        ("winners:1", (-1000, -1000, -1300, 3300)),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_two_winners_in_either_order(options, expected, order):
    """One honba and A's stick are on the table. D comes first after C, and B is in riichi."""
    one, other = ["D 1han 30fu from:C", "B 2han 30fu from:C riichi"][::order]
    assert changes(options, f"abort four-kongs riichi:A; {one}; also {other}") == expected


@pytest.mark.parametrize(
    ("options", "expected", "sticks"),
    [
        ("winners:3", (-3000, 2000, 0, 1000), 0),
        ("winners:2", (0, 0, -1000, 0), 1),
        ("winners:1", (-1000, 2000, -1000, 0), 0),
    ],
)
def test_three_winners(options, expected, sticks):
    lines = "D 1han 30fu from:A; also C 1han 30fu from:A riichi; also B 1han 30fu from:A"
    assert (changes(options, lines), played(options, lines)["sticks"]) == (expected, sticks)


@pytest.mark.parametrize(
    ("options", "lines", "finished"),
    [
        ("start:8000", "B mangan from:C", False),
        ("start:7900", "B mangan from:C", True),
        ("start:7900 busting:off", "B mangan from:C; draw riichi:C", False),
        ("start:1000", "draw riichi:B tenpai:A,C,D", False),
        ("start:900", "draw tenpai:A", True),
        ("start:7900", "chombo B", True),
        ("length:east", f"{ALL_LAST}; A mangan from:B", True),
        ("length:east", f"{ALL_LAST}; A 1han 30fu from:B", False),
        ("length:east extension:off", f"{ALL_LAST}; A 1han 30fu from:B", True),
        ("length:east", f"{ALL_LAST}; adjust A:4000 B:-4000; A 1han 30fu from:B", True),
        ("length:east", f"{ALL_LAST}; adjust A:3000 B:-3000; draw riichi:A", True),
        ("length:east", f"{ALL_LAST}; adjust A:2900 B:-2900; draw riichi:A", False),
        # The dealer stays.
        ("length:east", f"{ALL_LAST}; D mangan from:B", True),
        ("length:east dealer-stop:off", f"{ALL_LAST}; D mangan from:B", False),
        ("length:east", f"{ALL_LAST}; D 1han 30fu from:B", False),
        ("length:east extension:off", f"{ALL_LAST}; D 1han 30fu from:B", False),
        ("length:east", f"{ALL_LAST}; adjust D:2000 B:-2000; draw tenpai:D", True),
        ("length:east", f"{ALL_LAST}; adjust A:12000 C:-12000; D mangan from:B", False),
        ("length:east ties:shared", f"{ALL_LAST}; adjust A:12000 C:-12000; D mangan from:B", True),
        ("length:east", f"{ALL_LAST}; adjust D:9000 B:-9000; abort four-winds", False),
        ("length:east", f"{ALL_LAST}; adjust D:9000 B:-9000; chombo C", False),
        # The extension
        ("length:east", f"{ALL_LAST}; draw; B mangan from:C", True),
        ("length:east", f"{ALL_LAST}; draw; adjust B:9000 C:-9000; draw tenpai:A", False),
        ("length:east", ";".join(["draw"] * 7), False),
        ("length:east", ";".join(["draw"] * 8), True),
        ("", ";".join(["draw"] * 11), False),
        ("", ";".join(["draw"] * 12), True),
        ("rules:ema", ";".join(["draw"] * 8), True),
        ("rules:sanma", ";".join(["draw"] * 8), False),
        ("rules:sanma", ";".join(["draw"] * 9), True),
        ("rules:sanma length:east", "draw; draw; A 1han 30fu from:B", False),
        ("rules:sanma length:east", "draw; draw; A mangan from:B", True),
        ("", "draw; end", True),
    ],
)
def test_when_the_game_ends(options, lines, finished):
    game = played(options, lines)
    assert (game["finished"], game["results"] is not None) == (finished, finished)


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("", "draw", (35, 5, -15, -25)),
        ("", "adjust D:10300 B:200 A:-10500", (-35.5, 5.2, -15, 45.3)),
        ("rules:majsoul", "adjust D:10300 B:200 A:-10500", (-25.5, 5.2, -5, 25.3)),
        ("round-results:on", "adjust D:10300 B:-500 A:-9800", (-35, -15, 5, 45)),
        ("round-results:on", "adjust B:600 C:500 D:400 A:-1500", (-26, 35, 6, -15)),
        ("round-results:on busting:off", "adjust B:26500 A:-26500", (-52, 62, 5, -15)),
        ("rules:mleague", "draw", (0, 0, 0, 0)),
        ("rules:mleague", "adjust A:5000 B:5000 C:-4000 D:-6000", (30, 30, -19, -41)),
        ("", "draw riichi:B", (4, 38, -16, -26)),
        ("rules:wrc", "draw riichi:B", (-6, 17, -6, -6)),
        ("rules:ema", "draw riichi:A,B tenpai:C,D", (-11, -11, 11, 11)),
        ("rules:ema", "draw riichi:A tenpai:B,C,D", (-16, 5.33, 5.33, 5.33)),
        ("chombo:20000", "chombo A", (15, 5, -15, -25)),
        ("", "chombo A chombo:5000", (30, 5, -15, -25)),
        ("rules:sanma", "adjust C:6000 A:-6000", (-31, -5, 36)),
    ],
)
def test_results(options, lines, expected):
    assert tuple(played(options, f"{lines}; end")["results"].values()) == expected


@pytest.mark.parametrize(
    ("options", "lines", "expected", "sticks"),
    [
        ("", "draw riichi:B", (24000, 28000, 24000, 24000), 0),
        ("rules:wrc", "draw riichi:B", (29000, 32000, 29000, 29000), 1),
        ("rules:mleague", "draw riichi:A tenpai:B,C,D", (24000, 25400, 25300, 25300), 0),
        ("rules:mleague three-way-tie:even", "draw riichi:A tenpai:B,C,D", (24000, 25333.34, 25333.33, 25333.33), 0),
    ],
)
def test_leftover_sticks(options, lines, expected, sticks):
    game = played(options, f"{lines}; end")
    assert (tuple(game["scores"].values()), game["sticks"]) == (expected, sticks)
    assert game["rounds"][-1]["scores"] == played(options, lines)["scores"]


@pytest.mark.parametrize(
    ("options", "lines", "code"),
    [
        ("", "end; draw", "conflict"),
        ("", "end; resume round:S1", "conflict"),
        ("", "also B mangan from:A", "conflict"),
        ("", "draw; also B mangan from:A", "conflict"),
        ("", "B mangan tsumo; also C mangan from:A", "conflict"),
        ("", "B mangan from:A; also C mangan from:D", "conflict"),
        ("", "B mangan from:A; also C mangan tsumo", "conflict"),
        ("", "B mangan from:A; also B mangan from:A", "conflict"),
        ("", "B mangan from:A; also A mangan from:A", "conflict"),
        ("", "B 123m456p789s34m11z+5m from:A riichi; also C 123m456p789s34m22z+2m from:A riichi", "conflict"),
        ("", "B mangan from:A; also C mangan", "missing"),
        ("", "B 123m456p34s99s [555z] +5s from:C riichi:B", "conflict"),
        ("", "B mangan tsumo tenpai:A", "conflict"),
        ("", "abort four-winds tenpai:A", "conflict"),
        ("", "draw B:(1111p)", "conflict"),
        ("", "abort bored", "unknown-word"),
        ("start:900", "draw riichi:A", "conflict"),
        ("start:900", "B 1han 30fu tsumo riichi", "conflict"),
        ("start:900", "abort four-riichi", "conflict"),
        ("start:900", "chombo A riichi:B", "conflict"),
        ("rules:wrc", "abort four-winds", "conflict"),
        ("rules:wrc", "nagashi A", "conflict"),
        ("rules:majsoul", "abort triple-ron", "conflict"),
        ("rules:sanma", "abort four-riichi", "conflict"),
        ("", "adjust A:-1000 B:+900", "conflict"),
    ],
)
def test_what_cannot_happen_is_refused_at_its_line(options, lines, code):
    error = refused(options, lines)
    assert (error.fault.code, error.text) == (code, lines.split(";")[-1].strip())


def test_a_first_turn_winner_put_down_no_stick():
    with pytest.raises(GameError, match="`chiihou` and `riichi:`"):
        replay("game\nplayers A B C D\nB 234m567p34567s99p+8s chiihou riichi:B\n")
