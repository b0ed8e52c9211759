"""`check --against`: students' files as they are handed in, and the report on the class."""

import csv
import io
import os
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.text.safe import width
from tests.support import cli, cli_records

HAND = "234m456p789s34m99p+5m ron riichi"
SHEET = f"Week 3\n1. 3han 40fu =>\n2. 2han 30fu tsumo =>\n3. {HAND} =>\nset rules:mcr\n4. 8fan tsumo =>\n"
SIGNS = {"right": ".", "wrong": "x", "blank": "-", "miscopied": "c", "unreadable": "?"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.txt").write_text(SHEET, "utf-8")
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


def hand_in(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.txt").write_bytes(text if isinstance(text, bytes) else text.encode())


def against(*flags):
    return cli("check", "--against", "sheet.txt", "class", *flags)


def students(*flags):
    return cli_records("check", "--against", "sheet.txt", "class", *flags)


def signs(student):
    return "".join(SIGNS[each["verdict"]] for each in student["marks"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Answers alone
        ("1. 5200\n2. 500/1000\n3. 2000\n4. 48", "...."),
        ("Name: Ann\nClass 2B, 12 May\n\n4) 16all\n1) 5,200\n3) riichi pinfu", ".-.."),
        ("Q1 5200\nQ2: 500-1000\nProblem 3. 2han 30fu\n#4 48", "...."),
        ("①5200\n②500/1000\n③2000点\n④48分", "...."),
        ("一、五千二\n二、500/1000\n第3题 2番30符\n（4）每家16", "...."),
        ("問1 5200点\n問2 500・1000\n問3 リーチ ピンフ", "...-"),
        ('problem,answer\n1,"5,200"\n2,500/1000\n3,\n4,48', "..-."),
        ("Ann\nAnswer;Notes;No.\n5200;easy;1\n;;2\n2000;;3", ".-.-"),
        ("#,答案\n1,5,200\n2,300,500\n", ".x--"),
        ("1\t5200\n2\t500/1000\n3\t2 han\n4\t47", "...x"),
        ("1.5200\n2.500/1000\n4.48", "..-."),
        ("1 => 5200\n2 -> 500/1000\n3 = 2000\n4 - 48", "...."),
        ("1. 5200  2. 500/1000  3. 2000  4. 48", "...."),
        ("1. => 5200\n2. ?\n3.\n4. ____", ".---"),
        ("1. 5200\n2. lots\n3. 2han 30fu -> 2000\n4. 8fan => 48", ".?.."),
        ("3. 1han 40fu => 1300", "--x-"),
        ("3. riichi pinfu\n2han 30fu\n2000", "--.-"),
        ("3. riichi pinfu\n2han 30fu\n2600", "--x-"),
        ("1.\n5200\n\n2.\n\n500/1000", "..--"),
        # As a spreadsheet leaves them
        ("problem,working,answer\n1,1280 x 4 = 5100,5200\n2,,500/1000\n3,,\n4,,48", "x.-."),
        ("题号,答案,过程\n1,5200,1280×4=5120\n2,500/1000", "..--"),
        ("problem,answer\n1.0,5200.0\n2.0,500/1000\n4.0,48.0", "..-."),
        ("1.0,5200\n2.0,500/1000\n4.0,48", "..-."),
        ("1.0\t5200\n2.0\t500/1000", "..--"),
        (f"n,hand,answer\n1.0,3han 40fu,5200\n3.0,{HAND},1000", ".-x-"),
        ("problem,answer\n1,2026/3/30\n2,5-Mar\n3,2026-02-28 00:00:00\n4,48", "???."),
        ("problem,answer\n1,#VALUE!\n2,#N/A\n3,2000 #easy", "??.-"),
        ("1,3/30/2026\n2,500/1000", "?.--"),
        # With no numbers
        ("5200\n2600\n48", ".??-"),
        ("Ann\n5,200\n500/1000\n2,000\n48", "...."),
        ("3 han 40 fu 5200\n2 han 30 fu 2000\n2 han\n8 fan 48", "...."),
        ("5200\n500/1000\n2 dora\n16、16、16", "..x."),
        ("1 5200\n2 500/1000\n3 yakuman\n4 48", "..x."),
        ("- 5200\n- ?\n- 2000\n- 48", ".-.."),
        ("5200.\n-\n20oo\n48", ".-?."),
        (f"{HAND} => 2000\n3han 40fu => 5200", ".-.-"),
        # Copied problems
        (SHEET, "----"),
        (f"1. 3han 40fu\n2. 2han 30fu tsumo\n3. {HAND}\n4. 8fan tsumo", "----"),
        (f"1. 3han 40fu => 5200\n3. {HAND} -> 2000\n4. 8fan tsumo = 48", ".-.."),
        (f"1. 3han 40fu 5200\n3. {HAND} 2000", ".-.-"),
        (f"1. 3han 40fu =>\n5200\n3. {HAND}\nAnswer: 2000\n4. 8fan tsumo\n=> 48", ".-.."),
        ("1. 3番40符 => 5200\n3. 23344万 456筒 789条 99筒 +5万 立直 => 2000", ".-.-"),
        (f"1. {HAND} => 2000", "--.-"),
        (SHEET + "\n1. 5200\n4. 48", ".--."),
        (f"n,hand,answer\n1,3han 40fu,5200\n3,{HAND},1000", ".-x-"),
        # Miscopied
        ("1. 3han 30fu => 3900\n2. 2han 30fu => 2000", "c.--"),
        ("1. 3han 30fu => 5200", "c---"),
        ("3. 234m456p678s34m99p+5m ron riichi => 2000", "--c-"),
        ("3. 234m456p789s34m99p+5m tsumo riichi => 2000", "--c-"),
        ("3. 234m456p78s34m99p+5m ron riichi => invalid", "--c-"),
        ("set rules:jj\n4. 8fan tsumo => 12", "---x"),
        # Two answers to one problem
        ("1. 5200\n1. 3900", "?---"),
        ("", "----"),
    ],
)
def test_a_file_as_it_is_handed_in(folder, text, expected):
    hand_in(folder, ann=text)
    (student,) = students()
    assert (signs(student), student["right"], student["of"]) == (expected, expected.count("."), 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "big5", "shift-jis"])
def test_any_usual_encoding(folder, encoding):
    hand_in(folder, ann="1. 三番四十符\r\n3. 立直、平和\r\n4. 八番 自摸 48\r\n".encode(encoding))
    assert signs(students()[0])[2:] == ".."


@pytest.mark.parametrize(("text", "said"), [("1. 5200\n9. 8000", "under no problem"), ("5200\n2000", "in order")])
def test_a_guess_is_never_silent(folder, text, said):
    hand_in(folder, ann=text)
    assert said in students()[0]["notes"][0]
    assert said in " ".join(against().stdout.split())


def test_numbers_that_start_again(folder):
    (folder.parent / "sheet.txt").write_text("Part A\n1. mangan\n2. haneman\nPart B\n1. baiman\n2. yakuman\n")
    hand_in(folder, ann="1. 8000\n2. 12000\nPart B\n1. 16000\n2. 32000", ben="1. 8000\n1. 16000\n2. 1")
    assert [*map(signs, students())] == ["....", ".-.x"]


def test_an_unreadable_file_stops_no_other(folder):
    hand_in(folder, ann="1. 5200", ben=b"%PDF-1.4", cho="1. 3900", dev=b"\n" * 5000)
    assert [(each["right"], bool(each["file_error"])) for each in students()] == [(1, 0), (0, 1), (0, 0), (0, 1)]
    assert students("--by", "problem")[-1]["right"] == 1
    done = against()
    assert (done.exit_code, "1 of 8 right" in done.stdout, "ben.txt: this is a binary" in done.stdout) == (2, 1, 1)


def test_a_link_to_a_folder_is_not_lost_in_silence(folder):
    hand_in(folder, ann="1. 5200")
    (folder / "ben").symlink_to(folder, target_is_directory=True)
    assert [(each["student"], bool(each["file_error"])) for each in students()] == [("ann", False), ("ben", True)]


def test_a_line_of_the_sheet_is_not_skipped_in_silence(folder):
    hand_in(folder, ann="1. 5200")
    assert "sheet.txt:1: skipped as a heading: Week 3" in against().stderr


def test_who_is_a_student(folder):
    for name in ("Ben.txt", "ann.txt", "cho/hw.txt", "dev/hw.txt", ".DS_Store", "~$ann.txt", "s.txt", "s-key.txt"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(SHEET, "utf-8")
    if hasattr(os, "mkfifo"):
        os.mkfifo(folder / "pipe")
    found = cli_records("check", "--against", "class/s.txt", "class", "class/ann.txt")
    assert [each["student"].replace(os.sep, "/") for each in found] == ["ann", "Ben", "cho/hw", "dev/hw"]


@pytest.mark.parametrize(
    ("sheet", "flags", "said"),
    [
        ("1. 3han 40fu\n2. 123m45 ron", [], "sheet.txt:2: "),
        ("# nothing", [], "no problems"),
        (SHEET, ["--key"], "not both"),
        (SHEET, ["--by", "slip"], "--by needs"),
    ],
)
def test_what_stops_the_marking(folder, sheet, flags, said):
    (folder.parent / "sheet.txt").write_text(sheet)
    hand_in(folder, ann="1. 5200")
    done = against(*flags)
    assert (done.exit_code, done.stdout, said in done.stderr) == (2, "", True)


def test_an_empty_folder(folder):
    assert (against().exit_code, "no files" in against().stderr) == (2, True)


def test_the_sheet_s_own_answers_are_not_trusted(folder):
    (folder.parent / "sheet.txt").write_text("1. 3han 40fu => 3900")
    hand_in(folder, ann="1. 5200")
    assert (against().exit_code, "sheet.txt:1: the sheet's own answer" in against().stderr) == (0, True)


def test_the_hardest_problems_and_the_commonest_slips(folder):
    hand_in(folder, ann="1. 5200\n2. 1000\n3. 2000\n4. 16", ben="1. 7700\n2. 1000\n3. 2000\n4. 48")
    hardest = students("--by", "problem")
    assert [(each["label"], each["right"]) for each in hardest] == [("2", 0), ("1", 1), ("4", 1), ("3", 2)]
    assert hardest[0]["commonest_wrong"] == "1000"
    slip = students("--by", "slip")[0]
    assert (slip["id"], slip["times"], slip["students"], slip["problems"]) == (
        "one-share",
        3,
        ["ann", "ben"],
        ["2", "4"],
    )
    rows = [*csv.reader(io.StringIO(against("--format", "csv").stdout))]
    assert rows[0][:7] == ["student", "right", "of", "1", "2", "3", "4"]
    assert rows[1][:7] == ["ann", "2", "4", "right", "wrong", "right", "wrong"]
    for format in ("table", "markdown", "html"):
        page = against("--format", format).stdout
        assert "Hardest problems" in page and "Commonest slips" in page


def test_one_student_gets_the_working(folder):
    hand_in(folder, ann="1. 7700")
    assert "Likely slip: " in against().stdout


def test_names_and_answers_stay_text(folder):
    hand_in(folder, **{"=cmd()": "1. <b>\x1b[2J", "<i>": "1. 5200"})
    assert "\n'=cmd()," in against("--format", "csv").stdout
    assert "\x1b" not in against().stdout
    assert "<i>" not in against("--format", "html").stdout


@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant", "ja"])
def test_thirty_students_and_twenty_problems_fit_80_columns(folder, lang):
    (folder.parent / "sheet.txt").write_text("".join(f"{n}. 3han 40fu\n" for n in range(1, 21)))
    answers = "".join(f"{n}. {5200 if n % 3 else 7700}\n" for n in range(1, 21))
    hand_in(folder, **{f"{n:02}" + "田中" * (n % 9): answers for n in range(30)})
    lines = against("--lang", lang).stdout.splitlines()
    assert max(map(width, lines)) <= 80
    assert all(line.endswith("14/20  . . x . .  x . . x .  . x . . x  . . x . .") for line in lines[2:32])


PIECES = ["1", "2.", "Q3", "(4)", "①", "一", "5200", "3han", "40fu", HAND, "=>", "->", "set", "答:", *'\n\n ,.#?-\t"½']


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_file_gets_a_mark_for_each_problem(tmp_path_factory, pieces):
    sheet = tmp_path_factory.getbasetemp() / "any-sheet.txt"
    sheet.write_text(SHEET)
    (student,) = cli_records("check", "--against", sheet, "-", stdin="".join(pieces))
    assert len(student["marks"]) == 4 or student["file_error"]


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Part{number}")
        for row in rows:
            sheet.append(row)
    book.save(path)


@pytest.mark.parametrize(
    ("sheets", "expected"),
    [
        ([[["problem", "answer"], [1, 5200], [2.0, "500/1000"], [4, 47]]], "..-x"),
        ([[[1, 5200], [2, "500/1000"], [4, 48]]], "..-."),
        ([[[5200], ["500/1000"], [2000], [48]]], "...."),
        ([[["Ann"], [], ["answer", "No."], [date(2026, 3, 30), 1], [2000, 3]]], "?-.-"),
        ([[[1, date(2026, 3, 30)], [2, date(2026, 3, 5)], [3, 2000]]], "??.-"),
        ([[["problem", "answer"], [1, "=SUM(C1:C2)"], [3, "#REF!"], [4, 48]]], "?-?."),
        ([[["problem", "answer"], [1, 5200]], [["problem", "answer"], [4, 48]]], ".--."),
        ([[["n", "hand", "answer"], [1, "3han 40fu", 5200], [3, HAND, 1000]]], ".-x-"),
    ],
)
def test_a_workbook_as_it_is_handed_in(folder, sheets, expected):
    workbook(folder / "ann.xlsx", *sheets)
    assert signs(students()[0]) == expected


@pytest.mark.parametrize("cell", ["=1280*4", "#DIV/0!"])
def test_a_cell_with_no_value_is_unreadable_and_says_why(folder, cell):
    workbook(folder / "ann.xlsx", [["problem", "answer"], [1, cell], [3, 1000]])
    (student,) = students()
    assert signs(student) == "?-x-"
    assert "a formula that was never run" in student["marks"][0]["answer_error"]["message"]


def test_a_mark_in_a_workbook_of_several_sheets_names_its_sheet(tmp_path):
    workbook(tmp_path / "w.xlsx", [["hand", "answer"], ["mangan", 8000]], [["hand", "answer"], ["mangan", 1]])
    assert "w.xlsx:Part2:2:" in "".join(cli("check", tmp_path / "w.xlsx").stdout.split())
