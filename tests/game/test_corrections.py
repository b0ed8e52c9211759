"""`edit`, `next`, and the prompt's own commands."""

import os

import pytest

import scorer
from tests.game.support import saved
from tests.support import cli, cli_records

THREE = "B 3han 40fu from:C; also D 1han 30fu from:C; draw"


def body(path):
    return path.read_text("utf-8").splitlines()[2:]


@pytest.mark.parametrize(
    ("number", "line", "after"),
    [
        (3, "B mangan from:C", ["B mangan from:C", "also D 1han 30fu from:C", "draw"]),
        (4, "", ["B 3han 40fu from:C", "draw"]),
        (5, "# tea", ["B 3han 40fu from:C", "also D 1han 30fu from:C", "# tea"]),
        (
            5,
            "B tsumos 2000 all",
            ["B 3han 40fu from:C", "also D 1han 30fu from:C", "B points:2000all tsumo  # B tsumos 2000 all"],
        ),
        (1, "game rules:wrc", ["B 3han 40fu from:C", "also D 1han 30fu from:C", "draw"]),
    ],
)
def test_an_edit(tmp_path, number, line, after):
    path = saved(tmp_path, "", THREE)
    old = path.read_text().splitlines()[number - 1]
    assert cli_records("game", "edit", path, number, *line.split())[0]["removed"] == old
    assert body(path) == after


@pytest.mark.parametrize(
    ("number", "line", "at_fault"),
    [
        (3, "B mangan tsumo", 4),
        (4, "end", 5),
        (5, "B nonsense", 5),
        (2, "players A B X D", 3),
        (2, "", 3),
        (0, "", 0),
        (6, "draw", 6),
        (5, "draw\nend", 5),
    ],
)
def test_a_refused_edit_changes_nothing(tmp_path, number, line, at_fault):
    path = saved(tmp_path, "", THREE)
    before = path.read_bytes()
    assert cli_records("game", "edit", path, number, line)[0]["error"]["line"] == at_fault
    assert (cli("game", "edit", path, number, line).exit_code, path.read_bytes()) == (1, before)


def test_an_edit_mends_a_file_and_respects_a_version(tmp_path):
    game = scorer.open_game(saved(tmp_path, "", "B mangan from:Z; draw"))
    version = game.edit(3, "B mangan from:A").version
    game.add("draw")
    with pytest.raises(scorer.GameChanged):
        game.edit(3, expect=version)


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("friday.txt", "friday-2.txt"),
        ("friday-9.txt", "friday-10.txt"),
        ("01.txt", "02.txt"),
        ("2026-03-01.txt", "2026-03-01-2.txt"),
        ("2026-03-01-2.txt", "2026-03-01-3.txt"),
        ("20260301", "20260301-2"),
    ],
)
def test_the_next_game(tmp_path, name, following):
    path = saved(tmp_path, "date:2026-03-01 rules:harbin stake:2  # ours", "replace B E; end", name=name)
    (game,) = cli_records("game", "next", path, "--date", "2026-03-02")
    assert game["file"] == str(tmp_path / following)
    assert (tmp_path / following).read_text() == "game rules:harbin stake:2 date:2026-03-02\nplayers A E C D\n"
    cli("game", "next", path)
    assert len(os.listdir(tmp_path)) == 3


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("undo 2", ["draw # 1"]),
        ("撤銷2; 重做", ["draw # 1", "draw # 2", "draw # 3"]),
        ("undo 2; draw # new; redo; redo", ["draw # 1", "draw # new", "draw # 2", "draw # 3"]),
        ("undo; 取消; やり直し", ["draw # 1", "draw # 2"]),
        ("undo 4", ["draw # 1", "draw # 2", "draw # 3"]),
        ("edit 4; edit 4 B mangan tsumo", ["draw # 1", "B mangan tsumo  # 2", "draw # 3"]),
        ("修改 3 -; 編集 9", ["draw # 2", "draw # 3"]),
        ("next; end", ["draw # 1", "draw # 2", "draw # 3"]),
    ],
)
def test_the_prompt(tmp_path, typed, after):
    path = saved(tmp_path, "", "draw # 1; draw # 2; draw # 3")
    assert cli("game", "play", path, stdin=typed.replace("; ", "\n") + "\n").exit_code == 0
    assert body(path) == after


def test_a_player_may_be_called_edit(tmp_path):
    path = saved(tmp_path, "rules:pad", "", "Edit B")
    cli("game", "play", path, stdin="Edit 3 from:B\n")
    assert body(path) == ["Edit 3 from:B"]


def test_lines_after_the_end_leave_the_sheet_in_sight(tmp_path):
    done = cli("game", "show", saved(tmp_path, "", "B yakuman from:C; draw; draw"))
    assert (done.exit_code, "57,000" in done.stdout, "line 4 is the first too many" in done.stdout) == (1, True, True)
