import csv
import json
from datetime import date

import pytest

from scorer.text.safe import width
from tests.game.support import saved
from tests.support import cli, cli_records

NAMES = "欧阳小明 小红 Bartholomew 阿强"
LINES = "小红 yakuman from:阿强 riichi; also 欧阳小明 2yakuman from:阿强; draw riichi:小红; chombo 阿强; end"


def test_an_evening(tmp_path):
    path = tmp_path / "game.txt"
    assert "Next: East 1, Ann deals" in cli("game", "new", path, "Ann", "Ben", "Cho", "Dev", "-o", "kiriage=on").stdout
    added = cli("game", "add", path, "Ben", "4han", "30fu", "from:Cho", "riichi:Dev")
    assert added.exit_code == 0
    assert "Cho → Ben  8,000" in added.stdout
    assert "Ann 25,000   Ben 34,000   Cho 17,000   Dev 24,000" in added.stdout
    assert len(added.stdout.splitlines()) < 10
    assert "Next: East 2, Ben deals" in added.stdout
    header = f"game rules:riichi kiriage:on date:{date.today()}\nplayers Ann Ben Cho Dev\n"
    assert path.read_text() == header + "Ben 4han 30fu from:Cho riichi:Dev\n"
    assert cli("game", "undo", path).stdout == "Ben 4han 30fu from:Cho riichi:Dev\n"
    assert (cli("game", "undo", path).exit_code, path.read_text()) == (1, header)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["A", "B", "C"], "4 players"),
        (["A", "a", "C", "D"], "Two players"),
        (["A B", "a_b", "C", "D"], "Two players"),
        (["A", "B", "C", "D#"], "cannot be a name"),
        (["A", "B", "C", ""], "cannot be a name"),
        (["A", "B", "C", "end"], "meaning of its own"),
        (["A", "B", "C", "D", "--rules", "harbn"], "harbin"),
        (["A", "B", "C", "D", "-o", "stake=2"], "no option"),
        (["A", "B", "C", "D", "-o", "length=long"], "hanchan"),
    ],
)
def test_a_wrong_start_makes_no_file(tmp_path, arguments, cause):
    done = cli("game", "new", tmp_path / "game.txt", *arguments)
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in done.stderr


def test_house_rules_are_named_from_the_game_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    (tmp_path / "club.toml").write_text('base = "harbin"\nstake = 5\n')
    cli("game", "new", "games/g.txt", *"ABCD", "--rules", "club.toml")
    assert (tmp_path / "games/g.txt").read_text().startswith("game rules:../club.toml date:")
    assert cli_records("game", "add", "games/g.txt", "A as:plain tsumo")[0]["scores"]["A"] == 30


@pytest.mark.parametrize("line", ["B mangan", "also B mangan from:A", "# a comment", "", "draw\ndraw", "game"])
def test_a_refused_line_changes_nothing(tmp_path, line):
    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    done = cli("game", "add", path, line)
    assert (done.exit_code, path.read_bytes()) == (1, before)
    assert "Nothing was saved." in done.stdout
    assert cli_records("game", "add", path, line)[0]["error"]["line"] == 4


def test_a_second_winner_may_follow_the_win_that_ended_the_game(tmp_path):
    path = saved(tmp_path, "", "B yakuman from:A")
    done = cli("game", "add", path, "also C 1han 30fu from:A", "--full")
    assert "In all: A -33,000, B +32,000, C +1,000" in done.stdout
    assert "in place of those shown before" in done.stdout


@pytest.mark.parametrize("command", [["show"], ["settle"], ["add", "draw"]])
def test_a_fault_in_the_file_is_shown_with_its_place(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, "", "# a note; B mangan frm:A; draw")
    done = cli("game", command[0], "game.txt", *command[1:])
    assert done.exit_code == 1
    assert done.stdout.startswith("game.txt:4: `frm:A`")
    assert "\n  B mangan frm:A\n           ^\n" in done.stdout


def test_undo_takes_a_faulty_line_and_leaves_comments(tmp_path):
    path = saved(tmp_path, "", "draw; players what ]]; # kept")
    assert cli_records("game", "undo", path) == [{"ok": True, "removed": "players what ]]"}]
    assert path.read_text().endswith("D\ndraw\n# kept\n")


@pytest.mark.parametrize("text", ["milk\neggs\nbread\n", "game\n", ""])
@pytest.mark.parametrize("command", [["undo"], ["add", "players A B C D"]])
def test_a_file_that_is_no_game_is_left_alone(tmp_path, text, command):
    path = tmp_path / "list.txt"
    path.write_text(text)
    assert (cli("game", command[0], path, *command[1:]).exit_code, path.read_text()) == (1, text)


@pytest.mark.parametrize("command", [["show"], ["settle"], ["undo"], ["add", "draw"]])
@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_an_unreadable_file(tmp_path, command, name):
    done = cli("game", command[0], tmp_path / name, *command[1:])
    assert (done.exit_code, done.stdout) == (2, "")
    assert str(tmp_path) in done.stderr


def test_show_gives_an_object_for_each_file(tmp_path):
    files = [saved(tmp_path, "", "B mangan", name="bad.txt"), tmp_path / "absent.txt", saved(tmp_path, "", "draw")]
    bad, absent, good = cli_records("game", "show", *files)
    assert (bad["ok"], bad["error"]["code"], bad["error"]["line"]) == (False, "missing", 3)
    assert (absent["ok"], absent["file"]) == (False, str(files[1]))
    assert (good["ok"], good["players"], good["rules"], good["results"]) == (True, list("ABCD"), "riichi", None)
    assert json.loads(cli("game", "show", files[2], "--format", "json").stdout) == good


def test_the_sheet(tmp_path):
    path = saved(tmp_path, "", "B mangan from:A; also C 1han 30fu from:A; B 1han 30fu tsumo; draw riichi:D; end")
    rows = [" ".join(line.split()) for line in cli("game", "show", path, env={"COLUMNS": "120"}).stdout.splitlines()]
    assert "3 E1 B, C from A: mangan; 1 han 30 fu -9000 16000 +8000 33000 +1000 26000 25000" in rows
    assert "6 E2-1 Draw -1000 14500 -1000 33500 -1000 24500 +2000 26500" in rows
    assert "1 B 34,500 +44.5 2 0" in rows
    assert "4 A 14,500 -10,000 -35.5 0 1" in rows
    assert "Riichi sticks left over: 1, to B." in rows


def test_csv_has_a_row_for_each_player_and_line(tmp_path):
    path = saved(tmp_path, "", "-x mangan from:A", "A -x C D")
    rows = list(csv.DictReader(cli("game", "show", path, "--format", "csv").stdout.splitlines()))
    assert [(row["player"], row["change"], row["score"]) for row in rows[:2]] == [
        ("A", "-8000", "17000"),
        ("'-x", "8000", "33000"),
    ]


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
@pytest.mark.parametrize("command", ["show", "settle"])
def test_output_fits_and_aligns_with_chinese_names(tmp_path, lang, command):
    lines = cli("game", command, saved(tmp_path, "busting:off", LINES, NAMES), "--lang", lang).stdout.splitlines()
    assert max(map(width, lines)) <= 80
    rules = [index for index, line in enumerate(lines) if line.startswith("--")]
    assert rules
    assert all(width(lines[index + 1]) == width(lines[index]) for index in rules)


@pytest.mark.parametrize("format", ["table", "json", "jsonl", "csv", "markdown"])
def test_every_command_has_every_format(tmp_path, format):
    path = tmp_path / "game.txt"
    for command in (["new", *"ABCD"], ["add", "B mangan tsumo"], ["show"], ["settle"], ["undo"]):
        done = cli("game", command[0], path, *command[1:], "--format", format)
        assert done.exit_code == 0
        assert json.loads(done.stdout)["ok"] if "json" in format else done.stdout


@pytest.mark.parametrize("format", ["json", "markdown", "html", "table"])
def test_several_sheets_are_one_document_written_as_they_come(tmp_path, monkeypatch, format):
    paths = [saved(tmp_path, "", "draw; draw", name=f"{number}.txt") for number in range(4)]
    with monkeypatch.context() as patch:
        patch.setattr("scorer.cli.output.write", lambda text, *_: paths[-1].unlink(missing_ok=True))
        assert cli("game", "show", *paths, "--format", format).exit_code == 2  # the last was not yet read
    monkeypatch.chdir(tmp_path)  # a long path would be wrapped
    text = cli("game", "show", ".", "--format", format).stdout
    assert [text.count(f"{number}.txt") > 0 for number in range(3)] == [True] * 3
    assert (text.count("<html"), text.count("</html>")) == ((1, 1) if format == "html" else (0, 0))
    assert format != "json" or text == json.dumps(json.loads(text), indent=2) + "\n"


def test_sichuans_sheet_counts_hands(tmp_path):
    told = cli("game", "show", saved(tmp_path, "rules:sichuan", "draw; draw")).stdout
    assert ("Hand 2" in told, "Next: Hand 3" in told, "E1" in told) == (True, True, False)


def test_those_who_pay_alike_share_a_line(tmp_path):
    assert "A, C, D → B  2 each" in cli("game", "add", saved(tmp_path, "rules:harbin"), "B as:plain tsumo").stdout
    assert "A → B, C, D  8 each" in cli("game", "add", saved(tmp_path, "rules:harbin"), "chombo A").stdout


def test_the_sheet_names_each_kind_of_kong(tmp_path):
    assert "Concealed kong: B" in cli("game", "show", saved(tmp_path, "rules:tuidaohu", "B:ankan")).stdout
