"""Files of hands, as people write and save them."""

import codecs
import json

import pytest

from scorer.inputs.files import reading as files
from tests.support import cli, cli_records, not_on_windows

NO_WORKBOOKS = not_on_windows("is tested under a Wine that lacks a library which python-calamine loads")
HAND = "123m456p789s34m11z+5m"
SHEET = (
    f"第一周\n1、123万 456筒 789条 34万 东东 +5万 荣和 立直\n\n# 注释\n2) 3番40符 庄\n3. 1han 30fu 庄\n{HAND} 立值\n"
)


def gist(records):
    return [(each["line"], each["label"], each.get("points") or each["error"]["code"]) for each in records]


def batch(text, *flags):
    return cli_records("batch", "-", *flags, stdin=text)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "gb18030"),
    ],
)
@pytest.mark.parametrize("block", [5, 16384])
def test_every_saved_form_reads_alike(tmp_path, monkeypatch, mark, encoding, line_end, block):
    clean = batch(SHEET)
    assert gist(clean) == [(2, "1", 1300), (5, "2", 7700), (6, "3", 1500), (7, None, "unknown-word")]
    monkeypatch.setattr(files, "_BLOCK", block)
    data = mark + SHEET.rstrip().replace("\n", line_end).encode(encoding)
    (tmp_path / "hands.txt").write_bytes(data)
    assert cli_records("batch", tmp_path / "hands.txt") == clean == batch(data)


def test_a_named_encoding():
    data = f"{HAND} リーチ".encode("shift-jis")
    assert gist(batch(data, "--encoding", "shift-jis")) == [(1, None, 1300)]
    assert gist(batch(HAND.encode("utf-16-le") + b" \0r\0i\0i\0c\0h\0i\0", "--encoding", "utf-16")) == [(1, None, 1300)]


@not_on_windows("may pipe a code page in which every byte is a letter")
def test_bytes_of_no_known_encoding_spoil_only_their_line():
    records = batch(b"1han 30fu \x81\n1han 30fu # caf\xe9\n")
    assert gist(records) == [(1, None, "syntax"), (2, None, 1000)]
    assert "--encoding" in records[0]["error"]["message"]


def test_files_joined_with_their_marks():
    assert gist(batch("\ufeff1han 30fu\n\ufeff2han 30fu\n")) == [(1, None, 1000), (2, None, 2000)]


@pytest.mark.parametrize(
    "heading",
    [
        "Week 3",
        "Riichi problems",
        "东一局",
        "Set 1",
        "Set problems",
        "Note: second attempt",
        "Round 2",
        "- Monday",
        "Pinfu",
        "Pinfu problems",
        "Room 2000",
        "満貫の練習",
        "清一色 练习",
        "Riichi club",
        "East wind practice",
        "清一色：",
        "满贯练习",
        "Write your answers after =>",
        "Set A: waits",
        "1st round (2pm)",
        "2026-12-25",
        "=====",
        "Name: Li Hua",
        "ron",
        "南风圈",
        "Q1:",
    ],
)
def test_a_heading_is_skipped_with_a_note(heading):
    result = cli("batch", "-", "--format", "jsonl", stdin=f"{heading}\n1han 30fu\n")
    assert (result.exit_code, json.loads(result.stdout)["line"]) == (0, 2)
    assert f"<stdin>:1: skipped as a heading: {heading}" in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "123m45",
        "manggan",
        "tanyao pinfuu",
        "riichi tanyoa",
        "honitsu toitoii",
        "混一色 碰红钟",
        "8000 rno",
        "all pungs half flsh",
        "Problem 123m456p",
        "3hann 40fuu",
        "123w456t789b",
        "123 456 789 34 11 +5",
        "[555z",
        "pon:555z",
        "as:jia",
        "40 fu",
        "+5m",
        "set richi",
        "set wrc",
        "set tenhou",
        "set dealer xyzzy",
        "1. set rules:wrc",
        "Alice:3han40fu",
        "what he had => 5200",
        "set rules:nope",
        "Set riichi problems",
        "set: dora2",
        "- set dealer",
        "rules:mcr",
        "Rules: MCR",
        "规则:国标",
        "stake:2",
        "dora2",
        "2 本场",
        "seat:E riichi",
        "=> 9999",
        "Q3: => mangan",
    ],
)
def test_a_hand_gone_wrong_is_refused_and_never_skipped(line):
    assert [record["ok"] for record in batch(line)] == [False]


@pytest.mark.parametrize(
    ("above", "line", "points"),
    [
        ("set dealer", "1han 30fu", 1500),
        ("SET dealer kiriage:on", "4han 30fu", 12000),
        ("set dealer", "1han 30fu seat:W", 1000),
        ("set dealer", "1han 30fu 闲", 1000),
        ("set dealer", f"{HAND} chiihou", 32000),
        ("set riichi", f"{HAND} tenhou", 48000),
        ("set tsumo", "1han 30fu from:N", 1000),
        ("set from:N", "1han 30fu tsumo", 1100),
        ("set from:N", "1han 30fu seat:N", 1000),
        ("set kiriage:on", "4han 30fu kiriage:off", 7700),
        ("set rules:harbin stake:2", "as:plain", 12),
        ("set rules:harbin stake:2", "as:plain rules:harbin", 6),
        ("set dealer\nset kiriage:on", "4han 30fu", 8000),
        ("set dealer\nset", "1han 30fu", 1000),
        ("set dora2", f"{HAND} riichi", 5200),
        ("set 2 本场 庄", "3han 40fu", 7700),
        ("ＳＥＴ　庄", "3han 40fu", 7700),
        ('"set dealer",,', "3han 40fu", 7700),
        ("set ind:3p", f"{HAND} riichi ind:3p", 2600),
        ("set dealer\nSet 2", "1han 30fu", 1500),
    ],
)
def test_set_gives_defaults_and_the_line_wins(above, line, points):
    assert [record["points"] for record in batch(f"{above}\n{line}")] == [points]


def test_lines_under_a_faulty_set_are_refused_rather_than_scored_by_other_rules():
    records = batch("set rules:wcr\n4han 30fu\nWeek 2\n4han 30fu rules:wrc\nset\n4han 30fu\n")
    assert gist(records) == [(1, None, "unknown-word"), (2, None, "unknown-word"), (4, None, 8000), (6, None, 7700)]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "no such file"),
        ("folder", "is a folder"),
        pytest.param(b"PK\x03\x04 spreadsheet", "binary file", marks=NO_WORKBOOKS),
        (bytes(range(256)), "binary file"),
    ],
)
@pytest.mark.parametrize("command", [["batch"], ["check"], ["game", "show"]])
def test_an_unreadable_file_names_the_cause(tmp_path, command, content, says):
    path = tmp_path / "input"
    if content == "folder":
        path.mkdir()
    elif content:
        path.write_bytes(content)
    result = cli(*command, path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{path}: " in result.stderr
    assert says in result.stderr


@pytest.mark.parametrize("forgotten", ["rules:wrc", "kiriage:on", "rules: wrc stake=2"])
def test_hands_under_a_forgotten_set_are_not_scored_without_it(forgotten):
    first, second = batch(f"{forgotten}\n4han 30fu\n")
    assert (f"set {forgotten}" in first["error"]["message"], second["ok"]) == (True, False)


@pytest.mark.parametrize(
    ("line", "label", "points"),
    [
        ("- 3han 40fu", None, 5200),
        ("* 2. 3han 40fu", "2", 5200),
        ("•3han 40fu", None, 5200),
        ("⑫ mangan", "⑫", 8000),
        ("十一、mangan", "十一", 8000),
        ("（三）mangan", "三", 8000),
        ("b) mangan", "b", 8000),
        ("No. 4: mangan", "No. 4", 8000),
        ("7\t3han 40fu\t\t", "7", 5200),
        ("7,3han 40fu,,", "7", 5200),
        ("7;3han 40fu;;", "7", 5200),
        ('"7","3han, 40fu",""', "7", 5200),
        (f"7 {HAND} riichi", "7", 1300),
        (f"7,{HAND} riichi", "7", 1300),
        ("3\than 40\tfu", None, 5200),
        ("Ex12. mangan", "Ex12", 8000),
        (f"dora2. {HAND} riichi", None, 5200),
        ("1 3han", None, "syntax"),
    ],
)
def test_lists_as_people_paste_them(line, label, points):
    assert gist(batch(line)) == [(1, label, points)]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("张三 李四 王五 赵六", "gbk"),
        ("小喆 阿堃 老王 陈姐", "gbk"),
        ("陳伯 阿明 小美 黃太", "big5"),
        ("張三 李四 王五 趙六", "big5"),
        ("田中 佐藤 鈴木 高橋", "cp932"),
        ("たろう ハナコ 一郎 さくら", "cp932"),
        ("Jürgen Renée Björn Søren", "cp1252"),
        ("José Ann Ben Cho", "cp1252"),
        ("Émile Ånna Ben Cho", "cp1252"),
    ],
)
def test_a_game_in_a_local_encoding(tmp_path, names, encoding):
    path, (winner, loser, *_) = tmp_path / "game.txt", names.split()
    path.write_bytes(f"game\nplayers {names}\n".encode(encoding))
    assert cli_records("game", "add", path, f"{winner} mangan from:{loser}")[0]["players"] == names.split()
    assert path.read_bytes().decode(encoding).endswith(f"from:{loser}\n")


@pytest.mark.parametrize(
    ("lang", "encoding", "line", "points"),
    [
        ("zh", "gb18030", "3han 40fu 庄", 7700),
        ("en", "gb18030", "3han 40fu 庄", 7700),
        ("zh", "gb18030", "满贯 自摸 庄家", 12000),
        ("zh-hant", "big5", "滿貫 自摸", 8000),
        ("ja", "shift-jis", "満貫 親", 12000),
        ("ja", "euc-jp", "満貫 ツモ 親", 12000),
        ("en", "windows-1252", "“3han 40fu”", 5200),
    ],
)
def test_a_local_encoding_is_read_and_named(lang, encoding, line, points):
    result = cli("batch", "--format", "jsonl", "--lang", lang, stdin=line.encode(encoding))
    assert (json.loads(result.stdout)["points"], result.stderr.count(encoding)) == (points, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_needs_no_mark_and_gets_no_note(encoding):
    result = cli("batch", stdin="3han 40fu 自摸 # José\n".encode(encoding))
    assert ("5,200" in result.stdout, result.stderr) == (True, "1 scored, 0 refused\n")


def test_a_pipe_needs_no_dash():
    assert [cli_records(command, stdin="mangan => 8000\n")[0]["points"] for command in ("batch", "check")] == [8000] * 2


@pytest.mark.parametrize(("line", "points"), [("ニンロク", 2600), ("ゴットー", 2000), ("pinfu", 1000), ("3900", 3900)])
def test_what_scores_alone_scores_in_a_file(line, points):
    assert gist(batch(f"Week 3\n{line}\n")) == [(2, None, points)]


@pytest.mark.parametrize(
    "line", ["riichy pinfu tanyao ron", "2. Pinfu tsumoo", "pinfu xyzzy", "清一色自模", "ニンロク ろん！x"]
)
def test_a_line_that_would_score_but_for_one_word_is_refused(line):
    assert [each["ok"] for each in batch(line)] == [False]


@pytest.mark.parametrize("text", ["", "Dear all\nSee you on Friday\n", "id,hand\n"])
@pytest.mark.parametrize("command", ["batch", "waits"])
def test_a_file_with_no_hand_is_no_success(tmp_path, command, text):
    (tmp_path / "none").write_text(text)
    (tmp_path / "good").write_text(f"{HAND} riichi" if command == "batch" else "3456667m")
    result = cli(command, tmp_path / "good", tmp_path / "none")
    assert (result.exit_code, f"{tmp_path / 'none'}: there is no hand" in result.stderr) == (1, True)
