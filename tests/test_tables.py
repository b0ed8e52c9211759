"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.inputs.tables import TableReader
from tests.support import COMMAND, ENV, cli, cli_records, process

TILES = "123m456p789s34m11z"
HAND = f"{TILES}+5m"


def as_csv(rows, separator=",", **more):
    csv.writer(text := io.StringIO(), delimiter=separator, **more).writerows(rows)
    return text.getvalue()


def endings(table, *flags):
    """Each row's points, or the code of its refusal."""
    return [
        each["points"] if each["ok"] else each["error"]["code"] for each in cli_records("batch", *flags, stdin=table)
    ]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp932"])
@pytest.mark.parametrize("names_separator", [False, True])
def test_any_separator_and_encoding(separator, encoding, names_separator):
    rows = [["Mangan practice", "", ""], [], ["名前", "手牌", "立直"], ["田中, a;b", HAND, "是"], [""] * 3]
    text = f"sep={separator}\r\n" * names_separator + as_csv(rows, separator)
    (found,) = cli_records("batch", stdin=text.encode(encoding))
    assert (found["points"], found["line"], found["columns"]) == (1300, 4 + names_separator, {"名前": "田中, a;b"})


@pytest.mark.parametrize(
    ("hand", "cells", "ending"),
    [
        (HAND, {"Riichi?": "TRUE", "DORA": "2.0", "Seat": "East"}, 7700),
        (HAND, {"リーチ": "○", "ドラ": "２", "本場": "0"}, 5200),
        (HAND, {"riichi": "1.0", "Dora indicators": "2m 9s"}, 5200),
        (HAND, {"riichi": "y", "dora": "0", "ind": "1m"}, 2600),
        (HAND, {"riichi": "否"}, "no-yaku"),
        (HAND, {"Double Riichi": "WAHR"}, 2600),
        (HAND, {"rules": "国标", "flowers": "1", "riichi": "FALSE", "dora": "0"}, 35),
        (HAND, {"rules": "tuidaohu", "tsumo": "no"}, "not-allowed"),
        ("3han 40fu", {"ron": "no", "dealer": "yes"}, 7800),
        ("3han 40fu", {"庄家": "是", "点炮": "是"}, 7700),
        ("3han 40fu", {"点炮": "N", "seat": "e"}, 7700),
        ("3han 40fu # a note", {"dealer": "yes"}, 7700),
        ("3han 40fu => 5200", {"dealer": "yes"}, 7700),
        ("3han\n40fu", {"note": "the dealer was late"}, 5200),
        # Our own words under another name are used, or refuse the row.
        ("3han 30fu", {"Win type": "tsumo"}, 4000),
        ("3han 30fu", {"和牌方式": "自摸"}, 4000),
        ("3han 30fu tsumo", {"Win type": "Tsumo"}, 4000),
        ("3han 30fu tsumo", {"Win type": "Ron"}, "conflict"),
        (HAND, {"yaku": "Riichi, Menzen tsumo"}, 2000),
        (HAND, {"extras": "riichi dora2", "expected": "mangan"}, 5200),
        ("3han 30fu", {"note": "tsumo dealer"}, "conflict"),
        ("3han 30fu", {"loser": "dealer"}, "conflict"),
        ("3han 30fu", {"Position": "E"}, "conflict"),
        ("3han 30fu", {"坐在": "东"}, "conflict"),
        ("3han 30fu dealer", {"Position": "E"}, 5800),
        ("3han 30fu", {"game": "wrc"}, "conflict"),
        ("3han 30fu", {"game": "riichi", "result": "W", "Round number": "3"}, 3900),
        ("3han 30fu tsumo", {"player": "Ron", "winner": "Ron", "source": "tenhou", "Position label": "E"}, 4000),
        (HAND, {"riichi": "1", "Dora total": "2"}, "conflict"),
        (HAND, {"riichi": "1", "Dora total": "0"}, 1300),
        ("4han 30fu", {"kiriage": "1"}, 8000),
        ("4han 30fu", {"kiriage": "0", "rules": "mleague"}, 7700),
        ("满贯自摸", {"seat": "东"}, 12000),
        ("", {"han": "3", "fu": "40"}, 5200),
        ("", {"han": "5", "fu": "0"}, 8000),
        ("", {"yakuman": "2"}, 64000),
        ("", {"points": "5,200"}, 5200),
        (f"{TILES} riichi", {"win tile": "5m"}, 1300),
        (f"{HAND} riichi", {"Win_Tile": "+5m"}, 1300),
        ("123345m456p789s11z", {"win tile": "5m", "riichi": "yes"}, 1300),
        ("123万 345万 456筒 789条 东东 立直", {"和牌": "五万"}, 1300),
        ("234m55p678s [777z@W] [888s]", {"win tile": "8s"}, 1000),
        # A cell gives its own word, or nothing.
        ("3han 40fu", {"seat": "E tsumo"}, "syntax"),
        ("3han 40fu", {"from": "W,riichi"}, "syntax"),
        ("3han 40fu", {"from": "W, honba:3"}, "syntax"),
        ("3han 40fu", {"honba": "1 # x"}, "syntax"),
        ("3han 40fu", {"honba": "1＃"}, "syntax"),
        ("3han 40fu", {"honba": "1=>5"}, "syntax"),
        ("3han 40fu", {"honba": "1.5"}, "syntax"),
        ("3han 40fu", {"riichi": "tsumo"}, "syntax"),
        ("3han 40fu", {"dealer": "x"}, "syntax"),
        ("3han 40fu", {"seat": "0"}, "syntax"),
        ("3han 40fu", {"点炮": "Y"}, "syntax"),
        ("3han 40fu", {"round": "3"}, "syntax"),
        ("3han 40fu", {"rules": "riichi dealer"}, "unknown-word"),
        ("3han 40fu", {"flowers": "2"}, "unknown-word"),
        ("3han 40fu", {"answer": "#N/A"}, "syntax"),
        ("3han 40fu => 1", {"answer": "2"}, "syntax"),
        ("3han 40fu tsumo", {"tsumo": "no"}, "conflict"),
        ("3han 40fu dora:1", {"dora": "0"}, "conflict"),
        (f"{HAND} riichi", {"riichi": "no"}, "conflict"),
        (f"{HAND} riichi", {"win tile": "2m"}, "conflict"),
        (f"{HAND} riichi", {"points": "1300"}, "conflict"),
        (f"{HAND} has:", {"riichi": "yes"}, "syntax"),
        (TILES, {"win tile": "5m riichi"}, "syntax"),
        ("set dealer", {"id": "1"}, "syntax"),
        ("oops", {"id": "1"}, "unknown-word"),
        ("[]", {"id": "1"}, "tile-count"),
        ("", {"riichi": "yes"}, "tile-count"),
        ("", {"note": HAND}, "tile-count"),
        ("3han 40fu", {"tiles": HAND}, "conflict"),
        ("1m" * 3000, {"id": "1"}, "too-large"),
        ("3han 40fu", {"note": "x" * 30_000}, 5200),
        ("3han 40fu", {"note": "x" * 300_000}, "too-large"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_cells_give(hand, cells, ending):
    assert endings(as_csv([["hand", *cells], [hand, *cells.values()]])) == [ending]


def test_a_decimal_comma_is_read_only_where_it_is_plain():
    assert endings("hand;stake\nas:jia;0,5\nas:jia;1,500\n", "--rules", "harbin") == [
        endings("as:jia stake:0.5", "--rules", "harbin")[0],
        "syntax",
    ]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('hand,note\n1han 30fu,"a\nb,""c""\n"\nmangan,\n', [1000, 8000]),
        ('hand,"Win\ntile",riichi\n123m456p789s34m11z,5m,1\n', [1300]),
        ('hand,note\n1han 30fu,"open\nmangan,\nhaneman,"x"\n', ["syntax", 8000, 12000]),
        ('hand,note\n1han 30fu,"open\nmangan,5" tiles\n', ["syntax", 8000]),
        ('hand,note\nmangan,\n1han 30fu,"cut', [8000, "syntax"]),
        ("hand,answer\n3han 40fu,5,200\n", ["syntax"]),
        ("id,hand\n1,mangan\nid,hand\n2,haneman\n", [8000, 12000]),
        ("hand,dora\nmangan,1\nhand,honba\nmangan,1\n", [8000, "syntax", "syntax"]),
        ("id,hand,tsumo\nWeek 2,,\n,Week 3,\n1,mangan\n2,,FALSE\n", [8000]),
        ("id,hand,dora\n1,mangan,2\nTotal,,2\n", [8000]),
        ("id,hand,han,fu\n1,,2,30\n2,,1,40\n合计,,3,70\n,Total:,3,70\n", [2000, 1300]),
        ("set dealer,\n#,hand\n1,mangan\n", [12000]),
        ("| id | hand |\n|---|---|\n| a | mangan |\n", [8000]),
        ("hand,dealer,bonus,\n,,dora,honba\nmangan,yes,1,1\n", [12000]),
        ("Tiles,,riichi\nhand,win tile,\n123m456p789s34m11z,5m,yes\n", [1300]),
        ("What,,riichi\nhand,win tile,\n123m456p789s34m11z,5m,yes\n", [1300]),
        ("id,hand\nRiichi,\n1,mangan\n", [8000]),
        # Files of hands
        ("Hand\nmangan, dealer\n", [12000]),
        ("Tiles, melds and waits\n3han 40fu\nmangan, dealer\n", [5200, 12000]),
        ("# label, hand\nmangan, dealer\n", [12000]),
        ("3han 40fu\nhand,notes\nmangan,dealer\n", [5200, 12000]),
    ],
)
def test_the_shape_of_a_file(table, expected):
    assert endings(table) == expected


def test_a_near_miss_in_the_header_is_named():
    notes = cli("batch", stdin="id,player,date,hand,Ricchi,Dora total\n1,a,b,mangan,0,0\n").stderr.splitlines()
    assert [note.split("`")[1::2] for note in notes[:-1]] == [["Ricchi", "riichi"], ["Dora total", "dora"]]


def test_other_columns_follow_ours_and_stay_text(tmp_path):
    (tmp_path / "a").write_text("mangan\n")
    (tmp_path / "b").write_text("id,hand,line,=x,id\n007,mangan,9,=1+1,@a\n")
    result = cli("batch", tmp_path / "a", tmp_path / "b", "-", "--format", "csv", stdin="who,hand,id\nAnn,oops,8\n")
    assert [row[18:] for row in csv.reader(io.StringIO(result.stdout))] == [
        ["id", "columns.line", "'=x", "id 5", "who"],
        ["", "", "", "", ""],
        ["007", "9", "'=1+1", "'@a", ""],
        ["8", "", "", "", "Ann"],
    ]


def test_a_file_of_hands_has_no_columns():
    assert "columns" not in cli_records("batch", stdin="mangan\n")[0]


def test_check_marks_a_table_and_gives_its_key_as_notation():
    table = 'Week 1\nno,hand,dealer,answer\n1,3han 40fu,,"5,200"\n2,mangan,yes,8000\n3,mangan,yes,\n4,mangan,?,\n'
    marks = [(each["label"], each["verdict"], each["columns"]["no"]) for each in cli_records("check", stdin=table)]
    assert marks == [("1", "right", "1"), ("2", "wrong", "2"), ("3", "solved", "3"), ("4", "unreadable", "4")]
    key = cli("check", "--key", stdin=table).stdout
    assert [each["verdict"] for each in cli_records("check", stdin=key)] == ["right", "wrong", "right"]


def test_workers_write_the_same_bytes(tmp_path):
    rows = [[number, f"{number % 4 + 1}han 30fu", "two\nlines" * (number % 3)] for number in range(3000)]
    (path := tmp_path / "long.csv").write_text(as_csv([["id", "hand", "note"], *rows]))
    one, two = (process("batch", path, "--format", "csv", "--by", "note", "--jobs", jobs) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert one.stderr.endswith(b"3,000 scored, 0 refused\n")


def test_a_row_from_a_pipe_is_answered_as_it_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "batch", "--format", "jsonl"], **pipes, env=ENV, bufsize=0) as run:
        run.stdin.write(b"Club night\n")
        assert b"heading" in run.stderr.readline()
        run.stdin.write(b"id,hand\nA,mangan\n")
        assert json.loads(run.stdout.readline())["columns"] == {"id": "A"}


NOTES = st.text(' ,;\t|"\n#=>ab东', max_size=8)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(NOTES, NOTES), max_size=5), st.sampled_from(",;\t|"), st.integers(1, 4))
def test_any_text_passes_through_however_the_lines_arrive(notes, separator, step):
    text = as_csv([["a", "hand", "b"], *([a, "mangan", b] for a, b in notes)], separator, lineterminator="\n")
    lines, sheet = list(enumerate(text.split("\n"), 1)), TableReader()
    rows = [row for at in range(0, len(lines), step) for _, row in sheet.notation(lines[at : at + step])]
    assert [(row, row.columns) for row in rows] == [("mangan", {"a": a.strip(), "b": b.strip()}) for a, b in notes]


CLUB = "Player,hand,seat\nBen,mangan,E\nAnn,3han 40fu,S\nBen,3han 30fu,S\nAnn,123m,S\n"


def test_the_summary_by_a_column():
    summary = json.loads(cli("batch", "--only-summary", "--by", "player", "--format", "json", stdin=CLUB).stdout)
    keys = ("group", "hands", "points", "mean", "fan", "fu", "limit")
    assert [[each[key] for key in keys] for each in summary["groups"]] == [
        ["Ben", 2, 15900, 7950, {"3": 1, "5": 1}, {"30": 1}, {"mangan": 1}],
        ["Ann", 1, 5200, 5200, {"3": 1}, {"40": 1}, {}],
    ]
    assert summary["refusals"] == [{"group": "Ann", "code": "tile-count", "hands": 1}]


@pytest.mark.parametrize(
    ("format", "line"),
    [("csv", "S,riichi,fan,3,2"), ("markdown", "| S | riichi | 3 han | 2 | 100.0% |"), ("jsonl", '"fan":{"3":2}')],
)
def test_the_summary_follows_the_format_and_leaves_the_results_alone(format, line):
    result = cli("batch", "--by", "seat", "--format", format, stdin=CLUB)
    assert line in result.stderr
    assert result.stdout == cli("batch", "--format", format, stdin=CLUB).stdout


def test_by_a_column_that_is_not_there():
    result = cli("batch", "--by", "team", stdin=CLUB)
    assert (result.exit_code, "no column `team`" in result.stderr) == (2, True)


def test_by_takes_every_yes_for_one():
    table = "hand,tsumo\nmangan,TRUE\nmangan,yes\nmangan,0\nmangan,否\n"
    (summary,) = cli_records("batch", "-", "--only-summary", "--by", "tsumo", stdin=table)
    assert [(each["group"], each["hands"]) for each in summary["groups"]] == [("yes", 2), ("no", 2)]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_columns_pass_through_to_a_document(format):
    shown = cli("batch", "-", "--format", format, stdin="player,hand\nAnn<b>,mangan\n").stdout
    assert ("player" in shown, "Ann" in shown, "Ann<b>" in shown) == (True, True, False)


@pytest.mark.parametrize("format", ["table", "csv", "markdown", "html", "json"])
def test_every_format_shows_what_was_assumed(format):
    shown = cli("batch", "--format", format, stdin="hand,seat\nmangan,N\n").stdout
    assert ("round:E" in shown, "from:S" in shown) == (True, True)


@pytest.mark.parametrize(
    ("header", "cells", "points"),
    [
        ("Win type", "Self draw", 1500),
        ("Win type", "self-drawn", 1500),
        ("和牌方式", "自摸胡", 1500),
        ("あがり方", "ツモ和了", 1500),
        ("Win source", "tsumo", 1500),
        ("是否自摸,是否庄家", "是,是", 2100),
        ("Is dealer", "yes", 2000),
        ("Win type", "by a lucky tsumo", None),
    ],
)
def test_how_a_hand_was_won_is_used_or_refused_however_it_is_put(header, cells, points):
    (record,) = cli_records("batch", "-", stdin=f"hand,{header}\n1han 40fu,{cells}\n")
    assert record.get("points") == points


def test_a_column_that_counts_a_word_gives_it():
    (record,) = cli_records("batch", "-", stdin="手牌,宝牌数,本场数\n123m456p789s34m11z+5m riichi,2,1\n")
    assert record["deltas"]["S"] == 5500


@pytest.mark.parametrize(
    ("column", "cell", "ok"),
    [("Players", "Ann Ben", True), ("Players", "4", True), ("Fee", "5", True), ("Players", "3", False)],
)
def test_an_everyday_name_is_an_option_only_where_it_would_change_the_score(column, cell, ok):
    (record,) = cli_records("batch", "-", "--rules", "sichuan", stdin=f"hand,{column}\n2fan tsumo,{cell}\n")
    assert record["ok"] == ok
