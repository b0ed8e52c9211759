"""Nothing is lost, whatever happens to the process or the disk."""

import codecs
import errno
import itertools
import multiprocessing
import os
import random
import sys
import time
from contextlib import suppress
from datetime import date

import pytest

from scorer import open_game
from scorer.inputs.files import saving
from scorer.model.errors import FileError
from tests.game.support import saved
from tests.support import WINDOWS, cli, not_on_windows

# Writers are real processes. Forked from one that has made its imports, they start in a tenth of the time.
PROCESSES = multiprocessing.get_context("spawn" if WINDOWS else "forkserver")
PROCESSES.set_forkserver_preload([__name__, "scorer.cli.game", "scorer.regions.harbin", "scorer.regions.riichi"])


def started(job, *args):
    (writer := PROCESSES.Process(target=job, args=args)).start()
    return writer


def statuses(*writers):
    for writer in writers:
        writer.join(120)
    return [writer.exitcode for writer in writers]


def run(*args):
    sys.exit(cli("game", *args).exit_code)


def redo(path, line):
    open_game(path).change(lambda now: now.added(line))


def keep_adding(path, first, confirmed):
    for n in itertools.count(first):
        open_game(path).add(f"draw # {n}")
        confirmed.send(n)


def keep_editing(path, first, confirmed):
    for n in itertools.count(first):
        redo(path, f"draw # {n}") if n % 2 else open_game(path).edit(3, f"draw # {n}")
        confirmed.send(n)


def killed_at_random(chance, job, path, first):
    """The last number that the job confirmed."""
    reading, writing = PROCESSES.Pipe(duplex=False)
    with reading:
        with writing:
            writer = started(job, path, first, writing)
            assert reading.poll(120)
        time.sleep(chance.random() / 30)
        writer.kill()
        writer.join()
        with suppress(EOFError, BrokenPipeError):
            while True:
                last = reading.recv()
    return last


def die_at(call, *args):
    cli("game", "show", args[1])  # which has any grammar cached
    setattr(os, call, lambda *_: os._exit(9))  # as a kill does, this tidies nothing
    run(*args)


def on_a_full_disk(folder, args):
    import resource

    os.chdir(folder)
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
    done = cli("game", *args)
    return done.exit_code, done.stdout, done.stderr


def test_a_kill_at_a_random_moment_keeps_every_confirmed_line(tmp_path):
    path = saved(tmp_path, "rules:harbin")
    header, count, chance = path.read_text(), 0, random.Random(5)
    for _ in range(8):
        confirmed = killed_at_random(chance, keep_adding, path, count) + 1
        count = path.read_text().count("draw")
        assert count in (confirmed, confirmed + 1)
        assert path.read_text() == header + "".join(f"draw # {n}\n" for n in range(count))


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("command", [["add", "end"], ["edit", "3", "end"], ["edit", "3"]])
def test_a_killed_writer_leaves_no_lock_and_no_litter(tmp_path, call, command):
    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    (status,) = statuses(started(die_at, call, command[0], path, *command[1:]))
    assert (status, path.read_bytes(), len(os.listdir(tmp_path))) == (9, before, 3)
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
    path = saved(tmp_path, "", "draw")
    before = path.read_bytes()
    with PROCESSES.Pool(1) as pool:
        status, out, errors = pool.apply(on_a_full_disk, (tmp_path, command))
    assert (status, out, errors.count("\n")) == (2, "", 1)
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
    path = saved(tmp_path, "rules:harbin", "draw;" * 100)  # a slow replay makes the writers overlap
    lines = [f"adjust A:{n} B:-{n}" for n in range(10)]
    assert statuses(*[started(run, "add", path, line) for line in lines]) == [0] * 10
    assert sorted(path.read_text().splitlines()[102:]) == lines


def test_a_kill_during_an_edit_or_a_redo_keeps_every_confirmed_change(tmp_path):
    chance = random.Random(6)
    for _ in range(6):
        path = saved(tmp_path, "rules:harbin", "draw")
        last = killed_at_random(chance, keep_editing, path, 0)
        whole = [[f"draw # {n}" for n in (done - done % 2, *range(1, done + 1, 2))] for done in (last, last + 1)]
        assert path.read_text().splitlines()[2:] in whole


def test_edits_redos_and_adds_at_once_all_land(tmp_path):
    path = saved(tmp_path, "rules:harbin", "draw;" * 100)
    edits, more = [f"adjust A:{n} B:-{n}" for n in range(4)], [f"draw # {n}" for n in range(4)]
    writers = [started(run, "edit", path, 3 + n, line) for n, line in enumerate(edits)]
    writers += [started(run, "add", path, line) for line in more[:2]]
    writers += [started(redo, path, line) for line in more[2:]]
    assert statuses(*writers) == [0] * 8
    lines = path.read_text().splitlines()
    assert (lines[2:6], sorted(lines[102:])) == (edits, more)


def test_of_several_starts_at_once_one_wins(tmp_path):
    path = tmp_path / "game.txt"
    codes = statuses(*[started(run, "new", path, f"A{n}", "B", "C", "D") for n in range(4)])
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
