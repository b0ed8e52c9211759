""".xlsx workbooks, good and bad."""

import datetime
import struct
import sys
from itertools import cycle, islice
from random import Random

import pytest

from tests.fuzz_tables import COMMANDS, damaged_files, try_file, with_part, workbook
from tests.support import ENV, cli, cli_records, process, sample_size

SHEET = "xl/worksheets/sheet1.xml"
SMALL = workbook([["id", "hand"], [1, "mangan"]])


def endings(data):
    return [each["points"] if each["ok"] else each["error"]["code"] for each in cli_records("batch", stdin=data)]


def test_cells_are_read_as_a_spreadsheet_shows_them(tmp_path):
    header = ["ID", "Date", "Hand", "Riichi", "Dora", "Share", "Note"]
    row = [7, datetime.datetime(2024, 5, 1), "123m456p789s34m11z+5m", True, 2.0, 0.1 + 0.2, 'a\n"b', "beyond"]
    data = workbook(
        [["Club hands"], [], header, row], edit=lambda book: setattr(book.active["A4"], "number_format", "000")
    )
    (tmp_path / "any name").write_bytes(data)
    (found,) = cli_records("batch", tmp_path / "any name")
    assert (found["line"], found["points"]) == (4, 5200)
    assert found["columns"] == {
        "ID": "007",
        "Date": "2024-05-01",
        "Share": "0.3",
        "Note": 'a\n"b',
        "column 8": "beyond",
    }


def test_check_reads_a_workbook():
    data = workbook([["hand", "answer"], ["3han 40fu", 5200.0], ["mangan", 7700]])
    assert [each["verdict"] for each in cli_records("check", stdin=data)] == ["right", "wrong"]


def test_the_first_sheet_with_hands_is_read_and_others_are_named():
    result = cli("batch", stdin=workbook([["Read me"]], [["hand"], ["mangan"]], [["hand"], ["haneman"]]))
    assert ("8,000" in result.stdout, "12,000" in result.stdout) == (True, False)
    assert "Only the sheet Sheet1 is read. Save Sheet2 separately." in result.stderr
    assert "no sheet has a column headed `hand`" in cli("batch", stdin=workbook([["mangan"]])).stderr


def test_a_formula_gives_its_saved_value_and_never_passes_for_an_empty_cell():
    data = workbook([["hand", "dealer"], *(["mangan", f"={number}"] for number in (1, 2, 3))])

    def saved(xml):
        xml = xml.replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>")
        return xml.replace(b"<f>1</f><v/>", b"<f>1</f><v>1</v>").replace(b'r="B3"', b'r="B3" t="str"')

    assert endings(with_part(data, SHEET, saved)) == [12000, 8000, "syntax"]


def test_a_merged_cell_is_in_each_of_its_rows():
    rows = [["hand", "seat"], ["mangan", "E"], ["mangan"], ["mangan"]]
    assert endings(workbook(rows, edit=lambda book: book.active.merge_cells("B2:B3"))) == [12000, 12000, 8000]


def test_rows_past_the_stated_size_are_read():
    data = workbook([["hand"], ["mangan"], ["haneman"]])
    assert endings(with_part(data, SHEET, lambda xml: xml.replace(b"A1:A3", b"A1:A1"))) == [8000, 12000]


def test_a_damaged_sheet_gives_the_rows_before_the_damage():
    data = workbook([["hand"], *[["mangan"]] * 600])
    result = cli("batch", stdin=with_part(data, SHEET, lambda xml: xml[: xml.index(b'<row r="402"') + 5]))
    assert result.exit_code == 2
    assert result.stderr == "<stdin>:402: the workbook is damaged from here on. Save it again.\n400 scored, 0 refused\n"


def in_sheet(xml):
    return with_part(SMALL, SHEET, lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"))


def understated():
    """The directory says that the sheet is small."""
    data = bytearray(in_sheet(b"<row/>" + b" " * 300_000_000))
    struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, 1000)
    return bytes(data)


ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;&a;&a;&a;">]>'
BOMBS = {
    "zip": (lambda: in_sheet(b" " * 300_000_000), "safely"),
    "understated": (understated, "no .xlsx workbook"),
    "entity": (lambda: with_part(SMALL, SHEET, lambda xml: ENTITIES + xml), "XML entities"),
    "entity elsewhere": (lambda: with_part(SMALL, "xl/workbook.xml", lambda xml: ENTITIES + xml), "XML entities"),
    "entity in UTF-16": (
        lambda: with_part(SMALL, SHEET, lambda xml: (ENTITIES + xml).decode().encode("utf-16")),
        "XML",
    ),
    "deep": (lambda: in_sheet(b"<a>" * 1_000_000), "safely"),
    "wide": (lambda: in_sheet(b"<row>" + b"<c/>" * 3_000_000 + b"</row>"), "safely"),
    "many": (lambda: in_sheet(b"<a/>" * 3_000_000), "safely"),
    "long": (lambda: in_sheet(b"<a>" + Random(1).randbytes(2_000_000).hex().encode() + b"</a>"), "safely"),
    "far": (lambda: in_sheet(b'<row r="999999999999"/>'), "safely"),
    "cut": (lambda: SMALL[:2000], "no .xlsx workbook"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_under_a_memory_cap_and_the_next_file_goes_on(tmp_path, name):
    import resource

    make, says = BOMBS[name]
    (tmp_path / "bad").write_bytes(make())
    (tmp_path / "good").write_bytes(workbook([["hand"], ["haneman"]]))

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))

    env = ENV | {"OPENBLAS_NUM_THREADS": "1"}  # openpyxl imports any numpy, which takes memory for each core
    done = process("batch", tmp_path / "bad", tmp_path / "good", "--jobs", 1, preexec_fn=cap, env=env)
    assert (done.returncode, b"12,000" in done.stdout) == (2, True)
    assert says in done.stderr.decode().splitlines()[0]


def test_damaged_files_give_results_refusals_or_a_named_fault():
    files = islice(damaged_files(seed=1), sample_size(240))
    assert {try_file(data, command) for data, command in zip(files, cycle(COMMANDS))} == {0, 1, 2}
