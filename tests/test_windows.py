"""What Windows does in its own way. `.ci/windows` runs these there."""

import codecs
import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from scorer import open_game
from scorer.api.games import Folder
from scorer.inputs.files import reading
from scorer.model.errors import FileError
from tests.game.support import saved
from tests.support import COMMAND, ENV, WINDOWS, cli, cli_records, process
from tests.web.support import Server

on_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows: run .ci/windows")

PRESS_CTRL_C = """
import ctypes, signal, subprocess, sys
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
run = subprocess.Popen(sys.argv[2:], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
for _ in range(int(sys.argv[1])):
    run.stdout.readline()
assert ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
errors = run.communicate()[1]  # which ends only once every worker has gone
print(run.returncode, errors)
"""
SHOW_COLOUR = """
import ctypes, msvcrt, subprocess, sys
with open("CONOUT$", "wb", buffering=0) as screen:
    handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno())), ctypes.c_ulong()
    ctypes.windll.kernel32.SetConsoleMode(handle, 3)  # as the old console starts
    subprocess.run(sys.argv[1:], stdout=screen, check=True)
    ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
print(mode.value)
"""


def in_a_console(script, *args):
    """One of its own, so that nothing else hears its Ctrl-C."""
    command = [sys.executable, "-c", script, *map(str, args)]
    done = subprocess.run(command, capture_output=True, env=ENV, creationflags=subprocess.CREATE_NO_WINDOW, timeout=120)
    assert done.stderr == b""
    return done.stdout.decode().strip()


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
    [("mangan # Renée", "cp437"), ("mangan # Jürgen", "cp850"), ("满贯 自摸", "cp936"), ("満貫 ツモ", "cp932")],
)
def test_a_pipe_in_the_consoles_code_page(line, page):
    (record,) = cli_records("batch", stdin=f"{line} \r\n".encode(page))
    assert (record["input"].strip(), record["points"]) == (line, 8000)


@on_windows
def test_wildcards_are_expanded_and_nothing_else(tmp_path):
    for name in ("a[1].txt", "a1.txt", "%OS%.csv", "二.log", "一.log"):
        (tmp_path / name).write_text("mangan")
    done = process("batch", "a[1].txt", "%OS%.csv", "*.log", "--format", "json", cwd=tmp_path)
    assert [each["file"] for each in json.loads(done.stdout)] == ["a[1].txt", "%OS%.csv", "一.log", "二.log"]


@pytest.mark.parametrize("command", [["满贯"], ["batch", "hands.txt"], ["game", "show", "game.txt", "game.txt"]])
def test_a_csv_is_marked_for_excel_only_at_the_start_of_a_file_on_windows(tmp_path, command):
    (tmp_path / "hands.txt").write_text("满贯", "utf-8")
    saved(tmp_path, "", "张三 mangan tsumo", "张三 B C D")
    command = [*command, "--format", "csv"]
    piped = process(*command, cwd=tmp_path).stdout
    for _ in range(2):
        with (tmp_path / "out.csv").open("ab") as file:
            process(*command, cwd=tmp_path, capture_output=False, stdout=file)
    assert piped[:4].isalpha() and not piped.decode().isascii()
    assert (tmp_path / "out.csv").read_bytes() == (codecs.BOM_UTF8 if WINDOWS else b"") + piped + piped


@on_windows
def test_the_old_console_is_told_to_obey_colours():
    assert int(in_a_console(SHOW_COLOUR, *COMMAND, "mangan")) & 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


@on_windows
def test_ctrl_c_stops_the_workers(tmp_path):
    (path := tmp_path / "hands.txt").write_text("1han 30fu\n" * 1_000_000)
    assert in_a_console(PRESS_CTRL_C, 5000, *COMMAND, "batch", path, "--jobs", 2, "--format", "csv") == "130 b''"


def test_the_page_saves_while_phones_watch_and_a_command_adds(tmp_path):
    path, server = saved(tmp_path, "rules:harbin", name="game.txt"), Server(tmp_path)

    def ask(route, form=None):
        request = Request(f"{server.url}/game{route}?file=game.txt", form and form.encode(), {"Origin": server.url})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return answer.read().decode()

    def write():
        for n in range(5):
            open_game(path).add(f"draw # {n}")
            ask("/save", f"version={ask('/version')}&say=draw")

    try:
        with ThreadPoolExecutor() as pool:
            writing = pool.submit(write)
            while not writing.done():
                assert all(pool.map(ask, ["/version"] * 3))
        writing.result()
    finally:
        server.stop()
    assert path.read_text().splitlines()[2:] == [line for n in range(5) for line in (f"draw # {n}", "draw")]


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("serve", tmp_path, "--port", taken.getsockname()[1])
    assert (done.exit_code, "--port" in done.stderr, "Unknown error" in done.stderr) == (2, True, False)


@on_windows
def test_the_link_and_the_grammar_are_kept_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setitem(ENV, "WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "张三"))
    secrets = set()
    for _ in range(2):
        (server := Server(tmp_path, "--address", "127.0.0.1")).stop()
        secrets.add(server.link.partition("?")[2])
    assert (len(secrets), len(list(tmp_path.glob("张三/scorer/link-*")))) == (1, 1)
    assert process("mangan").returncode == 0
    assert list(tmp_path.glob("张三/scorer/Cache/*.cache"))
