import pytest

from tests.game.support import played, refused, scores


@pytest.mark.parametrize(
    ("options", "lines", "dealers"),
    [
        ("rules:hongkong", "A 3fan tsumo; draw; chombo A; C 3fan tsumo", "AAAAB"),
        ("rules:hongkong dealer-stays:win", "A 3fan tsumo; draw", "AAB"),
        ("rules:hongkong dealer-stays:never", "A 3fan tsumo; 詐糊 B; draw", "ABBC"),
        ("rules:hongkong", "A 3fan from:B; also D 3fan from:B", "AB"),
        ("rules:hongkong winners:3", "A 3fan from:B; also D 3fan from:B", "AA"),
        ("rules:taiwan max-streak:2", "draw; A 0tai tsumo; draw", "AAAB"),
    ],
)
def test_who_deals(options, lines, dealers):
    assert "".join(each["dealer"] for each in played(options, f"{lines}; draw")["rounds"]) == dealers


@pytest.mark.parametrize(("length", "deals"), [("east", 4), ("hanchan", 8), ("full", 16)])
def test_the_game_ends_when_the_last_deal_passes(length, deals):
    options, before = f"rules:taiwan length:{length} dealer-stays:win", "draw;" * (deals - 1) + "D 1tai tsumo"
    assert [played(options, before + more)["finished"] for more in ("", "; draw")] == [False, True]


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("rules:hongkong 半銃", "A 4fan from:B; also D 3fan from:B", (-2, -4, -2, 8)),
        ("rules:hongkong 半銃 winners:3", "A 4fan from:B; also D 3fan from:B", (16, -24, 0, 8)),
        ("rules:hongkong 半銃 winners:3", "A 4fan B 出銃", (16, -8, -4, -4)),
        ("rules:hongkong cap:8", "chombo C", (32, 32, -96, 32)),
        ("rules:hongkong", "B 3fan tsumo pao:D", (0, 12, 0, -12)),
        ("rules:taiwan", "draw; chombo B", (320, -840, 260, 260)),
        ("rules:taiwan", "draw; draw; C 1tai tsumo", (-220, -120, 460, -120)),
        (
            "rules:taiwan winners:3",
            "B as:plain flowers:1f from:D door:B; also C as:plain flowers:2f from:D",
            (0, 120, 120, -240),
        ),
    ],
)
def test_scores(options, lines, expected):
    assert scores(options, lines) == expected


def test_only_taiwan_has_a_streak():
    lines = "draw; chombo B; A 3fan tsumo; B 3fan tsumo; draw"
    assert [each["streak"] for each in played("rules:taiwan", lines)["rounds"]] == [0, 1, 1, 2, 0]
    assert "streak" not in played("rules:hongkong", lines)["rounds"][0]


@pytest.mark.parametrize("word", ["streak:1", "連莊:1", "length:east", "max-streak:1", "winners:3"])
def test_a_line_cannot_say_what_the_game_keeps(word):
    assert refused("rules:taiwan", f"A 1tai tsumo {word}").code == "conflict"
