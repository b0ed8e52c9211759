import pytest

from scorer.game import hints
from scorer.game.hints import example_line
from scorer.game.replay import replay
from scorer.regions.registry import NAMES
from scorer.text.language import speaking
from tests.game.support import played, refused, scores, text_of


@pytest.mark.parametrize(
    ("rules", "lines", "dealers"),
    [
        ("harbin", "A as:plain tsumo; draw; C as:plain tsumo; A as:plain from:B", "AAABC"),
        ("changchun", "A as:plain tsumo; draw; C as:plain tsumo", "AAAB"),
        ("tuidaohu", "A as:plain; draw; C as:plain", "AAAB"),
        ("jj", "A 8fan tsumo; draw; C 8fan tsumo", "AAAB"),
        ("jipinghu", "C 1fan from:B; also A 1fan from:B; C 1fan from:B", "AAB"),
        ("tongxiang", "C as:pinghu; draw; B as:pinghu; B as:pinghu", "ACCBB"),
        ("tongxiang-hua", "D as:pinghu", "AD"),
        ("mcr", "A 8fan tsumo; draw; C 8fan tsumo; draw", "ABCDA"),
        ("mcr-wmo", "A 8fan tsumo", "AB"),
    ],
)
def test_who_deals(rules, lines, dealers):
    rounds = played(f"rules:{rules}", f"{lines}; draw")["rounds"]
    assert "".join(each["dealer"] for each in rounds) == dealers
    assert {each["honba"] for each in rounds} == {0}


@pytest.mark.parametrize(("rules", "winds"), [("harbin", "EEEESSSSWWWWNNNNEEEE"), ("tongxiang", "E" * 20)])
def test_the_round_wind(rules, winds):
    game = played(f"rules:{rules}", ";".join(f"{winner} as:plain tsumo" for winner in "BCDA" * 5))
    assert ("".join(each["round"][0] for each in game["rounds"]), game["finished"]) == (winds, False)


def test_mcr_ends_after_sixteen_hands():
    assert not played("rules:mcr", "draw;" * 15)["finished"]
    game = played("rules:mcr start:500", "draw;" * 15 + "A 8fan from:B")
    assert (game["rounds"][-1]["round"], game["results"]) == ("N4", {"A": 32, "B": -16, "C": -8, "D": -8})


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("rules:harbin", "B as:jia from:C closed:A,D", (-8, 24, -8, -8)),
        ("rules:harbin stake:0.5 start:100", "draw; D as:mobao", (98, 98, 98, 106)),
        ("rules:harbin", "B as:plain tsumo stake:3", (-6, 18, -6, -6)),
        ("rules:harbin", "adjust A:-0.5 B:+0.25 C:0.25", (-0.5, 0.25, 0.25, 0)),
        ("rules:tongxiang", "draw; draw; adjust A:0; B as:pinghu", (-2, 6, -2, -2)),
        ("rules:tongxiang", "draw; B as:pinghu; B as:pinghu", (-3, 9, -3, -3)),
        ("rules:changchun", "draw B:(2222m) C:egg:567z", (-3, 5, 1, -3)),
        ("rules:tuidaohu", "draw B:[2222m@C]", (0, 3, -3, 0)),
        ("rules:tuidaohu", "draw B:[2222m@C] horses:6p", (3, 3, -6, 0)),
        ("rules:tuidaohu", "B as:plain; C as:plain C:(1111p) D:[999s+9s]", (-7, 1, 9, -3)),
        ("rules:jipinghu", "B 1fan from:A; also D 2fan from:A", (-6, 2, 0, 4)),
        ("rules:jipinghu", "B as:jihu from:A; also C as:jihu from:A; also D as:jihu from:A", (-24, 8, 8, 8)),
        ("rules:jj start:10", "A 24fan from:B; B 24fan from:A", (20, 0, 10, 10)),
    ],
)
def test_payments(options, lines, expected):
    assert scores(options, lines) == expected


@pytest.mark.parametrize(
    ("before", "due"), [("", 1), ("draw;", 2), ("A as:plain; draw;", 3), ("draw;" * 6, 4), ("draw; B as:plain;", 1)]
)
def test_horses_grow_while_the_dealer_stays(before, due):
    def notes(count):
        return played("rules:tuidaohu", f"{before} draw horses:{'12345'[:count]}m")["rounds"][-1]["notes"]

    assert notes(due) == []
    assert refused("rules:tuidaohu", f"{before} draw horses:{'12345'[: due + 1]}m").fault.code == "conflict"
    assert bool(notes(1)) == (due > 1)


def test_horses_are_not_missed_until_the_game_has_used_them():
    rounds = played("rules:tuidaohu", "B as:plain; draw; C as:plain horses:12m; D as:plain")["rounds"]
    assert [each["notes"] for each in rounds] == [[], [], [], ["Horses due to the dealer: 1. Recorded: 0."]]


@pytest.mark.parametrize(
    ("rules", "lines", "code"),
    [
        ("harbin", "B as:plain from:A; also C as:plain from:A", "conflict"),
        ("mcr", "B 8fan from:A; also C 8fan from:A", "conflict"),
        ("harbin", "abort four-winds", "conflict"),
        ("harbin", "nagashi A", "conflict"),
        ("harbin", "draw A:(1111p)", "conflict"),
        ("harbin", "B as:plain", "missing"),
        ("tongxiang", "B as:pinghu after-draw", "conflict"),
        ("tongxiang", "B as:pinghu,after-draw", "conflict"),
        ("tuidaohu", "B as:plain chankan", "missing"),
        ("tuidaohu", "draw B:[1111p]", "missing"),
        ("tuidaohu", "draw B:[1111p@B]", "conflict"),
        ("tuidaohu", "draw (1111p)", "conflict"),
        ("tuidaohu", "draw B:(1111p) horses:1p", "too-many-copies"),
        ("jj", "B 8fan tsumo chips:1,1,1,1", "conflict"),
    ],
)
def test_refusals(rules, lines, code):
    assert refused(f"rules:{rules}", lines).fault.code == code


@pytest.mark.parametrize("rules", NAMES)
@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant"])
def test_the_examples_in_the_help_can_be_played(rules, lang):
    game = replay(text_of(f"rules:{rules}"))
    with speaking(lang):
        examples = [
            example_line(game.rules, line).format(*game.players) for line, _ in hints.examples(game) if "…" not in line
        ]
    for line in examples:
        lines = f"{examples[0]}; {line}" if line.startswith(("also", "同和")) else line
        assert replay(text_of(f"rules:{rules}", lines)).history[-1].line.number == 3


def test_in_hangzhou_the_winner_deals_and_the_streak_grows():
    game = played("rules:hangzhou", "A 0fan; draw; C 0fan; D 0fan")
    assert [(each["dealer"], each["streak"]) for each in game["rounds"]] == [("A", 1), ("A", 2), ("A", 3), ("C", 1)]
    assert game["scores"] == {"A": -3, "B": -4, "C": 6, "D": 1}


@pytest.mark.parametrize("lines", ["A 0fan 二老庄", "A 0fan first-streak:3", "B 0fan from:A; also C 0fan from:A"])
def test_in_hangzhou_the_game_keeps_the_streak_and_a_hand_has_one_winner(lines):
    assert refused("rules:hangzhou dealer-ron:on first-streak:3", lines).code == "conflict"
