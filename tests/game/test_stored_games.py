"""A newer check refuses a new line, and only notes one that is already in the file."""

import os

import pytest

import scorer
from tests.game.support import played, saved, scores
from tests.support import cli, cli_records, process

B = "B 123m456p789s34m11z+5m from:C riichi"
D = "also D 123m456p789s34m22z+5m from:C riichi"


@pytest.mark.parametrize(
    ("options", "above", "line"),
    [
        ("", "", f"{B} ind:3p ind:3p"),
        ("", "", f"{B} dora:1,1z"),
        ("", "", "B 点炮 3han 30fu from:C"),
        ("rules:changchun", "", "B as:qidui,piao from:A"),
        ("rules:tuidaohu", "", "draw A:(1111p) A:(2222p) A:(3333p) A:(4444p) A:(5555p)"),
        ("", f"{B} ind:3p", f"{D} ind:9p"),
        ("", f"{B} ind:3p", f"{D} dora:9p"),
        ("", f"{B} chankan", f"{D} houtei"),
        ("", B, "also D 123m456p789s11z23m4m from:C riichi"),
        ("", B, "also D 333m456p789s34m22z+5m from:C riichi"),
    ],
)
def test_a_newer_check(tmp_path, options, above, line):
    with pytest.raises(scorer.GameError):
        scorer.open_game(saved(tmp_path, options, above)).add(line)
    stored = scorer.open_game(saved(tmp_path, options, f"{above};{line}"))
    assert stored.sheet().rounds[0].notes
    assert len(stored.add("draw").rounds) == 2


@pytest.mark.parametrize(
    ("one", "other", "points"),
    [
        ("ind:3p", "", (2600, 3900)),
        ("", "dora:4p", (2600, 3900)),
        ("dora:1", "", (2600, 2000)),
        ("ind:3p", "dora:2", (2600, 7700)),
        ("uraind:3p", "", (2600, 3900)),
        ("", "houtei", (2600, 3900)),
        ("chankan", "", (2600, 3900)),
    ],
)
def test_winners_on_one_discard_share_the_table(tmp_path, one, other, points):
    sheet = scorer.open_game(saved(tmp_path, "", f"{B} {one}")).add(f"{D} {other}")
    assert tuple(win.points for win in reversed(sheet.wins)) == points


def test_they_share_the_winning_tile(tmp_path):
    sheet = scorer.open_game(saved(tmp_path, "", B)).add("also D 345m123m456p22z789s from:C riichi")
    assert [each.winning for win in sheet.wins for each in win.reading if each.winning] == ["5m", "5m"]


def test_a_player_before_the_word_for_dealing_in_pays():
    assert scores("", "B 3han 30fu C 点炮") == scores("", "B 3han 30fu from:C") != scores("", "B 3han 30fu 庄家点炮")


def test_house_rules_lie_beside_the_file_and_not_its_link(tmp_path):
    (tmp_path / "real").mkdir()
    for folder, stake in ((tmp_path, 1), (tmp_path / "real", 5)):
        (folder / "club.toml").write_text(f'base = "mcr"\nstake = {stake}\n')
    os.symlink(saved(tmp_path / "real", "rules:club.toml", "B 8fan tsumo"), tmp_path / "link.txt")
    assert scorer.open_game(tmp_path / "link.txt").sheet().scores["B"] == 240


def test_names_match_in_any_unicode_form_and_keep_their_joiners(tmp_path):
    family, persian = "👨\u200d👩\u200d👧", "علی\u200cرضا"
    game = played("", f"Jose\u0301 mangan from:{family}; علیرضا mangan tsumo", f"A José {family} {persian}")
    assert [each["winners"] for each in game["rounds"]] == [["José"], [persian]]
    assert game["players"][2] == family
    assert cli("game", "new", tmp_path / "new.txt", "José", "Jose\u0301", "C", "D").exit_code == 2
    assert scores("", "Jose\u0301 mangan from:José", "José Jose\u0301 C D") == (17000, 33000, 25000, 25000)


def test_a_title_and_quoted_cells(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(
        'Game night\nFriday, at Ann\'s\n"game","rules:mcr"\n"players","A","B","C","D"\n"B";"8fan tsumo";""\n'
    )
    game = scorer.open_game(path)
    assert game.sheet().scores["B"] == 48
    game.undo()
    with pytest.raises(scorer.FileError, match="nothing to undo"):
        game.undo()
    path.write_text("rules:mcr\ngame\nplayers A B C D\n")
    assert cli_records("game", "show", path)[0]["error"]["line"] == 1


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_line_that_is_saved_says_so_when_its_result_cannot_be_shown(tmp_path):
    path = saved(tmp_path)
    with open("/dev/full", "wb") as full:
        done = process("game", "add", path, "draw", capture_output=False, stdout=full, stderr=-1)
    assert (done.returncode, b"is saved" in done.stderr, path.read_text().count("draw")) == (0, True, 1)


@pytest.mark.parametrize(
    ("options", "lines", "results"),
    [
        ("rules:wrc", "chombo B", (0, -30, 0, 0)),
        ("rules:wrc chombo:mangan", "chombo B", (19, -23, 2, 2)),
        ("rules:mleague", "chombo B", (0, -20, 0, 0)),
        ("rules:ema-2025", "chombo B", (0, -20, 0, 0)),
        ("rules:mleague", "draw riichi:D tenpai:A,B,C,D", (12.1, 12, 11.9, -36)),
        ("rules:majsoul-sanma", "B mangan from:C", (0, 23, -23)),
    ],
)
def test_the_rule_books(options, lines, results):
    assert tuple(played(options, f"{lines}; end")["results"].values()) == results
