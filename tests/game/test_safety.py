"""Nothing is lost, whatever happens to the process or the disk."""

import codecs
import errno
import os
import random
import subprocess
import sys
import time
from datetime import date

import pytest

from scorer import open_game
from scorer.inputs.files import saving
from scorer.model.errors import FileError
from tests.game.support import saved
from tests.support import COMMAND, ENV, cli, not_on_windows, process

KEEP_ADDING = """
import itertools, sys
from scorer import open_game
for n in itertools.count(int(sys.argv[2])):
    open_game(sys.argv[1]).add(f"draw # {n}")
    print(n, flush=True)
"""
KEEP_EDITING = """
import itertools, sys
from scorer import open_game
game = open_game(sys.argv[1])
for n in itertools.count(int(sys.argv[2])):
    game.change(lambda now: now.added(f"draw # {n}")) if n % 2 else game.edit(3, f"draw # {n}")
    print(n, flush=True)
"""
DIE_AT = """
import os, sys
from scorer.cli import main
name = sys.argv.pop(1)
real = getattr(os, name)
def dying(*args):
    if not str(args[0]).startswith(os.environ["XDG_CACHE_HOME"]):
        os._exit(9)  # as a kill does, this tidies nothing
    return real(*args)
setattr(os, name, dying)
main()
"""


def start(*args):
    return subprocess.Popen([*COMMAND, "game", *map(str, args)], env=ENV, stdout=subprocess.DEVNULL)


def test_a_kill_at_a_random_moment_keeps_every_confirmed_line(tmp_path):
    path = saved(tmp_path, "rules:harbin")
    header, count, chance = path.read_text(), 0, random.Random(5)
    for _ in range(8):
        command = [sys.executable, "-c", KEEP_ADDING, path, str(count)]
        with subprocess.Popen(command, env=ENV, stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.random() / 30)
            writer.kill()
            confirmed = int((first + writer.stdout.read()).split()[-1]) + 1
        count = path.read_text().count("draw")
        assert count in (confirmed, confirmed + 1)
        assert path.read_text() == header + "".join(f"draw # {n}\n" for n in range(count))


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("command", [["add", "end"], ["edit", "3", "end"], ["edit", "3"]])
def test_a_killed_writer_leaves_no_lock_and_no_litter(tmp_path, tmp_path_factory, call, command):
    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    env = ENV | {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}
    killed = subprocess.run(
        [sys.executable, "-c", DIE_AT, call, "game", command[0], path, *command[1:]], env=env, timeout=120
    )
    assert (killed.returncode, path.read_bytes(), len(os.listdir(tmp_path))) == (9, before, 3)
    assert cli("game", "add", path, "draw").exit_code == 0
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before + b"draw\n", ["game.txt"])


@not_on_windows("has no limit on a file's size to stand for a full disk")
@pytest.mark.parametrize(
    "command",
    [
        ["add", "game.txt", "draw"],
        ["undo", "game.txt"],
        ["edit", "game.txt", "3", "end"],
        ["next", "game.txt"],
        ["new", "other.txt", "A", "B", "C", "D"],
    ],
)
def test_a_full_disk_changes_nothing(tmp_path, command):
    import resource

    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    done = process(
        "game", *command, cwd=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
    )
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["game.txt"])


@pytest.mark.parametrize("command", [["add", "draw"], ["undo"], ["edit", "3"]])
def test_a_read_only_file_is_left_alone(tmp_path, command):
    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    path.chmod(0o444)
    done = cli("game", command[0], path, *command[1:])
    assert (done.exit_code, path.read_bytes()) == (2, before)
    assert "read-only" in done.stderr


def test_many_adds_at_once_all_land(tmp_path):
    path = saved(tmp_path, "rules:harbin", "draw;" * 300)  # a slow replay makes the writers overlap
    lines = [f"adjust A:{n} B:-{n}" for n in range(10)]
    assert [writer.wait(120) for writer in [start("add", path, line) for line in lines]] == [0] * 10
    assert sorted(path.read_text().splitlines()[302:]) == lines


def test_a_kill_during_an_edit_or_a_redo_keeps_every_confirmed_change(tmp_path):
    chance = random.Random(6)
    for _ in range(6):
        path = saved(tmp_path, "rules:harbin", "draw")
        with subprocess.Popen(
            [sys.executable, "-c", KEEP_EDITING, path, "0"], env=ENV, stdout=subprocess.PIPE
        ) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.random() / 30)
            writer.kill()
            last = int((first + writer.stdout.read()).split()[-1])
        whole = [[f"draw # {n}" for n in (done - done % 2, *range(1, done + 1, 2))] for done in (last, last + 1)]
        assert path.read_text().splitlines()[2:] in whole


def test_edits_redos_and_adds_at_once_all_land(tmp_path):
    path = saved(tmp_path, "rules:harbin", "draw;" * 300)
    edits, more = [f"adjust A:{n} B:-{n}" for n in range(4)], [f"draw # {n}" for n in range(4)]
    redo = "import sys; from scorer import open_game; open_game(sys.argv[1]).change(lambda now: now.added(sys.argv[2]))"
    writers = [start("edit", path, 3 + n, line) for n, line in enumerate(edits)]
    writers += [start("add", path, line) for line in more[:2]]
    writers += [subprocess.Popen([sys.executable, "-c", redo, path, line], env=ENV) for line in more[2:]]
    assert [writer.wait(120) for writer in writers] == [0] * 8
    lines = path.read_text().splitlines()
    assert (lines[2:6], sorted(lines[302:])) == (edits, more)


def test_of_several_starts_at_once_one_wins(tmp_path):
    path = tmp_path / "game.txt"
    codes = [writer.wait(120) for writer in [start("new", path, f"A{n}", "B", "C", "D") for n in range(4)]]
    assert sorted(codes) == [0, 2, 2, 2]
    assert path.read_text() == f"game rules:riichi date:{date.today()}\nplayers A{codes.index(0)} B C D\n"


@pytest.mark.parametrize("content", [b"", b"precious"])
def test_new_never_overwrites(tmp_path, content):
    path = tmp_path / "game.txt"
    path.write_bytes(content)
    done = cli("game", "new", path, *"ABCD")
    assert (done.exit_code, path.read_bytes()) == (2, content)
    assert "already exists" in done.stderr


def test_a_disk_with_no_hard_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "no links")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(os.path, "lexists", lambda _: False)  # as when another writer gets there first
    saving.create(str(tmp_path / "game.txt"), b"first")
    with pytest.raises(FileError):
        saving.create(str(tmp_path / "game.txt"), b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_an_editor_that_saves_meanwhile_loses_nothing(tmp_path, monkeypatch):
    path, replace = saved(tmp_path), saving.replace
    before = path.read_bytes()

    def after_an_editor(*args):
        if path.read_bytes() == before:
            path.write_bytes(before + b"# edited\n")
        return replace(*args)

    monkeypatch.setattr(saving, "replace", after_an_editor)
    open_game(path).add("draw")
    assert path.read_bytes() == before + b"# edited\ndraw\n"


@not_on_windows("has no such permissions, and links need a privilege")
def test_a_link_and_the_permissions_are_kept(tmp_path):
    path, link = saved(tmp_path), tmp_path / "link.txt"
    path.chmod(0o640)
    link.symlink_to(path)
    open_game(str(link)).add("draw")
    assert (link.is_symlink(), path.stat().st_mode & 0o777, path.read_text()[-5:]) == (True, 0o640, "draw\n")


@pytest.mark.parametrize(
    ("mark", "encoding", "end", "flags"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n", []),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n", []),
        (b"", "gb18030", "\r", []),
        (b"", "big5", "\n", ["--encoding", "big5"]),
    ],
)
def test_an_edited_file_keeps_its_comments_encoding_and_line_ends(tmp_path, mark, encoding, end, flags):
    path = tmp_path / "game.txt"
    before = mark + end.join(["# 星期五", "game", "players 小明 B C D  # 座位", "", ""]).encode(encoding)
    path.write_bytes(before)
    assert cli("game", "add", path, "小明 mangan 自摸", *flags).exit_code == 0
    assert path.read_bytes() == before + f"小明 mangan 自摸{end}".encode(encoding)
    assert cli("game", "edit", path, 5, "小明 跳滿 自摸", *flags).exit_code == 0
    assert path.read_bytes() == before + f"小明 跳滿 自摸{end}".encode(encoding)


def test_a_character_with_two_codes_keeps_its_own(tmp_path):
    path = tmp_path / "game.txt"
    before = b"game # \x87\x90\nplayers A B C D\n"  # Shift JIS would write this sign back as 81 e0
    path.write_bytes(before)
    file = open_game(path, encoding="cp932")
    file.add("draw")
    assert (file.undo(), path.read_bytes()) == ("draw", before)


def test_a_line_that_the_encoding_cannot_hold_is_refused(tmp_path):
    path = saved(tmp_path)
    before = path.read_bytes()
    done = cli("game", "add", path, "A mangan 自摸", "--encoding", "latin-1")
    assert (done.exit_code, path.read_bytes()) == (1, before)
