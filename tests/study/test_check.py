"""The `check` command: totals, exit status, formats and keys."""

import csv
import io
import json

import pytest

from scorer import HandError
from scorer.api.study import Tutor
from scorer.text.safe import width
from tests.support import ENV, ROOT, cli, cli_records, process

HOMEWORK = ROOT / "examples" / "homework.txt"


def key_of(text, *flags):
    return cli("check", "--key", "-", *flags, stdin=text).stdout


@pytest.mark.parametrize(
    ("text", "status", "total"),
    [
        ("3han 40fu => 5200\n1han 30fu => 1000", 0, "2 of 2 right"),
        ("3han 40fu => 5200\n1han 30fu => 1100", 1, "1 of 2 right"),
        ("# nothing yet", 1, "There was nothing to mark."),
        ("Week 3\n3han 40fu", 0, "1 solved"),
        ("123m456p789s34m11z+5m ron => invalid", 0, "1 of 1 right"),
        ("123m456p789s34m11z+5m ron", 1, "1 solved"),
        ("3han 40fu => 5200\n3han 40fu => lots", 1, "1 of 1 right, 1 could not be read"),
    ],
)
def test_total_and_status(text, status, total):
    done = cli("check", "-", stdin=text)
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (status, total)


def test_the_sample_in_each_format():
    verdicts = ["right", "wrong", "wrong", "right", "right", "solved", "wrong", "right"]
    assert [each["verdict"] for each in cli_records("check", HOMEWORK)] == verdicts
    assert [each["verdict"] for each in json.loads(cli("check", HOMEWORK, "--format", "json").stdout)] == verdicts
    rows = csv.DictReader(io.StringIO(cli("check", HOMEWORK, "--format", "csv").stdout))
    assert [row["verdict"] for row in rows] == verdicts
    assert cli("check", HOMEWORK, "--format", "markdown").stdout.endswith("**4 of 7 right, 1 solved**\n")


@pytest.mark.parametrize("flags", [[], ["--lang", "zh"], ["--tiles", "unicode"]])
def test_marks_fit_80_columns(flags):
    assert max(map(width, cli("check", HOMEWORK, *flags).stdout.splitlines())) <= 80


def test_house_rules_decide_the_mark(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "harbin"\nstake = 0.5\n[values]\njia = 3\n')
    records = cli_records("check", "-", "--rules", house, stdin="as:jia => 9\nas:jia => 3\n")
    assert [(each["verdict"], [slip["id"] for slip in each["slips"]]) for each in records] == [
        ("right", []),
        ("wrong", ["pattern-missed"]),
    ]


@pytest.mark.parametrize(
    ("line", "filled"),
    [
        ("1. 3han 40fu", "1. 3han 40fu => 3han 40fu 5200"),
        ("  2)\tmangan =>", "  2)\tmangan => mangan 8000"),
        ("mangan => ____  # easy => yes", "mangan => mangan 8000  # easy => yes"),
        ("mangan#easy", "mangan => mangan 8000 #easy"),
        ("３、满贯，自摸　＃（难！）", "３、满贯，自摸 => mangan 2000/4000　＃（难！）"),
        ("满贯 ＝＞", "满贯 ＝＞ mangan 8000"),
        ('"mangan, dealer",,', '"mangan, dealer => mangan 12000",,'),
        ("123m456p789s345m🀄+🀄\ufe0f", "123m456p789s345m🀄+🀄\ufe0f => invalid"),
        ("rules:harbin as:jia,mobao", "rules:harbin as:jia,mobao => jia mobao 8all"),
    ],
)
def test_a_key_adds_the_answer_and_nothing_else(line, filled):
    assert key_of(line + "\n") == filled + "\n"
    assert [each["verdict"] for each in cli_records("check", "-", stdin=filled)] == ["right"]


def test_a_key_keeps_every_other_line():
    text = "Week 3\t（一）\n\n# note\nset rules:mcr\n8fan => 31\n123m45 ron\n"
    done = cli("check", "--key", "-", stdin=text)
    assert (done.stdout, done.exit_code) == (text, 1)
    assert "<stdin>:6: " in done.stderr


def test_one_file_s_defaults_stay_out_of_the_next_one_s_key(tmp_path):
    (tmp_path / "a").write_text("set rules:mcr\n8fan\n")
    (tmp_path / "b").write_text("3han 40fu\n")
    key = cli("check", "--key", tmp_path / "a", tmp_path / "b").stdout
    assert [each["verdict"] for each in cli_records("check", "-", stdin=key)] == ["right", "right"]


@pytest.mark.parametrize("line", [b"# caf\x81", b"# " + b"long " * 9000], ids=["undecodable", "overlong"])
def test_no_key_is_made_that_would_lose_text(line):
    done = cli("check", "--key", "-", stdin=b"mangan\n" + line + b"\n")
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.splitlines()[-1].startswith("<stdin>:2: ")


def test_a_key_is_utf_8_whatever_the_console_is(tmp_path):
    sheet = tmp_path / "sheet.txt"
    sheet.write_bytes("满贯 # 第一题\r\n".encode("gb18030"))
    done = process("check", "--key", sheet, env=ENV | {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"})
    assert done.stdout.decode().splitlines() == ["满贯 => mangan 8000 # 第一题"]
    assert sheet.read_bytes().decode("gb18030") == "满贯 # 第一题\r\n"


@pytest.mark.parametrize("arrow", ["->", "-->", "→", "⇒", "＝＞", "=", "答：", "Answer:"])
def test_other_arrows(arrow):
    line = f"1. 3han 40fu {arrow} 5200"
    (record,) = cli_records("check", "-", stdin=f"Week 3 -> Friday\n{line}\n")
    assert (record["verdict"], record["answer"], record["input"]) == ("right", "5200", line)


def test_a_key_fills_in_after_another_arrow():
    assert key_of("mangan -> ?\n") == "mangan => mangan 8000\n"


@pytest.mark.parametrize("answer", ["", " => 12000", " => 8000"])
def test_the_report_shows_how_speech_was_read(answer):
    report = cli("check", "-", stdin=f"親の満貫{answer}\n").stdout
    assert report.count("Read as: ") == 1


@pytest.mark.parametrize("flags", [[], ["--key"], ["--format", "json"]])
@pytest.mark.parametrize("text", ["", "Week 3\nset rules:mcr\n", "hand,answer\n"])
def test_a_file_with_nothing_to_mark_is_no_success_even_beside_a_good_one(tmp_path, text, flags):
    (tmp_path / "empty.txt").write_text(text)
    done = cli("check", "-", tmp_path / "empty.txt", *flags, stdin="3han 40fu => 5200\n")
    assert (done.exit_code, "empty.txt: There was nothing to mark." in done.stderr) == (1, True)


DATES = ["2026-03-30", "2026-03-30 00:00:00", "2026/3/30", "3/30/2026", "30.03.2026", "03/30/26", "30-Mar", "3月30日"]


@pytest.mark.parametrize("date", [*DATES, "2026年3月30日", "Mar-40", "2008/8/16", "3/30/26", "03-30"])
@pytest.mark.parametrize("hand", ["3han 30fu", "3han 30fu tsumo", "rules:mcr 8fan tsumo"])
def test_an_answer_that_became_a_date_is_never_wrong(hand, date):
    (record,) = cli_records("check", "-", stdin=f"hand,answer\n{hand},{date}\n")
    assert (record["verdict"], "a date" in record["answer_error"]["message"]) == ("unreadable", True)


def test_shares_are_no_date():
    records = cli_records(
        "check", "-", stdin="set rules:mcr\n8fan => 16/8/8\n8fan => 8/8/28\nrules:riichi 1han 30fu => 0"
    )
    assert [each["verdict"] for each in records] == ["right", "wrong", "wrong"]


@pytest.mark.parametrize("values", ["jai=3", "jia", "jia=0", "jia=1000", "jia=3,jia=4", "jia=3 values:mobao=3", ""])
def test_faulty_values_mark_nothing(values):
    records = cli_records("check", "-", stdin=f"set rules:harbin values:{values}\nas:jia => 12\n")
    assert [each["verdict"] for each in records] == ["unreadable"] * 2


def test_one_line_is_marked_with_its_answer_beside_it_or_apart():
    tutor = Tutor("riichi")
    beside, apart = tutor.check("3han 40fu -> 7700"), tutor.check("3han 40fu", "７７００")
    assert beside.mark == apart.mark
    assert (beside.mark.verdict, beside.mark.causes[0].id) == ("wrong", "dealer-swapped")
    assert (beside.problem.expected, beside.problem.outcome.points) == ("3han 40fu 5200", 5200)
    with pytest.raises(HandError, match="no tiles"):
        tutor.check("# nothing")
