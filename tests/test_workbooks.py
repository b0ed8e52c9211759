"""Workbooks, good and bad."""

import datetime
import io
import json
import re
import struct
import sys
import zipfile
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest

from tests.fuzz_tables import COMMANDS, damaged_files, try_file, with_part, workbook
from tests.support import cli, cli_records, process, sample_size

SHEET = "xl/worksheets/sheet1.xml"
SMALL = workbook([["id", "hand"], [1, "mangan"]])


def endings(data):
    return [each["points"] if each["ok"] else each["error"]["code"] for each in cli_records("batch", stdin=data)]


def test_cells_are_read_as_a_spreadsheet_shows_them(tmp_path):
    header = ["ID", "Date", "Hand", "Riichi", "Dora", "Share", "Note"]
    row = [7, datetime.datetime(2024, 5, 1), "123m456p789s34m11z+5m", True, 2.0, 0.1 + 0.2, 'a\n"b', "beyond"]
    data = workbook([["Club hands"], [], header, row])
    (tmp_path / "any name").write_bytes(data)
    (found,) = cli_records("batch", tmp_path / "any name")
    assert (found["line"], found["points"]) == (4, 5200)
    assert found["columns"] == {
        "ID": "7",
        "Date": "2024-05-01",
        "Share": "0.3",
        "Note": 'a\n"b',
        "column 8": "beyond",
    }


def test_check_reads_a_workbook():
    data = workbook([["hand", "answer"], ["3han 40fu", 5200.0], ["mangan", 7700]])
    assert [each["verdict"] for each in cli_records("check", stdin=data)] == ["right", "wrong"]


def test_every_sheet_is_read_and_one_with_no_hands_is_named():
    first = [["set dealer"], ["who", "hand"], ["Ann", "mangan"]]
    data = workbook(
        [["Read me"], ["Mangan", 3]], first, [["hand", "day"], ["haneman", "Fri"], ["oops", "Sat"]], [["3han 40fu"]]
    )
    assert endings(data) == [12000, 12000, "unknown-word", 5200]
    result = cli("batch", "--format", "csv", stdin=data)
    assert [row.split(",")[-3:] for row in result.stdout.splitlines()[:3]] == [
        ["sheet", "who", "day"],
        ["Sheet1", "Ann", ""],
        ["Sheet2", "", "Fri"],
    ]
    assert ("the sheet `Sheet` is skipped" in result.stderr, "<stdin>:Sheet2:3: " in result.stderr) == (True, True)


def test_a_header_of_two_rows():
    def merge(book):
        for cells in ("A1:A2", "B1:B2", "C1:D1"):
            book.active.merge_cells(cells)

    rows = [["hand", "riichi", "bonus"], [None, None, "dora", "honba"], ["123m456p789s34m11z+5m", "yes", 2, 1]]
    assert [each["deltas"]["S"] for each in cli_records("batch", stdin=workbook(rows, edit=merge))] == [5500]


def test_an_answer_that_became_a_date_is_never_wrong():
    data = workbook(
        [["hand", "answer"], ["3han 30fu", datetime.date(2026, 3, 30)], ["1han 30fu", datetime.date(1940, 1, 1)]]
    )
    assert [each["verdict"] for each in cli_records("check", stdin=data)] == ["unreadable"] * 2
    assert endings(data) == [3900, 1000]


def test_an_error_or_a_formula_saved_as_0_is_refused_only_where_it_counts():
    data = workbook([["hand", "dora", "sum"], ["mangan", "=1+1"], ["mangan", "#N/A"], ["mangan", 1, "=B4"]])
    data = with_part(data, SHEET, lambda xml: re.sub(b"</f><v ?/>|</f><v></v>", b"</f><v>0</v>", xml))
    assert endings(data) == ["syntax", "syntax", 8000]


def ods(rows):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    table = f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{table}</office:body></office:document-content>",
        )
    return out.getvalue()


def test_an_ods_with_its_merged_cells_and_its_padding():
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    rows = [
        cell("hand") + cell("seat"),
        cell("mangan") + cell("E", 'table:number-rows-spanned="2"'),
        cell("haneman") + "<table:covered-table-cell/>",
        cell("mangan") + '<table:table-cell table:formula="of:=[.B2]"/>',
    ]
    padding = FAR_ROW.replace('office:value-type="float" office:value="1"', "").replace("\n", "")
    data = ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows) + padding)
    assert endings(data) == [12000, 18000, "syntax"]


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


def test_a_damaged_sheet_is_refused_whole():
    data = workbook([["hand"], *[["mangan"]] * 600])
    result = cli("batch", stdin=with_part(data, SHEET, lambda xml: xml[: xml.index(b'<row r="402"') + 5]))
    assert result.exit_code == 2
    assert (result.stdout, "no workbook that can be read" in result.stderr) == ("", True)


def in_sheet(xml):
    return with_part(SMALL, SHEET, lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"))


@cache
def huge():
    """A sheet of 300 MB."""
    with (
        zipfile.ZipFile(io.BytesIO(SMALL)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            start, tag, end = old.read(name).partition(b"</sheetData>")
            with new.open(name, "w") as part:
                part.writelines([start, *[b" " * 1_000_000] * (300 if tag else 0), tag, end])
    return out.getvalue()


def understated():
    """The directory says that the sheet is small."""
    data = bytearray(huge())
    struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, 1000)
    return bytes(data)


def shared_often():
    data = in_sheet(b"<row>" + b'<c t="s"><v>0</v></c>' * 1000 + b"</row>")
    with zipfile.ZipFile(out := io.BytesIO(data), "a") as archive:
        archive.writestr("xl/sharedStrings.xml", "<sst><si><t>" + "x" * 900_000 + "</t></si></sst>")
    return out.getvalue()


FAR_ROW = """<table:table-row table:number-rows-repeated="1000000">
<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/></table:table-row>"""
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;&a;&a;&a;">]>'
BOMBS = {
    "zip": (huge, "safely"),
    "understated": (understated, "no workbook"),
    "entity": (lambda: with_part(SMALL, SHEET, lambda xml: ENTITIES + xml), "XML entities"),
    "entity elsewhere": (lambda: with_part(SMALL, "xl/workbook.xml", lambda xml: ENTITIES + xml), "XML entities"),
    "entity in UTF-16": (
        lambda: with_part(SMALL, SHEET, lambda xml: (ENTITIES + xml).decode().encode("utf-16")),
        "XML",
    ),
    "deep": (lambda: in_sheet(b"<a>" * 1_000_000), "safely"),
    "wide": (lambda: in_sheet(b'<row r="9000"><c r="XFD9000"><v>1</v></c></row>'), "safely"),
    "shared": (shared_often, "safely"),
    "repeated": (lambda: ods(FAR_ROW), "safely"),
    "long": (lambda: in_sheet(b"<a>" + Random(1).randbytes(2_000_000).hex().encode() + b"</a>"), "safely"),
    "far": (lambda: in_sheet(b'<row r="999999999999"><c><v>1</v></c></row>'), "safely"),
    "cut": (lambda: SMALL[:2000], "no workbook"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_a_bomb_is_refused_under_a_memory_cap_and_the_next_file_goes_on(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (250 << 20, 250 << 20))

    good = workbook([["hand"], ["haneman"]])
    for name, (make, _) in BOMBS.items():
        (tmp_path / name).write_bytes(make())
        (tmp_path / f"after {name}").write_bytes(good)
    files = [each for name in BOMBS for each in (name, f"after {name}")]
    done = process("batch", *files, "--jobs", 1, "--format", "jsonl", cwd=tmp_path, preexec_fn=cap)
    scored = [(each["file"], each["points"]) for each in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, scored) == (2, [(f"after {name}", 12000) for name in BOMBS])
    for note, (name, (_, says)) in zip(done.stderr.decode().splitlines()[:-1], BOMBS.items(), strict=True):
        assert note.startswith(f"{name}: ") and says in note


def test_damaged_files_give_results_refusals_or_a_named_fault():
    files = islice(damaged_files(seed=1), sample_size(240))
    assert {try_file(data, command) for data, command in zip(files, cycle(COMMANDS))} == {0, 1, 2}


def test_a_word_to_the_right_of_the_header_is_used():
    assert endings(workbook([["hand"], ["3han 30fu", "tsumo"], ["3han 30fu"]])) == [4000, 3900]


def test_a_hand_above_the_header_is_scored():
    assert endings(workbook([["Club"], ["3han 40fu"], ["hand", "dealer"], ["mangan", True]])) == [5200, 12000]


def test_an_id_keeps_the_zeros_that_its_cell_shows():
    def pad(book):
        for cell, code in (("A3", "000"), ("A4", "000"), ("A5", "0.00")):
            book.active[cell].number_format = code

    xlsx = workbook([["id", "hand"], *([id, "mangan"] for id in ("007", 7, 1234, 7))], edit=pad)
    cell = '<table:table-cell office:value-type="{}" {}><text:p>{}</text:p></table:table-cell>'.format
    rows = [cell("string", "", "id") + cell("string", "", "hand")]
    rows += [cell("float", 'office:value="7"', shown) + cell("string", "", "mangan") for shown in ("007", "7.00")]
    padded = ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    for data, ids in ((xlsx, ["007", "007", "1234", "7"]), (padded, ["007", "7"])):
        assert [(each["label"], each["columns"]["id"]) for each in cli_records("batch", stdin=data)] == [
            (id, id) for id in ids
        ]
