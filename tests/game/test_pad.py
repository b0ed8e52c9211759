"""The score pad."""

import pytest

from tests.game.support import played, refused, saved, scores
from tests.support import cli, refusal

EIGHT = "A B C D E F G H"


@pytest.mark.parametrize(
    ("options", "players", "lines", "expected"),
    [
        ("", "A B", "B 3 tsumo; A 1.5 from:B", (-1.5, 1.5)),
        ("", EIGHT, "H 1 tsumo; draw; G 2 from:A,H", (-3, -1, -1, -1, -1, -1, 3, 5)),
        ("start:100 stake:2", "A B C", "hand A:+5 B:-2 C:-3; adjust A:-1 B:+1", (109, 97, 94)),
        ("", "A B C", "A 自摸 8分; B 2 C 点炮; 本局 A:-1 C:1", (15, -6, -9)),
    ],
)
def test_scores(options, players, lines, expected):
    assert scores(f"rules:pad {options}", lines, players) == expected


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("A 8", "missing"),
        ("A 8 from:A", "conflict"),
        ("A 8 from:B,B", "conflict"),
        ("A 8 from:B tsumo", "conflict"),
        ("A 8 from:Z", "unknown-word"),
        ("Z 8 tsumo", "unknown-word"),
        ("A 8fan tsumo", "syntax"),
        ("hand A:+1", "conflict"),
        ("chombo A", "missing"),
    ],
)
def test_refusals(lines, code):
    assert refused("rules:pad", lines).code == code


@pytest.mark.parametrize("players", ["A", EIGHT + " I"])
def test_it_seats_two_to_eight(players):
    assert "2-8 players" in refused("rules:pad", "", players).message


def test_rounds_name_their_winners():
    rounds = played("rules:pad", "B 1 tsumo; draw; hand A:1 B:-1", "A B C")["rounds"]
    assert [(each["kind"], each["winners"]) for each in rounds] == [("win", ["B"]), ("draw", []), ("hand", [])]


def test_it_settles(tmp_path):
    path = saved(tmp_path, "rules:记分板", "H 4 from:A", EIGHT)
    assert cli("game", "settle", path, "--format", "csv").stdout.splitlines()[1:] == ["A,H,4"]


@pytest.mark.parametrize("call", [["chart"], ["drill"], ["waits", "123m456p789s34m11z"], ["123m456p789s34m11z+5m"]])
def test_hand_commands_say_what_it_is_for(call):
    done = cli(*call, "--rules", "pad")
    assert done.exit_code
    assert "only keeps a game's score" in done.stdout + done.stderr


def test_the_library_refuses_a_hand():
    assert refusal("123m456p789s34m11z+5m", "pad").code == "not-allowed"
