"""Standings, and how sheets and charts fit where they are shown."""

import json
import re
from xml.etree import ElementTree

import pytest

import scorer
from scorer.api.games import Club, Folder
from scorer.game.replay import replay
from scorer.report import season as tables
from scorer.report.document import Plot
from scorer.text.safe import width
from tests.game.support import saved
from tests.support import ROOT, cli, cli_records, process

SEASON, GAME = ROOT / "examples" / "season", ROOT / "examples" / "game.txt"


@pytest.fixture
def club(tmp_path):
    saved(
        tmp_path, "rules:mcr date:2026-01-10", "chombo Cho; Anna 40fan from:Ben; draw; end", "Anna Ben Cho Dev", "1.txt"
    )
    (tmp_path / "feb").mkdir()
    saved(tmp_path / "feb", "rules:mcr date:2026-02-10", "final ANNA:-2 Bne:0 Cho:1 Dev:1", "ANNA Bne Cho Dev", "2.txt")
    saved(tmp_path, "rules:mcr", "final Anna:0 Ben:0 Cho:0 Dev:0", "Anna Ben Cho Dev", "undated.txt")
    saved(tmp_path, "rules:mcr date:2026-03-01", "Ben 88fan tsumo", "Anna Ben Cho Dev", "open.txt")
    (tmp_path / "notes.txt").write_text("Bring tea\n")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\0")
    return tmp_path


def test_a_season(club):
    anna, *others = cli_records("game", "standings", club)
    assert anna == {
        "riichi_rate": None,
        "mean_win": 64,
        "mean_deal_in": None,
        "player": "Anna",
        "games": 3,
        "total": 72,
        "average_place": 2,
        "places": [2, 0, 0, 1],
        "hands": 2,
        "wins": 1,
        "deal_ins": 0,
        "win_rate": 0.5,
        "deal_in_rate": 0,
        "table_points": 5.75,
        "similar": [],
    }
    assert {each["player"]: each["similar"] for each in others if each["similar"]} == {"Ben": ["Bne"], "Bne": ["Ben"]}
    shown = cli("game", "standings", club).stdout
    assert "open.txt" in shown and "Bne and Ben" in shown and "notes.txt" not in shown
    assert cli_records("game", "standings", club, "--rank", "table-points")[0]["player"] == "Dev"


@pytest.mark.parametrize(
    ("flags", "dates"),
    [
        ([], [None, "2026-01-10", "2026-02-10"]),
        (["--since", "2026-02-10"], ["2026-02-10"]),
        (["--until", "2026/1/10"], ["2026-01-10"]),
    ],
)
def test_one_players_games(club, flags, dates):
    assert [each["date"] for each in cli_records("game", "standings", club, "--player", "anna", *flags)] == dates


def test_a_faulty_file_is_named_and_the_rest_count(club):
    saved(club, "", "B nonsense", name="bad.txt")
    done = cli("game", "standings", club, club / "1.txt", "--format", "csv")
    assert (done.exit_code, "bad.txt:3" in done.stderr, "named twice" in done.stderr) == (1, True, True)
    assert done.stdout.splitlines()[1].startswith("Anna,3,72,")


@pytest.mark.parametrize("flags", [["--player", "Nobody"], ["--since", "March"]])
def test_a_wrong_call(club, flags):
    assert cli("game", "standings", club, *flags).exit_code == 2


@pytest.mark.parametrize("columns", [40, 52, 80, 120])
@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
@pytest.mark.parametrize("command", [("show", GAME), ("standings", SEASON), ("needs", SEASON / "2026-03-27.txt")])
def test_everything_fits_and_no_number_is_broken(columns, lang, command):
    narrow, wide = (cli("game", *command, "--lang", lang, env={"COLUMNS": str(each)}).stdout for each in (columns, 200))
    assert max(map(width, narrow.splitlines())) <= columns
    assert set(re.findall(r"[+-][0-9][0-9,.]+\b(?<=00)", wide)) <= set(re.findall(r"[+-][0-9][0-9,.]+", narrow))


@pytest.mark.parametrize("command", ["show", "standings"])
def test_the_html_stands_alone_and_keeps_names_as_text(tmp_path, command):
    for name in ("1.txt", "2.txt"):
        path = saved(tmp_path, f"date:2026-01-0{name[0]}", "<b>&x mangan tsumo; draw; end", '<b>&x "B" C D', name)
    page = cli("game", command, path if command == "show" else tmp_path, "--format", "html").stdout
    chart = ElementTree.fromstring(re.search("<svg.*</svg>", page)[0])
    assert len(chart.findall("g/polyline")) == 4 and "<b>&x" in [each.text for each in chart.iter("text")]
    assert not re.search("<b>|<script|src=|href=|url\\(", page)


@pytest.mark.parametrize("name", ["game - Copy.txt", "game.md", "other.bak"])
def test_a_copy_counts_once_and_one_that_drifted_is_refused(tmp_path, name):
    text = saved(tmp_path, "date:2026-03-06", "B mangan tsumo; end").read_text()
    (tmp_path / name).write_bytes(f"# Friday\n{text}".replace("\n", "\r\n").encode())
    assert cli_records("game", "standings", tmp_path)[0]["games"] == 1
    assert cli_records("game", "settle", tmp_path)[0]["totals"]["B"] == 43
    (tmp_path / name).write_text(text.replace("03-06", "03-07"))
    assert cli_records("game", "standings", tmp_path)[0]["games"] == 2
    (tmp_path / name).write_text(text.removesuffix("end\n"))
    for command in ("settle", "standings"):
        done = cli("game", command, tmp_path)
        assert (done.exit_code, done.stdout, name in done.stderr, "game.txt" in done.stderr) == (2, "", True, True)


def are_refused_as_copies(folder, one, other, name, rules="rules:pad"):
    saved(folder, "rules:pad date:2026-03-06", "".join(f"A {n} from:B;" for n in one) + "end", name="a.txt")
    saved(folder, f"{rules} date:2026-03-06", "".join(f"A {n} from:B;" for n in other) + "end", name=name)
    settled, ranked = (cli("game", command, folder) for command in ("settle", "standings"))
    assert settled.exit_code == ranked.exit_code
    return settled.exit_code == 2 and all(
        each in "".join(settled.stderr.split()) for each in ("a.txt", name[-8:].replace(" ", ""))
    )


@pytest.mark.parametrize("other", ["143", "13", "423"])
@pytest.mark.parametrize(
    "stem",
    [
        *("a (conflicted copy)", "a (Ann's conflicted copy 2026-03-06)", "a - Copy", "a - Copy (2)", "a copy 2"),
        *("a (1)", "a.sync-conflict-20260306-213000-ABCDEFG", "a - 副本", "a のコピー", "a - コピー", "Copy of a"),
    ],
)
def test_a_sync_conflict_that_differs_in_the_middle_is_refused(tmp_path, stem, other):
    assert are_refused_as_copies(tmp_path, "123", other, f"{stem}.txt")


@pytest.mark.parametrize(
    ("one", "other", "name", "are_copies"),
    [
        ("123", "143", "a-2.txt", False),
        ("123", "143", "a 2.txt", False),
        ("123", "143", "b (1).txt", False),
        ("123", "456", "a (1).txt", False),
        ("12345", "67389", "a - Copy.txt", False),
        ("1234567", "7654321", "a-2.txt", False),
        ("12345", "12945", "a-2.txt", True),
        ("1234567", "1934597", "b.txt", True),
        ("1234567", "23467", "b.txt", True),
    ],
)
def test_copies_are_told_from_the_games_of_one_evening(tmp_path, one, other, name, are_copies):
    assert are_refused_as_copies(tmp_path, one, other, name) == are_copies


def test_a_copy_with_other_rules_is_refused(tmp_path):
    assert are_refused_as_copies(tmp_path, "1234", "1234", "b.txt", "rules:pad fee:5")


def test_the_rules_of_a_game_that_is_not_counted_make_no_note(tmp_path):
    over = saved(tmp_path, "rules:tenhou", "A mangan tsumo; end")
    other = saved(tmp_path, "rules:mcr", "A 8fan tsumo", name="other.txt")
    assert not any("different rules" in note for note in scorer.standings([over, other]).notes)
    assert any("different rules" in note for note in scorer.settle([over, other]).notes)


def test_a_game_may_state_its_rate(tmp_path):
    half = saved(tmp_path, "rules:pad rate:0.5", "A 8 from:B; paid B A 4")
    double = saved(tmp_path, "rules:pad rate:2", "C 1 from:D", name="other.txt")
    assert not scorer.settle(half).transfers
    assert scorer.settle([half, double], rate=1).due["A"] == 4
    with pytest.raises(scorer.FileError, match="different rates"):
        scorer.settle([half, double])


def test_a_game_in_which_nothing_happened_pays_nothing(tmp_path):
    path = saved(tmp_path, "rules:tenhou", "end")
    assert cli_records("game", "show", path)[0]["results"] is None
    assert cli_records("game", "settle", path)[0]["transfers"] == []
    assert "nothing was played" in cli("game", "standings", path).stdout


def test_a_log_takes_rules_and_options(tmp_path):
    path = tmp_path / "log.mjson"
    hand = ["1m", "2m", "3m", "4p", "5p", "6p", "7s", "8s", "9s", "E", "E", "S", "S"]
    start = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0, "dora_marker": "9m"}
    events = [{"type": "start_game", "names": list("ABCD")}, start | {"scores": [25000] * 4, "tehais": [hand] * 4}]
    path.write_text("".join(json.dumps(each) + "\n" for each in events))
    (tmp_path / "club.toml").write_text('base = "mleague"\n')
    for rules, name in (("ema", "ema"), (tmp_path / "club.toml", "mleague")):
        assert cli_records("game", "show", path, "--rules", rules)[0]["rules"] == name
    assert "nonsense" in cli("game", "settle", path, "-o", "nonsense=1").stderr


def test_riichi_players_compare_riichis_and_values(tmp_path):
    saved(tmp_path, "rules:tenhou", "draw riichi:B; B mangan from:C riichi; B 1han 30fu from:C; draw; end")
    found = {each["player"]: each for each in cli_records("game", "standings", tmp_path)}
    assert (found["B"]["riichi_rate"], found["B"]["mean_win"], found["B"]["mean_deal_in"]) == (0.5, 6750, None)
    assert (found["C"]["riichi_rate"], found["C"]["mean_deal_in"]) == (0, 6750)


def test_workers_give_the_same_season(tmp_path):
    for number in range(1, 60):
        saved(tmp_path, "rules:pad", f"A {number} from:B; end", name=f"{number}.txt")
    saved(tmp_path, "rules:pad", "A 1 from:B; end", name="copy.txt")
    saved(tmp_path, "rules:pad", "Z 1 from:B", name="faulty.txt")
    done = process("game", "standings", tmp_path, "--format", "json", "--lang", "zh")
    alone = scorer.standings(tmp_path, lang="zh")
    assert (done.returncode, json.loads(done.stdout)) == (1, alone.to_dict()["standings"])
    assert done.stderr.decode().splitlines() == [*alone.notes, *alone.faults]
    assert (alone[0].games, len(alone.faults)) == (59, 1)


def test_a_second_visit_replays_only_what_has_changed(tmp_path, monkeypatch):
    replays = []
    monkeypatch.setattr("scorer.game.editing.replay", lambda *given: replays.append(given) or replay(*given))
    (tmp_path / "club.toml").write_text('base = "harbin"\n')
    for name in "ABCZ":
        saved(tmp_path, "rules:club.toml", f"{name} as:plain tsumo; end", name=f"{name}.txt")
    club = Club(Folder(str(tmp_path)))
    assert (club.standings() == club.standings(), len(replays)) == (True, 4)
    saved(tmp_path, "rules:club.toml", "A as:plain tsumo; A as:plain tsumo; end", name="A.txt")
    assert (club.standings()[0].total, len(replays)) == (8, 5)
    (tmp_path / "club.toml").write_text('base = "harbin"\nstake = 2\n')
    assert club.standings()[0].total == 16


def test_a_long_season_is_drawn_with_fewer_points_and_ends_at_the_totals(tmp_path, monkeypatch):
    monkeypatch.setattr("scorer.report.season._MOST_POINTS", 3)
    for number in range(1, 8):
        saved(tmp_path, "rules:pad", f"A {number} from:B; end", name=f"{number}.txt")
    (plot,) = (block for block in tables.standings(scorer.standings(tmp_path)) if isinstance(block, Plot))
    assert (plot.labels, plot.series["A"]) == (["1", "4", "7"], [1, 10, 28])


@pytest.mark.parametrize("old", ["rate:2", "RATE=2", "rate：２", "rate: 2"])
def test_a_new_rate_takes_the_place_of_the_old(tmp_path, old):
    game = scorer.open_game(saved(tmp_path, f"rules:pad {old} 日期:2026-03-01  # rate:9", "A 8 from:B"))
    game.change(lambda now: now.at_rate(3))
    assert game.text().startswith("game rules:pad 日期:2026-03-01 rate:3  # rate:9\n")
