"""Inserting, renaming, restoring and putting away."""

import pytest

from scorer import FileError, GameChanged, GameError, open_game
from scorer.api.games import Club, Folder, GameFiles
from tests.game.support import saved, text_of
from tests.support import cli, cli_records

DOUBLE_RON = "D 1han 30fu from:C; B 2han 30fu from:C; # note; also A 1han 30fu from:C"


def opened(folder, options="", lines="", players=None):
    return open_game(saved(folder, options, lines, players))


def test_a_forgotten_hand_goes_before_the_line(tmp_path):
    game = opened(tmp_path, "rules:tenhou", "C 1han 30fu from:D # kept")
    sheet = game.insert(3, "B won 2000 from A")
    assert [each.round for each in sheet.rounds] == ["E1", "E2"]
    assert game.text().splitlines()[3] == "C 1han 30fu from:D # kept"
    assert len(game.insert(5, "draw").rounds) == 3


@pytest.mark.parametrize(("number", "why"), [(2, "`players`"), (5, "Lines 4 to 6"), (6, "Lines 4 to 6"), (8, "1 to 6")])
def test_an_insert_splits_nothing(tmp_path, number, why):
    game = opened(tmp_path, "rules:tenhou", DOUBLE_RON)
    with pytest.raises(GameError, match=why):
        game.insert(number, "D 1han 30fu from:C")
    assert game.text() == text_of("rules:tenhou", DOUBLE_RON)


def test_an_insert_names_the_later_line_that_would_fail(tmp_path):
    with pytest.raises(GameError, match="Line 3 would then fail"):
        opened(tmp_path, "rules:tenhou", "draw").insert(3, "end")


def test_without_the_first_winner_the_second_has_the_hand(tmp_path):
    game = opened(tmp_path, "rules:tenhou", DOUBLE_RON)
    assert [each.winners for each in game.edit(4).rounds] == [("D",), ("A",)]
    assert game.text().endswith("# note\nA 1han 30fu from:C\n")


def test_a_change_tells_of_the_ending(tmp_path):
    game = opened(tmp_path, "rules:tenhou", "B 1han 30fu from:C")
    assert game.edit(3, "B yakuman from:C").ending == "ended"
    assert game.edit(3, "B yakuman from:D").ending is None
    assert game.edit(3, "B 1han 30fu from:C").ending == "reopened"


@pytest.mark.parametrize(
    ("options", "players", "lines"),
    [
        ("rules:tenhou", "A B C {}", "{} as:tanyao 40fu dora:1 from:B # Dora; C 1han 30fu from:{} riichi:A,{}"),
        ("rules:tenhou", "{} Dorabella C D", "Dorabella 1han 30fu {}点炮; C 1han 30fu {} 点炮; draw tenpai: {}"),
        ("rules:tenhou", "A B C {}", "A 1han 30fu from:B; also {} 1han 30fu from:B; chombo {}; adjust {}:-100 A:+100"),
        ("rules:sichuan", "A B C {}", "{}:(1111m); A:[2222p@{}]; {} 1fan tsumo"),
        ("rules:harbin", "A B C {}", "paid {} A 2; paid A {} 1; fee {}:1"),
        ("rules:changchun", "A B C {}", "{}:egg; {}:egg+2 A:kan@{}; {} as:jia tsumo {}:ankan"),
        ("rules:mcr", "A B C {}", "replace {} E; E 8fan tsumo; replace E {}"),
        ("rules:harbin", "A B C D", "replace A {}; {} as:jia from:B"),
    ],
)
def test_a_player_is_renamed_wherever_they_are_meant(tmp_path, options, players, lines):
    game = opened(tmp_path, options, lines.replace("{}", "Dora"), players.replace("{}", "Dora"))
    assert "小王" in game.rename("dora", "小王").players
    assert game.text() == text_of(options, lines.replace("{}", "小王"), players.replace("{}", "小王"))


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("A", "b", "conflict"), ("A", "draw", "conflict"), ("A", "x:y", "syntax"), ("Z", "Y", "unknown-word")],
)
def test_a_rename_is_refused(tmp_path, old, new, code):
    game = opened(tmp_path, "rules:tenhou", "A 1han 30fu tsumo")
    with pytest.raises(GameError) as caught:
        game.rename(old, new)
    assert (caught.value.code, game.sheet().players) == (code, ("A", "B", "C", "D"))


def test_an_earlier_text_comes_back_byte_for_byte(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(before := text_of("rules:tenhou", "draw").replace("\n", "\r\n").encode("utf-16"))
    game = open_game(path)
    text, version = game.text(), game.sheet().version
    now = game.rename("A", "Ann").version
    with pytest.raises(GameChanged):
        game.restore(text, version)
    with pytest.raises(GameError):
        game.restore("a shopping list", now)
    assert (game.restore(text, now).version, path.read_bytes()) == (version, before)


def test_a_game_put_away_counts_for_nothing_until_it_is_back(tmp_path):
    saved(tmp_path, "rules:pad", "A 1 from:B; end", name="a.txt")
    saved(tmp_path, "rules:pad", "A 8 from:B; end", name="b.txt")
    shelf = Folder(str(tmp_path))
    assert shelf.put_away("b.txt") == "b.txt"
    assert (shelf.games(), shelf.put_away_games(), shelf.has_game("put-away/b.txt")) == (["a.txt"], ["b.txt"], False)
    assert GameFiles([str(tmp_path)]).settle().totals["A"] == Club(shelf).standings().standings[0].total == 1
    other = saved(tmp_path, "rules:pad", "A 2 from:B; end", name="b.txt").read_text()
    assert (shelf.bring_back("b.txt"), (tmp_path / "b.txt").read_text()) == ("b-2.txt", other)
    assert GameFiles([str(tmp_path)]).settle().totals["A"] == 11
    with pytest.raises(FileError):
        shelf.bring_back("../a.txt")


def test_each_table_keeps_to_its_own_games(tmp_path):
    club, players = Club(Folder(str(tmp_path))), ["A", "B", "C", "D"]
    offered = club.free_name()
    first, second = club.start(offered, players, "harbin", {}), club.start(offered, players, "mcr", {})
    assert (first, second) == (offered, offered.replace(".", "b."))
    assert club.start(offered, players, "harbin", {}) == first
    saved(tmp_path, "rules:mcr", name=first.replace(".", "-2."))
    after = club.start_next(club.game(first))
    assert (club.game(after).sheet().rules, club.start_next(club.game(first))) == ("harbin", after)


def test_the_commands_say_when_a_game_ends_or_reopens(tmp_path):
    path = saved(tmp_path, "rules:tenhou", "B haneman from:C")
    assert "With this change, the game is over" in cli("game", "insert", path, 3, "B sanbaiman from:C").stdout
    assert cli_records("game", "edit", path, 3)[0]["ending"] == "reopened"
    cli("game", "add", path, "end")
    assert "it goes on" in cli("game", "undo", path).stderr


def test_all_files_are_renamed_or_none(tmp_path):
    paths = [saved(tmp_path, "rules:pad", "", each, f"{n}.txt") for n, each in enumerate(["A B", "C D", "A C"])]
    assert cli_records("game", "rename", "A", "C", *paths)[0]["error"]["code"] == "conflict"
    assert cli("game", "rename", "Z", "Y", *paths).exit_code == 1
    assert paths[0].read_text() == text_of("rules:pad", "", "A B")
    done = cli_records("game", "rename", "A", "Ann Lee", tmp_path)
    assert [each["players"] for each in done] == [["Ann_Lee", "B"], ["Ann_Lee", "C"]]


def test_new_words_replace_the_old_words_but_not_a_note(tmp_path):
    game = opened(tmp_path, "rules:tenhou", "B mangan tsumo # before tea")
    game.add("C won 2000 from D")
    game.edit(4, "C won 2000 from A")
    game.edit(3, "B won 8000 from A")
    noted, spoken = game.text().splitlines()[2:]
    assert (noted.endswith("# before tea"), spoken) == (True, "C points:2000 from:A  # C won 2000 from A")
