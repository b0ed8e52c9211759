"""What Windows does in its own way. `.ci/windows` runs these there."""

import os
import threading

import pytest

from scorer import open_game
from scorer.api.games import Folder
from scorer.inputs.files import reading
from scorer.model.errors import FileError
from tests.game.support import saved
from tests.support import WINDOWS, cli, cli_records

on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows: run .ci/windows")


def test_a_game_is_saved_and_read_at_once(tmp_path):
    path, lines = saved(tmp_path, "rules:harbin"), [f"draw # {n}" for n in range(20)]
    writer = threading.Thread(target=lambda: [open_game(path).add(line) for line in lines])
    writer.start()
    while writer.is_alive():
        assert reading.read_bytes(str(path), 10_000).endswith(b"\n")
        writer.join(0.005)
    assert (path.read_text().splitlines()[2:], os.listdir(tmp_path)) == (lines, ["game.txt"])


@on_windows
def test_a_save_waits_for_an_editor_and_keeps_what_it_wrote(tmp_path, monkeypatch):
    path = saved(tmp_path)
    with path.open("a") as editor:

        def meanwhile(_):
            editor.write("# edited\n")
            editor.close()

        monkeypatch.setattr(reading.time, "sleep", meanwhile)
        open_game(path).add("draw")
    assert path.read_text().splitlines()[2:] == ["# edited", "draw"]


@on_windows
def test_a_game_that_stays_open_elsewhere_is_left_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_PATIENCE", 0.1)
    path = saved(tmp_path)
    before = path.read_bytes()
    with path.open():
        done = cli("game", "add", path, "draw")
        with pytest.raises(FileError, match="another program has it open"):
            Folder(str(tmp_path)).put_away("game.txt")
    assert (done.exit_code, path.read_bytes()) == (2, before)
    assert "close it and try again. Nothing was changed." in done.stderr
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]


@on_windows
@pytest.mark.parametrize("name", ["19:30.txt", "who?.txt", "con.txt"])
def test_a_name_that_windows_forbids(tmp_path, name):
    done = cli("game", "new", f"{tmp_path}/{name}", *"ABCD")
    assert (done.exit_code, "Choose another name" in done.stderr, os.listdir(tmp_path)) == (2, True, [])


def test_house_rules_are_named_alike_on_every_system(tmp_path):
    (tmp_path / "规则").mkdir()
    (rules := tmp_path / "规则" / "club.toml").write_bytes(b"kiriage = true\r\n")
    assert cli("game", "new", path := tmp_path / "周五 晚上.txt", *"ABCD", "--rules", rules).exit_code == 0
    assert "rules:规则/club.toml" in path.read_text("utf-8")
    assert cli_records("game", "add", path, "B 4han 30fu from:C")[0]["scores"]["B"] == 33000


@on_windows
@pytest.mark.parametrize(
    ("line", "page"),
    [("mangan # José", "cp437"), ("mangan # Jürgen", "cp850"), ("满贯 自摸", "cp936"), ("満貫 ツモ", "cp932")],
)
def test_a_pipe_in_the_consoles_code_page(line, page):
    (record,) = cli_records("batch", stdin=f"{line} \r\n".encode(page))
    assert (record["input"].strip(), record["points"]) == (line, 8000)
