import pytest

from scorer import open_game
from scorer.game.replay import replay
from scorer.model.errors import GameError
from tests.game.support import played, refused, saved, scores, text_of
from tests.support import ROOT

ODD_NAMES = "Dora Chi E east Pon Ron riichi 东 小红 123m 3han 1 O'Neil Jean-Luc Ölaf Endo set rules a.b さくら 🀄 🩷"


@pytest.mark.parametrize("name", ODD_NAMES.split())
def test_a_name_may_look_like_anything_else(name):
    players = f"A {name} C D"
    lines = f"{name} 1han 30fu from:A; C 1han 30fu from:{name} riichi:D,{name}; draw tenpai:{name}; chombo {name}"
    assert scores("", f"{lines}; adjust {name}:+100 A:-100", players) == (24900, 19100, 29000, 27000)
    lines = f"draw {name}:(1111p) C:[2222p@{name}] {name}:ankan:3333p; A as:plain {name}:[444p+4p]"
    assert scores("rules:tuidaohu", lines, players) == (1, 10, -4, -7)


@pytest.mark.parametrize(
    "line",
    [
        "b 3HAN 40FU FROM:c",
        "B 3han40fu from=C  # a comment",
        "Ｂ　３番４０符，点炮：Ｃ",
        "\tB, 3han, 40fu, from: C",
        "B 3han 40fu from:C,ron",
        '"B 3han 40fu from:C"',
    ],
)
def test_spellings_of_one_win(line):
    assert scores("", line) == (25000, 30200, 19800, 25000)


@pytest.mark.parametrize(
    ("players", "code"),
    [
        ("A B C", "conflict"),
        ("A B C D E", "conflict"),
        ("Ann ann C D", "conflict"),
        ("A B C Draw", "conflict"),
        ("A B C none", "conflict"),
        ("A B C table", "conflict"),
        ("A B C D:E", "syntax"),
        ("A B C D+", "syntax"),
        ("A B C D\x1b", "syntax"),
    ],
)
def test_bad_players(players, code):
    error = refused("", "", players)
    assert (error.fault.code, error.line) == (code, 2)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("rules:nonesuch", "unknown-word"),
        ("rules:harbin length:east", "unknown-word"),
        ("length:west", "syntax"),
        ("rules:tenhou rules:ema", "conflict"),
        ("start:1 start:2", "conflict"),
        ("tsumo", "conflict"),
        ("format:2", "conflict"),
        ("rules:absent.toml", "missing"),
    ],
)
def test_bad_game_lines(options, code):
    error = refused(options)
    assert (error.fault.code, error.line) == (code, 1)


@pytest.mark.parametrize("word", ["seat:S", "dealer", "闲", "round:E", "honba:1", "2本场", "sticks:1"])
def test_what_the_game_supplies_cannot_be_given(word):
    fault = refused("", f"B mangan tsumo {word}").fault
    assert (fault.code, fault.column) == ("conflict", 16)


@pytest.mark.parametrize(
    ("line", "code", "advice"),
    [
        ("B mangan", "missing", "from:NAME"),
        ("B 123m456p+1s", "tile-count", "14"),
        ("B tsumo", "tile-count", "`B 3han 40fu from:A`"),
        ("B mangan from:W", "unknown-word", "A, B, C, D"),
        ("B mangan ron C", "unknown-word", "Say who dealt in"),
        ("B mangan from", "syntax", "`from:A`"),
        ("B mangan from:", "syntax", "`from:NAME`"),
        ("B mangan from:B", "conflict", "B is the winner"),
        ("B yakuman tenhou", "conflict", "A deals"),
        ("(B mangan tsumo", "syntax", "winner's name and a space"),
        ("B mangan tsumo length:east", "conflict", "`game` line"),
        ("B mangan tsumo rules:ema", "conflict", "`game` line"),
        ("draw chombo:20000", "conflict", "`game` line"),
        ("B mangan tsumo A", "unknown-word", "Two names"),
        ("draw riichi", "conflict", "`riichi:A`"),
        ("drw", "unknown-word", "`draw`"),
        ("Second half", "unknown-word", "#"),
        ("adjust A:-1,00 B:+1,00", "syntax", "no commas"),
        ("adjust A:-1234567890 B:+1234567890", "too-large", "9 digits"),
        ("abort", "syntax", "nine-terminals"),
        ("end now", "syntax", "alone"),
        ("players A B C D", "conflict", "at its top"),
        ("draw #" + "x" * 4096, "too-large", "4,096"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_cure(line, code, advice):
    error = refused("", line)
    assert (error.fault.code, error.line) == (code, 3)
    assert advice in error.fault.message


@pytest.mark.parametrize(("text", "line"), [("", 1), ("players A B C D", 1), ("# note\ngame\n\ndraw", 4)])
def test_the_header_is_needed(text, line):
    with pytest.raises(GameError) as caught:
        replay(text)
    assert (caught.value.fault.code, caught.value.line) == ("missing", line)


def test_the_earliest_fault_is_reported():
    assert refused("", "draw; B mangan; ]]").line == 4


def test_ten_thousand_lines_at_most():
    assert replay(text_of("") + "#\n" * 9997 + "draw\n").state.honba == 1
    assert refused("", "#;" * 9998 + "draw").fault.code == "too-large"


def test_a_hand_may_have_its_own_option():
    assert played("", "B 4han 30fu from:A kiriage:on; C 4han 30fu from:D")["scores"]["D"] == 25000 - 7700
    assert played("", "B 4han 30fu from:A kiriage:on")["scores"]["A"] == 25000 - 8000


def test_house_rules_are_found_beside_the_file(tmp_path):
    (tmp_path / "Club.toml").write_text('base = "harbin"\nstake = 5\n')
    path = saved(tmp_path, "rules:Club.toml", "A as:plain tsumo")
    assert open_game(str(path)).sheet().scores == {"A": 30, "B": -10, "C": -10, "D": -10}


def test_format_1_opens_whole():
    game = open_game(str(ROOT / "tests/formats/game-1.txt")).sheet().to_dict()
    assert [(each["round"], each["honba"], *each["scores"].values()) for each in game["rounds"]] == [
        ("E1", 0, 25000, 28000, 23000, 24000),
        ("E2", 0, 23500, 29500, 23500, 22500),
        ("E2", 1, 20200, 29500, 25800, 24500),
        ("E3", 0, 20200, 29500, 25800, 24500),
        ("E3", 1, 28200, 27500, 21800, 22500),
        ("E4", 2, 30200, 19500, 23800, 26500),
        ("E4", 2, 28500, 18300, 22600, 30600),
        ("E4", 3, 28500, 18300, 22600, 30600),
    ]
    assert game["results"] == {"Ann": 8.5, "小红": -41.7, "Dora": -17.4, "E": 50.6}
