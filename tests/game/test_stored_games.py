"""An impossible line is refused when it is entered, and marked where it is already in the file."""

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
        ("rules:sichuan", "", "ready B as:qidui,pengpeng"),
        ("", f"{B} ind:3p", f"{D} ind:9p"),
        ("", f"{B} ind:3p", f"{D} dora:9p"),
        ("", f"{B} chankan", f"{D} houtei"),
        ("", B, "also D 123m456p789s11z23m4m from:C riichi"),
        ("", B, "also D 333m456p789s34m22z+5m from:C riichi"),
        ("", "", "B as:iipeikou,ittsu,haku 40fu from:C"),
    ],
)
def test_an_impossible_line(tmp_path, options, above, line):
    with pytest.raises(scorer.GameError):
        scorer.open_game(saved(tmp_path, options, above)).add(line)
    stored = scorer.open_game(saved(tmp_path, options, f"{above};{line}"))
    number = 4 if above else 3
    assert [fault.line for fault in stored.sheet().faults] == [number]
    assert [fault.line for fault in stored.add("draw").faults] == [number]
    assert stored.edit(number).faults == ()


@pytest.mark.parametrize("format", ["table", "json", "jsonl", "csv", "markdown", "html"])
def test_the_mark_is_in_every_format(tmp_path, format):
    done = cli("game", "show", saved(tmp_path, "busting:off", f"{B} dora:25; draw"), "--format", format)
    assert (done.exit_code, "at most 20 dora" in done.stdout, "draw" in done.stdout.lower()) == (1, True, True)


def test_no_money_moves_until_it_is_mended(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a long path would be wrapped
    path = saved(tmp_path, "busting:off", f"{B} dora:25  # lucky; end")
    saved(tmp_path, "", "A mangan tsumo; end", name="sound.txt")
    settled, ranked = cli("game", "settle", "."), cli("game", "standings", ".")
    assert (settled.exit_code, "game.txt:3" in settled.stdout, "Pays" in settled.stdout) == (1, True, False)
    assert (ranked.exit_code, "game.txt:3" in ranked.stdout, "1 game" in ranked.stdout) == (1, True, True)
    assert "at most 20 dora" in cli("game", "play", path.name, stdin="").stdout
    assert cli("game", "edit", path, 3, f"{B} dora:26").exit_code == 1
    assert cli("game", "edit", path, 3, f"{B} dora:2").exit_code == cli("game", "settle", tmp_path).exit_code == 0
    assert f"{B} dora:2  # lucky\n" in path.read_text()
    scorer.open_game(path).edit(3, f"{B} #")
    assert f"{B}\n" in path.read_text()


def test_faults_are_mended_one_at_a_time(tmp_path):
    game = scorer.open_game(saved(tmp_path, "busting:off", f"Z mangan tsumo; {B} dora:25; Y mangan tsumo"))
    sheet = game.edit(3, "draw")
    assert (sheet.ok, [fault.line for fault in sheet.faults]) == (False, [4, 5])
    assert [fault.line for fault in game.edit(5, "draw").faults] == [4]


def test_speech_is_refused_where_its_notation_is_impossible(tmp_path):
    path = saved(tmp_path, "rules:changchun", "", "小明 小红 老王 阿强")
    with pytest.raises(scorer.GameError, match="No hand has these together"):
        scorer.open_game(path).add("老王点炮，小红胡了七对飘胡")


@pytest.mark.parametrize("change", [("add", "draw"), ("undo",), ("edit", 4, "draw")])
def test_speech_typed_into_the_file_is_saved_as_notation(tmp_path, change):
    path = saved(tmp_path, "", "Ben rons Ann for 3900; Cho mangan tsumo", "Ann Ben Cho Dev")
    getattr(scorer.open_game(path), change[0])(*change[1:])
    assert path.read_text().splitlines()[2] == "Ben points:3900 ron from:Ann  # Ben rons Ann for 3900"


@pytest.mark.parametrize(
    "above",
    ["set stake:2", "stake:2", "game stake=2", "Ann as:jia tsumo", "draw", "Ann self-draws jia", "penalty Ann:1"],
)
def test_a_setting_or_an_event_is_no_title(tmp_path, above):
    path = tmp_path / "game.txt"
    path.write_text(f"{above}\ngame rules:harbin\nplayers Ann Ben Cho Dev\n")
    assert cli_records("game", "show", path)[0]["error"]["line"] == 1
    assert scorer.open_game(path).edit(1).ok


@pytest.mark.parametrize(
    "above", ["Start: 7pm", "Set 1", "Final table", "Ann Ben Cho Dev", "Riichi", "周五 麻将", "2026-03-01"]
)
def test_a_title_is_skipped(tmp_path, above):
    path = tmp_path / "game.txt"
    path.write_text(f"{above}\ngame\nplayers Ann Ben Cho Dev\n", "utf-8")
    assert scorer.open_game(path).add("draw").ok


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
