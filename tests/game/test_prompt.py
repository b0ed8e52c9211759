import sys
from datetime import date

import pytest

from scorer import open_game
from scorer.cli.game_prompt import Scorekeeper
from scorer.game.hints import completions
from scorer.game.replay import replay
from tests.game.support import saved, text_of
from tests.support import COMMAND, ENV, cli


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_an_evening_at_a_terminal(tmp_path):
    import pexpect

    path = tmp_path / "game.txt"
    env = ENV | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}

    def opened():
        arguments = [*COMMAND[1:], "game", "play", path.name]
        return pexpect.spawn(COMMAND[0], arguments, cwd=tmp_path, env=env, encoding="utf-8", timeout=90)

    def wait(*texts):
        for text in texts:
            table.expect_exact(text)

    def keys(*steps):
        """Each step is what to type, and what shows that it has been taken."""
        for typed, shown in steps:
            table.send(typed)
            wait(shown)

    prompt = "\x1b[?2004h"  # sent once the terminal is ready for keys
    table = opened()
    wait("new game", prompt)
    keys(("harbin\r", prompt), ("小明，小红 老王 阿强\r", "East 1, 小明 deals"), ("", prompt))
    keys(("老\t", "王"), (" as:jia frm:阿强\r", "Nothing was saved."), ("", prompt))
    keys(("\x17from:小红\r", "East 2, 小红 deals"), ("", prompt))  # Ctrl-W, on the line that was kept
    assert path.read_text("utf-8").endswith("阿强\n老王 as:jia from:小红\n")

    path.write_bytes(path.read_bytes() + "# 喝茶\n阿墙 as:plain tsumo\n".encode())
    keys(("draw\r", ":5:"), ("", prompt))
    path.write_bytes(path.read_bytes().replace("墙".encode(), "强".encode()))
    keys(("\r", "East 3, 老王 deals"), ("", prompt), ("undo\r", "Took back: draw"), ("", prompt))
    keys(("nobody as:plain tsumo\r", "Nothing was saved."), ("", prompt), ("\x15show\r", "Deal-ins"), ("", prompt))
    keys(("half a line\x03", prompt))
    table.sendeof()
    table.expect(pexpect.EOF)
    assert table.wait() == 0

    table = opened()
    wait("小明 -4   小红 -10   老王 10   阿强 4", prompt)
    keys(("\x1b[A", "tsumo"), ("\r", "East 4"), ("", prompt), ("\x03", ""))
    table.expect(pexpect.EOF)
    assert table.wait() == 0
    assert path.read_text("utf-8").endswith("# 喝茶\n" + "阿强 as:plain tsumo\n" * 2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_prompt_offers_what_it_understood(tmp_path):
    import pexpect

    path = saved(tmp_path, "rules:harbin", "", "小明 小红 老王 阿强")
    env = ENV | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
    table = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "game", "play", str(path)], env=env, encoding="utf-8", timeout=60)
    steps = [
        ("老王自摸夹 旋风腿\r", "This much was understood."),
        ("\r", "Nothing was saved."),  # the offer as it stands
        ("\x17\r", "East 2"),  # Ctrl-W takes out what was not understood
    ]
    for typed, shown in steps:
        table.expect_exact("\x1b[?2004h")
        table.send(typed)
        table.expect_exact(shown)
    table.close(force=True)
    assert path.read_text("utf-8").splitlines()[2:] == ["老王 as:jia tsumo"]


def test_lines_may_come_from_a_pipe(tmp_path):
    path = tmp_path / "game.txt"
    typed = "A B C D\nhelp\nB mangan from:A\nB mangan\n\ndraw\nundo\nshow\nquit\ndraw\n"
    done = cli("game", "play", path, "--rules", "ema", stdin=typed)
    assert (done.exit_code, path.read_text()) == (
        0,
        f"game rules:ema date:{date.today()}\nplayers A B C D\nB mangan from:A\n",
    )
    for shown in ("A 3han 40fu from:B", "Nothing was saved.", "East 3, C deals, 1 honba", "Took back: draw", "Wins"):
        assert shown in done.stdout


def test_an_existing_game_keeps_its_own_rules(tmp_path):
    done = cli("game", "play", saved(tmp_path, "", "draw riichi:A"), "--rules", "harbin", stdin="")
    assert "East 1, A deals, 1 honba, 1 riichi stick\nA 27,000   B 24,000" in done.stdout
    assert "its own rules" in done.stderr


def test_leaving_before_the_names_makes_no_file(tmp_path):
    assert cli("game", "play", tmp_path / "game.txt", stdin="A B\n").exit_code == 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("rules", "before", "offered", "not_offered"),
    [
        ("riichi", "", "A draw abort end", "tsumo"),
        ("ema", "", "A draw chombo", "abort nagashi"),
        ("harbin", "", "A draw end chombo", "also abort"),
        ("riichi", "A ", "tsumo from: riichi: 自摸", "A honba: seat: uma:"),
        ("riichi", "A mangan 点炮：", "B", "tsumo"),
        ("riichi", "draw tenpai:A,", "B", "tsumo"),
        ("riichi", "A [555z@", "B", "tsumo"),
        ("riichi", "A ind:", "", "B tsumo"),
        ("riichi", "also ", "B", "tsumo"),
        ("riichi", "abort ", "four-winds", "B"),
        ("riichi", "adjust ", "B:", "tsumo"),
        ("harbin", "A as:jia,", "mobao 摸宝", "B"),
    ],
)
def test_completion(rules, before, offered, not_offered):
    choices = set(completions(replay(text_of(f"rules:{rules}")), before))
    assert choices >= set(offered.split())
    assert choices.isdisjoint(not_offered.split())


def test_undo_takes_back_only_what_the_prompt_has_shown(tmp_path, capsys):
    path = saved(tmp_path)
    keeper = Scorekeeper(open_game(path))
    keeper.do("draw")
    open_game(path).add("B mangan tsumo")
    keeper.do("undo")
    assert path.read_text().endswith("draw\nB mangan tsumo\n")
    assert capsys.readouterr().out == "Added elsewhere: B mangan tsumo\n"
    keeper.do("undo")
    assert path.read_text().endswith("D\ndraw\n")


def typed(path, *lines):
    return cli("game", "play", path, stdin="\n".join(lines)).stdout


def test_undo_goes_back_through_corrections_and_names_each(tmp_path):
    path = saved(tmp_path, "", "draw; B mangan tsumo")
    steps = ["edit 4 C mangan tsumo", "edit 3 -", "insert 3 A 1han 30fu from:B", "rename A Ann Lee", "draw"]
    told = typed(path, *steps, "undo 4", "undo", "undo")
    assert path.read_text() == text_of("", "draw")
    assert [line for line in [*steps, "B mangan tsumo"] if f"Took back: {line}\n" not in told] == []
    typed(path, "edit 3 B mangan tsumo", "rename B Ben", "undo 2", "redo", "undo")
    assert path.read_text() == text_of("", "B mangan tsumo")


def test_a_correction_is_not_redone_over_a_later_line(tmp_path):
    path = saved(tmp_path, "", "draw")
    assert "Make the correction again" in typed(path, "edit 3 -", "undo", "B mangan tsumo", "redo")
    assert path.read_text() == text_of("", "draw; B mangan tsumo")


@pytest.mark.parametrize(("line", "said"), [("redo 2", "no number"), ("undo 0", "undo 2"), ("edit 9 draw", "1 to 3")])
def test_a_command_with_a_wrong_number_says_so(tmp_path, line, said):
    path = saved(tmp_path, "", "draw")
    assert said in typed(path, line)
    assert path.read_text() == text_of("", "draw")


def test_settling_counts_the_games_of_the_evening(tmp_path):
    told = typed(saved(tmp_path, "rules:pad"), "A 2 from:B", "end", "next", "A 4 from:B", "结账0.5")
    assert "B A 3" in [" ".join(line.split()) for line in told.splitlines()]


def test_names_with_spaces_are_given_between_commas(tmp_path):
    told = typed(tmp_path / "game.txt", "Ann Lee, Ben, Cho, Dev", "Ann Lee won 2900 from Ben", "show", "needs", "Zed 1")
    assert "Ben → Ann Lee  2,900" in told
    assert [line for line in told.splitlines() if "Ann_Lee" in line and not line.startswith("Read as")] == []
