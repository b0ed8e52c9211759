import csv
import io
import json
import re
import subprocess
import sys

import click
import pytest
from wcwidth import wcswidth

import scorer
from scorer.cli.app import app
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.problems import problems
from scorer.text.safe import width
from tests.support import COMMAND, ENV, HAND_RULES, ROOT, cli, cli_records, not_on_windows, process

HAND = "123m456p789s34m11z+5m ron riichi"


def every_command(command=app, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from every_command(command.get_command(context, name), (*path, name))


@pytest.mark.parametrize("path", list(every_command()), ids=" ".join)
def test_every_command_has_an_example_and_is_in_the_manual(path):
    call = " ".join(["scorer", *path])
    assert re.search(rf"Examples?:\n.*{call}", cli(*path, "--help").stdout)
    assert any(call in page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))


def test_version():
    assert cli("--version").stdout == f"scorer, version {scorer.__version__}\n"


@pytest.mark.parametrize(
    "args",
    [[HAND], HAND.split(), ["score", HAND], ["--rules", "tenhou", HAND], ["--rules=ema", "score", *HAND.split()]],
)
def test_ways_to_call(args):
    assert cli_records(*args)[0]["points"] == 1300


def test_the_keys_of_a_result():
    (result,) = cli_records(HAND)
    promised = "ok line label input rules reading patterns fan fu fu_items limit points payments deltas assumed"
    assert set(promised.split()) <= set(result)
    assert result["payments"] == [{"from": "W", "to": "S", "amount": 1300, "reason": "hand"}]
    assert result["reading"][-1] == {"kind": "pair", "tiles": "11z", "open": False}
    assert json.loads(cli(HAND, "--format", "json").stdout) == result


@pytest.mark.parametrize(
    ("args", "status"),
    [
        ([HAND], 0),
        (["123m456p789s11z+5m ron riichi"], 1),
        ([HAND, "rules:nope"], 1),
        ([HAND, "--rules", "nope"], 2),
        ([HAND, "-o", "kiriage"], 2),
        ([HAND, "-o", "kiriage=3"], 2),
        ([HAND, "-o", "stake=2"], 2),
        ([HAND, "--format", "xml"], 2),
        (["score"], 2),
        (["rules", "nope"], 2),
        (["batch", "no-such-file"], 2),
        (["batch", "-", "--encoding", "base64"], 2),
    ],
)
def test_exit_status(args, status):
    result = cli(*args)
    assert result.exit_code == status
    assert bool(result.stdout) == (status < 2)


def test_rules_come_from_the_line_then_the_flag_then_the_environment():
    def used(*args):
        return json.loads(cli("4han 30fu", *args, "--format", "json", env={"SCORER_RULES": "wrc"}).stdout)["rules"]

    assert [used(), used("--rules", "ema"), used("rules:tenhou", "--rules", "ema")] == ["wrc", "ema", "tenhou"]


@pytest.mark.parametrize(
    "line", ["123万 456筒 789条 34万 东东 +5万 tsmo", "123m456p789s34m11z+5m " + "riichi " * 30 + "tsmo ron"]
)
def test_the_caret_stands_under_the_fault(line):
    excerpt, caret = cli(line).stdout.splitlines()[2:4]
    assert wcswidth(excerpt[: excerpt.index("tsmo")]) == caret.index("^") < 80


def test_all_shows_the_other_readings_and_why_they_lost():
    (result,) = cli_records("--all", "123m5p777888999s +5p ron riichi")
    assert [(other["points"], other["why"]) for other in result["other_readings"]] == [(2600, "3,800 less")]
    assert "no other reading" in cli("--all", HAND).stdout


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
@pytest.mark.parametrize("name", HAND_RULES)
def test_everything_fits_80_columns(name, lang):
    hands = [write(problem.hand) for problem, _ in zip(problems(rules_named(name), 5), range(4), strict=False)]
    calls = [["rules", name], ["batch", "-", "--summary"], *(["--all", hand] for hand in hands)]
    for call in calls:
        printed = cli(*call, "--rules", name, "--lang", lang, stdin="\n".join(hands)).stdout
        assert 0 < max(map(wcswidth, printed.splitlines())) <= 80, printed


def test_columns_align_beside_chinese():
    table = cli("234m55p67s [777z] (9999p) +8s tsumo", "--lang", "zh").stdout.split("\n\n")[3]
    assert len(set(map(wcswidth, table.splitlines()))) == 1


@not_on_windows("has no pseudo-terminal for pexpect")
@pytest.mark.parametrize(("extra", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(extra, coloured):
    import pexpect

    terminal = pexpect.spawn(COMMAND[0], [*COMMAND[1:], HAND], env=ENV | {"TERM": "xterm"} | extra, timeout=60)
    assert (b"\x1b[" in terminal.read()) == coloured


def test_no_colour_in_a_pipe():
    assert b"\x1b" not in process(HAND).stdout


@pytest.mark.parametrize("format", ["table", "json", "jsonl", "csv", "markdown"])
@pytest.mark.parametrize("command", ["score", "batch", "check", "waits"])
def test_users_text_cannot_drive_the_terminal(command, format):
    line = f"{HAND} \x1b]0;x\x07\x9b2J\u202e"
    result = cli(command, "-" if command in ("batch", "check") else line, "--format", format, stdin=line + " " * 99)
    assert result.exit_code == 1
    assert not set(result.stdout + result.stderr) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "＝"])
def test_users_text_cannot_become_a_formula(start):
    (row,) = csv.DictReader(io.StringIO(cli("batch", "-", "--format", "csv", stdin=f"{start}cmd {HAND}").stdout))
    assert row["input"] == f"'{start}cmd {HAND}"


def test_numbers_in_csv_stay_numbers():
    (row,) = csv.DictReader(io.StringIO(cli(HAND, "--format", "csv").stdout))
    assert (row["W"], row["patterns"], row["limit"]) == ("-1300", "riichi:1", "")


def test_users_text_cannot_become_markup():
    row = cli("batch", "-", "--format", "markdown", stdin=f"{HAND} # <b>|*x*[a](http://b)").stdout.splitlines()[2]
    assert r"\# \<b\>\|\*x\*\[a\](http\://b)" in row


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_chinese_loses_nothing(encoding):
    env = ENV | {"PYTHONIOENCODING": encoding}
    line = "123万 456筒 789条 34万 东东 +5万 立直"
    table, data = (process(line, "--lang", "zh", "--format", format, env=env) for format in ("table", "json"))
    assert (table.returncode, table.stderr) == (0, b"")
    assert json.loads(data.stdout)["input"] == line


def test_bytes_that_are_no_text_in_an_argument():
    done = process(HAND + " \udcff", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (1, "unknown-word")


def test_a_file_or_a_misspelt_command_in_place_of_a_hand_gets_a_hint():
    assert "scorer batch" in cli(ROOT / "examples" / "hands.txt").stderr
    assert "`batch`" in cli("bach", "hands.txt").stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("scorer ba", "batch"),
        ("scorer score --rules har", "harbin"),
        ("scorer --ru", "--rules"),
        ("scorer --rules har", "harbin"),
        ("scorer --rules mcr wa", "waits"),
        ("scorer --rules mcr batch --su", "--summary"),
        ("scorer --lang j", "ja"),
    ],
)
def test_shell_completion(typed, offered):
    env = {"_SCORER_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert process(env=ENV | env).stdout.decode().split() == [f"plain,{offered}"]


@pytest.mark.parametrize("name", HAND_RULES)
def test_rules_lists_what_scores(name):
    (sheet,) = cli_records("rules", name)
    assert [pattern["id"] for pattern in sheet["patterns"]] == list(rules_named(name).patterns)
    for option in sheet["options"]:  # each value is shown as it would be typed
        assert cli_records("rules", name, "-o", f"{option['name']}={option['value']}") == [sheet]


def test_output_that_is_no_terminal_is_utf_8(tmp_path):
    env = ENV | {"PYTHONIOENCODING": "cp1252"}
    (tmp_path / "club.toml").write_bytes(process("rules", "harbin", "--template", env=env).stdout)
    assert scorer.score("as:jia tsumo", tmp_path / "club.toml").points == 12
    assert "满贯" in process("满贯", "--format", "csv", env=env).stdout.decode()


def test_a_closed_pipe_as_windows_reports_it():
    script = "import errno, scorer.cli.output\ndef fail(*_): raise OSError(errno.EINVAL, 'x')\n"
    script += "scorer.cli.output.write = fail; scorer.cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "mangan"], capture_output=True, env=ENV)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("lang", ["zh", "zh-hant", "ja"])
@pytest.mark.parametrize("command", ["", "score", "batch", "check", "drill", "game", "game add", "game settle"])
def test_help_follows_the_language(command, lang):
    before, after = cli("--lang", lang, *command.split(), "--help"), cli(*command.split(), "--help", "--lang", lang)
    assert before.stdout == after.stdout == cli(*command.split(), "--help", env={"SCORER_LANG": lang}).stdout
    assert re.findall(r"(?i)\b(?:the|and|usage|options:|examples?)\b", before.stdout) == []
    assert max(width(line) for line in before.stdout.splitlines() if "scorer " not in line) <= 80


@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant", "ja"])
@pytest.mark.parametrize("name", HAND_RULES)
def test_the_example_in_a_refusal_scores_under_the_rules_in_force(name, lang):
    for line in ("]", "round:E"):
        shown = re.findall(
            "`([^`]*[+][^`]*)`", cli_records(line, "--rules", name, "--lang", lang)[0]["error"]["message"]
        )
        assert all(scorer.score(example, name).ok for example in shown)
    assert len(shown) == bool(rules_named(name).patterns)


@pytest.mark.parametrize(
    ("line", "lang", "says"),
    [
        ("mangan 裏ドr", "ja", "`裏ドラ:`"),
        ("mangan 雙立", "zh-hant", "`雙立直`"),
        ("mangan 本场", "zh", "`本场:2`"),
    ],
)
def test_hints_use_the_readers_characters(line, lang, says):
    assert says in cli_records(line, "--lang", lang)[0]["error"]["message"]
