"""Logs on the command line."""

import csv
import gzip
import io
import json
from urllib.parse import quote

import pytest

from tests.logs.support import AFTER_THREE, READY, THREE_HANDS, botzone_match, game, hand, saved
from tests.logs.writers import WRITERS, as_mjai, as_tenhou6, as_xml
from tests.support import cli, cli_records, process

NAMED = [{"type": "start_game", "names": ["Ann", "Ben Wu", "Cho", "=Dev"]}, *THREE_HANDS[1:], {"type": "end_game"}]
MATCH = botzone_match("0 Draw W9, 0 Play T5, 1 Hu T5, Fan 19 ?*1, Score -27 43 -8 -8")


@pytest.fixture
def club(tmp_path, monkeypatch):
    """One game three times: plain, gzipped in a folder, and cut in its last hand. The rest is no log."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "club" / "old").mkdir(parents=True)
    (folder.parent / "1.dat").write_text(as_mjai(NAMED))
    (folder.parent / "2.xml").write_text(as_xml(NAMED)[:-100])
    (folder / "3.json.gz").write_bytes(gzip.compress(as_mjai(NAMED).encode()))
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "photo.png").write_bytes(b"\x89PNG")
    return "club"


@pytest.mark.parametrize("format", WRITERS)
def test_a_log_and_its_game_file_show_the_same_sheet(tmp_path, format):
    log = saved(tmp_path, format, name="misleading.csv")
    (tmp_path / "game.txt").write_text(cli("import", log).stdout)
    (direct,), (kept,) = (cli_records("game", "show", each) for each in (log, tmp_path / "game.txt"))
    assert (direct["scores"], direct.pop("notes")) == (AFTER_THREE, [])
    assert direct | {"file": ""} == kept | {"file": ""}


@pytest.mark.parametrize("command", [("import",), ("batch",), ("game", "show", "-")])
def test_a_log_may_come_down_a_pipe(command):
    done = process(*command, "--format", "jsonl", input=gzip.compress(as_xml(THREE_HANDS).encode()))
    assert (done.returncode, json.loads(done.stdout.splitlines()[0])["ok"]) == (0, True)


def test_import_saves_a_folder_and_never_overwrites(club, tmp_path):
    first = cli("import", club, "--into", "games")
    assert (first.exit_code, first.stdout.split()) == (1, ["games/1.txt"] * 3)
    assert "club/2.xml: line 1, column" in first.stderr
    assert "# Ben_Wu is Ben Wu in the log.\n" in (tmp_path / "games/1.txt").read_text()
    (tmp_path / "games/1.txt").write_text("mine")
    again = cli("import", club, "--into", "games")
    assert (again.exit_code, again.stdout.split()) == (1, ["games/1-2.txt"] * 3)
    assert "already in games/1-2.txt" in again.stderr
    assert (tmp_path / "games/1.txt").read_text() == "mine"


def test_a_game_is_known_again_by_its_content(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def imported(events, name, *flags):
        done = cli("import", saved(tmp_path, "mjai", events, name), "--into", "games", *flags)
        assert done.exit_code == 0
        return done.stdout.strip()

    assert imported(NAMED, "a.log") == "games/a.txt"
    kept = tmp_path / "games/a.txt"
    kept.write_text("Friday\n" + kept.read_text().replace("\n", " date:2026-03-01\n", 1) + "penalty Ann:100\n")
    assert imported(NAMED, "a (1).log", "--lang", "ja") == "games/a.txt"
    assert imported(THREE_HANDS, "a.log") == imported(THREE_HANDS, "a.log") == "games/a-2.txt"
    assert len(list(kept.parent.iterdir())) == 2


@pytest.mark.parametrize("flags", [(), ("--into", "out/games")])
def test_a_game_imported_under_house_rules_opens_where_it_is_saved(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out/games").mkdir(parents=True)
    (tmp_path / "club.toml").write_text('base = "tenhou"\nstart = 30000\numa = [30, 10]\n[values]\nriichi = 2\n')
    (tmp_path / "game.xml").write_text(as_xml(THREE_HANDS, owari="218,-18.2,272,27.2,261,1.1,249,-10.1"))
    done = cli("import", "game.xml", "--rules", "club.toml", *flags)
    if not flags:
        (tmp_path / "out/games/game.txt").write_text(done.stdout)
    monkeypatch.chdir(tmp_path / "out")
    (sheet,) = cli_records("game", "show", "games/game.txt")
    assert (done.exit_code, sheet["scores"]) == (0, {"A": 25500, "B": 33500, "C": 31100, "D": 29900})
    assert "uma:" not in (tmp_path / "out/games/game.txt").read_text()


@pytest.mark.parametrize(("format", "escaped"), [("html", "&lt;b&gt;x"), ("markdown", r"\<b\>x")])
def test_a_name_stays_text_in_a_page(tmp_path, format, escaped):
    log = saved(tmp_path, "mjai", [{"type": "start_game", "names": ["<b>x", "B", "C", "D"]}, *THREE_HANDS[1:]])
    page = cli("import", log, "--format", format).stdout
    assert (escaped in page, "<b>x" in page) == (True, False)


def test_rules_without_red_fives_take_them_as_plain(tmp_path):
    log = saved(tmp_path, "mjai", game(hand("~5 B<0s B:hora", B=READY)))
    assert "+5s tsumo" in cli("import", log, "--rules", "wrc").stdout
    assert [each["points"] for each in cli_records("batch", log, "--rules", "wrc")] == [1100]


def test_each_game_of_a_file_has_a_name_of_its_own(tmp_path):
    log = saved(tmp_path, "mjai", NAMED + THREE_HANDS, "two.jsonl")
    assert [each["file"] for each in cli_records("game", "show", log)] == [str(log), f"{log}#2"]
    assert "--into FOLDER" in cli("import", log).stderr
    assert [each["saved"] for each in cli_records("import", log, "--into", tmp_path)] == [
        str(tmp_path / name) for name in ("two.txt", "two-2.txt")
    ]


def test_the_user_may_name_the_rules(tmp_path):
    log = saved(tmp_path, "mjai")
    assert cli("import", log, "--rules", "wrc", "-o", "uma=30,10").stdout.startswith(
        "game rules:wrc start:25000 return:25000 uma:30,10\n"
    )
    assert [each["rules"] for each in cli_records("batch", log, "--rules", "wrc")] == ["wrc", "wrc"]
    assert [each["rules"] for each in cli_records("batch", log, "--rules", "sanma")] == ["tenhou", "tenhou"]
    for other, says in (("mcr", "not played under mcr"), ("club.toml", "no such file")):
        refused = cli("import", log, "--rules", other)
        assert (refused.exit_code, refused.stdout, says in refused.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("text", "says"), [("3han 40fu", "no log in a known format"), ('{"a": 1}', "no log in"), (MATCH, "scorer batch")]
)
def test_import_refuses_what_is_no_game_and_goes_on(tmp_path, text, says):
    (tmp_path / "other").write_text(text)
    done = cli("import", tmp_path / "other", saved(tmp_path, "xml"))
    assert (done.exit_code, says in done.stderr, done.stdout[:5]) == (2, True, "game ")


def test_show_gives_what_came_before_the_damage(club):
    records = cli_records("game", "show", club)
    assert [(each["ok"], len(each["rounds"]), "damage" in each) for each in records] == [
        (True, 3, False),
        (True, 2, True),
        (True, 3, False),
    ]
    assert cli("game", "show", club).exit_code == 1
    assert len(json.loads(cli("game", "show", club, "--format", "json").stdout)) == 3
    assert cli("game", "show", club, "--format", "csv").stdout.count("file,line") == 1


def test_standings_go_past_a_bad_log_and_settle_refuses_it(club, tmp_path):
    assert "copies of one game" in cli("game", "standings", club).stderr
    assert "Nothing is settled on a damaged log" in cli("game", "settle", club).stderr
    (tmp_path / "club/2.xml").unlink()
    (tmp_path / "club/0.xml").write_text("<mjloggm><INIT")
    best = cli_records("game", "standings", club)[0]
    assert (best["player"], best["games"], best["total"]) == ("Ben_Wu", 1, 37.2)
    done = cli("game", "settle", club, "--format", "json")
    assert (done.exit_code, "totals" in done.stdout, "club/0.xml" in done.stderr) == (2, False, True)
    (tmp_path / "club/0.xml").unlink()
    assert cli_records("game", "settle", club)[0]["totals"]["Ben_Wu"] == 37.2


@pytest.mark.parametrize("format", WRITERS)
def test_a_log_beside_its_import_counts_once_or_is_refused(tmp_path, format):
    log, kept = saved(tmp_path, format, name="log.dat"), tmp_path / "friday.txt"
    kept.write_text(cli("import", log).stdout)
    assert cli_records("game", "settle", tmp_path)[0]["totals"] == cli_records("game", "settle", log)[0]["totals"]
    kept.write_text(cli("import", log, "--rules", "mleague").stdout.replace("game ", "game date:2026-03-06 ", 1))
    for command in ("settle", "standings"):
        done = cli("game", command, tmp_path)
        assert (done.exit_code, "log.dat" in done.stderr, "friday.txt" in done.stderr) == (2, True, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_batch_gives_each_win_with_its_columns(club, jobs):
    done = process("batch", club, "--format", "jsonl", "--jobs", jobs)
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [(each["line"], each["points"]) for each in records] == [
        (1, 1300),
        (3, 1100),
        (1, 1300),
        (1, 1300),
        (3, 1100),
    ]
    assert records[0]["columns"] == {"file": "club/1.dat", "round": "E1", "player": "Ben Wu", "discarder": "Ann"}
    assert records[1]["input"] == "123456p34789s11z +2s tsumo ind:9m seat:W round:E honba:1 rules:tenhou"
    assert (done.returncode, b"club/2.xml: line 1, column" in done.stderr) == (1, True)


def test_a_name_stays_text_in_a_spreadsheet_and_groups_a_summary(club):
    rows = list(csv.DictReader(io.StringIO(cli("batch", club, "--format", "csv").stdout)))
    assert rows[1]["player"] == "'=Dev"
    assert "Ben Wu" in cli("batch", club, "--only-summary", "--by", "player").stdout


def test_batch_notes_a_score_that_differs(tmp_path):
    (path := tmp_path / "matches").write_text(MATCH + MATCH.replace("-27 43", "-28 44"))
    done = cli("batch", path, "--format", "jsonl")
    same, other = map(json.loads, done.stdout.splitlines())
    note = "The log records A -28, B +44, C -8, D -8, but it comes to A -27, B +43, C -8, D -8."
    assert same["deltas"] == other["deltas"] == {"E": -27, "S": 43, "W": -8, "N": -8}
    assert (done.exit_code, same["notes"], other["notes"]) == (0, [], [note])
    assert f"{path}:2: {note}" in done.stderr


LINK = "https://tenhou.net/6/#json=" + quote(as_tenhou6(THREE_HANDS))


@pytest.mark.parametrize(
    "text",
    [
        "My hands\n{}\n",
        "# Friday\r\n\r\n[Table 1]\r\n-----\r\n{}\r\nThanks, all!\r\n",
        "牌譜\n东一局：{}",
        "1. {}&ts=0",
        "- [The game]({})\n",
    ],
)
def test_links_are_read_whatever_titles_stand_around_them(tmp_path, text):
    (tmp_path / "links.txt").write_bytes(text.format(LINK).encode())
    done = cli("batch", tmp_path, "--format", "jsonl")
    assert (done.exit_code, [json.loads(line)["points"] for line in done.stdout.splitlines()]) == (0, [1300, 1100])
    assert cli_records("game", "show", tmp_path)[0]["scores"] == AFTER_THREE


@pytest.mark.parametrize("line", ["3han 40fu", "https://tenhou.net/0/?log=2026", LINK[:20]])
@pytest.mark.parametrize("after", ["", LINK], ids=["last", "between"])
def test_what_is_no_title_among_links_is_never_passed_over(line, after):
    done = cli("batch", stdin=f"{LINK}\nSecond game\n{LINK}\n{line}\n{after}")
    assert (done.exit_code, ": line 4: " in done.stderr, "4 scored" in done.stderr) == (1, True, True)


@pytest.mark.parametrize(
    "text", ["mangan # {}\n", "# From {}\nmangan\n", "Week 3\n{}\nmangan", "link,hand\n{},mangan\n", "mangan\n{}\n"]
)
def test_a_file_of_hands_may_cite_a_link(text):
    assert 8000 in [each.get("points") for each in cli_records("batch", stdin=text.format(LINK))]


@pytest.mark.parametrize(
    "log", [*(write(THREE_HANDS) for write in WRITERS.values()), LINK, MATCH], ids=range(len(WRITERS) + 2)
)
def test_a_log_in_a_markdown_fence_reads_as_it_does_bare(log):
    bare, fenced = (cli("batch", "--format", "csv", stdin=text) for text in (log, f"```text\r\n{log}\r\n```\r\n"))
    assert (fenced.exit_code, fenced.stdout, fenced.stderr) == (0, bare.stdout, bare.stderr)
